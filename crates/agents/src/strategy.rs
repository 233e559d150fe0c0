//! What every agent has to be able to do.

use boardhouse_catalog::{Batch, Game};
use boardhouse_core::{Action, Error, Random, Result};
use boardhouse_search::{Analysis, Limits};

use crate::Remarks;

/// A way to play one variant, which [`Agent::custom`](crate::Agent::custom) makes an agent of. It
/// lives from move to move, so it may keep tables and trees.
///
/// A seat is to act in every game that it is given. `seed` is for its random choices.
pub trait Strategy: Send {
    /// A legal move, or in mid-move a way to finish.
    fn choose(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<String>;

    /// The best moves, with their lines and values.
    fn analyse(&mut self, _game: &Game, _limits: &Limits, _seed: u64) -> Result<Analysis> {
        Err(Error::Argument("this agent does not search, so it has no analysis".into()))
    }

    /// What came with its last choice, even one that failed. A match keeps that.
    fn take_remarks(&mut self) -> Remarks {
        Remarks::default()
    }

    /// Forgets all earlier calls, and says whether it has. Each analysis is made by a strategy that
    /// is new or has just done so. It is worth writing only if a new one is slow to start.
    fn forget(&mut self) -> bool {
        false
    }

    /// How many games it likes to be given at once, as a network does. With more than one, an arena
    /// calls [`Strategy::choose_each`].
    fn games_at_once(&self) -> usize {
        1
    }

    /// A move for each game that is there, in order. A game keeps its place from call to call.
    fn choose_each(&mut self, games: &[Option<&Game>], seed: u64) -> Result<Vec<String>> {
        games.iter().flatten().map(|game| self.choose(game, &Limits::new(), seed)).collect()
    }

    /// An action for each of these rows. By default that is the first action of the move that it
    /// chooses, one game after another.
    fn actions(&mut self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        let first_action = |&row: &usize| {
            boardhouse_core::interrupt::check()?;
            let game = batch.game(row)?.without_future_dice();
            let seed = Random::branch(seed, row as u64).next_u64();
            Ok(game.describe_move(&self.choose(&game, &Limits::new(), seed)?)?.actions[0])
        };
        rows.iter().map(first_action).collect()
    }
}
