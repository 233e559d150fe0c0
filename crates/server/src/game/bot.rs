//! The bots that clients choose by level.

use boardhouse::search::Agent;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};

/// How well a bot plays. Each level has a fixed bound on its effort.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BotLevel(u8);

impl BotLevel {
    /// The lowest level that never moves at random, as advice must not.
    pub const DEFAULT: BotLevel = BotLevel(5);

    /// `None` for level 0, which is no bot.
    pub fn new(level: i32) -> Result<Option<BotLevel>> {
        match u8::try_from(level) {
            Ok(0) => Ok(None),
            Ok(level) if u32::from(level) <= Agent::MAX_LEVEL => Ok(Some(BotLevel(level))),
            _ => Err(Failure::bad_argument(format!(
                "bot_level runs from 1 to {}, not {level}",
                Agent::MAX_LEVEL
            ))),
        }
    }

    pub fn number(self) -> i32 {
        self.0.into()
    }

    pub fn agent(self) -> Agent {
        Agent::bot(self.0.into()).expect("the level was checked")
    }
}
