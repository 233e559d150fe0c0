//! Reads the keys of a connection string, and the `PG` variables, as libpq does. What libpq would
//! honour and this server cannot is refused, since sqlx would ignore it.
//!
//! No message quotes a value, which may be a password or a misplaced part of one.

use std::collections::BTreeMap;
use std::env;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use super::syntax;
use super::tunnel::Tunnel;
use crate::store::QUERY_TIMEOUT;

/// sqlx honours these, and their variables.
const PASSED_ON: &[&str] = &[
    "user",
    "password",
    "dbname",
    "application_name",
    "options",
    "sslcert",
    "sslkey",
    "statement-cache-capacity",
];
/// The server's text is always UTF-8, and its heartbeat detects a silent host sooner than TCP does.
const SUPERSEDED: &[&str] = &[
    "client_encoding",
    "fallback_application_name",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
];
/// Keys that are read here, with their variables.
const READ_HERE: &[(&str, &str)] = &[
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("passfile", "PGPASSFILE"),
    ("sslmode", "PGSSLMODE"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslrootcert", "PGSSLROOTCERT"),
];
/// Keys with their variables, and the only values that this server can honour.
const RESTRICTED: &[(&str, &str, &[&str])] = &[
    ("target_session_attrs", "PGTARGETSESSIONATTRS", &["any", "primary", "read-write"]),
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS", &["disable"]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", &["TLSv1.3"]),
    ("sslcertmode", "PGSSLCERTMODE", &["allow"]),
    ("sslcompression", "PGSSLCOMPRESSION", &["0"]),
    ("sslnegotiation", "PGSSLNEGOTIATION", &["postgres"]),
    ("sslsni", "PGSSLSNI", &["1"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("requiressl", "PGREQUIRESSL", &["0"]),
    ("service", "PGSERVICE", &[]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
];
/// What libpq finds in `~/.postgresql` when neither the key nor its variable is given.
const DEFAULT_FILES: &[(&str, &str, &str)] = &[
    ("sslrootcert", "PGSSLROOTCERT", "root.crt"),
    ("sslcrl", "PGSSLCRL", "root.crl"),
    ("sslcert", "PGSSLCERT", "postgresql.crt"),
    ("sslkey", "PGSSLKEY", "postgresql.key"),
];

/// Where and how to connect. It has no `Debug`, since it holds a password.
pub struct DatabaseUrl {
    /// In the order in which to try them.
    pub hosts: Vec<Host>,
    pub connect_timeout: Duration,
    /// Whether to pass over a primary that is read-only, as well as a standby.
    pub must_be_writable: bool,
    /// Whether certificates are verified against the operator's roots alone.
    pub has_own_roots: bool,
    pub passfile: Option<String>,
}

pub struct Host {
    pub options: PgConnectOptions,
    /// Another way there, if its certificate need not be verified.
    pub tunnel: Option<Tunnel>,
}

impl DatabaseUrl {
    pub fn parse(url: &str) -> anyhow::Result<DatabaseUrl> {
        let keys = Keys::of(url)?;
        let hosts = keys.hosts()?;
        keys.refuse_unsupported()?;
        let seconds = keys.get("connect_timeout").map(str::parse::<u32>).transpose();
        let seconds = seconds.context("connect_timeout is a number of seconds")?;
        Ok(DatabaseUrl {
            connect_timeout: (seconds.filter(|&seconds| seconds > 0))
                .map_or(QUERY_TIMEOUT, |seconds| Duration::from_secs(seconds.into())),
            must_be_writable: keys.get("target_session_attrs") == Some("read-write"),
            has_own_roots: keys.own_roots().is_some()
                && matches!(keys.ssl_mode(), Ok(PgSslMode::VerifyCa | PgSslMode::VerifyFull)),
            passfile: keys.get("passfile").filter(|file| !file.contains('\0')).map(str::to_owned),
            hosts,
        })
    }
}

/// Every part of a connection string under its key, with the variables and default files for what it leaves out.
struct Keys(BTreeMap<String, String>);

impl Keys {
    fn of(url: &str) -> anyhow::Result<Keys> {
        let mut keys = Keys(BTreeMap::new());
        let restricted = RESTRICTED.iter().map(|&(key, variable, _)| (key, variable));
        for (key, variable) in READ_HERE.iter().copied().chain(restricted) {
            keys.set(key, &env::var(variable).unwrap_or_default());
        }
        for (key, value) in syntax::read(url)? {
            let (key, value) = in_libpq_terms(&key, &value);
            match keys.get(key).filter(|_| key == "options") {
                Some(earlier) => keys.set(key, &format!("{earlier} {value}")),
                None => keys.set(key, value),
            }
        }
        for &(key, variable, name) in DEFAULT_FILES {
            if keys.get(key).is_none()
                && env::var_os(variable).is_none()
                && let Some(file) = env::home_dir().map(|home| home.join(".postgresql").join(name))
                && file.exists()
            {
                keys.set(key, &file.to_string_lossy());
            }
        }
        Ok(keys)
    }

    fn set(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.0.insert(key.into(), value.into());
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    fn list(&self, key: &str) -> Vec<&str> {
        self.get(key).map_or_else(Vec::new, |text| text.split(',').collect())
    }

    fn refuse_unsupported(&self) -> anyhow::Result<()> {
        for (key, value) in &self.0 {
            let key = key.as_str();
            match RESTRICTED.iter().find(|(name, ..)| *name == key) {
                Some((_, variable, [])) => bail!("{key} (or {variable}) is not supported"),
                Some((_, variable, values)) => ensure!(
                    values.contains(&value.as_str()),
                    "{key} (or {variable}) is supported only as {}",
                    values.join(" or ")
                ),
                None if key == "sslpassword" => {
                    bail!("sslpassword is not supported; decrypt the key with `openssl pkey`")
                }
                None => ensure!(
                    is_passed_on(key)
                        || SUPERSEDED.contains(&key)
                        || READ_HERE.iter().any(|(name, _)| *name == key),
                    "the key {key:?} is misspelt or not supported"
                ),
            }
        }
        Ok(())
    }

    fn own_roots(&self) -> Option<&str> {
        self.get("sslrootcert").filter(|&roots| roots != "system")
    }

    fn ssl_mode(&self) -> anyhow::Result<PgSslMode> {
        let asks_for_system_roots = self.get("sslrootcert") == Some("system");
        let default = if asks_for_system_roots { "verify-full" } else { "prefer" };
        let Ok(mode) = self.get("sslmode").unwrap_or(default).parse() else {
            bail!(
                "sslmode (or PGSSLMODE) is disable, allow, prefer, require, verify-ca or verify-full"
            )
        };
        // Anybody can get a certificate from a public authority, so only its name proves anything.
        match (mode, self.own_roots()) {
            (PgSslMode::VerifyFull, _) => Ok(mode),
            _ if asks_for_system_roots => bail!("sslrootcert=system needs sslmode=verify-full"),
            (PgSslMode::VerifyCa, None) => bail!("sslmode=verify-ca needs sslrootcert"),
            (PgSslMode::Require, Some(_)) => Ok(PgSslMode::VerifyCa),
            _ => Ok(mode),
        }
    }

    fn hosts(&self) -> anyhow::Result<Vec<Host>> {
        let [hosts, addresses, ports] = ["host", "hostaddr", "port"].map(|key| self.list(key));
        let count = hosts.len().max(addresses.len()).max(1);
        ensure!(
            [hosts.len(), addresses.len()].iter().all(|length| [0, count].contains(length))
                && [0, 1, count].contains(&ports.len()),
            "host, hostaddr and port must list as many entries as each other, or port just one"
        );
        let mut found = Vec::new();
        for index in 0..count {
            let [host, address, port] =
                [hosts.get(index), addresses.get(index), ports.get(index).or(ports.first())]
                    .map(|entry| entry.copied().filter(|entry| !entry.is_empty()));
            let port = port.unwrap_or("5432");
            ensure!(
                port.parse::<u16>().is_ok(),
                "a port is no number; in a password, write / as %2F"
            );
            let place = [("host", host.or(address)), ("hostaddr", address), ("port", Some(port))];
            let options = self.options(&place)?;
            let is_socket = options.get_socket().is_some() || options.get_host().starts_with('/');
            let modes = match if is_socket { PgSslMode::Disable } else { self.ssl_mode()? } {
                // sqlx takes `allow` for `disable`, where libpq tries without TLS and then with it.
                PgSslMode::Allow => vec![PgSslMode::Disable, PgSslMode::Require],
                mode => vec![mode],
            };
            found.extend(modes.into_iter().map(|mode| Host {
                options: options.clone().ssl_mode(mode),
                tunnel: matches!(mode, PgSslMode::Prefer | PgSslMode::Require).then(|| {
                    Tunnel::new(&options, address, self.get("sslcert").zip(self.get("sslkey")))
                }),
            }));
        }
        Ok(found)
    }

    /// It goes by way of a URL, because only then does sqlx look for the host in `.pgpass`.
    fn options(&self, place: &[(&str, Option<&str>)]) -> anyhow::Result<PgConnectOptions> {
        let mut url = Url::parse("postgres://")?;
        url.query_pairs_mut()
            .extend_pairs(self.0.iter().filter(|(key, _)| is_passed_on(key)))
            .extend_pairs(place.iter().filter_map(|&(key, value)| Some((key, value?))));
        // PgBouncer refuses a client that sets it.
        let options = PgConnectOptions::from_url(&url)?.extra_float_digits(None);
        Ok(match self.own_roots() {
            Some(pem) if pem.trim().starts_with("-----BEGIN") => {
                options.ssl_root_cert_from_pem(pem.into())
            }
            Some(file) => options.ssl_root_cert(file),
            None => options.ssl_root_cert_from_pem(Vec::new()),
        })
    }
}

fn is_passed_on(key: &str) -> bool {
    PASSED_ON.contains(&key) || key.starts_with("options[")
}

/// libpq and sqlx both take a few other spellings.
fn in_libpq_terms<'a>(key: &'a str, value: &'a str) -> (&'a str, &'a str) {
    match (key, value) {
        ("ssl", "true") => ("sslmode", "require"),
        ("ssl-mode", _) => ("sslmode", value),
        ("ssl-root-cert" | "ssl-ca", _) => ("sslrootcert", value),
        ("ssl-cert", _) => ("sslcert", value),
        ("ssl-key", _) => ("sslkey", value),
        _ => (key, value),
    }
}
