//! What a board on a screen needs of a game.

use boardhouse_core::{NextHop, Notation, Result, TraceStep};

use crate::{ByFamily, Game};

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

    /// The places in this game's `trace` of the sowings that captured nothing because they would
    /// have taken all of the opponent's seeds.
    #[doc(hidden)]
    pub fn grand_slams(&self, trace: &[TraceStep]) -> Vec<usize> {
        let ByFamily::Mancala(game) = &self.inner else { return Vec::new() };
        let is_grand_slam = |&index: &usize| {
            let before = game.rules().read_position(&trace[index - 1].position).ok();
            let pit = trace[index].played.as_ref().and_then(|played| played.actions.first());
            before.zip(pit).is_some_and(|(at, &pit)| game.rules().is_grand_slam(&at, pit.into()))
        };
        (1..trace.len()).filter(is_grand_slam).collect()
    }

    /// The number that a score sheet gives the first move. Only a FEN of chess has one.
    #[doc(hidden)]
    pub fn first_move_number(&self) -> u32 {
        if self.spec().variant().family() != "chess" {
            return 1;
        }
        let start = self.start_position();
        start.rsplit(' ').find_map(|field| field.parse().ok()).unwrap_or(1)
    }
}
