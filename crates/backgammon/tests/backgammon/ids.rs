//! XGIDs and GNU IDs.

use boardhouse_core::{Error, Reason, Seat, parse_position};

use crate::support::{
    PLAYTIVE, STANDARD, START, fields, game_at, moves, new_game, play, result, start_with,
    try_game, xgid,
};

/// What gnubg 1.07 shows after `set xgid`, or after the cube actions that lead there.
const SAME_POSITIONS: [(&str, &str); 8] = [
    ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "4HPwATDgc/ABMA:cAkAAAAAAAAE"),
    ("XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10", "4HPwATDgc/ABMA:MAEAAAAAAAAE"),
    ("XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10", "4HPwATDgc/ABMA:cBEAAAAAAAAE"),
    ("XGID=-b----E-C---eE---c-e----B-:0:0:1:B:0:0:2:0:10", "4HPwATDgc/ABMA:QRkAAAAAAAAE"),
    ("XGID=-b----E-C---eE---c-e----B-:0:0:1:61:4:2:1:5:10", "4HPwATDgc/ABMA:8AmnACAAIAAE"),
    ("XGID=-b----E-C---eE---c-e----B-:1:1:1:00:3:0:0:5:10", "4HPwATDgc/ABMA:UQmgAAAAGAAE"),
    ("XGID=aa----E-C---eE---c-e---AA-:1:-1:-1:00:1:2:0:5:10", "4HPwASjgc/ABUA:AQGgACAACAAE"),
    ("XGID=-a----E-C---eE---cae----B-:0:0:1:64:0:0:0:0:10", "4OvgAyDgc/ABMA:cAkTAAAAAAAE"),
];

/// <https://github.com/Deinonychus999/AnkiGammon/commit/11c30dc1276b06cef44b847020f10ce0874b1b8a>
#[test]
fn ids_convert_both_ways_as_in_gnubg() {
    for (xg, gnu) in SAME_POSITIONS {
        assert_eq!(game_at(xg).position(Some("gnu")).unwrap(), gnu);
        assert_eq!(xgid(&game_at(gnu)), xg);
    }
}

#[test]
fn a_position_id_puts_the_seat_not_on_roll_first() {
    let mut game = new_game("");
    play(&mut game, &["51", "24/23 13/8"]);
    assert!(game.position(Some("gnu")).unwrap().starts_with("4PPgASjgc/ABMA:"));
}

/// <https://github.com/Deinonychus999/AnkiGammon/commit/20ffa8f>
#[test]
fn every_field_of_an_xgid_is_kept() {
    for given in [
        "0:0:0:00:0:0:0:0:10",
        "2:-1:-1:D:9:23:3:0:6",
        "1:1:1:B:0:0:2:0:3",
        "1:0:1:55:0:0:1:0:10",
        "0:0:-1:N:0:0:0:0:10",
        "0:0:1:43:0:0:0:0:0",
        "0:0:-1:61:1:2:1:3:8",
        "0:0:1:00:0:0:1:1:10",
    ] {
        assert_eq!(fields(&start_with(given)), given);
    }
}

#[test]
fn ids_are_read_as_people_paste_them() {
    let expected = format!("XGID={START}:0:0:1:00:0:0:0:0:10");
    for text in [
        &format!("{START}:0:0:1:00:0:0:0:0:10"),
        &format!(" xgid: {START} : 0:0:1:00:0:0:0:0:10\n"),
        &format!("XGID={START}:0:0:1:00:0:0:0:0"),
        &format!("XGID={START}"),
        "4HPwATDgc/ABMA",
        "4HPwATDgc/ABMA==",
        "4HPwATDgc/ABMA cAkAAAAAAAAE",
        "cAkAAAAAAAAE:4HPwATDgc/ABMA",
        "GNUBGID=4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n  Match ID   : cAkAAAAAAAAE",
    ] {
        assert_eq!(xgid(&game_at(text)), expected, "{text}");
    }
    assert_eq!(fields(&start_with("1:1:1:16:0:0:0:0:0")), "1:1:1:61:0:0:0:0:10");
}

#[test]
fn a_match_id_without_its_last_bit_means_jacoby_unless_the_user_says_otherwise() {
    let old_id = Some("4HPwATDgc/ABMA:cAkAAAAAAAAA");
    assert_eq!(fields(&try_game(STANDARD, "", old_id).unwrap()), "0:0:1:00:0:0:1:0:10");
    assert_eq!(fields(&try_game(STANDARD, "jacoby=false", old_id).unwrap()), "0:0:1:00:0:0:0:0:10");
}

/// gnubg 1.07 gave both IDs after a drop.
#[test]
fn a_match_id_after_a_drop_ends_a_money_game_and_moves_a_match_on() {
    assert_eq!(result(&game_at("4HPwATDgc/ABMA:cAQAAAAACAAE")), (Seat::Zero, 1, Reason::Dropped));
    assert_eq!(fields(&game_at("4HPwATDgc/ABMA:8ASgAAAAIAAE")), "0:0:0:00:4:0:1:5:10");
}

#[test]
fn an_ordinary_xgid_can_be_played_without_the_cube() {
    let text = format!("XGID={START}:0:0:1:00:0:0:3:0:10");
    let game = try_game(STANDARD, "cube=false", Some(&text)).unwrap();
    assert!(moves(&game).is_empty() && game.possible_rolls().len() == 21);
}

#[test]
fn options_fill_in_what_a_position_id_leaves_out() {
    let game = try_game(STANDARD, "match_length=7,max_cube=64", Some("4HPwATDgc/ABMA")).unwrap();
    assert_eq!(fields(&game), "0:0:1:00:0:0:0:7:6");
}

#[test]
fn an_option_that_contradicts_the_position_is_refused_by_name() {
    for (option, fields) in [
        ("match_length=5", "0:0:1:00:0:0:0:7:10"),
        ("crawford=false", "0:0:1:00:6:0:1:7:10"),
        ("jacoby=false", "0:0:1:00:0:0:1:0:10"),
        ("beavers=true", "0:0:1:00:0:0:0:0:10"),
        ("max_cube=64", "0:0:1:00:0:0:0:0:10"),
        ("cube=true", "0:0:1:00:0:0:0:0:0"),
    ] {
        let (text, name) = (format!("XGID={START}:{fields}"), option.split('=').next().unwrap());
        let error = try_game(STANDARD, option, Some(&text)).unwrap_err();
        assert!(matches!(&error, Error::Option(cause) if cause.contains(name)), "{error}");

        let length = fields.split(':').nth(7).unwrap();
        let same_length =
            if name == "match_length" { "" } else { &format!(",match_length={length}") };
        let error = parse_position(new_game(&format!("{option}{same_length}")).rules(), &text);
        assert!(matches!(&error, Err(Error::Position(cause)) if cause.contains(name)), "{error:?}");
    }
}

#[track_caller]
fn assert_refused(variant: usize, options: &str, text: &str, cause: &str) {
    let error = try_game(variant, options, Some(text)).map(|game| xgid(&game)).unwrap_err();
    assert!(matches!(&error, Error::Position(why) if why.contains(cause)), "{text}: {error}");
}

#[test]
fn an_impossible_board_is_refused_by_name() {
    for (text, cause) in [
        ("XGID=-b----F-C---eE---c-e----B-", "seat 0 has 16 checkers"),
        ("XGID=-z----E-C----E----------B-", "seat 1 has 26 checkers"),
        ("XGID=Ab----E-C---eD---c-e----B-", "the other seat's bar"),
        ("XGID=--------------------------", "no checkers"),
        ("XGID=aBBBBBB------------bbbbbbA", "neither seat can ever move"),
        ("XGID=-b----E-C---eE---c-e----B", "26 characters"),
        ("XGID=-b----E-C---eE---c-e----é-", "letters"),
        ("AQAAAAAAAgAAAA", "both seats have checkers"),
        ("//8AAAAAAAAAAA", "16 checkers"),
        ("AAAAAAAAAAAAgA", "beyond the last slot"),
        ("4HPwATDgc/ABMA:cAk", "12 Base64 digits"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "neither an XGID"),
    ] {
        assert_refused(STANDARD, "", text, cause);
    }
    assert_refused(PLAYTIVE, "", "XGID=-b----F-B---eE---c-e----B-", "6 checkers on its point 6");
}

#[test]
fn an_impossible_cube_or_score_is_refused_by_name() {
    for (fields, cause) in [
        ("0:1:1:00:0:0:0:0:10", "owns a cube that shows 1"),
        ("1:0:1:00:0:0:0:7:10", "nobody owns it"),
        ("7:1:1:00:0:0:0:0:6", "above max_cube 64"),
        ("99:1:1:00:0:0:0:0:10", "cube field"),
        ("1:2:1:00:0:0:0:0:10", "cube owner field"),
        ("1:-1:1:D:0:0:0:0:10", "only the owner"),
        ("0:0:1:B:0:0:0:0:10", "without beavers"),
        ("0:0:1:R:0:0:2:0:10", "raccoon"),
        ("0:0:1:70:0:0:0:0:10", "dice"),
        ("0:0:0:31:0:0:0:0:10", "nobody's turn"),
        ("0:0:1:00:7:0:0:7:10", "score 7-0 has ended"),
        ("0:0:0:00:7:7:0:7:10", "score 7-7 is impossible"),
        ("0:0:0:00:10:0:0:7:10", "score 10-0 is impossible"),
        ("0:0:1:00:-1:0:0:7:10", "score field"),
        ("0:0:1:00:3:0:1:7:10", "Crawford"),
        ("1:1:1:00:6:0:1:7:10", "Crawford"),
        ("0:0:-1:D:6:0:1:7:10", "Crawford"),
        ("0:0:1:00:0:0:0:999:10", "match_length"),
        ("0:0:1:00", "10 fields"),
    ] {
        assert_refused(STANDARD, "", &format!("XGID={START}:{fields}"), cause);
    }
    assert_refused(STANDARD, "cube=false", &format!("XGID={START}:1:1:1:00:0:0:0:0:10"), "without");
}
