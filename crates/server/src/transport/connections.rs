//! Accepting connections, with or without TLS, and serving HTTP/1.1 or HTTP/2 on each.

use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::extract::{ConnectInfo, Request};
use futures_util::StreamExt;
use hyper::body::Incoming;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_util::sync::CancellationToken;
use tonic::transport::server::TcpIncoming;
use tower::{BoxError, ServiceExt};

use super::sockets::{SocketSlot, Sockets};
use crate::gate::MAX_CALLS;
use crate::settings::Settings;
use crate::tls;

const TLS_HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// How often an idle connection is pinged, so that the watches of a vanished client end.
const KEEPALIVE: Duration = Duration::from_secs(30);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub struct Transport {
    protocols: Protocols,
    sockets: Sockets,
}

struct Protocols {
    http: auto::Builder<TokioExecutor>,
    tls: Option<TlsAcceptor>,
}

impl Transport {
    pub fn new(settings: &Settings) -> anyhow::Result<Transport> {
        let mut http = auto::Builder::new(TokioExecutor::new());
        // Without a timer, hyper would wait for a request's headers for ever.
        http.http1().timer(TokioTimer::new());
        http.http2()
            .timer(TokioTimer::new())
            .keep_alive_interval(KEEPALIVE)
            // Above the gate's limits, which refuse at once where this one would make clients wait.
            .max_concurrent_streams(settings.max_watches + 2 * MAX_CALLS);
        let files = settings.tls_cert.as_deref().zip(settings.tls_key.as_deref());
        let tls = files.map(|(cert, key)| tls_acceptor(cert, key)).transpose();
        let tls = tls.context("cannot use the TLS certificate and key")?;
        Ok(Transport { protocols: Protocols { http, tls }, sockets: Sockets::new(settings) })
    }

    /// Serves until `closing`, and then until the calls under way are answered.
    pub async fn serve(self, listener: TcpListener, routes: Router, closing: &CancellationToken) {
        let Transport { protocols, mut sockets } = self;
        let (protocols, routes) = (Arc::new(protocols), routes.with_state(()));
        let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
        let mut incoming = incoming.with_keepalive(Some(KEEPALIVE));
        let mut connections = JoinSet::new();
        while let Some(Some(accepted)) = closing.run_until_cancelled(incoming.next()).await {
            while connections.try_join_next().is_some() {}
            match accepted {
                Ok(socket) => {
                    let Ok(peer) = socket.peer_addr() else { continue };
                    let Some(slot) = sockets.admit(peer.ip()) else {
                        tracing::debug!(%peer, "there is no room for a connection");
                        continue;
                    };
                    let (protocols, evicted) = (protocols.clone(), slot.evicted.clone());
                    // A token of its own, so that connections do not contend for one lock.
                    let closing = closing.child_token();
                    let connection = Connection { peer, slot, routes: routes.clone(), closing };
                    connections.spawn(evicted.run_until_cancelled_owned(async move {
                        if let Err(cause) = protocols.serve_socket(socket, connection).await {
                            tracing::debug!(%cause, "a connection failed");
                        }
                    }));
                    // An evicted connection closes its file only once its task has run.
                    tokio::task::yield_now().await;
                }
                // Out of file descriptors, trying again at once would only spin.
                Err(cause) => {
                    tracing::warn!(%cause, "cannot accept a connection");
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                }
            }
        }
        drop(incoming);
        while connections.join_next().await.is_some() {}
    }
}

struct Connection {
    peer: SocketAddr,
    slot: Arc<SocketSlot>,
    routes: Router,
    closing: CancellationToken,
}

impl Protocols {
    async fn serve_socket(
        &self,
        socket: TcpStream,
        connection: Connection,
    ) -> Result<(), BoxError> {
        let Some(tls) = &self.tls else { return self.serve_http(socket, connection).await };
        // Boxed, to keep a plain connection small.
        Box::pin(async {
            let handshake = tokio::time::timeout(TLS_HANDSHAKE_TIMEOUT, tls.accept(socket));
            let Some(secured) = connection.closing.run_until_cancelled(handshake).await else {
                return Ok(());
            };
            self.serve_http(secured??, connection).await
        })
        .await
    }

    async fn serve_http(
        &self,
        socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        Connection { peer, slot, routes, closing }: Connection,
    ) -> Result<(), BoxError> {
        let service =
            TowerToHyperService::new(routes.map_request(move |mut request: Request<Incoming>| {
                slot.mark_used();
                request.extensions_mut().insert(ConnectInfo(peer));
                request
            }));
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(socket), service));
        if let Some(result) = closing.run_until_cancelled(connection.as_mut()).await {
            return result;
        }
        connection.as_mut().graceful_shutdown();
        connection.await
    }
}

fn tls_acceptor(cert: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let (chain, key) = tls::read_identity(cert, key)?;
    let mut config = ServerConfig::builder_with_provider(tls::provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)?;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(config).into())
}
