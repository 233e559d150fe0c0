//! The bots that the operator offers by name. A spec may hold a path or a command, so clients see
//! neither a spec nor an error that could quote one.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::ensure;
use boardhouse::search::Agent;
use boardhouse::{Error, Spec};
use quick_cache::sync::Cache;

use crate::failure::{Failure, Result};
use crate::game::Bot;

/// The bot that is there unless the operator gives its name to another.
pub const DEFAULT_BOT: &str = "engine";
const MAX_NAME_BYTES: usize = 40;
const KEPT_SPECS: usize = 64;

/// An agent under the name by which clients choose it.
#[derive(Clone)]
pub struct NamedBot {
    name: String,
    agent: Agent,
    /// What it has been found to play. Finding out may load a model or start a program.
    playable: Arc<Cache<Spec, ()>>,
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
                Ok(NamedBot::new(name, agent))
            }
            _ => Err(format!(
                "write NAME=SPEC, such as quick=mcts:simulations=200, where the name has up to \
                 {MAX_NAME_BYTES} letters, digits, dots, dashes and underscores"
            )),
        }
    }
}

impl NamedBot {
    pub fn new(name: &str, agent: Agent) -> NamedBot {
        NamedBot { name: name.into(), agent, playable: Arc::new(Cache::new(KEPT_SPECS)) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_remote(&self) -> bool {
        self.agent.is_remote()
    }

    /// An agent of the caller's own.
    pub fn agent(&self) -> Agent {
        self.agent.clone()
    }

    /// Refuses a variant or options that this bot cannot play.
    pub fn check(&self, spec: &Spec) -> Result<()> {
        let check = || {
            self.agent.warning(spec).inspect(|text| tracing::warn!(bot = self.name, "{text}"));
            self.agent.check(spec)
        };
        self.playable.get_or_insert_with(spec, check).map_err(|error| {
            self.refusal(&format!("play {} with these options", spec.variant().id()), &error)
        })
    }

    /// Says that this bot cannot do a task. Only the log says why.
    pub fn refusal(&self, task: &str, error: &Error) -> Failure {
        tracing::debug!(bot = self.name, %error, "a bot cannot {task}");
        Failure::bad_argument(format!("the bot {} cannot {task}", self.name))
    }

    /// What a client may know of an error of this bot's agent.
    pub fn failure(&self, error: Error) -> Failure {
        match error {
            Error::GameOver(_) | Error::Interrupted => error.into(),
            Error::Endpoint(cause) => {
                tracing::warn!(bot = self.name, %cause, "a bot is unavailable");
                Failure::BotUnavailable
            }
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
        let default = NamedBot::new(DEFAULT_BOT, "engine".parse()?);
        bots.entry(DEFAULT_BOT.into()).or_insert(default);
        Ok(Bots(bots))
    }

    /// The bot that a client has asked for, if that can play this variant.
    pub fn find(&self, bot: &Bot, spec: &Spec) -> Result<NamedBot> {
        match bot {
            // Made anew, so that it has a new seed.
            Bot::Level(level) => Ok(NamedBot::new(&bot.to_string(), Agent::bot(*level)?)),
            Bot::Named(name) => {
                let found = self.get(name)?;
                found.check(spec).map(|()| found.clone())
            }
        }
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
