//! PGN, PDN and match files as tags and moves.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
