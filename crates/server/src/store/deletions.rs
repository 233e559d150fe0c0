//! Deleting games, damaged ones too.

use sqlx::{Connection, SqlitePool};

use super::{Pool, Store, is_damage};
use crate::failure::Result;
use crate::secrets::{Digest, GameId, PlayerId};
use crate::time::{self, Millis};

/// Deletes a game in this transaction and commits it. Gives its players' ids, if it was there.
macro_rules! delete_in {
    ($transaction:expr, $deletion:expr) => {{
        let (mut transaction, Deletion { id, version, request_key }) = ($transaction, $deletion);
        let sql = "DELETE FROM games WHERE id = $1 AND version = coalesce($2, version)";
        let deleted = sqlx::query(sql).bind(id).bind(version).execute(&mut *transaction).await?;
        let mut players = None;
        if deleted.rows_affected() > 0 {
            let tell_players = sqlx::query_scalar::<_, String>(TELL_PLAYERS).bind(id);
            players = Some(tell_players.fetch_all(&mut *transaction).await?);
            for sql in FORGET_GAME {
                sqlx::query(sql).bind(id).execute(&mut *transaction).await?;
            }
            if let Some(key) = request_key {
                let remember = sqlx::query("INSERT INTO deletions VALUES ($1, $2, $3)");
                let remember = remember.bind(id).bind(&key.0[..]).bind(time::now());
                remember.execute(&mut *transaction).await?;
            }
        }
        transaction.commit().await.map(|()| players)
    }};
}

const TELL_PLAYERS: &str = "
    INSERT INTO player_events (player_id, game_id, version, is_deletion)
    SELECT player_id, game_id, max(version) + 1, TRUE FROM player_events WHERE game_id = $1
    GROUP BY player_id, game_id ORDER BY player_id RETURNING player_id";
const FORGET_GAME: [&str; 2] = [
    "DELETE FROM player_events WHERE game_id = $1 AND NOT is_deletion",
    "DELETE FROM listings WHERE game_id = $1",
];

struct Deletion {
    id: String,
    version: Option<i32>,
    request_key: Option<Digest>,
}

impl Store {
    /// Deletes a game if it is at `version`, and then gives the ids of its players.
    pub async fn delete(
        &self,
        id: GameId,
        version: Option<i32>,
        request_key: Option<Digest>,
    ) -> Result<Option<Vec<PlayerId>>> {
        let deletion = &Deletion { id: id.to_string(), version, request_key };
        let whole = async {
            with_connection!(&self.writes, connection => {
                delete_in!(connection.begin_with(self.writes.begin()).await?, deletion)
            })
        };
        let result = self.attempt(async {
            match (whole.await, &self.writes) {
                (Err(error), Pool::Sqlite(pool)) if is_damage(&error) => {
                    delete_around_damage(pool, deletion).await
                }
                (result, _) => result,
            }
        });
        let result = self.note_write(result.await).map_err(|failure| failure.of_game(id));
        self.announce([id]);
        let Some(players) = result? else { return Ok(None) };
        let players: Vec<_> = players.iter().filter_map(|text| PlayerId::parse(text)).collect();
        self.announce(players.iter().copied());
        Ok(Some(players))
    }

    pub async fn was_deleted_by(&self, id: GameId, request_key: Digest) -> Result<bool> {
        let sql = "SELECT game_id FROM deletions WHERE game_id = $1 AND request_key = $2";
        Ok(!fetch!(self, (String,), sql, id.to_string(), &request_key.0[..])?.is_empty())
    }

    pub async fn forget_deletions(&self, before: Millis) -> Result<()> {
        execute!(self, "DELETE FROM deletions WHERE delete_time < $1", before)
    }
}

/// SQLite cannot delete from a damaged page. The events there stay, with nothing that leads to them.
async fn delete_around_damage(
    pool: &SqlitePool,
    deletion: &Deletion,
) -> sqlx::Result<Option<Vec<String>>> {
    let mut connection = pool.acquire().await?;
    // Nobody else may write on it once it does not cascade.
    connection.close_on_drop();
    sqlx::query("PRAGMA foreign_keys = OFF").execute(&mut *connection).await?;
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    let sql = "SELECT version FROM games WHERE id = $1";
    let latest =
        sqlx::query_scalar(sql).bind(&deletion.id).fetch_optional(&mut *transaction).await?;
    let players = delete_in!(transaction, deletion)?;
    for version in 0..=latest.filter(|_| players.is_some()).unwrap_or(-1) {
        let delete = sqlx::query("DELETE FROM events WHERE game_id = $1 AND version = $2");
        let _ = delete.bind(&deletion.id).bind(version).execute(&mut *connection).await;
    }
    if players.is_some() {
        let delete = sqlx::query("DELETE FROM record_pages WHERE game_id = $1");
        let _ = delete.bind(&deletion.id).execute(&mut *connection).await;
    }
    Ok(players)
}
