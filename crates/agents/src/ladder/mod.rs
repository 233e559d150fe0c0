//! A fixed scale of strength for each variant: a ladder of agents, with `random` at 0.
//!
//! A rung's rating is the sum of the steps below it, and each step is one match between neighbours.

mod strength;

use std::sync::{Mutex, PoisonError};

use boardhouse_catalog::{Game, Spec, spec};
use boardhouse_core::{Random, Result, check_range};
use boardhouse_search::Limits;

pub use self::strength::{RungMatch, Strength};
use crate::arena::{Referee, builder_of, fingerprint};
use crate::rating::Evidence;
use crate::review::replay;
use crate::{Agent, Arena};

/// Each rung, with the games of the step that leads to it. Higher steps cost more for each game.
///
/// The weak rungs make both small errors and blunders. With blunders alone their results vary so
/// much that steady players seem closer together than they are; with small errors alone, erratic
/// ones seem further apart.
const RUNGS: [(&str, u32); 16] = [
    ("random", 0),
    ("engine:nodes=1,temperature=3,random_percent=20", 800),
    ("engine:nodes=1,temperature=1.4,random_percent=15", 800),
    ("engine:nodes=1,temperature=0.8,random_percent=12", 800),
    ("engine:nodes=1,temperature=0.5,random_percent=9", 800),
    ("engine:nodes=1,temperature=0.3,random_percent=7", 800),
    ("engine:nodes=1,temperature=0.18,random_percent=5", 800),
    ("engine:nodes=1,temperature=0.1,random_percent=3", 800),
    ("engine:nodes=1,temperature=0.05,random_percent=1", 800),
    ("engine:nodes=1", 800),
    ("engine:nodes=100", 600),
    ("engine:nodes=300", 600),
    ("engine:nodes=1000", 400),
    ("engine:nodes=3000", 200),
    ("engine:nodes=10000", 80),
    ("engine:nodes=30000", 40),
];
/// The first that makes no random moves. With dice it is the last, since looking ahead gains less
/// there than a short match could measure.
const FIRST_PURE_RUNG: usize = 9;
/// In how many positions, and whole games, a rung's play is looked at, for its fingerprint.
const PROBES: usize = 6;
const PROBE_GAMES: usize = 4;

/// The steps of each variant with its default options. `python/benchmarks/ladder.py` writes it.
const SHIPPED: &str = include_str!("steps.tsv");
/// The steps that this process has had to measure.
static MEASURED: Mutex<Vec<(Spec, usize, Step)>> = Mutex::new(Vec::new());

/// A rung's lead over the one below it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The lead in Elo.
    pub elo: f64,
    /// The standard error of that.
    pub error: f64,
}

/// The ladder of a variant with its options.
pub struct Ladder {
    spec: Spec,
    threads: Option<usize>,
}

impl Ladder {
    /// Any step that has to be measured is played on so many threads, or one for each core.
    pub fn new(spec: Spec, threads: Option<usize>) -> Ladder {
        Ladder { spec, threads }
    }

    /// It rises whenever a rung's play or rating changes.
    pub fn version() -> u32 {
        let number = SHIPPED.lines().find_map(|line| line.strip_prefix("version\t")?.parse().ok());
        number.expect("the table states its version")
    }

    /// The agents' specs from the weakest up, each with the usual games of its step.
    pub fn rungs(&self) -> &'static [(&'static str, u32)] {
        &RUNGS[..if self.spec.has_dice() { FIRST_PURE_RUNG + 1 } else { RUNGS.len() }]
    }

    /// Plays the match of a step. Its seed is fixed, so the result is the same everywhere.
    pub fn measure(&self, rung: usize, games: u32) -> Result<Step> {
        check_range("rung", rung, 1..=self.rungs().len() - 1)?;
        let mut arena = Arena::new(builder_of(&self.spec)).games(games).seed(rung as u64);
        arena.threads = self.threads;
        let agents = [self.agent(rung)?, self.agent(rung - 1)?];
        let players = agents.each_ref().map(Into::into);
        let played = Referee::new(&arena)?.play(0..games as usize, players, |_, it| Ok(it))?;
        let (elo, error) = Evidence::of(&played).lead();
        Ok(Step { elo, error })
    }

    /// A hash of a rung's moves and scores in positions from all stages of random games.
    pub fn fingerprint(&self, rung: usize) -> Result<u64> {
        check_range("rung", rung, 0..=self.rungs().len() - 1)?;
        let arena = Arena::new(builder_of(&self.spec)).seed(0).threads(1);
        let mut games: Vec<Game> = Vec::new();
        // A random player may pass a double at once, so one game can be too short.
        for number in 0..PROBES {
            replay(&arena.self_play(&self.agent(0)?, number)?, |game, _| games.push(game.clone()))?;
        }
        let (mut agent, mut text) = (self.agent(rung)?.with_seed(0), String::new());
        for game in games.iter().step_by(games.len().div_ceil(PROBES).max(1)) {
            text += &agent.choose(game)?;
            // Scores show a change of evaluation long before the moves do.
            if rung >= FIRST_PURE_RUNG {
                let found = agent.analyse(game, &Limits::new())?;
                text += &format!("{} {}", found.lines[0].verdict(), found.nodes);
            }
        }
        // Whole games show more, and these rungs play them quickly.
        for number in 0..if rung <= FIRST_PURE_RUNG { PROBE_GAMES } else { 0 } {
            text += &fingerprint(&arena.self_play(&agent, number)?).to_string();
        }
        Ok(text.bytes().fold(0, |hash, byte| Random::new(hash ^ u64::from(byte)).next_u64()))
    }

    fn agent(&self, rung: usize) -> Result<Agent> {
        self.rungs()[rung].0.parse()
    }

    fn rating(&self, rung: usize) -> Result<f64> {
        (1..=rung).try_fold(0.0, |sum, rung| Ok(sum + self.step(rung)?.elo))
    }

    /// Other options make another game, so their steps are measured when they are first needed.
    fn step(&self, rung: usize) -> Result<Step> {
        let measured = || MEASURED.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier =
            || measured().iter().find(|it| it.0 == self.spec && it.1 == rung).map(|it| it.2);
        if let Some(step) = self.shipped_step(rung).or_else(earlier) {
            return Ok(step);
        }
        let step = self.measure(rung, self.rungs()[rung].1)?;
        measured().push((self.spec.clone(), rung, step));
        Ok(step)
    }

    fn shipped_step(&self, rung: usize) -> Option<Step> {
        let id = self.spec.variant().id();
        spec(id, &[]).ok().filter(|default| *default == self.spec)?;
        let row = format!("{id}\t{}\t", self.rungs()[rung].0);
        let fields = SHIPPED.lines().find_map(|line| line.strip_prefix(&row))?;
        let mut numbers = fields.split('\t').map(|field| field.parse().ok());
        Some(Step { elo: numbers.next()??, error: numbers.next()?? })
    }
}
