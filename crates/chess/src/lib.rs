//! The rules, notation and encodings of chess.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
