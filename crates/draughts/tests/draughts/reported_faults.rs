//! Faults that other programs have had. Each test cites the report.

use boardhouse_core::{Error, Random, Reason, Seat, parse_position};

use crate::table::{rules, table};

/// <https://github.com/AttackingOrDefending/pydraughts/issues/28>
#[test]
fn a_russian_capture_does_not_stop_early() {
    let game = table("russian", "W:Wh6:Bg7,c5,d2");
    assert_eq!(game.moves(), ["h6xf8xb4xe1"]);
    assert_eq!(game.after("h6xe1").fen(), "B:WKe1:B");
}

/// <https://github.com/miskibin/py-draughts/pull/25>
#[test]
fn a_russian_man_crowned_in_mid_capture_finishes_as_a_king_and_resets_the_count() {
    assert_eq!(table("russian", "W:Wb6:Bc7,e7,h2:H20").after("b6xg5").fen(), "B:WKg5:Bh2");
}

/// <https://github.com/miskibin/py-draughts/pull/36>
#[test]
fn a_circular_capture_is_listed_once_and_read_both_ways_round() {
    let game = table("international", "W:WK2:B7,8,17,18");
    let home: Vec<_> = game.moves().into_iter().filter(|text| text.ends_with("x2")).collect();
    assert_eq!(home, ["2x11x22x13x2"]);
    for text in ["2x11x22x13x2", "2x13x22x11x2", "2x2"] {
        assert_eq!(game.after(text).fen(), "B:WK2:B");
    }
}

/// <https://github.com/miskibin/py-draughts/issues/27>
#[test]
fn a_move_played_twice_is_refused_and_changes_nothing() {
    let start = table("international", "W:WK2,25:B14,15,16");
    for text in start.moves() {
        let mut game = start.after(&text);
        let before = game.fen();
        assert!(matches!(game.0.play(&text), Err(Error::IllegalMove { .. })));
        assert_eq!(game.fen(), before);
    }
}

/// <https://github.com/AttackingOrDefending/pydraughts/pull/19>
#[test]
fn only_consecutive_king_moves_count_towards_a_draw() {
    let game = table("international", "W:WK47,50:BK3,1:H47").after("47-42, 3-9, 50-45, 9-3");
    assert_eq!((game.fen().as_str(), game.draw()), ("W:WK42,45:B1,K3:H1", None));
}

/// <https://github.com/jau35/CS451/issues/61>
#[test]
fn an_english_move_ends_on_crowning() {
    let game = table("english", "B:W26,27:B22");
    assert_eq!(game.moves(), ["22x31"]);
    assert_eq!(game.after("22x31").fen(), "W:W27:BK31");
}

/// <https://github.com/schrum2/MM-NEATv2/issues/392>
#[test]
fn an_english_king_finishes_its_jumps_and_a_man_may_capture_instead() {
    assert_eq!(table("english", "B:W8,18,26:B4,K31").moves(), ["4x11", "31x22x15"]);
}

/// <https://github.com/freeboardgames/FreeBoardGames.org/issues/604>
#[test]
fn an_english_king_neither_slides_nor_captures_from_afar() {
    assert_eq!(table("english", "B:W18:BK4").moves(), ["4-8"]);
}

/// <https://github.com/miskibin/py-draughts/blob/HEAD/draughts/boards/american.py>
#[test]
fn an_english_capture_is_compulsory() {
    assert_eq!(table("english", "W:W22,30:B18,1").moves(), ["22x15"]);
}

/// <https://github.com/google-deepmind/open_spiel/blob/112b7770/open_spiel/games/checkers/checkers.cc>
#[test]
fn forty_plies_without_a_capture_do_not_draw_english_draughts() {
    assert_eq!(table("english", "B:WK32:BK1,9:H39").after("1-5").draw(), None);
    assert_eq!(table("english", "B:WK32:BK1,9:H79").after("9-13").draw(), None);
    assert_eq!(table("english", "B:WK32:BK1,9:H79").after("1-5").draw(), Some(Reason::NoProgress));
}

/// The same source.
#[test]
fn undo_remembers_a_multiple_jump() {
    let (mut random, mut mid_moves) = (Random::new(0), 0);
    for _ in 0..20 {
        let mut game = table("english", "start").0;
        while game.outcome().is_none() {
            let legal = game.legal_actions();
            let action = random.pick(&legal).into();
            mid_moves += u32::from(game.state().is_mid_move());
            game.step(action).unwrap();
            game.undo().unwrap();
            assert_eq!(game.legal_actions(), legal);
            game.step(action).unwrap();
        }
    }
    assert!(mid_moves > 0);
}

/// <https://github.com/RoepStoep/lidraughts/issues/16>
#[test]
fn a_capture_is_written_with_its_whole_path() {
    let game = table("international", "W:WK1:B12,13,19,20");
    assert_eq!(game.candidates("1x25"), ["1x18x9x25", "1x23x14x25"]);
    assert!(game.moves().contains(&"1x23x14x25".to_owned()));
}

/// <https://github.com/miskibin/py-draughts/pull/30>
#[test]
fn a_fen_may_have_an_empty_side_or_a_doubled_turn() {
    let game = table("international", "B:W50:B");
    assert_eq!(
        (game.fen().as_str(), game.win()),
        ("B:W50:B", Some((Seat::Zero, Reason::NoPieces)))
    );
    assert_eq!(table("international", "W:B:W50:B1").fen(), "B:W50:B1");
    assert_eq!(table("international", "W:B:W50").fen(), "W:W50:B");
}

/// <https://github.com/miskibin/py-draughts/issues/33>
#[test]
fn a_fen_range_is_expanded() {
    assert_eq!(table("international", "W:W31-33,K49-50:B1-2").fen(), "W:W31,32,33,K49,K50:B1,2");
}

/// <https://github.com/miskibin/py-draughts/pull/48>
#[test]
fn a_fen_with_an_uncrowned_man_on_its_far_row_is_refused() {
    for fen in ["W:W4:B49", "W:W4:B20", "W:W30:B49"] {
        let error = parse_position(&rules("international"), fen).unwrap_err();
        assert!(error.to_string().contains("uncrowned man"), "{error}");
    }
}
