//! The `boardhouse` crate, from outside.

mod own_agent;
