//! Positions from self-play in which exactly one move forces a win.

use std::collections::HashSet;

use boardhouse_batch::Workers;
use boardhouse_catalog::{Game, GameBuilder, by_family, seed_or_fresh};
use boardhouse_core::{Error, Result, check_range};
use boardhouse_search::only_winning_line;

use crate::arena::builder_of;
use crate::review::replay;
use crate::searching::written;
use crate::{Agent, Arena};

const MAX_PUZZLES: usize = 10_000_000;
const MAX_MOVES: u8 = 8;
/// A position whose proof needs more nodes is passed over.
const PROOF_NODES: u64 = 20_000_000;
/// How many moves before the end of a game are tried, beyond those that a solution takes.
const EARLIER_MOVES: usize = 16;
/// The search gives up after so many games in a row without a new puzzle.
const MOST_BARREN_GAMES: usize = 10_000;
/// How many games are played between two reports.
const ROUND: std::ops::RangeInclusive<usize> = 16..=512;
/// It is quick, and errs enough to allow short wins.
const DEFAULT_LEVEL: u32 = 3;

/// A position in which one move, and no other, forces a win in the stated number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position as text. The proof uses nothing that came before it.
    pub position: String,
    /// That move, and then the play of both seats to the end, with the longest defence.
    pub solution: Vec<String>,
}

/// A search for puzzles, in a variant without dice. Each comes from another game.
///
/// ```
/// use boardhouse::{Game, search::Puzzles};
///
/// let puzzles = Puzzles::new(Game::builder("chess")).moves(1).seed(0).find(2, |_| {})?;
/// let mut game = Game::builder("chess").position(&puzzles[0].position).build()?;
/// game.play(&puzzles[0].solution[0])?;
/// assert!(game.is_over());
/// # Ok::<(), boardhouse::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Puzzles {
    game: GameBuilder,
    moves: u8,
    player: Option<Agent>,
    seed: Option<u64>,
    threads: Option<usize>,
}

impl Puzzles {
    /// Puzzles of two moves, from games with this variant, options and starting position.
    pub fn new(game: GameBuilder) -> Puzzles {
        Puzzles { game, moves: 2, player: None, seed: None, threads: None }
    }

    /// Sets how many of its own moves the winner needs, extra turns included.
    pub fn moves(self, moves: u8) -> Puzzles {
        Puzzles { moves, ..self }
    }

    /// Has this agent play the games, instead of the bot of level 3.
    pub fn player(self, player: Agent) -> Puzzles {
        Puzzles { player: Some(player), ..self }
    }

    /// Fixes the puzzles and their order, on any number of threads.
    pub fn seed(self, seed: u64) -> Puzzles {
        Puzzles { seed: Some(seed), ..self }
    }

    /// Uses up to so many threads, instead of one for each core.
    pub fn threads(self, threads: usize) -> Puzzles {
        Puzzles { threads: Some(threads), ..self }
    }

    /// Finds so many different ones. `report` is now and then told how many there are.
    pub fn find(&self, count: usize, mut report: impl FnMut(u32)) -> Result<Vec<Puzzle>> {
        check_range("count", count, 0..=MAX_PUZZLES)?;
        check_range("moves", self.moves, 1..=MAX_MOVES)?;
        if self.game.build()?.spec().has_dice() {
            return Err(Error::Argument("no move forces a win where there are dice".into()));
        }
        let player = self.player.clone().map_or_else(|| Agent::bot(DEFAULT_LEVEL), Ok)?;
        let arena = Arena::new(self.game.clone()).seed(seed_or_fresh(self.seed)?).threads(1);
        let workers = Workers::new(self.threads)?;
        let (mut puzzles, mut seen, mut played, mut barren) = (Vec::new(), HashSet::new(), 0, 0);
        while puzzles.len() < count {
            let games = (count - puzzles.len()).clamp(*ROUND.start(), *ROUND.end());
            let mine = |index| self.puzzle_of(&arena.self_play(&player, played + index)?);
            for found in workers.try_map(games, mine)? {
                barren += 1;
                if let Some((_, puzzle)) = found.filter(|(key, _)| seen.insert(*key)) {
                    puzzles.push(puzzle);
                    barren = 0;
                }
                if barren == MOST_BARREN_GAMES && puzzles.len() < count {
                    return Err(Error::Limit(format!(
                        "only {} puzzles of {} moves were found, and none in the last \
                         {MOST_BARREN_GAMES} games; ask for fewer, or for another number of moves",
                        puzzles.len(),
                        self.moves
                    )));
                }
            }
            played += games;
            puzzles.truncate(count);
            report(puzzles.len() as u32);
        }
        Ok(puzzles)
    }

    /// The last puzzle in a game that was won, with the key of its position.
    fn puzzle_of(&self, whole: &Game) -> Result<Option<(u64, Puzzle)>> {
        let mut positions = Vec::new();
        if whole.outcome().is_some_and(|outcome| outcome.winner.is_some()) {
            replay(whole, |game, _| positions.push(game.position()))?;
        }
        let tried = 2 * usize::from(self.moves) + EARLIER_MOVES;
        for position in positions.into_iter().rev().take(tried) {
            let game = builder_of(whole.spec()).position(&position).seed(0).build()?;
            let solution = by_family!(game.inner(), game => {
                let (rules, state) = (game.rules(), game.state());
                let line = only_winning_line(rules, state, self.moves, PROOF_NODES)?;
                line.map(|actions| written(rules, state, &actions).collect())
            });
            if let Some(solution) = solution {
                return Ok(Some((game.key(), Puzzle { position, solution })));
            }
        }
        Ok(None)
    }
}
