//! Reading and writing moves, and refusing them.

use boardhouse_core::{Error, Hop};

use crate::support::{Asking, START, chess};

/// White can castle, promote, capture en passant, and take on c3 with a pawn or a bishop.
const BUSY: &str = "k2r4/4P3/8/3pP3/8/2p5/1P1B4/4K1NR w K d6 0 1";

#[test]
fn moves_are_read_as_people_and_old_files_write_them() {
    let game = chess(BUSY);
    let castles = chess("k7/8/8/8/8/8/8/4K2R w K - 0 1");
    for (game, uci, texts) in [
        (&game, "g1f3", "Nf3,nf3,NF3,Ng1-f3,Ngf3,N1f3,Nxf3,Nf3+,Nf3#,Nf3!?,♘f3,♞f3,G1F3, g1 f3 "),
        (&game, "e5e6", "e6,E6,Pe6,e5-e6,e5–e6,♙e6"),
        (&game, "e5d6", "exd6,ed6,e:d6,ed6:,e×d6,exd6e.p.,exd6 e.p.,exd6ep,e5xd6 e.p.+,Pe5xd6EP"),
        (&game, "e7e8q", "e8=Q,e8Q,e8=q,e8q,e8(Q),e8/Q,e7e8q,E7E8Q,e7-e8=♕,e8=Q++"),
        (&game, "e7d8b", "exd8=B,ed8b,e7d8b"),
        (&game, "b2c3", "bxc3,bc3,b2xc3,B2C3"),
        (&game, "d2c3", "Bxc3,Bc3,B2c3,Bdc3,bd2c3,♗xc3"),
        (&game, "d2c1", "Bc1,bc1,BC1"),
        (&game, "d2e3", "be3,BE3"),
        (&game, "b2b4", "b4,B4,B2B4"),
        (&castles, "e1g1", "O-O,0-0,o-o,OO,00,O–O,O-O+,e1g1,e1h1,Ke1-g1"),
    ] {
        for text in texts.split(',') {
            assert_eq!(game.uci(text), uci, "{text}");
        }
    }
}

#[test]
fn a_lower_case_b_before_the_b_file_is_a_bishop() {
    assert_eq!(chess(START).after("e3 e6 b4 e5").uci("bb5"), "f1b5");
}

#[test]
fn an_illegal_move_is_never_read_as_another_pieces() {
    let pinned_pawn = chess("1r5k/8/8/8/8/2p5/1P1B4/1K6 w - - 0 1");
    assert_eq!(pinned_pawn.broken_rule("bxc3"), "king_would_be_in_check");
    assert_eq!(chess("7k/8/8/8/8/2p5/1P6/K7 w - - 0 1").broken_rule("Bxc3"), "no_piece_there");
    assert_eq!(chess("7k/p7/8/8/8/8/8/K3B3 w - - 0 1").broken_rule("b1c3"), "no_piece_there");
    assert_eq!(chess(BUSY).broken_rule("c3"), "no_piece_there");
    assert_eq!(chess("k7/8/8/8/8/8/8/4K2R w K - 0 1").broken_rule("Kg1"), "piece_cannot_reach");
}

#[test]
fn an_illegal_move_names_its_rule() {
    for (fen, text, rule) in [
        (START, "e4e5", "no_piece_there"),
        (START, "Bg1f3", "no_piece_there"),
        (START, "g8f6", "opponents_piece"),
        (START, "Nd2", "own_piece_on_target"),
        (START, "Ng3", "piece_cannot_reach"),
        (START, "e5", "piece_cannot_reach"),
        (START, "Bc4", "path_is_blocked"),
        (START, "exd3", "pawn_has_nothing_to_capture"),
        (START, "e4=Q", "not_a_promotion"),
        ("4k3/8/8/8/4p3/4P3/8/4K3 w - - 0 1", "e4", "path_is_blocked"),
        ("4k3/8/8/8/8/4n3/4P3/4K3 w - - 0 1", "e4", "path_is_blocked"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "king_would_be_in_check"),
        ("4r2k/8/8/8/8/8/4K3/8 w - - 0 1", "Ke1", "king_would_be_in_check"),
        (BUSY, "e8", "promotion_piece_missing"),
        (BUSY, "e7e8", "promotion_piece_missing"),
        (BUSY, "e8=K", "promotion_piece_not_allowed"),
        (BUSY, "e7e8p", "promotion_piece_not_allowed"),
    ] {
        assert_eq!(chess(fen).broken_rule(text), rule, "{text}");
    }
}

#[test]
fn text_that_is_no_move_is_unreadable() {
    for text in ["", "e", "e9", "i4", "Zf3", "e2e4e5", "O", "O-O-O-O", "--", "0000", "N@f3", "é4"]
    {
        assert!(
            matches!(chess(START).read_move(text), Err(Error::UnreadableMove { .. })),
            "{text}"
        );
    }
}

#[test]
fn an_ambiguous_move_is_answered_with_its_candidates() {
    for (fen, text, expected) in [
        ("7k/8/8/8/8/8/8/KN3N2 w - - 0 1", "Nd2", ["Nbd2", "Nfd2"]),
        (BUSY, "BXC3", ["bxc3", "Bxc3"]),
    ] {
        let Err(Error::AmbiguousMove { candidates, .. }) = chess(fen).read_move(text) else {
            panic!("{text} is not ambiguous");
        };
        assert_eq!(candidates, expected);
    }
}

#[test]
fn san_names_the_file_else_the_rank_else_the_square() {
    let moves = chess("6k1/8/8/8/Q6Q/8/1K6/7Q w - - 0 1").moves("san");
    let to_e4: Vec<_> = moves.iter().filter(|san| san.ends_with("e4")).collect();
    assert_eq!(to_e4, ["Q1e4", "Qae4", "Qh4e4"]);
}

#[test]
fn a_pinned_piece_makes_no_move_ambiguous() {
    let game = chess("4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1");
    assert_eq!(game.uci("Nc3"), "b1c3");
    assert!(game.moves("san").contains(&"Nc3".to_owned()));
}

#[test]
fn a_path_gives_hops_captures_and_promotion_by_real_square_names() {
    let game = chess("r3k3/8/8/8/3Pp3/8/6p1/1K5N b q d3 0 1");
    let path = |text| game.after(text).last_path().unwrap();
    let hop = |from: &str, to: &str| Hop { from: from.into(), to: to.into() };
    assert_eq!(path("O-O-O").hops, [hop("e8", "c8"), hop("a8", "d8")]);
    assert_eq!(
        (path("exd3").hops, path("exd3").captures),
        (vec![hop("e4", "d3")], vec!["d4".into()])
    );
    assert_eq!(
        (path("gxh1=N").captures, path("gxh1=N").promotion),
        (vec!["h1".into()], Some("knight"))
    );
}

#[test]
fn a_null_move_passes_the_turn_and_forfeits_en_passant() {
    let mut game = chess("4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 1");
    game.play_null_move().unwrap();
    assert_eq!(game.fen(), "4k3/8/8/8/3Pp3/8/8/4K3 w - - 1 2");
}

#[test]
fn there_is_no_null_move_in_check() {
    assert!(chess("4r2k/8/8/8/8/8/8/4K3 w - - 0 1").play_null_move().is_err());
}
