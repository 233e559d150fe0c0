//! The stakes of a money game: gammons, the cube, Jacoby, beavers, resignation and the clock.

use boardhouse_backgammon::Backgammon;
use boardhouse_core::{Cube, Game, Notation, Reason, Rules, Seat, Stepping};

use crate::support::{
    STANDARD, START, board, broken_rule, fields, game_at, moves, new_game, play, result,
    start_with, try_game,
};

const SINGLE: &[(usize, u8)] = &[(19, 14)];
const GAMMON: &[(usize, u8)] = &[(19, 14), (7, 1)];
const IN_WINNERS_HOME: &[(usize, u8)] = &[(19, 14), (6, 1)];
const ON_THE_BAR: &[(usize, u8)] = &[(19, 14), (0, 1)];

/// Seat 0 bears off its last checker. `cube` is the XGID's level and owner.
fn finish(loser: &[(usize, u8)], cube: &str, flags: u8) -> (u16, Reason) {
    let mut game =
        game_at(&format!("XGID={}:{cube}:1:21:0:0:{flags}:0:10", board(&[(1, 1)], loser)));
    play(&mut game, &["1/off"]);
    let (winner, points, reason) = result(&game);
    assert_eq!(winner, Seat::Zero);
    (points, reason)
}

fn cube(game: &Game<Backgammon>) -> Cube {
    game.rules().board(game.state().position()).cube.unwrap()
}

/// <https://github.com/KristianEkman/Backgammon/issues/6>
#[test]
fn a_gammon_scores_twice_and_a_backgammon_three_times() {
    assert_eq!(finish(SINGLE, "0:0", 0), (1, Reason::BorneOff));
    assert_eq!(finish(GAMMON, "0:0", 0), (2, Reason::Gammon));
    assert_eq!(finish(IN_WINNERS_HOME, "0:0", 0), (3, Reason::Backgammon));
    assert_eq!(finish(ON_THE_BAR, "2:-1", 0), (12, Reason::Backgammon));
    assert_eq!(finish(&[(19, 13), (0, 1)], "0:0", 0), (1, Reason::BorneOff));
}

#[test]
fn under_jacoby_gammons_count_only_once_the_cube_is_turned() {
    assert_eq!(finish(ON_THE_BAR, "0:0", 1), (1, Reason::BorneOff));
    assert_eq!(finish(GAMMON, "1:-1", 1), (4, Reason::Gammon));
    // An automatic double is not a turn of the cube.
    assert_eq!(finish(GAMMON, "1:0", 1), (2, Reason::BorneOff));
}

#[test]
fn the_taker_owns_the_cube_and_alone_may_redouble() {
    let mut game = new_game("");
    play(&mut game, &["31", "8/5 6/5"]);
    assert_eq!(
        (game.seat(), moves(&game)),
        (Some(Seat::One), vec!["double".into(), "roll".into()])
    );
    assert_eq!(broken_rule(&game, "13/8 13/11"), "dice_must_be_rolled");
    assert_eq!(broken_rule(&game, "take"), "no_double_on_offer");
    play(&mut game, &["double"]);
    assert_eq!((game.seat(), moves(&game)), (Some(Seat::Zero), vec!["drop".into(), "take".into()]));
    assert_eq!(cube(&game), Cube { value: 1, owner: None, offered: true });
    assert_eq!(broken_rule(&game, "roll"), "double_must_be_answered");
    assert_eq!(broken_rule(&game, "beaver"), "beavers_not_allowed");
    play(&mut game, &["take", "42"]);
    assert_eq!(cube(&game), Cube { value: 2, owner: Some(Seat::Zero), offered: false });
    assert_eq!(broken_rule(&game, "double"), "opponent_owns_cube");
    play(&mut game, &["8/4 6/4", "roll", "61"]);
    assert_eq!(broken_rule(&game, "double"), "double_comes_before_roll");
    assert_eq!(broken_rule(&game, "roll"), "dice_already_rolled");
    play(&mut game, &["13/7 8/7"]);
    assert_eq!(game.seat(), None, "seat 1 is not asked");
}

#[test]
fn a_drop_loses_the_undoubled_stake() {
    let mut game = start_with("2:-1:-1:00:0:0:0:0:10");
    play(&mut game, &["double", "drop"]);
    assert_eq!(result(&game), (Seat::One, 4, Reason::Dropped));
}

#[test]
fn a_beaver_redoubles_and_keeps_the_cube() {
    let mut game = start_with("0:0:1:00:0:0:2:0:10");
    play(&mut game, &["double", "beaver"]);
    assert_eq!(game.seat(), Some(Seat::Zero));
    assert_eq!(broken_rule(&game, "beaver"), "beaver_cannot_be_redoubled");
    let mut dropped = game.clone();
    play(&mut dropped, &["drop"]);
    assert_eq!(result(&dropped), (Seat::One, 2, Reason::Dropped));
    play(&mut game, &["take", "21"]);
    assert_eq!(cube(&game), Cube { value: 4, owner: Some(Seat::One), offered: false });
    assert_eq!(game.seat(), Some(Seat::Zero));
}

#[test]
fn a_raccoon_redoubles_a_beaver_and_leaves_the_cube_where_it_is() {
    let position = format!("XGID={START}:0:0:1:00:0:0:2:0:10");
    let mut game = try_game(STANDARD, "raccoons=true", Some(&position)).unwrap();
    play(&mut game, &["double"]);
    assert_eq!(broken_rule(&game, "raccoon"), "double_must_be_answered");
    play(&mut game, &["beaver"]);
    assert_eq!(moves(&game), ["drop", "raccoon", "take"]);
    play(&mut game, &["raccoon"]);
    assert_eq!((game.seat(), moves(&game)), (Some(Seat::One), vec!["drop".into(), "take".into()]));
    assert_eq!(fields(&game), "0:0:1:R:0:0:2:0:10");
    let mut dropped = game.clone();
    play(&mut dropped, &["drop"]);
    assert_eq!(result(&dropped), (Seat::Zero, 4, Reason::Dropped));
    play(&mut game, &["take", "21"]);
    assert_eq!(cube(&game), Cube { value: 8, owner: Some(Seat::One), offered: false });
    assert_eq!(game.seat(), Some(Seat::Zero));
}

#[test]
fn the_cube_stops_at_max_cube() {
    let mut game = start_with("1:1:1:00:0:0:2:0:2");
    play(&mut game, &["double"]);
    assert_eq!(broken_rule(&game, "beaver"), "cube_at_limit");
    play(&mut game, &["take", "21", "13/10", "21"]);
    assert_eq!(broken_rule(&game, "double"), "cube_at_limit");
    assert_eq!(game.rules().max_return(), 12);
}

#[test]
fn the_highest_stake_fits_the_outcome() {
    let position = format!("XGID={}:14:1:1:21:0:0:0:0:14", board(&[(1, 1)], ON_THE_BAR));
    let mut game = game_at(&position);
    play(&mut game, &["1/off"]);
    assert_eq!((result(&game).1, game.rules().max_return()), (49_152, 49_152));
}

#[test]
fn nobody_is_asked_to_double_without_a_cube() {
    let mut game = new_game("cube=false");
    play(&mut game, &["31", "8/5 6/5", "42"]);
    assert_eq!(broken_rule(&game, "double"), "cube_not_in_use");
    assert_eq!(game.rules().max_return(), 3);
    assert_eq!(game.rules().board(game.state().position()).cube, None);
}

#[test]
fn a_resignation_costs_its_value_times_the_cube() {
    for (value, points) in [(None, 2), (Some(1), 2), (Some(2), 4), (Some(3), 6)] {
        let mut game = start_with("1:1:1:D:0:0:0:0:10");
        game.resign(Seat::One, value).unwrap();
        assert_eq!(result(&game), (Seat::Zero, points, Reason::Resignation));
    }
    for value in [0, 4, 255] {
        let mut game = new_game("match_length=5");
        assert!(game.resign(Seat::One, Some(value)).is_err());
        assert_eq!(fields(&game), "0:0:0:00:0:0:0:5:10");
    }
}

#[test]
fn a_timeout_costs_all_that_play_could_still_cost() {
    let hittable = &[(19, 14), (7, 1)];
    for (own, loser, value) in
        [(1, SINGLE, 1), (1, GAMMON, 2), (1, IN_WINNERS_HOME, 3), (8, hittable, 3)]
    {
        let mut game = game_at(&format!("XGID={}:1:1:-1:21:0:0:0:0:10", board(&[(own, 1)], loser)));
        assert_eq!(game.rules().value_at_risk(game.state().position(), Seat::One), value);
        game.time_out(Seat::One).unwrap();
        assert_eq!(result(&game), (Seat::Zero, 2 * u16::from(value), Reason::Timeout));
    }
}

#[test]
fn there_are_no_draws() {
    assert!(new_game("").agree_draw().is_err());
}

#[test]
fn options_that_make_no_sense_are_refused_by_name() {
    for (options, cause) in [
        ("max_cube=48", "power of two"),
        ("match_length=5,jacoby=true", "jacoby is for money games"),
        ("match_length=5,beavers=true", "beavers is for money games"),
        ("raccoons=true", "needs the option beavers"),
        ("match_length=256", "0 to 255"),
    ] {
        let error = try_game(STANDARD, options, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
