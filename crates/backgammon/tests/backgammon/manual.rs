//! The backgammon rules of Playtive's manual HG06396.

use boardhouse_backgammon::Backgammon;
use boardhouse_core::{Game, Notation, Reason, Seat};

use crate::support::{BAR, PLAYTIVE, START, board, broken_rule, moves, play, result, try_game};

/// A game in which seat 0 is to play `roll`. `cube` is the XGID's level and owner.
fn playtive(board: &str, cube: &str, roll: u8) -> Game<Backgammon> {
    try_game(PLAYTIVE, "", Some(&format!("XGID={board}:{cube}:1:{roll}:0:0:0:0:10"))).unwrap()
}

fn win_with_the_cube_on_2(loser: &[(usize, u8)]) -> (Seat, u16, Reason) {
    let mut game = playtive(&board(&[(1, 1)], loser), "1:1", 21);
    play(&mut game, &["1/off"]);
    result(&game)
}

#[test]
fn playtive_a_point_with_five_checkers_is_closed_also_in_passing() {
    assert_eq!(broken_rule(&playtive(START, "0:0", 21), "8/6 24/23"), "point_is_full");
    let game = playtive(START, "0:0", 22);
    assert_eq!(broken_rule(&game, "8/4 13/11(2)"), "point_is_full");
    // One checker leaves the point, and another takes its place.
    assert!(moves(&game).contains(&"13/11(2) 8/6 6/4".to_owned()));
}

#[test]
fn playtive_a_single_game_with_the_cube_on_2_wins_double() {
    let loser = [(19, 5), (20, 5), (21, 4)];
    assert_eq!(win_with_the_cube_on_2(&loser), (Seat::Zero, 2, Reason::BorneOff));
}

#[test]
fn playtive_a_double_game_with_the_cube_on_2_wins_four_times() {
    let loser = [(19, 5), (20, 5), (21, 5)];
    assert_eq!(win_with_the_cube_on_2(&loser), (Seat::Zero, 4, Reason::Gammon));
}

#[test]
fn playtive_each_seat_counts_the_points_that_its_checkers_have_still_to_pass() {
    let pips = |game: &Game<Backgammon>| game.rules().board(game.state().position()).pips;
    let mut game = playtive(START, "0:0", 65);
    assert_eq!(pips(&game), Some([167, 167]));
    play(&mut game, &["24/18 13/8"]);
    assert_eq!(pips(&game), Some([156, 167]));
    let game = playtive(&board(&[(BAR, 1), (3, 2)], &[(24, 4)]), "0:0", 65);
    assert_eq!(pips(&game), Some([25 + 2 * 3, 4]));
}
