//! Players, their keys, and the order of their games' events.

use std::collections::HashMap;

use sqlx::Connection;

use super::Store;
use super::listings::by_player;
use crate::failure::{Failure, Result};
use crate::secrets::{Digest, GameId, PlayerId};

/// An event of one of a player's games.
pub struct PlayerEvent {
    /// Its place among the player's events. `None` for the latest of a game, as a snapshot.
    pub number: Option<i64>,
    pub game_id: GameId,
    pub version: i32,
    pub is_deletion: bool,
    /// Whether the game had no later event when this was read.
    pub is_latest: bool,
}

impl Store {
    /// Adds a player, unless one has this id.
    pub async fn add_player(&self, id: PlayerId, name: &str, key_hash: Digest) -> Result<()> {
        let sql = "INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.note_write(execute!(self, sql, id.to_string(), name, &key_hash.0[..]))
    }

    /// Gives a player this key, unless the player has had it before.
    pub async fn replace_key(&self, id: PlayerId, key_hash: Digest) -> Result<()> {
        let key_hash = &key_hash.0[..];
        let result = self.attempt(async {
            with_connection!(&self.writes, connection => {
                let mut transaction = connection.begin_with(self.writes.begin()).await?;
                let note = "INSERT INTO replacement_keys VALUES ($1) ON CONFLICT DO NOTHING";
                let noted = sqlx::query(note).bind(key_hash).execute(&mut *transaction).await?;
                if noted.rows_affected() > 0 {
                    let update = sqlx::query("UPDATE players SET key_hash = $1 WHERE id = $2");
                    update.bind(key_hash).bind(id.to_string()).execute(&mut *transaction).await?;
                }
                transaction.commit().await
            })
        });
        let result = self.note_write(result.await);
        self.announce([id]);
        result
    }

    pub async fn player_name(&self, id: PlayerId) -> Result<String> {
        let row =
            fetch!(self, (String,), "SELECT name FROM players WHERE id = $1", id.to_string())?;
        row.into_iter().next().map(|(name,)| name).ok_or(Failure::PlayerNotFound)
    }

    pub async fn player_with_key(&self, key_hash: Digest) -> Result<PlayerId> {
        let sql = "SELECT id FROM players WHERE key_hash = $1";
        let row = fetch!(self, (String,), sql, &key_hash.0[..])?.pop();
        row.and_then(|(id,)| PlayerId::parse(&id)).ok_or(Failure::BadPlayerKey)
    }

    /// The number of each player's latest event, or 0.
    pub async fn latest_numbers(&self, ids: &[PlayerId]) -> Result<HashMap<PlayerId, i64>> {
        let sql = "SELECT id, (SELECT coalesce(max(number), 0) FROM player_events \
                   WHERE player_id = id) FROM players WHERE id IN ";
        let rows = fetch_by_ids!(self, (String, i64), sql, ids)?;
        Ok(rows.iter().filter_map(|(id, number)| Some((PlayerId::parse(id)?, *number))).collect())
    }

    /// The number of a player's latest event, and the games that were unfinished at that moment.
    pub async fn unfinished_games(&self, id: PlayerId) -> Result<(i64, Vec<PlayerEvent>)> {
        let sql = "
            SELECT latest, game_id,
                (SELECT max(version) FROM player_events WHERE game_id = listings.game_id)
            FROM (
                SELECT coalesce(max(number), 0) AS latest FROM player_events WHERE player_id = $1
            ) AS numbers
            LEFT JOIN listings ON who = $2 AND variant = '' AND is_over = FALSE ORDER BY game_id";
        let rows =
            fetch!(self, (i64, Option<String>, Option<i32>), sql, id.to_string(), by_player(id))?;
        let latest = rows[0].0;
        let game = |(_, game_id, version): (_, Option<String>, _)| {
            let (game_id, version) = (GameId::parse(&game_id?)?, version?);
            Some(PlayerEvent {
                number: None,
                game_id,
                version,
                is_deletion: false,
                is_latest: true,
            })
        };
        Ok((latest, rows.into_iter().filter_map(game).collect()))
    }

    /// A player's events after this number. There are none once the key has been replaced.
    pub async fn player_events(
        &self,
        id: PlayerId,
        key_hash: Digest,
        after: i64,
        limit: usize,
    ) -> Result<Vec<PlayerEvent>> {
        let sql = "
            SELECT number, game_id, version, earlier, is_deletion,
                version = (SELECT max(version) FROM player_events WHERE game_id = own.game_id)
            FROM player_events AS own WHERE player_id = $1 AND number > $2
            AND EXISTS (SELECT 1 FROM players WHERE key_hash = $3) ORDER BY number LIMIT $4";
        type Row = (i64, String, i32, i32, bool, bool);
        let rows = fetch!(self, Row, sql, id.to_string(), after, &key_hash.0[..], limit as i64)?;
        let events = |(number, game_id, version, earlier, is_deletion, is_latest): Row| {
            let game_id = GameId::parse(&game_id)?;
            let unseen = (0..=earlier).rev().filter(move |&back| number - i64::from(back) > after);
            Some(unseen.map(move |back| PlayerEvent {
                number: Some(number - i64::from(back)),
                game_id,
                version: version - back,
                is_deletion,
                is_latest: is_latest && back == 0,
            }))
        };
        Ok(rows.into_iter().filter_map(events).flatten().take(limit).collect())
    }
}
