//! Many games stepped into arrays.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
