//! Many games stepped into arrays.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod batch;
mod change;
mod helpers;
mod limits;
mod packing;
mod returning;
mod row;
mod saved;
mod settings;
mod step;
mod tasks;
mod workers;
mod writer;

pub use batch::Batch;
pub use boardhouse_kernels::random_action_stream;
pub use change::Change;
pub use packing::{PackedEntry, Packing};
pub use returning::Returning;
pub use row::Schedule;
pub use saved::SavedBatch;
pub use settings::{Dtype, Illegal, MAX_HISTORY, Settings};
pub use step::{Ending, Observations, Step};
pub use tasks::Tasks;
pub use workers::Workers;
