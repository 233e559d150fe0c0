//! A step of a variant.

use boardhouse_chess::Chess;
use boardhouse_core::{Action, List, Outcome, Progress, Reason, Seat, Stepping, Turn};

use crate::Position;

/// Crazyhouse has no move after which a position cannot come again, yet a device has a fixed room
/// for repetition keys. So repetitions are counted afresh after each so many moves, which is the
/// length at which Lichess ends a game.
const CRAZYHOUSE_MEMORY: u32 = 300;

/// One of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    KingOfTheHill,
    ThreeCheck,
    RacingKings,
    Antichess,
    Atomic,
    Horde,
    Crazyhouse,
}

/// The rules of a variant, with its options.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct ChessVariant {
    pub kind: Kind,
    /// Standard chess with the same options.
    pub(crate) chess: Chess,
}

impl ChessVariant {
    /// The board as the draw rules see it. Crazyhouse has no limit on moves without progress.
    #[inline]
    pub(crate) fn for_draws(&self, at: &Position) -> boardhouse_chess::Position {
        let halfmove_clock =
            if self.kind == Kind::Crazyhouse { 0 } else { at.board.halfmove_clock };
        boardhouse_chess::Position { halfmove_clock, ..at.board }
    }
}

impl Stepping for ChessVariant {
    type Position = Position;

    fn start(&self, entropy: u64) -> Position {
        Position::new(self.kind.start(self.chess.start(entropy)))
    }

    fn num_actions(&self) -> usize {
        self.kind.num_actions()
    }

    /// Chess's 218, with room for kings that need no guard, for 36 queens, or for 304 drops.
    fn most_actions(&self) -> usize {
        match self.kind {
            Kind::Crazyhouse => 512,
            Kind::Horde => 320,
            _ => 256,
        }
    }

    fn most_keys(&self) -> usize {
        match self.kind {
            Kind::Crazyhouse => 2 * CRAZYHOUSE_MEMORY as usize,
            _ => self.chess.most_keys(),
        }
    }

    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.clear();
        if let Some(outcome) = self.kind.goal(at) {
            return Turn::Over(outcome);
        }
        self.kind.generate(at, out);
        match out.is_empty() {
            true => Turn::Over(self.kind.without_moves(&at.board)),
            false => Turn::Seat(at.board.mover),
        }
    }

    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        let before = core::mem::replace(at, self.kind.after(at, self.kind.play_of(action)));
        let (old, new) = (&before.board, &at.board);
        let is_irreversible = match self.kind {
            Kind::Crazyhouse => old.mover == Seat::One && old.move_number % CRAZYHOUSE_MEMORY == 0,
            _ => new.halfmove_clock == 0 || before.checks != at.checks,
        };
        let rights = (old.our_castling, old.their_castling);
        if is_irreversible || rights != (new.their_castling, new.our_castling) {
            Progress::Irreversible
        } else {
            Progress::Reversible
        }
    }

    fn observe(&self, at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
        self.chess.observe(&at.board, seat, occurrences, out);
        self.kind.write_own_planes(at, seat, out);
    }

    fn repetition_key(&self, at: &Position) -> Option<u64> {
        Some(at.key())
    }

    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        if self.kind.is_dead(&at.board) {
            return Some(Outcome::draw(Reason::InsufficientMaterial));
        }
        self.chess.automatic_draw.reached(&self.for_draws(at), occurrences).map(Outcome::draw)
    }
}
