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
mod arena;
mod guided;
mod method;
mod options;
mod seed;
mod solve;
mod td;

pub use agent::Agent;
pub use arena::{Arena, Player};
pub use boardhouse_search::{Decisions, Tally};
pub use guided::{Leaves, Search};
pub use solve::Solver;
