//! The gRPC service.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.
