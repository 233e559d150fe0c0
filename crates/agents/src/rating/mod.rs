//! What matches say of their players' strength.

mod evidence;
mod fit;
#[cfg(test)]
mod tests;

use boardhouse_core::Seat;

pub(crate) use self::evidence::Evidence;
pub(crate) use self::fit::{Estimate, Fit};
use crate::Usage;

/// Elo for a lead of 1 in natural logarithms of the odds.
pub(crate) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// The result of a match, from the first player's view.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
    /// The share of the games won, with a draw as half a win.
    pub score: f64,
    /// A 95% confidence interval of the score.
    pub score_interval: (f64, f64),
    /// The score in the games played from each seat; NaN if there were none.
    pub score_by_seat: [f64; 2],
    /// The difference in Elo rating that predicts the score. It is infinite at a score of 0 or 1.
    pub elo: f64,
    /// The score's interval in Elo. An end that the games do not bound is infinite.
    pub elo_interval: (f64, f64),
    /// The mean return, in which a backgammon money game counts its points.
    pub mean_return: f64,
    /// How many of the games differ from each other. Repeats make the intervals no narrower.
    pub distinct_games: u32,
    /// For each game that a player lost by a fault, its number and the cause.
    pub forfeits: Vec<String>,
    /// The answers of the first player and of the second.
    pub usage: [Usage; 2],
}

/// What the statistics need of one game.
pub(crate) struct Played {
    /// The first player's seat and return.
    pub first_seat: Seat,
    pub points: i32,
    /// Equal for games with the same moves and rolls.
    pub fingerprint: u64,
    pub forfeit: Option<Box<str>>,
    pub usage: Option<Box<[Usage; 2]>>,
}

impl Played {
    pub fn new(first_seat: Seat, points: i32, fingerprint: u64) -> Played {
        Played { first_seat, points, fingerprint, forfeit: None, usage: None }
    }
}

impl Evidence {
    pub fn of(games: &[Played]) -> Evidence {
        let mut evidence = Evidence::default();
        games.chunks(2).for_each(|pair| evidence.add_pair(pair));
        evidence
    }

    pub fn add_pair(&mut self, pair: &[Played]) {
        let key = pair.iter().fold(0, |key: u64, game| key.rotate_left(1) ^ game.fingerprint);
        self.add(pair.len(), pair.iter().map(score_of).sum(), key);
    }
}

fn score_of(game: &Played) -> f64 {
    f64::from(game.points.signum() + 1) / 2.0
}

/// Sums up games that come in pairs, with the first player in seat 0 and then in seat 1.
pub(crate) fn tally(games: &[Played]) -> Tally {
    tally_of(games, &Evidence::of(games))
}

/// Sums up any games, with the `evidence` that they make.
pub(crate) fn tally_of(games: &[Played], evidence: &Evidence) -> Tally {
    let count = |sign| games.iter().filter(|game| game.points.signum() == sign).count() as u32;
    let score = mean(games.iter().map(score_of));
    let (_, (low, high)) = Fit::new(2, &[([0, 1], evidence)]).estimate(0, &[1]);
    let mut distinct: Vec<_> =
        games.iter().map(|game| (game.fingerprint, game.first_seat as u8)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let mut usage = [Usage::default(); 2];
    for &[first, second] in games.iter().filter_map(|game| game.usage.as_deref()) {
        usage[0] += first;
        usage[1] += second;
    }
    Tally {
        wins: count(1),
        draws: count(0),
        losses: count(-1),
        score,
        score_interval: (expected_score(low / ELO), expected_score(high / ELO)),
        score_by_seat: Seat::BOTH
            .map(|seat| mean(games.iter().filter(|it| it.first_seat == seat).map(score_of))),
        elo: ELO * (score / (1.0 - score)).ln(),
        elo_interval: (low, high),
        mean_return: mean(games.iter().map(|game| f64::from(game.points))),
        distinct_games: distinct.len() as u32,
        forfeits: games
            .iter()
            .filter_map(|game| game.forfeit.as_deref().map(String::from))
            .collect(),
        usage,
    }
}

/// The score that a lead in log-odds predicts.
pub(crate) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
