//! Matches between two players.

use std::sync::atomic::{AtomicU32, Ordering};

use boardhouse_batch::Workers;
use boardhouse_catalog::{Game, GameBuilder, by_family, seed_or_fresh};
use boardhouse_core::interrupt::{self, interruptible, uninterrupted};
use boardhouse_core::{Dice, Error, Playable, Random, Result, Seat, check_range};
use boardhouse_search::random_move;

use crate::Agent;
use crate::rating::{Tally, tally};

const MAX_GAMES: u32 = 10_000_000;
const MAX_OPENING_MOVES: u32 = 200;
const DEFAULT_OPENING_MOVES: u32 = 4;
/// A game that is this long can never end, and counts as a draw.
const MAX_MOVES: u32 = 100_000;

/// One side of a match.
#[non_exhaustive]
pub enum Player<'a> {
    /// An agent. Each game gets a copy, seeded from the arena's seed.
    Agent(&'a Agent),
    /// A function that gives a move. The game that it sees holds nothing of the dice to come.
    Function(&'a mut dyn FnMut(&Game) -> Result<String>),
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
    game: GameBuilder,
    games: u32,
    opening_moves: Option<u32>,
    seed: Option<u64>,
    threads: Option<usize>,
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
    /// [`Player::Function`] stays on the calling thread.
    pub fn threads(self, threads: usize) -> Arena {
        Arena { threads: Some(threads), ..self }
    }

    /// Plays the match, and sums it up from the view of `first`.
    pub fn run<'a>(
        &self,
        first: impl Into<Player<'a>>,
        second: impl Into<Player<'a>>,
    ) -> Result<Tally> {
        self.run_until(first, second, |_| false)
    }

    /// [`Arena::run`], which `stop` can interrupt. It is asked on the calling thread, and told how
    /// many games have finished.
    pub fn run_until<'a>(
        &self,
        first: impl Into<Player<'a>>,
        second: impl Into<Player<'a>>,
        mut stop: impl FnMut(u32) -> bool,
    ) -> Result<Tally> {
        self.check()?;
        let (seed, workers) = (seed_or_fresh(self.seed)?, Workers::new(self.threads)?);
        let finished = AtomicU32::new(0);
        let stop = || stop(finished.load(Ordering::Relaxed));
        let play = |index, players: &mut [Player<'_>; 2]| {
            let points = self.play(seed, index, players)?;
            finished.fetch_add(1, Ordering::Relaxed);
            Ok(points)
        };
        let games = self.games as usize;
        let returns = interruptible(stop, || match [first.into(), second.into()] {
            [Player::Agent(first), Player::Agent(second)] => {
                workers.try_map(games, |index| play(index, &mut [first.into(), second.into()]))
            }
            mut players => (0..games).map(|index| play(index, &mut players)).collect::<Result<_>>(),
        })?;
        Ok(tally(&returns))
    }

    fn check(&self) -> Result<()> {
        check_range("games", self.games, 1..=MAX_GAMES)?;
        check_range("opening_moves", self.opening_moves.unwrap_or(0), 0..=MAX_OPENING_MOVES)?;
        match self.game.build()?.outcome() {
            Some(outcome) => Err(Error::GameOver(outcome.reason)),
            None => Ok(()),
        }
    }

    /// Plays the game with this `index`, and gives the first player's return.
    fn play(&self, seed: u64, index: usize, players: &mut [Player<'_>; 2]) -> Result<i32> {
        let mut of_pair = Random::branch(seed, index as u64 / 2);
        let mut game = self.game.clone().seed(of_pair.next_u64()).dice(Dice::Manual).build()?;
        let dice = of_pair.next_u64();
        let unset = if game.spec().has_dice() { 0 } else { DEFAULT_OPENING_MOVES };
        let opening_moves = self.opening_moves.unwrap_or(unset);
        by_family!(game.inner_mut(), game => open(game, opening_moves, &mut of_pair, dice))?;

        let first_seat = Seat::BOTH[index % 2];
        let mut choices = Random::branch(of_pair.next_u64(), index as u64);
        let mut copies = [None, None];
        for _ in 0..MAX_MOVES {
            game.roll_from(dice);
            let Some(seat) = game.seat() else { break };
            interrupt::check()?;
            let side = usize::from(seat != first_seat);
            let chosen = match &mut players[side] {
                Player::Agent(agent) => {
                    let copy: Agent = copies[side].take().unwrap_or_else(|| agent.clone());
                    copies[side].insert(copy.with_seed(choices.next_u64())).choose(&game)?
                }
                Player::Function(function) => uninterrupted(|| function(&game))?,
            };
            game.play(&chosen)?;
        }
        Ok(game.outcome().map_or(0, |outcome| outcome.returns()[first_seat]))
    }
}

/// Plays random moves that leave the stakes alone, and stops short of one that would end the game.
fn open<R: Playable>(
    game: &mut boardhouse_core::Game<R>,
    moves: u32,
    random: &mut Random,
    dice: u64,
) -> Result<()> {
    for _ in 0..moves {
        game.roll_from(dice);
        let (rules, state) = (game.rules(), game.state());
        let actions = (rules.stakes_keeping_action(state.position()))
            .map_or_else(|| random_move(rules, state, random), |action| vec![action]);
        game.play_unchecked(&actions);
        if game.outcome().is_some() {
            return game.undo();
        }
    }
    Ok(())
}
