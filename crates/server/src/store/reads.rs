//! Reading games and events.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use sqlx::QueryBuilder;

use super::Store;
use crate::failure::{Failure, Result};
use crate::game::{Event, Setup};
use crate::secrets::{Digest, GameId};
use crate::time::Millis;
use crate::workers;

/// All the rows of a query with these parameters, as values of the given type.
macro_rules! fetch {
    ($store:expr, $row:ty, $sql:expr $(, $parameter:expr)*) => {
        $store.attempt(async {
            with_pool!(&$store.reads, pool => {
                sqlx::query_as::<_, $row>($sql)$(.bind($parameter))*.fetch_all(pool).await
            })
        })
        .await
    };
}

/// A game at one version, as the database holds it.
pub struct StoredGame {
    pub id: GameId,
    pub setup: Arc<Setup>,
    pub event: Event,
}

type GameRow = (String, String, String);

/// Which games to list.
pub struct Filter {
    pub older_than: Option<GameId>,
    pub variant: Option<&'static str>,
    pub is_over: Option<bool>,
    pub player_name: Option<String>,
}

/// What a game may be waiting for the server to do.
#[derive(Clone, Copy)]
pub enum Due {
    Flag,
    BotMove,
    Expiry,
}

impl Store {
    /// A game at its latest version.
    pub async fn game(&self, id: GameId) -> Result<Option<StoredGame>> {
        let sql = "SELECT id, setup, event FROM games \
                   JOIN events ON game_id = id AND events.version = games.version WHERE id = $1";
        fetch!(self, GameRow, sql, id.to_string())?.pop().map(stored_game).transpose()
    }

    /// Version 0 of the game that this request created.
    pub async fn game_created_by(&self, request_key: Digest) -> Result<Option<StoredGame>> {
        let sql = "SELECT id, setup, event FROM games \
                   JOIN events ON game_id = id AND events.version = 0 WHERE games.request_key = $1";
        fetch!(self, GameRow, sql, &request_key.0[..])?.pop().map(stored_game).transpose()
    }

    pub async fn event_caused_by(&self, id: GameId, request_key: Digest) -> Result<Option<Event>> {
        let sql = "SELECT event FROM events WHERE game_id = $1 AND request_key = $2";
        let row = fetch!(self, (String,), sql, id.to_string(), &request_key.0[..])?.pop();
        row.map(|(event,)| parse(&event)).transpose()
    }

    pub async fn was_deleted_by(&self, id: GameId, request_key: Digest) -> Result<bool> {
        let sql = "SELECT game_id FROM deletions WHERE game_id = $1 AND request_key = $2";
        Ok(!fetch!(self, (String,), sql, id.to_string(), &request_key.0[..])?.is_empty())
    }

    /// Events that are known to have been committed; if they are missing, the game was deleted.
    pub async fn events(&self, id: GameId, versions: RangeInclusive<i32>) -> Result<Vec<Event>> {
        let sql = "SELECT event FROM events WHERE game_id = $1 AND version BETWEEN $2 AND $3 \
                   ORDER BY version";
        let rows = fetch!(self, (String,), sql, id.to_string(), versions.start(), versions.end())?;
        if rows.len() != versions.count() {
            return Err(Failure::GameNotFound);
        }
        // A long game's JSON takes milliseconds to read.
        workers::run(move || rows.iter().map(|(event,)| parse(event)).collect()).await
    }

    /// The positions before `latest`'s that count for repetition, oldest first.
    pub async fn repetition_window(&self, id: GameId, latest: &Event) -> Result<Vec<String>> {
        let length = latest.state.repetition_window as i64;
        if length == 0 || latest.state.outcome.is_some() {
            return Ok(Vec::new());
        }
        let sql = "SELECT event FROM events WHERE game_id = $1 AND version <= $2 \
                   AND kind IN ('created', 'moved', 'resigned') \
                   ORDER BY version DESC LIMIT $3 OFFSET 1";
        let rows = fetch!(self, (String,), sql, id.to_string(), latest.version, length)?;
        rows.iter().rev().map(|(event,)| Ok(parse::<Event>(event)?.state.position)).collect()
    }

    /// The latest version of each of these games that exists.
    pub async fn versions(&self, ids: &[GameId]) -> Result<HashMap<GameId, i32>> {
        let rows: Vec<(String, i32)> = (self.attempt(async {
            with_pool!(&self.reads, pool => {
                let mut query = QueryBuilder::new("SELECT id, version FROM games WHERE id IN (");
                let mut list = query.separated(", ");
                for id in ids {
                    list.push_bind(id.to_string());
                }
                query.push(")");
                query.build_query_as().fetch_all(pool).await
            })
        }))
        .await?;
        rows.into_iter().map(|(id, version)| Ok((game_id(&id)?, version))).collect()
    }

    /// Games at their latest versions, newest first.
    pub async fn list(&self, filter: &Filter, limit: i32) -> Result<Vec<StoredGame>> {
        let rows: Vec<GameRow> = (self.attempt(async {
            with_pool!(&self.reads, pool => {
                let mut query = QueryBuilder::new(
                    "SELECT id, setup, event FROM games \
                     JOIN events ON game_id = id AND events.version = games.version WHERE TRUE",
                );
                if let Some(id) = filter.older_than {
                    query.push(" AND id < ").push_bind(id.to_string());
                }
                if let Some(variant) = filter.variant {
                    query.push(" AND variant = ").push_bind(variant);
                }
                if let Some(is_over) = filter.is_over {
                    query.push(" AND games.is_over = ").push_bind(is_over);
                }
                if let Some(name) = &filter.player_name {
                    query.push(" AND (player_name_0 = ").push_bind(name);
                    query.push(" OR player_name_1 = ").push_bind(name).push(")");
                }
                query.push(" ORDER BY id DESC LIMIT ").push_bind(limit);
                query.build_query_as().fetch_all(pool).await
            })
        }))
        .await?;
        rows.into_iter().map(stored_game).collect()
    }

    /// Some of the games that have been waiting for `due` since `cutoff`, longest first, with their
    /// versions.
    pub async fn due(&self, due: Due, cutoff: Millis) -> Result<Vec<(GameId, i32)>> {
        let sql = match due {
            Due::Flag => {
                "SELECT id, version FROM games WHERE flag_time <= $1 ORDER BY flag_time LIMIT 1000"
            }
            Due::BotMove => {
                "SELECT id, version FROM games WHERE bot_to_move AND update_time <= $1 \
                 ORDER BY update_time LIMIT 1000"
            }
            Due::Expiry => {
                "SELECT id, version FROM games WHERE NOT is_over AND flag_time IS NULL \
                 AND update_time <= $1 ORDER BY update_time LIMIT 1000"
            }
        };
        let rows = fetch!(self, (String, i32), sql, cutoff)?;
        rows.into_iter().map(|(id, version)| Ok((game_id(&id)?, version))).collect()
    }
}

fn stored_game((id, setup, event): GameRow) -> Result<StoredGame> {
    Ok(StoredGame { id: game_id(&id)?, setup: Arc::new(parse(&setup)?), event: parse(&event)? })
}

fn game_id(text: &str) -> Result<GameId> {
    GameId::parse(text).ok_or_else(|| Failure::internal("a stored game id is damaged"))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    // The message could quote a secret, so only its place is logged.
    serde_json::from_str(json).map_err(|cause| {
        Failure::internal(format_args!("stored JSON is damaged at byte {}", cause.column()))
    })
}
