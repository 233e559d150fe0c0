//! Starting, listening and stopping.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::{Stream, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tonic::service::Routes;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Identity, Server, ServerTlsConfig};
use tonic_health::ServingStatus;
use tonic_health::server::{HealthReporter, health_reporter};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::api::{Games, Rules};
use crate::gate::{self, Gate, MAX_CALLS, MAX_MESSAGE_BYTES};
use crate::house::House;
use crate::metrics::Metrics;
use crate::proto::game_service_server::{self, GameServiceServer};
use crate::proto::rules_service_server::{self, RulesServiceServer};
use crate::settings::{LogFormat, Settings};
use crate::{proto, workers};

const CALL_TIMEOUT: Duration = Duration::from_secs(60);
const TLS_HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// How often an idle connection is pinged, so that the watches of a vanished client end.
const KEEPALIVE: Duration = Duration::from_secs(30);
const PROBE_PERIOD: Duration = Duration::from_secs(1);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Serves until SIGINT or SIGTERM.
pub fn serve(settings: &Settings) -> anyhow::Result<()> {
    start_logging(settings);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // Four lanes of long jobs may hold half of the cores each. The rest is for short jobs.
        .max_blocking_threads(3 * workers::cores() + 4)
        .build()?;
    let result = runtime.block_on(run(settings));
    runtime.shutdown_background();
    result
}

fn start_logging(settings: &Settings) {
    // Libraries log queries and headers at the finer levels.
    let levels = Targets::new()
        .with_default(settings.log_level.min(Level::WARN))
        .with_target("boardhouse", settings.log_level);
    let (registry, lines) =
        (tracing_subscriber::registry().with(levels), tracing_subscriber::fmt::layer());
    let lines = lines.with_writer(io::stderr).with_target(false).log_internal_errors(false);
    // It fails only if this process has served before, whose logger then goes on.
    let _ = match settings.log_format {
        LogFormat::Text => registry.with(lines).try_init(),
        LogFormat::Json => registry.with(lines.json().flatten_event(true)).try_init(),
    };
}

async fn run(settings: &Settings) -> anyhow::Result<()> {
    let metrics = Arc::new(Metrics::new()?);
    let gate = Arc::new(Gate::new(settings, metrics.clone())?);
    let transport = transport(settings)?;
    let listener = listen(settings.listen).await?;
    let metrics_listener = match settings.metrics_listen {
        Some(address) => Some(listen(address).await?),
        None => None,
    };
    let closing = CancellationToken::new();
    let house = House::open(settings, metrics.clone(), closing.clone()).await?;
    let stop_signal = stop_signal()?;

    let (health, health_service) = health_reporter();
    health.set_service_status(rules_service_server::SERVICE_NAME, ServingStatus::Serving).await;
    report_health(&health, &metrics, true).await;
    let health_service = health_service.max_decoding_message_size(MAX_MESSAGE_BYTES);
    let routes = guarded_routes(&house, &gate)?.add_service(health_service);

    if !settings.is_on_loopback() && settings.tls_cert.is_none() {
        tracing::warn!("serving without TLS, so keys and tokens travel in the clear");
    }
    announce("listening", &listener)?;
    if let Some(listener) = metrics_listener {
        announce("metrics", &listener)?;
        tokio::spawn(axum::serve(listener, metrics.clone().page()).into_future());
    }
    let serving = (transport.layer(gate.cors()).layer(tonic_web::GrpcWebLayer::new()))
        .serve_with_incoming_shutdown(routes, connections(listener), closing.cancelled());
    let deadline = async {
        tokio::select! {
            () = stop_signal => {}
            () = follow_database(&house, &health, &metrics) => {}
        }
        tracing::info!("shutting down");
        report_health(&health, &metrics, false).await;
        closing.cancel();
        tokio::time::sleep(settings.shutdown_timeout).await;
    };
    tokio::select! {
        result = serving => result?,
        () = deadline => tracing::warn!("dropping the connections that are still open"),
    }
    // Everything acknowledged is already safe, so this is only tidiness.
    let _ = tokio::time::timeout(CLOSE_TIMEOUT, house.store().close()).await;
    Ok(())
}

fn transport(settings: &Settings) -> anyhow::Result<Server> {
    let server = Server::builder()
        .accept_http1(true)
        .timeout(CALL_TIMEOUT)
        .http2_keepalive_interval(Some(KEEPALIVE))
        // Above the gate's limits, which refuse at once where this one would make clients wait.
        .max_concurrent_streams(settings.max_watches + 2 * MAX_CALLS);
    let (Some(cert), Some(key)) = (&settings.tls_cert, &settings.tls_key) else {
        return Ok(server);
    };
    let read = |path: &Path| {
        std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let tls = ServerTlsConfig::new().identity(Identity::from_pem(read(cert)?, read(key)?));
    let tls = tls.timeout(TLS_HANDSHAKE_TIMEOUT);
    server.tls_config(tls).context("cannot use the TLS certificate and key")
}

fn guarded_routes(house: &Arc<House>, gate: &Arc<Gate>) -> anyhow::Result<Routes> {
    let games = GameServiceServer::new(Games::new(house.clone()));
    let rules = RulesServiceServer::new(Rules::new());
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let routes = Routes::new(games.max_decoding_message_size(MAX_MESSAGE_BYTES))
        .add_service(rules.max_decoding_message_size(MAX_MESSAGE_BYTES))
        .add_service(reflection().build_v1()?.max_decoding_message_size(MAX_MESSAGE_BYTES))
        .add_service(reflection().build_v1alpha()?.max_decoding_message_size(MAX_MESSAGE_BYTES));
    let guard = axum::middleware::from_fn_with_state(gate.clone(), gate::guard);
    Ok(routes.into_axum_router().layer(guard).into())
}

async fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))
}

/// Prints the line that scripts wait for.
fn announce(what: &str, listener: &TcpListener) -> io::Result<()> {
    let address = listener.local_addr()?;
    tracing::info!(%address, "{what}");
    // A closed standard output is no reason not to serve.
    let _ = writeln!(io::stdout(), "{what} on {address}");
    Ok(())
}

fn connections(listener: TcpListener) -> impl Stream<Item = io::Result<TcpStream>> {
    let accepted = TcpIncoming::from(listener).with_nodelay(Some(true));
    accepted.with_keepalive(Some(KEEPALIVE)).then(async |connection| {
        // Out of file descriptors, tonic would try again at once and forever.
        if let Err(cause) = &connection {
            tracing::warn!(%cause, "cannot accept a connection");
            tokio::time::sleep(ACCEPT_PAUSE).await;
        }
        connection
    })
}

async fn follow_database(house: &House, health: &HealthReporter, metrics: &Metrics) {
    let mut was_up = true;
    loop {
        tokio::time::sleep(PROBE_PERIOD).await;
        let is_up = house.store().probe().await.is_ok();
        if is_up != was_up {
            tracing::warn!(is_up, "the database's health has changed");
            report_health(health, metrics, is_up).await;
            was_up = is_up;
        }
    }
}

async fn report_health(health: &HealthReporter, metrics: &Metrics, is_up: bool) {
    let status = if is_up { ServingStatus::Serving } else { ServingStatus::NotServing };
    for service in ["", game_service_server::SERVICE_NAME] {
        health.set_service_status(service, status).await;
    }
    metrics.database_up.set(is_up.into());
}

/// Listens from this call on, so that a signal just after the announcement is not lost.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
