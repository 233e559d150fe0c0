//! The legal move generator. It hands over whole sets of targets, so counting needs no list.

use crate::attacks;
use crate::castling::{Castling, Wing};
use crate::position::Position;
use crate::square::{FILE_A, FILE_H, Set, Square, has_several, rank_set, squares};

/// A way for a pawn to move.
#[derive(Clone, Copy)]
pub enum PawnStep {
    Single,
    Double,
    CaptureLeft,
    CaptureRight,
}

/// Receives the legal moves. Any set may be empty.
pub trait Sink {
    /// The piece on `from` can go to each of `targets`.
    fn piece(&mut self, from: Square, targets: Set);
    /// A pawn can reach each of `targets` by `step`, becoming a queen on the last rank.
    fn pawns(&mut self, step: PawnStep, targets: Set);
    /// A pawn can also become a rook, a bishop or a knight on each of `targets`.
    fn underpromotions(&mut self, step: PawnStep, targets: Set);
}

/// Gives each legal move to `sink` once.
#[inline(always)]
pub fn generate(at: &Position, chess960: bool, sink: &mut impl Sink) {
    let threats = Threats::to_our_king(at);
    sink.piece(at.our_king, king_targets(at, threats.checkers != 0, chess960));
    if has_several(threats.checkers) {
        return;
    }
    generate_within(at, &threats, threats.evasions(at), sink);
}

/// Gives `sink` the moves of all but kings that keep to the pins and end on `allowed` squares, and
/// any capture en passant.
#[inline(always)]
pub fn generate_within(at: &Position, threats: &Threats, allowed: Set, sink: &mut impl Sink) {
    pawn_moves(at, threats, allowed, sink);
    piece_moves(at, threats, allowed, sink);
}

/// What their pieces do to our king.
pub struct Threats {
    checkers: Set,
    /// The lines from our king up to and including each slider that pins one of our pieces. A
    /// pinned piece cannot reach another line of the same kind, so one set serves for them all.
    diagonal_pins: Set,
    straight_pins: Set,
}

impl Threats {
    /// Where no king needs to be guarded.
    pub const NONE: Threats = Threats { checkers: 0, diagonal_pins: 0, straight_pins: 0 };

    #[inline(always)]
    pub fn to_our_king(at: &Position) -> Threats {
        let king = at.our_king;
        let leapers = attacks::pawns_up(king.bit()) & at.pawns | attacks::knight(king) & at.knights;
        let (diagonal_checkers, diagonal_pins) =
            checks_and_pins(at, attacks::diagonal_lines(king) & at.diagonal_sliders);
        let (straight_checkers, straight_pins) =
            checks_and_pins(at, attacks::straight_lines(king) & at.straight_sliders);
        let checkers = leapers & at.theirs | diagonal_checkers | straight_checkers;
        Threats { checkers, diagonal_pins, straight_pins }
    }

    /// Where pieces other than the king may go. A check must be met by taking the checker or by
    /// standing in its way, and a double check cannot be.
    #[inline(always)]
    pub fn evasions(&self, at: &Position) -> Set {
        match self.checkers {
            0 => !at.ours,
            checkers if has_several(checkers) => 0,
            checker => checker | attacks::between(at.our_king, Square::lowest(checker)),
        }
    }
}

/// Of these sliders in line with our king: theirs that check it, and the lines of theirs that pin.
#[inline(always)]
fn checks_and_pins(at: &Position, sliders: Set) -> (Set, Set) {
    let (mut checkers, mut pins) = (0, 0);
    for slider in squares(sliders & at.theirs) {
        let line = attacks::between(at.our_king, slider);
        let blockers = line & at.occupied();
        if blockers == 0 {
            checkers |= slider.bit();
        } else if !has_several(blockers) {
            // If the one blocker is theirs, no piece of ours is on this line and it binds nobody.
            pins |= line | slider.bit();
        }
    }
    (checkers, pins)
}

#[inline(always)]
fn king_targets(at: &Position, in_check: bool, chess960: bool) -> Set {
    let steps = attacks::king(at.our_king) & !at.ours;
    // In standard chess a king that has no free neighbour cannot castle either.
    if steps == 0 && !chess960 {
        return 0;
    }
    let danger = danger(at);
    let mut targets = steps & !danger;
    if at.our_castling != 0 && !in_check {
        targets |= castling_target(at, Wing::King, danger, chess960)
            | castling_target(at, Wing::Queen, danger, chess960);
    }
    targets
}

#[inline(always)]
fn castling_target(at: &Position, wing: Wing, danger: Set, chess960: bool) -> Set {
    match Castling::on(wing, at) {
        Some(castling)
            if !castling.is_blocked(at)
                && castling.king_path() & danger == 0
                // A rook in the corner shields nothing, so `danger` has told all.
                && !(chess960 && castling.lands_in_check(at)) =>
        {
            castling.target(chess960).bit()
        }
        _ => 0,
    }
}

/// The squares that they attack, seeing through our king, which cannot hide behind itself.
#[inline(always)]
fn danger(at: &Position) -> Set {
    let occupied = at.occupied() ^ at.our_king.bit();
    let mut danger = attacks::pawns_down(at.pawns & at.theirs)
        | attacks::knights(at.knights & at.theirs)
        | attacks::king(at.their_king);
    for from in squares(at.diagonal_sliders & at.theirs) {
        danger |= attacks::diagonal(from, occupied);
    }
    for from in squares(at.straight_sliders & at.theirs) {
        danger |= attacks::straight(from, occupied);
    }
    danger
}

#[inline(always)]
fn pawn_moves(at: &Position, threats: &Threats, allowed: Set, sink: &mut impl Sink) {
    let &Threats { diagonal_pins, straight_pins, .. } = threats;
    let (pawns, empty) = (at.pawns & at.ours, !at.occupied());

    let pushers = pawns & !diagonal_pins;
    let (free, pinned) = (pushers & !straight_pins, pushers & straight_pins);
    let stepped = (free << 8 | pinned << 8 & straight_pins) & empty;
    let single = stepped & allowed;
    // Only the horde has pawns on the first rank, and they too may step twice.
    let double = (stepped & (rank_set(1) | rank_set(2))) << 8 & empty & allowed;

    let capturers = pawns & !straight_pins;
    let (free, pinned) = (capturers & !diagonal_pins, capturers & diagonal_pins);
    let prey = at.theirs & allowed;
    let mut left = (free << 7 | pinned << 7 & diagonal_pins) & !FILE_H & prey;
    let mut right = (free << 9 | pinned << 9 & diagonal_pins) & !FILE_A & prey;
    if at.en_passant_file != 0 {
        // Two pawns leave the rank at once, which pins do not foresee, so this is tried out.
        let capturers = at.en_passant_capturers();
        left |= capturers << 7 & at.en_passant();
        right |= capturers << 9 & at.en_passant();
    }

    sink.pawns(PawnStep::Single, single);
    sink.pawns(PawnStep::Double, double);
    sink.pawns(PawnStep::CaptureLeft, left);
    sink.pawns(PawnStep::CaptureRight, right);
    if (single | left | right) & rank_set(7) != 0 {
        sink.underpromotions(PawnStep::Single, single & rank_set(7));
        sink.underpromotions(PawnStep::CaptureLeft, left & rank_set(7));
        sink.underpromotions(PawnStep::CaptureRight, right & rank_set(7));
    }
}

/// Knights and sliders. A queen comes up twice: as a bishop and as a rook.
#[inline(always)]
fn piece_moves(at: &Position, threats: &Threats, allowed: Set, sink: &mut impl Sink) {
    let &Threats { diagonal_pins, straight_pins, .. } = threats;
    let occupied = at.occupied();
    for from in squares(at.knights & at.ours & !diagonal_pins & !straight_pins) {
        sink.piece(from, attacks::knight(from) & allowed);
    }
    for from in squares(at.diagonal_sliders & at.ours & !straight_pins) {
        let allowed = if from.is_in(diagonal_pins) { allowed & diagonal_pins } else { allowed };
        sink.piece(from, attacks::diagonal(from, occupied) & allowed);
    }
    for from in squares(at.straight_sliders & at.ours & !diagonal_pins) {
        let allowed = if from.is_in(straight_pins) { allowed & straight_pins } else { allowed };
        sink.piece(from, attacks::straight(from, occupied) & allowed);
    }
}
