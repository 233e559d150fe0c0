//! The moves that the server makes: its bots', and passes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use boardhouse::Seat;
use boardhouse::search::{Agent, Limits};

use super::commits::Timing;
use super::{GameChange, House, LiveGame};
use crate::bots::NamedBot;
use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::game::{Bot, Command, Snapshot};
use crate::store::Due;
use crate::time::{duration, millis};
use crate::workers::JobQueue;

/// Whatever its spec and its clock allow, since other bots wait for its thread.
const MAX_MOVE_TIME: Duration = Duration::from_secs(60);
const REMOTE_MOVES_AT_ONCE: usize = 32;

/// A bot's move counts against the client whose call made it due.
pub(super) struct BotQueues {
    timed: JobQueue,
    untimed: JobQueue,
    /// For bots that only wait for an endpoint, which must not hold up those that search.
    remote: JobQueue,
}

impl BotQueues {
    pub fn new() -> BotQueues {
        let remote = JobQueue::with_threads(REMOTE_MOVES_AT_ONCE);
        BotQueues { timed: JobQueue::new(), untimed: JobQueue::new(), remote }
    }

    fn all(&self) -> [&JobQueue; 3] {
        [&self.timed, &self.untimed, &self.remote]
    }

    /// Refuses a caller without a key for whom too many bots are yet to move.
    pub fn refuse_flood(&self) -> Result<()> {
        self.all().into_iter().try_for_each(JobQueue::refuse_flood)
    }
}

impl House {
    /// How many bots wait for a thread, or think, on this server.
    pub fn waiting_bots(&self) -> usize {
        self.bot_queues.all().into_iter().map(JobQueue::length).sum()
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
            return self.enforce(game.id, self.store.arrival()).await;
        }
        let _thinking = game.thinking.lock().await;
        let current = self.current(game).await?;
        let Some(seat) = current.bot_to_move() else { return Ok(()) };
        let (version, house, watched) = (current.version(), self.clone(), game.clone());
        let is_remote = matches!(&current.player(seat).bot, Some(Bot::Named(name))
            if self.bots.get(name).is_ok_and(NamedBot::is_remote));
        let queue = match (is_remote, current.time_for_move()) {
            (true, _) => &self.bot_queues.remote,
            (false, Some(_)) => &self.bot_queues.timed,
            (false, None) => &self.bot_queues.untimed,
        };
        let prepare = async {
            let limits = limits(&current, is_remote, queue.load(Client::current()));
            Ok(move || {
                let is_unwanted =
                    || house.closing.is_cancelled() || watched.version() != Some(version);
                let started = Instant::now();
                let decide = || match limits.time.filter(|_| is_remote) {
                    Some(time) => Ok(house.choose_or_stand_in(&current, seat, started + time)),
                    None => Ok(house.choose(&current, seat, &limits)),
                };
                let command = boardhouse::interruptible(is_unwanted, decide)??;
                // A search outlasts its limit only if the server keeps it waiting for a core.
                Ok((command, started.elapsed().min(limits.time.unwrap_or_default())))
            })
        };
        let (command, thought) = match queue.run_after(prepare).await {
            Err(Failure::Internal) => {
                tracing::warn!(game = %game.id, "a bot cannot move, and resigns");
                (Command::Resign(seat, None), Duration::ZERO)
            }
            decided => decided?,
        };
        // The version keeps an answer from being played after a takeback.
        let change = GameChange::at(version, command);
        self.change_with(game.id, change, Timing::Thought(millis(thought))).await.map(drop)
    }

    /// A model cannot be hurried, so the server moves at random for one that does not answer in time.
    fn choose_or_stand_in(&self, snapshot: &Snapshot, seat: Seat, by: Instant) -> Result<Command> {
        let choose = || Ok(self.choose(snapshot, seat, &Limits::new()));
        match boardhouse::interruptible(|| Instant::now() >= by, choose) {
            Ok(Err(Failure::BotUnavailable)) => {}
            Err(_) if Instant::now() >= by => {}
            chosen => return chosen?,
        }
        tracing::warn!(game = %snapshot.id, "a bot has not answered in time, so its move is random");
        Ok(Command::Pass(seat, Agent::new("random", &[])?.choose(&snapshot.game)?))
    }

    fn choose(&self, snapshot: &Snapshot, seat: Seat, limits: &Limits) -> Result<Command> {
        let ask = |agent: &mut Agent| {
            agent.choose_within(&snapshot.game, limits).map(|text| Command::Move(seat, text))
        };
        let name = match snapshot.player(seat).bot.as_ref().expect("a bot is to move") {
            // It starts no program and loads no model, so it is not worth keeping.
            Bot::Level(level) => return Ok(ask(&mut Agent::bot(*level)?)?),
            Bot::Named(name) => name,
        };
        let bot = self.bots.get(name)?;
        let attempt = |mut agent| {
            let command = ask(&mut agent).map_err(|error| bot.failure(error))?;
            self.idle_agents.lock().entry(name.clone()).or_default().push(agent);
            Ok(command)
        };
        let idle = self.idle_agents.lock().get_mut(name).and_then(Vec::pop);
        match attempt(idle.unwrap_or_else(|| bot.agent())) {
            // Its program may have died, even while it was idle. A new agent starts another.
            Err(Failure::Internal) if !bot.is_remote() => attempt(bot.agent()),
            result => result,
        }
    }
}

/// The bots that are `sharing` a thread divide their time, so that no opponent waits long.
fn limits(snapshot: &Snapshot, is_remote: bool, sharing: usize) -> Limits {
    let share = |time| duration(time) / sharing.max(1) as u32;
    match (snapshot.time_for_move().zip(snapshot.setup.time_control), is_remote) {
        (None, true) => Limits::new(),
        (Some((left, _)), true) => Limits::new().time(duration(left / 2)),
        (None, false) => Limits::new().time(MAX_MOVE_TIME),
        (Some((left, control)), false) => Limits::new()
            .time(MAX_MOVE_TIME)
            .clock(share(left), share(control.increment + control.delay)),
    }
}
