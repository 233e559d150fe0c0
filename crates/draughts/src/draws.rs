//! The draw rules, and the counters that they keep in a position.

use boardhouse_core::{Reason, Seat};

use crate::apply::Change;
use crate::geometry::{Squares, bit, each, has_several};
use crate::rule_set::Few;
use crate::stepping::Source;
use crate::{Draughts, Position};

/// When a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Draws {
    /// The occurrence of a position that draws.
    pub occurrences: u8,
    /// The moves of each side that may pass with no capture and no man moved; 0 for any.
    pub king_moves: u8,
    /// Those that share a counter exclude each other.
    pub endgames: Few<Endgame, 8>,
    pub one_against_one: OneAgainstOne,
}

/// Material that must win within some moves of each side, counted from when it first stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Endgame {
    pub material: Material,
    pub moves: u8,
}

/// The pieces on the board. Both sides have a king in all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Material {
    /// A lone king against this few to this many pieces.
    LoneKingAgainstPieces(u32, u32),
    /// A lone king against at least this many kings.
    LoneKingAgainstKings(u32),
    /// A lone king against this many kings and nothing else.
    LoneKingAgainstOnlyKings(u32),
    /// A lone king that stands on the long diagonal, against this many pieces.
    LoneKingOnLongDiagonal(u32),
    /// This few to this many pieces in all. A capture or a crowning starts the count again.
    Unchanged(u32, u32),
}

/// What becomes of a game with one piece on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum OneAgainstOne {
    PlayedOn,
    Drawn,
    /// Two kings draw, unless one can force the capture of the other.
    KingsDrawUnlessTrapped,
}

/// A count of plies towards a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    KingMoves,
    LoneKing,
    UnchangedMaterial,
    LongDiagonal,
}

impl Counter {
    pub const ALL: [Counter; 4] =
        [Counter::KingMoves, Counter::LoneKing, Counter::UnchangedMaterial, Counter::LongDiagonal];
}

/// The state of the counters. They stop at 255, which only play past a draw can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Counts {
    plies: [u8; 4],
    /// A bit for each of the variant's endgames that stands on the board.
    endgames: u8,
}

impl core::ops::Index<Counter> for Counts {
    type Output = u8;

    #[inline]
    fn index(&self, counter: Counter) -> &u8 {
        &self.plies[counter as usize]
    }
}

impl core::ops::IndexMut<Counter> for Counts {
    #[inline]
    fn index_mut(&mut self, counter: Counter) -> &mut u8 {
        &mut self.plies[counter as usize]
    }
}

impl Endgame {
    #[inline]
    fn counter(&self) -> Counter {
        match self.material {
            Material::Unchanged(..) => Counter::UnchangedMaterial,
            Material::LoneKingOnLongDiagonal(_) => Counter::LongDiagonal,
            _ => Counter::LoneKing,
        }
    }
}

impl Draws {
    /// The most plies that a counter allows, if this variant has it.
    #[inline]
    pub fn longest(&self, counter: Counter) -> Option<u8> {
        let counted = self.endgames.iter().filter(|endgame| endgame.counter() == counter);
        let moves = match counter {
            Counter::KingMoves => Some(self.king_moves).filter(|&moves| moves > 0),
            _ => counted.map(|endgame| endgame.moves).max(),
        };
        moves.map(|moves| 2 * moves)
    }
}

impl<R: Source> Draughts<R> {
    /// Brings the counters up to date after a whole move.
    #[inline]
    pub(crate) fn count_move(&self, at: &mut Position, change: Change) {
        let counted = change == Change::KingStepped && self.rules.limits_king_moves();
        let plies = &mut at.counts[Counter::KingMoves];
        *plies = if counted { plies.saturating_add(1) } else { 0 };
        if !self.rules.draws.endgames.is_empty() {
            self.count_endgames(at, change);
        }
    }

    /// Finds the endgames on the board, and counts one more ply for those that stood before.
    pub(crate) fn count_endgames(&self, at: &mut Position, change: Change) {
        let before = core::mem::take(&mut at.counts);
        at.counts[Counter::KingMoves] = before[Counter::KingMoves];
        if !self.rules.limits_endgames() || Seat::BOTH.iter().any(|&seat| at.kings_of(seat) == 0) {
            return;
        }
        for (index, endgame) in self.rules.draws.endgames.iter().enumerate() {
            if self.stands(endgame.material, at) {
                let counter = endgame.counter();
                let restarts = counter == Counter::UnchangedMaterial && change == Change::Material;
                at.counts.endgames |= 1 << index;
                if before.endgames & 1 << index != 0 && !restarts {
                    at.counts[counter] = before[counter].saturating_add(1);
                }
            }
        }
    }

    fn stands(&self, material: Material, at: &Position) -> bool {
        let lone = Seat::BOTH.into_iter().find(|&seat| !has_several(at.pieces[seat]));
        let pieces = |seat: Seat| at.pieces[seat].count_ones();
        match (material, lone, lone.map(Seat::other)) {
            (Material::Unchanged(few, many), ..) => {
                (few..=many).contains(&(at.pieces[0] | at.pieces[1]).count_ones())
            }
            (_, None, _) | (_, _, None) => false,
            (Material::LoneKingAgainstPieces(few, many), _, Some(strong)) => {
                (few..=many).contains(&pieces(strong))
            }
            (Material::LoneKingAgainstKings(few), _, Some(strong)) => {
                at.kings_of(strong).count_ones() >= few
            }
            (Material::LoneKingAgainstOnlyKings(count), _, Some(strong)) => {
                pieces(strong) == count && at.men_of(strong) == 0
            }
            (Material::LoneKingOnLongDiagonal(count), Some(weak), Some(strong)) => {
                pieces(strong) == count && at.pieces[weak] & self.geometry.long_diagonal != 0
            }
        }
    }

    fn endgames_of(&self, at: &Position) -> impl Iterator<Item = &Endgame> {
        let endgames = &self.rules.draws.endgames;
        each(at.counts.endgames.into()).map(move |index| &endgames[usize::from(index)])
    }

    /// Whether a counter applies to this position.
    pub fn is_running(&self, counter: Counter, at: &Position) -> bool {
        match counter {
            Counter::KingMoves => self.rules.limits_king_moves(),
            _ => self.endgames_of(at).any(|endgame| endgame.counter() == counter),
        }
    }

    /// The plies on the counter that would draw the game, and how many do. That is the one for a
    /// lone king while it runs, and none if a composed position has the kings' run out sooner.
    #[inline]
    pub fn deciding_count(&self, at: &Position) -> Option<(u8, u8)> {
        let of_kings =
            (at.counts[Counter::KingMoves], self.rules.draws.longest(Counter::KingMoves)?);
        let Some(endgame) = self.endgames_of(at).next() else { return Some(of_kings) };
        let (plies, limit) = (at.counts[endgame.counter()], 2 * endgame.moves);
        (limit.saturating_sub(plies) <= of_kings.1.saturating_sub(of_kings.0))
            .then_some((plies, limit))
    }

    /// A position with seat 0 to move, and with every counter at zero.
    pub fn set_up(&self, pieces: [Squares; 2], kings: Squares) -> Position {
        let mut at = Position::new(pieces, kings, Seat::Zero);
        self.count_endgames(&mut at, Change::Material);
        at
    }

    #[inline]
    pub(crate) fn ground_for_draw(&self, at: &Position, occurrences: u8) -> Option<Reason> {
        let draws = &self.rules.draws;
        if occurrences >= draws.occurrences {
            Some(Reason::Repetition)
        } else if at.counts.endgames != 0 && self.endgame_has_run_out(at) {
            Some(Reason::EndgameLimit)
        } else if (1..=at.counts[Counter::KingMoves] / 2).contains(&draws.king_moves) {
            Some(Reason::NoProgress)
        } else if draws.one_against_one != OneAgainstOne::PlayedOn && self.is_dead(at) {
            Some(Reason::InsufficientMaterial)
        } else {
            None
        }
    }

    fn endgame_has_run_out(&self, at: &Position) -> bool {
        self.endgames_of(at).any(|endgame| at.counts[endgame.counter()] / 2 >= endgame.moves)
    }

    fn is_dead(&self, at: &Position) -> bool {
        if at.pieces.into_iter().any(has_several) || !self.rules.limits_endgames() {
            return false;
        }
        self.rules.draws.one_against_one == OneAgainstOne::Drawn
            || at.kings == at.pieces[0] | at.pieces[1] && !self.king_can_be_trapped(at)
    }

    /// Whether one of two lone kings can force the capture of the other. No trap takes longer than
    /// a move that shuts a king in, that king's move, and the capture.
    fn king_can_be_trapped(&self, at: &Position) -> bool {
        let can_capture = |at: Position| self.capturers(&at) != 0;
        let is_trapped = |at: Position| !can_capture(at) && self.king_steps(at).all(can_capture);
        can_capture(*at) || is_trapped(*at) || self.king_steps(*at).any(is_trapped)
    }

    /// The positions that the mover's lone king can step to.
    fn king_steps(&self, at: Position) -> impl Iterator<Item = Position> {
        let ways = &self.side(&at).directions[..4];
        each(ways.iter().fold(0, |all, way| all | way.slide(at.own(), at.empty()))).map(move |to| {
            let mut pieces = at.pieces;
            pieces[at.seat] = bit(to);
            Position::new(pieces, pieces[0] | pieces[1], at.seat.other())
        })
    }
}
