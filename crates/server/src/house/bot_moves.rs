//! The moves that the server makes: its bots', and passes.

use std::sync::Arc;
use std::time::Duration;

use boardhouse::Seat;
use boardhouse::search::{Agent, Limits};

use super::{GameChange, House, LiveGame};
use crate::bots::NamedBot;
use crate::failure::{Failure, Result};
use crate::game::{Bot, Command, Snapshot};
use crate::store::Due;
use crate::time::{self, Millis};
use crate::workers::JobQueue;

/// Whatever its spec and its clock allow, since other bots wait for its thread.
const MAX_MOVE_TIME: Duration = Duration::from_secs(60);
pub(super) const REMOTE_MOVES_AT_ONCE: usize = 32;

impl House {
    /// How many bots wait for a thread, or think, on this server.
    pub fn waiting_bots(&self) -> usize {
        Arc::strong_count(&self.bot_tickets) - 1
    }

    pub(super) fn start_move(self: &Arc<Self>, game: Arc<LiveGame>) {
        let house = self.clone();
        self.in_background(async move {
            let made = house.set_aside.if_it_fails(Due::Move, game.id, house.make_move(&game));
            if let Err(cause) = made.await {
                tracing::debug!(game = %game.id, %cause, "the server's move was not made");
            }
        });
    }

    /// Makes one move. Whatever changes the game meanwhile starts another.
    async fn make_move(self: &Arc<Self>, game: &Arc<LiveGame>) -> Result<()> {
        if self.cached(game).await?.state().due_pass.is_some() {
            return self.enforce(game.id).await;
        }
        let _thinking = game.thinking.lock().await;
        let current = self.current(game).await?;
        let Some(seat) = current.bot_to_move() else { return Ok(()) };
        let (version, house, watched) = (current.version(), self.clone(), game.clone());
        let is_remote = matches!(&current.player(seat).bot, Some(Bot::Named(name))
            if self.bots.get(name).is_ok_and(NamedBot::is_remote));
        let queue = if is_remote { &self.remote_bot_queue } else { &self.bot_queue };
        let ticket = (!is_remote).then(|| self.bot_tickets.clone());
        let think = move || {
            let _ticket = ticket;
            let is_unwanted = || house.closing.is_cancelled() || watched.version() != Some(version);
            boardhouse::interruptible(is_unwanted, || Ok(house.choose(&current, seat)))?
        };
        let command = match queue.run(think).await {
            Err(Failure::Internal) => {
                tracing::warn!(game = %game.id, "a bot cannot move, and resigns");
                Command::Resign(seat, None)
            }
            chosen => Command::Move(seat, chosen?),
        };
        // The version keeps an answer from being played after a takeback.
        self.change(game.id, GameChange::at(version, command)).await.map(drop)
    }

    fn choose(&self, snapshot: &Snapshot, seat: Seat) -> Result<String> {
        let ask = |agent: &mut Agent| agent.choose_within(&snapshot.game, &self.limits(snapshot));
        let name = match snapshot.player(seat).bot.as_ref().expect("a bot is to move") {
            // It starts no program and loads no model, so it is not worth keeping.
            Bot::Level(level) => return Ok(ask(&mut Agent::bot(*level)?)?),
            Bot::Named(name) => name,
        };
        let bot = self.bots.get(name)?;
        let attempt = |mut agent| {
            let text = ask(&mut agent).map_err(|error| bot.failure(error))?;
            self.idle_agents.lock().entry(name.clone()).or_default().push(agent);
            Ok(text)
        };
        let idle = self.idle_agents.lock().get_mut(name).and_then(Vec::pop);
        match attempt(idle.unwrap_or_else(|| bot.agent())) {
            // Its program may have died, even while it was idle. A new agent starts another.
            Err(Failure::Internal) if !bot.is_remote() => attempt(bot.agent()),
            result => result,
        }
    }

    /// A bot's clock also runs while it waits, so those that share a thread divide their time.
    fn limits(&self, snapshot: &Snapshot) -> Limits {
        let limits = Limits::new().time(MAX_MOVE_TIME);
        let Some((flag_time, control)) = snapshot.flag_time().zip(snapshot.setup.time_control)
        else {
            return limits;
        };
        let sharing = self.waiting_bots().div_ceil(JobQueue::threads()) as u32;
        let share = |time: Millis| Duration::from_millis(time.try_into().unwrap_or(0)) / sharing;
        limits.clock(share(flag_time - time::now()), share(control.increment + control.delay))
    }
}
