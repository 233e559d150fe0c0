//! Many games of any one variant.

use boardhouse_batch::{Change, Ending, Packing, SavedBatch, Settings};
use boardhouse_core::Notation;

use crate::families::{Batches, ByFamily};
use crate::game::seed_or_fresh;
use crate::{Action, Dtype, Error, Game, Illegal, Observations, Result, Spec, Step, saved};

/// Many games of one variant, stepped together on threads into flat arrays.
///
/// A seed gives the same games on any number of threads. A game that ends restarts in the same
/// step. Where a method takes `rows`, it says for each row whether to include it; `None` is all.
///
/// ```
/// let mut batch = boardhouse::Batch::builder("kalah", 64).seed(0).build()?;
/// let actions = batch.random_actions();
/// let step = batch.step(&actions, None)?;
/// assert_eq!(step.action_mask.len(), 64 * 6);
/// # Ok::<(), boardhouse::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) spec: Spec,
    pub(crate) inner: ByFamily<Batches>,
}

impl Batch {
    /// Begins a batch of `size` games.
    pub fn builder(variant: &str, size: usize) -> BatchBuilder {
        let (variant, settings) = (variant.to_owned(), Settings::new(size, 0));
        BatchBuilder { variant, options: Vec::new(), seed: None, settings, games: Vec::new() }
    }

    /// The variant and its options.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The number of games.
    pub fn size(&self) -> usize {
        self.settings().size
    }

    /// The dimensions of one row's observation: the spec's, with the first times the history.
    pub fn observation_shape(&self) -> Vec<usize> {
        let mut shape = self.spec.observation_shape().to_vec();
        shape[0] *= self.settings().history;
        shape
    }

    /// How its observations are packed, if it is [packed](BatchBuilder::packed).
    pub fn packing(&self) -> Option<&Packing> {
        by_family!(&self.inner, batch => batch.packing())
    }

    /// The arrays for the games as they stand.
    pub fn observe(&mut self) -> Result<&Step> {
        self.change(Change::Nothing)
    }

    /// Starts new games.
    pub fn reset(&mut self, rows: Option<&[bool]>) -> Result<&Step> {
        self.change(Change::Reset { rows })
    }

    /// Starts over, as a new batch with this seed would.
    pub fn reseed(&mut self, seed: u64) -> Result<&Step> {
        self.change(Change::Reseed { seed })
    }

    /// Takes one action in each row. All are checked before any game changes.
    pub fn step(&mut self, actions: &[i64], rows: Option<&[bool]>) -> Result<&Step> {
        self.change(Change::Step { actions, rows })
    }

    /// A uniformly random legal action for each row.
    pub fn random_actions(&mut self) -> Vec<i64> {
        by_family!(&mut self.inner, batch => batch.random_actions())
    }

    /// Each row's legal actions end to end, in the order in which random ones are picked, and the
    /// index of each row's first, followed by the total.
    pub fn legal_actions(&self) -> (Vec<Action>, Vec<usize>) {
        let (mut actions, mut offsets) = (Vec::new(), vec![0]);
        by_family!(&self.inner, batch => {
            for state in batch.states() {
                actions.extend_from_slice(state.actions());
                offsets.push(actions.len());
            }
        });
        (actions, offsets)
    }

    /// [`Game::move_observations`] of every row, end to end and without history, and the index of
    /// each row's first move, followed by the total. More than 4 GiB of them is an error.
    pub fn move_observations(&self) -> Result<(Observations, Vec<usize>)> {
        let mut observations = Observations::from_bytes(Vec::new(), self.settings().dtype);
        let offsets = match &mut observations {
            Observations::Uint8(entries) => self.observe_moves(entries),
            Observations::Float32(entries) => self.observe_moves(entries),
        }?;
        Ok((observations, offsets))
    }

    /// Plays a whole move in each row, given by its place in the row's [`Game::legal_moves`].
    pub fn play_listed(&mut self, places: &[i64]) -> Result<&Step> {
        self.change(Change::PlayListed { places })
    }

    /// A copy of one row's game, with its history and its future dice.
    pub fn game(&self, row: usize) -> Result<Game> {
        let inner = by_family!(&self.inner, batch, wrap => wrap!(batch.game(row)?));
        Ok(Game { spec: self.spec.clone(), inner })
    }

    /// The last game that ended in a row, or was cut short there.
    pub fn final_game(&self, row: usize) -> Result<Option<Game>> {
        let inner = by_family!(&self.inner, batch, wrap => {
            batch.final_game(row)?.map(|game| wrap!(game))
        });
        Ok(inner.map(|inner| Game { spec: self.spec.clone(), inner }))
    }

    /// The whole batch, in a form that every later release reads.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        saved::write(&self.spec, by_family!(&self.inner, batch => batch.save())?)
    }

    /// Restores what [`Batch::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Batch> {
        let saved = saved::read::<SavedBatch>(bytes)?;
        let spec = saved.spec(saved.content.settings().positions.first().map(String::as_str))?;
        let inner = by_family!(spec.rules(), rules, wrap => {
            wrap!(boardhouse_batch::Batch::restore(rules.clone(), &saved.content)?)
        });
        Ok(Batch { spec, inner })
    }
}

/// For the other crates of the workspace.
#[doc(hidden)]
impl Batch {
    pub fn inner(&self) -> &ByFamily<Batches> {
        &self.inner
    }

    pub fn inner_mut(&mut self) -> &mut ByFamily<Batches> {
        &mut self.inner
    }

    pub fn change(&mut self, change: Change<'_>) -> Result<&Step> {
        by_family!(&mut self.inner, batch => batch.change(change))
    }

    pub fn observe_after(&mut self, endings: Vec<Ending>) -> Result<&Step> {
        by_family!(&mut self.inner, batch => batch.observe_after(endings))
    }

    pub fn last_step(&self) -> &Step {
        by_family!(&self.inner, batch => batch.last_step())
    }

    pub fn log_lengths(&self) -> Vec<usize> {
        by_family!(&self.inner, batch => batch.log_lengths())
    }

    pub fn observe_moves<T: From<u8>>(&self, observations: &mut Vec<T>) -> Result<Vec<usize>> {
        by_family!(&self.inner, batch => batch.observe_moves(observations))
    }

    pub fn count_moves(&self, most: usize) -> Result<usize> {
        by_family!(&self.inner, batch => batch.count_moves(most))
    }

    /// Puts other arrays in the place of those that changes write, and gives those away.
    pub fn replace_step(&mut self, step: Step) -> Step {
        by_family!(&mut self.inner, batch => batch.replace_step(step))
    }

    pub fn settings(&self) -> &Settings {
        by_family!(&self.inner, batch => batch.settings())
    }
}

/// The choices that make a [`Batch`]. [`Batch::builder`] starts one.
#[derive(Clone, Debug)]
#[must_use]
pub struct BatchBuilder {
    variant: String,
    options: Vec<(String, String)>,
    seed: Option<u64>,
    settings: Settings,
    games: Vec<Game>,
}

impl BatchBuilder {
    /// Sets one of the variant's options.
    pub fn option(mut self, name: &str, value: impl ToString) -> BatchBuilder {
        self.options.push((name.to_owned(), value.to_string()));
        self
    }

    /// Fixes all randomness. Without it, the operating system picks a seed.
    pub fn seed(mut self, seed: u64) -> BatchBuilder {
        self.seed = Some(seed);
        self
    }

    /// Uses up to so many threads, instead of one for each core.
    pub fn threads(mut self, threads: usize) -> BatchBuilder {
        self.settings.threads = Some(threads);
        self
    }

    /// Sets the number type of observations.
    pub fn dtype(mut self, dtype: Dtype) -> BatchBuilder {
        self.settings.dtype = dtype;
        self
    }

    /// Packs a step's observations by [`Batch::packing`], and its masks into [`Step::packed_mask`].
    pub fn packed(mut self, is_packed: bool) -> BatchBuilder {
        self.settings.packed = is_packed;
        self
    }

    /// Stacks so many positions in each observation, newest first, all from the current seat's view.
    pub fn history(mut self, positions: usize) -> BatchBuilder {
        self.settings.history = positions;
        self
    }

    /// Cuts a game short after so many actions.
    pub fn max_steps(mut self, actions: u32) -> BatchBuilder {
        self.settings.max_steps = Some(actions);
        self
    }

    /// Says what an illegal action does.
    pub fn illegal(mut self, illegal: Illegal) -> BatchBuilder {
        self.settings.illegal = illegal;
        self
    }

    /// Starts games from these positions, dealt round the rows in turn.
    pub fn positions(mut self, positions: Vec<String>) -> BatchBuilder {
        self.settings.positions = positions;
        self
    }

    /// Starts games from where these stand, with their history but with the batch's own dice. They
    /// take the place of `positions`, and must have the batch's variant and options.
    pub fn games(mut self, games: Vec<Game>) -> BatchBuilder {
        self.games = games;
        self
    }

    /// Says whether the opening moves may double, drop or beaver, as they do by default.
    pub fn opening_cube(mut self, is_used: bool) -> BatchBuilder {
        self.settings.openings_keep_stakes = !is_used;
        self
    }

    /// Opens each game with so many random moves, or fewer where those would end it.
    pub fn opening_moves(mut self, moves: u32) -> BatchBuilder {
        self.settings.opening_moves = moves;
        self
    }

    /// Checks the choices and starts the games.
    pub fn build(&self) -> Result<Batch> {
        let (spec, settings) = self.settle()?;
        let inner = by_family!(spec.rules(), rules, wrap => {
            wrap!(boardhouse_batch::Batch::new(rules.clone(), settings)?)
        });
        Ok(Batch { spec, inner })
    }

    /// The variant with its options, and the settings with a seed.
    #[doc(hidden)]
    pub fn settle(&self) -> Result<(Spec, Settings)> {
        let first_position = self.settings.positions.first().map(String::as_str);
        let spec = Spec::new(&self.variant, &self.options, first_position)?;
        let mut settings = Settings { seed: seed_or_fresh(self.seed)?, ..self.settings.clone() };
        if !self.games.is_empty() {
            let starts =
                self.games.iter().enumerate().map(|(index, game)| start_of(game, index, &spec));
            (settings.positions, settings.first_actions) = starts.collect::<Result<_>>()?;
        }
        Ok((spec, settings))
    }
}

/// The position and the actions that lead to where a game stands.
fn start_of(game: &Game, index: usize, spec: &Spec) -> Result<(String, Vec<Action>)> {
    let refuse = |cause| Err(Error::Argument(format!("the game at index {index} {cause}")));
    if game.spec() != spec {
        return refuse("has another variant or other options than the batch");
    }
    if game.is_over() {
        return refuse("is over");
    }
    Ok(by_family!(&game.inner, game => {
        let (position, actions) = game.as_actions();
        (game.rules().text_of_position(&position), actions)
    }))
}
