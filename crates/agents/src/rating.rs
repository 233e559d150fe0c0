//! What a match says of two players' strength.

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// The result of a match, from the first player's view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// The score's interval in Elo.
    pub elo_interval: (f64, f64),
    /// The mean return, in which a backgammon money game counts its points.
    pub mean_return: f64,
}

/// Sums up the first player's `returns`. Games come in pairs that share an opening and dice, with
/// that player in seat 0 and then in seat 1.
pub fn tally(returns: &[i32]) -> Tally {
    let count = |sign| returns.iter().filter(|points| points.signum() == sign).count() as u32;
    let score_of = |points: &i32| f64::from(points.signum() + 1) / 2.0;
    let score = mean(returns.iter().map(score_of));
    let pairs: Vec<_> = returns.chunks(2).map(|pair| mean(pair.iter().map(score_of))).collect();
    let (low, high) = interval(&pairs);
    let (low, high) = (low.clamp(0.0, score), high.clamp(score, 1.0));
    Tally {
        wins: count(1),
        draws: count(0),
        losses: count(-1),
        score,
        score_interval: (low, high),
        score_by_seat: [0, 1].map(|seat| mean(returns.iter().skip(seat).step_by(2).map(score_of))),
        elo: elo(score),
        elo_interval: (elo(low), elo(high)),
        mean_return: mean(returns.iter().copied().map(f64::from)),
    }
}

/// The games of a pair are not independent, so the pairs are the samples. As in Agresti and Coull's
/// interval (1998), z²/2 lost pairs and as many won ones are added, so that a one-sided match does
/// not claim certainty.
fn interval(pairs: &[f64]) -> (f64, f64) {
    let (added, count) = (Z * Z / 2.0, pairs.len() as f64 + Z * Z);
    let centre = (pairs.iter().sum::<f64>() + added) / count;
    let squares = (pairs.iter().map(|score| score * score).sum::<f64>() + added) / count;
    let margin = Z * ((squares - centre * centre) / count).sqrt();
    (centre - margin, centre + margin)
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[cfg(test)]
mod tests {
    use boardhouse_core::Random;

    use super::tally;

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let result = tally(&[1, 0, 4, 0]);
        assert_eq!((result.wins, result.draws, result.losses), (2, 2, 0));
        assert_eq!((result.score, result.score_by_seat), (0.75, [1.0, 0.5]));
        assert_eq!((result.elo.round(), result.mean_return), (191.0, 1.25));
    }

    #[test]
    fn a_clean_sweep_has_an_infinite_rating_but_a_finite_lower_bound() {
        let result = tally(&[1; 20]);
        assert_eq!((result.elo, result.score_interval.1), (f64::INFINITY, 1.0));
        assert!((0.6..0.75).contains(&result.score_interval.0));
    }

    #[test]
    fn the_interval_holds_the_true_score_in_about_95_of_100_matches() {
        let mut random = Random::new(0);
        for (percent, are_alike) in [(50, false), (80, false), (50, true), (90, true)] {
            let mut game = || if random.below(100) < percent { 1 } else { -1 };
            let mut pair = || if are_alike { [game(); 2] } else { [game(), game()] };
            let mut holds = || {
                let returns: Vec<_> = (0..100).flat_map(|_| pair()).collect();
                let (low, high) = tally(&returns).score_interval;
                (low..=high).contains(&(percent as f64 / 100.0))
            };
            let held = (0..1000).filter(|_| holds()).count();
            assert!((925..=985).contains(&held), "{held} at {percent}%");
        }
    }
}
