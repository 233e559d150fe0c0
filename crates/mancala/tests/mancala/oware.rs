//! Oware, by the Abapa rules.

use boardhouse_core::{Error, Outcome, Reason, Seat};

use crate::{after, game, played};

#[test]
fn stores_are_not_sown() {
    let result = after("oware", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 0", "6");
    assert_eq!(result, "4,4,4,4,4,0/0/5,5,5,5,4,4/0 1");
}

#[test]
fn the_emptied_pit_is_skipped_on_every_round() {
    let position = |seeds| format!("{seeds},0,0,0,0,0/0/4,4,4,4,4,4/0 0");
    assert_eq!(after("oware", &position(11), "1"), "0,1,1,1,1,1/0/5,5,5,5,5,5/0 1");
    assert_eq!(after("oware", &position(12), "1"), "0,2,1,1,1,1/0/5,5,5,5,5,5/0 1");
    assert_eq!(after("oware", &position(23), "1"), "0,3,2,2,2,2/0/6,6,6,6,6,6/0 1");
}

#[test]
fn twos_and_threes_are_captured_backward_up_to_the_first_other_count() {
    let result = after("oware", "9,0,0,0,0,4/0/1,3,2,1,9,0/0 0", "6");
    assert_eq!(result, "9,0,0,0,0,0/5/2,4,0,0,9,0/0 1");
}

#[test]
fn a_capture_stops_at_ones_own_side() {
    let result = after("oware", "9,0,0,0,2,1/0/1,3,2,1,9,0/0 0", "5");
    assert_eq!(result, "9,0,0,0,0,2/2/0,3,2,1,9,0/0 1");
}

#[test]
fn a_grand_slam_is_legal_and_captures_nothing() {
    let result = after("oware", "9,0,0,0,0,2/0/1,2,0,0,0,0/0 0", "6");
    assert_eq!(result, "9,0,0,0,0,0/0/2,3,0,0,0,0/0 1");
}

#[test]
fn an_empty_opponent_must_be_fed() {
    let mut game = game("oware", "", Some("5,5,0,2,2,0/10/0,0,0,0,0,0/10 0"));
    assert_eq!(game.legal_actions(), [1, 4]);
    let Err(Error::IllegalMove { rule, .. }) = game.play("1") else { panic!("1 was accepted") };
    assert_eq!(rule.name, "opponent_must_be_fed");
}

#[test]
fn a_mover_who_cannot_feed_takes_the_rest() {
    let game = played("oware", "3,1,0,0,0,0/20/0,0,0,0,0,1/23 1", "6");
    assert_eq!(game.position(None).unwrap(), "0,0,0,0,0,0/25/0,0,0,0,0,0/23 0");
    assert_eq!(game.outcome(), Some(Outcome::win(Seat::Zero, Reason::EmptySide)));
}

#[test]
fn twenty_five_seeds_win_and_twenty_four_do_not() {
    let won = played("oware", "5,0,0,0,0,1/23/1,8,0,0,0,0/10 0", "6");
    assert_eq!(won.outcome(), Some(Outcome::win(Seat::Zero, Reason::Majority)));
    assert_eq!(played("oware", "6,0,0,0,0,1/22/1,8,0,0,0,0/10 0", "6").outcome(), None);
}

/// <https://github.com/Mind-Sports-Games/lila/pull/585>
#[test]
fn circling_seeds_end_the_game_at_the_first_repetition_and_each_takes_their_own_row() {
    let mut game = played("oware", "0,0,0,0,0,1/24/0,0,0,0,0,1/22 0", "6 6 1 1 2 2 3 3 4 4 5");
    assert_eq!(game.outcome(), None);
    game.play("5").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::win(Seat::Zero, Reason::Repetition)));
}

#[test]
fn after_a_repetition_the_stores_hold_the_counts_that_decided() {
    let start = "1,1,1,0,0,1/21/0,0,0,0,0,0/23 0";
    let game = played("oware", start, "6 1 3 2 2 3 4 4 1 5 5 6");
    assert_eq!(game.outcome(), Some(Outcome::win(Seat::Zero, Reason::Repetition)));
    assert_eq!(game.position(None).unwrap(), "0,0,0,0,0,0/25/0,0,0,0,0,0/23 0");
}
