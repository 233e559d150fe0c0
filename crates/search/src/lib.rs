//! Tree search, agents and the arena.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
