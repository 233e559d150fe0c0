//! Starting, listening and stopping.

use std::env;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::environment::EnvironmentApi;
use crate::gate::Gate;
use crate::health::Health;
use crate::house::House;
use crate::metrics::Metrics;
use crate::settings::{LogFormat, Settings};
use crate::transport::Transport;
use crate::{routes, store, web};

const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Serves until SIGINT or SIGTERM.
pub fn serve(settings: &Settings) -> anyhow::Result<()> {
    start_logging(settings);
    set_variables(store::variables(&settings.database));
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let result = runtime.block_on(run(settings));
    runtime.shutdown_background();
    result
}

#[allow(unsafe_code)]
fn set_variables(variables: Vec<(&str, Option<String>)>) {
    for (name, value) in variables {
        // SAFETY: `serve` is only called as a whole command, before it starts any thread. NumPy's
        // threads, in the wheel's command, are idle.
        unsafe { value.map_or_else(|| env::remove_var(name), |value| env::set_var(name, value)) }
    }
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
        LogFormat::Json => {
            registry.with(lines.json().flatten_event(true).with_span_list(false)).try_init()
        }
    };
}

async fn run(settings: &Settings) -> anyhow::Result<()> {
    let metrics = Arc::new(Metrics::new());
    let gate = Arc::new(Gate::new(settings, metrics.clone())?);
    let transport = Transport::new(settings)?;
    let listener = listen(settings.listen).await?;
    let metrics_listener = match settings.metrics_listen {
        Some(address) => Some(listen(address).await?),
        None => None,
    };
    let closing = CancellationToken::new();
    let house = House::open(settings, metrics.clone(), closing.clone()).await?;
    let stop_signal = stop_signal()?;

    let health = Health::new(metrics.clone(), house.store()).await;
    let environments = EnvironmentApi::new(settings, house.bots().clone(), metrics.batches.clone());
    let routes = routes::all(settings, &house, environments, &gate, &health, &closing)?;

    if !settings.is_on_loopback() && settings.tls_cert.is_none() {
        tracing::warn!("serving without TLS, so keys and tokens travel in the clear");
    }
    announce("listening", &listener)?;
    if let Some(listener) = metrics_listener {
        announce("metrics", &listener)?;
        tokio::spawn(axum::serve(listener, metrics.clone().page(house.clone())).into_future());
    }
    if !settings.no_web {
        let _ = writeln!(io::stdout(), "play at {}", web::url(settings, listener.local_addr()?));
    }
    let serving = transport.serve(listener, routes, &closing);
    let deadline = async {
        tokio::select! {
            () = stop_signal => {}
            () = health.follow(house.store()) => {}
        }
        tracing::info!("shutting down");
        health.report(false).await;
        closing.cancel();
        tokio::time::sleep(settings.shutdown_timeout).await;
    };
    tokio::select! {
        () = serving => {}
        () = deadline => tracing::warn!("dropping the connections that are still open"),
    }
    // Everything acknowledged is already safe, so this may fail without loss.
    let _ = tokio::time::timeout(CLOSE_TIMEOUT, house.store().close()).await;
    Ok(())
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
