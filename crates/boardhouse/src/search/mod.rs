//! Search, agents and matches between them.
//!
//! ```
//! use boardhouse::{Game, search::Agent};
//!
//! let mut game = Game::new("kalah")?;
//! let mut agent: Agent = "mcts:simulations=200,seed=0".parse()?;
//! let chosen = agent.choose(&game)?;
//! game.play(&chosen)?;
//! # Ok::<(), boardhouse::Error>(())
//! ```

mod agent;
mod method;
mod options;
mod solve;
mod threads;

pub use agent::Agent;
pub use solve::{Solver, solve};
