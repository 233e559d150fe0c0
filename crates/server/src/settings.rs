//! The flags of `boardhouse serve`.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use ipnet::IpNet;

use crate::bots::NamedBot;

const DEFAULT_RATE_LIMIT: u32 = 100;
const ACCESS: &str = "Access";
const LIMITS: &str = "Limits";
const OPERATION: &str = "Operation";

/// How to serve. It has no `Debug`, since it holds secrets.
#[derive(clap::Args)]
pub struct Settings {
    /// Where to listen; port 0 picks a free one
    #[arg(long, env = "BOARDHOUSE_LISTEN", value_name = "HOST:PORT", value_parser = address)]
    #[arg(default_value = "127.0.0.1:50051")]
    pub(crate) listen: SocketAddr,

    /// The path of a SQLite file, a postgres:// URL, or libpq's key=value pairs
    #[arg(long, env = "BOARDHOUSE_DATABASE", value_name = "PATH|URL", hide_env_values = true)]
    #[arg(default_value = "boardhouse.db")]
    pub(crate) database: String,

    /// The most connections to PostgreSQL
    #[arg(long, env = "BOARDHOUSE_DATABASE_CONNECTIONS", value_name = "COUNT")]
    #[arg(default_value_t = 16, value_parser = value_parser!(u32).range(2..=1000))]
    pub(crate) database_connections: u32,

    /// Offer an agent as a bot, such as quick=mcts:simulations=200; repeat it for several
    #[arg(long = "bot", env = "BOARDHOUSE_BOT", value_name = "NAME=SPEC", hide_env_values = true)]
    pub(crate) bots: Vec<NamedBot>,

    /// Do not serve the browser board
    #[arg(long, env = "BOARDHOUSE_NO_WEB", value_parser = BoolishValueParser::new())]
    pub(crate) no_web: bool,

    /// A key that callers must send, of at least 16 characters; separate several by commas
    #[arg(long = "api-key", env = "BOARDHOUSE_API_KEY", value_name = "KEY", value_delimiter = ',')]
    #[arg(hide_env_values = true, help_heading = ACCESS)]
    pub(crate) api_keys: Vec<String>,

    /// Let callers without a key do all but what is the operator's, such as listing games
    #[arg(long, env = "BOARDHOUSE_ALLOW_ANONYMOUS", value_parser = BoolishValueParser::new())]
    #[arg(help_heading = ACCESS)]
    pub(crate) allow_anonymous: bool,

    /// Another origin whose pages may call, or *; separate several by commas
    #[arg(long = "allow-origin", env = "BOARDHOUSE_ALLOW_ORIGIN", value_name = "ORIGIN")]
    #[arg(value_delimiter = ',', value_parser = origin, help_heading = ACCESS)]
    pub(crate) allowed_origins: Vec<String>,

    /// A proxy whose X-Forwarded-For names the client, such as 10.0.0.0/8; separate several by commas
    #[arg(long = "trusted-proxy", env = "BOARDHOUSE_TRUSTED_PROXY", value_name = "NETWORK")]
    #[arg(value_delimiter = ',', value_parser = network, help_heading = ACCESS)]
    pub(crate) trusted_proxies: Vec<IpNet>,

    /// Serve TLS with this certificate chain, in PEM
    #[arg(long, env = "BOARDHOUSE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    #[arg(help_heading = ACCESS)]
    pub(crate) tls_cert: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, env = "BOARDHOUSE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    #[arg(help_heading = ACCESS)]
    pub(crate) tls_key: Option<PathBuf>,

    /// Calls a second from one address without a key; 0 is no limit [default: 100, or 0 on loopback without a trusted proxy]
    #[arg(long, env = "BOARDHOUSE_RATE_LIMIT", value_name = "CALLS", help_heading = LIMITS)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    rate_limit: Option<u32>,

    /// What one address without a key may store in a day; 0 is no limit
    #[arg(long, env = "BOARDHOUSE_MAX_STORED_MIB", value_name = "MIB", default_value = "100")]
    #[arg(value_parser = amount, help_heading = LIMITS)]
    pub(crate) max_stored_mib: f64,

    /// Open watches in all
    #[arg(long, env = "BOARDHOUSE_MAX_WATCHES", value_name = "COUNT", default_value_t = 20_000)]
    #[arg(value_parser = value_parser!(u32).range(..=10_000_000), help_heading = LIMITS)]
    pub(crate) max_watches: u32,

    /// Open watches from one address without a key, while there is a rate limit
    #[arg(long, env = "BOARDHOUSE_MAX_WATCHES_PER_ADDRESS", value_name = "COUNT")]
    #[arg(default_value_t = 200, help_heading = LIMITS)]
    #[arg(value_parser = value_parser!(u32).range(..=10_000_000))]
    pub(crate) max_watches_per_address: u32,

    /// Abort a game when it reaches this many moves
    #[arg(long, env = "BOARDHOUSE_MAX_MOVES", value_name = "COUNT", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(i32).range(1..=100_000), help_heading = LIMITS)]
    pub(crate) max_moves: i32,

    /// Open batches for training; an address with a rate limit gets an eighth of each --max-batch flag
    #[arg(long, env = "BOARDHOUSE_MAX_BATCHES", value_name = "COUNT", default_value_t = 64)]
    #[arg(value_parser = value_parser!(u32).range(..=10_000), help_heading = LIMITS)]
    pub(crate) max_batches: u32,

    /// Games in all of those batches
    #[arg(
        long,
        env = "BOARDHOUSE_MAX_BATCH_ROWS",
        value_name = "COUNT",
        default_value_t = 131_072
    )]
    #[arg(value_parser = value_parser!(u32).range(..=100_000_000), help_heading = LIMITS)]
    pub(crate) max_batch_rows: u32,

    /// Memory for those batches and their replies
    #[arg(long, env = "BOARDHOUSE_MAX_BATCH_MIB", value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000), help_heading = LIMITS)]
    pub(crate) max_batch_mib: u32,

    /// Free a batch whose client has sent or read nothing for this long
    #[arg(long, env = "BOARDHOUSE_BATCH_TIMEOUT", value_name = "TIME", value_parser = duration)]
    #[arg(default_value = "30m", help_heading = LIMITS)]
    pub(crate) batch_timeout: Duration,

    /// End a game without a clock when it has been idle this long, such as 30days [default: never]
    #[arg(long, env = "BOARDHOUSE_EXPIRE_AFTER", value_name = "TIME", value_parser = duration)]
    #[arg(help_heading = LIMITS)]
    pub(crate) expire_after: Option<Duration>,

    /// Delete a game when it has been over this long, such as 90days [default: never]
    #[arg(long, env = "BOARDHOUSE_DELETE_AFTER", value_name = "TIME", value_parser = duration)]
    #[arg(help_heading = LIMITS)]
    pub(crate) delete_after: Option<Duration>,

    /// How long a watch may be silent
    #[arg(long, env = "BOARDHOUSE_HEARTBEAT", value_name = "TIME", value_parser = duration)]
    #[arg(default_value = "15s", help_heading = OPERATION)]
    pub(crate) heartbeat: Duration,

    /// How long calls may take to finish after SIGINT or SIGTERM
    #[arg(long, env = "BOARDHOUSE_SHUTDOWN_TIMEOUT", value_name = "TIME", value_parser = duration)]
    #[arg(default_value = "5s", help_heading = OPERATION)]
    pub(crate) shutdown_timeout: Duration,

    /// Serve Prometheus metrics here, at /metrics [default: nowhere]
    #[arg(long, env = "BOARDHOUSE_METRICS_LISTEN", value_name = "HOST:PORT")]
    #[arg(value_parser = address, help_heading = OPERATION)]
    pub(crate) metrics_listen: Option<SocketAddr>,

    /// The form of the log, on standard error
    #[arg(long, env = "BOARDHOUSE_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(ignore_case = true, help_heading = OPERATION)]
    pub(crate) log_format: LogFormat,

    /// error, warn, info, or debug, which logs every call and event
    #[arg(long, env = "BOARDHOUSE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    #[arg(help_heading = OPERATION)]
    pub(crate) log_level: tracing::Level,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl Settings {
    pub(crate) fn is_on_loopback(&self) -> bool {
        self.listen.ip().to_canonical().is_loopback()
    }

    pub(crate) fn rate_limit(&self) -> Option<NonZero<u32>> {
        let is_private = self.is_on_loopback() && self.trusted_proxies.is_empty();
        NonZero::new(self.rate_limit.unwrap_or(if is_private { 0 } else { DEFAULT_RATE_LIMIT }))
    }

    /// Without a rate limit an address may stand for many clients, and so has no small limits either.
    pub(crate) fn per_address(&self, limit: usize) -> Option<usize> {
        self.rate_limit().map(|_| limit)
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let advice = |cause| format!("{cause}; write it like 127.0.0.1:50051 or 0.0.0.0:50051");
    let addresses = text.trim().to_socket_addrs().map_err(|cause| advice(cause.to_string()))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| advice("it has no address".into()))
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(1)..Duration::from_secs(u32::MAX.into());
    let duration = humantime::parse_duration(text).ok().filter(|time| allowed.contains(time));
    duration.ok_or("write a time above zero with its unit, such as 500ms, 15s, 2h or 30days")
}

fn amount(text: &str) -> Result<f64, &'static str> {
    let amount = text.trim().parse().ok().filter(|&amount| amount >= 0.0);
    amount.ok_or("write a number that is not negative")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "write an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

/// An origin as a browser sends it.
fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '*']);
    if origin == "*" || origin.split_once("://").is_some_and(|(_, host)| is_host(host)) {
        Ok(origin)
    } else {
        Err("write it like https://play.example.com, with no path")
    }
}
