//! No text panics, and every accepted position can be played on, however unreachable.

use boardhouse_chess::Chess;
use boardhouse_core::{Dice, Game, Random, Rules, Seat, parse_position};
use boardhouse_engines::{Evaluated, Knowledge};
use boardhouse_search::Evaluator;
use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::{prop_oneof, proptest};

use crate::support::{Asking, START, chess, chess960, rules};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() }
}

/// The start position's text with a stretch replaced.
fn damaged_fen() -> impl Strategy<Value = String> {
    (0..START.len(), 0..4_usize, "[-/ 0-9a-hkqrKQRP]{0,3}|.").prop_map(|(from, length, new)| {
        format!("{}{new}{}", &START[..from], &START[START.len().min(from + length)..])
    })
}

/// A position with pieces strewn at random, and with what rights the reader lets it have.
fn strewn_position(rules: &Chess, random: &mut Random) -> Game<Chess> {
    loop {
        let (mut board, crowd) = ([b'1'; 64], random.below(60));
        let men = random.pick(&[&b"PNBRQpnbrq"[..], b"PPPpppRrBb", b"QQQQQQQQpn"]);
        for _ in 0..crowd {
            board[8 + random.below(48)] = random.pick(men);
        }
        for (back_rank, king, rook) in [(0, b'k', b'r'), (56, b'K', b'R')] {
            for piece in [rook, rook, random.pick(b"rRqQ")] {
                board[back_rank + random.below(8)] = piece;
            }
            let places = [back_rank + 4, back_rank + random.below(8), random.below(64)];
            board[random.pick(&places)] = king;
        }
        let rows: Vec<_> = board.chunks(8).map(String::from_utf8_lossy).collect();
        let (mover, rank) = random.pick(&[('w', 6), ('b', 3)]);
        let (placement, file) = (rows.join("/"), char::from(random.pick(b"abcdefgh")));
        let read =
            |rights| parse_position(rules, &format!("{placement} {mover} {rights} {file}{rank}"));
        if let Some(at) =
            ["KQkq", "Kq", "Qk", "K", "q", "-"].into_iter().find_map(|it| read(it).ok())
        {
            return Game::new(rules.clone(), Some(at), 0, Dice::Auto);
        }
    }
}

/// The generator and the reader decide legality by different means, so each checks the other.
fn assert_reader_accepts_just_the_listed_moves(game: &Game<Chess>) {
    let names = || (b'a'..=b'h').flat_map(|file| (b'1'..=b'8').map(move |rank| [file, rank]));
    let mut accepted = Vec::new();
    for (from, to) in names().flat_map(|from| names().map(move |to| (from, to))) {
        let promotions: &[&[u8]] = if matches!([from[1], to[1]], [b'7', b'8'] | [b'2', b'1']) {
            &[b"", b"q", b"r", b"b", b"n"]
        } else {
            &[b""]
        };
        for promotion in promotions {
            let text = [&from, &to, *promotion].concat();
            accepted.extend(game.read_move(str::from_utf8(&text).unwrap()).into_iter().flatten());
        }
    }
    accepted.sort_unstable();
    accepted.dedup();
    assert_eq!(accepted, game.legal_actions(), "{}", game.fen());
}

fn play_on(mut game: Game<Chess>, random: &mut Random) {
    for _ in 0..6 {
        let (rules, at) = (game.rules().clone(), *game.state().position());
        assert_eq!(parse_position(&rules, &game.fen()), Ok(at));
        let nothing = Knowledge::default();
        assert!(
            rules.evaluator(&nothing).unwrap().evaluate(&rules, &at, Seat::Zero).abs() <= 20_000
        );
        if game.outcome().is_some() {
            return;
        }
        let actions = game.legal_actions();
        assert_eq!(rules.count_moves(&at, 1), actions.len() as u64);
        let mut read: Vec<_> =
            game.moves("san").iter().map(|san| game.read_move(san).unwrap()[0]).collect();
        read.sort_unstable();
        assert_eq!(read, actions, "{at:?}");
        game.step(random.pick(&actions).into()).unwrap();
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_text_is_refused_or_is_a_legal_move(text in ".{0,12}|[a-hKQRBNPO0-9x=+ -]{0,7}") {
        for game in [chess(START), chess960("1r2k1r1/1P6/8/8/3Pp3/8/6p1/RK5R b KQkq d3")] {
            if let Ok(actions) = game.read_move(&text) {
                assert!(game.legal_actions().contains(&actions[0]));
            }
        }
    }

    #[test]
    fn any_text_is_refused_or_is_a_playable_position(text in prop_oneof![".{0,80}", damaged_fen()]) {
        for rules in [rules("chess", ""), rules("chess960", "")] {
            if let Ok(at) = parse_position(&rules, &text) {
                play_on(Game::new(rules, Some(at), 0, Dice::Auto), &mut Random::new(0));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn unreachable_positions_can_be_played_on(seed in any::<u64>(), variant in "chess|chess960") {
        let mut random = Random::new(seed);
        let game = strewn_position(&rules(&variant, ""), &mut random);
        assert_reader_accepts_just_the_listed_moves(&game);
        play_on(game, &mut random);
    }
}
