//! The rules in words.

use crate::stepping::{Chess, DrawLimits};

/// How to read the diagram, and how to write a move.
pub const LETTERS_AND_MOVES: &str = "On the board, White's pieces are capital letters and Black's \
    are small: K king, Q queen, R rook, B bishop, N knight and P pawn. The position is also given \
    as a FEN.\n\n\
    Write a move in standard algebraic notation, such as Nf3, exd5, O-O or e8=Q, or as its two \
    squares, such as g1f3 or e7e8q.";

impl Chess {
    pub(super) fn in_words(&self) -> String {
        let DrawLimits { occurrences, plies } = self.automatic_draw;
        let start = match self.chess960 {
            true => {
                " The back ranks are shuffled, as in Chess960. Castling puts the king and the rook \
                 on the g- and f-files (O-O) or on the c- and d-files (O-O-O), wherever they began."
            }
            false => "",
        };
        format!(
            "The game is chess by FIDE's laws, with castling, en passant and promotion.{start} \
             Checkmate wins. The game is drawn by stalemate, by too little material to mate, when \
             a position has occurred {occurrences} times, or after {} moves of each side with no \
             capture and no pawn's move.\n\n\
             {LETTERS_AND_MOVES}",
            plies / 2
        )
    }
}
