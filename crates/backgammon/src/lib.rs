//! The rules, notation and encodings of backgammon.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
