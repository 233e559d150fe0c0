//! Castling (article 3.8.2), in the general form that Chess960 needs (Guidelines II.3).

use boardhouse_core::BrokenRule;

use crate::action::Move;
use crate::position::Position;
use crate::square::{Set, Square, squares};
use crate::{attacks, broken_rules as rule};

/// The side of the king on which the rook stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    /// The wing on which `square` lies.
    #[inline(always)]
    pub fn of(square: Square, king: Square) -> Wing {
        if square.file() > king.file() { Wing::King } else { Wing::Queen }
    }

    /// The squares of the first rank on this side of `king`.
    #[inline(always)]
    pub fn squares(self, king: Square) -> Set {
        match self {
            Wing::King => 0xfe << king.file() & 0xff,
            Wing::Queen => (1 << king.file()) - 1,
        }
    }

    /// Where the king and the rook end up.
    #[inline(always)]
    pub fn destinations(self) -> (Square, Square) {
        match self {
            Wing::King => (Square::new(6, 0), Square::new(5, 0)),
            Wing::Queen => (Square::new(2, 0), Square::new(3, 0)),
        }
    }
}

/// The squares of one castling move.
#[derive(Clone, Copy, Debug)]
pub struct Castling {
    pub king: Square,
    pub king_to: Square,
    pub rook: Square,
    pub rook_to: Square,
}

impl Castling {
    /// Our castling on this wing, if we still have the right.
    #[inline(always)]
    pub fn on(wing: Wing, at: &Position) -> Option<Castling> {
        let rook = Set::from(at.our_castling) & wing.squares(at.our_king);
        let (king_to, rook_to) = wing.destinations();
        (rook != 0).then_some(Castling {
            king: at.our_king,
            king_to,
            rook: Square::lowest(rook),
            rook_to,
        })
    }

    /// The castling that a legal move from `from` to `to` stands for, if any.
    #[inline(always)]
    pub fn meant_by(from: Square, to: Square, at: &Position) -> Option<Castling> {
        // One test, which is nearly always true, where asking first for the king would be a toss-up.
        let beyond_a_step = to.bit() & (at.ours | !attacks::king(from));
        if beyond_a_step * Set::from(from == at.our_king) == 0 {
            return None;
        }
        Castling::on(Wing::of(to, from), at)
    }

    /// Where the king is said to go in actions and in UCI. In Chess960 that is the rook's square,
    /// because the king's own destination may be one step away, or none.
    #[inline(always)]
    pub fn target(&self, chess960: bool) -> Square {
        if chess960 { self.rook } else { self.king_to }
    }

    /// The squares that the king crosses or lands on.
    #[inline(always)]
    pub fn king_path(&self) -> Set {
        attacks::between(self.king, self.king_to) | self.king_to.bit()
    }

    #[inline(always)]
    pub fn is_blocked(&self, at: &Position) -> bool {
        let rook_path = attacks::between(self.rook, self.rook_to) | self.rook_to.bit();
        (self.king_path() | rook_path) & self.bystanders(at) != 0
    }

    /// Whether the king would land on an attacked square. In Chess960 the rook may have shielded it.
    #[inline(always)]
    pub fn lands_in_check(&self, at: &Position) -> bool {
        at.attackers(self.king_to, self.bystanders(at) | self.rook_to.bit()) != 0
    }

    #[inline(always)]
    fn bystanders(&self, at: &Position) -> Set {
        at.occupied() & !self.king.bit() & !self.rook.bit()
    }
}

/// Our castling on a wing, or the rule against it. `is_attacked` says whether our king would be in
/// check on a square, if just the given squares blocked sliders.
#[inline]
pub fn castle(
    at: &Position,
    wing: Wing,
    chess960: bool,
    is_attacked: impl Fn(Square, Set) -> bool,
) -> Result<Move, BrokenRule> {
    let castling = Castling::on(wing, at).ok_or(rule::CASTLING_RIGHT_LOST)?;
    let Castling { king, king_to, rook_to, .. } = castling;
    let on_the_way = |square| is_attacked(square, at.occupied() ^ king.bit());
    if castling.is_blocked(at) {
        Err(rule::CASTLING_IS_BLOCKED)
    } else if on_the_way(king) {
        Err(rule::CASTLING_OUT_OF_CHECK)
    } else if squares(attacks::between(king, king_to)).any(on_the_way) {
        Err(rule::CASTLING_THROUGH_CHECK)
    } else if is_attacked(king_to, castling.bystanders(at) | rook_to.bit()) {
        Err(rule::CASTLING_INTO_CHECK)
    } else {
        Ok(Move::new(king, castling.target(chess960)))
    }
}
