//! Moves as people and other programs write them.

use boardhouse_backgammon::Backgammon;
use boardhouse_core::{Error, Game};

use crate::support::{BAR, broken_rule, moves, start_with, steps, to_play};

#[track_caller]
fn assert_read_as(game: &Game<Backgammon>, listed: &str, spellings: &[&str]) {
    assert!(moves(game).contains(&listed.to_owned()), "{listed} is not listed");
    for text in spellings {
        let actions = game.read_move(text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(game.write_move(&actions), listed, "{text}");
    }
}

#[test]
fn steps_may_be_in_any_order_combined_or_apart() {
    let game = start_with("0:0:1:65:0:0:0:0:10");
    let spellings = ["24/18 18/13", "18/13 24/18", "24/18/13", " 24 / 13 ", "24-13", "65: 24/13!"];
    assert_read_as(&game, "24/13", &spellings);
    assert_read_as(&game, "24/18 13/8", &["13/8 24/18", "24/18, 13/8", "24/18\t13/8"]);
}

#[test]
fn repeated_steps_may_be_counted_or_spelled_out() {
    let game = start_with("0:0:1:22:0:0:0:0:10");
    assert_read_as(&game, "8/4(2)", &["8/6 8/6 6/4 6/4", "8/6(2) 6/4(2)", "8/4 (2)", "8/6/4(2)"]);
    assert_read_as(&game, "13/11(2) 6/4(2)", &["6/4 13/11 6/4 13/11"]);
}

#[test]
fn the_bar_is_also_25_and_off_is_also_0() {
    let game = to_play(31, &[(BAR, 1), (6, 1)], &[(22, 1)]);
    assert_read_as(&game, "bar/22* 6/5", &["25/22 6/5", "Bar/22* 6/5", "6/5* b/22"]);
    let game = to_play(66, &[(6, 1), (2, 4)], &[(22, 1)]);
    assert_read_as(&game, "6/off 2/off(3)", &["6/0 2/0 2/0 2/0", "6/Off 2/Off(3)"]);
}

#[test]
fn a_point_is_hit_once_however_many_stars_are_written() {
    let game = to_play(55, &[(6, 4)], &[(1, 1)]);
    assert_read_as(&game, "6/1*(4)", &["6/1(4)", "6/1(4)*", "6/1* 6/1* 6/1(2)"]);
}

/// gnubg 1.07 reads a combined move in the same way.
#[test]
fn a_combined_move_takes_the_route_that_hits_nothing_in_passing() {
    let game = to_play(65, &[(24, 1)], &[(18, 1)]);
    assert_read_as(&game, "24/13", &["24/13", "24/19/13"]);
    assert_read_as(&game, "24/18*/13", &["24/18/13", "24/18* 18/13"]);
}

#[test]
fn a_combined_move_with_one_route_needs_no_stop_for_its_hit() {
    assert_read_as(&to_play(65, &[(24, 1)], &[(18, 1), (19, 2)]), "24/18*/13", &["24/13"]);
}

#[test]
fn a_combined_move_whose_routes_hit_differently_is_ambiguous() {
    for (blots, text, expected) in [
        (&[(18, 1), (19, 1)][..], "24/13", ["24/18*/13", "24/19*/13"]),
        (&[(18, 1)], "24/13*", ["24/18*/13", "24/13"]),
    ] {
        match to_play(65, &[(24, 1)], blots).read_move(text) {
            Err(Error::AmbiguousMove { candidates, .. }) => assert_eq!(candidates, expected),
            other => panic!("{text} gave {other:?}"),
        }
    }
}

#[test]
fn an_unplayable_roll_takes_the_usual_spellings() {
    let game = to_play(66, &[(BAR, 1)], &[(19, 2)]);
    assert_read_as(
        &game,
        "no move",
        &["", "Cannot Move", "can't move", "(no play)", "pass", "66:"],
    );
}

#[test]
fn cube_actions_take_the_words_of_match_files() {
    assert_read_as(&start_with("0:0:1:00:0:0:0:0:10"), "double", &["Doubles", "REDOUBLE"]);
    let doubled = start_with("0:0:1:D:0:0:2:0:10");
    assert_read_as(&doubled, "take", &["Takes", "accept"]);
    assert_read_as(&doubled, "drop", &["Drops", "pass", "rejects"]);
    assert_read_as(&doubled, "beaver", &["Beavers"]);
}

#[test]
fn in_mid_move_the_text_is_the_rest_of_the_move() {
    let mut game = start_with("0:0:1:66:0:0:0:0:10");
    game.step(game.text_to_action("24/18").unwrap().into()).unwrap();
    assert_read_as(&game, "24/18 13/7(2)", &["13/7 24/18 13/7"]);
    assert_eq!(broken_rule(&game, "24/18 13/7(3)"), "move_does_not_fit_dice");
}

#[test]
fn two_dice_that_bear_off_the_same_checker_are_told_apart() {
    assert_eq!(steps(&to_play(63, &[(2, 3)], &[(22, 1)])), ["2/off", "2/off with 6"]);
}

#[test]
fn an_illegal_move_names_its_rule() {
    let game = start_with("0:0:1:65:0:0:0:0:10");
    for (text, rule) in [
        ("24/19 13/7", "point_is_blocked"),
        ("23/17 13/8", "no_checker_there"),
        ("13/19 13/8", "checkers_move_forward"),
        ("24/20 13/7", "move_does_not_fit_dice"),
        ("24/20/13", "move_does_not_fit_dice"),
        ("13/7 13/7", "move_does_not_fit_dice"),
        ("24/18 13/8 13/8", "move_does_not_fit_dice"),
        ("64: 24/13", "move_does_not_fit_dice"),
        ("24/18", "both_dice_must_be_played"),
        ("", "move_is_compulsory"),
    ] {
        assert_eq!(broken_rule(&game, text), rule, "{text}");
    }
}

#[test]
fn text_that_is_no_move_is_unreadable() {
    let game = start_with("0:0:1:65:0:0:0:0:10");
    for text in ["e2e4", "24", "24/", "26/20", "8/2(5)", "8/2(0)", "8/2(2", "24/18 x", "２４/18"]
    {
        assert!(matches!(game.read_move(text), Err(Error::UnreadableMove { .. })), "{text}");
    }
}
