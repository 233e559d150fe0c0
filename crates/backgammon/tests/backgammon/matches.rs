//! Matches: the score, the Crawford rule and dead cubes.

use boardhouse_core::{Reason, Seat};

use crate::support::{
    START, assert_reads_back, board, broken_rule, fields, game_at, moves, new_game, play, result,
    start_with, xgid,
};

#[test]
fn a_five_point_match_runs_through_its_crawford_game() {
    let mut game = new_game("match_length=5");
    play(&mut game, &["31", "8/5 6/5", "double", "take", "21", "13/10", "double", "drop"]);
    assert_eq!(xgid(&game), format!("XGID={START}:0:0:0:00:2:0:0:5:10"));
    game.resign(Seat::One, Some(2)).unwrap();

    assert_eq!(fields(&game), "0:0:0:00:4:0:1:5:10");
    play(&mut game, &["31", "8/5 6/5", "21"]);
    assert_eq!(broken_rule(&game, "double"), "no_double_in_crawford_game");
    game.resign(Seat::Zero, Some(1)).unwrap();

    assert_eq!(fields(&game), "0:0:0:00:4:1:0:5:10");
    play(&mut game, &["31", "8/5 6/5", "double", "take"]);
    game.resign(Seat::Zero, Some(2)).unwrap();
    assert_eq!(result(&game), (Seat::One, 1, Reason::MatchWon));
    assert_eq!(fields(&game), "1:1:0:00:4:5:0:5:10");
    assert_eq!(result(&game_at(&xgid(&game))), result(&game));
}

#[test]
fn there_is_only_one_crawford_game() {
    let mut game = start_with("0:0:1:21:4:3:1:5:10");
    game.resign(Seat::Zero, Some(1)).unwrap();
    assert_eq!(fields(&game), "0:0:0:00:4:4:0:5:10");
}

#[test]
fn without_the_crawford_rule_the_trailer_may_double_at_once() {
    let mut game = new_game("match_length=3,crawford=false");
    game.resign(Seat::One, Some(2)).unwrap();
    play(&mut game, &["31", "8/5 6/5"]);
    assert_eq!(moves(&game), ["double", "roll"]);
}

/// gnubg 1.07 answers "The cube is dead" in the first two positions.
#[test]
fn a_seat_that_would_win_the_match_anyway_cannot_double() {
    for fields in ["1:1:1:21:3:0:0:5:10", "0:0:1:21:4:2:0:5:10", "0:0:1:21:0:0:0:1:10"] {
        assert_eq!(broken_rule(&start_with(fields), "double"), "cube_is_dead");
    }
    assert_eq!(moves(&start_with("1:1:1:00:2:4:0:5:10")), ["double", "roll"]);
}

#[test]
fn bearing_off_scores_the_game_and_sets_up_the_next() {
    let last_checker = board(&[(1, 1)], &[(19, 15)]);
    let mut game = game_at(&format!("XGID={last_checker}:1:-1:1:21:1:2:0:7:10"));
    play(&mut game, &["1/off"]);
    assert_eq!(xgid(&game), format!("XGID={START}:0:0:0:00:5:2:0:7:10"));
    assert_eq!(game.possible_rolls().len(), 30);

    let mut game = game_at(&format!("XGID={last_checker}:1:-1:1:21:4:2:0:7:10"));
    play(&mut game, &["1/off"]);
    assert_eq!(result(&game), (Seat::Zero, 1, Reason::MatchWon));
}

/// <https://github.com/Mind-Sports-Games/lila/pull/1022>
#[test]
fn a_conceded_game_short_of_the_match_length_lets_the_match_go_on() {
    let before_the_opening_roll = new_game("match_length=7");
    let with_a_double_on_offer = start_with("0:0:1:D:0:0:0:7:10");
    let mut in_mid_move = start_with("0:0:1:21:0:0:0:7:10");
    in_mid_move.step(in_mid_move.text_to_action("13/11").unwrap().into()).unwrap();
    for mut game in [before_the_opening_roll, with_a_double_on_offer, in_mid_move] {
        game.resign(Seat::Zero, Some(3)).unwrap();
        assert_eq!(game.outcome(), None);
        assert_eq!(xgid(&game), format!("XGID={START}:0:0:0:00:0:3:0:7:10"));
        assert_reads_back(&game);
    }
}

#[test]
fn resigning_without_a_value_or_running_out_of_time_loses_the_whole_match() {
    let mut game = start_with("1:1:1:21:5:0:0:7:10");
    game.resign(Seat::Zero, None).unwrap();
    assert_eq!(result(&game), (Seat::One, 1, Reason::Resignation));
    game.undo().unwrap();
    game.time_out(Seat::Zero).unwrap();
    assert_eq!(result(&game), (Seat::One, 1, Reason::Timeout));
}
