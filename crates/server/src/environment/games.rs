//! A stream's batch, alone or against a bot.

use boardhouse::search::Versus;
use boardhouse::{Batch, Change, Error, Seat};

use crate::api::requests;
use crate::bots::{Bots, NamedBot};
use crate::failure::{Failure, Result};
use crate::game::Bot;
use crate::proto::{self, opponent::Player};

/// The opponent that is always there, unless the operator gives its name to a bot.
const RANDOM: &str = "random";

#[allow(clippy::large_enum_variant, reason = "a stream has only one")]
pub enum StreamBatch {
    Alone(Batch),
    Against(Versus, NamedBot),
}

impl StreamBatch {
    /// The opponent does not move before the first change.
    pub fn new(batch: Batch, opponent: Option<proto::Opponent>, bots: &Bots) -> Result<Self> {
        let Some(opponent) = opponent else { return Ok(Self::Alone(batch)) };
        let seats = match opponent.client_seat {
            None => Seat::BOTH.to_vec(),
            seat => vec![requests::seat("client_seat", seat)?],
        };
        let nobody = || Failure::bad_argument("an opponent needs a bot or a bot_level");
        let asked = match opponent.player.ok_or_else(nobody)? {
            Player::BotLevel(level) => Bot::read(level, "")?,
            Player::Bot(name) => Bot::read(0, &name)?,
        };
        let bot = match asked.ok_or_else(nobody)? {
            Bot::Named(name) if name == RANDOM && bots.get(RANDOM).is_err() => {
                NamedBot::new(RANDOM, RANDOM.parse()?)
            }
            asked => bots.find(&asked, batch.spec())?,
        };
        let agent = bot.agent().with_seed(batch.settings().seed);
        Ok(Self::Against(Versus::midway(batch, agent, &seats), bot))
    }

    pub fn batch(&self) -> &Batch {
        match self {
            Self::Alone(batch) => batch,
            Self::Against(versus, _) => versus.batch(),
        }
    }

    pub fn change(&mut self, change: Change<'_>) -> Result<()> {
        let changed = match self {
            Self::Alone(batch) => batch.change(change).map(drop),
            Self::Against(versus, _) => versus.change(change).map(drop),
        };
        changed.map_err(|error| match (error, &*self) {
            (error, Self::Against(versus, bot)) if versus.has_opponent_failed() => {
                bot.failure(error)
            }
            (Error::IllegalAction(cause), _) => Failure::IllegalAction(cause),
            (error, _) => error.into(),
        })
    }
}
