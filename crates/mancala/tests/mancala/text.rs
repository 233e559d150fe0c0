//! Positions, moves and options as people type them.

use boardhouse_core::Error;

use crate::{game, try_game};

#[test]
fn stray_spaces_and_annotations_are_read() {
    let mut game = game("kalah", "", Some(" 4, 4, 4 / 0 / 4, 4, 4 / 0\t1\r\n"));
    game.play(" 2!? ").unwrap();
    assert_eq!(game.position(None).unwrap(), "5,5,4/0/4,0,5/1 0");
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    for (text, cause) in [
        ("", "is not like"),
        ("4,4/0/4,4/0", "is not like"),
        ("4,4/0/4,4/0 2", "seat to move is 0 or 1"),
        ("4,4/0/4/0 0", "seat 0 has 2 pits, but seat 1 has 1"),
        ("4,-1/0/4,4/0 0", "\"-1\" is not a number of seeds"),
        ("4,256/0/4,4/0 0", "\"256\" is not a number of seeds"),
        ("200/0/56/0 0", "at most 255 seeds, not 256"),
        (&format!("{0}/0/{0}/0 0", ["1"; 16].join(",")), "at most 15 pits"),
    ] {
        let Err(Error::Position(message)) = try_game("kalah", "", Some(text)) else {
            panic!("{text} was not refused as a position");
        };
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn options_that_contradict_the_position_or_overfill_the_board_are_refused() {
    assert!(matches!(try_game("kalah", "pits=6", Some("1/0/1/0 0")), Err(Error::Option(_))));
    assert!(matches!(try_game("kalah", "seeds_per_pit=22", None), Err(Error::Option(_))));
    assert!(try_game("kalah", "seeds_per_pit=21", None).is_ok());
}

#[test]
fn a_pit_that_does_not_exist_or_is_empty_is_refused() {
    let mut game = game("kalah", "", Some("0,1/0/1,1/0 0"));
    for text in ["0", "3", "", "two", "99999999999999999999"] {
        assert!(matches!(game.play(text), Err(Error::UnreadableMove { .. })), "{text}");
    }
    assert!(matches!(game.play("1"), Err(Error::IllegalMove { .. })));
    assert_eq!(game.position(None).unwrap(), "0,1/0/1,1/0 0");
}
