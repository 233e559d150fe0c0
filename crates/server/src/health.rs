//! Tells load balancers whether the server can do its work, by gRPC and by plain HTTP.

use std::sync::Arc;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::{Router, routing};
use tonic_health::ServingStatus;
use tonic_health::pb::health_server::HealthServer;
use tonic_health::server::{HealthReporter, HealthService};

use crate::metrics::Metrics;
use crate::proto::{environment_service_server, game_service_server, rules_service_server};
use crate::store::{PROBE_PERIOD, Store};

/// Each failure is logged.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Health {
    reporter: HealthReporter,
    metrics: Arc<Metrics>,
}

impl Health {
    pub async fn new(metrics: Arc<Metrics>, store: &Store) -> Health {
        let health = Health { reporter: HealthReporter::new(), metrics };
        for service in
            [environment_service_server::SERVICE_NAME, rules_service_server::SERVICE_NAME]
        {
            health.reporter.set_service_status(service, ServingStatus::Serving).await;
        }
        health.report(store.probe().await.is_ok()).await;
        health
    }

    pub fn service(&self) -> HealthServer<HealthService> {
        HealthServer::new(HealthService::from_health_reporter(self.reporter.clone()))
    }

    pub fn page(&self) -> Router {
        let is_up = self.metrics.database_up.clone();
        let page = async move || {
            let (status, text) = match is_up.get() {
                0 => (StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING\n"),
                _ => (StatusCode::OK, "SERVING\n"),
            };
            (status, [(header::CACHE_CONTROL, "no-store")], text)
        };
        Router::new().route("/healthz", routing::get(page))
    }

    /// Keeps reporting whether the database takes writes. It never returns.
    pub async fn follow(&self, store: &Store) {
        loop {
            let was_up = self.metrics.database_up.get() == 1;
            tokio::time::sleep(if was_up { PROBE_PERIOD } else { PAUSE_AFTER_FAILURE }).await;
            let is_up = store.probe().await.is_ok();
            if is_up != was_up {
                tracing::warn!(is_up, "the database's health has changed");
                self.report(is_up).await;
            }
        }
    }

    pub async fn report(&self, is_up: bool) {
        self.metrics.database_up.set(is_up.into());
        let status = if is_up { ServingStatus::Serving } else { ServingStatus::NotServing };
        for service in ["", game_service_server::SERVICE_NAME] {
            self.reporter.set_service_status(service, status).await;
        }
    }
}
