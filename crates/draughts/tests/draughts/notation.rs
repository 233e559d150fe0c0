//! Positions and moves as people and files write them.

use boardhouse_core::{Error, Notation, Random, Seat, parse_position};

use crate::table::{rule_sets, rules, table};

#[test]
fn a_capture_is_read_in_full_in_part_or_short_with_any_separator() {
    let game = table("english", "B:W6,15,23,32:B1");
    for text in [
        "1x10x19x26",
        "1x26",
        "1x19x26",
        "1x10x26",
        "1-26",
        "1:26",
        "01X26",
        "1×26",
        " 1 x 10 x 19 x 26!? ",
        "1- 26",
        "1 10 19 26",
        "g1xe3xc5xe7",
        "G1:E7",
        "g1e7",
    ] {
        assert_eq!(game.after(text).fen(), "W:W32:B26", "{text}");
    }
}

#[test]
fn a_step_as_we_write_it_is_read_or_refused_like_one_with_spaces() {
    let mut random = Random::new(0);
    for variant in rule_sets(30) {
        let (mut game, mut texts) = (table(&variant, "start"), Vec::new());
        while game.0.outcome().is_none() && texts.len() < 600 {
            // The steps of earlier positions are near misses here.
            let moves = game.moves();
            texts.extend(moves.iter().filter(|text| text.contains('-')).cloned());
            for text in &texts {
                let read = |text: &str| game.0.read_move(text).ok();
                assert_eq!(read(text), read(&text.replace('-', " - ")), "{text} in {}", game.fen());
            }
            game = game.after(&moves[random.below(moves.len())]);
        }
    }
}

#[test]
fn an_algebraic_variant_also_reads_numbers_from_the_top_left() {
    assert_eq!(
        table("russian", "start").after("22-18").fen(),
        table("russian", "start").after("c3-d4").fen()
    );
}

#[test]
fn a_landing_on_the_way_settles_an_ambiguous_short_form() {
    let game = table("english", "B:W6,7,14,15,23:B2");
    assert_eq!(game.candidates("2x18x27"), ["2x9x18x27", "2x11x18x27"]);
    assert_eq!(game.after("2x11x27").fen(), "W:W6,14:B27");
}

#[test]
fn of_several_texts_for_one_move_the_first_is_listed_and_all_are_read() {
    let game = table("russian", "W:WKa1:Bb2,g7,a7");
    assert_eq!(game.moves(), ["a1xc3xh8"]);
    for landing in ["c3", "d4", "e5", "f6"] {
        assert_eq!(game.after(&format!("a1x{landing}xh8")).fen(), "B:WKh8:Ba7");
    }
}

#[test]
fn in_mid_move_the_rest_of_the_move_is_listed_and_read() {
    let game = table("english", "B:W6,15,23,32:B1").after_action("1x10");
    assert_eq!(game.moves(), ["10x19x26"]);
    assert_eq!(game.after("10x26").fen(), "W:W32:B26");
}

#[test]
fn text_that_is_no_move_is_unreadable() {
    let game = table("english", "start").0;
    for text in
        ["", "11", "11-", "-15", "11--15", "11-33", "0-4", "11-999999999999", "i3-h4", "é", "huff"]
    {
        assert!(matches!(game.read_move(text), Err(Error::UnreadableMove { .. })), "{text}");
    }
}

#[test]
fn a_fen_is_read_as_files_and_people_write_it() {
    for fen in [
        "W:W21,K30:B1,2,3",
        "W:B1-3:WK30,21.",
        " w : w 21 , k30 : b 01, 02, 03, ",
        "[FEN \"W:W21,K30:B1-3\"]",
        "W:W21,K30:B1-3:H0:F1",
        "W:Wh6,Kf8:Bg1,e1,c1",
    ] {
        assert_eq!(table("english", fen).fen(), "W:W21,K30:B1,2,3", "{fen}");
    }
}

#[test]
fn the_pdn_notation_omits_the_counters() {
    let game = table("international", "W:WK47,K48:BK3:E3:H2");
    assert_eq!(game.fen(), "W:WK47,K48:BK3:H2:E3");
    assert_eq!(game.0.position(Some("pdn")).unwrap(), "W:WK47,K48:BK3");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (variant, fen, cause) in [
        ("english", "", "a draughts FEN is"),
        ("english", "W:W21", "a draughts FEN is"),
        ("english", "W:W21:W22", "the pieces of B are missing"),
        ("english", "?:W21:B1", "side to move"),
        ("english", "W:W:B", "the board is empty"),
        ("english", "W:W33:B1", "those are 1 to 32"),
        ("english", "W:W21:B21", "21 is given twice"),
        ("english", "W:W32-21:B1", "ascending range"),
        ("english", "W:W21-33:B1", "ascending range"),
        ("english", "W:W20-32:B1", "13 pieces"),
        ("english", "W:W21:B1:H256", "from 0 to 255"),
        ("english", "W:W21:B1:H1:H2", "H is given twice"),
        ("english", "W:W21:B1:X1", "cannot read the field"),
        ("english", "W:WK21,22:B1:R21=1", "does not limit them"),
        ("russian", "W:Wa2:Bh8", "the dark ones"),
        ("international", "W:Wa1:B1", "those are 1 to 50"),
        ("international", "W:W31:B1:E3", "not on the board"),
        ("frisian", "W:WK31,32:B1:R31=4", "from 1 to 3"),
        ("frisian", "W:WK31:B1:R31=1", "whose side has men"),
        ("frisian", "W:WK31,K32,33:B1:R31=1:R32=1", "a second run"),
    ] {
        let error = parse_position(&rules(variant), fen).unwrap_err();
        assert!(matches!(&error, Error::Position(text) if text.contains(cause)), "{fen}: {error}");
    }
}

#[test]
fn the_board_puts_square_1_in_the_corner_that_pdn_gives() {
    for (variant, place) in [
        ("english", (6, 0)),
        ("pool", (6, 0)),
        ("spanish", (7, 0)),
        ("italian", (0, 7)),
        ("international", (1, 9)),
    ] {
        let game = table(variant, "start").0;
        let board = game.rules().board(game.state().position());
        assert_eq!(board.cell("1").map(|cell| (cell.column, cell.row)), Some(place), "{variant}");
    }
}

#[test]
fn in_mid_move_the_board_shows_a_jumped_piece_unless_it_leaves_at_once() {
    let on = |variant, fen, hop, square| {
        let game = table(variant, fen).after_action(hop).0;
        let stack = game.rules().board(game.state().position()).cell(square).unwrap().stack;
        stack.map(|stack| (stack.seat, stack.piece))
    };
    assert_eq!(on("russian", "W:Wa1:BKb2,d4", "a1xc3", "b2"), Some((Some(Seat::One), "crowned")));
    assert_eq!(on("turkish", "W:Wa2:BKa3,a5", "a2xa4", "a3"), None);
}

#[test]
fn a_path_gives_the_hops_the_pieces_taken_and_the_crowning() {
    let path = table("russian", "W:Wh6:Bg7,c5,d2").after("h6xe1").0.last_path().unwrap();
    let hops: Vec<_> = path.hops.iter().map(|hop| format!("{} {}", hop.from, hop.to)).collect();
    assert_eq!(hops, ["h6 f8", "f8 b4", "b4 e1"]);
    assert_eq!((path.captures.join(" ").as_str(), path.promotion), ("g7 c5 d2", Some("crowned")));

    let huffed = table("playtive", "W:Wc3,g1:Bd4").after("g1-h2").0.last_path().unwrap();
    assert_eq!(huffed.captures, ["c3"]);
}
