//! The native half of `arena` and `tournament`.

use boardhouse::search::{self, Arena, Player, Standings, Tally, Tournament, UntilStopped, Usage};
use boardhouse::{Error, Illegal};
use boardhouse_core::{escape_controls, interrupt};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use super::agent::{Agent, copy_of, warn};
use crate::arguments::{self, Integer};
use crate::errors::{ForfeitError, IllegalMoveError, OrRaise};
use crate::game::Game;
use crate::records::Record;
use crate::signals::{Raised, reporting};

/// The settings of matches. A player is an `Agent`, a function from a game and any feedback to a
/// move, its actions or the error that loses or refuses it, or a `Search`'s function from games to moves in a tuple of one. `report` is told how
/// many more games have finished.
#[pyclass(frozen, module = "boardhouse._native")]
pub struct Matches(pub Arena);

#[pymethods]
impl Matches {
    #[new]
    fn new(
        variant: &str,
        options: &Bound<'_, PyDict>,
        position: Option<&str>,
        games: Integer,
        opening_moves: Option<Integer>,
        seed: Option<Integer>,
        threads: Option<Integer>,
    ) -> PyResult<Matches> {
        let mut builder = boardhouse::Game::builder(variant);
        for (name, value) in arguments::options(Some(options))? {
            builder = builder.option(&name, value);
        }
        if let Some(position) = position {
            builder = builder.position(position);
        }
        let mut arena = Arena::new(builder).games(games.get("games")?);
        if let Some(moves) = opening_moves {
            arena = arena.opening_moves(moves.get("opening_moves")?);
        }
        if let Some(seed) = seed {
            arena = arena.seed(seed.get("seed")?);
        }
        if let Some(threads) = threads {
            arena = arena.threads(threads.get("threads")?);
        }
        Ok(Matches(arena))
    }

    /// The same, with these settings for slow and fallible players.
    fn allowing(
        &self,
        illegal: &str,
        retries: Integer,
        concurrency: Option<Integer>,
    ) -> PyResult<Matches> {
        let illegals = [("raise", Illegal::Raise), ("forfeit", Illegal::Forfeit)];
        let illegal = arguments::choice("illegal", illegal, &illegals)?;
        let mut arena = self.0.clone().illegal(illegal).retries(retries.get("retries")?);
        if let Some(games) = concurrency {
            arena = arena.concurrency(games.get("concurrency")?);
        }
        Ok(Matches(arena))
    }

    /// The fields of a `Tally`.
    fn arena<'py>(
        &self,
        players: [Bound<'py, PyAny>; 2],
        report: Bound<'py, PyAny>,
    ) -> PyResult<Played<'py>> {
        play(&self.0, &players, &report, tally_fields, |players, progress| {
            let Ok([first, second]) = <[_; 2]>::try_from(players) else {
                unreachable!("there are two")
            };
            self.0.run_until_stopped(first, second, progress)
        })
    }

    /// The fields of `Standings`.
    fn tournament<'py>(
        &self,
        names: Vec<String>,
        players: Vec<Bound<'py, PyAny>>,
        gauntlet: bool,
        sprt: Option<[f64; 2]>,
        anchor: Vec<(String, f64)>,
        report: Bound<'py, PyAny>,
    ) -> PyResult<Played<'py>> {
        let mut tournament = Tournament::new(self.0.clone());
        if gauntlet {
            tournament = tournament.gauntlet();
        }
        if let Some([low, high]) = sprt {
            tournament = tournament.sprt(low, high);
        }
        for (name, elo) in anchor {
            tournament = tournament.anchor(&name, elo);
        }
        play(&self.0, &players, &report, standings_fields, |players, progress| {
            tournament.run_until_stopped(
                &mut names.iter().map(String::as_str).zip(players).collect::<Vec<_>>(),
                progress,
            )
        })
    }
}

/// The ratings, the matches, the records, the verdict and the table.
pub fn standings_fields(py: Python<'_>, standings: Standings) -> PyResult<Bound<'_, PyTuple>> {
    let table = standings.to_string();
    let rating = |it: search::Rating| (it.name, (it.elo, it.interval, it.score, it.games));
    let ratings: Vec<_> = standings.ratings.into_iter().map(rating).collect();
    let pairing = |it: search::Pairing| Ok((it.players, tally_fields(py, it.tally)?));
    let pairings = standings.pairings.into_iter().map(pairing).collect::<PyResult<Vec<_>>>()?;
    let records: Vec<_> = standings.records.into_iter().map(Record::from).collect();
    (ratings, pairings, records, standings.verdict, table).into_pyobject(py)
}

pub fn tally_fields(py: Python<'_>, it: Tally) -> PyResult<Bound<'_, PyTuple>> {
    let (by_seat, forfeits) =
        (<(f64, f64)>::from(it.score_by_seat), PyTuple::new(py, it.forfeits)?);
    let counts = |it: Usage| {
        let text = if it.is_notable() { it.to_string() } else { String::new() };
        (it.answers, it.illegal_answers, it.prompt_tokens, it.completion_tokens, text)
    };
    let Tally { wins, draws, losses, score, score_interval, elo, elo_interval, .. } = it;
    (
        wins,
        draws,
        losses,
        score,
        score_interval,
        by_seat,
        elo,
        elo_interval,
        it.mean_return,
        it.distinct_games,
        forfeits,
        it.usage.map(counts),
    )
        .into_pyobject(py)
}

type Answer<T> = boardhouse::Result<T>;
type Choose<'a> = Box<dyn Fn(&boardhouse::Game, Option<&str>) -> Answer<String> + Send + Sync + 'a>;
type ChooseEach<'a> =
    Box<dyn FnMut(&[Option<&boardhouse::Game>]) -> Answer<Vec<String>> + Send + 'a>;

/// What a [`Player`] borrows.
enum OwnedPlayer<'a> {
    Agent(search::Agent),
    Function(Choose<'a>),
    Batched(ChooseEach<'a>),
}

impl<'a> OwnedPlayer<'a> {
    fn of(player: &Bound<'_, PyAny>, raised: &'a Raised) -> PyResult<OwnedPlayer<'a>> {
        if let Ok(agent) = player.cast::<Agent>() {
            return copy_of(agent).map(OwnedPlayer::Agent);
        }
        if let Ok((function,)) = player.extract::<(Py<PyAny>,)>() {
            return Ok(OwnedPlayer::Batched(Box::new(move |games| {
                let games: Vec<_> = games.iter().map(|game| game.cloned().map(Game)).collect();
                raised
                    .catch(|py| function.call1(py, (games,))?.extract(py))
                    .ok_or(Error::Interrupted)
            })));
        }
        let function = player.clone().unbind();
        Ok(OwnedPlayer::Function(Box::new(move |game, feedback| {
            let answer = Python::attach(|py| {
                answer_of(game, &function.bind(py).call1((Game(game.clone()), feedback))?)
            });
            answer.or_else(|error| {
                // When a match stops, its functions are interrupted; that is not the cause.
                interrupt::check()?;
                raised.catch(|_| Err(error)).ok_or(Error::Interrupted)
            })?
        })))
    }

    fn player(&mut self) -> Player<'_> {
        match self {
            OwnedPlayer::Agent(agent) => Player::Agent(agent),
            OwnedPlayer::Function(function) => Player::Shared(&**function),
            OwnedPlayer::Batched(function) => Player::Batched(function),
        }
    }
}

fn answer_of(game: &boardhouse::Game, chosen: &Bound<'_, PyAny>) -> PyResult<Answer<String>> {
    Ok(if let Ok(text) = chosen.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if chosen.is_instance_of::<ForfeitError>() {
        Err(Error::Forfeit(escape_controls(&chosen.to_string())))
    } else if chosen.is_instance_of::<IllegalMoveError>() {
        Err(Error::IllegalAction(escape_controls(&chosen.to_string())))
    } else {
        Ok(game.write_move(&chosen.extract::<Vec<_>>()?))
    })
}

/// The text of the move that these legal actions make.
#[pyfunction]
pub fn move_text(game: &Game, actions: Vec<u16>) -> String {
    game.0.write_move(&actions)
}

/// Raises if the match that has called this thread's function is stopping.
#[pyfunction]
pub fn check_interrupt(py: Python<'_>) -> PyResult<()> {
    py.detach(interrupt::check).or_raise()
}

/// The fields of the finished games' result, and the exception that stopped the rest.
pub type Played<'py> = (Option<Bound<'py, PyTuple>>, Option<PyErr>);

pub fn play<'py, T: Send>(
    arena: &Arena,
    players: &[Bound<'py, PyAny>],
    report: &Bound<'py, PyAny>,
    fields: fn(Python<'py>, T) -> PyResult<Bound<'py, PyTuple>>,
    run: impl FnOnce(Vec<Player<'_>>, &mut dyn FnMut(u32)) -> UntilStopped<T> + Send,
) -> PyResult<Played<'py>> {
    let raised = &Raised::default();
    let mut sides = players
        .iter()
        .map(|player| OwnedPlayer::of(player, raised))
        .collect::<PyResult<Vec<_>>>()?;
    let spec = arena.spec().or_raise()?;
    for side in &sides {
        if let OwnedPlayer::Agent(agent) = side {
            warn(report.py(), agent, &spec)?;
        }
    }
    let mut finished = None;
    let ending = reporting(report, |progress| {
        let ending;
        (finished, ending) = run(sides.iter_mut().map(OwnedPlayer::player).collect(), progress);
        ending
    });
    let finished = finished.map(|it| fields(report.py(), it)).transpose()?;
    Ok((finished, raised.rethrow().and(ending).err()))
}
