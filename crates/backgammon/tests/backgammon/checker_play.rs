//! Moving the checkers. A URL names the report of another program that got the rule wrong.

use boardhouse_core::{Reason, Seat};

use crate::support::{
    BAR, PLAYTIVE, STANDARD, START, board, broken_rule, game_at, moves, play, result, steps,
    to_play, try_game,
};

/// The roll, and its distinct plays from the start in the standard game and in Playtive's.
const OPENING_PLAYS: [(u8, [usize; 2]); 21] = [
    (21, [15, 13]),
    (31, [16, 16]),
    (41, [14, 14]),
    (51, [8, 8]),
    (61, [10, 9]),
    (32, [17, 14]),
    (42, [18, 15]),
    (52, [8, 6]),
    (62, [14, 11]),
    (43, [17, 16]),
    (53, [9, 9]),
    (63, [14, 14]),
    (54, [9, 9]),
    (64, [14, 14]),
    (65, [7, 6]),
    (11, [42, 37]),
    (22, [75, 55]),
    (33, [73, 73]),
    (44, [52, 52]),
    (55, [4, 3]),
    (66, [11, 11]),
];

/// Seat 1's checkers, where they are out of the way.
const FAR_OFF: &[(usize, u8)] = &[(24, 2)];

#[test]
fn each_roll_has_its_known_number_of_plays_from_the_start() {
    for (roll, counts) in OPENING_PLAYS {
        for (variant, turn) in [(STANDARD, 1), (STANDARD, -1), (PLAYTIVE, 1), (PLAYTIVE, -1)] {
            let position = format!("XGID={START}:0:0:{turn}:{roll}:0:0:0:0:10");
            let game = try_game(variant, "", Some(&position)).unwrap();
            assert_eq!(moves(&game).len(), counts[variant], "{position}");
        }
    }
}

/// <https://github.com/sotetsuk/pgx/blob/079b2d73/pgx/backgammon.py>; checked with gnubg.
#[test]
fn the_higher_die_is_played_when_only_one_can_be() {
    let game = game_at("ANj/BwD/PwAAIA:cAkXAAAAAAAA");
    assert_eq!(moves(&game), ["24/18"]);
    assert_eq!(steps(&game), ["24/18"]);
    assert_eq!(broken_rule(&game, "24/19"), "higher_die_must_be_played");
}

/// <https://github.com/sotetsuk/pgx/blob/079b2d73/pgx/backgammon.py>; checked with gnubg.
#[test]
fn both_dice_are_played_if_any_order_allows_it() {
    let game = game_at("wMD/BwD/HwQAIA:cAkHAAAAAAAA");
    assert_eq!(moves(&game), ["24/17"]);
    assert_eq!(steps(&game), ["24/23"]);
    assert!(game.read_move("24/23/17").is_ok());
    assert_eq!(broken_rule(&game, "6/5"), "both_dice_must_be_played");
    assert_eq!(broken_rule(&game, "24/23"), "both_dice_must_be_played");
}

#[test]
fn the_lower_die_is_played_when_the_higher_cannot_be() {
    let game = to_play(65, &[(24, 1)], &[(18, 2), (13, 2)]);
    assert_eq!(moves(&game), ["24/19"]);
}

#[test]
fn as_many_dice_of_a_double_are_played_as_possible() {
    let game = to_play(44, &[(24, 1), (1, 1)], &[(8, 2)]);
    assert_eq!(moves(&game), ["24/12"]);
    assert_eq!(broken_rule(&game, "24/16"), "all_dice_must_be_played");
    assert_eq!(broken_rule(&game, "24/8"), "point_is_blocked");
}

/// <https://github.com/k4ntz/JAXAtari/pull/226>
#[test]
fn an_oversized_die_bears_off_only_the_rearmost_checker() {
    let game = to_play(66, &[(4, 1), (2, 1)], FAR_OFF);
    assert_eq!(steps(&game), ["4/off"]);
    let game = to_play(65, &[(4, 2), (2, 2)], FAR_OFF);
    assert_eq!(broken_rule(&game, "4/off 2/off"), "higher_checker_must_move");
}

/// <https://github.com/ichabod801/t_games/issues/194>
#[test]
fn an_exact_die_bears_off_while_a_higher_checker_remains() {
    let game = to_play(42, &[(5, 1), (2, 1)], FAR_OFF);
    assert_eq!(moves(&game), ["5/1 2/off", "5/off"]);
    assert!(game.read_move("5/3/off").is_ok());
}

/// <https://github.com/Mind-Sports-Games/strategygames/commit/869a69c2f565b4068f5896fe4ef2bea94bddb9e6>
#[test]
fn looking_ahead_covers_a_move_followed_by_bearing_off() {
    // The 6 is blocked from 8, and can be played only once that checker is home.
    let game = to_play(62, &[(8, 1), (5, 2)], &[(2, 2)]);
    assert_eq!(moves(&game), ["8/off"]);
    assert_eq!(steps(&game), ["8/6"]);
    assert_eq!(broken_rule(&game, "5/3"), "both_dice_must_be_played");
}

/// <https://github.com/Mind-Sports-Games/strategygames/commit/b986d6c8b39558f7ef6a29d5eda84c230de2ea59>
#[test]
fn the_game_may_end_with_a_die_unused() {
    let mut game = to_play(61, &[(3, 1)], FAR_OFF);
    assert_eq!(steps(&game), ["3/2", "3/off"]);
    assert_eq!(moves(&game), ["3/off"]);
    game.step(game.text_to_action("3/off").unwrap().into()).unwrap();
    assert_eq!(result(&game), (Seat::Zero, 1, Reason::BorneOff));
}

/// As in gnubg and bkgm.
#[test]
fn the_last_checker_plays_both_dice_if_that_hits() {
    let game = to_play(61, &[(3, 1)], &[(2, 1)]);
    assert_eq!(moves(&game), ["3/2*/off"]);
    assert_eq!(steps(&game), ["3/2*"]);
    assert!(game.read_move("3/off").is_ok());
}

#[test]
fn bearing_off_needs_every_checker_home() {
    let game = to_play(65, &[(13, 1), (6, 1)], FAR_OFF);
    assert_eq!(broken_rule(&game, "13/8 6/off"), "all_checkers_must_be_home");
}

#[test]
fn checkers_on_the_bar_enter_first() {
    let game = to_play(31, &[(BAR, 2), (13, 2)], &[(24, 2)]);
    assert_eq!(moves(&game), ["bar/22"]);
    assert_eq!(broken_rule(&game, "bar/22 13/12"), "bar_must_be_entered_first");
    assert_eq!(broken_rule(&game, "bar/22 bar/24"), "point_is_blocked");
}

#[test]
fn a_roll_that_cannot_be_played_is_the_move_no_move() {
    let mut game = to_play(66, &[(BAR, 1), (13, 2)], &[(19, 2)]);
    assert_eq!(moves(&game), ["no move"]);
    play(&mut game, &["no move"]);
    assert_eq!(game.seat(), Some(Seat::One));
    assert_eq!(broken_rule(&to_play(21, &[(13, 2)], FAR_OFF), "no move"), "move_is_compulsory");
}

#[test]
fn a_hit_sends_the_blot_to_the_bar() {
    let mut game = to_play(21, &[(13, 2)], &[(11, 1), (20, 2)]);
    play(&mut game, &["13/11* 13/12"]);
    let expected = board(&[(12, 1), (11, 1)], &[(0, 1), (20, 2)]);
    assert!(game.position(None).unwrap().contains(&expected));
}

#[test]
fn the_higher_opening_die_moves_first_and_plays_both() {
    let mut game = try_game(STANDARD, "", None).unwrap();
    assert!(game.roll(&[3, 3]).unwrap_err().to_string().contains("never a double"));
    play(&mut game, &["25"]);
    assert_eq!(game.seat(), Some(Seat::One));
    assert!(game.read_move("13/8 13/11").is_ok());
    game.undo().unwrap();
    play(&mut game, &["52"]);
    assert_eq!(game.seat(), Some(Seat::Zero));
}
