//! Ratings by the model of Bradley and Terry (1952), with a draw as half a win.

use super::{Pairing, Rating};
use crate::rating::Z;

/// Elo for a lead of 1 in natural logarithms of the odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// How often a sequential test errs, either way.
const ERROR_RATE: f64 = 0.05;
const NEWTON_STEPS: usize = 30;

type Matrix = Vec<Vec<f64>>;

fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn games(pairing: &Pairing) -> f64 {
    f64::from(pairing.tally.wins + pairing.tally.draws + pairing.tally.losses)
}

/// The likeliest ratings, with one drawn game added to each match, which keeps them finite after a
/// clean sweep. The intervals carry over the `estimates` of the matches' scores with their variances,
/// and so allow for draws, paired openings and repeated games.
pub(super) fn rate(names: &[&str], pairings: &[Pairing], estimates: &[(f64, f64)]) -> Vec<Rating> {
    let with_draw = |it: &Pairing| (it.tally.score * games(it) + 0.5) / (games(it) + 1.0);
    let (strengths, _) = fit(names.len(), pairings, pairings.iter().map(with_draw).collect());
    let (centres, inverse) = fit(names.len(), pairings, estimates.iter().map(|it| it.0).collect());
    let rating = |(player, name): (usize, &&str)| {
        let (mut variance, mut played, mut points) = (0.0, 0.0, 0.0);
        for (pairing, (_, of_score)) in pairings.iter().zip(estimates) {
            let ([a, b], score) = (pairing.players, pairing.tally.score);
            let influence = (games(pairing) + 1.0) * (inverse[player][a] - inverse[player][b]);
            variance += influence * influence * of_score;
            if player == a || player == b {
                played += games(pairing);
                points += games(pairing) * if player == a { score } else { 1.0 - score };
            }
        }
        let [elo, centre, margin] =
            [strengths[player], centres[player], Z * variance.sqrt()].map(|it| ELO * it);
        let interval = (elo.min(centre - margin), elo.max(centre + margin));
        Rating {
            name: name.to_string(),
            elo,
            interval,
            score: points / played,
            games: played as u32,
        }
    };
    names.iter().enumerate().map(rating).collect()
}

/// The strengths that best explain these scores, and the inverse of the likelihood's curvature.
fn fit(players: usize, pairings: &[Pairing], scores: Vec<f64>) -> (Vec<f64>, Matrix) {
    let (mut strengths, mut inverse) = (vec![0.0; players], Matrix::new());
    for _ in 0..NEWTON_STEPS {
        // The constant makes the curvature invertible, and holds the mean at zero.
        let (mut slope, mut curvature) = (vec![0.0; players], vec![vec![1.0; players]; players]);
        for (pairing @ &Pairing { players: [a, b], .. }, score) in pairings.iter().zip(&scores) {
            let (games, expected) =
                (games(pairing) + 1.0, expected_score(strengths[a] - strengths[b]));
            let (surplus, weight) =
                (games * (score - expected), games * expected * (1.0 - expected));
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        inverse = inverted(curvature);
        for (strength, row) in strengths.iter_mut().zip(&inverse) {
            *strength += row.iter().zip(&slope).map(|(x, y)| x * y).sum::<f64>();
        }
    }
    (strengths, inverse)
}

/// By Gauss and Jordan. The matrix is positive definite, so no pivot is zero.
fn inverted(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let size = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= size);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    matrix
}

/// Wald's test on a score that is about normal: whether the lead is `high` rather than `low`.
pub(super) fn verdict((score, variance): (f64, f64), (low, high): (f64, f64)) -> Option<bool> {
    let [low, high] = [low, high].map(|elo| expected_score(elo / ELO));
    let log_ratio = (high - low) * (2.0 * score - low - high) / (2.0 * variance);
    (log_ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(log_ratio > 0.0)
}
