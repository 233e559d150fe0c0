//! Connections, and the three protocols that are spoken on them: gRPC, gRPC-Web and Connect.
//!
//! tonic's own server would offer only HTTP/2 under TLS, and answer an expired deadline from outside
//! every layer, as CANCELLED.

mod connect;
mod connections;
pub mod deadline;
mod retained;
mod sockets;

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{self, MethodRouter};
use tonic_web::GrpcWebLayer;
use tower::{Layer, ServiceExt};

use crate::gate::Gate;
use crate::methods;

pub use connections::Transport;
pub use retained::Retained;

/// Answers calls in any of the protocols by means of these gRPC services.
pub fn any_protocol(services: Router, gate: Arc<Gate>) -> MethodRouter {
    // Otherwise each route would be built anew for every request.
    let services = services.with_state(());
    routing::any(async move |mut request: Request| {
        let client = gate.client_of(&request);
        if !methods::at(request.uri().path()).is_some_and(|method| method.is_client_streaming()) {
            return client.scope(answer(services, request)).await;
        }
        let retained = Retained::default();
        request.extensions_mut().insert(retained.clone());
        client.scope(answer(services, request)).await.map(|body| retained.tie_to(body))
    })
}

async fn answer(services: Router, request: Request) -> Response {
    let media_type = media_type(&request);
    match media_type.strip_suffix("+proto").unwrap_or(&media_type) {
        "application/grpc" | "application/grpc-web" | "application/grpc-web-text" => {
            GrpcWebLayer::new().layer(services).oneshot(request).await.into_response()
        }
        _ => connect::answer(services, &media_type, request).await,
    }
}

/// The content type, without parameters such as `charset`.
fn media_type(request: &Request) -> String {
    let text = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    text.and_then(|text| text.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}
