use boardhouse_core::Stepping;
use boardhouse_core::parse_position;

use crate::{Dice, Error, Game, Result, Spec};

/// The choices that make a [`Game`]. [`Game::builder`] starts one.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameBuilder {
    variant: String,
    options: Vec<(String, String)>,
    position: Option<String>,
    earlier_positions: Vec<String>,
    seed: Option<u64>,
    dice: Dice,
}

impl GameBuilder {
    pub(super) fn new(variant: &str) -> GameBuilder {
        GameBuilder {
            variant: variant.to_owned(),
            options: Vec::new(),
            position: None,
            earlier_positions: Vec::new(),
            seed: None,
            dice: Dice::Auto,
        }
    }

    /// Sets one of the variant's options.
    pub fn option(mut self, name: &str, value: impl ToString) -> GameBuilder {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }

    /// Starts from this position instead of the standard one.
    pub fn position(mut self, text: &str) -> GameBuilder {
        self.position = Some(text.to_owned());
        self
    }

    /// Counts these positions, which came before the starting one, for repetition. With
    /// [`Game::repetition_window`], this resumes a stored game without replaying it.
    pub fn earlier_positions(mut self, oldest_first: Vec<String>) -> GameBuilder {
        self.earlier_positions = oldest_first;
        self
    }

    /// Fixes the dice and any random start. Without it, the operating system picks a seed.
    pub fn seed(mut self, seed: u64) -> GameBuilder {
        self.seed = Some(seed);
        self
    }

    /// Says who rolls the dice.
    pub fn dice(mut self, dice: Dice) -> GameBuilder {
        self.dice = dice;
        self
    }

    /// Checks the choices and starts the game.
    pub fn build(&self) -> Result<Game> {
        let spec = Spec::new(&self.variant, &self.options, self.position.as_deref())?;
        // Asking the system for a seed takes longer than making the game.
        let seed =
            if spec.is_random() { seed_or_fresh(self.seed)? } else { self.seed.unwrap_or(0) };
        let inner = by_family!(spec.rules(), rules, wrap => {
            let read = |text: &String| parse_position(rules, text);
            let start = match &self.position {
                Some(text) => read(text)?,
                None => rules.opening(seed),
            };
            let earlier = self.earlier_positions.iter().map(read).collect::<Result<_>>()?;
            wrap!(boardhouse_core::Game::resume(rules.clone(), earlier, start, seed, self.dice))
        });
        Ok(Game { spec, inner })
    }
}

/// `seed`, or else one from the operating system.
pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(getrandom::u64, Ok).map_err(|cause| {
        Error::Argument(format!("give a seed, since the system offers no randomness: {cause}"))
    })
}
