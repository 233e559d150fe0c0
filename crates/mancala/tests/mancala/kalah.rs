//! Kalah. A link names the program in which the rule was once wrong.

use boardhouse_core::{Outcome, Reason, Seat};

use crate::{after, game, played};

#[test]
fn a_last_seed_in_ones_own_store_earns_another_move() {
    let result = after("kalah", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 0", "3");
    assert_eq!(result, "4,4,0,5,5,5/1/4,4,4,4,4,4/0 0");
}

/// <https://github.com/realmofra/mancala/issues/103>
#[test]
fn the_final_sweep_comes_before_the_winner_is_named() {
    let game = played("kalah", "0,0,0,0,0,1/22/3,3,0,0,0,0/19 0", "6");
    assert_eq!(game.outcome(), Some(Outcome::win(Seat::One, Reason::EmptySide)));
}

/// <https://github.com/realmofra/mancala/pull/136>
#[test]
fn swept_seeds_leave_their_pits() {
    let result = after("kalah", "0,0,0,0,0,1/22/3,3,0,0,0,0/19 0", "6");
    assert_eq!(result, "0,0,0,0,0,0/23/0,0,0,0,0,0/25 0");
}

/// <https://github.com/realmofra/mancala/pull/175>
#[test]
fn opposite_an_empty_pit_nothing_is_captured_unless_the_option_says_so() {
    let position = "1,0,0,0,0,2/0/1,1,1,1,0,1/0 0";
    assert_eq!(after("kalah", position, "1"), "0,1,0,0,0,2/0/1,1,1,1,0,1/0 1");
    let mut game = game("kalah", "empty_capture=true", Some(position));
    game.play("1").unwrap();
    assert_eq!(game.position(None).unwrap(), "0,0,0,0,0,2/1/1,1,1,1,0,1/0 1");
}

/// <https://github.com/realmofra/mancala/pull/215>
#[test]
fn the_eighth_seed_from_the_last_pit_skips_the_opponents_store() {
    let result = after("kalah", "1,0,0,0,0,8/0/1,0,0,0,0,0/0 0", "6");
    assert_eq!(result, "2,0,0,0,0,0/1/2,1,1,1,1,1/0 1");
}

/// <https://github.com/jonathan-laurent/AlphaZero.jl/pull/42>
#[test]
fn a_last_seed_in_an_own_empty_pit_takes_the_seeds_opposite() {
    let game = played("kalah", "1,1,1,1,1,3/0/2,0,0,1,0,0/0 1", "4");
    assert_eq!(game.position(None).unwrap(), "1,0,1,1,1,3/0/2,0,0,0,0,0/2 0");
    assert_eq!(game.last_path().unwrap().captures, ["1/5", "0/2"]);
}

#[test]
fn thirteen_seeds_go_round_into_the_emptied_pit_and_capture() {
    let result = after("kalah", "13,0,0,0,0,0/0/0,0,0,0,0,1/0 0", "1");
    assert_eq!(result, "0,1,1,1,1,1/4/1,1,1,1,1,0/0 1");
}

#[test]
fn a_capture_that_empties_the_opponents_side_ends_the_game() {
    let result = after("kalah", "1,0,0,0,0,2/0/0,0,0,0,3,0/9 0", "1");
    assert_eq!(result, "0,0,0,0,0,0/6/0,0,0,0,0,0/9 1");
}
