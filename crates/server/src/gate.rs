//! What every call but a health check passes first: origin, rate, key and load.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use prometheus_client::metrics::gauge::Gauge;
use quick_cache::sync::Cache;
use tonic::{Code, Status};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tracing::{Instrument, Span, field};
use url::{Host, Position, Url};

use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::methods;
use crate::metrics::Metrics;
use crate::proxies::TrustedProxies;
use crate::secrets::Digest;
use crate::settings::Settings;
use crate::shares::{Share, Shares};

/// Calls that are being answered, not counting open watches.
pub const MAX_CALLS: u32 = 4096;
/// So that one address cannot take every place with requests that it never finishes sending.
const MAX_CALLS_PER_ADDRESS: usize = 128;
const REMEMBERED_ADDRESSES: usize = 50_000;
const MIN_KEY_LENGTH: usize = 16;
const MAX_LOGGED_HEADER_BYTES: usize = 128;

pub struct Gate {
    key_hashes: Vec<Digest>,
    allow_anonymous: bool,
    allowed_origins: Vec<String>,
    proxies: TrustedProxies,
    rate: Option<Quota>,
    rates: Cache<Client, Arc<DefaultDirectRateLimiter>>,
    calls: Shares,
    watches: Shares,
    metrics: Arc<Metrics>,
}

impl Gate {
    pub fn new(settings: &Settings, metrics: Arc<Metrics>) -> anyhow::Result<Gate> {
        let keys = || settings.api_keys.iter().map(|key| key.trim());
        ensure!(
            keys().all(|key| key.len() >= MIN_KEY_LENGTH && key.is_ascii()),
            "an API key needs at least {MIN_KEY_LENGTH} characters, all ASCII; \
             `openssl rand -hex 32` makes one"
        );
        ensure!(
            settings.is_on_loopback() || settings.allow_anonymous || keys().next().is_some(),
            "listening on {} needs --api-key, or --allow-anonymous to let anybody play",
            settings.listen
        );
        let watches_per_address = settings.per_address(settings.max_watches_per_address as usize);
        Ok(Gate {
            key_hashes: keys().map(Digest::of).collect(),
            allow_anonymous: settings.allow_anonymous,
            allowed_origins: settings.allowed_origins.clone(),
            proxies: TrustedProxies(settings.trusted_proxies.clone()),
            rate: settings.rate_limit().map(Quota::per_second),
            rates: Cache::new(REMEMBERED_ADDRESSES),
            calls: Shares::of_holdings(
                MAX_CALLS as usize,
                settings.per_address(MAX_CALLS_PER_ADDRESS),
            ),
            watches: Shares::of_holdings(settings.max_watches as usize, watches_per_address),
            metrics,
        })
    }

    /// Tells browsers which pages may call, and lets those read a call's status.
    pub fn cors(self: Arc<Self>) -> CorsLayer {
        let status = ["grpc-status", "grpc-message", "grpc-status-details-bin"];
        CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, _| self.allows_origin(origin)))
            .allow_methods([Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(status.map(HeaderName::from_static))
            .max_age(Duration::from_secs(60 * 60))
    }

    fn allows_origin(&self, origin: &HeaderValue) -> bool {
        self.allowed_origins.iter().any(|allowed| allowed == "*" || allowed == origin)
    }

    pub fn client_of(&self, request: &Request) -> Client {
        let offered = request.headers().get(header::AUTHORIZATION);
        // A rate limit holds for all who have no key, even where they may do everything.
        let is_operator = offered.is_some_and(|offered| self.is_key(offered))
            || self.rate.is_none() && self.is_from_owner(request);
        Client::at(self.proxies.client_address(request), is_operator)
    }

    /// With neither a key nor anonymous use, the server is on loopback, among its owner's programs.
    fn is_from_owner(&self, request: &Request) -> bool {
        self.key_hashes.is_empty() && !self.allow_anonymous && !self.proxies.is_forwarded(request)
    }

    /// Refuses a call, or attaches its [`Caller`] and gives it a place among the calls under way.
    fn admit(self: &Arc<Self>, request: &mut Request) -> Result<Share> {
        let headers = request.headers();
        // Checked here too, because CORS does not stop a page whose name resolves to this host.
        if let Some(origin) = headers.get(header::ORIGIN)
            && !(self.allows_origin(origin) || is_own_origin(origin, request))
        {
            return Err(Failure::OriginNotAllowed);
        }
        let client = Client::current();
        if client.is_anonymous() {
            self.check_rate(client)?;
            let offers_key = headers.contains_key(header::AUTHORIZATION);
            if !self.key_hashes.is_empty() && (offers_key || !self.allow_anonymous) {
                return Err(Failure::BadApiKey);
            }
        }
        let is_operator = !client.is_anonymous() || self.is_from_owner(request);
        request.extensions_mut().insert(Caller { gate: self.clone(), is_operator });
        self.calls.try_take(client, 1).map_err(|_| Failure::Busy)
    }

    fn is_key(&self, authorization: &HeaderValue) -> bool {
        let words = authorization.to_str().ok().and_then(|text| text.trim().split_once(' '));
        words.is_some_and(|(scheme, key)| {
            scheme.eq_ignore_ascii_case("bearer")
                && self.key_hashes.contains(&Digest::of(key.trim()))
        })
    }

    fn check_rate(&self, client: Client) -> Result<()> {
        let Some(rate) = self.rate else { return Ok(()) };
        let fresh = || Ok::<_, Failure>(Arc::new(RateLimiter::direct(rate)));
        self.rates.get_or_insert_with(&client, fresh)?.check().map_err(|_| Failure::RateLimited)
    }
}

/// Whether the page came from this server. Over plain HTTP a name proves nothing, since anybody can
/// serve a page under their own name and then point that name here.
fn is_own_origin(origin: &HeaderValue, request: &Request) -> bool {
    let Some(page) = origin.to_str().ok().and_then(|text| Url::parse(text).ok()) else {
        return false;
    };
    let host_header = || request.headers().get(header::HOST)?.to_str().ok();
    let called = request.uri().authority().map(|authority| authority.as_str()).or_else(host_header);
    let is_fixed =
        matches!(page.host(), Some(Host::Ipv4(_) | Host::Ipv6(_) | Host::Domain("localhost")));
    called == Some(&page[Position::BeforeHost..Position::AfterPort])
        && (is_fixed || page.scheme() == "https")
}

/// Admits or refuses a call, and counts and logs how it went.
pub async fn guard(State(gate): State<Arc<Gate>>, mut request: Request, next: Next) -> Response {
    let started = Instant::now();
    let known = methods::at(request.uri().path());
    // Callers must not be able to add labels to the metrics.
    let method = known.map_or("other", |method| method.name());
    let span = call_span(method, &request);
    let mut response = match gate.admit(&mut request) {
        Ok(_place) => next.run(request).instrument(span.clone()).await,
        Err(refusal) => Status::from(refusal).into_http(),
    };
    if let Some((method, status)) = known.zip(Status::from_header_map(response.headers()))
        && let Some(refusal) = unreadable(&status, methods::max_request_bytes(method))
    {
        response = Status::from(refusal).into_http();
    }
    let (code, duration) = (code_of(&response), started.elapsed());
    gate.metrics.count_call(method, code, duration);
    let seconds = duration.as_secs_f64();
    match code {
        Code::Internal | Code::Unavailable => {
            tracing::warn!(parent: &span, method, ?code, seconds, "call failed");
        }
        _ => tracing::debug!(parent: &span, method, ?code, seconds, "call answered"),
    }
    response
}

/// What every line that is logged during a call says of it, at any level.
fn call_span(method: &str, request: &Request) -> Span {
    let header = |name| {
        let text = request.headers().get(name)?.to_str().ok()?;
        Some(&text[..text.len().min(MAX_LOGGED_HEADER_BYTES)])
    };
    tracing::error_span!(
        "call",
        method,
        traceparent = header("traceparent"),
        x_request_id = header("x-request-id"),
        request_id = field::Empty,
    )
}

/// Adds a request's id to what is logged of the current call. It must not be one that is a secret.
pub fn log_request_id(request_id: &str) {
    if !request_id.is_empty() {
        Span::current().record("request_id", request_id);
    }
}

/// The failure for a message that tonic has refused. Its refusals are those without details.
pub fn unreadable(status: &Status, max_bytes: usize) -> Option<Failure> {
    match status.code() {
        _ if !status.details().is_empty() => None,
        Code::OutOfRange | Code::ResourceExhausted => Some(Failure::MessageTooLarge(max_bytes)),
        Code::Internal => {
            Some(Failure::bad_argument(format!("the message cannot be read: {}", status.message())))
        }
        _ => None,
    }
}

/// A refusal has its status in the headers. Otherwise it follows the body, and is OK so far.
fn code_of(response: &Response) -> Code {
    response.headers().get("grpc-status").map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()))
}

/// Who is making an admitted call.
#[derive(Clone)]
pub struct Caller {
    gate: Arc<Gate>,
    is_operator: bool,
}

impl Caller {
    pub fn of<T>(request: &tonic::Request<T>) -> Result<&Caller> {
        request.extensions().get().ok_or_else(|| Failure::internal("a call bypassed the gate"))
    }

    pub fn require_operator(&self) -> Result<()> {
        self.is_operator.then_some(()).ok_or(Failure::OperatorOnly)
    }

    pub fn watch_slot(&self) -> Result<WatchSlot> {
        let _place = self
            .gate
            .watches
            .try_take(Client::current(), 1)
            .map_err(|_| Failure::TooManyWatches)?;
        let open = self.gate.metrics.watches.clone();
        open.inc();
        Ok(WatchSlot { _place, open })
    }
}

/// The right to keep one watch open.
pub struct WatchSlot {
    _place: Share,
    open: Gauge,
}

impl Drop for WatchSlot {
    fn drop(&mut self) {
        self.open.dec();
    }
}

/// Nothing here listens, so these may name addresses other than loopback.
#[cfg(test)]
mod tests {
    use clap::{Args, FromArgMatches};

    use super::*;

    fn gate(flags: &[&str]) -> anyhow::Result<Gate> {
        let command = Settings::augment_args(clap::Command::new("serve").no_binary_name(true));
        let matches = command.mut_args(|arg| arg.env(None)).get_matches_from(flags);
        Gate::new(&Settings::from_arg_matches(&matches)?, Arc::new(Metrics::new()))
    }

    #[test]
    fn the_default_is_loopback_with_no_key_and_no_rate_limit() {
        assert_eq!(gate(&[]).unwrap().rate, None);
    }

    #[test]
    fn listening_elsewhere_needs_a_key_or_the_flag_and_limits_the_rate() {
        for elsewhere in ["--listen=0.0.0.0:0", "--listen=[::]:0"] {
            let refusal = gate(&[elsewhere]).err().unwrap().to_string();
            assert!(refusal.contains("needs --api-key, or --allow-anonymous"), "{refusal}");
            for consent in ["--allow-anonymous", "--api-key=0123456789abcdef"] {
                let rate = gate(&[elsewhere, consent]).unwrap().rate.unwrap();
                assert_eq!(rate.burst_size().get(), 100);
            }
        }
    }
}
