//! Faults that were reported against other programs. Counts of moves are python-chess's.

use boardhouse_core::{Notation, Reason, Seat};

use crate::support::{Asking, START, chess, chess960, claiming, marked};

/// <https://github.com/niklasf/python-chess/issues/70>
#[test]
fn en_passant_may_not_open_a_rank_or_a_diagonal_to_the_king() {
    for fen in ["8/8/8/r2Pp2K/8/8/4k3/8 w - e6 0 1", "1b6/8/8/3Pp3/8/8/4k2K/8 w - e6 0 1"] {
        assert_eq!(chess(fen).moves("uci").len(), 6);
        assert_eq!(chess(fen).broken_rule("dxe6"), "king_would_be_in_check");
    }
}

/// <https://github.com/cutechess/cutechess/issues/817>
#[test]
fn a_pinned_en_passant_capture_does_not_hide_a_repetition() {
    let game = chess("6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1");
    let game = game.after("h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7");
    assert_eq!(game.ending(), Some((None, Reason::Repetition)));
}

/// <https://github.com/CorentinGS/chess/pull/98>
#[test]
fn a_double_step_that_no_pawn_can_take_does_not_hide_a_repetition() {
    let game = chess(START).after("f4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1");
    assert_eq!(game.ending(), Some((None, Reason::Repetition)));
}

/// <https://github.com/Kaggle/kaggle-environments/pull/325>
#[test]
fn the_side_to_move_castling_and_en_passant_tell_positions_apart() {
    let key = |rest| chess(&format!("r3k3/8/8/3pP3/8/8/8/R3K3 {rest}")).state().keys()[0];
    for other in ["b Qq -", "w Q -", "w q -", "w Qq d6"] {
        assert_ne!(key("w Qq -"), key(other), "{other}");
    }
    assert_eq!(key("w Qq -"), key("w Qq - 12 34"));
}

/// <https://github.com/niklasf/python-chess/issues/295>
#[test]
fn five_occurrences_need_not_be_consecutive() {
    let game = claiming(START).after("Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Ne4 Ne5 Nc3 Nc6 Nb1 Nb8");
    let game = game.after("Nh3 Nh6 Ng1 Ng8 Na3 Na6 Nb1");
    assert_eq!(game.ending(), None);
    assert_eq!(game.after("Nb8").ending(), Some((None, Reason::Repetition)));
}

/// <https://github.com/notnil/chess/issues/16>
#[test]
fn fifty_plies_are_not_fifty_moves() {
    let game = chess("8/8/8/8/4k3/8/3K2p1/5r2 w - - 50 119");
    assert_eq!((game.ending(), game.claimable_draw()), (None, None));
}

/// <https://github.com/cutechess/cutechess/pull/350>
#[test]
fn castling_does_not_restart_the_fifty_move_count() {
    let game = chess("4k3/8/8/8/8/8/8/4K2R w K - 30 40");
    assert_eq!(game.after("O-O").fen(), "4k3/8/8/8/8/8/8/5RK1 b - - 31 40");
}

/// <https://github.com/lichess-org/lila/issues/1449>
#[test]
fn a_side_with_a_pawn_loses_on_time_to_a_lone_minor_piece_but_not_to_a_bare_king() {
    for (black, winner) in [("kn6", Some(Seat::One)), ("kb6", Some(Seat::One)), ("k7", None)] {
        let mut game = chess(&format!("{black}/8/8/8/8/8/P7/K7 w - - 0 1"));
        game.time_out(Seat::Zero).unwrap();
        assert_eq!(game.ending(), Some((winner, Reason::Timeout)));
    }
}

/// <https://github.com/lichess-org/scalachess/issues/202>
#[test]
fn one_minor_piece_each_is_no_draw_where_mate_is_possible() {
    for (black, white) in [("kb6", "KN6"), ("kn6", "KN6"), ("kb6", "KB6")] {
        assert_eq!(chess(&format!("{black}/8/8/8/8/8/8/{white} w - - 0 1")).ending(), None);
    }
}

/// <https://github.com/lichess-org/lila/issues/4625>
#[test]
fn the_king_cannot_castle_across_its_other_rook() {
    let game = chess960("4rrk1/pbbp2p1/1ppnp3/3n1pqp/3N1PQP/1PPNP3/PBBP2P1/4RRK1 w Ff - 10 18");
    assert_eq!(game.broken_rule("O-O-O"), "castling_is_blocked");
    assert_eq!(game.moves("uci").len(), 42);
}

/// <https://github.com/google-deepmind/open_spiel/commit/0bcd35c7b8e0934202096241d2fce0e1ee849afd>
#[test]
fn neither_king_nor_rook_castles_onto_a_third_piece() {
    for rank in ["RKN5", "RK1N4", "RK1n4"] {
        let game = chess960(&format!("4k3/8/8/8/8/8/8/{rank} w Q - 0 1"));
        assert_eq!(game.broken_rule("O-O-O"), "castling_is_blocked");
        assert!(!game.targets("b1").contains("a1"));
    }
}

/// <https://github.com/Farama-Foundation/PettingZoo/pull/997>
#[test]
fn a_repetition_that_is_one_ply_away_does_not_end_the_game() {
    assert_eq!(chess(START).after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").ending(), None);
}

/// <https://github.com/lichess-org/scalachess/pull/161>
#[test]
fn castling_with_zeros_is_read_and_is_written_with_letters() {
    let game = chess("3k4/8/8/8/8/8/8/R3K3 w Q - 0 1");
    assert_eq!(game.uci("0-0-0+"), "e1c1");
    assert!(game.moves("san").contains(&"O-O-O+".to_owned()));
}

/// <https://github.com/official-stockfish/Stockfish/issues/356>
#[test]
fn a_castling_letter_means_ones_own_rook() {
    let game = chess960("4k3/pppppppp/8/8/8/8/PPPPPPPP/rR2K3 w Q - 0 1");
    let by_file = chess960("4k3/pppppppp/8/8/8/8/PPPPPPPP/rR2K3 w B - 0 1");
    assert_eq!(game.state().position(), by_file.state().position());
    assert_eq!(game.moves("uci").len(), 21);
}

/// <https://github.com/official-stockfish/Stockfish/issues/6563>
#[test]
fn an_illegal_en_passant_square_is_dropped_before_hashing() {
    let [with, without] = ["f6", "-"]
        .map(|square| chess(&format!("5kbq/3Q2n1/6p1/r3PpKn/2n5/8/8/q7 w - {square} 7 4")));
    assert_eq!(with.fen(), without.fen());
    assert_eq!(with.state().keys(), without.state().keys());
}

/// <https://github.com/Farama-Foundation/PettingZoo/blob/761353e6a/pettingzoo/classic/chess/chess.py>
#[test]
fn the_first_observation_has_all_32_pieces() {
    for seat in Seat::BOTH {
        assert_eq!(chess(START).planes(seat)[..12].iter().flatten().sum::<u8>(), 32);
    }
}

/// <https://github.com/Farama-Foundation/PettingZoo/pull/1004>
#[test]
fn the_observation_agrees_with_the_drawn_board_for_both_seats() {
    const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    for moves in ["e4 c5 Nf3 Qa5", "e4 c5 Nf3 Qa5 Bc4"] {
        let game = chess(START).after(moves);
        let board = game.rules().board(game.state().position());
        for seat in Seat::BOTH {
            let mut drawn = vec![[0; 64]; 12];
            for (cell, stack) in board.cells.iter().filter_map(|cell| Some((cell, cell.stack?))) {
                let side = if stack.seat == Some(seat) { 0 } else { 6 };
                let role = PIECES.iter().position(|&piece| piece == stack.piece).unwrap();
                let row = if seat == Seat::Zero { cell.row } else { 7 - cell.row };
                drawn[side + role][usize::from(8 * row + cell.column)] = 1;
            }
            assert_eq!(game.planes(seat)[..12], drawn);
        }
    }
}

/// <https://github.com/sotetsuk/pgx/blob/079b2d73/pgx/_src/games/chess.py>
#[test]
fn en_passant_is_visible_in_the_observation() {
    let [with, without] =
        ["d6", "-"].map(|to| chess(&format!("4k3/8/8/3pP3/8/8/8/4K3 w - {to} 0 2")));
    assert_eq!((with.moves("uci").len(), without.moves("uci").len()), (7, 6));
    assert_eq!(marked(&with.planes(Seat::Zero)[13]), [(5, 3)]);
    assert_eq!(marked(&with.planes(Seat::One)[13]), [(2, 3)]);
    assert_eq!(marked(&without.planes(Seat::Zero)[13]), []);
}
