//! The numbers of encoding 1, as its documentation gives them.

use boardhouse_backgammon::Backgammon;
use boardhouse_core::{Game, Notation, Observe, Random, Seat, Stepping};

use crate::support::{BAR, board, game_at, new_game, play, start_with, to_play};

/// The entries that are not zero.
fn observed(game: &Game<Backgammon>, seat: Seat) -> Vec<(usize, u8)> {
    let mut out = [0; 213];
    assert_eq!(game.rules().observation_shape(), [out.len()]);
    game.rules().observe(game.state().position(), seat, 1, &mut out);
    out.into_iter().enumerate().filter(|&(_, value)| value > 0).collect()
}

#[test]
fn a_step_is_six_times_its_slot_plus_its_die_from_zero() {
    assert_eq!(to_play(11, &[(1, 5)], &[(20, 1)]).legal_actions(), [0]);
    assert_eq!(to_play(62, &[(BAR, 1)], &[(20, 1)]).legal_actions(), [145, 149]);
    assert_eq!(to_play(55, &[(BAR, 1)], &[(20, 2)]).legal_actions(), [150]);
    for (fields, words) in [
        ("0:0:1:00:0:0:2:0:10", &[(151, "roll"), (152, "double")][..]),
        ("0:0:1:D:0:0:2:0:10", &[(153, "take"), (154, "drop"), (155, "beaver")]),
    ] {
        for &(action, word) in words {
            assert_eq!(start_with(fields).text_to_action(word), Ok(action));
        }
    }
}

#[test]
fn an_observation_holds_checkers_dice_cube_and_score_from_either_side() {
    let checkers = board(&[(BAR, 1), (6, 5)], &[(23, 2)]);
    let game = game_at(&format!("XGID={checkers}:2:1:1:44:1:4:0:9:10"));
    let own = [(5, 1), (29, 1), (53, 1), (77, 2), (97, 1), (121, 1), (192, 1), (193, 9), (195, 13)];
    let rest = [(199, 4), (202, 1), (207, 2), (208, 1), (210, 8), (211, 5)];
    assert_eq!(observed(&game, Seat::Zero), [&own[..], &rest].concat());
    let own =
        [(1, 1), (25, 1), (101, 1), (125, 1), (149, 1), (173, 2), (193, 13), (194, 1), (195, 9)];
    let rest = [(199, 4), (203, 1), (207, 2), (209, 1), (210, 5), (211, 8)];
    assert_eq!(observed(&game, Seat::One), [&own[..], &rest].concat());
}

#[test]
fn an_observation_shows_the_decision_that_is_due() {
    for (fields, expected) in [
        ("0:0:0:00:0:0:0:0:10", &[][..]),
        ("0:0:1:00:0:0:0:0:10", &[202, 204]),
        ("0:0:-1:D:0:0:0:0:10", &[203, 205]),
        ("0:0:1:B:0:0:2:0:10", &[202, 206, 207, 209]),
        ("0:0:1:61:2:0:1:3:10", &[196, 201, 202, 210, 211, 212]),
    ] {
        let entries = observed(&start_with(fields), Seat::Zero).into_iter().map(|(index, _)| index);
        assert_eq!(Vec::from_iter(entries.filter(|&index| index >= 196)), expected, "{fields}");
    }
}

/// The dice of each of the equally likely throws, in the order of the chance outcomes.
fn throws(is_opening: bool) -> Vec<Vec<u8>> {
    let pairs = (1..=6).flat_map(|first: u8| (1..=6).map(move |second| [first, second]));
    let mut throws: Vec<_> = match is_opening {
        true => pairs.filter(|[first, second]| first != second).map(Vec::from).collect(),
        false => pairs.map(|[first, second]| vec![first.max(second), first.min(second)]).collect(),
    };
    throws.sort();
    throws
}

#[test]
fn every_throw_of_two_dice_is_equally_likely_and_the_opening_has_no_doubles() {
    let mut later = new_game("cube=false");
    play(&mut later, &["31", "8/5 6/5"]);
    for (game, throws) in [(new_game(""), throws(true)), (later, throws(false))] {
        let like_throws = throws.chunk_by(|one, another| one == another);
        let expected =
            like_throws.map(|like| (like[0].clone(), like.len() as f64 / throws.len() as f64));
        let listed = game.possible_rolls().into_iter().map(|roll| (roll.dice, roll.probability));
        assert_eq!(Vec::from_iter(listed), Vec::from_iter(expected));

        let (rules, at) = (game.rules(), game.state().position());
        let (mut random, mut twin) = (Random::new(3), Random::new(3));
        for _ in 0..1_000 {
            let drawn = rules.draw_chance(at, game.state().actions(), &mut random);
            assert_eq!(rules.dice_of(at, drawn), throws[twin.below(throws.len())]);
        }
    }
}

#[test]
fn the_board_is_drawn_from_seat_0s_side_with_its_home_at_the_bottom_right() {
    let mut game = game_at(&format!("XGID={}:0:0:-1:21:0:0:0:0:10", board(&[(2, 1)], &[(0, 1)])));
    let drawn = game.rules().board(game.state().position());
    assert_eq!(drawn.dice, [2, 1]);
    for (name, place) in [("1", (12, 0)), ("7", (5, 0)), ("13", (0, 1)), ("24", (12, 1))] {
        assert_eq!(drawn.cell(name).map(|cell| (cell.column, cell.row)), Some(place));
    }
    play(&mut game, &["bar/23*/22"]);
    let path = game.last_path().unwrap();
    let hops: Vec<_> = path.hops.iter().map(|hop| [hop.from.as_str(), &hop.to]).collect();
    assert_eq!((hops, path.captures.clone()), (vec![["1/bar", "2"], ["2", "3"]], vec!["2".into()]));
}
