//! Matches between two players.

mod referee;

use boardhouse_catalog::{Game, GameBuilder, Spec};
use boardhouse_core::Result;
use boardhouse_core::interrupt::interruptible;
pub(crate) use referee::{Referee, fingerprint};

use crate::Agent;
use crate::rating::{Tally, tally};

/// One side of a match.
pub enum Player<'a> {
    /// An agent. Each game gets a copy, seeded from the arena's seed.
    Agent(&'a Agent),
    /// A function that gives a move. The game that it sees holds nothing of the dice to come.
    Function(&'a mut dyn FnMut(&Game) -> Result<String>),
    /// A function that gives a move for each game that is there, such as
    /// [`Search::choose_each`](crate::Search::choose_each). A game keeps its place in the list.
    Batched(ChooseEach<'a>),
}

type ChooseEach<'a> = &'a mut dyn FnMut(&[Option<&Game>]) -> Result<Vec<String>>;

impl Player<'_> {
    /// The same player, for a while.
    pub(crate) fn lend(&mut self) -> Player<'_> {
        match self {
            Player::Agent(agent) => Player::Agent(agent),
            Player::Function(function) => Player::Function(function),
            Player::Batched(function) => Player::Batched(function),
        }
    }
}

impl<'a> From<&'a Agent> for Player<'a> {
    fn from(agent: &'a Agent) -> Player<'a> {
        Player::Agent(agent)
    }
}

/// A match. Games come in pairs, which share a random opening and the dice and swap the seats.
///
/// ```
/// use boardhouse::{Game, search::{Agent, Arena}};
///
/// let (strong, weak) = (Agent::bot(5)?, Agent::bot(1)?);
/// let tally = Arena::new(Game::builder("kalah")).games(20).seed(0).run(&strong, &weak)?;
/// assert!(tally.score_interval.0 > 0.5);
/// # Ok::<(), boardhouse::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Arena {
    pub(crate) game: GameBuilder,
    pub(crate) games: u32,
    pub(crate) opening_moves: Option<u32>,
    seed: Option<u64>,
    pub(crate) threads: Option<usize>,
}

impl Arena {
    /// A match of 200 games with this variant, options and starting position.
    pub fn new(game: GameBuilder) -> Arena {
        Arena { game, games: 200, opening_moves: None, seed: None, threads: None }
    }

    /// Sets the number of games.
    pub fn games(self, games: u32) -> Arena {
        Arena { games, ..self }
    }

    /// Opens each pair with so many random moves. The default is 4, or none where there are dice.
    pub fn opening_moves(self, moves: u32) -> Arena {
        Arena { opening_moves: Some(moves), ..self }
    }

    /// Fixes the openings, the dice and the agents' choices, on any number of threads.
    pub fn seed(self, seed: u64) -> Arena {
        Arena { seed: Some(seed), ..self }
    }

    /// Uses up to so many threads, instead of one for each core. A match with a
    /// function for a player stays on the calling thread.
    pub fn threads(self, threads: usize) -> Arena {
        Arena { threads: Some(threads), ..self }
    }

    /// The game with this number of an agent against itself. Each has an opening of its own.
    pub(crate) fn self_play(&self, agent: &Agent, number: usize) -> Result<Game> {
        let (games, players) = (2 * number..2 * number + 1, [agent.into(), agent.into()]);
        Ok(Referee::new(self)?.play(games, players, |game, _| Ok(game.clone()))?.remove(0))
    }

    /// Plays the match, and sums it up from the view of `first`.
    pub fn run<'a>(
        &self,
        first: impl Into<Player<'a>>,
        second: impl Into<Player<'a>>,
    ) -> Result<Tally> {
        self.run_with_progress(first, second, |_| {})
    }

    /// [`Arena::run`], which often tells `report`, on the calling thread, how many games have
    /// finished.
    pub fn run_with_progress<'a>(
        &self,
        first: impl Into<Player<'a>>,
        second: impl Into<Player<'a>>,
        mut report: impl FnMut(u32),
    ) -> Result<Tally> {
        let referee = Referee::new(self)?;
        let stop = || {
            report(referee.finished());
            false
        };
        let (players, games) = ([first.into(), second.into()], 0..self.games as usize);
        Ok(tally(&interruptible(stop, || referee.play(games, players, |_, played| Ok(played)))?))
    }
}

/// Begins a game of this variant with these options.
#[doc(hidden)]
pub fn builder_of(spec: &Spec) -> GameBuilder {
    let builder = Game::builder(spec.variant().id());
    spec.options().into_iter().fold(builder, |builder, (name, value)| builder.option(name, value))
}
