//! The ways in which an agent can choose, and the ladder of levels.

use std::time::Duration;

use boardhouse_core::{Playable, Random, State, excerpt};
use boardhouse_search::{AlphaBeta, MAX_DEPTH, Mcts, random_move};

use super::options::GivenOptions;
use super::td::Td;
use crate::{Action, Error, Result};

const DEFAULT_SIMULATIONS: u32 = 1000;
const DEFAULT_NODES: u64 = 100_000;

#[derive(Clone, Debug)]
pub(super) enum Method {
    Random,
    Mcts(Mcts),
    AlphaBeta(AlphaBeta),
    Td(Td),
    Bot(&'static Level),
}

/// Far more than any level needs, except in composed draughts positions with huge captures. Without
/// it, one of those could keep a server's bot busy for hours.
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);

/// A rung of the ladder. Its limits are counts, so it plays alike on every machine.
#[derive(Debug)]
pub(super) struct Level {
    /// How many of a hundred moves it makes at random.
    careless: usize,
    search: AlphaBeta,
}

const fn level(careless: usize, depth: Option<u8>, nodes: u64) -> Level {
    Level { careless, search: AlphaBeta { depth, nodes: Some(nodes), time: Some(LONGEST_THOUGHT) } }
}

pub(super) const LEVELS: [Level; 8] = [
    level(70, Some(1), 1_000),
    level(35, Some(1), 1_000),
    level(15, Some(1), 1_000),
    level(5, Some(2), 5_000),
    level(0, Some(3), 10_000),
    level(0, None, 40_000),
    level(0, None, 200_000),
    level(0, None, 1_000_000),
];
const DEFAULT_LEVEL: usize = 4;

impl Method {
    pub fn named(name: &str, options: &mut GivenOptions<'_>) -> Result<Method> {
        match name {
            "random" => Ok(Method::Random),
            "mcts" => {
                let simulations = options.number("simulations", 1..=1_000_000_000)?;
                let time = options.seconds()?;
                let unset = if time.is_some() { u32::MAX } else { DEFAULT_SIMULATIONS };
                let exploration = options.number("exploration", 0.0..=100.0)?.unwrap_or(1.4);
                Ok(Method::Mcts(Mcts {
                    simulations: simulations.unwrap_or(unset),
                    time,
                    exploration,
                }))
            }
            "alphabeta" => {
                let depth = options.number("depth", 1..=MAX_DEPTH)?;
                let nodes = options.number("nodes", 1..=u64::MAX)?;
                let time = options.seconds()?;
                let nodes = nodes.or((depth.is_none() && time.is_none()).then_some(DEFAULT_NODES));
                Ok(Method::AlphaBeta(AlphaBeta { depth, nodes, time }))
            }
            "td" => options.text("weights")?.map_or(Ok(Td::BuiltIn), Td::read).map(Method::Td),
            "bot" => {
                let level = options.number("level", 1..=LEVELS.len())?.unwrap_or(DEFAULT_LEVEL);
                Ok(Method::Bot(&LEVELS[level - 1]))
            }
            _ => Err(Error::Argument(format!(
                "unknown agent {}; the agents are random, mcts, alphabeta, td and bot",
                excerpt(name)
            ))),
        }
    }

    /// The actions of a legal move, or of the rest of one. A seat must be to act.
    pub fn choose<R: Playable>(
        &self,
        rules: &R,
        state: &State<R>,
        random: &mut Random,
    ) -> Result<Vec<Action>> {
        let is_about_stakes = rules.steady_action(state.position()).is_some();
        match self {
            Method::Random => Ok(random_move(rules, state, random)),
            Method::Mcts(search) => search.choose(rules, state, random),
            Method::Td(td) => td.choose(rules, state),
            // Its model of the cube is what these two evaluate positions by.
            Method::AlphaBeta(_) | Method::Bot(_) if is_about_stakes => {
                Td::BuiltIn.choose(rules, state)
            }
            Method::AlphaBeta(search) => search.choose(rules, state, random),
            Method::Bot(level) if random.below(100) < level.careless => {
                Ok(random_move(rules, state, random))
            }
            Method::Bot(level) => level.search.choose(rules, state, random),
        }
    }
}
