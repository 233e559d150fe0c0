//! What a match says of two players' strength.

use std::collections::BTreeMap;

use boardhouse_core::Seat;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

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
    /// How many of the games differ from each other. Repeats make the intervals no narrower.
    pub distinct_games: u32,
    /// For each game that a program lost by a fault, its number and the cause.
    pub forfeits: Vec<String>,
}

/// What the statistics need of one game.
pub(crate) struct Played {
    /// The first player's seat and return.
    pub first_seat: Seat,
    pub points: i32,
    /// Equal for games with the same moves and rolls.
    pub fingerprint: u64,
    pub forfeit: Option<Box<str>>,
}

/// The first player's score over the pairs of games, which are the samples, since the two games of
/// a pair are not independent.
#[derive(Default)]
pub(crate) struct Pairs {
    count: f64,
    sum: f64,
    squares: f64,
    /// How often each pair has been played, and the sum of the squares of that.
    repeats: BTreeMap<u64, u32>,
    squared_repeats: f64,
}

impl Pairs {
    pub fn of(games: &[Played]) -> Pairs {
        let mut pairs = Pairs::default();
        games.chunks(2).for_each(|pair| pairs.add(pair));
        pairs
    }

    pub fn add(&mut self, pair: &[Played]) {
        let score = mean(pair.iter().map(score_of));
        (self.count, self.sum, self.squares) =
            (self.count + 1.0, self.sum + score, self.squares + score * score);
        let key = pair.iter().fold(0, |key: u64, game| key.rotate_left(1) ^ game.fingerprint);
        let earlier = self.repeats.entry(key).or_default();
        self.squared_repeats += f64::from(2 * *earlier + 1);
        *earlier += 1;
    }

    /// The score and the variance of that estimate. Repeated pairs count by Kish's effective sample
    /// size. As in Agresti and Coull's interval (1998), z²/2 lost pairs and as many won ones are
    /// added, so that a one-sided match does not claim certainty.
    pub fn estimate(&self) -> (f64, f64) {
        let (weight, added) = (self.count / self.squared_repeats, Z * Z / 2.0);
        let count = weight * self.count + 2.0 * added;
        let (centre, squares) =
            ((weight * self.sum + added) / count, (weight * self.squares + added) / count);
        (centre, (squares - centre * centre) / count)
    }
}

fn score_of(game: &Played) -> f64 {
    f64::from(game.points.signum() + 1) / 2.0
}

/// Sums up games that come in pairs, with the first player in seat 0 and then in seat 1.
pub(crate) fn tally(games: &[Played]) -> Tally {
    let count = |sign| games.iter().filter(|game| game.points.signum() == sign).count() as u32;
    let score = mean(games.iter().map(score_of));
    let (centre, variance) = Pairs::of(games).estimate();
    let margin = Z * variance.sqrt();
    let (low, high) = ((centre - margin).clamp(0.0, score), (centre + margin).clamp(score, 1.0));
    let mut distinct: Vec<_> =
        games.iter().map(|game| (game.fingerprint, game.first_seat as u8)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    let forfeit =
        |(game, number): (&Played, u32)| Some(format!("game {number}: {}", game.forfeit.as_ref()?));
    Tally {
        wins: count(1),
        draws: count(0),
        losses: count(-1),
        score,
        score_interval: (low, high),
        score_by_seat: [0, 1].map(|seat| mean(games.iter().skip(seat).step_by(2).map(score_of))),
        elo: elo(score),
        elo_interval: (elo(low), elo(high)),
        mean_return: mean(games.iter().map(|game| f64::from(game.points))),
        distinct_games: distinct.len() as u32,
        forfeits: games.iter().zip(1..).filter_map(forfeit).collect(),
    }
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
    use boardhouse_core::{Random, Seat};

    use super::{Played, Tally};

    /// Of games that all differ.
    fn tally(returns: &[i32]) -> Tally {
        let played = |(index, &points): (usize, &i32)| Played {
            first_seat: Seat::BOTH[index % 2],
            points,
            fingerprint: Random::new(index as u64).next_u64(),
            forfeit: None,
        };
        super::tally(&returns.iter().enumerate().map(played).collect::<Vec<_>>())
    }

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
