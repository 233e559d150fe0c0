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
mod threads;

pub use agent::Agent;
pub use arena::{Arena, Player};
pub use boardhouse_search::{Decisions, Tally};
pub use guided::{Leaves, Search};
pub use solve::{Solver, solve};

use crate::{Batch, Error, Result};

/// Says of a row whether `rows` includes it.
fn row_filter(batch: &Batch, rows: Option<&[bool]>) -> Result<impl Fn(usize) -> bool> {
    let size = batch.size();
    match rows.map(<[bool]>::len) {
        Some(length) if length != size => Err(Error::Argument(format!(
            "a batch of {size} needs {size} entries in rows, not {length}"
        ))),
        _ => Ok(move |row| rows.is_none_or(|rows| rows[row])),
    }
}
