//! The FEN of each variant.

use crate::{game, try_game};

#[test]
fn the_starts_are_written_as_lichess_writes_them() {
    let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let horde = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP";
    for (name, fen) in [
        ("koth", format!("{usual} w KQkq - 0 1")),
        ("3check", format!("{usual} w KQkq - 0 1 +0+0")),
        ("racingkings", "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1".into()),
        ("antichess", format!("{usual} w - - 0 1")),
        ("atomic", format!("{usual} w KQkq - 0 1")),
        ("horde", format!("{horde} w kq - 0 1")),
        ("crazyhouse", format!("{usual}/ w KQkq - 0 1")),
    ] {
        assert_eq!(game(name, "start", "").position(None).unwrap(), fen);
    }
}

#[test]
fn pockets_and_checks_are_read_and_written_in_both_forms() {
    for (name, forms) in [
        (
            "crazyhouse",
            ["4k3/8/8/8/8/8/8/N~3K3/PPQn b - - 3 9", "4k3/8/8/8/8/8/8/N~3K3[PPQn] b - - 3 9"],
        ),
        ("3check", ["4k3/8/8/8/8/8/8/N3K3 b - - 3 9 +1+0", "4k3/8/8/8/8/8/8/N3K3 b - - 2+3 3 9"]),
    ] {
        for fen in forms {
            let game = game(name, fen, "");
            assert_eq!(["fen", "winboard"].map(|it| game.position(Some(it)).unwrap()), forms);
        }
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let full = format!("4k3/8/8/8/8/8/8/4K3[{}] w - -", "P".repeat(300));
    for (name, fen, cause) in [
        ("koth", "4k3/8/8/8/8/8/8/8 w - -", "White has 0 kings"),
        ("koth", "4k3/8/8/8/8/8/8/4K3[P] w - -", "neither a piece"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +4+0", "each from 0 to 3"),
        ("3check", "4k3/8/8/8/8/8/8/4K3 w - - 0+0 0 1", "only one side"),
        ("racingkings", "8/8/8/8/8/8/P7/k6K w - -", "no pawns"),
        ("racingkings", "8/8/8/8/8/7r/8/k6K w - -", "White is in check"),
        ("racingkings", "8/8/8/8/8/8/k7/4K2R w K -", "no castling"),
        ("antichess", "8/8/8/8/8/8/8/8 w - -", "empty"),
        ("antichess", "P7/8/8/8/8/8/8/k7 w - -", "back rank"),
        ("atomic", "8/8/8/8/8/8/8/R7 w - -", "0 kings"),
        ("atomic", "4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check"),
        ("horde", "4k3/8/8/8/8/8/8/4K3 w - -", "has no king"),
        ("horde", "4k3/8/8/8/8/8/8/p6P w - -", "back rank"),
        ("horde", "4k3/8/8/8/8/8/8/7R w K -", "castling right K"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w - -", "a pocket holds"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K~3 w - -", "promoted piece"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K2R~ w K -", "promoted rook"),
        ("crazyhouse", &full, "at most 64"),
    ] {
        let refusal = try_game(name, fen).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{fen}: {refusal}");
    }
}
