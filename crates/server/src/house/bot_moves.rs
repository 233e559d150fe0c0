//! The moves that the server makes: its bots', and passes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use boardhouse::Seat;

use super::{Change, House, LiveGame};
use crate::failure::Result;
use crate::game::{BotLevel, Command, Snapshot};
use crate::store::Due;

impl House {
    /// How many bots wait for a thread, or think, on this server.
    pub fn waiting_bots(&self) -> usize {
        self.waiting_bots.load(Ordering::Relaxed)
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
        let think = move || {
            let is_moot = || house.closing.is_cancelled() || watched.version() != Some(version);
            boardhouse::interruptible(is_moot, || Ok(house.choose(&current, seat)))?
        };
        let text = {
            let _counted = Counted::new(&self.waiting_bots);
            self.bot_lane.run(think).await?
        };
        // The version keeps an answer from landing after a takeback.
        self.change(game.id, Change::at(version, Command::Move(seat, text))).await.map(drop)
    }

    fn choose(&self, snapshot: &Snapshot, seat: Seat) -> Result<String> {
        let player = snapshot.player(seat);
        match &player.bot {
            Some(name) => {
                let bot = self.bots.get(name)?;
                bot.agent().choose(&snapshot.game).map_err(|error| bot.failure(error))
            }
            None => player.bot_level.unwrap_or(BotLevel::DEFAULT).choose(&snapshot.game, || false),
        }
    }
}

/// Adds one to a count for as long as it lives.
struct Counted<'a>(&'a AtomicUsize);

impl Counted<'_> {
    fn new(count: &AtomicUsize) -> Counted<'_> {
        count.fetch_add(1, Ordering::Relaxed);
        Counted(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
