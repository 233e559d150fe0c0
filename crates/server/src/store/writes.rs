//! Adding events.

use std::sync::Arc;

use serde::Serialize;
use sqlx::{Connection, QueryBuilder};

use super::listings::listings_of;
use super::{Backend, Pool, Store, failure, is_damage};
use crate::failure::Result;
use crate::game::{Event, EventKind, Snapshot};
use crate::secrets::Digest;

/// Far fewer parameters than either database allows in a statement.
const ROWS_PER_STATEMENT: usize = 1000;
const INSERT_EVENTS: &str = "INSERT INTO events (game_id, version, request_key, kind, event_time, \
                             flag_time, bot_to_move, is_over, event) ";

/// Inserts a row for each item.
macro_rules! insert_all {
    ($transaction:ident, $insert:expr, $items:expr, $bind:expr) => {
        for chunk in $items.chunks(ROWS_PER_STATEMENT) {
            let mut query = QueryBuilder::new($insert);
            let _: &QueryBuilder<_> = query.push_values(chunk, $bind);
            query.build().execute(&mut *$transaction).await?;
        }
    };
}

/// An event on its way into the log.
pub(super) struct EventRow {
    game_id: String,
    snapshot: Arc<Snapshot>,
    /// The events that a new game has before this one.
    earlier: Vec<Event>,
    request_key: Option<Digest>,
}

impl EventRow {
    fn is_creation(&self) -> bool {
        self.snapshot.version() == self.snapshot.setup.created_version()
    }

    fn is_join(&self) -> bool {
        self.snapshot.event.kind == EventKind::Joined
    }

    /// Whether the event, with its triggers, is all that there is to write.
    fn is_plain(&self) -> bool {
        !self.is_creation() && !self.is_join() && self.snapshot.player_ids().next().is_none()
    }

    fn request_key(&self) -> Option<&[u8]> {
        self.request_key.as_ref().map(|key| &key.0[..])
    }
}

impl Store {
    /// Commits a snapshot's event, and with a new game its `earlier` ones. The answer is false, with
    /// nothing changed, if its version or its request key is taken or its game is gone. A game has
    /// one append under way at most.
    pub async fn append(
        &self,
        earlier: Vec<Event>,
        snapshot: &Arc<Snapshot>,
        request_key: Option<Digest>,
    ) -> Result<bool> {
        let id = snapshot.id;
        let row =
            EventRow { game_id: id.to_string(), snapshot: snapshot.clone(), earlier, request_key };
        let result = match &self.sharing {
            Backend::Alone(writer) => writer.write(row).await,
            Backend::Shared(_) => self.attempt(insert_beside_others(&self.writes, row)).await,
        };
        self.announce(std::iter::once(id).chain(snapshot.player_ids()));
        self.note_write(result).map_err(|failure| failure.of_game(id))
    }
}

/// Inserts one row, where another replica may be deleting its game at that very moment.
async fn insert_beside_others(pool: &Pool, row: EventRow) -> sqlx::Result<bool> {
    match insert(pool, &[row]).await {
        Err(sqlx::Error::Database(error)) if error.is_foreign_key_violation() => Ok(false),
        result => Ok(result?[0]),
    }
}

/// Commits rows of different games together, and says of each whether it went in. If one game is
/// damaged, the others go in without it.
pub(super) async fn insert_group(pool: &Pool, rows: &[EventRow]) -> Vec<Result<bool>> {
    match insert(pool, rows).await {
        Ok(inserted) => inserted.into_iter().map(Ok).collect(),
        Err(error) if is_damage(&error) => {
            let mut results = Vec::new();
            for row in rows.chunks(1) {
                results.push(insert(pool, row).await.map(|one| one[0]).map_err(failure));
            }
            results
        }
        Err(error) => vec![Err(failure(error)); rows.len()],
    }
}

async fn insert(any_pool: &Pool, rows: &[EventRow]) -> sqlx::Result<Vec<bool>> {
    let inserted: Vec<String> = with_connection!(any_pool, connection => {
        let mut events = QueryBuilder::new(INSERT_EVENTS);
        events.push("SELECT * FROM (").push_values(rows, |mut values, row| {
            let Snapshot { event, .. } = &*row.snapshot;
            values.push_bind(&row.game_id).push_bind(event.version).push_bind(row.request_key());
            values.push_bind(event.kind.name()).push_bind(event.time);
            values.push_bind(row.snapshot.deadline()).push_bind(row.snapshot.is_servers_turn());
            values.push_bind(row.snapshot.is_over()).push_bind(json(event));
        });
        events.push(
            ") AS given WHERE EXISTS (SELECT 1 FROM games WHERE id = given.column1 \
             AND version >= given.column2 - 1) ON CONFLICT DO NOTHING RETURNING game_id",
        );
        if rows.iter().all(EventRow::is_plain) {
            // A single statement is its own transaction, and has committed when its rows run out.
            events.build_query_scalar().fetch_all(connection).await?
        } else {
            let mut transaction = connection.begin_with(any_pool.begin()).await?;
            if rows.iter().any(EventRow::is_creation) {
                let mut games =
                    QueryBuilder::new("INSERT INTO games (id, request_key, variant, version, setup) ");
                games.push_values(rows.iter().filter(|row| row.is_creation()), |mut values, row| {
                    let Snapshot { setup, event, .. } = &*row.snapshot;
                    values.push_bind(&row.game_id).push_bind(row.request_key());
                    values.push_bind(&setup.variant).push_bind(event.version).push_bind(json(&**setup));
                });
                games.push(" ON CONFLICT DO NOTHING RETURNING id");
                let created = games.build_query_scalar().fetch_all(&mut *transaction).await?;
                let earlier = earlier_events(among(rows, &created));
                insert_all!(transaction, INSERT_EVENTS, earlier, |mut values, (game_id, event)| {
                    values.push_bind(*game_id).push_bind(event.version).push("NULL");
                    values.push_bind(event.kind.name()).push_bind(event.time);
                    values.push("NULL, FALSE, FALSE").push_bind(json(event));
                });
            }
            let inserted = events.build_query_scalar().fetch_all(&mut *transaction).await?;

            let mut listings = Vec::new();
            for row in among(rows, &inserted).filter(|row| row.is_creation() || row.is_join()) {
                if row.is_join() {
                    let forget = sqlx::query("DELETE FROM listings WHERE game_id = $1");
                    forget.bind(&row.game_id).execute(&mut *transaction).await?;
                }
                listings.extend(listings_of(&row.snapshot).map(|listing| (row, listing)));
            }
            let sql = "INSERT INTO listings (who, variant, is_over, game_id) ";
            insert_all!(transaction, sql, listings, |mut values, (row, (who, variant))| {
                values.push_bind(who).push_bind(*variant);
                values.push_bind(row.snapshot.is_over()).push_bind(&row.game_id);
            });

            let sql = "INSERT INTO player_events (player_id, game_id, version) ";
            let player_events = player_events(among(rows, &inserted));
            insert_all!(transaction, sql, player_events, |mut values, (player, game, version)| {
                values.push_bind(player).push_bind(*game).push_bind(*version);
            });
            transaction.commit().await?;
            inserted
        }
    });
    Ok(rows.iter().map(|row| inserted.contains(&row.game_id)).collect())
}

fn among<'a>(rows: &'a [EventRow], game_ids: &'a [String]) -> impl Iterator<Item = &'a EventRow> {
    rows.iter().filter(|row| game_ids.contains(&row.game_id))
}

fn earlier_events<'a>(rows: impl Iterator<Item = &'a EventRow>) -> Vec<(&'a str, &'a Event)> {
    rows.flat_map(|row| row.earlier.iter().map(|event| (row.game_id.as_str(), event))).collect()
}

/// Sorted by player, so that replicas lock players in one order and cannot deadlock.
fn player_events<'a>(rows: impl Iterator<Item = &'a EventRow>) -> Vec<(String, &'a str, i32)> {
    let mut entries = Vec::new();
    for row in rows {
        for player in row.snapshot.player_ids() {
            let events = row.earlier.iter().chain([&row.snapshot.event]);
            entries.extend(events.map(|event| (player.to_string(), &*row.game_id, event.version)));
        }
    }
    entries.sort_unstable();
    entries
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}
