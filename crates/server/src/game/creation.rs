//! The first version of a game.

use std::sync::Arc;

use boardhouse::Game;
use serde::Serialize;

use super::stored::is_default;
use super::{
    Event, EventKind, GameSetup, GameStart, GameState, NewEvents, Player, Snapshot, TimeControl,
    options_of, record,
};
use crate::failure::Result;
use crate::secrets::{Digest, GameId, random_bytes};
use crate::time::{Millis, Moment};

/// What a client chooses of a new game. Its JSON goes into stored fingerprints, so a new field must
/// stay out of it unless it is set.
#[derive(Clone, Default, Serialize)]
pub struct NewGame {
    pub start: GameStart,
    pub players: [Player; 2],
    pub time_control: Option<TimeControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join_within: Option<Millis>,
    #[serde(skip_serializing_if = "is_default")]
    pub auto_pass: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub forbid_takebacks: bool,
}

impl NewGame {
    pub fn create(
        &self,
        id: GameId,
        token_hashes: [Digest; 2],
        now: Moment,
        max_moves: i32,
    ) -> Result<NewEvents> {
        if let Some(text) = &self.record {
            return record::create(self, text, id, token_hashes, now, max_moves);
        }
        let mut game = self.start.builder().build()?;
        let setup = self.setup(&game, token_hashes, now)?;
        let mut event = setup.first_event(now);
        event.settle(&setup, &mut game)?;
        let snapshot = Snapshot { id, setup: Arc::new(setup), event, game };
        Ok(NewEvents { earlier: Vec::new(), snapshot })
    }

    /// `game` is at its start.
    pub(super) fn setup(
        &self,
        game: &Game,
        token_hashes: [Digest; 2],
        now: Moment,
    ) -> Result<GameSetup> {
        let spec = game.spec();
        Ok(GameSetup {
            variant: spec.variant().id().into(),
            options: options_of(spec),
            start_position: game.position(),
            players: self.players.clone(),
            time_control: self.time_control,
            token_hashes,
            dice_secret: spec.has_dice().then(random_bytes).transpose()?.map(Digest),
            create_time: now.time,
            join_deadline: self.join_within.map(|wait| now.clock_time() + wait),
            auto_pass: self.auto_pass,
            forbid_takebacks: self.forbid_takebacks,
            record_end: None,
        })
    }
}

impl GameSetup {
    pub(super) fn first_event(&self, now: Moment) -> Event {
        let state = GameState { clock: self.full_clock(now.clock_time()), ..GameState::default() };
        Event::new(0, EventKind::Created, now, state)
    }

    /// The version that CreateGame gave.
    pub fn created_version(&self) -> i32 {
        self.record_end.as_ref().map_or(0, |end| end.version)
    }
}
