//! Search guided by a network.

use boardhouse_batch::{Dtype, Observations, Workers};
use boardhouse_catalog::{Batch, Game, by_family, seed_or_fresh};
use boardhouse_core::{
    Action, Error, GivenOptions, Playable, Progress, Random, Result, State, excerpt,
};
use boardhouse_search::{Algorithm, Decisions, Forest, Grow, Guided, Gumbel, Puct, Root};

use crate::seed::Seed;

/// AlphaZero's tree search over a whole [`Batch`], which calls a network once for each round of
/// leaves.
///
/// | Algorithm | Options |
/// |---|---|
/// | both | `simulations` (32), `seed`, `explore` (true: add noise at the root, for self-play) |
/// | `gumbel` | `considered_actions` (16), `value_scale` (0.1) |
/// | `puct` | `exploration` (1.25), `dirichlet_alpha` (0.3), `dirichlet_fraction` (0.25), `temperature` (1) |
///
/// ```
/// use boardhouse::{Batch, Error, search::Search};
///
/// let mut batch = Batch::builder("kalah", 8).build()?;
/// let mut search = Search::new("gumbel", &[("simulations", "16")])?;
/// let decisions = search.run(&batch, None, |leaves| {
///     // A network would read `leaves.observation` here.
///     let (logits, values) = (vec![0.0; leaves.count() * 6], vec![0.0; leaves.count()]);
///     leaves.answer(&logits, &values)
/// })?;
/// batch.step(&decisions.actions, None)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    settings: Guided,
    seed: Seed,
}

/// The positions that wait for the network. A seat is to act in each.
pub struct Leaves<'a> {
    /// `[count, *shape]`: what the seat to act sees, with the batch's history and number type.
    pub observation: Observations,
    /// `[count, num_actions]`: which actions are legal.
    pub action_mask: Vec<bool>,
    count: usize,
    /// Taken by the answer.
    forest: Option<&'a mut dyn Grow>,
}

impl Leaves<'_> {
    /// How many there are: at least one, and at most one for each row.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Gives the network's `[count, num_actions]` logits, and its `[count]` values: the expected
    /// return of the seat to act, divided by the variant's largest.
    pub fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()> {
        let answered = || Error::State("these leaves have been answered already".into());
        self.forest.as_mut().ok_or_else(answered)?.answer(logits, values)?;
        self.forest = None;
        Ok(())
    }
}

impl Search {
    /// A `gumbel` or `puct` search with these options.
    pub fn new(algorithm: &str, options: &[(&str, &str)]) -> Result<Search> {
        let name = algorithm.trim().to_lowercase();
        let mut options = GivenOptions::new(&name, options, Error::Argument);
        let simulations = options.number("simulations", 0..=100_000)?.unwrap_or(32);
        let seed = options.number("seed", 0..=u64::MAX)?;
        let explore = options.flag("explore")?.unwrap_or(true);
        let algorithm = read_algorithm(&name, &mut options)?;
        options.finish()?;
        Ok(Search {
            settings: Guided { simulations, explore, algorithm },
            seed: Seed(seed_or_fresh(seed)?),
        })
    }

    /// The seed with which a new search would go on as this one will. Each run changes it.
    pub fn seed(&self) -> u64 {
        self.seed.0
    }

    /// Searches every row on the batch's threads. `evaluate` must [answer](Leaves::answer) the
    /// leaves that it is given. If it fails, that is the result, and nothing has changed. Where
    /// `rows` is false, no search is made and the entries are 0.
    pub fn run<E: From<Error>>(
        &mut self,
        batch: &Batch,
        rows: Option<&[bool]>,
        mut evaluate: impl FnMut(&mut Leaves<'_>) -> Result<(), E>,
    ) -> Result<Decisions, E> {
        self.attempt(&mut evaluate, |search, evaluate| search.search_rows(batch, rows, evaluate))
    }

    /// A move for the seat to act in one game, with a search for each of its actions. Observations
    /// are bytes, without history.
    pub fn choose<E: From<Error>>(
        &mut self,
        game: &Game,
        mut evaluate: impl FnMut(&mut Leaves<'_>) -> Result<(), E>,
    ) -> Result<String, E> {
        self.attempt(&mut evaluate, |search, evaluate| search.search_move(game, evaluate))
    }

    /// Carries the caller's own error past code that knows only ours, and so is compiled once.
    fn attempt<T, E: From<Error>>(
        &mut self,
        evaluate: &mut dyn FnMut(&mut Leaves<'_>) -> Result<(), E>,
        work: impl FnOnce(&Search, Evaluate<'_>) -> Result<T>,
    ) -> Result<T, E> {
        let mut failure = None;
        let result = work(self, &mut |leaves| {
            failure = evaluate(leaves).err();
            if failure.is_some() { Err(Error::Interrupted) } else { Ok(()) }
        });
        let result = result.map_err(|error| failure.unwrap_or_else(|| error.into()))?;
        self.seed.move_on();
        Ok(result)
    }

    fn search_rows(
        &self,
        batch: &Batch,
        rows: Option<&[bool]>,
        evaluate: Evaluate<'_>,
    ) -> Result<Decisions> {
        let (history, dtype) = (batch.settings().history, batch.settings().dtype);
        by_family!(batch.inner(), batch => {
            let is_wanted = batch.chooser(rows)?;
            let root = |(row, state)| is_wanted(row).then(|| Root { state, past: batch.past(row) });
            let roots = batch.states().enumerate().map(root).collect();
            let (rules, workers, seed) = (batch.rules(), batch.workers(), self.seed.stream());
            let mut forest = Forest::new(rules, roots, history, workers, self.settings, seed)?;
            grow(&mut forest, dtype, evaluate)
        })
    }

    fn search_move(&self, game: &Game, evaluate: Evaluate<'_>) -> Result<String> {
        by_family!(game.inner(), game => {
            game.seat_to_act()?;
            Ok(game.write_move(&self.finish_move(game.rules(), game.state().clone(), evaluate)?))
        })
    }

    fn finish_move<R: Playable>(
        &self,
        rules: &R,
        mut state: State<R>,
        evaluate: Evaluate<'_>,
    ) -> Result<Vec<Action>> {
        let (workers, mut seeds) = (Workers::new(Some(1))?, Random::new(self.seed.stream()));
        let mut actions = Vec::new();
        loop {
            let action = if let &[forced] = state.actions() {
                forced
            } else {
                let root = vec![Some(Root { state: &state, past: Vec::new() })];
                let mut tree =
                    Forest::new(rules, root, 1, &workers, self.settings, seeds.next_u64())?;
                grow(&mut tree, Dtype::Uint8, evaluate)?.actions[0] as Action
            };
            actions.push(action);
            if state.advance(rules, action) != Progress::MidMove {
                return Ok(actions);
            }
        }
    }
}

type Evaluate<'a> = &'a mut dyn FnMut(&mut Leaves<'_>) -> Result<()>;

fn grow(forest: &mut dyn Grow, dtype: Dtype, evaluate: Evaluate<'_>) -> Result<Decisions> {
    while let count @ 1.. = forest.waiting() {
        let (observation, action_mask) = forest.leaves(dtype);
        let mut leaves = Leaves { observation, action_mask, count, forest: Some(&mut *forest) };
        evaluate(&mut leaves)?;
        if leaves.forest.is_some() {
            return Err(Error::Argument("evaluate returned without answering the leaves".into()));
        }
    }
    Ok(forest.decide())
}

fn read_algorithm(name: &str, options: &mut GivenOptions<'_>) -> Result<Algorithm> {
    match name {
        "gumbel" => Ok(Algorithm::Gumbel(Gumbel {
            considered_actions: options.number("considered_actions", 1..=65_535)?.unwrap_or(16),
            value_scale: options.number("value_scale", 0.0..=1000.0)?.unwrap_or(0.1),
        })),
        "puct" => Ok(Algorithm::Puct(Puct {
            exploration: options.number("exploration", 0.0..=100.0)?.unwrap_or(1.25),
            dirichlet_alpha: options.number("dirichlet_alpha", 0.001..=1000.0)?.unwrap_or(0.3),
            dirichlet_fraction: options.number("dirichlet_fraction", 0.0..=1.0)?.unwrap_or(0.25),
            temperature: options.number("temperature", 0.0..=100.0)?.unwrap_or(1.0),
        })),
        _ => {
            Err(Error::Argument(format!("algorithm must be gumbel or puct, not {}", excerpt(name))))
        }
    }
}
