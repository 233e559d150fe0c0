//! An agent's value for every legal move of many positions, and what other players choose there.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use boardhouse_batch::Workers;
use boardhouse_catalog::records::Record;
use boardhouse_catalog::{Game, Spec};
use boardhouse_core::interrupt::interruptible;
use boardhouse_core::{Action, Dice, Error, Random, Result};
use boardhouse_search::{Limits, Line};

use crate::analysis::move_index;
use crate::arena::{builder_of, fingerprint};
use crate::review::replay;
use crate::{Agent, Arena, Solver};

const NULL_MOVE: &str = "--";

/// A position between moves, with as much of its past as the rules and the observation use.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The variant and its options.
    pub spec: Spec,
    /// The earliest position that still counts for repetition.
    pub start: String,
    /// The moves from there.
    pub history: Vec<String>,
    /// The move that followed in its game.
    pub played: Option<String>,
    /// What each seat gained in the end.
    pub returns: Option<[i32; 2]>,
    /// A hash of its game's moves, rolls and last position.
    pub game: u64,
    /// The moves before it in that game.
    pub ply: usize,
}

/// What an agent makes of a [`Sample`].
#[derive(Clone, Debug)]
pub struct Label {
    /// The sample's position.
    pub game: Game,
    /// Its legal moves, each with its actions and its line.
    pub moves: Vec<(String, Vec<Action>, Line)>,
    /// The place of the agent's choice among those.
    pub best: usize,
    /// That of the move that was played.
    pub played: Option<usize>,
    /// The positions that the search visited, or its simulations.
    pub nodes: u64,
    /// How many whole moves it looked ahead.
    pub depth: u32,
}

impl Sample {
    /// The position before each move of a game that is over, and otherwise the current one. In
    /// mid-move that is the start of the move.
    pub fn of_game(game: &Game) -> Result<Vec<Sample>> {
        match game.outcome() {
            Some(outcome) => Sample::of(game, Some(outcome.returns()), true),
            None if game.needs_roll() => {
                Err(Error::State("a roll is due, so there are no moves to label".into()))
            }
            None => Sample::of(game, None, false),
        }
    }

    /// The position before each move of the main line, or the only one if there are no moves.
    pub fn of_record(record: &Record) -> Result<Vec<Sample>> {
        let game = record.replay();
        Sample::of(&game, record.returns(), game.seat().is_none() || !game.moves().is_empty())
    }

    fn of(whole: &Game, returns: Option<[i32; 2]>, takes_all: bool) -> Result<Vec<Sample>> {
        let (mut samples, game) = (Vec::new(), fingerprint(whole));
        let mut past: Vec<(String, String)> = Vec::new();
        let sample = |now: &Game, past: &[(String, String)], played: Option<&str>| {
            // A null move cannot be played again from its text.
            let recent = past.iter().rev().take(now.repetition_window());
            let recent = &past[past.len() - recent.take_while(|it| it.1 != NULL_MOVE).count()..];
            Sample {
                spec: whole.spec().clone(),
                start: recent.first().map_or_else(|| now.position(), |it| it.0.clone()),
                history: recent.iter().map(|it| it.1.clone()).collect(),
                played: played.filter(|&text| text != NULL_MOVE).map(str::to_owned),
                returns,
                game,
                ply: past.len(),
            }
        };
        replay(whole, |now, text| {
            samples.extend(takes_all.then(|| sample(now, &past, Some(text))));
            past.push((now.position(), text.into()));
        })?;
        samples.extend((!takes_all).then(|| sample(whole, &past, None)));
        Ok(samples)
    }

    /// The game at this position, unless a draw rule has ended it and the players went on.
    fn rebuild(&self) -> Result<Option<Game>> {
        let mut game =
            builder_of(&self.spec).position(&self.start).dice(Dice::Manual).seed(0).build()?;
        for text in &self.history {
            if game.is_over() {
                break;
            }
            game.play(text)?;
        }
        Ok(game.seat().map(|_| game))
    }
}

/// Threads for work on many positions. No result depends on another position, or on the threads.
pub struct Labeller(Workers);

impl Labeller {
    /// So many threads, or one for each core.
    pub fn new(threads: Option<usize>) -> Result<Labeller> {
        Workers::new(threads).map(Labeller)
    }

    /// The samples of the games with these numbers that `player` plays against itself, by its seed.
    pub fn self_play(
        &self,
        spec: &Spec,
        player: &Agent,
        games: Range<usize>,
    ) -> Result<Vec<Sample>> {
        let arena = Arena::new(builder_of(spec)).seed(player.given_seed()).threads(1);
        let samples = |index| Sample::of_game(&arena.self_play(player, games.start + index)?);
        Ok(self.0.try_map(games.len(), samples)?.concat())
    }

    /// The label of each sample in which a seat is to act. `report` is often told how many are done.
    pub fn label(
        &self,
        agent: &Agent,
        samples: &[Sample],
        mut report: impl FnMut(u32),
    ) -> Result<Vec<Option<Label>>> {
        let done = AtomicU32::new(0);
        let stop = || {
            report(done.load(Ordering::Relaxed));
            false
        };
        interruptible(stop, || {
            self.with_copies(agent, samples.len(), |agent, index| {
                let sample = &samples[index];
                let label = sample.rebuild()?.map(|game| label(agent, game, sample)).transpose();
                done.fetch_add(1, Ordering::Relaxed);
                label
            })
        })
    }

    /// The agent's move in each game, or none where it forfeits. The games count from `first`, and
    /// each number has a seed of its own.
    pub fn choose(&self, agent: &Agent, games: &[Game], first: u64) -> Result<Vec<Option<String>>> {
        self.with_copies(agent, games.len(), |copy, index| {
            let seed = Random::branch(agent.given_seed(), first + index as u64).next_u64();
            match copy.choose_afresh(&games[index], seed) {
                Err(Error::Forfeit(_)) => Ok(None),
                chosen => chosen.map(Some),
            }
        })
    }

    /// In each game, the exact return after each legal move, if `solver` finds them all.
    pub fn solve(&self, solver: Solver, games: &[Game]) -> Result<Vec<Option<Vec<i32>>>> {
        let solver = solver.threads(1);
        self.0.try_map(games.len(), |index| {
            let (game, seat) = (&games[index], games[index].seat());
            let value = |text: &String| {
                let mut after = game.clone();
                after.play(text)?;
                Ok(match after.outcome().zip(seat) {
                    Some((outcome, seat)) => outcome.returns()[seat],
                    None if after.seat() == seat => solver.solve(&after)?.signum(),
                    None => -solver.solve(&after)?.signum(),
                })
            };
            match solver.solve(game).and_then(|_| game.legal_moves().iter().map(value).collect()) {
                Err(Error::Argument(_) | Error::Limit(_)) => Ok(None),
                values => values.map(Some),
            }
        })
    }

    /// Each thread keeps one copy of the agent, since another program is slow to start.
    pub(crate) fn with_copies<T: Send>(
        &self,
        agent: &Agent,
        count: usize,
        work: impl Fn(&mut Agent, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let idle = Mutex::new(Vec::new());
        let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        // Each of an agent's own threads needs a core.
        let fewer = Workers::new(Some((self.0.threads() / agent.threads()).max(1)))?;
        let workers = if agent.threads() > 1 { &fewer } else { &self.0 };
        workers.try_map(count, |index| {
            let kept = lock().pop();
            let mut copy = kept.unwrap_or_else(|| agent.clone());
            let result = work(&mut copy, index);
            lock().push(copy);
            result
        })
    }
}

fn label(agent: &mut Agent, game: Game, sample: &Sample) -> Result<Label> {
    let (legal, actions): (Vec<_>, Vec<_>) =
        game.describe_moves(None)?.into_iter().map(|it| (it.text, it.actions)).unzip();
    let place = |text: &String| move_index(&game, &legal, text);
    let found = agent.analyse(&game, &Limits::new().lines(usize::MAX))?;
    let (best, played) =
        (place(&found.lines[0].moves[0])?, sample.played.as_ref().map(place).transpose()?);
    let all = Vec::from_iter(0..legal.len());
    let found = agent.lines_of(&game, &legal, &all, found, &Limits::new())?;
    let moves = legal.into_iter().zip(actions).zip(found.lines);
    let moves = moves.map(|((text, actions), line)| (text, actions, line)).collect();
    Ok(Label { game, moves, best, played, nodes: found.nodes, depth: found.depth })
}
