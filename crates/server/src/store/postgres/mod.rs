//! PostgreSQL: any number of replicas on one primary.

mod connections;
mod peers;
mod syntax;
mod tunnel;
mod url;

use anyhow::{Context, anyhow};
use sqlx::migrate::{AppliedMigration, Migrate, MigrateError};
use sqlx::{Connection, PgConnection};

pub(super) use connections::Connections;
pub use peers::Peers;
pub(super) use syntax::is_connection_string;

use self::url::DatabaseUrl;
use super::{Backend, Pool, explain_migration, migrator};
use crate::failure::Failure;

const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/postgres/1.sql"),
    include_str!("../../../migrations/postgres/2.sql"),
    include_str!("../../../migrations/postgres/3.sql"),
];

/// The variables that sqlx must find, since it has no settings for them. `None` is to be unset.
pub fn variables(database: &str) -> Vec<(&'static str, Option<String>)> {
    let mut variables = Vec::new();
    if let Some(Ok(url)) = is_connection_string(database).then(|| DatabaseUrl::parse(database)) {
        // It would add every public authority to the operator's own.
        if url.has_own_roots {
            variables.extend([("SSL_CERT_FILE", Some("/dev/null".into())), ("SSL_CERT_DIR", None)]);
        }
        variables.push(("PGPASSFILE", url.passfile));
    }
    variables
}

pub(super) async fn open(url: &str, pool_size: u32) -> anyhow::Result<(Pool, Pool, Backend)> {
    let url = DatabaseUrl::parse(url).context("cannot use the PostgreSQL connection string")?;
    let (primary, mut connection) = connections::find_primary(&url).await?;
    connections::require_sessions(&primary, &mut connection).await?;
    migrate(&mut connection).await?;
    let encoding: String =
        sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut connection).await?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        tracing::warn!(encoding, "the database is not in UTF8, so it will refuse some names");
    }
    connection.close().await?;
    tracing::info!(host = primary.get_host(), port = primary.get_port(), "opened PostgreSQL");

    let connections = Connections::new(url, primary, pool_size);
    let (pool, peers) = (Pool::Postgres(connections.clone()), Peers::new(connections));
    Ok((pool.clone(), pool, Backend::Shared(peers)))
}

/// sqlx always begins by creating its table, which a role with only row privileges may not do. So it
/// is called only when there is work for it.
async fn migrate(connection: &mut PgConnection) -> anyhow::Result<()> {
    let migrator = migrator(MIGRATIONS);
    let applied =
        connection.list_applied_migrations(&migrator.table_name).await.unwrap_or_default();
    if let Some(later) = applied.iter().rfind(|done| !migrator.version_exists(done.version)) {
        return Err(explain_migration(MigrateError::VersionMissing(later.version)));
    }
    let checksums = applied.iter().map(|AppliedMigration { checksum, .. }| checksum);
    if checksums.eq(migrator.iter().map(|migration| &migration.checksum)) {
        return Ok(());
    }
    migrator.run(connection).await.map_err(|cause| {
        let (format, cause) = (MIGRATIONS.len(), explain_migration(cause));
        anyhow!(
            "cannot bring the database to format {format}, which takes its owner's role: {cause}"
        )
    })
}

/// The failure for an error that the data caused, and that no retry can therefore fix.
pub(super) fn lasting_failure(error: &sqlx::Error) -> Option<Failure> {
    let error: &sqlx::postgres::PgDatabaseError = error.as_database_error()?.try_downcast_ref()?;
    // https://www.postgresql.org/docs/current/errcodes-appendix.html
    match error.code() {
        "22P05" => Some(Failure::bad_argument(
            "some text has a character that the encoding of this server's database lacks",
        )),
        // Bad data, a broken constraint, or a value above a limit.
        code if ["22", "23", "54"].iter().any(|class| code.starts_with(class)) => {
            Some(Failure::internal(error))
        }
        _ => None,
    }
}
