//! Boards as text and as SVG.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
