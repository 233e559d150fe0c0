//! What a board on a screen needs of a game.

use boardhouse_core::{NextHop, Notation, Result, TraceStep};

use crate::Game;

/// Showing a game, and moving by pointing.
impl Game {
    /// [`Game::legal_actions`] as hops on the board. Taking one after another with [`Game::step`]
    /// reaches every legal move, by each of its routes.
    pub fn next_hops(&self) -> Vec<NextHop> {
        by_family!(&self.inner, game => {
            let hop = |action| game.rules().next_hop(game.state().position(), action);
            game.legal_actions().into_iter().map(hop).collect()
        })
    }

    /// The start, and then every finished move and resignation with the position that it left.
    pub fn trace(&self, notation: Option<&str>) -> Result<Vec<TraceStep>> {
        by_family!(&self.inner, game => game.trace(notation))
    }
}
