//! Legal moves as UCI and as SAN (section 8.2.3 of the PGN standard).

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::Laws;
use super::read::{legal_movers, reaching};
use crate::action::Move;
use crate::castling::{Castling, Wing};
use crate::position::{Position, Role};
use crate::square::{Set, Square, file_set, rank_set};

/// The bytes of a move in UCI, from the lowest up.
#[inline]
pub fn packed_uci(at: &Position, legal: Move) -> u64 {
    let name = |square| {
        let square: Square = at.orient(square);
        u64::from(square.file_letter()) | u64::from(square.rank_digit()) << 8
    };
    let promotion = at.promotion(legal).map_or(0, |role| role.letter().to_ascii_lowercase().into());
    name(legal.from) | name(legal.to) << 16 | promotion << 32
}

#[inline]
pub fn uci(at: &Position, legal: Move, out: &mut String) {
    let bytes = packed_uci(at, legal).to_le_bytes();
    out.extend(bytes.into_iter().take_while(|&byte| byte != 0).map(char::from));
}

/// Each symbol is written, and then kept or not, since a branch on it would be mispredicted.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn san<L: Laws>(laws: &L, at: &Position, legal: Move, out: &mut String) {
    let Move { from, to, .. } = legal;
    if Castling::meant_by(from, to, at).is_some() {
        out.push_str(if Wing::of(to, from) == Wing::King { "O-O" } else { "O-O-O" });
    } else {
        let (letter, alike) = piece_on(at, from);
        let (is_pawn, captures) = (from.is_in(at.pawns), at.victim(from, to) != 0);
        let others = alike & at.ours & !at.pawns & !from.bit();
        let rivals = legal_movers(laws, at, others & reaching(at, to, at.occupied()), to);
        let shares_file = rivals & file_set(from.file()) != 0;
        let shares_rank = rivals & rank_set(from.rank()) != 0;
        let needs_file = is_pawn & captures | (rivals != 0) & (!shares_file | shares_rank);
        let symbols = [
            (letter, !is_pawn),
            (from.file_letter(), needs_file),
            (at.orient(from).rank_digit(), shares_file),
            ('x', captures),
            (to.file_letter(), true),
            (at.orient(to).rank_digit(), true),
        ];
        let (mut packed, mut length) = (0, 0);
        for (symbol, is_kept) in symbols.into_iter().rev() {
            packed = select_unpredictable(is_kept, packed << 8 | u64::from(symbol), packed);
            length += usize::from(is_kept);
        }
        let end = out.len() + length;
        for byte in &packed.to_le_bytes()[..symbols.len()] {
            out.push(char::from(byte & 0x7f));
        }
        out.truncate(end);
        if let Some(role) = at.promotion(legal) {
            out.extend(['=', role.letter()]);
        }
    }
    if let Some(mark) = laws.mark(at, legal) {
        out.push(mark);
    }
}

/// The letter of the piece on a square, and all the pieces of its role.
#[inline(always)]
fn piece_on(at: &Position, square: Square) -> (char, Set) {
    let (mut letter, mut alike) = ('P', at.pawns);
    for role in Role::ALL {
        let is_there = square.is_in(at.pieces(role));
        (letter, alike) =
            select_unpredictable(is_there, (role.letter(), at.pieces(role)), (letter, alike));
    }
    (letter, alike)
}
