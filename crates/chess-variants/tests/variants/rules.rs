//! Lichess's rules, in the cases that random games seldom reach.

use boardhouse_chess_variants::ChessVariant;
use boardhouse_core::{Error, Game, MoveKind, Notation, Reason, Seat};

use crate::game;

const WHITE: Option<Seat> = Some(Seat::Zero);
const BLACK: Option<Seat> = Some(Seat::One);

fn ending(game: &Game<ChessVariant>) -> Option<(Option<Seat>, Reason)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn each_goal_ends_the_game() {
    for (name, fen, moves, winner, reason) in [
        ("koth", "4k3/8/8/8/8/4K3/8/8 w - -", "Kd4", WHITE, Reason::KingOnHill),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "Ra8", WHITE, Reason::ThreeChecks),
        ("racingkings", "8/7K/8/k7/8/8/8/8 w - -", "Kh8", WHITE, Reason::EighthRank),
        ("racingkings", "8/k6K/8/8/8/8/8/8 w - -", "Kh8 Ka8", None, Reason::EighthRank),
        ("racingkings", "8/k6K/8/8/8/8/8/8 w - -", "Kh8 Ka6", WHITE, Reason::EighthRank),
        ("racingkings", "8/k6K/8/8/8/8/8/8 b - -", "Ka8", BLACK, Reason::EighthRank),
        ("racingkings", "2R5/k6K/8/8/8/8/8/8 w - -", "Kh8", WHITE, Reason::EighthRank),
        ("antichess", "8/8/8/8/8/8/r7/R7 w - -", "Rxa2", BLACK, Reason::NoPieces),
        ("antichess", "8/8/8/8/p7/8/P7/8 w - -", "a3", BLACK, Reason::NoMoves),
        ("atomic", "start", "Nf3 a6 Ne5 a5 Nxd7", WHITE, Reason::KingExploded),
        ("horde", "4k3/4P3/8/8/8/8/8/8 b - -", "Kxe7", BLACK, Reason::NoPieces),
        ("horde", "4k3/8/8/8/8/p7/P7/8 b - -", "Kd8", None, Reason::Stalemate),
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7/N w - -", "N@f7", WHITE, Reason::Checkmate),
    ] {
        assert_eq!(ending(&game(name, fen, moves)), Some((winner, reason)), "{fen}: {moves}");
    }
}

#[test]
fn a_game_is_drawn_where_lichess_finds_too_little_material() {
    for (name, placement, is_drawn) in [
        ("koth", "4k3/8/8/8/8/8/8/4K3", false),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3", false),
        ("racingkings", "8/8/8/8/8/8/8/k6K", false),
        ("3check", "4k3/8/8/8/8/8/8/4K3", true),
        ("3check", "4k3/8/8/8/8/8/8/N3K3", false),
        ("antichess", "b7/8/8/8/8/8/8/B7", true),
        ("antichess", "1b6/8/8/8/8/8/8/B7", false),
        ("antichess", "b7/8/8/8/6p1/6P1/8/B7", true),
        ("antichess", "b7/8/8/8/7p/7P/8/B7", false),
        ("antichess", "b7/8/8/1n6/8/8/8/B7", false),
        ("atomic", "4k3/8/8/8/8/8/8/R3K3", true),
        ("atomic", "4k3/8/8/8/8/8/8/Q3K3", false),
        ("atomic", "4k3/8/8/8/8/8/8/NN2K3", true),
        ("atomic", "n3k3/8/8/8/8/8/8/N3K3", false),
        ("atomic", "b3k3/8/8/8/8/8/8/B3K3", true),
        ("atomic", "4k3/8/8/8/8/8/8/BB2K3", false),
        ("atomic", "4k3/8/8/p7/P7/8/8/4K3", true),
        ("atomic", "4k3/8/8/p7/P7/8/8/1B2K3", true),
        ("atomic", "4k3/8/8/p7/P7/8/8/B3K3", false),
        ("atomic", "4k3/8/8/pp6/PP6/8/8/4K3", false),
    ] {
        let expected = is_drawn.then_some((None, Reason::InsufficientMaterial));
        assert_eq!(ending(&game(name, &format!("{placement} w - -"), "")), expected, "{placement}");
    }
}

#[test]
fn a_flag_fall_is_a_draw_if_the_other_side_could_never_win() {
    for (name, fen, winner) in [
        ("koth", "q3k3/8/8/8/8/8/8/4K3 b - -", WHITE),
        ("3check", "q3k3/8/8/8/8/8/8/4K3 b - -", None),
        ("3check", "q3k3/8/8/8/8/8/8/4K2N b - -", WHITE),
        ("atomic", "q3k3/8/8/8/8/8/8/4K3 b - -", None),
        ("antichess", "1n6/8/8/8/8/8/8/N7 b - -", None),
        ("antichess", "n7/8/8/8/8/8/8/N7 b - -", WHITE),
        ("horde", "4k3/8/8/8/8/8/8/Q7 b - -", None),
        ("horde", "4k3/p7/8/8/8/8/8/Q7 b - -", WHITE),
    ] {
        let mut game = game(name, fen, "");
        game.time_out(Seat::One).unwrap();
        assert_eq!(ending(&game), Some((winner, Reason::Timeout)), "{name}: {fen}");
    }
}

#[test]
fn an_illegal_move_names_the_rule_that_it_breaks() {
    let pockets = "4k3/8/8/8/8/8/8/r3K3/Pn w - -";
    for (name, fen, text, expected) in [
        ("racingkings", "start", "Nc3", "check_is_forbidden"),
        ("antichess", "8/8/8/8/8/8/r7/R7 w - -", "Rb1", "capture_is_compulsory"),
        ("antichess", "4k3/8/8/8/8/8/8/4K2R w K -", "O-O", "castling_right_lost"),
        ("atomic", "4k3/8/8/8/8/8/4p3/4K3 w - -", "Kxe2", "king_cannot_capture"),
        ("atomic", "4k3/8/8/8/8/8/R3p3/4K3 w - -", "Rxe2", "own_king_would_explode"),
        ("atomic", "k3r3/8/8/3p4/4N3/8/8/3RK3 w - -", "Rxd5", "king_would_be_in_check"),
        ("koth", "4k3/P7/8/8/8/8/8/4K3 w - -", "a8=K", "promotion_piece_not_allowed"),
        ("horde", "4k3/8/8/8/8/1p6/8/P7 w - -", "a1a4", "piece_cannot_reach"),
        ("crazyhouse", pockets, "N@b1", "not_in_pocket"),
        ("crazyhouse", pockets, "K@b1", "not_in_pocket"),
        ("crazyhouse", pockets, "@a1", "drop_on_a_piece"),
        ("crazyhouse", pockets, "P@b1", "pawn_dropped_on_back_rank"),
        ("crazyhouse", pockets, "P@b2", "king_would_be_in_check"),
    ] {
        match game(name, fen, "").read_move(text) {
            Err(Error::IllegalMove { rule, .. }) => assert_eq!(rule.name, expected, "{text}"),
            other => panic!("{text} gave {other:?}"),
        }
    }
}

#[test]
fn moves_leave_the_positions_that_lichess_has() {
    for (name, fen, moves, expected) in [
        // A double step from the first rank cannot be captured en passant.
        ("horde", "4k3/8/8/8/8/1p6/8/P7 w - -", "a3", "4k3/8/8/8/8/Pp6/8/8 b - - 0 1"),
        ("antichess", "8/P7/8/8/8/8/8/k6K w - -", "a8=K", "K7/8/8/8/8/8/8/k6K b - - 0 1"),
        // A king that touches the other is in no check, and may castle along an attacked rank.
        ("atomic", "8/8/8/8/8/8/4k3/r3K2R w K -", "O-O", "8/8/8/8/8/8/4k3/r4RK1 b - - 1 1"),
        // The blast is around the square that the pawn reaches, and a rook's right goes with it.
        ("atomic", "4k3/2n5/8/3pP3/2n5/8/8/4K3 w - d6", "exd6", "4k3/8/8/8/2n5/8/8/4K3 b - - 0 1"),
        ("atomic", "r3k2r/6p1/8/8/8/8/8/4K1R1 w kq -", "Rxg7", "r3k3/8/8/8/8/8/8/4K3 b q - 0 1"),
        // A promoted piece is captured as a pawn, and dropping a pawn is a pawn's move.
        (
            "crazyhouse",
            "r3k3/1P6/8/8/8/8/8/4K3/ w - -",
            "b8=Q",
            "rQ~2k3/8/8/8/8/8/8/4K3/ b - - 0 1",
        ),
        (
            "crazyhouse",
            "rQ~2k3/8/8/8/8/8/8/4K3/ b - -",
            "Rxb8 Kd1 @e2",
            "1r2k3/8/8/8/8/8/4p3/3K4/ w - - 0 3",
        ),
    ] {
        assert_eq!(game(name, fen, moves).position(None).unwrap(), expected);
    }
}

#[test]
fn crazyhouse_repeats_across_captures_and_has_no_limit_on_quiet_moves() {
    let exchange = "Rxa8 Rxa8 R@a1 Rb8 Kh2 R@a8 Kg2 Kg6 Kh1 Kh7 ";
    let fen = "rr6/7k/8/8/8/8/8/R6K/ w - - 200 1";
    assert_eq!(ending(&game("crazyhouse", fen, "Kh2")), None);
    assert_eq!(
        ending(&game("crazyhouse", fen, &exchange.repeat(2))),
        Some((None, Reason::Repetition))
    );
}

#[test]
fn a_drop_comes_from_a_pocket_and_an_explosion_lists_what_it_destroys() {
    let crazyhouse = game("crazyhouse", "start", "e4 d5 exd5 Qxd5 Nc3");
    let drop = crazyhouse.describe_move("@e4").unwrap();
    let hop = &drop.path.hops[0];
    assert_eq!((&*drop.text, drop.path.kind), ("P@e4", MoveKind::Drop));
    assert_eq!((&*hop.from, &*hop.to), ("1/pawn", "e4"));
    let board = crazyhouse.rules().board(crazyhouse.state().position());
    assert_eq!(board.cell("1/pawn").unwrap().stack.unwrap().count, 1);

    let blast = game("atomic", "start", "Nf3 a6 Ne5 a5").describe_move("Nxd7").unwrap().path;
    assert_eq!(blast.kind, MoveKind::Explosion);
    assert_eq!(blast.captures, ["d7", "c8", "d8", "e8"]);
}
