//! GameService and RulesService: messages in, messages out, and no rules of their own.

mod analysis;
mod board;
mod export;
mod games;
mod hops;
mod move_lists;
mod positions;
mod read_record;
mod record_steps;
mod replies;
pub mod requests;
mod rules;
mod variants;

pub use games::GameApi;
pub use rules::RulesApi;

type Reply<T> = Result<tonic::Response<T>, tonic::Status>;
