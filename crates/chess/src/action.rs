//! Action numbers: AlphaZero's 64 squares by 73 kinds of move, numbered as Pgx 2 numbers them.

use boardhouse_core::Action;
#[cfg(feature = "std")]
use boardhouse_core::ActionPlace;

use crate::position::Role;
use crate::square::{Square, per_square};

const KINDS: usize = 73;
pub const NUM_ACTIONS: usize = 64 * KINDS;

/// What a pawn may become besides a queen, in the order of their actions.
pub const UNDERPROMOTIONS: [Role; 3] = [Role::Rook, Role::Bishop, Role::Knight];
/// The first kinds of move: each underpromotion straight on, to the right and to the left.
const UNDERPROMOTION_KINDS: usize = 9;

/// A move, in the mover's view of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    /// In castling, [`Castling::target`](crate::castling::Castling::target).
    pub to: Square,
    /// What a pawn becomes if this takes it to the last rank. Every other move says queen.
    pub promotion: Role,
}

static MOVES: [Move; NUM_ACTIONS] = moves();
static ACTIONS: [[Action; 64]; 64] = per_square!(|from| actions_by_target(from));

impl Move {
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move { from, to, promotion: Role::Queen }
    }

    #[inline(always)]
    pub fn of(action: Action) -> Move {
        MOVES[usize::from(action)]
    }

    #[inline]
    pub fn action(self) -> Action {
        match UNDERPROMOTIONS.iter().position(|&role| role == self.promotion) {
            None => actions_from(self.from)[self.to.index()],
            Some(piece) => {
                let direction = (self.to.file() + 3 - self.from.file()) % 3;
                number(self.from, 3 * piece + usize::from(direction))
            }
        }
    }
}

/// The actions of the moves from one square, by target, apart from underpromotions.
#[inline(always)]
pub const fn actions_from(from: Square) -> &'static [Action; 64] {
    &ACTIONS[from.index()]
}

/// Where each action lies on the board, also those that would leave it.
#[cfg(feature = "std")]
pub(crate) fn places() -> impl Iterator<Item = ActionPlace> {
    (0..NUM_ACTIONS).map(|action| {
        let (square, kind) = ((action / KINDS) as i8, action % KINDS);
        let promotion = (kind.min(UNDERPROMOTION_KINDS) / 3) as u8;
        ActionPlace { from: (square / 8, square % 8), step: displacement(kind), kind: promotion }
    })
}

const fn number(from: Square, kind: usize) -> Action {
    // Pgx counts its squares up each file in turn: a1, a2, ..., h8.
    ((8 * from.file() + from.rank()) as usize * KINDS + kind) as Action
}

/// How many files to the right and ranks up a kind of move goes.
const fn displacement(kind: usize) -> (i8, i8) {
    const LINES: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    const DISTANCES: [i8; 14] = [-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7];
    const LEAPS: [(i8, i8); 8] =
        [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (2, -1), (2, 1), (1, -2), (1, 2)];
    match kind.checked_sub(UNDERPROMOTION_KINDS) {
        None => ([0, 1, -1][kind % 3], 1),
        Some(slide @ 0..56) => {
            let ((files, ranks), distance) = (LINES[slide / 14], DISTANCES[slide % 14]);
            (files * distance, ranks * distance)
        }
        Some(leap) => LEAPS[leap - 56],
    }
}

/// The move of each action. Those that leave the board are never legal, and go from a1 to a1.
const fn moves() -> [Move; NUM_ACTIONS] {
    let mut table = [Move::new(Square::new(0, 0), Square::new(0, 0)); NUM_ACTIONS];
    let mut entry = 0;
    while entry < NUM_ACTIONS {
        let (from, kind) = (Square::from_index(entry / KINDS), entry % KINDS);
        if let Some(to) = from.offset(displacement(kind)) {
            let promotion =
                if kind < UNDERPROMOTION_KINDS { UNDERPROMOTIONS[kind / 3] } else { Role::Queen };
            table[number(from, kind) as usize] = Move { from, to, promotion };
        }
        entry += 1;
    }
    table
}

const fn actions_by_target(from: Square) -> [Action; 64] {
    let (mut table, mut kind) = ([0; 64], UNDERPROMOTION_KINDS);
    while kind < KINDS {
        if let Some(to) = from.offset(displacement(kind)) {
            table[to.index()] = number(from, kind);
        }
        kind += 1;
    }
    table
}
