//! The agents that have names, and the ladder of levels.

use std::fs::{self, File};
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use boardhouse_catalog::{Batch, ByFamily, Game, Spec, by_family};
use boardhouse_core::{Action, Error, GivenOptions, Random, Result, Rules, excerpt};
use boardhouse_engines::{Evaluated, Network};
use boardhouse_search::{AlphaBeta, Expectimax, Limits, MAX_DEPTH, Mcts, random_move};

use crate::Strategy;
use crate::searching::{Effort, searching};

const DEFAULT_SIMULATIONS: u64 = 1000;
const DEFAULT_NODES: u64 = 100_000;
const MAX_TD_BYTES: u64 = 1 << 24;

/// The share of careless moves in a hundred, the depth and the nodes of each level. They are
/// counts, so a level plays alike on every machine.
pub(crate) const LEVELS: [(usize, Option<u8>, u64); 8] = [
    (70, Some(1), 1_000),
    (35, Some(1), 1_000),
    (15, Some(1), 1_000),
    (5, Some(2), 5_000),
    (0, Some(3), 10_000),
    (0, None, 40_000),
    (0, None, 200_000),
    (0, None, 1_000_000),
];
const DEFAULT_LEVEL: usize = 4;
/// Far more than any level needs, except in composed draughts positions with huge captures. Without
/// it, one of those could keep a server's bot busy for hours.
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);

/// Makes an agent's strategy for a variant, or says why it cannot play that.
pub(crate) type Start = Box<dyn Fn(&Spec) -> Result<Box<dyn Strategy>> + Send + Sync>;

/// The agent with this name, and the contents of any file that it was given.
pub(crate) fn named(
    name: &str,
    options: &mut GivenOptions<'_>,
) -> Result<(Start, Option<Arc<[u8]>>)> {
    let start: Start = match name {
        "random" => Box::new(|_| Ok(Box::new(AnyMove))),
        "mcts" => {
            let simulations = options.number("simulations", 1..=1_000_000_000)?;
            let limits = read_limits(None, simulations, options, DEFAULT_SIMULATIONS)?;
            let exploration = options.number("exploration", 0.0..=100.0)?.unwrap_or(1.4);
            let (search, effort) = (Mcts { exploration }, Effort { limits, careless: 0 });
            Box::new(move |spec| {
                Ok(by_family!(spec.rules(), rules => searching(rules, search, effort)))
            })
        }
        "alphabeta" => {
            let depth = options.number("depth", 1..=MAX_DEPTH)?;
            let nodes = options.number("nodes", 1..=u64::MAX)?;
            by_depth(Effort {
                limits: read_limits(depth, nodes, options, DEFAULT_NODES)?,
                careless: 0,
            })
        }
        "td" => {
            let path = options.read("weights", "a path", Some)?;
            let bytes = path.map(|path| read_file("weights", path, MAX_TD_BYTES)).transpose()?;
            return Ok((td(bytes.as_deref())?, bytes));
        }
        "bot" => {
            let level = options.number("level", 1..=LEVELS.len())?.unwrap_or(DEFAULT_LEVEL);
            let (careless, depth, nodes) = LEVELS[level - 1];
            let mut limits = Limits::new().nodes(nodes).time(LONGEST_THOUGHT);
            limits.depth = depth;
            by_depth(Effort { limits, careless })
        }
        _ => {
            return Err(Error::Argument(format!(
                "unknown agent {}; the agents are random, mcts, alphabeta, td and bot",
                excerpt(name)
            )));
        }
    };
    Ok((start, None))
}

/// Reads `seconds`. With no limit at all, the nodes are the `usual` ones.
fn read_limits(
    depth: Option<u8>,
    nodes: Option<u64>,
    options: &mut GivenOptions<'_>,
    usual: u64,
) -> Result<Limits> {
    let mut limits = Limits::new();
    limits.time = options.number("seconds", 0.001..=86_400.0)?.map(Duration::from_secs_f64);
    (limits.depth, limits.nodes) = (depth, nodes);
    Ok(if limits == Limits::new() { limits.nodes(usual) } else { limits })
}

fn by_depth(effort: Effort) -> Start {
    let is_selective = effort.limits.depth.is_none();
    Box::new(move |spec| {
        Ok(by_family!(spec.rules(), rules => {
            let evaluator = rules.evaluator();
            if rules.has_chance() {
                searching(rules, Expectimax { evaluator }, effort)
            } else {
                searching(rules, AlphaBeta { evaluator, is_selective }, effort)
            }
        }))
    })
}

/// The `td` agent, with these weights or else the built-in ones.
pub(crate) fn td(weights: Option<&[u8]>) -> Result<Start> {
    let evaluator = weights.map_or_else(|| Ok(Network::built_in()), Network::from_bytes)?;
    let effort = Effort { limits: Limits::new().depth(1), careless: 0 };
    let search = Expectimax { evaluator };
    Ok(Box::new(move |spec| match spec.rules() {
        ByFamily::Backgammon(rules) => Ok(searching(rules, search.clone(), effort)),
        _ => Err(Error::Argument(
            "td plays only backgammon; random, mcts, alphabeta and bot play every variant".into(),
        )),
    }))
}

/// The contents of a file that holds `what`, up to so many bytes.
fn read_file(what: &str, path: &str, most: u64) -> Result<Arc<[u8]>> {
    let mut bytes = Vec::new();
    let read = fs::metadata(path).and_then(|file| match file.len() {
        // Opening a pipe could wait for ever.
        _ if !file.is_file() => Err(io::Error::other("it is not a file")),
        size if size > most => Err(io::Error::other(format!("it is over {} MiB", most >> 20))),
        _ => File::open(path)?.take(most).read_to_end(&mut bytes),
    });
    let refuse = |cause| Error::Argument(format!("cannot read the {what} {path:?}: {cause}"));
    read.map(|_| bytes.into()).map_err(refuse)
}

/// The `random` agent.
struct AnyMove;

impl Strategy for AnyMove {
    fn choose(&mut self, game: &Game, _: &Limits, seed: u64) -> Result<String> {
        Ok(by_family!(game.inner(), game => {
            game.write_move(&random_move(game.rules(), game.state(), &mut Random::new(seed)))
        }))
    }

    fn actions(&mut self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        by_family!(batch.inner(), batch => {
            let states: Vec<_> = batch.states().collect();
            let pick = |&row: &usize| Random::branch(seed, row as u64).pick(states[row].actions());
            Ok(rows.iter().map(pick).collect())
        })
    }
}
