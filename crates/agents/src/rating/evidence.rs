//! The result of a match, as the ratings need it.

use std::collections::BTreeMap;

/// The dispersion is drawn towards 1 as if by so many squared points of independent games. Without
/// that, a few pairs with equal scores would claim certainty.
const PRIOR_VARIANCE: f64 = 1.5;
/// How often a sequential test errs, either way.
const ERROR_RATE: f64 = 0.05;

/// The first player's points in a match. The samples are pairs of games, since two games with one
/// opening are not independent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub games: f64,
    /// A win is 1, and a draw a half.
    pub points: f64,
    /// The log-odds by which the opponent is known to be stronger than the player that stands for it.
    pub handicap: f64,
    samples: f64,
    /// The sum of each sample's squared points over its games.
    squares: f64,
    /// How often each sample has been played, and the sum of the squares of that.
    repeats: BTreeMap<u64, u32>,
    squared_repeats: f64,
}

impl Evidence {
    /// Adds a sample. The `fingerprint` is equal for samples that repeat each other.
    pub fn add(&mut self, games: usize, points: f64, fingerprint: u64) {
        self.games += games as f64;
        self.points += points;
        self.samples += 1.0;
        self.squares += points * points / games as f64;
        let earlier = self.repeats.entry(fingerprint).or_default();
        self.squared_repeats += f64::from(2 * *earlier + 1);
        *earlier += 1;
    }

    pub fn with_handicap(self, handicap: f64) -> Evidence {
        Evidence { handicap, ..self }
    }

    /// The first player's lead in Elo, and its standard error. One drawn game is added, which
    /// keeps a sweep finite and takes out the bias of the logit (Haldane and Anscombe).
    pub fn lead(&self) -> (f64, f64) {
        let (won, lost) = (self.points + 0.5, self.games - self.points + 0.5);
        let variance = self.dispersion() * (1.0 / won + 1.0 / lost);
        (super::ELO * (won / lost).ln(), super::ELO * variance.sqrt())
    }

    /// The variance of the points, over that of as many independent games without draws. Draws and
    /// shared openings lower it. Repeats raise it, by Kish's effective sample size.
    pub fn dispersion(&self) -> f64 {
        let (score, weight) = (self.points / self.games, self.samples / self.squared_repeats);
        let observed = (self.squares - self.points * score) * self.games / self.samples;
        let binomial = self.games * score * (1.0 - score) * (1.0 - 1.0 / (weight * self.samples));
        (weight * observed + PRIOR_VARIANCE) / (weight * binomial + PRIOR_VARIANCE) / weight
    }

    /// The log-likelihood of the points, if the first player leads by these log-odds.
    pub fn log_likelihood(&self, lead: f64) -> f64 {
        let log_score = lead.min(0.0) - (-lead.abs()).exp().ln_1p();
        self.games * log_score - (self.games - self.points) * lead
    }

    /// Wald's sequential test: whether the lead is `high` Elo rather than `low`, once that is settled.
    pub fn verdict(&self, (low, high): (f64, f64)) -> Option<bool> {
        let [low, high] = [low, high].map(|elo| self.log_likelihood(elo / super::ELO));
        let log_ratio = (high - low) / self.dispersion();
        (log_ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(log_ratio > 0.0)
    }
}
