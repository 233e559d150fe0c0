//! An agent: a name, a seed, and a way to make a [`Strategy`] for each variant.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use boardhouse_catalog::{Batch, Game, Spec, by_family, seed_or_fresh};
use boardhouse_core::{Error, GivenOptions, Result, check_range, excerpt};
use boardhouse_search::{Analysis, Limits, MAX_DEPTH, with_progress};

use crate::analysis::complete;
use crate::built_in::{self, LEVELS, StrategyMaker};
use crate::searching::in_writing;
use crate::seed::Seed;
use crate::{Remarks, Strategy, chat};

/// A player for any variant.
///
/// | Name | Options | Plays |
/// |---|---|---|
/// | `random` | | any legal move |
/// | `mcts` | `simulations` (1000), `seconds`, `exploration` (1.4) | by tree search with random rollouts |
/// | `alphabeta` | `depth`, `nodes`, `seconds` (with none, 100,000 nodes) | by alpha-beta search, and expectimax over dice |
/// | `td` | `weights` (built in; or a file's path) | backgammon only, by a small value network |
/// | `bot` | `level` (4) | as [`Agent::bot`] |
/// | `engine` | `depth`, `nodes`, `seconds` (with none, 300,000 nodes), `threads` (1), `megabytes` (64), `weights` (built in; or a file's path), `endings` (false), `temperature` (0), `random_percent` (0) | as well as we can |
/// | `model` | `path`, `simulations` (200; 0 plays the policy alone), `seconds`, `temperature` (0) | by a network in an ONNX file |
/// | `uci`, `hub` | `command`, `folder`, `depth`, `nodes`, `seconds` (with none, 0.1), `timeout` (30), and the program's own | as another program does |
/// | `chat` | `url`, `model`, `retries` (2), `legal_moves` (false), `timeout` (600), `attempts` (6), `key_variable`, `temperature`, `max_tokens`, `max_completion_tokens`, `reasoning_effort` | as a language model answers |
///
/// Each also takes a `seed`, which fixes its choices unless it is `chat`, is limited by `seconds` or has several `threads`. A search
/// ends at the first limit that it reaches, uses at most 16 MB (`alphabeta`) or 100 MB (`mcts`) for
/// its table or tree, and never sees future dice. A refused or interrupted call changes nothing.
pub struct Agent {
    recipe: Arc<Recipe>,
    /// For the next choice, which changes it.
    seed: Seed,
    /// For every analysis.
    given_seed: Seed,
    playing: Kept,
    analysing: Kept,
}

/// The strategy for the last variant. The lock only makes an agent `Sync`.
#[derive(Default)]
struct Kept(Box<Mutex<Option<Started>>>);

type Started = (Spec, Box<dyn Strategy>);

impl Kept {
    /// The strategy for `spec`: the kept one if it is `usable`, or else a new one.
    fn get(
        &mut self,
        recipe: &Recipe,
        spec: &Spec,
        usable: impl FnOnce(&mut dyn Strategy) -> bool,
    ) -> Result<&mut dyn Strategy> {
        let kept = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(kept_for, strategy)| kept_for != spec || !usable(strategy.as_mut()));
        let (_, strategy) = match kept {
            Some(kept) => kept,
            None => kept.insert((spec.clone(), (recipe.maker.0)(spec)?)),
        };
        Ok(strategy.as_mut())
    }
}

struct Recipe {
    name: String,
    options: Vec<(String, String)>,
    /// The contents of its file, kept so that a stored agent does not depend on that.
    weights: Option<Arc<[u8]>>,
    maker: AssertUnwindSafe<StrategyMaker>,
}

impl Agent {
    /// The highest level of [`Agent::bot`].
    pub const MAX_LEVEL: u32 = LEVELS.len() as u32;

    /// The agent with this name and these options. Options may also follow the name, as in
    /// `mcts:simulations=1000,seed=0`.
    pub fn new(name: &str, options: &[(&str, &str)]) -> Result<Agent> {
        Agent::with_weights(name, options, None)
    }

    /// [`Agent::new`], with the contents of the file that its options name.
    #[doc(hidden)]
    pub fn with_weights(
        name: &str,
        options: &[(&str, &str)],
        weights: Option<&[u8]>,
    ) -> Result<Agent> {
        let (name, written) = split_options(name)?;
        let (name, options) = (name.trim().to_lowercase(), [&written, options].concat());
        let mut unread = GivenOptions::new(&name, &options, Error::Argument);
        let (maker, weights) = built_in::parse(&name, &mut unread, weights)?;
        let seed = unread.number("seed", 0..=u64::MAX)?;
        unread.finish()?;
        let options = (options.iter())
            .map(|(name, value)| (name.trim().to_lowercase(), value.trim().to_owned()))
            .filter(|(name, _)| name != "seed")
            .collect();
        Ok(Agent::of(&name, options, weights, maker).with_seed(seed_or_fresh(seed)?))
    }

    /// An agent of your own, with the seed 0. `maker` makes its strategy for a variant, or says why
    /// it cannot play that. Each clone of the agent calls it anew, as does each game in an arena.
    pub fn custom<S: Strategy + 'static>(
        name: &str,
        maker: impl Fn(&Spec) -> Result<S> + Send + Sync + 'static,
    ) -> Agent {
        Agent::of(name, Vec::new(), None, Box::new(move |spec| Ok(Box::new(maker(spec)?))))
    }

    fn of(
        name: &str,
        options: Vec<(String, String)>,
        weights: Option<Arc<[u8]>>,
        maker: StrategyMaker,
    ) -> Agent {
        let recipe = Recipe { name: name.into(), options, weights, maker: AssertUnwindSafe(maker) };
        let (playing, analysing) = Default::default();
        Agent { recipe: Arc::new(recipe), seed: Seed(0), given_seed: Seed(0), playing, analysing }
    }

    /// An opponent for people, from 1, which mostly moves at random, to [`Agent::MAX_LEVEL`], which
    /// looks at a million positions for each move.
    pub fn bot(level: u32) -> Result<Agent> {
        Agent::new("bot", &[("level", &level.to_string())])
    }

    /// The contents of the file of weights, or of the model, that it was given.
    pub fn weights(&self) -> Option<&[u8]> {
        self.recipe.weights.as_deref()
    }

    /// The same agent with this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Agent {
        Agent { seed: Seed(seed), given_seed: Seed(seed), ..self }
    }

    /// Its name, such as `mcts`.
    pub fn name(&self) -> &str {
        &self.recipe.name
    }

    /// The options that it was given, apart from the seed.
    pub fn options(&self) -> &[(String, String)] {
        &self.recipe.options
    }

    /// The seed with which a new agent would choose as this one will. Each choice changes it.
    pub fn seed(&self) -> u64 {
        self.seed.0
    }

    /// The seed that it was given, which every analysis uses.
    pub fn given_seed(&self) -> u64 {
        self.given_seed.0
    }

    /// Fails, and says why, if it cannot play this variant. It also makes any tables of endings, so
    /// that they take nothing from a clock.
    pub fn check(&self, spec: &Spec) -> Result<()> {
        (self.recipe.maker.0)(spec).map(drop)
    }

    /// A move for the seat to act, which may be a cube decision. In mid-move, a way to finish.
    pub fn choose(&mut self, game: &Game) -> Result<String> {
        self.choose_within(game, &Limits::new())
    }

    /// [`Agent::choose`], within `limits` as well as its own.
    pub fn choose_within(&mut self, game: &Game, limits: &Limits) -> Result<String> {
        by_family!(game.inner(), game => game.seat_to_act())?;
        self.ask(game.spec(), |strategy, seed| strategy.choose(game, limits, seed))
    }

    /// The best moves with their lines and values, found within `limits` as well as its own. It
    /// depends on no earlier call, and changes no later one.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Result<Analysis> {
        let limits = checked(game, limits)?;
        let strategy = self.analysing.get(&self.recipe, game.spec(), |kept| kept.forget())?;
        let seed = self.given_seed.stream();
        let mut found = strategy.analyse(game, &limits, seed)?;
        complete(&mut found, game, strategy, seed).map(|()| found)
    }

    /// The move of a new copy with this seed.
    pub(crate) fn choose_afresh(&mut self, game: &Game, seed: u64) -> Result<String> {
        let limits = checked(game, &Limits::new())?;
        let strategy = self.analysing.get(&self.recipe, game.spec(), |kept| kept.forget())?;
        strategy.choose(game, &limits, seed)
    }

    /// An analysis for play, with the tables of earlier moves. `listener` hears of each depth.
    #[doc(hidden)]
    pub fn analyse_aloud(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut listener: impl FnMut(Analysis),
    ) -> Result<Analysis> {
        let hear = |found| {
            listener(by_family!(game.inner(), it => in_writing(it.rules(), it.state(), &found)));
        };
        let limits = checked(game, limits)?;
        with_progress(hear, || self.ask(game.spec(), |it, seed| it.analyse(game, &limits, seed)))
    }

    /// An action for each row of a batch, found on the batch's threads: the first action of the
    /// move that it would choose. `random` picks among the legal actions instead. Where `rows` is
    /// false, no search is made and the entry is 0.
    pub fn actions(&mut self, batch: &Batch, rows: Option<&[bool]>) -> Result<Vec<i64>> {
        let wanted: Vec<_> = by_family!(batch.inner(), inner => {
            let is_wanted = inner.chooser(rows)?;
            (0..batch.size()).filter(|&row| is_wanted(row)).collect()
        });
        let chosen =
            self.ask(batch.spec(), |strategy, seed| strategy.actions(batch, &wanted, seed))?;
        let mut actions = vec![0; batch.size()];
        wanted.into_iter().zip(chosen).for_each(|(row, action)| actions[row] = action.into());
        Ok(actions)
    }

    /// Whether it waits for another machine's answers, and so needs no core while it chooses.
    #[doc(hidden)]
    pub fn is_remote(&self) -> bool {
        self.name() == chat::NAME
    }

    /// How many threads it thinks on, by its option of that name.
    pub(crate) fn threads(&self) -> usize {
        let given = self.options().iter().find(|(name, _)| name == "threads");
        given.and_then(|(_, count)| count.parse().ok()).unwrap_or(1).max(1)
    }

    /// Whether each copy starts a process.
    pub(crate) fn is_program(&self) -> bool {
        matches!(self.name(), "uci" | "hub")
    }

    pub(crate) fn take_remarks(&mut self) -> Remarks {
        let kept = self.playing.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        kept.as_mut().map(|(_, strategy)| strategy.take_remarks()).unwrap_or_default()
    }

    pub(crate) fn games_at_once(&self, spec: &Spec) -> Result<usize> {
        Ok((self.recipe.maker.0)(spec)?.games_at_once())
    }

    pub(crate) fn choose_each(
        &mut self,
        spec: &Spec,
        games: &[Option<&Game>],
    ) -> Result<Vec<String>> {
        self.ask(spec, |strategy, seed| strategy.choose_each(games, seed))
    }

    /// Changes the seed of its choices, and keeps the tables and trees.
    #[doc(hidden)]
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Seed(seed);
    }

    fn ask<T>(
        &mut self,
        spec: &Spec,
        question: impl FnOnce(&mut dyn Strategy, u64) -> Result<T>,
    ) -> Result<T> {
        let answer = question(self.playing.get(&self.recipe, spec, |_| true)?, self.seed.stream())?;
        self.seed.move_on();
        Ok(answer)
    }
}

impl Clone for Agent {
    /// A copy with the same seed, but without the tables and trees of earlier moves.
    fn clone(&self) -> Agent {
        let (playing, analysing) = Default::default();
        Agent { recipe: Arc::clone(&self.recipe), playing, analysing, ..*self }
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Agent({self}, seed {})", self.seed())
    }
}

/// The limits of an analysis, if one can be made.
fn checked(game: &Game, limits: &Limits) -> Result<Limits> {
    by_family!(game.inner(), game => game.seat_to_act())?;
    check_range("depth", limits.depth.unwrap_or(1), 1..=MAX_DEPTH)?;
    Ok(limits.lines(limits.lines))
}

fn split_options(text: &str) -> Result<(&str, Vec<(&str, &str)>)> {
    let (name, options) = text.split_once(':').unwrap_or((text, ""));
    let pairs = options.split(',').filter(|pair| !pair.trim().is_empty());
    match pairs.map(|pair| pair.split_once('=')).collect() {
        Some(options) => Ok((name, options)),
        None => Err(Error::Argument(format!(
            "cannot read the agent {}; write it like mcts:simulations=1000,seed=0",
            excerpt(text)
        ))),
    }
}

impl FromStr for Agent {
    type Err = Error;

    /// Reads `NAME` or `NAME:OPTION=VALUE,OPTION=VALUE`.
    fn from_str(text: &str) -> Result<Agent> {
        Agent::new(text, &[])
    }
}

impl fmt::Display for Agent {
    /// Writes the name and options as they are parsed, without the seed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        for (index, (name, value)) in self.options().iter().enumerate() {
            write!(f, "{}{name}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
