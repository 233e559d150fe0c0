//! The strategy of every built-in agent that searches with an evaluation or with rollouts.

use boardhouse_catalog::{Batch, Game, by_family};
use boardhouse_core::{Action, Notation, Progress, Random, Result, State};
use boardhouse_engines::{Evaluated, Knowledge};
use boardhouse_search::{AlphaBeta, Analysis, Expectimax, Limits, Line, Mcts, random_move};

use crate::Strategy;
use crate::seed::sample;

/// An agent's own limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub limits: Limits,
    /// Whether those are only the default ones, since the agent's spec names none.
    pub is_default: bool,
}

impl Effort {
    /// The limits of a call that has `asked` for some.
    pub fn limits_for(&self, asked: &Limits) -> Limits {
        let is_replaced = self.is_default && asked.replace_usual && asked.is_bounded();
        if is_replaced { *asked } else { asked.within(&self.limits) }
    }
}

#[derive(Clone)]
pub(crate) enum Algorithm {
    Mcts(Mcts),
    AlphaBeta(AlphaBeta),
    Expectimax(Expectimax),
}

/// It holds nothing of one family's types: each call runs the code for the rules of its game.
#[derive(Clone)]
pub(crate) struct Searching {
    pub algorithm: Algorithm,
    pub knowledge: Knowledge,
    pub effort: Effort,
    /// How many of a hundred moves are made at random.
    pub random_percent: usize,
    /// Above 0, each move is drawn with a weight of e to its [`advantage`] over this.
    pub temperature: f64,
}

impl Searching {
    pub fn new(algorithm: Algorithm, knowledge: Knowledge, effort: Effort) -> Searching {
        Searching { algorithm, knowledge, effort, random_percent: 0, temperature: 0.0 }
    }

    fn search<R: Evaluated>(
        &mut self,
        rules: &R,
        state: &State<R>,
        asked: &Limits,
        random: &mut Random,
    ) -> Result<Analysis<Action>> {
        let (limits, evaluator) =
            (self.effort.limits_for(asked), rules.evaluator(&self.knowledge)?);
        match &mut self.algorithm {
            Algorithm::AlphaBeta(it) => it.search(rules, evaluator, state, &limits, random),
            Algorithm::Expectimax(it) => it.search(rules, evaluator, state, &limits, random),
            // A depth alone would never end it.
            Algorithm::Mcts(it) if limits.nodes.is_none() && limits.time.is_none() => {
                it.search(rules, state, &limits.within(&self.effort.limits), random)
            }
            Algorithm::Mcts(it) => it.search(rules, state, &limits, random),
        }
    }

    /// The actions of a move, or of the rest of one, and perhaps more after them.
    fn best_actions<R: Evaluated>(
        &mut self,
        rules: &R,
        state: &State<R>,
        asked: &Limits,
        mut random: Random,
    ) -> Result<Vec<Action>> {
        let is_random = self.random_percent > 0
            && rules.stakes_keeping_action(state.position()).is_none()
            && random.below(100) < self.random_percent;
        if is_random || rules.count_moves(state.position(), 1) == 1 {
            return Ok(random_move(rules, state, &mut random));
        }
        if self.temperature > 0.0 {
            let lines = self.search(rules, state, &asked.lines(usize::MAX), &mut random)?.lines;
            let logits = lines.iter().map(|line| advantage(rules, line));
            return Ok(lines[sample(logits, self.temperature, &mut random)].moves.clone());
        }
        Ok(self.search(rules, state, &asked.lines(1), &mut random)?.lines.swap_remove(0).moves)
    }
}

impl Strategy for Searching {
    fn choose(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<String> {
        by_family!(game.inner(), game => {
            let actions = self.best_actions(game.rules(), game.state(), limits, Random::new(seed))?;
            Ok(written(game.rules(), game.state(), &actions).next().expect("a line has a move"))
        })
    }

    fn analyse(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<Analysis> {
        by_family!(game.inner(), game => {
            let found = self.search(game.rules(), game.state(), limits, &mut Random::new(seed))?;
            Ok(in_writing(game.rules(), game.state(), &found))
        })
    }

    /// Each row is searched by a copy, so that the threads cannot change the results.
    fn actions(&mut self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        by_family!(batch.inner(), batch => {
            let states: Vec<_> = batch.states().collect();
            batch.workers().try_map(rows.len(), |index| {
                let (state, random) = (states[rows[index]], Random::branch(seed, rows[index] as u64));
                Ok(self.clone().best_actions(batch.rules(), state, &Limits::new(), random)?[0])
            })
        })
    }
}

/// Half the log-odds of a win, which still tells moves apart in a decided game. With dice it is the
/// equity.
fn advantage<R: Evaluated>(rules: &R, line: &Line<Action>) -> f64 {
    const NEARLY_ONE: f64 = 1.0 - 1e-12;
    match line.score {
        Some(equity) if rules.has_chance() => equity,
        _ => line.value.clamp(-NEARLY_ONE, NEARLY_ONE).atanh(),
    }
}

/// An analysis with whole moves in place of its actions.
pub(crate) fn in_writing<R: Notation>(
    rules: &R,
    state: &State<R>,
    found: &Analysis<Action>,
) -> Analysis {
    found.rewritten(|line| written(rules, state, &line.moves).collect())
}

/// The whole moves that `actions` make, up to any roll.
pub(crate) fn written<R: Notation>(
    rules: &R,
    state: &State<R>,
    mut actions: &[Action],
) -> impl Iterator<Item = String> {
    let mut state = state.clone();
    std::iter::from_fn(move || {
        let before = state.turn().seat().map(|_| *state.position())?;
        let last = actions.iter().position(|&it| state.advance(rules, it) != Progress::MidMove)?;
        Some(rules.text_of_move(&before, actions.split_off(..=last)?))
    })
}
