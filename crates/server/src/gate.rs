//! What every call but a health check passes first: origin, rate, key and load.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use prometheus_client::metrics::gauge::Gauge;
use quick_cache::sync::Cache;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::{Code, Status};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tracing::{Instrument, Span, field};
use url::{Host, Position, Url};

use crate::environment::BatchQuota;
use crate::failure::{Failure, Result};
use crate::methods;
use crate::metrics::Metrics;
use crate::secrets::Digest;
use crate::settings::Settings;

/// Calls that are being answered, not counting open watches.
pub const MAX_CALLS: u32 = 4096;
/// So that one address cannot take every place with requests that it never finishes sending.
const MAX_CALLS_PER_ADDRESS: usize = 128;
const DEFAULT_RATE_LIMIT: u32 = 100;
const REMEMBERED_ADDRESSES: usize = 50_000;
const MIN_KEY_LENGTH: usize = 16;
const MAX_LOGGED_HEADER_BYTES: usize = 128;

pub struct Gate {
    key_hashes: Vec<Digest>,
    allow_anonymous: bool,
    allowed_origins: Vec<String>,
    rate: Option<Quota>,
    watches_per_address: usize,
    allowances: Cache<IpAddr, Arc<AddressLimits>>,
    calls: Arc<Semaphore>,
    watches: Arc<Semaphore>,
    batches: Arc<BatchQuota>,
    metrics: Arc<Metrics>,
}

/// What one address may still do without a key.
struct AddressLimits {
    rate: DefaultDirectRateLimiter,
    calls: Arc<Semaphore>,
    watches: Arc<Semaphore>,
    batches: Arc<BatchQuota>,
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
        let default_rate = if settings.is_on_loopback() { 0 } else { DEFAULT_RATE_LIMIT };
        Ok(Gate {
            key_hashes: keys().map(Digest::of).collect(),
            allow_anonymous: settings.allow_anonymous,
            allowed_origins: settings.allowed_origins.clone(),
            rate: NonZero::new(settings.rate_limit.unwrap_or(default_rate)).map(Quota::per_second),
            watches_per_address: settings.max_watches_per_address as usize,
            allowances: Cache::new(REMEMBERED_ADDRESSES),
            calls: Arc::new(Semaphore::new(MAX_CALLS as usize)),
            watches: Arc::new(Semaphore::new(settings.max_watches as usize)),
            batches: Arc::new(BatchQuota::of_server(settings)),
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

    /// Refuses a call, or attaches its [`Caller`] and gives it a place among the calls under way.
    fn admit(self: &Arc<Self>, request: &mut Request) -> Result<CallSlot> {
        let headers = request.headers();
        // Checked here too, because CORS does not stop a page whose name resolves to this host.
        if let Some(origin) = headers.get(header::ORIGIN)
            && !(self.allows_origin(origin) || is_own_origin(origin, request))
        {
            return Err(Failure::OriginNotAllowed);
        }
        let is_keyed = !self.key_hashes.is_empty();
        let offered = headers.get(header::AUTHORIZATION).filter(|_| is_keyed);
        let has_key = offered.is_some_and(|offered| self.is_key(offered));
        let allowance = if has_key { None } else { self.allowance_of(request) };
        if allowance.as_ref().is_some_and(|allowance| allowance.rate.check().is_err()) {
            return Err(Failure::RateLimited);
        }
        if is_keyed && !has_key && (offered.is_some() || !self.allow_anonymous) {
            return Err(Failure::BadApiKey);
        }
        // With neither a key nor anonymous use, the server is on loopback, among its owner's programs.
        let is_operator = has_key || !(is_keyed || self.allow_anonymous);
        let place = CallSlot::take(&self.calls, allowance.as_ref().map(|own| &own.calls));
        request.extensions_mut().insert(Caller { gate: self.clone(), is_operator, allowance });
        place.ok_or(Failure::Busy)
    }

    fn is_key(&self, authorization: &HeaderValue) -> bool {
        let words = authorization.to_str().ok().and_then(|text| text.trim().split_once(' '));
        words.is_some_and(|(scheme, key)| {
            scheme.eq_ignore_ascii_case("bearer")
                && self.key_hashes.contains(&Digest::of(key.trim()))
        })
    }

    fn allowance_of(&self, request: &Request) -> Option<Arc<AddressLimits>> {
        let rate = self.rate?;
        let ConnectInfo(peer) = request.extensions().get::<ConnectInfo<SocketAddr>>()?;
        let address = match peer.ip().to_canonical() {
            // One IPv6 customer has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let fresh = || {
            Ok::<_, ()>(Arc::new(AddressLimits {
                rate: RateLimiter::direct(rate),
                calls: Arc::new(Semaphore::new(MAX_CALLS_PER_ADDRESS)),
                watches: Arc::new(Semaphore::new(self.watches_per_address)),
                batches: Arc::new(self.batches.share_of_one_address()),
            }))
        };
        self.allowances.get_or_insert_with(&address, fresh).ok()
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
    allowance: Option<Arc<AddressLimits>>,
}

impl Caller {
    pub fn of<T>(request: &tonic::Request<T>) -> Result<&Caller> {
        request.extensions().get().ok_or_else(|| Failure::internal("a call bypassed the gate"))
    }

    pub fn require_operator(&self) -> Result<()> {
        self.is_operator.then_some(()).ok_or(Failure::OperatorOnly)
    }

    /// What its batches count against.
    pub fn batch_quotas(&self) -> Vec<Arc<BatchQuota>> {
        let own = self.allowance.iter().map(|own| &own.batches);
        own.chain([&self.gate.batches]).cloned().collect()
    }

    pub fn watch_slot(&self) -> Result<WatchSlot> {
        let own = self.allowance.as_ref().map(|own| &own.watches);
        let _place = CallSlot::take(&self.gate.watches, own).ok_or(Failure::TooManyWatches)?;
        let open = self.gate.metrics.watches.clone();
        open.inc();
        Ok(WatchSlot { _place, open })
    }
}

/// One of the server's places for calls or watches, and one of the address's if it has a limit.
struct CallSlot {
    _permits: (Option<OwnedSemaphorePermit>, OwnedSemaphorePermit),
}

impl CallSlot {
    fn take(all: &Arc<Semaphore>, own: Option<&Arc<Semaphore>>) -> Option<CallSlot> {
        let take = |places: &Arc<Semaphore>| places.clone().try_acquire_owned();
        Some(CallSlot { _permits: (own.map(take).transpose().ok()?, take(all).ok()?) })
    }
}

/// The right to keep one watch open.
pub struct WatchSlot {
    _place: CallSlot,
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
