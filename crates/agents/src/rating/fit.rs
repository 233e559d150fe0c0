//! Ratings by the model of Bradley and Terry (1952), with a draw as half a win, and intervals by
//! profile likelihood. Strengths are log-odds.

use std::cmp::Reverse;

use super::{ELO, Evidence, expected_score};

/// How far the log-likelihood falls at the ends of a 95% interval: half of chi-squared's quantile.
const DROP: f64 = 1.920_729_410_347_062;
/// The same for an infinite rating, where chi-squared does not hold: ln 20, so that the bound is
/// where a sweep has a chance of 5%.
const DROP_AFTER_SWEEP: f64 = 2.995_732_273_553_991;
/// The share of a drawn game that is added to a sweep, so that Newton's method ends. It
/// moves no finite rating by a hundredth of a point.
const TINY_DRAW: f64 = 1e-6;
/// Makes the curvature invertible. It changes the steps, and not where they end.
const DAMPING: f64 = 1e-8;
/// Beyond this lead a match has no curvature to speak of, and does not shorten a step.
const WIDEST_LEAD: f64 = 30.0;
const MOST_STEPS: usize = 1000;

/// Two players by their numbers, and the first one's points.
pub(crate) type Match<'a> = ([usize; 2], &'a Evidence);

/// A rating in Elo, with its 95% interval. What the games do not bound is infinite, and a rating
/// that they bound on neither side is NaN.
pub(crate) type Estimate = (f64, (f64, f64));

pub(crate) struct Fit<'a> {
    matches: &'a [Match<'a>],
    /// Whether a player has scored against another, directly or through others. Only then is the
    /// other's lead bounded (Ford, 1957).
    reaches: Vec<Vec<bool>>,
    /// The likeliest ones.
    strengths: Vec<f64>,
}

impl<'a> Fit<'a> {
    pub fn new(players: usize, matches: &'a [Match<'a>]) -> Fit<'a> {
        let mut fit =
            Fit { matches, reaches: reaches(players, matches), strengths: vec![0.0; players] };
        fit.strengths = fit.iterate(|at| {
            let (slope, curvature) = fit.derivatives(at);
            let [step] = solve(curvature, [slope]);
            step
        });
        fit
    }

    /// The players whose mean makes a zero that no sweep can move: the largest group that the games
    /// bound against each other, and of equal ones the most central. Two players are both in it.
    pub fn main_group(&self) -> Vec<usize> {
        let players = 0..self.strengths.len();
        if players.len() == 2 {
            return players.collect();
        }
        let count = |is: &dyn Fn(usize) -> bool| players.clone().filter(|&it| is(it)).count();
        let are_bound = |a: usize, b: usize| self.reaches[a][b] && self.reaches[b][a];
        let rank = |&a: &usize| {
            let (below, above) = (count(&|b| self.reaches[a][b]), count(&|b| self.reaches[b][a]));
            Reverse((count(&|b| are_bound(a, b)), below + above, below.min(above)))
        };
        let member = players.clone().min_by_key(rank);
        players.filter(|&it| member.is_some_and(|member| are_bound(member, it))).collect()
    }

    /// A player's lead over the mean of the players in `zero`.
    pub fn estimate(&self, player: usize, zero: &[usize]) -> Estimate {
        if zero == [player] {
            return (0.0, (0.0, 0.0));
        }
        let mut contrast = vec![0.0; self.strengths.len()];
        zero.iter().for_each(|&other| contrast[other] = -1.0 / zero.len() as f64);
        contrast[player] += 1.0;
        let has_low = zero.iter().all(|&other| self.reaches[player][other]);
        let has_high = zero.iter().all(|&other| self.reaches[other][player]);
        let (elo, drop) = match (has_low, has_high) {
            (true, true) => {
                (ELO * dot(&contrast, &self.strengths), DROP * self.correction(&contrast, player))
            }
            (true, false) => (f64::INFINITY, DROP_AFTER_SWEEP),
            (false, true) => (f64::NEG_INFINITY, DROP_AFTER_SWEEP),
            (false, false) => (f64::NAN, DROP_AFTER_SWEEP),
        };
        let end = |is_bounded, side: f64| {
            if is_bounded { ELO * self.bound(&contrast, side, drop) } else { side * f64::INFINITY }
        };
        (elo, (end(has_low, -1.0), end(has_high, 1.0)))
    }

    /// Bartlett's correction for few games, which for a binomial is about 1 + 1 / 6npq.
    fn correction(&self, contrast: &[f64], player: usize) -> f64 {
        let [direction] = solve(self.derivatives(&self.strengths).1, [contrast.to_vec()]);
        let variance = dot(contrast, &direction) * self.dispersion(&self.strengths, &direction);
        1.0 + variance / contrast[player].powi(2) / 6.0
    }

    /// How far the `contrast` of strengths can go to one `side` before the log-likelihood has
    /// fallen by `drop` times the dispersion. The steps are Venzon and Moolgavkar's (1988).
    fn bound(&self, contrast: &[f64], side: f64, drop: f64) -> f64 {
        let highest = self.log_likelihood(&self.strengths);
        let end = self.iterate(|at| {
            let (slope, curvature) = self.derivatives(at);
            let [uphill, outward] = solve(curvature, [slope.clone(), contrast.to_vec()]);
            let floor = highest - drop * self.dispersion(at, &outward);
            let room = 2.0 * (self.log_likelihood(at) - floor) + dot(&slope, &uphill);
            let length = side * (room.max(0.0) / dot(contrast, &outward)).sqrt();
            moved(&uphill, &outward, length)
        });
        dot(contrast, &end)
    }

    /// Takes steps from the likeliest strengths until they vanish. None may change a lead by more
    /// than 1, since the curvature holds no further.
    fn iterate(&self, step_at: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let mut at = self.strengths.clone();
        for _ in 0..MOST_STEPS {
            let step = step_at(&at);
            let change = |share: f64| {
                let clamped = |lead: f64| lead.clamp(-WIDEST_LEAD, WIDEST_LEAD);
                let changes = self.matches.iter().map(|&(players, evidence)| {
                    let before = lead(&at, players) - evidence.handicap;
                    (clamped(before + share * lead(&step, players)) - clamped(before)).abs()
                });
                changes.fold(0.0, f64::max)
            };
            let (mut share, is_last) = (1.0, change(1.0) < 1e-4);
            while change(share) > 1.0 {
                share /= 2.0;
            }
            at = moved(&at, &step, share);
            if is_last {
                break;
            }
        }
        at
    }

    fn log_likelihood(&self, at: &[f64]) -> f64 {
        let of_match = |&(players, evidence): &Match<'_>| {
            let lead = lead(at, players) - evidence.handicap;
            let of_draw = -lead.abs() / 2.0 - (-lead.abs()).exp().ln_1p();
            evidence.log_likelihood(lead) + added_draw(evidence) * of_draw
        };
        self.matches.iter().map(of_match).sum()
    }

    /// The slope of the log-likelihood, and its negated second derivatives.
    fn derivatives(&self, at: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
        let (mut slope, mut curvature) = (vec![0.0; at.len()], vec![vec![0.0; at.len()]; at.len()]);
        curvature.iter_mut().enumerate().for_each(|(player, row)| row[player] = DAMPING);
        for &([a, b], evidence) in self.matches {
            let (added, expected) =
                (added_draw(evidence), expected_score(at[a] - at[b] - evidence.handicap));
            let games = evidence.games + added;
            let surplus = evidence.points + added / 2.0 - games * expected;
            let weight = games * expected * (1.0 - expected);
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        (slope, curvature)
    }

    /// The matches' dispersions, each weighted by its share in the variance along `direction`.
    fn dispersion(&self, at: &[f64], direction: &[f64]) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for &(players, evidence) in self.matches {
            let expected = expected_score(lead(at, players) - evidence.handicap);
            let variance = evidence.games * expected * (1.0 - expected);
            let weight = variance * lead(direction, players).powi(2);
            (sum, weights) = (sum + weight * evidence.dispersion(), weights + weight);
        }
        sum / weights
    }
}

fn added_draw(evidence: &Evidence) -> f64 {
    if evidence.points == 0.0 || evidence.points == evidence.games { TINY_DRAW } else { 0.0 }
}

/// The transitive closure of having scored, by Warshall's algorithm.
fn reaches(players: usize, matches: &[Match<'_>]) -> Vec<Vec<bool>> {
    let mut reaches: Vec<Vec<_>> =
        (0..players).map(|a| (0..players).map(|b| a == b).collect()).collect();
    for &([a, b], evidence) in matches {
        reaches[a][b] |= evidence.points > 0.0;
        reaches[b][a] |= evidence.points < evidence.games;
    }
    for via in 0..players {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(entry, further)| *entry |= further);
        }
    }
    reaches
}

fn lead(strengths: &[f64], [a, b]: [usize; 2]) -> f64 {
    strengths[a] - strengths[b]
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

fn moved(from: &[f64], direction: &[f64], length: f64) -> Vec<f64> {
    from.iter().zip(direction).map(|(x, y)| x + length * y).collect()
}

/// Gaussian elimination. The matrix is positive definite, so no pivot is zero.
fn solve<const N: usize>(mut matrix: Vec<Vec<f64>>, mut sides: [Vec<f64>; N]) -> [Vec<f64>; N] {
    for pivot in 0..matrix.len() {
        let (done, below) = matrix.split_at_mut(pivot + 1);
        let above = &done[pivot][pivot..];
        for (row, index) in below.iter_mut().zip(pivot + 1..) {
            let factor = row[pivot] / above[0];
            row[pivot..].iter_mut().zip(above).for_each(|(entry, it)| *entry -= factor * it);
            sides.iter_mut().for_each(|side| side[index] -= factor * side[pivot]);
        }
    }
    for (index, row) in matrix.iter().enumerate().rev() {
        for side in &mut sides {
            side[index] = (side[index] - dot(&row[index + 1..], &side[index + 1..])) / row[index];
        }
    }
    sides
}
