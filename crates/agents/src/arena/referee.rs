//! Playing the games of a match.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use boardhouse_batch::Workers;
use boardhouse_catalog::{Game, Spec, by_family, seed_or_fresh};
use boardhouse_core::interrupt::{self, uninterrupted};
use boardhouse_core::{Dice, Error, Playable, Random, Result, Seat, Stepping, check_range};
use boardhouse_search::random_move;

use super::{Arena, Player};
use crate::Agent;
use crate::rating::Played;

const MAX_GAMES: u32 = 10_000_000;
const MAX_OPENING_MOVES: u32 = 200;
const DEFAULT_OPENING_MOVES: u32 = 4;
/// A game that is this long can never end, and counts as a draw.
const MAX_MOVES: u32 = 100_000;
/// How many games a [`Player::Batched`] is given at once.
const BATCHED_GAMES: usize = 200;

pub(crate) struct Referee<'a> {
    arena: &'a Arena,
    spec: Spec,
    seed: u64,
    workers: Workers,
    finished: AtomicU32,
}

/// A game in progress.
struct RunningGame {
    game: Game,
    first_seat: Seat,
    dice: u64,
    /// The seeds of the agents' choices.
    choices: Random,
    moves: u32,
    forfeit: Option<String>,
}

impl<'a> Referee<'a> {
    pub fn new(arena: &'a Arena) -> Result<Referee<'a>> {
        check_range("games", arena.games, 1..=MAX_GAMES)?;
        check_range("opening_moves", arena.opening_moves.unwrap_or(0), 0..=MAX_OPENING_MOVES)?;
        let game = arena.game.build()?;
        if let Some(outcome) = game.outcome() {
            return Err(Error::GameOver(outcome.reason));
        }
        let (seed, workers) = (seed_or_fresh(arena.seed)?, Workers::new(arena.threads)?);
        Ok(Referee { arena, spec: game.spec().clone(), seed, workers, finished: AtomicU32::new(0) })
    }

    pub fn finished(&self) -> u32 {
        self.finished.load(Ordering::Relaxed)
    }

    /// How many games a player likes to be given at once. It fails if it cannot play the variant.
    pub fn games_at_once(&self, player: &Player<'_>) -> Result<usize> {
        match player {
            Player::Agent(agent) => agent.games_at_once(&self.spec),
            Player::Function(_) => Ok(1),
            Player::Batched(_) => Ok(BATCHED_GAMES),
        }
    }

    /// Plays the games with these numbers, and gives what `keep` makes of each.
    pub fn play<T: Send>(
        &self,
        games: Range<usize>,
        mut players: [Player<'_>; 2],
        keep: impl Fn(&Game, Played) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let at_once = [self.games_at_once(&players[0])?, self.games_at_once(&players[1])?];
        let size = at_once[0].max(at_once[1]).max(1);
        let play_group = |group: usize, players: &mut [Player<'_>; 2]| {
            let first = games.start + group * size;
            let running =
                self.play_together(first..games.end.min(first + size), players, at_once)?;
            running.into_iter().map(|it| keep(&it.game, it.summary())).collect::<Result<Vec<_>>>()
        };
        let groups = games.len().div_ceil(size);
        let kept = match players {
            [Player::Agent(first), Player::Agent(second)] => self
                .workers
                .try_map(groups, |group| play_group(group, &mut [first.into(), second.into()])),
            _ => (0..groups).map(|group| play_group(group, &mut players)).collect(),
        };
        Ok(kept?.into_iter().flatten().collect())
    }

    fn play_together(
        &self,
        games: Range<usize>,
        players: &mut [Player<'_>; 2],
        at_once: [usize; 2],
    ) -> Result<Vec<RunningGame>> {
        let mut running = games.map(|index| self.begin(index)).collect::<Result<Vec<_>>>()?;
        let mut copies = players.each_ref().map(|player| match player {
            Player::Agent(agent) => Some(Agent::clone(agent)),
            _ => None,
        });
        while running.iter().any(|it| it.side_to_act().is_some()) {
            for side in 0..2 {
                interrupt::check()?;
                let is_due = |it: &RunningGame| it.side_to_act() == Some(side);
                let Some(first) = running.iter().position(is_due) else { continue };
                let mut together = Vec::new().into_iter();
                if at_once[side] > 1 {
                    let seed = running[first].choices.next_u64();
                    let games: Vec<_> =
                        running.iter().map(|it| is_due(it).then_some(&it.game)).collect();
                    together = match (&mut players[side], &mut copies[side]) {
                        (Player::Batched(function), _) => uninterrupted(|| function(&games))?,
                        (_, agent) => seeded(agent, seed).choose_each(&self.spec, &games)?,
                    }
                    .into_iter();
                }
                for it in running.iter_mut().filter(|it| is_due(it)) {
                    let chosen = match &mut players[side] {
                        _ if at_once[side] > 1 => together
                            .next()
                            .ok_or_else(|| Error::Argument("a player gave too few moves".into())),
                        Player::Function(function) => uninterrupted(|| function(&it.game)),
                        _ => seeded(&mut copies[side], it.choices.next_u64()).choose(&it.game),
                    };
                    it.follow(chosen)?;
                    self.finished.fetch_add(it.side_to_act().is_none().into(), Ordering::Relaxed);
                }
            }
        }
        Ok(running)
    }

    /// The game with this number, after its opening.
    fn begin(&self, index: usize) -> Result<RunningGame> {
        let mut of_pair = Random::branch(self.seed, index as u64 / 2);
        let mut game =
            self.arena.game.clone().seed(of_pair.next_u64()).dice(Dice::Manual).build()?;
        let dice = of_pair.next_u64();
        let unset = if self.spec.has_dice() { 0 } else { DEFAULT_OPENING_MOVES };
        let opening_moves = self.arena.opening_moves.unwrap_or(unset);
        by_family!(game.inner_mut(), game => open(game, opening_moves, &mut of_pair, dice))?;
        game.roll_from(dice);
        let choices = Random::branch(of_pair.next_u64(), index as u64);
        Ok(RunningGame {
            game,
            first_seat: Seat::BOTH[index % 2],
            dice,
            choices,
            moves: 0,
            forfeit: None,
        })
    }
}

fn seeded(copy: &mut Option<Agent>, seed: u64) -> &mut Agent {
    let agent = copy.as_mut().expect("each agent has a copy");
    agent.set_seed(seed);
    agent
}

impl RunningGame {
    /// 0 for the first player and 1 for the second, unless the game has ended.
    fn side_to_act(&self) -> Option<usize> {
        self.game
            .seat()
            .filter(|_| self.moves < MAX_MOVES)
            .map(|seat| usize::from(seat != self.first_seat))
    }

    fn follow(&mut self, chosen: Result<String>) -> Result<()> {
        match chosen {
            Err(Error::Forfeit(cause)) => {
                self.forfeit = Some(cause);
                by_family!(self.game.inner_mut(), game => {
                    game.end(game.rules().forfeit(game.state().position(), game.seat_to_act()?))
                })
            }
            chosen => {
                self.game.play(&chosen?)?;
                self.game.roll_from(self.dice);
                self.moves += 1;
                Ok(())
            }
        }
    }

    fn summary(&self) -> Played {
        Played {
            first_seat: self.first_seat,
            points: self.game.outcome().map_or(0, |outcome| outcome.returns()[self.first_seat]),
            fingerprint: fingerprint(&self.game),
            forfeit: self.forfeit.as_deref().map(Box::from),
        }
    }
}

/// A hash of a game's moves, rolls and last position.
pub(crate) fn fingerprint(game: &Game) -> u64 {
    let actions = by_family!(game.inner(), game => game.as_actions().1);
    let mix = |hash: u64, action| Random::new(hash ^ u64::from(action)).next_u64();
    actions.into_iter().fold(game.key(), mix)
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
