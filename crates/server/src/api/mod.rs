//! The two services: messages in, messages out, and no rules of their own.

mod board;
mod export;
mod games;
mod move_lists;
mod replies;
mod requests;
mod rules;

pub use games::Games;
pub use rules::Rules;

type Reply<T> = Result<tonic::Response<T>, tonic::Status>;
