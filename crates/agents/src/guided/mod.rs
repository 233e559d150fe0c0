//! Search guided by a network.

mod call;

use std::time::{Duration, Instant};

use boardhouse_batch::{Dtype, MAX_HISTORY, Observations};
use boardhouse_catalog::{Batch, ByFamily, Game, Kind, Spec, by_family, seed_or_fresh};
use boardhouse_core::{Error, GivenOptions, Playable, Result, excerpt};
use boardhouse_kernels::{Algorithm, Gumbel, Puct, TreeSettings};
use boardhouse_search::{Analysis, Decisions, ForestSettings, Grow, LeafArrays, Limits, Trees};

use self::call::Call;
use crate::seed::Seed;

const MAX_SIMULATIONS: u32 = 100_000;

/// AlphaZero's tree search over a whole [`Batch`], which calls a network once for each round of
/// leaves.
///
/// | Algorithm | Options |
/// |---|---|
/// | both | `simulations` (32), `seconds`, `seed`, `explore` (true: add noise at the root, for self-play), `reuse` (false: keep the trees between calls), `skip_forced` (false: do not judge positions with one legal action), `share_dice` (false: try the root's actions on the same rolls), `history` (1, for single games) |
/// | `gumbel` | `considered_actions` (16, or one for every 16 simulations), `value_scale` (0.1), `value_span` (0) |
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
    pub(crate) settings: TreeSettings,
    /// The most leaves that are sent to the network at once, if there are fewer games than that.
    pub(crate) leaves: usize,
    pub(crate) time: Option<Duration>,
    pub(crate) seed: Seed,
    /// Above 0, each action is drawn from the improved policy to the power of one over this.
    pub(crate) temperature: f64,
    reuses: bool,
    /// The trees of earlier calls, with the variant that they are for.
    kept: Option<(Spec, ByFamily<KeptTrees>)>,
    /// The memory of the last leaves.
    arrays: LeafArrays,
}

struct KeptTrees;

impl Kind for KeptTrees {
    type Of<R: Playable> = Trees<R>;
}

pub(crate) type Evaluate<'a> = &'a mut dyn FnMut(&mut Leaves<'_>) -> Result<()>;

/// The positions that wait for the network. A seat is to act in each.
pub struct Leaves<'a> {
    /// `[count, *shape]`: what the seat to act sees, with the batch's history and number type.
    pub observation: Observations,
    /// `[count, num_actions]`: which actions are legal.
    pub action_mask: Vec<bool>,
    count: usize,
    /// Taken by the answer.
    forest: Option<&'a mut dyn Grow>,
    is_answered: bool,
}

impl Leaves<'_> {
    /// How many there are: at least one, and at most one for each row.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Gives the network's `[count, num_actions]` logits, and its `[count]` values: the expected
    /// return of the seat to act, divided by the variant's largest. A refusal ends the search.
    pub fn answer(&mut self, logits: &[f32], values: &[f32]) -> Result<()> {
        let answered = || Error::State("these leaves have been answered already".into());
        self.forest.take().ok_or_else(answered)?.answer(logits, values)?;
        self.is_answered = true;
        Ok(())
    }
}

impl Search {
    /// A `gumbel` or `puct` search with these options.
    pub fn new(algorithm: &str, options: &[(&str, &str)]) -> Result<Search> {
        let name = algorithm.trim().to_lowercase();
        let mut options = GivenOptions::new(&name, options, Error::Argument);
        let simulations = options.number("simulations", 0..=MAX_SIMULATIONS)?;
        let time = options.number("seconds", 0.001..=86_400.0)?.map(Duration::from_secs_f64);
        let seed = Seed(seed_or_fresh(options.number("seed", 0..=u64::MAX)?)?);
        let settings = TreeSettings {
            simulations: simulations.unwrap_or(if time.is_some() { u32::MAX } else { 32 }),
            is_timed: time.is_some(),
            history: options.number("history", 1..=MAX_HISTORY as u32)?.unwrap_or(1),
            skips_forced: options.flag("skip_forced")?.unwrap_or(false),
            shares_dice: options.flag("share_dice")?.unwrap_or(false),
            explore: options.flag("explore")?.unwrap_or(true),
            algorithm: read_algorithm(&name, &mut options)?,
        };
        let reuses = options.flag("reuse")?.unwrap_or(false);
        options.finish()?;
        let arrays = LeafArrays::new(Dtype::Uint8);
        Ok(Search { settings, leaves: 1, time, seed, temperature: 0.0, reuses, kept: None, arrays })
    }

    /// The seed with which a new search would go on as this one will. Each run changes it.
    pub fn seed(&self) -> u64 {
        self.seed.0
    }

    /// The settings and the seed of the next run on a device, for observations with this history.
    #[doc(hidden)]
    pub fn on_device(&self, history: u32) -> Result<(TreeSettings, u64)> {
        match [("seconds", self.time.is_some()), ("reuse", self.reuses)].iter().find(|it| it.1) {
            Some((name, _)) => Err(Error::Argument(format!("a search on a device has no {name}"))),
            None => Ok((TreeSettings { history, ..self.settings }, self.seed.stream())),
        }
    }

    /// Goes on to the next seed, once a run on a device has succeeded.
    #[doc(hidden)]
    pub fn move_on(&mut self) {
        self.seed.move_on();
    }

    /// Searches every row on the batch's threads. `evaluate` must [answer](Leaves::answer) the
    /// leaves that it is given. If it fails, that is the result, and nothing has changed but that
    /// kept trees are lost. Where `rows` is false, no search is made and the entries are 0.
    pub fn run<E: From<Error>>(
        &mut self,
        batch: &Batch,
        rows: Option<&[bool]>,
        mut evaluate: impl FnMut(&mut Leaves<'_>) -> Result<(), E>,
    ) -> Result<Decisions, E> {
        let (history, dtype) = (batch.settings().history as u32, batch.settings().dtype);
        self.attempt(&mut evaluate, |search, evaluate| {
            search.search_rows(batch, rows, (history, dtype), evaluate)
        })
    }

    /// A move for the seat to act in one game, with a search for each of its actions. Observations
    /// are bytes.
    pub fn choose<E: From<Error>>(
        &mut self,
        game: &Game,
        evaluate: impl FnMut(&mut Leaves<'_>) -> Result<(), E>,
    ) -> Result<String, E> {
        Ok(self.choose_each(&[Some(game)], evaluate)?.remove(0))
    }

    /// [`Search::choose`] for each game that is there, all at once. They have one variant and the
    /// same options. A kept tree belongs to a place in the list.
    pub fn choose_each<E: From<Error>>(
        &mut self,
        games: &[Option<&Game>],
        mut evaluate: impl FnMut(&mut Leaves<'_>) -> Result<(), E>,
    ) -> Result<Vec<String>, E> {
        self.attempt(&mut evaluate, |search, evaluate| search.search_moves(games, evaluate))
    }

    /// Carries the caller's own error past code that knows only ours, and so is compiled once.
    fn attempt<T, E: From<Error>>(
        &mut self,
        evaluate: &mut dyn FnMut(&mut Leaves<'_>) -> Result<(), E>,
        work: impl FnOnce(&mut Search, Evaluate<'_>) -> Result<T>,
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

    /// What one call works with.
    fn begin(
        &mut self,
        spec: &Spec,
        dtype: Dtype,
    ) -> (ForestSettings, &mut ByFamily<KeptTrees>, &mut LeafArrays) {
        self.kept.take_if(|(kept_for, _)| kept_for != spec);
        if self.arrays.observation.dtype() != dtype {
            self.arrays = LeafArrays::new(dtype);
        }
        let empty = || (spec.clone(), by_family!(spec.rules(), _, wrap => wrap!(Trees::default())));
        let settings = ForestSettings {
            tree: self.settings,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            leaves: self.leaves,
            reuses: self.reuses,
            seed: self.seed.stream(),
        };
        (settings, &mut self.kept.get_or_insert_with(empty).1, &mut self.arrays)
    }

    pub(crate) fn search_rows(
        &mut self,
        batch: &Batch,
        rows: Option<&[bool]>,
        (history, dtype): (u32, Dtype),
        evaluate: Evaluate<'_>,
    ) -> Result<Decisions> {
        let temperature = self.temperature;
        let (mut settings, kept, arrays) = self.begin(batch.spec(), dtype);
        settings.tree.history = history;
        by_family!(kept, kept => Call { settings, kept, arrays, evaluate }.search_rows(batch, rows, temperature))
    }

    pub(crate) fn search_moves(
        &mut self,
        games: &[Option<&Game>],
        evaluate: Evaluate<'_>,
    ) -> Result<Vec<String>> {
        let Some(spec) = games.iter().flatten().next().map(|game| game.spec()) else {
            return Ok(Vec::new());
        };
        if games.iter().flatten().any(|game| game.spec() != spec) {
            return Err(Error::Argument(
                "the games must have one variant and the same options".into(),
            ));
        }
        let temperature = self.temperature;
        let (settings, kept, arrays) = self.begin(spec, Dtype::Uint8);
        by_family!(kept, kept => Call { settings, kept, arrays, evaluate }.search_moves(games, temperature))
    }

    pub(crate) fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        evaluate: Evaluate<'_>,
    ) -> Result<Analysis> {
        let (settings, kept, arrays) = self.begin(game.spec(), Dtype::Uint8);
        by_family!(kept, kept => Call { settings, kept, arrays, evaluate }.analyse(game, limits.lines))
    }
}

fn read_algorithm(name: &str, options: &mut GivenOptions<'_>) -> Result<Algorithm> {
    match name {
        "gumbel" => Ok(Algorithm::Gumbel(Gumbel {
            considered_actions: options.number("considered_actions", 1..=65_535)?.unwrap_or(0),
            value_scale: options.number("value_scale", 0.0..=1000.0)?.unwrap_or(0.1),
            value_span: options.number("value_span", 0.0..=1000.0)?.unwrap_or(0.0),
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
