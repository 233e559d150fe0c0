//! Action numbers: those of chess, and after them the moves that only one variant has.

use boardhouse_chess::action::{Move, NUM_ACTIONS};
use boardhouse_chess::position::Role;
use boardhouse_chess::square::Square;
use boardhouse_core::Action;

use crate::{Kind, POCKET_ROLES};

/// How many files to the right a pawn goes, in the order of chess's underpromotions.
const PROMOTION_STEPS: [i8; 3] = [0, 1, -1];

/// What an action does, in the mover's view of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Move(Move),
    Drop(Role, Square),
}

impl Play {
    #[inline]
    pub fn action(self) -> Action {
        let beyond_chess = match self {
            Play::Move(Move { from, to, promotion: Role::King }) => {
                3 * usize::from(from.file()) + usize::from((to.file() + 3 - from.file()) % 3)
            }
            Play::Move(legal) => return legal.action(),
            Play::Drop(role, to) => 64 * role as usize + to.index(),
        };
        (NUM_ACTIONS + beyond_chess) as Action
    }
}

impl Kind {
    pub(crate) fn num_actions(self) -> usize {
        NUM_ACTIONS
            + match self {
                Kind::Crazyhouse => 64 * POCKET_ROLES.len(),
                Kind::Antichess => 8 * PROMOTION_STEPS.len(),
                _ => 0,
            }
    }

    /// What a legal action does.
    #[inline]
    pub fn play_of(self, action: Action) -> Play {
        match usize::from(action).checked_sub(NUM_ACTIONS) {
            None => Play::Move(Move::of(action)),
            Some(drop) if self == Kind::Crazyhouse => {
                Play::Drop(POCKET_ROLES[drop / 64], Square::from_index(drop % 64))
            }
            Some(promotion) => {
                let (from, step) = king_promotion(promotion);
                let to = Square::new(from.file().wrapping_add_signed(step) % 8, 7);
                Play::Move(Move { from, to, promotion: Role::King })
            }
        }
    }
}

/// The square of the pawn, and how many files to the right it goes.
#[inline]
pub(crate) fn king_promotion(number: usize) -> (Square, i8) {
    (Square::new((number / 3) as u8, 6), PROMOTION_STEPS[number % 3])
}
