//! No text panics, and every position that is accepted can be played on.

use boardhouse_core::{Notation, Observe, Random, Seat, Stepping, Turn};
use boardhouse_engines::{Evaluated, Knowledge};
use boardhouse_search::{Evaluator, Expectimax, Limits, POINT};
use proptest::prelude::{ProptestConfig, any, prop_oneof};
use proptest::proptest;
use proptest::test_runner::RngSeed;

use crate::support::{assert_reads_back, game_at, try_game, xgid};

const BOARD: &str = "-b----E-C---eE---c-e----B-|[-a]-{0,3}[-ABEa]{4}-{18,21}[-A]|[-a][-A-Cab]{6}-{12}[-Aa-c]{6}[-A]";
const XGID_FIELDS: &str = "(0:0|0:0|[12]:-?1|1:0|1[345]:1):(1|-1|0):(00|00|[1-6]{2}|[DBNP]):\
    ([0-4]|254|65535):[0-4]:[0-3]:([0015]|255):(10|10|0|1|2|14)";
const GNU_ID: &str = "(4HPwATDgc/ABMA|[A-Za-z0-9+/]{3}A{8}[A-Za-z0-9+/]{2}A):\
    [cMQUA8][A-Za-z0-9+/]{3}[AB]A[AC]A[AI]AA[AE]";

fn play_on(variant: usize, options: &str, text: &str, seed: u64) {
    let Ok(mut game) = try_game(variant, options, Some(text)) else { return };
    let (rules, mut random) = (game.rules().clone(), Random::new(seed));
    let (high, nothing) = (rules.observation_high(), Knowledge::default());
    for _ in 0..40 {
        let state = game.state().clone();
        let at = state.position();
        if !state.is_mid_move() {
            assert_reads_back(&game);
            game.position(Some("gnu")).unwrap();
        }
        let mut observation = high.clone();
        rules.observe(at, Seat::One, 1, &mut observation);
        assert!(observation.iter().zip(&high).all(|(value, high)| value <= high), "{text}");
        let value = rules.evaluator(&nothing).unwrap().evaluate(&rules, at, Seat::Zero);
        assert!(value.abs() <= POINT * i32::from(rules.max_return()), "{text}");
        match state.turn() {
            Turn::Over(_) => return,
            Turn::Chance => game.roll(&rules.dice_of(at, random.pick(state.actions()))).unwrap(),
            Turn::Seat(_) if random.below(4) == 0 => {
                let (search, plain) = (Expectimax::default(), rules.evaluator(&nothing).unwrap());
                let found = search
                    .search(&rules, plain, &state, &Limits::new().depth(1), &mut random)
                    .unwrap();
                found.lines[0].moves.iter().for_each(|&action| game.step(action.into()).unwrap());
                assert!(!game.state().is_mid_move());
            }
            Turn::Seat(_) => game.step(random.pick(state.actions()).into()).unwrap(),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_accepted_xgid_can_be_played_on(
        variant in 0..2_usize,
        options in "|cube=false|crawford=false",
        board in BOARD,
        fields in XGID_FIELDS,
        seed in any::<u64>(),
    ) {
        play_on(variant, &options, &format!("XGID={board}:{fields}"), seed);
    }

    #[test]
    fn any_other_position_is_refused_or_can_be_played_on(
        text in prop_oneof![GNU_ID, "(XGID=|xgi)?[-:=0-9A-Za-zé ]{0,60}", "\\PC{0,40}"],
        seed in any::<u64>(),
    ) {
        play_on(0, "", &text, seed);
    }

    #[test]
    fn any_move_is_refused_and_changes_nothing_or_is_played(
        dice in "[1-6]{2}|00|D",
        text in prop_oneof![
            "((bar|24|13|8|6)(/(off|[12]?[0-9])\\*?){1,2}(\\([0-5]\\))? ){0,60}",
            "((bar|24|13|8|6)/[12]?[0-9] ){1,2}",
            "[-0-9/*():, İé]{0,20}",
            "\\PC{0,20}",
        ],
    ) {
        let mut game = game_at(&format!("XGID=-a-a--E-C--adE---c-e----AA:0:0:1:{dice}:0:0:0:0:10"));
        let before = xgid(&game);
        assert_eq!(game.play(&text).is_ok(), xgid(&game) != before);
    }
}
