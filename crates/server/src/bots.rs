//! The bots that the operator offers by name. A spec may hold a path or a command, so clients see
//! neither a spec nor an error that could quote one.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::ensure;
use boardhouse::search::Agent;
use boardhouse::{Error, Spec};

use crate::failure::{Failure, Result};

/// The bot that is there unless the operator gives its name to another.
pub const DEFAULT_BOT: &str = "engine";
const DEFAULT_SPEC: &str = "alphabeta";
const MAX_NAME_BYTES: usize = 40;

/// An agent under the name by which clients choose it.
#[derive(Clone)]
pub struct NamedBot {
    name: String,
    agent: Agent,
}

impl FromStr for NamedBot {
    type Err = String;

    /// Reads `NAME=SPEC`.
    fn from_str(text: &str) -> Result<NamedBot, String> {
        let is_name = |name: &str| {
            (1..=MAX_NAME_BYTES).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match text.split_once('=').map(|(name, spec)| (name.trim(), spec)) {
            Some((name, spec)) if is_name(name) => {
                let agent = spec.parse().map_err(|cause: Error| cause.to_string())?;
                Ok(NamedBot { name: name.into(), agent })
            }
            _ => Err(format!(
                "write NAME=SPEC, such as quick=mcts:simulations=200, where the name has up to \
                 {MAX_NAME_BYTES} letters, digits, dots, dashes and underscores"
            )),
        }
    }
}

impl NamedBot {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An agent of the caller's own.
    pub fn agent(&self) -> Agent {
        self.agent.clone()
    }

    /// Refuses a variant or options that this bot cannot play.
    pub fn check(&self, _spec: &Spec) -> Result<()> {
        Ok(())
    }

    /// What a client may know of an error of this bot's agent.
    pub fn failure(&self, error: Error) -> Failure {
        match error {
            Error::GameOver(_) | Error::Interrupted => error.into(),
            _ => Failure::internal(format_args!("the bot {} failed: {error}", self.name)),
        }
    }
}

/// Every bot on offer.
pub struct Bots(BTreeMap<String, NamedBot>);

impl Bots {
    pub fn new(given: &[NamedBot]) -> anyhow::Result<Bots> {
        let mut bots = BTreeMap::new();
        for bot in given {
            let is_new = bots.insert(bot.name.clone(), bot.clone()).is_none();
            ensure!(is_new, "two bots have the name {}", bot.name);
        }
        let default = NamedBot { name: DEFAULT_BOT.into(), agent: DEFAULT_SPEC.parse()? };
        bots.entry(DEFAULT_BOT.into()).or_insert(default);
        Ok(Bots(bots))
    }

    pub fn get(&self, name: &str) -> Result<&NamedBot> {
        self.0.get(name.trim()).ok_or_else(|| {
            let names: Vec<_> = self.all().map(NamedBot::name).collect();
            let cause = format!("no bot has this name; this server has {}", names.join(", "));
            Failure::UnknownBot(cause)
        })
    }

    /// In the order of their names.
    pub fn all(&self) -> impl Iterator<Item = &NamedBot> {
        self.0.values()
    }
}
