//! The td agent.
