//! Chess behind the core's `Rules`, with the ways in which a game ends.

use boardhouse_core::{Action, Outcome, Progress, Reason, Rules, Seat, Turn};

use crate::action::{Move, NUM_ACTIONS};
use crate::dispatch;
use crate::list::ActionList;
use crate::position::Position;
use crate::variants::{START_POSITIONS, start_position};

/// The rules of chess or of Chess960.
#[derive(Clone, Debug)]
pub struct Chess {
    /// Whether kings and rooks may castle from any file.
    pub(crate) chess960: bool,
    /// The start position's number, unless each game draws its own.
    pub(crate) start: Option<u32>,
    /// What ends the game without a claim.
    pub(crate) automatic_draw: DrawLimits,
}

/// How long a game may go on without getting anywhere.
#[derive(Clone, Copy, Debug)]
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
    fn reached(self, at: &Position, occurrences: u8) -> Option<Reason> {
        if occurrences >= self.occurrences {
            Some(Reason::Repetition)
        } else {
            (at.halfmove_clock >= self.plies.into()).then_some(Reason::NoProgress)
        }
    }
}

impl Rules for Chess {
    type Position = Position;

    fn start(&self, entropy: u64) -> Position {
        start_position(self.start.unwrap_or((entropy % u64::from(START_POSITIONS)) as u32))
    }

    fn num_actions(&self) -> usize {
        NUM_ACTIONS
    }

    fn expand(&self, at: &Position, out: &mut Vec<Action>) -> Turn {
        out.clear();
        out.extend_from_slice(dispatch::legal_actions(at, self.chess960, &mut ActionList::new()));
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

    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        for &action in dispatch::legal_actions(at, self.chess960, &mut ActionList::new()) {
            // Inlined, so that a visitor that only lists the moves does not pay for playing them.
            visit(&[action], &at.after(Move::of(action)));
        }
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        dispatch::perft(at, self.chess960, depth)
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

    /// Judges the position on the board. A claim by an intended move (articles 9.2.1 and 9.3.1) is
    /// made by playing that move and then claiming.
    fn claimable_draw(&self, at: &Position, occurrences: u8) -> Option<Reason> {
        DrawLimits::CLAIMABLE.reached(at, occurrences)
    }

    /// Article 6.9, judged by material alone.
    fn timeout(&self, at: &Position, seat: Seat) -> Outcome {
        if at.can_mate(if seat == at.mover { at.theirs } else { at.ours }) {
            Outcome::win(seat.other(), Reason::Timeout)
        } else {
            Outcome::draw(Reason::Timeout)
        }
    }

    fn null_move(&self, at: &Position) -> Option<Position> {
        (!at.is_check()).then(|| at.passed())
    }
}
