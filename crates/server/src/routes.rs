//! What is served at each path, and what a call passes on its way there.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tokio_util::sync::CancellationToken;
use tonic::codec::CompressionEncoding;
use tonic::server::NamedService;
use tonic::service::Routes;
use tower::Service;

use crate::api::{GameApi, RulesApi};
use crate::environment::EnvironmentApi;
use crate::gate::{self, Gate};
use crate::health::Health;
use crate::house::House;
use crate::proto::environment_service_server::EnvironmentServiceServer;
use crate::proto::game_service_server::GameServiceServer;
use crate::proto::rules_service_server::RulesServiceServer;
use crate::settings::Settings;
use crate::transport::{self, deadline};
use crate::{methods, proto, web};

/// The routes of a generated server, whose settings are methods of no common trait.
macro_rules! routes_of {
    ($server:expr) => {{
        let server = $server.accept_compressed(CompressionEncoding::Gzip);
        route_each_method(|limit| server.clone().max_decoding_message_size(limit))
    }};
}

pub fn all(
    settings: &Settings,
    house: &Arc<House>,
    environments: EnvironmentApi,
    gate: &Arc<Gate>,
    health: &Health,
    closing: &CancellationToken,
) -> anyhow::Result<Router> {
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let deadline = from_fn_with_state(closing.clone(), deadline::enforce);
    let calls = Routes::default()
        .into_axum_router()
        .merge(routes_of!(GameServiceServer::new(GameApi::new(house.clone()))))
        .merge(routes_of!(RulesServiceServer::new(RulesApi::new(house.bots().clone()))))
        .merge(routes_of!(EnvironmentServiceServer::new(environments)))
        .merge(routes_of!(reflection().build_v1()?))
        .merge(routes_of!(reflection().build_v1alpha()?))
        .layer((from_fn_with_state(gate.clone(), gate::guard), deadline.clone()))
        .merge(routes_of!(health.service()).route_layer(deadline));
    let pages = pages(settings, health);
    Ok(pages
        .fallback_service(transport::any_protocol(calls, gate.clone()))
        .layer(gate.clone().cors()))
}

/// What anybody may GET.
fn pages(settings: &Settings, health: &Health) -> Router {
    if settings.no_web { health.page() } else { health.page().merge(web::files()) }
}

/// Routes each method of a service to a server that has that method's limit on requests.
fn route_each_method<S>(server_with_limit: impl Fn(usize) -> S) -> Router
where
    S: Service<Request, Error = Infallible, Response: IntoResponse, Future: Send>,
    S: NamedService + Clone + Send + Sync + 'static,
{
    methods::of_service(S::NAME).fold(Router::new(), |router, method| {
        let server = server_with_limit(methods::max_request_bytes(method));
        router.route_service(&methods::path_of(method), server)
    })
}
