//! Finding games: by a filter, or by what they wait for.

use std::collections::BTreeSet;

use boardhouse::Seat;
use sqlx::{AssertSqlSafe, SqlitePool};

use super::{Pool, Store, is_damage};
use crate::failure::Result;
use crate::game::Snapshot;
use crate::secrets::{GameId, PlayerId};
use crate::time::Millis;

/// Which games to list.
pub struct Filter {
    pub older_than: Option<GameId>,
    pub variant: Option<&'static str>,
    pub is_over: Option<bool>,
    pub player_name: Option<String>,
}

/// What a game may be waiting for the server to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Due {
    /// A flag fall, or the end of the wait for an open seat.
    Deadline,
    /// A bot's move, or a pass.
    Move,
    Expiry,
    /// Of a game that is over.
    Deletion,
}

fn by_name(name: &str) -> String {
    format!("name:{name}")
}

pub(super) fn by_player(id: PlayerId) -> String {
    format!("player:{id}")
}

/// Each `who` and `variant` under which a game is listed.
pub(super) fn listings_of(snapshot: &Snapshot) -> Vec<(String, String)> {
    let names = Seat::BOTH.into_iter().filter_map(|seat| snapshot.player(seat).name.as_deref());
    let filters: BTreeSet<_> = names.map(by_name).chain([String::new()]).collect();
    let variant = snapshot.setup.variant.as_str();
    let filters = filters.into_iter().flat_map(move |who| [(who.clone(), ""), (who, variant)]);
    let all = filters.chain(snapshot.player_ids().map(|id| (by_player(id), "")));
    all.map(|(who, variant)| (who, variant.into())).collect()
}

impl Store {
    /// The ids of the games that pass a filter, newest first.
    pub async fn list(&self, filter: &Filter, limit: i32) -> Result<Vec<GameId>> {
        const AFTER_EVERY_ID: &str = "g";
        let sql = "
            SELECT game_id FROM (
                SELECT game_id FROM listings WHERE who = $1 AND variant = $2 AND is_over = $3
                AND game_id < $5 ORDER BY game_id DESC LIMIT $6
            ) AS one UNION SELECT game_id FROM (
                SELECT game_id FROM listings WHERE who = $1 AND variant = $2 AND is_over = $4
                AND game_id < $5 ORDER BY game_id DESC LIMIT $6
            ) AS other ORDER BY game_id DESC LIMIT $6";
        let who = filter.player_name.as_deref().map(by_name).unwrap_or_default();
        let variant = filter.variant.unwrap_or_default();
        let [one, other] = filter.is_over.map_or([false, true], |state| [state; 2]);
        let before = filter.older_than.map_or(AFTER_EVERY_ID.into(), |id| id.to_string());
        let rows = fetch!(self, (String,), sql, &who, variant, one, other, &before, limit)?;
        Ok(rows.iter().filter_map(|(id,)| GameId::parse(id)).collect())
    }

    /// How many games are not over.
    pub async fn active_games(&self) -> Result<i64> {
        let sql =
            "SELECT count(*) FROM listings WHERE who = '' AND variant = '' AND is_over = FALSE";
        Ok(fetch!(self, (i64,), sql)?[0].0)
    }

    /// Games that have been waiting for `due` since `cutoff`, longest first, with their versions.
    pub async fn due(&self, due: Due, cutoff: Millis, limit: usize) -> Result<Vec<(GameId, i32)>> {
        let which = match due {
            Due::Deadline => "flag_time <= $1 ORDER BY flag_time",
            Due::Move => "bot_to_move AND update_time <= $1 ORDER BY update_time",
            Due::Expiry => {
                "NOT is_over AND flag_time IS NULL AND update_time <= $1 ORDER BY update_time"
            }
            // An id begins with the time of creation, so this passes over few games, and needs no index.
            Due::Deletion => &format!(
                "id < '{:012x}' AND is_over AND update_time <= $1 ORDER BY id",
                cutoff.max(0)
            ),
        };
        let whole = async {
            let sql =
                AssertSqlSafe(format!("SELECT id, version FROM games WHERE {which} LIMIT $2"));
            with_connection!(&self.reads, connection => {
                sqlx::query_as(sql).bind(cutoff).bind(limit as i64).fetch_all(connection).await
            })
        };
        let rows = self.attempt(async {
            match (whole.await, &self.reads) {
                (Err(error), Pool::Sqlite(pool)) if is_damage(&error) => {
                    due_around_damage(pool, which, cutoff, limit).await
                }
                (result, _) => result,
            }
        });
        let parse = |(id, version): (String, i32)| Some((GameId::parse(&id)?, version));
        Ok(rows.await?.into_iter().filter_map(parse).collect())
    }
}

/// Takes the rows' numbers from the index alone, and leaves out those that cannot be read.
async fn due_around_damage(
    pool: &SqlitePool,
    which: &str,
    cutoff: Millis,
    limit: usize,
) -> sqlx::Result<Vec<(String, i32)>> {
    let sql = AssertSqlSafe(format!("SELECT rowid FROM games WHERE {which}"));
    let numbers: Vec<i64> = sqlx::query_scalar(sql).bind(cutoff).fetch_all(pool).await?;
    let mut rows = Vec::new();
    for number in numbers {
        let row = sqlx::query_as("SELECT id, version FROM games WHERE rowid = $1").bind(number);
        rows.extend(row.fetch_one(pool).await.ok());
        if rows.len() == limit {
            break;
        }
    }
    Ok(rows)
}
