//! What the server counts, in Prometheus's terms.

use std::sync::Arc;
use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::{Router, routing};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tonic::Code;

use crate::game::EventKind;
use crate::house::House;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const COUNT_TIMEOUT: Duration = Duration::from_secs(2);

type Labels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    calls: Family<Labels<2>, Counter>,
    durations: Family<Labels<1>, Histogram, fn() -> Histogram>,
    events: Family<[(&'static str, &'static str); 1], Counter>,
    active_games: Gauge,
    bot_queue: Gauge,
    pub watches: Gauge,
    pub batches: Gauge,
    pub database_up: Gauge,
}

impl Metrics {
    pub fn new() -> Metrics {
        let from_100_microseconds = || Histogram::new(exponential_buckets(1e-4, 2.0, 17));
        let mut metrics = Metrics {
            registry: Registry::with_prefix("boardhouse"),
            calls: Family::default(),
            durations: Family::new_with_constructor(from_100_microseconds),
            events: Family::default(),
            active_games: Gauge::default(),
            bot_queue: Gauge::default(),
            watches: Gauge::default(),
            batches: Gauge::default(),
            database_up: Gauge::default(),
        };
        let Metrics {
            registry,
            calls,
            durations,
            events,
            active_games,
            bot_queue,
            watches,
            batches,
            database_up,
        } = &mut metrics;
        registry.register("calls", "Calls answered, by method and status", calls.clone());
        registry.register("call_duration_seconds", "Time to answer a call", durations.clone());
        registry.register("events", "Events committed by this server, by kind", events.clone());
        registry.register("active_games", "Games that are not over", active_games.clone());
        registry.register("bot_queue", "Bots' moves waiting or under way", bot_queue.clone());
        registry.register("watches", "Open watches", watches.clone());
        registry.register("batches", "Open streams of EnvironmentService", batches.clone());
        registry.register("database_up", "Whether the database takes writes", database_up.clone());
        metrics
    }

    pub fn count_call(&self, method: &str, code: Code, duration: Duration) {
        let method = ("method", method.to_owned());
        self.calls.get_or_create(&[method.clone(), ("code", format!("{code:?}"))]).inc();
        self.durations.get_or_create(&[method]).observe(duration.as_secs_f64());
    }

    pub fn count_event(&self, kind: EventKind) {
        self.events.get_or_create(&[("kind", kind.name())]).inc();
    }

    /// The page that Prometheus reads.
    pub fn page(self: Arc<Self>, house: Arc<House>) -> Router {
        let page = async move || {
            // The page matters most in an outage, so it then keeps the last count instead of waiting.
            let count = tokio::time::timeout(COUNT_TIMEOUT, house.store().active_games());
            if let Ok(Ok(count)) = count.await {
                self.active_games.set(count);
            }
            self.bot_queue.set(house.waiting_bots() as i64);
            let mut text = String::new();
            encode(&mut text, &self.registry).expect("writing to a string cannot fail");
            ([(CONTENT_TYPE, OPEN_METRICS)], text)
        };
        Router::new().route("/metrics", routing::get(page))
    }
}
