//! What a move does to a position.

use boardhouse_core::Seat;

use crate::action::Move;
use crate::castling::Castling;
use crate::position::{Position, Role};
use crate::square::{Set, beside};

impl Position {
    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, legal: Move) -> Position {
        let Move { from, to, promotion } = legal;
        let mut next = *self;
        if let Some(castling) = Castling::meant_by(from, to, self) {
            next.castle(castling);
            return next.passed();
        }

        // Each set is treated alike, which spares a hard-to-predict branch on the kind of piece.
        let carry = |set: Set| {
            let arrival = (set >> from.index() & 1) << to.index();
            set & !(from.bit() | to.bit()) | arrival
        };
        next.ours ^= from.bit() | to.bit();
        next.theirs &= !to.bit();
        next.pawns = carry(self.pawns);
        next.knights = carry(self.knights);
        next.diagonal_sliders = carry(self.diagonal_sliders);
        next.straight_sliders = carry(self.straight_sliders);
        let by_king = from == self.our_king;
        next.our_king = if by_king { to } else { self.our_king };
        next.our_castling &= if by_king { 0 } else { !(from.bit() as u8) };
        next.their_castling &= !((to.bit() >> 56) as u8);

        let moved_pawn = next.pawns & to.bit();
        if moved_pawn >> 56 != 0 {
            next.pawns ^= moved_pawn;
            next.assign(moved_pawn, promotion);
        } else if moved_pawn & self.en_passant() != 0 {
            next.pawns ^= moved_pawn >> 8;
            next.theirs ^= moved_pawn >> 8;
        }

        let mut next = next.passed();
        if moved_pawn | to.bit() & self.theirs != 0 {
            next.halfmove_clock = 0;
        }
        if beside(moved_pawn & from.bit() << 16) & self.pawns & self.theirs != 0 {
            next.offer_en_passant(to.file());
        }
        next
    }

    /// The piece that a legal move promotes a pawn to, if it does.
    #[inline]
    pub fn promotion(&self, legal: Move) -> Option<Role> {
        (legal.to.rank() == 7 && legal.from.is_in(self.pawns)).then_some(legal.promotion)
    }

    /// The position once the turn has gone to the other side. The counters stop at their limit,
    /// which only a FEN can bring them near.
    #[inline(always)]
    pub fn passed(&self) -> Position {
        Position {
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            move_number: self.move_number.saturating_add(u32::from(self.mover == Seat::One)),
            ..self.turned()
        }
    }

    #[inline(always)]
    fn castle(&mut self, Castling { king, king_to, rook, rook_to }: Castling) {
        self.ours = self.ours & !(king.bit() | rook.bit()) | king_to.bit() | rook_to.bit();
        self.straight_sliders = self.straight_sliders & !rook.bit() | rook_to.bit();
        self.our_king = king_to;
        self.our_castling = 0;
    }
}
