//! A hosted game as a chain of snapshots. Nothing here does I/O, and everything that touches the
//! rules runs on a worker thread.

mod bot;
mod clock;
mod command;
mod creation;
mod dice;
mod matches;
mod record;
mod seats;
mod stored;
mod takeback;

use std::collections::BTreeMap;
use std::sync::Arc;

use boardhouse::{Dice, Game, GameBuilder, Seat, Spec};
use serde::Serialize;

pub use bot::Bot;
pub use clock::{Clock, TimeControl};
pub use command::{Command, Decision};
pub use creation::NewGame;
pub use matches::last_of_game;
pub use seats::Credential;
pub use stored::{Event, EventKind, GameSetup, GameState, Occupant, PlayedMove, Player};
pub use takeback::standing;

use crate::failure::{Failure, Result};
use crate::secrets::GameId;
use crate::time::{Millis, Moment};

/// A variant, its options and where to start, as a client gave them.
#[derive(Clone, Default, Serialize)]
pub struct GameStart {
    pub variant: String,
    pub options: BTreeMap<String, String>,
    pub position: Option<String>,
}

impl GameStart {
    pub fn builder(&self) -> GameBuilder {
        let builder = builder(&self.variant, &self.options);
        match &self.position {
            Some(position) => builder.position(position),
            None => builder,
        }
    }
}

/// The dice are always manual, so that a [`Game`] knows nothing of future rolls.
fn builder(variant: &str, options: &BTreeMap<String, String>) -> GameBuilder {
    let plain = Game::builder(variant).dice(Dice::Manual);
    options.iter().fold(plain, |builder, (name, value)| builder.option(name, value))
}

/// Every option that has a value, defaults included.
fn options_of(spec: &Spec) -> BTreeMap<String, String> {
    spec.options().into_iter().map(|(name, value)| (name.into(), value.to_string())).collect()
}

/// A game at one version.
pub struct Snapshot {
    pub id: GameId,
    pub setup: Arc<GameSetup>,
    /// The event that made this version, with the state that it left.
    pub event: Event,
    /// The position, with no more history than the repetition rule needs. A game that was ended by
    /// hand may look unfinished here: the stored outcome decides.
    pub game: Game,
}

/// What a game's log begins with.
pub struct NewEvents {
    /// The events that its record gave, from version 0 to the one before the snapshot's.
    pub earlier: Vec<Event>,
    pub snapshot: Snapshot,
}

impl Snapshot {
    /// A stored version. Play can go on from it if given the `earlier` positions of its repetition
    /// window, oldest first.
    pub fn restore(
        id: GameId,
        setup: Arc<GameSetup>,
        event: Event,
        earlier: Vec<String>,
    ) -> Result<Snapshot> {
        let game = setup.game_at(id, &event.state.position, earlier)?;
        Ok(Snapshot { id, setup, event, game })
    }

    pub fn version(&self) -> i32 {
        self.event.version
    }

    pub fn state(&self) -> &GameState {
        &self.event.state
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome.is_some()
    }

    /// The clock time at which the server ends the game, unless something else happens first. A bot's
    /// flag never falls: it keeps to its time, and the rest is the server's delay.
    pub fn deadline(&self) -> Option<Millis> {
        match self.time_for_move() {
            Some(_) if self.bot_to_move().is_some() => Some(Millis::MAX),
            Some(time) => Some(self.turn_start() + time),
            None => self.expire_time(),
        }
    }

    /// The clock time at which the game expires for want of a player.
    pub fn expire_time(&self) -> Option<Millis> {
        self.setup.join_deadline.filter(|_| !self.is_over() && self.is_waiting())
    }

    /// What the server must do before a command that `arrived` at this clock time, and the clock time
    /// at which that counts.
    pub fn due(&self, arrived: Millis) -> Option<(Command, Millis)> {
        let state = self.state();
        if let (Some(seat), Some(pass)) = (state.seat, &state.due_pass) {
            return Some((Command::Pass(seat, pass.clone()), self.turn_start()));
        }
        self.deadline().filter(|&deadline| deadline <= arrived)?;
        Some((state.seat.map_or(Command::Expire, Command::TimeOut), arrived))
    }

    /// Whether the next move is the server's to make: a bot's, or a pass.
    pub fn is_servers_turn(&self) -> bool {
        self.state().due_pass.is_some() || self.bot_to_move().is_some()
    }

    /// The seat of the bot whose turn it is.
    pub fn bot_to_move(&self) -> Option<Seat> {
        self.state().seat.filter(|&seat| self.player(seat).is_bot())
    }

    /// The game with all its history, from every event since version 0.
    pub fn replay(&self, events: &[Event]) -> Result<Game> {
        let mut game = self.setup.game_at(self.id, &self.setup.start_position, Vec::new())?;
        let replayed = standing(events).into_iter().try_for_each(|event| event.redo(&mut game));
        replayed.map(|()| game).map_err(|cause| Failure::damaged(self.id, cause))
    }
}

impl GameSetup {
    fn game_at(&self, id: GameId, position: &str, earlier: Vec<String>) -> Result<Game> {
        let builder = builder(&self.variant, &self.options).seed(0);
        builder.position(position).earlier_positions(earlier).build().map_err(|cause| {
            Failure::damaged(id, format_args!("cannot restore {position:?}: {cause}"))
        })
    }
}

impl Event {
    /// The move that led to the position after this event.
    pub fn last_move(&self) -> Option<&PlayedMove> {
        self.played.as_ref().or(self.state.last_move.as_ref())
    }

    fn redo(&self, game: &mut Game) -> boardhouse::Result<()> {
        match (&self.played, self.kind, self.seat) {
            (Some(played), ..) => game.play(&played.text)?,
            (None, EventKind::Resigned, Some(seat)) => game.resign(seat, self.value)?,
            _ => {}
        }
        self.rolls.iter().try_for_each(|dice| game.roll(dice))?;
        match self.state.outcome {
            Some(outcome) if !game.is_over() => game.adjudicate(outcome)?,
            Some(_) => {}
            // A stored Turkish game may go on past a repetition by men.
            None => game.play_on(),
        }
        Ok(())
    }

    /// The next version's event, before anything has happened in it.
    fn successor(&self, kind: EventKind, now: Moment) -> Event {
        // Time never runs backwards, even if replicas' clocks differ.
        let now = Moment { time: now.time.max(self.time), ..now };
        let mut next = Event::new(self.version + 1, kind, now, self.state.clone());
        next.state.last_move = self.last_move().cloned();
        next
    }

    /// Rolls any dice that are due, and copies what `game` then says into the state.
    fn settle(&mut self, setup: &GameSetup, game: &mut Game) -> Result<()> {
        // Nobody sees a roll before both seats are taken.
        let secret = setup.dice_secret.filter(|_| !setup.is_waiting(&self.state));
        while let Some(secret) = secret.filter(|_| game.needs_roll()) {
            self.rolls.push(dice::roll(game, &secret, self.state.roll_count)?);
            self.state.roll_count += 1;
        }
        self.describe(setup, game);
        let passes = setup.auto_pass && self.state.seat.is_some();
        self.state.due_pass = if passes { forced_pass(game)? } else { None };
        Ok(())
    }

    fn describe(&mut self, setup: &GameSetup, game: &Game) {
        let state = &mut self.state;
        let is_waiting = setup.is_waiting(state);
        state.position = game.position();
        state.repetition_window = game.repetition_window();
        state.seat = game.seat().filter(|_| !is_waiting);
        state.outcome = game.outcome();
        state.claimable_draw = game.claimable_draw().filter(|_| !is_waiting);
    }
}

/// The only legal move, if it does nothing on the board.
fn forced_pass(game: &Game) -> Result<Option<String>> {
    if game.legal_actions().len() != 1 {
        return Ok(None);
    }
    let only = game.describe_moves(None)?.pop();
    let pass = only.filter(|only| only.path.hops.is_empty() && only.path.captures.is_empty());
    Ok(pass.map(|pass| pass.text))
}
