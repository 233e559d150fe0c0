//! Boards as text and as SVG.
//!
//! A drawing depends on the board's [`Layout`](boardhouse_core::Layout) and never on the variant,
//! so a new variant is drawn without a change here.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

mod picture;
mod plot;
mod scene;
mod text;
mod words;

pub use picture::{icon, shape_definitions};
pub use plot::value_plot;
pub use scene::{Scene, Status};
