//! The action numbers of encoding 1.

use boardhouse_core::Action;

pub const NO_MOVE: Action = 150;
pub const ROLL: Action = 151;
pub const DOUBLE: Action = 152;
pub const TAKE: Action = 153;
pub const DROP: Action = 154;
/// In answer to a beaver, it is a raccoon.
pub const BEAVER: Action = 155;
pub const NUM_ACTIONS: usize = 156;

/// One checker moved by one die. The steps are the actions below [`NO_MOVE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The slot left, from 1 to the bar.
    pub from: u8,
    pub die: u8,
}

impl Step {
    #[inline]
    pub fn of(action: Action) -> Option<Step> {
        (action < NO_MOVE).then_some(Step { from: action as u8 / 6 + 1, die: action as u8 % 6 + 1 })
    }

    #[inline]
    pub fn action(self) -> Action {
        Action::from(self.from - 1) * 6 + Action::from(self.die - 1)
    }

    /// The slot reached.
    #[inline]
    pub fn to(self) -> u8 {
        self.from.saturating_sub(self.die)
    }
}
