//! The exact result of a mancala position.

use boardhouse_catalog::{ByFamily, Game};
use boardhouse_core::interrupt::interruptible;
use boardhouse_core::{Error, Result};
use boardhouse_engines::{SolveBudget, solve};

/// An exact search of Kalah, with any of its options. Kalah(6,3) takes about five million nodes.
///
/// ```
/// use boardhouse::{Game, search::Solver};
///
/// let game = Game::builder("kalah").option("pits", 4).option("seeds_per_pit", 3).build()?;
/// assert_eq!(Solver::default().solve(&game)?, 6);
/// # Ok::<(), boardhouse::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    nodes: u64,
    megabytes: usize,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver { nodes: 100_000_000, megabytes: 400 }
    }
}

impl Solver {
    /// Gives up with [`Error::Limit`] after so many positions, instead of 100 million.
    pub fn nodes(self, nodes: u64) -> Solver {
        Solver { nodes, ..self }
    }

    /// Uses at most so much memory, instead of 400 MB. With too little, it needs more nodes.
    pub fn megabytes(self, megabytes: usize) -> Solver {
        Solver { megabytes, ..self }
    }

    /// By how many seeds the seat to act wins, if both seats play for the widest margin. It is
    /// negative for a loss.
    pub fn solve(&self, game: &Game) -> Result<i32> {
        let ByFamily::Mancala(inner) = game.inner() else {
            let variant = game.spec().variant().id();
            return Err(Error::Argument(format!(
                "{variant} cannot be solved; mancala-kalah and mancala-playtive can"
            )));
        };
        let budget =
            SolveBudget { nodes: self.nodes, bytes: self.megabytes.saturating_mul(1 << 20) };
        solve(inner.rules(), inner.state().position(), inner.seat_to_act()?, budget)
    }

    /// [`Solver::solve`], which `stop` can interrupt.
    pub fn solve_until(&self, game: &Game, stop: impl FnMut() -> bool) -> Result<i32> {
        interruptible(stop, || self.solve(game))
    }
}
