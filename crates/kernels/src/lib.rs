//! One row's step and one tree's search, for any rules.
//!
//! Nothing here needs `std`, so the same code runs in a NumPy batch, on the CPU's threads over
//! tensors, and on a GPU. The [`jobs`] are what the last two run for each row.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![no_std]

pub mod jobs;
mod room;
mod row;
mod timeline;
mod tree;

#[cfg(feature = "std")]
pub use room::Heap;
pub use room::Room;
pub use row::{Plan, Row, RowSettings, Start, random_action_stream};
pub use timeline::Timeline;
pub use tree::{Algorithm, Edge, Failure, Gumbel, Leaf, Node, Puct, Tree, TreeSettings};
