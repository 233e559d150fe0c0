//! The `model` agent: a guided search whose network is an ONNX file.

mod allocator;
mod cache;
mod convolution;
pub(crate) mod file;
mod graph;
mod metadata;
mod network;
mod tower;
mod wire;
mod worker;

use std::sync::Arc;

use boardhouse_batch::Dtype;
use boardhouse_catalog::{Batch, Game, by_family};
use boardhouse_core::{Action, Error, Result};
use boardhouse_search::{Analysis, Limits};

pub use self::allocator::ModelAllocator;
use self::cache::CachedNetwork;
use self::network::OnnxNetwork;
use crate::built_in::StrategyMaker;
use crate::searching::Effort;
use crate::seed::Seed;
use crate::{Search, Strategy};

/// A call of the network costs about as much as this many positions do.
const MOST_LEAVES: u32 = 16;
/// Leaves that are sent together are chosen without each other's values, which weakens a short search.
const SIMULATIONS_PER_LEAF: u32 = 24;
const GAMES_AT_ONCE: usize = 50;

pub(crate) fn maker(file: &Arc<[u8]>, effort: Effort, temperature: f64) -> Result<StrategyMaker> {
    let network = OnnxNetwork::read(file)?;
    Ok(Box::new(move |spec| {
        let history = network.check(spec)?.to_string();
        let options = [
            ("explore", "false"),
            ("reuse", "true"),
            ("skip_forced", "true"),
            ("share_dice", "true"),
            ("seed", "0"),
            ("history", &history),
        ];
        let network = CachedNetwork::new(Arc::clone(&network), spec);
        let mut search = Search::new("gumbel", &options)?;
        search.temperature = temperature;
        Ok(Box::new(Model { search, network, effort }))
    }))
}

fn refusal(cause: impl ToString) -> Error {
    // The runtime's messages quote names from the file.
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(500).collect();
    Error::Argument(format!("bad model: {cause}"))
}

struct Model {
    search: Search,
    network: CachedNetwork,
    effort: Effort,
}

impl Model {
    fn prepare(&mut self, limits: &Limits, seed: u64) {
        let limits = self.effort.limits_for(limits);
        let settings = &mut self.search.settings;
        // A depth alone bounds nothing here.
        let nodes = limits.nodes.or(self.effort.limits.nodes.filter(|_| limits.time.is_none()));
        settings.simulations = nodes.and_then(|nodes| nodes.try_into().ok()).unwrap_or(u32::MAX);
        self.search.leaves =
            (settings.simulations / SIMULATIONS_PER_LEAF).clamp(1, MOST_LEAVES) as usize;
        (self.search.time, self.search.seed) = (limits.time, Seed(seed));
    }

    fn moves(
        &mut self,
        games: &[Option<&Game>],
        limits: &Limits,
        seed: u64,
    ) -> Result<Vec<String>> {
        self.prepare(limits, seed);
        self.search.search_moves(games, &mut |leaves| self.network.answer(leaves))
    }
}

impl Strategy for Model {
    fn choose(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<String> {
        Ok(self.moves(&[Some(game)], limits, seed)?.remove(0))
    }

    fn analyse(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<Analysis> {
        self.prepare(limits, seed);
        self.search.analyse(game, limits, &mut |leaves| self.network.answer(leaves))
    }

    /// Games that shared a limit in seconds would each get only a part of it.
    fn games_at_once(&self) -> usize {
        if self.effort.limits.time.is_some() { 1 } else { GAMES_AT_ONCE }
    }

    fn choose_each(&mut self, games: &[Option<&Game>], seed: u64) -> Result<Vec<String>> {
        self.moves(games, &Limits::new(), seed)
    }

    fn actions(&mut self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        self.prepare(&Limits::new(), seed);
        let forced: Vec<_> = by_family!(batch.inner(), batch => {
            batch.states().map(|state| if let &[only] = state.actions() { Some(only) } else { None }).collect()
        });
        let mut has_choice = vec![false; batch.size()];
        rows.iter().for_each(|&row| has_choice[row] = forced[row].is_none());
        let form = (self.search.settings.history, Dtype::Uint8);
        let found = self.search.search_rows(batch, Some(&has_choice), form, &mut |leaves| {
            self.network.answer(leaves)
        })?;
        Ok(rows.iter().map(|&row| forced[row].unwrap_or(found.actions[row] as Action)).collect())
    }
}
