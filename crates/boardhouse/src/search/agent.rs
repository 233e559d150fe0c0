//! The built-in players.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use boardhouse_core::{Random, excerpt};

use super::method::{LEVELS, Method};
use super::options::GivenOptions;
use super::seed::Seed;
use super::td::Td;
use crate::{Action, Batch, Error, Game, Result};
use boardhouse_catalog::{by_family, seed_or_fresh};

/// A player for any variant.
///
/// | Name | Options | Plays |
/// |---|---|---|
/// | `random` | | any legal move |
/// | `mcts` | `simulations` (1000), `seconds`, `exploration` (1.4) | by tree search with random rollouts |
/// | `alphabeta` | `depth`, `nodes`, `seconds` (with none, 100,000 nodes) | by alpha-beta search, and expectimax over dice |
/// | `td` | `weights` (built in; or a file's path) | backgammon only, by a small value network |
/// | `bot` | `level` (4) | as [`Agent::bot`] |
///
/// Each also takes a `seed`, which fixes its choices unless it is limited by `seconds`. A search
/// ends at the first limit that it reaches, uses at most 16 MB (`alphabeta`) or 100 MB (`mcts`) for
/// its table or tree, and never sees future dice. A refused or interrupted call changes nothing.
#[derive(Clone, Debug)]
pub struct Agent {
    recipe: Arc<Recipe>,
    seed: Seed,
}

#[derive(Debug)]
struct Recipe {
    name: String,
    options: Vec<(String, String)>,
    method: Method,
}

impl Agent {
    /// The highest level of [`Agent::bot`].
    pub const MAX_LEVEL: u32 = LEVELS.len() as u32;

    /// The agent with this name and these options. Options may also follow the name, as in
    /// `mcts:simulations=1000,seed=0`.
    pub fn new(name: &str, options: &[(&str, &str)]) -> Result<Agent> {
        let (name, written) = split_options(name)?;
        let (name, options) = (name.trim().to_lowercase(), [&written, options].concat());
        let mut unread = GivenOptions::new(&name, &options);
        let method = Method::named(&name, &mut unread)?;
        let seed = unread.number("seed", 0..=u64::MAX)?;
        unread.finish()?;
        let options = (options.iter())
            .map(|(name, value)| (name.trim().to_lowercase(), value.trim().to_owned()))
            .filter(|(name, _)| name != "seed")
            .collect();
        Ok(Agent {
            recipe: Arc::new(Recipe { name, options, method }),
            seed: Seed(seed_or_fresh(seed)?),
        })
    }

    /// An opponent for people, from 1, which mostly moves at random, to [`Agent::MAX_LEVEL`], which
    /// looks at a million positions for each move.
    pub fn bot(level: u32) -> Result<Agent> {
        Agent::new("bot", &[("level", &level.to_string())])
    }

    /// The `td` agent with the contents of a file of weights.
    pub fn td(weights: &[u8]) -> Result<Agent> {
        let method = Method::Td(Td::from_bytes(weights)?);
        let recipe = Recipe { name: "td".into(), options: Vec::new(), method };
        Ok(Agent { recipe: Arc::new(recipe), seed: Seed(0) })
    }

    /// The weights that a `td` agent was given.
    pub fn weights(&self) -> Option<&[u8]> {
        match &self.recipe.method {
            Method::Td(Td::Trained { bytes, .. }) => Some(bytes),
            _ => None,
        }
    }

    /// The same agent with this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Agent {
        Agent { seed: Seed(seed), ..self }
    }

    /// Its name, such as `mcts`.
    pub fn name(&self) -> &str {
        &self.recipe.name
    }

    /// The options that it was given, apart from the seed.
    pub fn options(&self) -> &[(String, String)] {
        &self.recipe.options
    }

    /// The seed with which a new agent would go on as this one will. Each choice changes it.
    pub fn seed(&self) -> u64 {
        self.seed.0
    }

    /// A move for the seat to act, which may be a cube decision. In mid-move, a way to finish.
    pub fn choose(&mut self, game: &Game) -> Result<String> {
        let mut random = Random::new(self.seed.stream());
        let chosen = self.recipe.method.choose_text(game, &mut random)?;
        self.seed.move_on();
        Ok(chosen)
    }

    /// [`Agent::choose`], which `stop` can interrupt.
    pub fn choose_until(&mut self, game: &Game, stop: impl FnMut() -> bool) -> Result<String> {
        crate::interruptible(stop, || self.choose(game))
    }

    /// An action for each row of a batch, found on the batch's threads: the first action of the
    /// move that it would choose. `random` picks among the legal actions instead. Where `rows` is
    /// false, no search is made and the entry is 0.
    pub fn actions(&mut self, batch: &Batch, rows: Option<&[bool]>) -> Result<Vec<i64>> {
        let wanted: Vec<_> = by_family!(batch.inner(), inner => {
            let is_wanted = inner.chooser(rows)?;
            (0..batch.size()).filter(|&row| is_wanted(row)).collect()
        });
        let mut actions = vec![0; batch.size()];
        let chosen = self.recipe.method.first_actions(batch, &wanted, self.seed.stream())?;
        for (row, action) in wanted.into_iter().zip(chosen) {
            actions[row] = action.into();
        }
        self.seed.move_on();
        Ok(actions)
    }

    /// [`Agent::actions`], which `stop` can interrupt.
    pub fn actions_until(
        &mut self,
        batch: &Batch,
        rows: Option<&[bool]>,
        stop: impl FnMut() -> bool,
    ) -> Result<Vec<i64>> {
        crate::interruptible(stop, || self.actions(batch, rows))
    }
}

impl Method {
    fn choose_text(&self, game: &Game, random: &mut Random) -> Result<String> {
        by_family!(game.inner(), game => {
            game.seat_to_act()?;
            Ok(game.write_move(&self.choose(game.rules(), game.state(), random)?))
        })
    }

    fn first_actions(&self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        let random_of = |row: usize| Random::branch(seed, row as u64);
        by_family!(batch.inner(), batch => {
            let states: Vec<_> = batch.states().collect();
            if let Method::Random = self {
                let pick = |&row: &usize| random_of(row).pick(states[row].actions());
                return Ok(rows.iter().map(pick).collect());
            }
            batch.workers().try_map(rows.len(), |index| {
                let row = rows[index];
                Ok(self.choose(batch.rules(), states[row], &mut random_of(row))?[0])
            })
        })
    }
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
