//! Adding events.

use serde::Serialize;
use sqlx::{Connection, QueryBuilder};

use super::listings::listings_of;
use super::{Backend, Pool, RecordPage, Store, failure, is_damage};
use crate::failure::Result;
use crate::game::{EventKind, Snapshot};
use crate::secrets::{Digest, GameId, PlayerId};
use crate::time::Millis;

/// Far fewer parameters than either database allows in a statement.
const ROWS_PER_STATEMENT: usize = 1000;
/// What a row takes beside its text, with its entries in indexes, roughly.
const ROW_BYTES: usize = 200;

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

/// An event on its way into the log, with all that is written beside it.
pub struct EventRow {
    id: GameId,
    game_id: String,
    version: i32,
    request_key: Option<Digest>,
    kind: EventKind,
    time: Millis,
    deadline: Option<Millis>,
    is_servers_turn: bool,
    is_over: bool,
    event: String,
    creation: Option<Creation>,
    /// Each `who` and `variant`, if they are new.
    listings: Vec<(String, String)>,
    players: Vec<PlayerId>,
}

struct Creation {
    variant: String,
    setup: String,
    record: Vec<RecordPage>,
}

impl EventRow {
    /// Only a new game has a `record`.
    pub fn new(snapshot: &Snapshot, record: Vec<RecordPage>, request_key: Option<Digest>) -> Self {
        let Snapshot { id, setup, event, .. } = snapshot;
        let creation = (event.version == setup.created_version()).then(|| Creation {
            variant: setup.variant.clone(),
            setup: json(&**setup),
            record,
        });
        let has_new_players = creation.is_some() || event.kind == EventKind::Joined;
        EventRow {
            id: *id,
            game_id: id.to_string(),
            version: event.version,
            request_key,
            kind: event.kind,
            time: event.time,
            deadline: snapshot.deadline(),
            is_servers_turn: snapshot.is_servers_turn(),
            is_over: snapshot.is_over(),
            event: json(event),
            creation,
            listings: if has_new_players { listings_of(snapshot) } else { Vec::new() },
            players: snapshot.player_ids().collect(),
        }
    }

    /// What it adds to the database, roughly.
    pub fn bytes(&self) -> usize {
        let of_game = self.creation.as_ref().map_or(0, |Creation { setup, record, .. }| {
            let pages = record.iter().map(|page| ROW_BYTES + page.events.len());
            ROW_BYTES + setup.len() + pages.sum::<usize>()
        });
        ROW_BYTES * (1 + self.listings.len() + self.players.len()) + self.event.len() + of_game
    }

    /// Whether the event, with its triggers, is all that there is to write.
    fn is_plain(&self) -> bool {
        self.listings.is_empty() && self.players.is_empty()
    }

    fn request_key(&self) -> Option<&[u8]> {
        self.request_key.as_ref().map(|key| &key.0[..])
    }
}

impl Store {
    /// Commits an event, which the caller then announces. The answer is false, with nothing changed,
    /// if its version or its request key is taken or its game is gone. A game has one append under
    /// way at most.
    pub async fn append(&self, row: EventRow) -> Result<bool> {
        let id = row.id;
        let result = match &self.sharing {
            Backend::Alone(writer) => writer.write(row).await,
            Backend::Shared(_) => self.attempt(insert_beside_others(&self.writes, row)).await,
        };
        // It may have been committed all the same.
        self.note_write(result).inspect_err(|_| self.announce([id])).map_err(|it| it.of_game(id))
    }

    /// Stores an event again, whose clock has started late. Its `flag_time` stays early, which only
    /// makes the server look too soon.
    pub async fn amend(&self, snapshot: &Snapshot) -> Result<()> {
        let sql = "UPDATE events SET event = $1 WHERE game_id = $2 AND version = $3";
        execute!(self, sql, json(&snapshot.event), snapshot.id.to_string(), snapshot.version())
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
        let mut events = QueryBuilder::new(
            "INSERT INTO events (game_id, version, request_key, kind, event_time, flag_time, \
             bot_to_move, is_over, event) SELECT * FROM (",
        );
        events.push_values(rows, |mut values, row| {
            values.push_bind(&row.game_id).push_bind(row.version).push_bind(row.request_key());
            values.push_bind(row.kind.name()).push_bind(row.time).push_bind(row.deadline);
            values.push_bind(row.is_servers_turn).push_bind(row.is_over).push_bind(&row.event);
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
            if creations(rows.iter()).next().is_some() {
                let mut games =
                    QueryBuilder::new("INSERT INTO games (id, request_key, variant, version, setup) ");
                games.push_values(creations(rows.iter()), |mut values, (row, game)| {
                    values.push_bind(&row.game_id).push_bind(row.request_key());
                    values.push_bind(&game.variant).push_bind(row.version).push_bind(&game.setup);
                });
                games.push(" ON CONFLICT DO NOTHING RETURNING id");
                let created = games.build_query_scalar().fetch_all(&mut *transaction).await?;
                let pages: Vec<_> = creations(among(rows, &created))
                    .flat_map(|(row, game)| game.record.iter().map(move |page| (row, page)))
                    .collect();
                insert_all!(transaction, "INSERT INTO record_pages ", pages, |mut values, (row, page)| {
                    values.push_bind(&row.game_id).push_bind(page.first_version).push_bind(&page.events);
                });
            }
            let inserted = events.build_query_scalar().fetch_all(&mut *transaction).await?;

            let mut listings = Vec::new();
            for row in among(rows, &inserted) {
                if row.kind == EventKind::Joined {
                    let forget = sqlx::query("DELETE FROM listings WHERE game_id = $1");
                    forget.bind(&row.game_id).execute(&mut *transaction).await?;
                }
                listings.extend(row.listings.iter().map(|listing| (row, listing)));
            }
            let sql = "INSERT INTO listings (who, variant, is_over, game_id) ";
            insert_all!(transaction, sql, listings, |mut values, (row, (who, variant))| {
                values.push_bind(who).push_bind(variant).push_bind(row.is_over).push_bind(&row.game_id);
            });

            let sql = "INSERT INTO player_events (player_id, game_id, version, earlier) ";
            let player_events = player_events(among(rows, &inserted));
            insert_all!(transaction, sql, player_events, |mut values, (player, row)| {
                values.push_bind(player.to_string()).push_bind(&row.game_id).push_bind(row.version);
                values.push_bind(if row.creation.is_some() { row.version } else { 0 });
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

fn creations<'a>(
    rows: impl Iterator<Item = &'a EventRow>,
) -> impl Iterator<Item = (&'a EventRow, &'a Creation)> {
    rows.filter_map(|row| Some((row, row.creation.as_ref()?)))
}

/// Sorted by player, so that replicas lock players in one order and cannot deadlock.
fn player_events<'a>(rows: impl Iterator<Item = &'a EventRow>) -> Vec<(PlayerId, &'a EventRow)> {
    let mut entries: Vec<_> =
        rows.flat_map(|row| row.players.iter().map(move |&player| (player, row))).collect();
    entries.sort_unstable_by_key(|&(player, row)| (player, row.id));
    entries
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}
