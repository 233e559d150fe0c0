//! A step of chess, with the ways in which the rules end a game.

use boardhouse_core::{Action, List, Outcome, Progress, Reason, Seat, Stepping, Turn};

use crate::action::NUM_ACTIONS;
use crate::dispatch;
use crate::list::ActionList;
use crate::position::Position;
use crate::start::{START_POSITIONS, start_position};

/// The rules of chess or of Chess960.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Chess {
    /// Whether kings and rooks may castle from any file.
    pub chess960: bool,
    /// The start position's number, or [`START_POSITIONS`] if each game draws its own.
    pub start: u32,
    /// What ends the game without a claim.
    pub automatic_draw: DrawLimits,
}

/// How long a game may go on without getting anywhere.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DrawLimits {
    pub occurrences: u8,
    pub plies: u8,
}

impl DrawLimits {
    /// Articles 9.2 and 9.3.
    pub const CLAIMABLE: DrawLimits = DrawLimits { occurrences: 3, plies: 100 };
    /// Article 9.6.
    pub const FINAL: DrawLimits = DrawLimits { occurrences: 5, plies: 150 };

    #[inline]
    pub fn reached(self, at: &Position, occurrences: u8) -> Option<Reason> {
        if occurrences >= self.occurrences {
            Some(Reason::Repetition)
        } else {
            (at.halfmove_clock >= self.plies.into()).then_some(Reason::NoProgress)
        }
    }
}

impl Stepping for Chess {
    type Position = Position;

    fn start(&self, entropy: u64) -> Position {
        let drawn = (entropy % u64::from(START_POSITIONS)) as u32;
        start_position(if self.start < START_POSITIONS { self.start } else { drawn })
    }

    fn num_actions(&self) -> usize {
        NUM_ACTIONS
    }

    /// The most of any position that play from the start can reach (Petrović, 1964).
    fn most_actions(&self) -> usize {
        218
    }

    fn most_keys(&self) -> usize {
        usize::from(self.automatic_draw.plies) + 1
    }

    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.set(dispatch::legal_actions(at, self.chess960, &mut ActionList::new()));
        if !out.is_empty() {
            Turn::Seat(at.mover)
        } else if at.is_check() {
            Turn::Over(Outcome::win(at.mover.other(), Reason::Checkmate))
        } else {
            Turn::Over(Outcome::draw(Reason::Stalemate))
        }
    }

    #[inline]
    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        let rights = (at.our_castling, at.their_castling);
        dispatch::play(at, action);
        if at.halfmove_clock == 0 || rights != (at.their_castling, at.our_castling) {
            Progress::Irreversible
        } else {
            Progress::Reversible
        }
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
        dispatch::observe(at, seat, occurrences, out);
    }

    #[inline]
    fn repetition_key(&self, at: &Position) -> Option<u64> {
        Some(at.key())
    }

    #[inline]
    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        if !at.can_mate(at.ours) && !at.can_mate(at.theirs) {
            return Some(Outcome::draw(Reason::InsufficientMaterial));
        }
        self.automatic_draw.reached(at, occurrences).map(Outcome::draw)
    }
}
