//! Search through the public interface. The Python tests cover the rest.

mod agents;
mod guided;
mod solve;
