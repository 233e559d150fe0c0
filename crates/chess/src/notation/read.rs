//! Finds the legal move that a text means, or the rule that it breaks. It works back from the
//! target square, and so generates no list of moves.

use boardhouse_core::{BrokenRule, Error, Result, Seat};

use super::pattern::{self, Pattern, Piece, Written};
use super::{Laws, write};
use crate::action::Move;
use crate::castling::{Castling, Wing};
use crate::position::{Position, Role};
use crate::square::{Set, Square, flip, has_several, rank_set, squares};
use crate::{attacks, broken_rules as rule};

#[inline]
pub fn read_move(laws: &impl Laws, at: &Position, text: &str) -> Result<Move> {
    let illegal = |rule| Error::illegal_move(text, rule);
    let mut pattern = match pattern::parse(text) {
        Some(Written::Move(pattern)) => pattern,
        Some(Written::Castling(wing)) => return laws.castle(at, wing).map_err(illegal),
        None => {
            let cause = "write it in UCI (e2e4, e7e8q) or in SAN (e4, Nf3, exd5, O-O, e8=Q)";
            return Err(Error::unreadable_move(text, cause));
        }
    };
    if at.mover == Seat::One {
        (pattern.from, pattern.to) = (flip(pattern.from), pattern.to.flip());
    }
    if let Some(wing) = castling_wing(at, &pattern) {
        return laws.castle(at, wing).map_err(illegal);
    }

    let to = pattern.to;
    let named = named_pieces(at, &pattern);
    let able = named & reaching(at, to, at.occupied());
    if able == 0 || to.is_in(at.ours) {
        return Err(illegal(why_unreachable(laws, at, &pattern, named)));
    }
    let legal = legal_movers(laws, at, able, to);
    if legal == 0
        && let Some(rule) = laws.broken_rule(at, Square::lowest(able), to)
    {
        return Err(illegal(rule));
    }
    let promotion = match (pattern.promotion, legal & at.pawns != 0 && to.rank() == 7) {
        (None, false) => Role::Queen,
        (None, true) => return Err(illegal(rule::PROMOTION_PIECE_MISSING)),
        (Some(_), false) => return Err(illegal(rule::NOT_A_PROMOTION)),
        (Some(Role::King), true) if laws.promotes_to_king() => Role::King,
        (Some(Role::Pawn | Role::King), true) => {
            return Err(illegal(rule::PROMOTION_PIECE_NOT_ALLOWED));
        }
        (Some(role), true) => role,
    };
    if has_several(legal) {
        let san = |from| {
            let mut text = String::new();
            write::san(laws, at, Move { from, to, promotion }, &mut text);
            text
        };
        let candidates = squares(legal).map(san).collect();
        return Err(Error::AmbiguousMove { text: text.to_owned(), candidates });
    }
    Ok(Move { from: Square::lowest(legal), to, promotion })
}

/// Our pieces that fit what the text says about the mover.
#[inline]
fn named_pieces(at: &Position, pattern: &Pattern) -> Set {
    let (there, bishops) = (at.ours & pattern.from, at.ours & at.pieces(Role::Bishop));
    let pawns = there & at.pawns;
    match pattern.piece {
        Piece::Is(role) => there & at.pieces(role),
        Piece::Any => there,
        _ if pattern.promotion.is_some() => pawns,
        Piece::PawnElseBishop if pawns & reaching(at, pattern.to, at.occupied()) != 0 => pawns,
        Piece::PawnElseBishop | Piece::PawnOrBishop => pawns | bishops,
    }
}

/// The pieces, of either side, that could go to `to` as ours if checks did not matter and only
/// `blockers` stood in the way.
#[inline(always)]
pub fn reaching(at: &Position, to: Square, blockers: Set) -> Set {
    let behind = (to.bit() & !blockers) >> 8;
    let pawns = attacks::pawns_down(to.bit() & (at.theirs | at.en_passant()))
        | behind
        | (behind & !blockers) >> 8 & (rank_set(0) | rank_set(1));
    pawns & at.pawns
        | attacks::knight(to) & at.knights
        | attacks::diagonal(to, blockers) & at.diagonal_sliders
        | attacks::straight(to, blockers) & at.straight_sliders
        | attacks::king(to) & at.pieces(Role::King)
}

/// Those of `pieces`, which can reach `to`, that may go there.
#[inline(always)]
pub fn legal_movers(laws: &impl Laws, at: &Position, pieces: Set, to: Square) -> Set {
    let mut legal = 0;
    for from in squares(pieces) {
        legal |= if laws.broken_rule(at, from, to).is_none() { from.bit() } else { 0 };
    }
    legal
}

#[cold]
fn why_unreachable(laws: &impl Laws, at: &Position, pattern: &Pattern, named: Set) -> BrokenRule {
    let to = pattern.to;
    let capturers = named & at.pawns & attacks::pawns_down(to.bit());
    if named == 0 && !has_several(pattern.from) && pattern.from & at.theirs != 0 {
        rule::OPPONENTS_PIECE
    } else if named == 0 {
        rule::NO_PIECE_THERE
    } else if to.is_in(at.ours) {
        rule::OWN_PIECE_ON_TARGET
    } else if named & reaching(at, to, 0) != 0 {
        rule::PATH_IS_BLOCKED
    } else if capturers == 0 {
        rule::PIECE_CANNOT_REACH
    } else {
        rule_against_en_passant(laws, at, capturers, to)
            .unwrap_or(rule::PAWN_HAS_NOTHING_TO_CAPTURE)
    }
}

/// A position forgets a double step that cannot be punished, but the player has just seen it.
fn rule_against_en_passant(
    laws: &impl Laws,
    at: &Position,
    capturers: Set,
    to: Square,
) -> Option<BrokenRule> {
    let offered = Position { en_passant_file: 1 << to.file(), ..*at };
    let has_victim = (to.bit() & offered.en_passant()) >> 8 & at.pawns & at.theirs != 0;
    let is_forbidden = has_victim && legal_movers(laws, &offered, capturers, to) == 0;
    laws.broken_rule(&offered, Square::lowest(capturers), to).filter(|_| is_forbidden)
}

/// The wing, if the text has our king go from its named square along the back rank either onto
/// our rook or, by more than a step, to where castling puts it.
#[inline]
fn castling_wing(at: &Position, pattern: &Pattern) -> Option<Wing> {
    let (king, to) = (at.our_king, pattern.to);
    let by_king = matches!(pattern.piece, Piece::Any | Piece::Is(Role::King));
    if pattern.from != king.bit() || !by_king || pattern.promotion.is_some() {
        return None;
    }
    let wing = Wing::of(to, king);
    let castling = Castling::on(wing, at);
    let onto_rook = castling.is_some_and(|castling| castling.rook == to);
    let to_destination = to == wing.destinations().0 && king.distance(to) > 1;
    // Without the right, only a standard king's leap is taken for an attempt to castle.
    (onto_rook || to_destination && (castling.is_some() || king == Square::new(4, 0)))
        .then_some(wing)
}
