//! The exact results of Kalah, and of endings.

use boardhouse_batch::Workers;
use boardhouse_catalog::{ByFamily, Game};
use boardhouse_core::{Error, Result};
use boardhouse_engines::{DraughtsEndings, SolveBudget, bear_off_value, solve};

/// An exact search of Kalah, with any of its options. Kalah(6,4) takes about 30 million nodes.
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
    threads: Option<usize>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver { nodes: 100_000_000, megabytes: 400, threads: None }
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

    /// Uses so many threads, instead of one for each core. With several, the nodes that it needs
    /// vary a little from run to run.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: Some(threads), ..self }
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
        let (seat, workers) = (inner.seat_to_act()?, Workers::new(self.threads)?);
        solve(inner.rules(), inner.state().position(), seat, budget, &workers)
    }

    /// The expected return of the seat to act, with best play, in
    /// - Kalah, within the limits of [`Solver::solve`];
    /// - English and international draughts with up to four pieces, between moves;
    /// - a backgammon game without the cube in which both seats have begun to bear off. If a roll
    ///   is due, it is that of the seat on roll.
    pub fn exact_value(&self, game: &Game) -> Result<f64> {
        let value = match game.inner() {
            ByFamily::Mancala(_) => Some(self.solve(game)?.signum().into()),
            ByFamily::Draughts(inner) => {
                let (seat, rules, at) =
                    (inner.seat_to_act()?, inner.rules(), inner.state().position());
                let is_ending =
                    (at.pieces[0] | at.pieces[1]).count_ones() <= 4 && !game.is_mid_move();
                let endings = is_ending.then(|| DraughtsEndings::cached(rules));
                let proof =
                    endings.transpose()?.flatten().and_then(|endings| endings.look_up(rules, at));
                proof.map(|it| {
                    it.winner.map_or(0.0, |winner| if winner == seat { 1.0 } else { -1.0 })
                })
            }
            ByFamily::Backgammon(inner) => {
                if !game.needs_roll() {
                    inner.seat_to_act()?;
                }
                bear_off_value(inner.rules(), inner.state().position())
            }
            _ => None,
        };
        value.ok_or_else(|| {
            Error::Argument(
                "no exact value is known here; there is one in Kalah, in English and international \
                 draughts with their usual rules and up to four pieces, and in backgammon without \
                 the cube once both seats are bearing off"
                    .into(),
            )
        })
    }
}
