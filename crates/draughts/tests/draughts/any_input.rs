//! No text causes a panic, and whatever is accepted can be played on.

use boardhouse_core::{Dice, Error, Game, Notation, Random, Stepping, parse_position};
use boardhouse_draughts::Draughts;
use boardhouse_draughts::rule_set::Goal;
use proptest::prelude::{ProptestConfig, Strategy, any, prop_oneof, proptest};
use proptest::test_runner::RngSeed;

use crate::table::{rule_sets, rules};

fn any_rules() -> impl Strategy<Value = Draughts> {
    proptest::sample::select(rule_sets(40)).prop_map(|variant| rules(&variant))
}

fn square_names(rules: &Draughts) -> Vec<String> {
    rules.board(&rules.start(0)).cells.into_iter().map(|cell| cell.name).collect()
}

/// Up to a dozen pieces a side, anywhere. Where kings play, all on the first and last row are kings.
fn composed(rules: &Draughts, random: &mut Random) -> String {
    let mut board = rules.board(&rules.start(0));
    let mut fen = String::from(random.pick(&["W", "B"]));
    for side in [":W", ":B"] {
        fen += side;
        for _ in 0..=random.below(12) {
            let cell = board.cells.swap_remove(random.below(board.cells.len()));
            let is_king = cell.row % (board.rows - 1) == 0 || random.below(3) == 0;
            if !is_king || rules.rules.goal != Goal::FirstKing {
                fen += &format!("{}{},", if is_king { "K" } else { "" }, cell.name);
            }
        }
    }
    fen
}

/// Plays on, and checks that each move and position reads back from its text.
fn play_on(rules: &Draughts, fen: &str, random: &mut Random) {
    let Ok(start) = parse_position(rules, fen) else { return };
    let (mut game, names) =
        (Game::new(rules.clone(), Some(start), 0, Dice::Auto), square_names(rules));
    for _ in 0..30 {
        let at = *game.state().position();
        if !game.state().is_mid_move() {
            assert_eq!(parse_position(rules, &game.position(None).unwrap()), Ok(at));
        }
        if game.outcome().is_some() {
            return;
        }
        let moves = game.describe_moves(None).unwrap();
        let legal = &moves[random.below(moves.len())];
        assert_eq!(game.read_move(&legal.text).as_ref(), Ok(&legal.actions));

        // A near miss reaches deeper into the explanation of refusals than noise does.
        let stray = &names[random.below(names.len())];
        let kept = legal.text.rfind(['x', '-', ' ']).unwrap();
        for text in [format!("{}{stray}", &legal.text[..=kept]), format!("{}x{stray}", legal.text)]
        {
            match game.read_move(&text) {
                Ok(actions) => {
                    let mut copy = game.clone();
                    actions.into_iter().for_each(|action| copy.step(action.into()).unwrap());
                    assert!(!copy.state().is_mid_move());
                }
                Err(Error::IllegalMove { .. } | Error::AmbiguousMove { .. }) => {}
                Err(error) => assert!(text.contains("huff"), "{error}"),
            }
        }
        game.step(legal.actions[0].into()).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn composed_positions_are_accepted_and_can_be_played_on(rules in any_rules(), seed: u64) {
        let mut random = Random::new(seed);
        let fen = composed(&rules, &mut random);
        assert!(parse_position(&rules, &fen).is_ok() || !fen.contains(','), "{fen}");
        play_on(&rules, &fen, &mut random);
    }

    #[test]
    fn no_position_text_panics(
        rules in any_rules(),
        fen in prop_oneof![
            any::<String>(),
            "[WBwbKHEMDRF:,=. \"0-9a-hé-]{0,30}",
            "[WB]:W(K?[1-5]?[0-9],){0,3}:B(K?[1-5]?[0-9],){0,3}(:[HEMDRF][0-9]{1,3}(=[0-4])?){0,2}",
        ],
    ) {
        play_on(&rules, &fen, &mut Random::new(0));
    }

    #[test]
    fn no_move_text_panics(
        rules in any_rules(),
        text in prop_oneof![any::<String>(), "([a-i]?[0-9]{1,3}|[-x:× é]|huff){0,8}"],
    ) {
        let mut game = Game::new(rules, None, 0, Dice::Auto);
        let is_played = game.play(&text).is_ok();
        assert_eq!(game.undo().is_ok(), is_played);
    }
}
