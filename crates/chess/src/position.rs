//! The position, and what can be read off it without generating moves.

use boardhouse_core::{Seat, hash_words};

use crate::attacks;
use crate::square::{DARK_SQUARES, Set, Square, flip, has_several, squares};

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// Its English letter, in upper case.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize])
    }

    /// The role with this letter, in either case.
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Role> {
        let letter = char::from(letter.to_ascii_uppercase());
        Role::ALL.into_iter().find(|role| role.letter() == letter)
    }

    pub fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }
}

/// All that a FEN holds, in 64 bytes.
///
/// It is kept as the mover sees it: "our" pieces are the mover's and always advance up the board,
/// so for Black the ranks are reversed. Actions and observations have that orientation too, and no
/// rule needs to be written twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "std"), derive(Debug))]
#[repr(C)]
pub struct Position {
    pub ours: Set,
    pub theirs: Set,
    pub pawns: Set,
    pub knights: Set,
    /// Bishops and queens.
    pub diagonal_sliders: Set,
    /// Rooks and queens.
    pub straight_sliders: Set,
    pub our_king: Square,
    pub their_king: Square,
    /// The files of the rooks that may still castle, as bits: at most one each side of the king.
    pub our_castling: u8,
    pub their_castling: u8,
    /// The file on which we can legally capture en passant, as a bit.
    pub en_passant_file: u8,
    pub mover: Seat,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    pub move_number: u32,
}

impl Position {
    /// Two kings, with White to make the first move.
    pub fn with_kings(white: Square, black: Square) -> Position {
        Position {
            ours: white.bit(),
            theirs: black.bit(),
            pawns: 0,
            knights: 0,
            diagonal_sliders: 0,
            straight_sliders: 0,
            our_king: white,
            their_king: black,
            our_castling: 0,
            their_castling: 0,
            en_passant_file: 0,
            mover: Seat::Zero,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// Gives `squares`, which hold no other role, to a role other than the king.
    #[inline(always)]
    pub fn assign(&mut self, squares: Set, role: Role) {
        let if_role = |is_role: bool| if is_role { squares } else { 0 };
        self.pawns |= if_role(role == Role::Pawn);
        self.knights |= if_role(role == Role::Knight);
        self.diagonal_sliders |= if_role(matches!(role, Role::Bishop | Role::Queen));
        self.straight_sliders |= if_role(matches!(role, Role::Rook | Role::Queen));
    }

    /// The same pieces with the other side to move, and so no capture en passant.
    #[inline(always)]
    pub fn turned(&self) -> Position {
        Position {
            ours: flip(self.theirs),
            theirs: flip(self.ours),
            pawns: flip(self.pawns),
            knights: flip(self.knights),
            diagonal_sliders: flip(self.diagonal_sliders),
            straight_sliders: flip(self.straight_sliders),
            our_king: self.their_king.flip(),
            their_king: self.our_king.flip(),
            our_castling: self.their_castling,
            their_castling: self.our_castling,
            en_passant_file: 0,
            mover: self.mover.other(),
            ..*self
        }
    }

    /// The pieces as `seat` sees them.
    #[inline(always)]
    pub fn seen_by(&self, seat: Seat) -> Position {
        if seat == self.mover { *self } else { self.turned() }
    }

    /// Converts between a square's real name and the mover's view of it, either way.
    #[inline(always)]
    pub fn orient(&self, square: Square) -> Square {
        if self.mover == Seat::Zero { square } else { square.flip() }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Set {
        self.ours | self.theirs
    }

    /// Both sides' pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, role: Role) -> Set {
        match role {
            Role::Pawn => self.pawns,
            Role::Knight => self.knights,
            Role::Bishop => self.diagonal_sliders & !self.straight_sliders,
            Role::Rook => self.straight_sliders & !self.diagonal_sliders,
            Role::Queen => self.diagonal_sliders & self.straight_sliders,
            Role::King => self.occupied() & !self.all_but_kings(),
        }
    }

    /// Kings are told by what they are not, which also holds where a side has none, or several.
    #[inline(always)]
    pub fn all_but_kings(&self) -> Set {
        self.pawns | self.knights | self.diagonal_sliders | self.straight_sliders
    }

    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| square.is_in(self.pieces(role)))
    }

    /// The square on which a capture en passant would land, if there is one.
    #[inline(always)]
    pub fn en_passant(&self) -> Set {
        Set::from(self.en_passant_file) << 40
    }

    /// Their pieces that would attack `square` if just the squares in `occupied` blocked sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Set) -> Set {
        let attackers = attacks::pawns_up(square.bit()) & self.pawns
            | attacks::knight(square) & self.knights
            | attacks::diagonal(square, occupied) & self.diagonal_sliders
            | attacks::straight(square, occupied) & self.straight_sliders
            | attacks::king(square) & !self.all_but_kings();
        attackers & self.theirs
    }

    #[inline]
    pub fn is_check(&self) -> bool {
        self.attackers(self.our_king, self.occupied()) != 0
    }

    /// The square of the piece that a move other than castling takes, if it takes one.
    #[inline(always)]
    pub fn victim(&self, from: Square, to: Square) -> Set {
        if to.is_in(self.en_passant()) && from.is_in(self.pawns) {
            to.bit() >> 8
        } else {
            to.bit() & self.theirs
        }
    }

    /// Whether our king is out of check after a move other than castling (article 3.9.2).
    #[inline(always)]
    pub fn is_safe(&self, from: Square, to: Square) -> bool {
        let king = if from == self.our_king { to } else { self.our_king };
        let victim = self.victim(from, to);
        let occupied = self.occupied() & !from.bit() & !victim | to.bit();
        self.attackers(king, occupied) & !victim == 0
    }

    /// Our pawns that can legally capture en passant.
    #[inline(always)]
    pub fn en_passant_capturers(&self) -> Set {
        let mut capturers = 0;
        for from in squares(attacks::pawns_down(self.en_passant()) & self.pawns & self.ours) {
            if self.is_safe(from, Square::lowest(self.en_passant())) {
                capturers |= from.bit();
            }
        }
        capturers
    }

    /// Notes that their pawn on `file` has just advanced two squares. That is part of the position
    /// only if it can be taken (article 9.2.3).
    #[inline(always)]
    pub fn offer_en_passant(&mut self, file: u8) {
        self.en_passant_file = 1 << file;
        if self.en_passant_capturers() == 0 {
            self.en_passant_file = 0;
        }
    }

    /// Whether the material of `side`, which is `ours` or `theirs`, can mate with the other's help.
    #[inline]
    pub fn can_mate(&self, side: Set) -> bool {
        let men = self.all_but_kings();
        if side & (self.pawns | self.straight_sliders) != 0 {
            true
        } else if side & self.knights != 0 {
            // A lone knight needs the king hemmed in by a piece, and a queen would take the knight.
            has_several(side & men) || men & !side & !self.pieces(Role::Queen) != 0
        } else {
            // Bishops of one colour need a square of the other colour blocked, and a rook or a
            // queen there could always parry the check.
            let bishops = self.pieces(Role::Bishop);
            let both_colours = bishops & DARK_SQUARES != 0 && bishops & !DARK_SQUARES != 0;
            side & bishops != 0 && (both_colours || self.pawns | self.knights != 0)
        }
    }

    /// Hashes all that makes positions the same under article 9.2.3: everything but the counters.
    #[inline]
    pub fn key(&self) -> u64 {
        let rest = u64::from_le_bytes([
            self.our_king.index() as u8,
            self.their_king.index() as u8,
            self.our_castling,
            self.their_castling,
            self.en_passant_file,
            self.mover as u8,
            0,
            0,
        ]);
        let Position { ours, pawns, knights, diagonal_sliders, straight_sliders, .. } = *self;
        hash_words([ours, pawns, knights, diagonal_sliders, straight_sliders, rest])
    }
}

#[cfg(feature = "std")]
impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::notation::write_fen(self))
    }
}
