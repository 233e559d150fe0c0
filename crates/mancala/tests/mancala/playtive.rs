//! Each rule of "Mancala" in the Playtive HG06396 manual, and our readings where it is cut off.

use boardhouse_core::{Outcome, Reason, Seat};

use crate::{after, game, played};

const START: &str = "4,4,4,4,4,4/0/4,4,4,4,4,4/0 0";

#[test]
fn four_pieces_start_in_each_of_six_pits_and_none_in_the_mancalas() {
    assert_eq!(game("playtive", "", None).position(None).unwrap(), START);
}

#[test]
fn the_players_decide_who_goes_first() {
    assert_eq!(game("playtive", "first=1", None).seat(), Some(Seat::One));
}

#[test]
fn a_player_picks_up_one_of_his_own_pits_that_holds_pieces() {
    let game = game("playtive", "", Some("0,2,0,0,1,0/0/4,4,4,4,4,4/0 0"));
    assert_eq!(game.legal_actions(), [1, 4]);
}

#[test]
fn pieces_are_sown_one_to_a_pit_anticlockwise() {
    assert_eq!(after("playtive", START, "1"), "0,5,5,5,5,4/0/4,4,4,4,4,4/0 1");
}

#[test]
fn sowing_includes_ones_own_mancala() {
    assert_eq!(after("playtive", START, "6"), "4,4,4,4,4,0/1/5,5,5,4,4,4/0 1");
}

#[test]
fn sowing_skips_the_opponents_mancala() {
    let result = after("playtive", "1,1,1,1,1,1/0/1,1,1,1,1,8/0 1", "6");
    assert_eq!(result, "2,2,2,2,2,2/0/2,1,1,1,1,0/1 0");
}

#[test]
fn then_it_is_the_other_players_turn_even_after_a_last_piece_in_the_mancala() {
    assert_eq!(after("playtive", START, "3"), "4,4,0,5,5,5/1/4,4,4,4,4,4/0 1");
}

#[test]
fn a_last_piece_in_an_own_empty_pit_captures_itself_and_the_pit_opposite() {
    let result = after("playtive", "1,0,0,0,0,2/0/1,1,1,1,5,1/0 0", "1");
    assert_eq!(result, "0,0,0,0,0,2/6/1,1,1,1,0,1/0 1");
}

#[test]
fn a_last_piece_in_an_empty_pit_of_the_opponent_captures_nothing() {
    let result = after("playtive", "1,0,0,0,0,2/0/0,1,1,1,5,1/0 0", "6");
    assert_eq!(result, "1,0,0,0,0,0/1/1,1,1,1,5,1/0 1");
}

#[test]
fn reading_the_last_piece_is_captured_even_opposite_an_empty_pit() {
    let result = after("playtive", "1,0,0,0,0,2/0/1,1,1,1,0,1/0 0", "1");
    assert_eq!(result, "0,0,0,0,0,2/1/1,1,1,1,0,1/0 1");
}

#[test]
fn the_game_ends_with_an_empty_side_and_the_fuller_mancala_wins() {
    let game = played("playtive", "0,0,0,0,0,1/20/1,0,0,0,0,2/17 0", "6");
    assert_eq!(game.outcome(), Some(Outcome::win(Seat::Zero, Reason::EmptySide)));
}

#[test]
fn equal_mancalas_are_a_draw() {
    let game = played("playtive", "0,0,0,0,0,1/23/1,0,0,0,0,2/21 0", "6");
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::EmptySide)));
}
