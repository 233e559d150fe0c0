//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_chess::briefs::{CASTLING, CHESS_AIM, CHESS_PAWNS, CHESS_PIECES};
use boardhouse_core::Brief;

use crate::Kind;

const DRAWS: &str = "The game is drawn when a position comes up three times, or after fifty moves \
    each without a capture or a pawn's move.";

impl Kind {
    /// Its first paragraph says all in which the variant differs from chess.
    pub(crate) const fn brief(self) -> Brief {
        let (title, rules): (_, &[_]) = match self {
            Kind::KingOfTheHill => (
                "King of the Hill",
                &[
                    "Bring your king to d4, e4, d5 or e5 to win. Checkmate wins too, and stalemate is \
                 a draw.",
                    CHESS_AIM,
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    CASTLING,
                    DRAWS,
                ],
            ),
            Kind::ThreeCheck => (
                "Three-check",
                &[
                    "Give check three times to win. Checkmate wins too. Stalemate is a draw, and so \
                 are two bare kings.",
                    CHESS_AIM,
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    CASTLING,
                    DRAWS,
                ],
            ),
            Kind::RacingKings => (
                "Racing Kings",
                &[
                    "Both sides start on the first two ranks, without pawns or castling, and the first \
                 king to reach the eighth rank wins. If White's arrives first and Black's follows \
                 with the next move, the game is drawn. No move may give check, or leave one's own \
                 king attacked. Stalemate is a draw.",
                    CHESS_PIECES,
                    DRAWS,
                ],
            ),
            Kind::Antichess => (
                "Antichess",
                &[
                    "Lose all your pieces, or be left without a move, to win. If you can capture you \
                 must, but you may choose among captures. The king is an ordinary piece: there is \
                 no check and no castling, and a pawn may also become a king. Bishops that can \
                 never meet draw.",
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    DRAWS,
                ],
            ),
            Kind::Atomic => (
                "Atomic",
                &[
                    "A capture explodes: the capturing piece, its victim, and all pieces but pawns on \
                 the eight squares around it leave the board. Blow up the other king to win, which \
                 you may do even when in check. You may not blow up your own, so a king never \
                 captures, and kings that touch cannot be checked. Checkmate wins too. Stalemate \
                 is a draw, and so is too little material.",
                    CHESS_AIM,
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    CASTLING,
                    DRAWS,
                ],
            ),
            Kind::Horde => (
                "Horde",
                &[
                    "White has 36 pawns and no king, and wins by checkmate. Black has the usual \
                 pieces, and wins by capturing all of White's. A pawn on the first rank may step \
                 two squares too, and cannot then be captured en passant. Stalemate is a draw.",
                    CHESS_AIM,
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    CASTLING,
                    DRAWS,
                ],
            ),
            Kind::Crazyhouse => (
                "Crazyhouse",
                &[
                    "A piece that you capture changes colour and goes into your pocket. Instead of \
                 moving, you may drop a piece from there on any empty square, but no pawn on the \
                 first or last rank. A promoted piece is a pawn again once captured. Checkmate \
                 wins, also by a drop, and stalemate is a draw.",
                    CHESS_AIM,
                    CHESS_PIECES,
                    CHESS_PAWNS,
                    CASTLING,
                    "The game is drawn when a position comes up three times.",
                ],
            ),
        };
        Brief { title, rules }
    }
}
