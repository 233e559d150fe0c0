//! Legal moves as UCI and as SAN (section 8.2.3 of the PGN standard).

use super::Laws;
use super::read::{legal_movers, reaching};
use crate::action::Move;
use crate::castling::{Castling, Wing};
use crate::position::{Position, Role};
use crate::square::{Square, file_set, rank_set};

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

pub fn san(laws: &impl Laws, at: &Position, legal: Move, out: &mut String) {
    let Move { from, to, .. } = legal;
    if Castling::meant_by(from, to, at).is_some() {
        out.push_str(if Wing::of(to, from) == Wing::King { "O-O" } else { "O-O-O" });
    } else {
        let captures = at.victim(from, to) != 0;
        match at.role_at(from) {
            Some(role) if role != Role::Pawn => push_piece(laws, at, role, legal, out),
            _ if captures => out.push(from.file_letter()),
            _ => {}
        }
        if captures {
            out.push('x');
        }
        out.push_str(at.orient(to).name());
        if let Some(role) = at.promotion(legal) {
            out.extend(['=', role.letter()]);
        }
    }
    out.extend(laws.mark(at, legal));
}

/// The piece's letter, and as much of its square as tells it from others that could go there.
fn push_piece(
    laws: &impl Laws,
    at: &Position,
    role: Role,
    Move { from, to, .. }: Move,
    out: &mut String,
) {
    out.push(role.letter());
    let alike = at.pieces(role) & at.ours & !from.bit();
    let rivals = legal_movers(laws, at, alike & reaching(at, to, at.occupied()), to);
    let shares_file = rivals & file_set(from.file()) != 0;
    let shares_rank = rivals & rank_set(from.rank()) != 0;
    if rivals != 0 && (!shares_file || shares_rank) {
        out.push(from.file_letter());
    }
    if shares_file {
        out.push(at.orient(from).rank_digit());
    }
}
