//! The bot that a client asks for.

use std::fmt;

use boardhouse::search::Agent;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};

/// Messages and stored players have a field for each case.
#[derive(Clone, Serialize, Deserialize)]
pub enum Bot {
    /// A built-in one. Each level has a fixed bound on its effort.
    #[serde(rename = "bot_level")]
    Level(u32),
    /// One of the operator's.
    #[serde(rename = "bot")]
    Named(String),
}

impl Bot {
    /// The lowest level that never moves at random, as advice must not.
    pub const ADVISER: Bot = Bot::Level(5);

    /// The bot that the fields `bot_level` and `bot` ask for, if any.
    pub fn read(level: i32, name: &str) -> Result<Option<Bot>> {
        match (u32::try_from(level), name.trim()) {
            (Ok(0), "") => Ok(None),
            (Ok(0), name) => Ok(Some(Bot::Named(name.into()))),
            (Ok(level @ ..=Agent::MAX_LEVEL), "") => Ok(Some(Bot::Level(level))),
            (Ok(..=Agent::MAX_LEVEL), _) => {
                Err(Failure::bad_argument("give at most one of bot_level and bot"))
            }
            _ => Err(Failure::bad_argument(format!(
                "bot_level runs from 1 to {}, not {level}",
                Agent::MAX_LEVEL
            ))),
        }
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bot::Level(level) => write!(f, "boardhouse level {level}"),
            Bot::Named(name) => f.write_str(name),
        }
    }
}
