//! The agents that have names, and the ladder of levels.

use std::fs::{self, File};
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use boardhouse_catalog::{Batch, Game, Spec, by_family};
use boardhouse_core::{Action, Error, GivenOptions, Random, Result, excerpt};
use boardhouse_engines::{Evaluated, Knowledge, TdNetwork};
use boardhouse_search::{
    AlphaBeta, Expectimax, Limits, MAX_DEPTH, Mcts, Techniques, Threads, random_move,
};

use crate::programs::{self, Hub, Uci};
use crate::searching::{Algorithm, Effort, Searching};
use crate::{Strategy, chat, model};

const MAX_WEIGHTS_BYTES: u64 = 1 << 24;
const MAX_THREADS: usize = 1024;
const ALPHABETA_TABLE_BYTES: usize = 16 << 20;
/// With dice, each further move costs twenty times the last, and gains little.
const ENGINE_DEPTH_WITH_DICE: u8 = 3;

/// The number of random moves in a hundred, the depth and the nodes of each level. They are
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
const LONGEST_SEARCH: Duration = Duration::from_secs(30);

/// Makes an agent's strategy for a variant, or says why it cannot play that.
pub(crate) type StrategyMaker = Box<dyn Fn(&Spec) -> Result<Box<dyn Strategy>> + Send + Sync>;

/// The agent with this name, and the contents of any file that it names. They may be `given`.
pub(crate) fn parse(
    name: &str,
    options: &mut GivenOptions<'_>,
    given: Option<&[u8]>,
) -> Result<(StrategyMaker, Option<Arc<[u8]>>)> {
    let mut contents = given.map(Arc::from);
    let mut read = |options: &mut GivenOptions<'_>, option, what, most| {
        if let (Some(path), None) = (options.read(option, "a path", Some)?, &contents) {
            contents = Some(read_file(what, path, most)?);
        }
        Ok::<_, Error>(contents.clone())
    };
    let maker: StrategyMaker = match name {
        "random" => Box::new(|_| Ok(Box::new(RandomMoves))),
        "mcts" => {
            let simulations = options.number("simulations", 1..=1_000_000_000)?;
            let effort = read_effort(None, simulations, options, Limits::new().nodes(1000))?;
            let search =
                Mcts { exploration: options.number("exploration", 0.0..=100.0)?.unwrap_or(1.4) };
            let strategy = Searching::new(Algorithm::Mcts(search), Knowledge::default(), effort);
            Box::new(move |_| Ok(Box::new(strategy.clone())))
        }
        "alphabeta" => alphabeta(read_effort_by_depth(options, Limits::new().nodes(100_000))?, 0),
        "td" => td(read(options, "weights", "weights", MAX_WEIGHTS_BYTES)?.as_deref())?,
        "bot" => {
            let level = options.number("level", 1..=LEVELS.len())?.unwrap_or(DEFAULT_LEVEL);
            let (random_percent, depth, nodes) = LEVELS[level - 1];
            let mut limits = Limits::new().nodes(nodes).time(LONGEST_SEARCH);
            limits.depth = depth;
            alphabeta(Effort { limits, is_default: false }, random_percent)
        }
        "engine" => {
            let default = Limits::new().nodes(300_000).time(LONGEST_SEARCH);
            let effort = read_effort_by_depth(options, default)?;
            let table_bytes = options.number("megabytes", 1..=65_536_usize)?.unwrap_or(64) << 20;
            let threads = Threads::new(options.number("threads", 1..=MAX_THREADS)?.unwrap_or(1))?;
            let has_large_tables = options.flag("endings")?.unwrap_or(false);
            let temperature = options.number("temperature", 0.0..=100.0)?.unwrap_or(0.0);
            let random_percent = options.number("random_percent", 0..=100)?.unwrap_or(0);
            let weights = read(options, "weights", "weights", MAX_WEIGHTS_BYTES)?;
            Box::new(move |spec| {
                let (variant, weights) = (spec.variant().id(), weights.as_deref());
                by_family!(spec.rules(), rules => {
                    let knowledge = Knowledge::of_engine(rules, variant, weights, has_large_tables)?;
                    let engine = engine(rules, knowledge, effort, table_bytes, threads.clone());
                    Ok(Box::new(Searching { random_percent, temperature, ..engine }))
                })
            })
        }
        "model" => {
            let simulations = options.number("simulations", 0..=1_000_000_000)?;
            let effort = read_effort(None, simulations, options, Limits::new().nodes(200))?;
            let missing =
                || Error::Argument("model needs a file, as in model:path=run/model.onnx".into());
            let path = options.read("path", "a path", Some)?.ok_or_else(missing)?;
            let file = contents.take().map_or_else(|| model::file::read(path), Ok)?;
            let temperature = options.number("temperature", 0.0..=100.0)?.unwrap_or(0.0);
            model::maker(contents.insert(file), effort, temperature)?
        }
        "uci" | "hub" => {
            let effort =
                read_effort_by_depth(options, Limits::new().time(Duration::from_millis(100)))?;
            programs::maker(if name == "uci" { &Uci } else { &Hub }, options, effort)?
        }
        chat::NAME => chat::maker(options)?,
        _ => {
            return Err(Error::Argument(format!(
                "unknown agent {}; the agents are random, mcts, alphabeta, td and bot, as well as \
                 engine, model, uci, hub and chat",
                excerpt(name)
            )));
        }
    };
    Ok((maker, contents))
}

fn read_effort_by_depth(options: &mut GivenOptions<'_>, default: Limits) -> Result<Effort> {
    let depth = options.number("depth", 1..=MAX_DEPTH)?;
    read_effort(depth, options.number("nodes", 1..=u64::MAX)?, options, default)
}

/// Reads `seconds`. With no limit at all, they are the `default` ones.
fn read_effort(
    depth: Option<u8>,
    nodes: Option<u64>,
    options: &mut GivenOptions<'_>,
    default: Limits,
) -> Result<Effort> {
    let mut limits = Limits::new();
    limits.time = options.number("seconds", 0.001..=86_400.0)?.map(Duration::from_secs_f64);
    (limits.depth, limits.nodes) = (depth, nodes);
    let is_default = !limits.is_bounded();
    Ok(Effort { limits: if is_default { default } else { limits }, is_default })
}

fn engine<R: Evaluated>(
    rules: &R,
    knowledge: Knowledge,
    mut effort: Effort,
    table_bytes: usize,
    threads: Threads,
) -> Searching {
    let algorithm = match rules.has_chance() {
        true => Algorithm::Expectimax(Expectimax { is_selective: true, threads }),
        false => Algorithm::AlphaBeta(AlphaBeta::new(rules.techniques(), table_bytes, threads)),
    };
    if rules.has_chance() && effort.is_default {
        effort.limits = effort.limits.depth(ENGINE_DEPTH_WITH_DICE);
    }
    Searching::new(algorithm, knowledge, effort)
}

/// A plain search with the plain evaluation. To a fixed depth it overlooks nothing.
fn alphabeta(effort: Effort, random_percent: usize) -> StrategyMaker {
    let techniques = Techniques { reductions: effort.limits.depth.is_none(), ..Techniques::EXACT };
    Box::new(move |spec| {
        let algorithm = match spec.has_dice() {
            true => Algorithm::Expectimax(Expectimax::default()),
            false => Algorithm::AlphaBeta(AlphaBeta::new(
                techniques,
                ALPHABETA_TABLE_BYTES,
                Threads::default(),
            )),
        };
        let knowledge = Knowledge::default();
        Ok(Box::new(Searching { random_percent, ..Searching::new(algorithm, knowledge, effort) }))
    })
}

/// The `td` agent, with these weights or else the built-in ones.
fn td(weights: Option<&[u8]>) -> Result<StrategyMaker> {
    let td = weights.map(TdNetwork::from_bytes).transpose()?;
    let strategy = Searching::new(
        Algorithm::Expectimax(Expectimax::default()),
        Knowledge { td, ..Knowledge::default() },
        Effort { limits: Limits::new().depth(1), is_default: false },
    );
    Ok(Box::new(move |spec| match spec.variant().family() {
        "backgammon" => Ok(Box::new(strategy.clone())),
        _ => Err(Error::Argument(
            "td plays only backgammon; engine, random, mcts, alphabeta and bot play every variant"
                .into(),
        )),
    }))
}

/// The contents of a file that holds `what`, up to so many bytes.
pub(crate) fn read_file(what: &str, path: &str, most: u64) -> Result<Arc<[u8]>> {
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
struct RandomMoves;

impl Strategy for RandomMoves {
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
