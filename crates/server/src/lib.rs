//! The gRPC service.
//!
//! This crate is internal. The public interface is the proto, and `boardhouse serve`.
//!
//! The `transport` turns a call in any protocol into gRPC. The call passes the `gate` (keys,
//! origins, rates) and reaches `api`, which translates between messages and the `house`. The house
//! runs a `game`'s commands off the async threads, commits each resulting event to the `store`, and
//! only then tells the caller and the watchers. The `environment` steps batches for training, and
//! touches neither house nor store. All that is limited is divided among each `client` by `shares`.

mod api;
mod bots;
mod client;
mod environment;
mod failure;
mod game;
mod gate;
mod health;
mod house;
mod methods;
mod metrics;
mod proxies;
mod routes;
mod secrets;
mod server;
mod settings;
mod shares;
mod store;
mod time;
mod tls;
mod transport;
mod web;
mod workers;

pub use server::serve;
pub use settings::Settings;

/// The generated messages, servers and clients.
#[allow(missing_docs, clippy::large_enum_variant)]
pub mod proto {
    tonic::include_proto!("boardhouse.v1");

    pub(crate) const DESCRIPTORS: &[u8] = tonic::include_file_descriptor_set!("descriptors");
}
