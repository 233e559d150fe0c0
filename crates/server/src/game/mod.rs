//! A hosted game as a chain of snapshots. Nothing here does I/O, and everything that touches the
//! rules runs on a worker thread.

mod bot;
mod clock;
mod command;
mod dice;
mod stored;

use std::collections::BTreeMap;
use std::sync::Arc;

use boardhouse::{Dice, Game, GameBuilder, Seat};
use serde::Serialize;

pub use bot::BotLevel;
pub use clock::{Clock, TimeControl};
pub use command::Command;
pub use stored::{Event, EventKind, PlayedMove, Player, Setup, State};

use crate::failure::{Failure, Result};
use crate::secrets::{Digest, GameId, random_bytes};
use crate::time::{self, Millis};

/// A variant, its options and where to start, as a client gave them.
#[derive(Clone, Serialize)]
pub struct Start {
    pub variant: String,
    pub options: BTreeMap<String, String>,
    pub position: Option<String>,
}

impl Start {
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

/// What a client chooses of a new game.
#[derive(Clone, Serialize)]
pub struct NewGame {
    pub start: Start,
    pub players: [Player; 2],
    pub time_control: Option<TimeControl>,
}

/// A game at one version.
pub struct Snapshot {
    pub id: GameId,
    pub setup: Arc<Setup>,
    /// The event that made this version, with the state that it left.
    pub event: Event,
    /// The position, with no more history than the repetition rule needs. A game that was ended by
    /// hand may look unfinished here: the stored outcome decides.
    pub game: Game,
}

impl Snapshot {
    /// Version 0 of a game.
    pub fn create(
        id: GameId,
        new: NewGame,
        token_hashes: [Digest; 2],
        now: Millis,
    ) -> Result<Snapshot> {
        let mut game = new.start.builder().build()?;
        let spec = game.spec();
        let options = spec.options().into_iter();
        let setup = Setup {
            variant: spec.variant().id().into(),
            options: options.map(|(name, value)| (name.into(), value.to_string())).collect(),
            start_position: game.position(),
            players: new.players,
            time_control: new.time_control,
            token_hashes,
            dice_secret: spec.has_dice().then(random_bytes).transpose()?.map(Digest),
            create_time: now,
        };
        let clock = new.time_control.map(|control| Clock::new(&control, now));
        let mut event = Event::new(0, EventKind::Created, now, State { clock, ..State::default() });
        event.settle(&setup, &mut game)?;
        Ok(Snapshot { id, setup: Arc::new(setup), event, game })
    }

    /// A stored version. Play can go on from it if given the `earlier` positions of its repetition
    /// window, oldest first.
    pub fn restore(
        id: GameId,
        setup: Arc<Setup>,
        event: Event,
        earlier: Vec<String>,
    ) -> Result<Snapshot> {
        let game = setup.game_at(&event.state.position, earlier)?;
        Ok(Snapshot { id, setup, event, game })
    }

    pub fn version(&self) -> i32 {
        self.event.version
    }

    pub fn state(&self) -> &State {
        &self.event.state
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome.is_some()
    }

    /// The time for an event now. It never runs backwards, even if replicas' clocks differ.
    pub fn next_time(&self) -> Millis {
        time::now().max(self.event.time)
    }

    /// When the seat to move runs out of time.
    pub fn flag_time(&self) -> Option<Millis> {
        Some(self.state().clock?.flag_time(&self.setup.time_control?, self.state().seat?))
    }

    /// The bot whose turn it is.
    pub fn bot_to_move(&self) -> Option<(Seat, BotLevel)> {
        let seat = self.state().seat?;
        Some((seat, self.setup.players[seat].bot_level?))
    }

    /// The client's seat that this token stands for.
    pub fn seat_of(&self, token: &str) -> Result<Seat> {
        let hash = Digest::of(token.trim());
        let holds = |&seat: &Seat| {
            self.setup.token_hashes[seat] == hash && self.setup.players[seat].bot_level.is_none()
        };
        Seat::BOTH.into_iter().find(holds).ok_or(Failure::BadSeatToken)
    }
}

impl Setup {
    fn game_at(&self, position: &str, earlier: Vec<String>) -> Result<Game> {
        let builder = builder(&self.variant, &self.options).seed(0);
        builder.position(position).earlier_positions(earlier).build().map_err(|cause| {
            Failure::internal(format_args!("cannot restore {position:?}: {cause}"))
        })
    }

    /// The game with all its history, from every event since version 0.
    pub fn replay(&self, events: &[Event]) -> Result<Game> {
        let mut game = self.game_at(&self.start_position, Vec::new())?;
        for event in events {
            match (&event.played, event.kind, event.seat) {
                (Some(played), ..) => game.play(&played.text)?,
                (None, EventKind::Resigned, Some(seat)) => game.resign(seat, event.value)?,
                _ => {}
            }
            event.rolls.iter().try_for_each(|dice| game.roll(dice))?;
            if let Some(outcome) = event.state.outcome.filter(|_| !game.is_over()) {
                game.adjudicate(outcome)?;
            }
        }
        Ok(game)
    }
}

impl Event {
    /// Rolls any dice that are due, and copies what `game` then says into the state.
    fn settle(&mut self, setup: &Setup, game: &mut Game) -> Result<()> {
        let state = &mut self.state;
        while let Some(secret) = setup.dice_secret.filter(|_| game.needs_roll()) {
            self.rolls.push(dice::roll(game, &secret, state.roll_count)?);
            state.roll_count += 1;
        }
        state.position = game.position();
        state.repetition_window = game.repetition_window();
        state.seat = game.seat();
        state.outcome = game.outcome();
        state.claimable_draw = game.claimable_draw();
        Ok(())
    }
}
