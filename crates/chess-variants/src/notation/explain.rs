//! The rules in words.

use boardhouse_chess::notation::explain::LETTERS_AND_MOVES;
use boardhouse_chess::stepping::DrawLimits;
use boardhouse_core::Brief;

use crate::{ChessVariant, Kind};

impl ChessVariant {
    pub(super) fn in_words(&self) -> String {
        let Brief { title, rules } = self.kind.brief();
        let DrawLimits { occurrences, plies } = self.chess.automatic_draw;
        let move_count = match self.kind {
            Kind::Crazyhouse => String::new(),
            _ => format!(
                ", or after {} moves of each side with no capture and no pawn's move",
                plies / 2
            ),
        };
        let notation = match self.kind {
            Kind::Crazyhouse => {
                " Write a drop as N@f3 or P@e4. In the FEN, the pockets follow the last rank, and \
                 ~ marks a promoted piece."
            }
            Kind::ThreeCheck => " The FEN ends with the checks that White and Black have given.",
            _ => "",
        };
        format!(
            "The game is {title}, a variant of chess with Lichess's rules. {} In all else the \
             pieces move as in chess. The game is also drawn when a position has occurred \
             {occurrences} times{move_count}.\n\n{LETTERS_AND_MOVES}{notation}",
            rules[0]
        )
    }
}
