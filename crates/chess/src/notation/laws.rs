//! What the text of a move depends on that differs between chess and its variants.

use boardhouse_core::BrokenRule;

use crate::action::Move;
use crate::castling::{Wing, castle};
use crate::position::Position;
use crate::square::Square;
use crate::{Chess, broken_rules as rule, dispatch};

pub trait Laws {
    /// The rule against a move that its piece could otherwise make. It is not castling.
    fn broken_rule(&self, at: &Position, from: Square, to: Square) -> Option<BrokenRule>;

    /// Our castling on a wing, or the rule against it.
    fn castle(&self, at: &Position, wing: Wing) -> Result<Move, BrokenRule>;

    /// Whether a pawn may become a king.
    fn promotes_to_king(&self) -> bool;

    /// The `+` or `#` that SAN puts after a legal move.
    fn mark(&self, at: &Position, legal: Move) -> Option<char>;
}

impl Laws for Chess {
    #[inline(always)]
    fn broken_rule(&self, at: &Position, from: Square, to: Square) -> Option<BrokenRule> {
        (!at.is_safe(from, to)).then_some(rule::KING_WOULD_BE_IN_CHECK)
    }

    fn castle(&self, at: &Position, wing: Wing) -> Result<Move, BrokenRule> {
        castle(at, wing, self.chess960, |square, occupied| at.attackers(square, occupied) != 0)
    }

    #[inline]
    fn promotes_to_king(&self) -> bool {
        false
    }

    #[inline(always)]
    fn mark(&self, at: &Position, legal: Move) -> Option<char> {
        let next = at.after(legal);
        let is_mate = || dispatch::perft(&next, self.chess960, 1) == 0;
        next.is_check().then(|| if is_mate() { '#' } else { '+' })
    }
}
