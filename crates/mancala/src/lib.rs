//! The rules, notation and encodings of mancala.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
