//! Ratings from results, whether a tournament played the games or not.

use std::collections::BTreeMap;

use boardhouse_batch::Workers;
use boardhouse_core::{Error, Result, Seat, check_range, excerpt};

use super::{MAX_PLAYERS, Pairing, Rating, Standings};
use crate::rating::{Evidence, Fit, Played, tally_of};

const FEWEST_PLAYERS_FOR_THREADS: usize = 20;

/// Rates the players of any games together. Each game is the names of seat 0 and seat 1 and the
/// return of seat 0, and counts as a sample of its own. `anchor` is as in
/// [`Tournament::anchor`](super::Tournament::anchor), and may be empty.
///
/// ```
/// let games = [("new", "old", 1), ("old", "new", 0), ("old", "new", -1)];
/// let standings = boardhouse::search::rate(games, &[("old", 1500.0)])?;
/// assert!(standings.ratings[0].elo > 1500.0);
/// # Ok::<(), boardhouse::Error>(())
/// ```
pub fn rate<'a>(
    games: impl IntoIterator<Item = (&'a str, &'a str, i32)>,
    anchor: &[(impl AsRef<str>, f64)],
) -> Result<Standings> {
    let mut names = Vec::new();
    let mut matches = BTreeMap::<_, (Evidence, Vec<Played>)>::new();
    for ((first, second, points), fingerprint) in games.into_iter().zip(0..) {
        let [first, second] = [first, second].map(|name| {
            names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            })
        });
        if first == second {
            return Err(Error::Argument(format!(
                "{} has both seats of a game",
                excerpt(names[first])
            )));
        }
        check_range("the number of players", names.len(), 2..=MAX_PLAYERS)?;
        let (players, game) = match first < second {
            true => ([first, second], Played::new(Seat::Zero, points, fingerprint)),
            false => {
                ([second, first], Played::new(Seat::One, points.saturating_neg(), fingerprint))
            }
        };
        let (evidence, played) = matches.entry(players).or_default();
        evidence.add_pair(std::slice::from_ref(&game));
        played.push(game);
    }
    if names.is_empty() {
        return Err(Error::Argument("there is no game with a result to rate".into()));
    }
    let anchor = Anchor::new(&names, anchor)?;
    let evidence: Vec<_> = matches.iter().map(|(&players, it)| (players, &it.0)).collect();
    let pairings = (matches.iter())
        .map(|(&players, (evidence, played))| Pairing {
            players,
            tally: tally_of(played, evidence),
        })
        .collect();
    let ratings = ratings(&names, &evidence, &anchor, None)?;
    Ok(Standings { ratings, pairings, records: Vec::new(), verdict: None })
}

/// The players whose mean rating is fixed, and that mean. There may be none.
pub(super) struct Anchor {
    players: Vec<usize>,
    elo: f64,
}

impl Anchor {
    pub fn new(names: &[&str], given: &[(impl AsRef<str>, f64)]) -> Result<Anchor> {
        let mut anchor = Anchor { players: Vec::new(), elo: 0.0 };
        for (name, elo) in given {
            let refuse =
                |fault| Error::Argument(format!("the anchor {} {fault}", excerpt(name.as_ref())));
            match names.iter().position(|&known| known == name.as_ref()) {
                None => return Err(refuse("is not among the players")),
                Some(_) if !elo.is_finite() => return Err(refuse("needs a finite rating")),
                Some(player) if anchor.players.contains(&player) => {
                    return Err(refuse("is given twice"));
                }
                Some(player) => anchor.players.push(player),
            }
            anchor.elo += elo / given.len() as f64;
        }
        Ok(anchor)
    }
}

pub(super) fn ratings(
    names: &[&str],
    matches: &[([usize; 2], &Evidence)],
    anchor: &Anchor,
    threads: Option<usize>,
) -> Result<Vec<Rating>> {
    let fit = Fit::new(names.len(), matches);
    let zero = if anchor.players.is_empty() { fit.main_group() } else { anchor.players.clone() };
    // Starting threads takes longer than rating a few players.
    let threads = if names.len() < FEWEST_PLAYERS_FOR_THREADS { Some(1) } else { threads };
    Workers::new(threads)?.try_map(names.len(), |player| {
        let (elo, (low, high)) = fit.estimate(player, &zero);
        let (mut games, mut points) = (0.0, 0.0);
        for &([first, _], it) in matches.iter().filter(|it| it.0.contains(&player)) {
            games += it.games;
            points += if player == first { it.points } else { it.games - it.points };
        }
        let [elo, low, high] = [elo, low, high].map(|it| anchor.elo + it);
        let (name, score) = (names[player].to_string(), points / games);
        Ok(Rating { name, elo, interval: (low, high), score, games: games as u32 })
    })
}
