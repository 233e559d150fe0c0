//! Serves the browser board's files.

use std::net::{Ipv4Addr, SocketAddr};

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use bytes::Bytes;

use crate::settings::Settings;

/// Where a browser on this machine finds the board.
pub fn url(settings: &Settings, mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let scheme = if settings.tls_cert.is_some() { "https" } else { "http" };
    format!("{scheme}://{address}/")
}

pub fn files() -> Router {
    boardhouse_web::files().into_iter().fold(Router::new(), |router, file| {
        let headers = [(CONTENT_TYPE, file.content_type)];
        router.route(file.path, get((boardhouse_web::HEADERS, headers, Bytes::from(file.body))))
    })
}
