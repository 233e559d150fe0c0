//! The rules, notation and encodings of draughts.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
