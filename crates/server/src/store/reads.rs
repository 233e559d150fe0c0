//! Reading games and events.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Store;
use crate::failure::{Failure, Result};
use crate::game::{Event, GameSetup};
use crate::secrets::{Digest, GameId};
use crate::workers;

/// A game at one version, as the database holds it.
pub struct StoredGame {
    pub id: GameId,
    pub setup: Arc<GameSetup>,
    pub event: Event,
}

impl Store {
    /// A game at a version that is known to have been committed, or else at its latest.
    pub async fn game(&self, id: GameId, version: Option<i32>) -> Result<Option<StoredGame>> {
        let sql = "SELECT setup, coalesce($2, games.version), event FROM games LEFT JOIN events \
                   ON game_id = id AND events.version = coalesce($2, games.version) WHERE id = $1";
        let row = fetch_of_game!(self, (String, i32, Option<String>), sql, id, version)?.pop();
        let Some((setup, version, mut event)) = row else { return Ok(None) };
        if event.is_none() {
            event = self.recorded_events(id, version..=version).await?.pop();
        }
        stored_game(id, &setup, version, event).map(Some)
    }

    /// Each of these games that exists, at its latest version. One that is damaged fails alone.
    pub async fn games(&self, ids: &[GameId]) -> Result<HashMap<GameId, Result<StoredGame>>> {
        let sql = "SELECT id, setup, games.version, event FROM games LEFT JOIN events \
                   ON game_id = id AND events.version = games.version WHERE id IN ";
        let mut games = HashMap::new();
        match fetch_by_ids!(self, (String, String, i32, Option<String>), sql, ids) {
            Ok(rows) => games.extend(rows.into_iter().filter_map(|(id, setup, version, event)| {
                GameId::parse(&id).map(|id| (id, stored_game(id, &setup, version, event)))
            })),
            Err(Failure::Damaged) => {
                for &id in ids {
                    games.extend(self.game(id, None).await.transpose().map(|game| (id, game)));
                }
            }
            Err(failure) => return Err(failure),
        }
        Ok(games)
    }

    /// The game that this request created, as it was then.
    pub async fn game_created_by(&self, request_key: Digest) -> Result<Option<StoredGame>> {
        let sql = "SELECT id, setup FROM games WHERE request_key = $1";
        let row = fetch!(self, (String, String), sql, &request_key.0[..])?.pop();
        let Some((id, setup)) = row.and_then(|(id, setup)| Some((GameId::parse(&id)?, setup)))
        else {
            return Ok(None);
        };
        self.game(id, Some(parse::<GameSetup>(id, &setup)?.created_version())).await
    }

    pub async fn event_caused_by(&self, id: GameId, request_key: Digest) -> Result<Option<Event>> {
        let sql = "SELECT event FROM events WHERE game_id = $1 AND request_key = $2";
        let row = fetch_of_game!(self, (String,), sql, id, &request_key.0[..])?.pop();
        row.map(|(event,)| parse(id, &event)).transpose()
    }

    /// Events that are known to have been committed.
    pub async fn events(&self, id: GameId, versions: RangeInclusive<i32>) -> Result<Vec<Event>> {
        let sql = "SELECT event FROM events WHERE game_id = $1 AND version BETWEEN $2 AND $3 \
                   ORDER BY version";
        let rows = fetch_of_game!(self, (String,), sql, id, versions.start(), versions.end())?;
        let mut rows: Vec<_> = rows.into_iter().map(|(event,)| event).collect();
        if rows.len() < versions.clone().count() {
            rows.splice(..0, self.recorded_events(id, versions.clone()).await?);
        }
        if rows.len() != versions.clone().count() {
            return Err(match self.versions(&[id]).await?.get(&id) {
                Some(_) => Failure::damaged(id, "some of its events are missing"),
                None => Failure::GameNotFound,
            });
        }
        // A long game's JSON takes milliseconds to read.
        let parse = move |(version, event): (i32, String)| parse_event(id, version, &event);
        workers::run_on_events(rows.len(), move || versions.zip(rows).map(parse).collect()).await
    }

    /// The positions before this one that count for repetition, oldest first.
    pub async fn repetition_window(&self, game: &StoredGame) -> Result<Vec<String>> {
        let (id, latest) = (game.id, &game.event);
        let length = latest.state.repetition_window;
        if length == 0 || latest.state.outcome.is_some() {
            return Ok(Vec::new());
        }
        let sql = "SELECT event FROM events WHERE game_id = $1 AND version <= $2 \
                   AND kind IN ('created', 'moved', 'resigned', 'takeback_accepted') \
                   ORDER BY version DESC LIMIT $3";
        let rows = fetch_of_game!(self, (String,), sql, id, latest.version, length as i64 + 1)?;
        let mut newest_first = Vec::new();
        for (event,) in rows {
            let event: Event = parse(id, &event)?;
            newest_first.push(event.state.position);
            if let Some(takeback) = event.takeback {
                newest_first.extend(takeback.earlier_positions.into_iter().rev());
                break;
            }
        }
        let (missing, end) =
            ((length + 1).saturating_sub(newest_first.len()), game.setup.created_version());
        if missing > 0 && end > 0 {
            for event in self.recorded_events(id, end - missing as i32..=end).await?.iter().rev() {
                newest_first.push(parse::<Event>(id, event)?.state.position);
            }
        }
        Ok(newest_first.into_iter().skip(1).take(length).rev().collect())
    }

    /// The latest version of each of these games that exists.
    pub async fn versions(&self, ids: &[GameId]) -> Result<HashMap<GameId, i32>> {
        let sql = "SELECT id, version FROM games WHERE id IN ";
        let rows = fetch_by_ids!(self, (String, i32), sql, ids)?;
        Ok(rows.iter().filter_map(|(id, version)| Some((GameId::parse(id)?, *version))).collect())
    }
}

fn stored_game(id: GameId, setup: &str, version: i32, event: Option<String>) -> Result<StoredGame> {
    let missing = || Failure::damaged(id, format_args!("its event {version} is missing"));
    let event = parse_event(id, version, &event.ok_or_else(missing)?)?;
    Ok(StoredGame { id, setup: Arc::new(parse(id, setup)?), event })
}

fn parse_event(id: GameId, version: i32, json: &str) -> Result<Event> {
    let event = Some(parse::<Event>(id, json)?).filter(|event| event.version == version);
    event.ok_or_else(|| {
        Failure::damaged(id, format_args!("its event {version} has another version"))
    })
}

fn parse<T: DeserializeOwned>(id: GameId, json: &str) -> Result<T> {
    // The message could quote a secret, so only its place is logged.
    serde_json::from_str(json).map_err(|cause| {
        Failure::damaged(id, format_args!("its JSON cannot be read at byte {}", cause.column()))
    })
}
