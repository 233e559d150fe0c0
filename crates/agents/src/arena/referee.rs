//! Playing the games of a match.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use boardhouse_batch::{Illegal, Workers};
use boardhouse_catalog::{Game, Spec, by_family, seed_or_fresh};
use boardhouse_core::interrupt::{self, uninterrupted};
use boardhouse_core::{Dice, Error, Random, Result, check_range};

use super::running::{RESIGN, RunningGame};
use super::semaphore::Semaphore;
use super::{Arena, Player};
use crate::rating::Played;
use crate::remarks::MAX_RETRIES;
use crate::{Agent, Remarks, text};

const MAX_GAMES: u32 = 10_000_000;
const MAX_OPENING_MOVES: u32 = 200;
const MAX_CONCURRENCY: usize = 1024;
const DEFAULT_OPENING_MOVES: u32 = 4;
/// How many games a [`Player::Batched`] is given at once.
const BATCHED_GAMES: usize = 200;
/// How many copies of an agent share those games, and think at once. Each copy keeps its tables from
/// move to move, so their number must not depend on the threads.
const COPIES_AGAINST_BATCHED: usize = 8;

/// Gets a player's move in one game, with what it said.
type Answer<'a> = &'a mut dyn FnMut(&mut RunningGame) -> (Result<String>, Remarks);

pub(crate) struct Referee<'a> {
    arena: &'a Arena,
    spec: Spec,
    seed: u64,
    workers: Workers,
    /// A thread for each game in progress, in a match with a player that waits for its answers.
    waiting_workers: Workers,
    finished: AtomicU32,
}

impl<'a> Referee<'a> {
    pub fn new(arena: &'a Arena) -> Result<Referee<'a>> {
        check_range("games", arena.games, 1..=MAX_GAMES)?;
        check_range("opening_moves", arena.opening_moves.unwrap_or(0), 0..=MAX_OPENING_MOVES)?;
        check_range("retries", arena.retries, 0..=MAX_RETRIES)?;
        check_range("concurrency", arena.concurrency, 1..=MAX_CONCURRENCY)?;
        let game = arena.game.build()?;
        if let Some(outcome) = game.outcome() {
            return Err(Error::GameOver(outcome.reason));
        }
        let workers = Workers::new(arena.threads)?;
        Ok(Referee {
            arena,
            spec: game.spec().clone(),
            seed: seed_or_fresh(arena.seed)?,
            workers,
            waiting_workers: Workers::new(Some(arena.concurrency))?,
            finished: AtomicU32::new(0),
        })
    }

    pub fn finished(&self) -> u32 {
        self.finished.load(Ordering::Relaxed)
    }

    /// How many games a player likes to be given at once. It fails if it cannot play the variant.
    pub fn games_at_once(&self, player: &Player<'_>) -> Result<usize> {
        match player {
            Player::Agent(agent) => agent.games_at_once(&self.spec),
            Player::Function(_) | Player::Shared(_) => Ok(1),
            Player::Batched(_) => Ok(BATCHED_GAMES),
        }
    }

    /// Plays the games with these numbers, and gives what `keep` makes of each.
    pub fn play<T: Send>(
        &self,
        games: Range<usize>,
        players: [Player<'_>; 2],
        keep: impl Fn(&RunningGame, Played) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (kept, ending) = self.play_until_stopped(games, players, keep);
        ending.map(|()| kept)
    }

    /// [`Referee::play`], which gives the finished games even after an error. Those whose pair is
    /// not whole then come last.
    pub fn play_until_stopped<T: Send>(
        &self,
        games: Range<usize>,
        players: [Player<'_>; 2],
        keep: impl Fn(&RunningGame, Played) -> Result<T> + Sync,
    ) -> (Vec<T>, Result<()>) {
        let kept = Mutex::new(Vec::new());
        let ending = self.schedule(games, players, &|game| {
            let item = (game.index, uninterrupted(|| keep(game, game.summary()))?);
            kept.lock().unwrap_or_else(PoisonError::into_inner).push(item);
            self.finished.fetch_add(1, Ordering::Relaxed);
            Ok(())
        });
        let mut kept = kept.into_inner().unwrap_or_else(PoisonError::into_inner);
        kept.sort_unstable_by_key(|&(index, _)| index);
        if ending.is_err() {
            let indices: Vec<_> = kept.iter().map(|&(index, _)| index).collect();
            kept.sort_by_cached_key(|(index, _)| indices.binary_search(&(index ^ 1)).is_err());
        }
        (kept.into_iter().map(|(_, item)| item).collect(), ending)
    }

    /// Shares the games out among threads, as far as the players allow.
    fn schedule(
        &self,
        games: Range<usize>,
        mut players: [Player<'_>; 2],
        finish: &(dyn Fn(&RunningGame) -> Result<()> + Sync),
    ) -> Result<()> {
        let mut at_once = [self.games_at_once(&players[0])?, self.games_at_once(&players[1])?];
        let shared = players[0].shared().zip(players[1].shared());
        let waits = shared.is_some() && players.iter().any(Player::waits);
        if waits && self.arena.concurrency > 1 {
            at_once = [1, 1];
        }
        let size = at_once[0].max(at_once[1]).max(1);
        let mut groups =
            games.clone().step_by(size).map(|first| first..games.end.min(first + size));
        let Some((first, second)) = shared else {
            return groups
                .try_for_each(|it| self.play_together(it, &mut players, at_once, None, finish));
        };
        let workers = if waits { &self.waiting_workers } else { &self.workers };
        // Only so many agents think at once, so that each of their threads has a core.
        let thinkers =
            (self.workers.threads() / players[0].threads().max(players[1].threads())).max(1);
        let cores = Semaphore::new(thinkers);
        let cores = (workers.threads() > thinkers).then_some(&cores);
        workers.try_for_each(groups, |group| {
            let players = &mut [first.into(), second.into()];
            self.play_together(group, players, at_once, cores, finish)
        })
    }

    fn play_together(
        &self,
        games: Range<usize>,
        players: &mut [Player<'_>; 2],
        at_once: [usize; 2],
        cores: Option<&Semaphore>,
        finish: &(dyn Fn(&RunningGame) -> Result<()> + Sync),
    ) -> Result<()> {
        let mut running = games.map(|index| self.begin(index)).collect::<Result<Vec<_>>>()?;
        running.iter().filter(|it| it.side_to_act().is_none()).try_for_each(finish)?;
        let mut copies = [0, 1].map(|side| match (&players[side], &players[1 - side]) {
            (Player::Agent(agent), Player::Batched(_)) if !agent.is_program() => {
                vec![Agent::clone(agent); COPIES_AGAINST_BATCHED]
            }
            (Player::Agent(agent), _) => vec![Agent::clone(agent)],
            _ => Vec::new(),
        });
        while running.iter().any(|it| it.side_to_act().is_some()) {
            for side in 0..2 {
                interrupt::check()?;
                let is_due = |it: &RunningGame| it.side_to_act() == Some(side);
                let Some(first) = running.iter().position(is_due) else { continue };
                let _core =
                    cores.filter(|_| !players[side].waits()).map(Semaphore::acquire).transpose()?;
                let play = |games: &mut [RunningGame], answer: Answer<'_>| {
                    games.iter_mut().filter(|it| is_due(it)).try_for_each(|it| {
                        let (chosen, remarks) = answer(it);
                        it.follow(side, chosen, remarks)?;
                        if it.side_to_act().is_none() { finish(it) } else { Ok(()) }
                    })
                };
                match &mut players[side] {
                    player if at_once[side] > 1 => {
                        let seed = running[first].choices.next_u64();
                        let games: Vec<_> =
                            running.iter().map(|it| is_due(it).then_some(&it.game)).collect();
                        let mut moves = match player {
                            Player::Batched(function) => uninterrupted(|| function(&games))?,
                            _ => seeded(&mut copies[side][0], seed)
                                .choose_each(&self.spec, &games)?,
                        }
                        .into_iter();
                        let too_few = || Error::Argument("a player gave too few moves".into());
                        play(&mut running, &mut |_| {
                            (moves.next().ok_or_else(too_few), Remarks::default())
                        })
                    }
                    Player::Function(function) => play(&mut running, &mut |it| {
                        self.ask(&it.game, |_| uninterrupted(|| function(&it.game)))
                    }),
                    Player::Shared(function) => play(&mut running, &mut |it| {
                        self.ask(&it.game, |told| function(&it.game, told))
                    }),
                    _ => {
                        let think = |(games, agent): (&mut [RunningGame], &mut Agent)| {
                            play(games, &mut |it| {
                                let chosen = seeded(agent, it.choices.next_u64()).choose(&it.game);
                                (chosen, agent.take_remarks())
                            })
                        };
                        match &mut copies[side][..] {
                            [agent] => think((&mut running, agent)),
                            agents => {
                                let games_each = running.len().div_ceil(agents.len());
                                let shares = running.chunks_mut(games_each).zip(agents);
                                self.workers.try_for_each(shares, think)
                            }
                        }
                    }
                }?;
            }
        }
        Ok(())
    }

    /// Asks a function until its answer is legal or its tries are spent.
    fn ask(
        &self,
        game: &Game,
        mut function: impl FnMut(Option<&str>) -> Result<String>,
    ) -> (Result<String>, Remarks) {
        let (mut remarks, mut feedback) = (Remarks::default(), None);
        loop {
            let answer = function(feedback.as_deref());
            let mut reply = "";
            let chosen = answer.as_ref().map_err(Error::clone).and_then(|text| {
                if text.trim().eq_ignore_ascii_case(RESIGN) {
                    return Ok(RESIGN.into());
                }
                let plain = by_family!(game.inner(), game => game.read_move(text));
                plain.map(|_| text.clone()).or_else(|_| {
                    reply = text;
                    text::read_reply(game, text)
                })
            });
            let refusal = match chosen {
                Err(error) if text::is_refusal(&error) => error,
                chosen => return (chosen.inspect(|_| remarks.accept(reply)), remarks),
            };
            remarks.refuse(reply, &refusal.to_string());
            if remarks.usage.answers > u64::from(self.arena.retries) {
                let forfeits = self.arena.illegal == Illegal::Forfeit;
                return (
                    Err(if forfeits { Error::Forfeit(refusal.to_string()) } else { refusal }),
                    remarks,
                );
            }
            feedback = Some(text::feedback(&refusal.to_string()));
        }
    }

    /// The game with this number, after its opening.
    fn begin(&self, index: usize) -> Result<RunningGame> {
        let mut of_pair = Random::branch(self.seed, index as u64 / 2);
        let game = self.arena.game.clone().seed(of_pair.next_u64()).dice(Dice::Manual).build()?;
        let unset = if self.spec.has_dice() { 0 } else { DEFAULT_OPENING_MOVES };
        RunningGame::begin(index, game, self.arena.opening_moves.unwrap_or(unset), of_pair)
    }
}

fn seeded(agent: &mut Agent, seed: u64) -> &mut Agent {
    agent.set_seed(seed);
    agent
}
