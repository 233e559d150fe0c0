//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_core::Brief;

pub const CHESS_AIM: &str = "Checkmate the other king: attack it so that no move can save it. White \
    moves first, and no move may leave one's own king attacked.";
pub const CHESS_PIECES: &str = "The king steps one square. The rook moves along ranks and files, the \
    bishop along diagonals, and the queen along both. The knight leaps two squares one way and \
    one the other. A piece captures by taking the place of another.";
pub const CHESS_PAWNS: &str = "A pawn steps forward, or two squares on its first move, and captures \
    diagonally. It may capture a pawn that has just passed it by a double step. On the last rank \
    it becomes a queen, rook, bishop or knight.";
pub const CASTLING: &str = "In castling, a king and a rook that have not moved go to the files g and \
    f, or c and d. Their way must be clear, and the king may not leave, cross or reach an \
    attacked square.";
const CHESS_DRAWS: &str = "The game is drawn by stalemate, by too little material, when a position \
    comes up three times, or after fifty moves each without a capture or a pawn's move.";

pub const CHESS: Brief =
    Brief { title: "Chess", rules: &[CHESS_AIM, CHESS_PIECES, CHESS_PAWNS, CASTLING, CHESS_DRAWS] };

pub const CHESS960: Brief = Brief {
    title: "Chess960",
    rules: &[
        "This is chess from one of 960 arrangements of the back rank, the same for both \
         sides. To castle, move the king onto the rook.",
        CHESS_AIM,
        CHESS_PIECES,
        CHESS_PAWNS,
        CASTLING,
        CHESS_DRAWS,
    ],
};
