//! Tree search guided by a network, over many games at once.
//!
//! Each game has a tree. In one round every tree descends to a position that it has not seen, the
//! network judges all of those in one call, and every tree backs its answer up. The trees
//! themselves are in `boardhouse-kernels`; here they grow on the heap, on the CPU's threads.

mod decisions;
mod forest;
mod reuse;

pub use decisions::Decisions;
pub use forest::{Forest, ForestSettings, Grow, LeafArrays, Trees};
