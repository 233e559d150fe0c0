//! The native half of `arena` and `tournament`.

use boardhouse::Error;
use boardhouse::search::{self, Arena, Player, Standings, Tally, Tournament};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::agent::{Agent, copy_of};
use crate::arguments::{self, Integer};
use crate::game::Game;
use crate::records::Record;
use crate::signals::{Raised, reporting};

/// The settings of matches. A player is an `Agent`, a function from a game to a move or its
/// actions, or a `Search`'s function from games to moves in a tuple of one. `report` is told how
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

    /// The fields of a `Tally`.
    fn arena<'py>(
        &self,
        players: [Bound<'py, PyAny>; 2],
        report: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let tally = play(&players, &report, |players, progress| {
            let Ok([first, second]) = <[_; 2]>::try_from(players) else {
                unreachable!("there are two")
            };
            self.0.run_with_progress(first, second, progress)
        })?;
        tally_fields(report.py(), tally)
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
    ) -> PyResult<Bound<'py, PyTuple>> {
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
        let standings = play(&players, &report, |players, progress| {
            tournament.run(
                &mut names.iter().map(String::as_str).zip(players).collect::<Vec<_>>(),
                progress,
            )
        })?;
        standings_fields(report.py(), standings)
    }
}

/// The ratings, the matches, the records, the verdict and the table.
pub fn standings_fields(py: Python<'_>, standings: Standings) -> PyResult<Bound<'_, PyTuple>> {
    let table = standings.to_string();
    let rating = |it: search::Rating| (it.name, (it.elo, it.interval, it.score, it.games));
    let ratings: Vec<_> = standings.ratings.into_iter().map(rating).collect();
    let pairing = |it: search::Pairing| Ok((it.players, tally_fields(py, it.tally)?));
    let pairings = standings.pairings.into_iter().map(pairing).collect::<PyResult<Vec<_>>>()?;
    let records: Vec<_> = standings.records.into_iter().map(Record).collect();
    (ratings, pairings, records, standings.verdict, table).into_pyobject(py)
}

pub fn tally_fields(py: Python<'_>, it: Tally) -> PyResult<Bound<'_, PyTuple>> {
    let (by_seat, forfeits) =
        (<(f64, f64)>::from(it.score_by_seat), PyTuple::new(py, it.forfeits)?);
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
    )
        .into_pyobject(py)
}

type Answer<T> = boardhouse::Result<T>;
type Choose<'a> = Box<dyn FnMut(&boardhouse::Game) -> Answer<String> + Send + 'a>;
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
        Ok(OwnedPlayer::Function(Box::new(move |game| {
            let ask = |py: Python<'_>| {
                let chosen = function.call1(py, (Game(game.clone()),))?;
                chosen
                    .extract::<Vec<_>>(py)
                    .map_or_else(|_| chosen.extract(py), |actions| Ok(game.write_move(&actions)))
            };
            raised.catch(ask).ok_or(Error::Interrupted)
        })))
    }

    fn player(&mut self) -> Player<'_> {
        match self {
            OwnedPlayer::Agent(agent) => Player::Agent(agent),
            OwnedPlayer::Function(function) => Player::Function(function),
            OwnedPlayer::Batched(function) => Player::Batched(function),
        }
    }
}

pub fn play<T: Send>(
    players: &[Bound<'_, PyAny>],
    report: &Bound<'_, PyAny>,
    run: impl FnOnce(Vec<Player<'_>>, &mut dyn FnMut(u32)) -> Answer<T> + Send,
) -> PyResult<T> {
    let raised = &Raised::default();
    let mut sides = players
        .iter()
        .map(|player| OwnedPlayer::of(player, raised))
        .collect::<PyResult<Vec<_>>>()?;
    let result = reporting(report, |progress| {
        run(sides.iter_mut().map(OwnedPlayer::player).collect(), progress)
    });
    raised.rethrow().and(result)
}
