//! Each rule of chess in Playtive's manual 322143, in its order.

use boardhouse_core::{CellKind, Dice, Game, Notation, Reason, Seat};

use crate::support::{Asking, START, chess, rules};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

#[test]
fn each_player_starts_with_eight_pawns_two_rooks_knights_and_bishops_a_queen_and_a_king() {
    assert_eq!(Game::new(rules("chess", ""), None, 7, Dice::Auto).fen(), START);
}

#[test]
fn the_left_white_rook_stands_on_a_black_square() {
    let game = chess(START);
    let board = game.rules().board(game.state().position());
    let corner = board.cell("a1").unwrap();
    assert_eq!((corner.column, corner.row, corner.kind), (0, 0, CellKind::DarkSquare));
    assert_eq!(corner.stack.map(|it| (it.piece, it.seat)), Some(("rook", Some(Seat::Zero))));
    assert_eq!(board.cell("h1").unwrap().kind, CellKind::LightSquare);
}

#[test]
fn white_starts_and_each_turn_moves_one_piece() {
    assert_eq!(chess(START).broken_rule("e7e5"), "opponents_piece");
    assert_eq!(chess(START).after("e4").seat(), Some(Seat::One));
    assert_eq!(chess(START).after("e4").broken_rule("d2d4"), "opponents_piece");
}

#[test]
fn a_piece_captures_by_moving_onto_an_opponents_piece_which_is_removed() {
    let game = chess("4k3/8/8/n7/8/8/8/R3K3 w - - 7 1");
    assert_eq!(game.after("Rxa5").fen(), "4k3/8/8/R7/8/8/8/4K3 b - - 0 1");
    assert_eq!(game.broken_rule("a1e1"), "own_piece_on_target");
}

#[test]
fn the_rook_moves_horizontally_or_vertically_and_cannot_jump() {
    let game = chess("7k/8/3p4/8/1P1R4/8/8/K7 w - - 0 1");
    assert_eq!(game.targets("d4"), "c4 d1 d2 d3 d5 d6 e4 f4 g4 h4");
}

#[test]
fn the_bishop_moves_diagonally_and_cannot_jump() {
    let game = chess("7k/8/5p2/8/3B4/8/1P6/K7 w - - 0 1");
    assert_eq!(game.targets("d4"), "a7 b6 c3 c5 e3 e5 f2 f6 g1");
}

#[test]
fn the_queen_moves_horizontally_vertically_and_diagonally_and_cannot_jump() {
    let game = chess("7k/8/8/8/P7/2p5/8/Q2K4 w - - 0 1");
    assert_eq!(game.targets("a1"), "a2 a3 b1 b2 c1 c3");
}

#[test]
fn the_king_moves_one_square_that_is_neither_occupied_nor_threatened() {
    assert_eq!(chess("7k/p7/8/8/3K4/8/8/8 w - - 0 1").targets("d4"), "c3 c4 c5 d3 d5 e3 e4 e5");
    assert_eq!(chess("2r4k/8/8/3P4/3K4/8/8/8 w - - 0 1").targets("d4"), "d3 e3 e4 e5");
    assert_eq!(chess("8/p7/3k4/8/3K4/8/8/8 w - - 0 1").targets("d4"), "c3 c4 d3 e3 e4");
}

#[test]
fn the_knight_moves_two_squares_and_one_aside_and_jumps_over_pieces() {
    let game = chess("7k/8/8/2ppp3/2PNP3/2PPP3/8/K7 w - - 0 1");
    assert_eq!(game.targets("d4"), "b3 b5 c2 c6 e2 e6 f3 f5");
}

#[test]
fn the_pawn_moves_one_square_ahead() {
    assert_eq!(chess("7k/8/8/8/8/3P4/8/K7 w - - 0 1").targets("d3"), "d4");
    assert_eq!(chess("7k/8/3p4/8/8/8/8/K7 b - - 0 1").targets("d6"), "d5");
}

#[test]
fn the_pawn_captures_diagonally_in_front_and_not_ahead() {
    assert_eq!(chess("7k/8/8/8/2ppp3/3P4/2p1p3/K7 w - - 0 1").targets("d3"), "c4 e4");
}

#[test]
fn the_pawns_first_move_may_be_double_if_both_squares_are_empty() {
    let game = chess("7k/8/8/8/1p6/2p5/1PPP4/K7 w - - 0 1");
    assert_eq!(game.targets("d2"), "c3 d3 d4");
    assert_eq!(game.targets("c2"), "");
    assert_eq!(game.targets("b2"), "b3 c3");
}

#[test]
fn en_passant_captures_a_pawn_directly_after_its_double_move() {
    let game = chess("7k/3p4/8/4P3/8/8/8/K7 b - - 0 1");
    assert_eq!(game.after("d5 exd6").fen(), "7k/8/3P4/8/8/8/8/K7 b - - 0 2");
    assert_eq!(game.after("d5 Kb1 Kg8").broken_rule("exd6"), "pawn_has_nothing_to_capture");
    assert_eq!(game.after("d6 Kb1 d5").broken_rule("exd6"), "pawn_has_nothing_to_capture");
}

#[test]
fn a_pawn_on_the_last_row_becomes_a_knight_bishop_rook_or_queen_whatever_was_captured() {
    let game = chess("8/P7/6k1/8/8/8/8/RNBQKBNR w - - 0 1");
    assert_eq!(game.targets("a7"), "a8b a8n a8q a8r");
    for piece in ["N", "B", "R", "Q"] {
        assert!(game.after(&format!("a8={piece}")).fen().starts_with(&format!("{piece}7/8/")));
    }
}

#[test]
fn in_castling_the_king_moves_two_squares_and_the_rook_jumps_over_it() {
    assert_eq!(chess(CASTLES).after("O-O O-O-O").fen(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    assert_eq!(chess(CASTLES).after("O-O-O O-O").fen(), "r4rk1/8/8/8/8/8/8/2KR3R w - - 2 2");
}

#[test]
fn castling_needs_a_king_and_a_rook_that_have_never_moved() {
    let king_moved = chess(CASTLES).after("Ke2 Ke7 Ke1 Ke8");
    assert_eq!(king_moved.broken_rule("O-O"), "castling_right_lost");
    assert_eq!(king_moved.broken_rule("e1c1"), "castling_right_lost");
    let rook_moved = chess(CASTLES).after("Rh2 Rh7 Rh1 Rh8");
    assert_eq!(rook_moved.broken_rule("O-O"), "castling_right_lost");
    assert_eq!(rook_moved.targets("e1"), "c1 d1 d2 e2 f1 f2");
}

#[test]
fn castling_needs_no_pieces_between_king_and_rook() {
    let game = chess("4k3/8/8/8/8/8/8/RN2K1nR w KQ - 0 1");
    assert_eq!(game.broken_rule("O-O"), "castling_is_blocked");
    assert_eq!(game.broken_rule("O-O-O"), "castling_is_blocked");
    assert_eq!(game.targets("e1"), "d1 d2 f1 f2");
}

#[test]
fn the_king_cannot_castle_out_of_over_or_into_check() {
    for (rook, rule) in [
        ("k3r3", "castling_out_of_check"),
        ("k4r2", "castling_through_check"),
        ("k5r1", "castling_into_check"),
    ] {
        let game = chess(&format!("{rook}/8/8/8/8/8/8/4K2R w K - 0 1"));
        assert_eq!(game.broken_rule("O-O"), rule);
        assert!(!game.targets("e1").contains("g1"));
    }
}

#[test]
fn the_rook_may_castle_from_or_over_a_threatened_square() {
    assert!(chess("rr2k3/8/8/8/8/8/8/R3K3 w Q - 0 1").targets("e1").contains("c1"));
}

/// The manual leaves out blocking, which FIDE's article 3.9 allows.
#[test]
fn a_check_must_be_met_at_once_by_capturing_moving_away_or_blocking() {
    let game = chess("4r2k/8/8/1B6/8/8/P7/4K3 w - - 0 1");
    assert_eq!(game.moves("san"), ["Be2", "Bxe8", "Kd1", "Kd2", "Kf1", "Kf2"]);
    assert_eq!(game.broken_rule("a3"), "king_would_be_in_check");
}

#[test]
fn a_check_without_rescue_is_mate_and_loses() {
    let game = chess(START).after("f3 e5 g4 Qh4");
    assert_eq!(game.ending(), Some((Some(Seat::One), Reason::Checkmate)));
}

#[test]
fn no_move_without_check_is_stalemate_and_a_draw() {
    let game = chess("7k/8/8/6Q1/8/8/8/K7 w - - 0 1").after("Qg6");
    assert_eq!(game.ending(), Some((None, Reason::Stalemate)));
}
