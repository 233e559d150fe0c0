//! Matches between two players.

mod referee;
mod running;
mod semaphore;

use boardhouse_batch::Illegal;
use boardhouse_catalog::{Game, GameBuilder, Spec};
use boardhouse_core::Result;
use boardhouse_core::interrupt::interruptible;
pub(crate) use referee::Referee;
pub use running::forfeit;
pub(crate) use running::{RunningGame, fingerprint};

use crate::Agent;
use crate::rating::{Tally, tally};

/// The result of the games that have finished, if any have, and the error that stopped the rest.
pub type UntilStopped<T> = (Option<T>, Result<()>);

/// One side of a match.
pub enum Player<'a> {
    /// An agent. Each game gets a copy, seeded from the arena's seed.
    Agent(&'a Agent),
    /// A function that gives a move, a [reply](crate::text::read_reply) that holds one, or
    /// `resign`. With [`Error::Forfeit`](boardhouse_core::Error::Forfeit) it loses the game. The
    /// game that it sees holds nothing of the dice to come.
    Function(&'a mut dyn FnMut(&Game) -> Result<String>),
    /// Such a function that is called for [several games](Arena::concurrency) at once, each on a
    /// thread of its own. At a [retry](Arena::retries) it is told why its answer was refused.
    Shared(SharedFunction<'a>),
    /// A function that gives a move for each game that is there, such as
    /// [`Search::choose_each`](crate::Search::choose_each). A game keeps its place in the list.
    Batched(ChooseEach<'a>),
}

type ChooseEach<'a> = &'a mut dyn FnMut(&[Option<&Game>]) -> Result<Vec<String>>;
type SharedFunction<'a> = &'a (dyn Fn(&Game, Option<&str>) -> Result<String> + Sync);

/// A player that several threads can use.
#[derive(Clone, Copy)]
enum SharedPlayer<'a> {
    Agent(&'a Agent),
    Function(SharedFunction<'a>),
}

impl<'a> From<SharedPlayer<'a>> for Player<'a> {
    fn from(player: SharedPlayer<'a>) -> Player<'a> {
        match player {
            SharedPlayer::Agent(agent) => Player::Agent(agent),
            SharedPlayer::Function(function) => Player::Shared(function),
        }
    }
}

impl<'a> Player<'a> {
    fn shared(&self) -> Option<SharedPlayer<'a>> {
        match *self {
            Player::Agent(agent) => Some(SharedPlayer::Agent(agent)),
            Player::Shared(function) => Some(SharedPlayer::Function(function)),
            _ => None,
        }
    }

    /// Whether it may spend its turn waiting for an answer from elsewhere.
    fn waits(&self) -> bool {
        match self {
            Player::Agent(agent) => agent.is_remote(),
            other => matches!(other, Player::Shared(_)),
        }
    }

    fn threads(&self) -> usize {
        if let Player::Agent(agent) = self { agent.threads() } else { 1 }
    }

    /// The same player, for a while.
    pub(crate) fn lend(&mut self) -> Player<'_> {
        match self {
            Player::Agent(agent) => Player::Agent(agent),
            Player::Function(function) => Player::Function(function),
            Player::Shared(function) => Player::Shared(*function),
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
    illegal: Illegal,
    retries: u32,
    concurrency: usize,
}

impl Arena {
    /// A match of 200 games with this variant, options and starting position.
    pub fn new(game: GameBuilder) -> Arena {
        Arena {
            game,
            games: 200,
            opening_moves: None,
            seed: None,
            threads: None,
            illegal: Illegal::Raise,
            retries: 0,
            concurrency: 8,
        }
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
    /// [`Player::Function`] stays on the calling thread. So does a [`Player::Batched`], whose
    /// opponent thinks on up to eight. An agent with several `threads` counts as so many.
    pub fn threads(self, threads: usize) -> Arena {
        Arena { threads: Some(threads), ..self }
    }

    /// Sets what follows from a function's illegal answer, once its retries are spent: an error,
    /// which is the default, or the loss of that game.
    pub fn illegal(self, illegal: Illegal) -> Arena {
        Arena { illegal, ..self }
    }

    /// Asks a function again after an illegal answer, up to so many times for one move.
    pub fn retries(self, retries: u32) -> Arena {
        Arena { retries, ..self }
    }

    /// Keeps so many games in progress, instead of 8, in a match with a `chat` agent or a
    /// [`Player::Shared`]. Their opponents still think on no more than the arena's threads.
    pub fn concurrency(self, games: usize) -> Arena {
        Arena { concurrency: games, ..self }
    }

    /// The variant and the options of its games.
    pub fn spec(&self) -> Result<Spec> {
        Ok(self.game.build()?.spec().clone())
    }

    /// The game with this number of an agent against itself. Each has an opening of its own.
    pub(crate) fn self_play(&self, agent: &Agent, number: usize) -> Result<Game> {
        let (games, players) = (2 * number..2 * number + 1, [agent.into(), agent.into()]);
        Ok(Referee::new(self)?.play(games, players, |it, _| Ok(it.game.clone()))?.remove(0))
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
        report: impl FnMut(u32),
    ) -> Result<Tally> {
        whole(self.run_until_stopped(first, second, report))
    }

    /// [`Arena::run_with_progress`], which keeps the finished games after an error or an
    /// interruption.
    pub fn run_until_stopped<'a>(
        &self,
        first: impl Into<Player<'a>>,
        second: impl Into<Player<'a>>,
        report: impl FnMut(u32),
    ) -> UntilStopped<Tally> {
        let (players, games) = ([first.into(), second.into()], 0..self.games as usize);
        self.refereed(report, |referee, result| {
            let (played, ending) = referee.play_until_stopped(games, players, |_, it| Ok(it));
            *result = (!played.is_empty()).then(|| tally(&played));
            ending
        })
    }

    /// Lends `play` a referee, whose finished games are told to `report`, and a place for what
    /// it has found so far.
    pub(crate) fn refereed<T>(
        &self,
        mut report: impl FnMut(u32),
        play: impl FnOnce(&Referee<'_>, &mut Option<T>) -> Result<()>,
    ) -> UntilStopped<T> {
        let mut result = None;
        let ending = Referee::new(self).and_then(|referee| {
            let stop = || {
                report(referee.finished());
                false
            };
            interruptible(stop, || play(&referee, &mut result))
        });
        (result, ending)
    }
}

/// The result of all games, or else the error.
pub(crate) fn whole<T>((result, ending): UntilStopped<T>) -> Result<T> {
    ending.map(|()| result.expect("a match has at least one game"))
}

/// Begins a game of this variant with these options.
#[doc(hidden)]
pub fn builder_of(spec: &Spec) -> GameBuilder {
    let builder = Game::builder(spec.variant().id());
    spec.options().into_iter().fold(builder, |builder, (name, value)| builder.option(name, value))
}
