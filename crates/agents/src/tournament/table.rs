//! Standings as text.

use std::fmt;

use super::{Pairing, Standings};
use crate::Usage;

impl fmt::Display for Standings {
    /// The players from the strongest down, each with its score against every other.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut order: Vec<_> = (0..self.ratings.len()).collect();
        order.sort_by(|&a, &b| {
            let (a, b) = (&self.ratings[a], &self.ratings[b]);
            b.elo.total_cmp(&a.elo).then(b.score.total_cmp(&a.score))
        });
        let name = |player: usize| self.ratings[player].name.replace(char::is_control, " ");
        let width = order.iter().map(|&player| name(player).chars().count()).max().unwrap_or(0);
        write!(f, "    {:width$}    Elo    95% interval  score  games", "")?;
        (1..=order.len()).try_for_each(|place| write!(f, "{place:>6}"))?;
        let scores = self.scores();
        for (&player, place) in order.iter().zip(1..) {
            let rating = &self.ratings[player];
            let (elo, (low, high)) = (rating.elo, rating.interval);
            let (score, games) = (100.0 * rating.score, rating.games);
            write!(
                f,
                "\n{place:>3} {:width$} {elo:>+6.0} {low:>+6.0} to {high:>+5.0} {score:>5.1}% {games:>6}",
                name(player)
            )?;
            for &other in &order {
                match scores[player][other] {
                    Some(score) => write!(f, "{:>5.0}%", 100.0 * score)?,
                    None => write!(f, "{:>6}", "-")?,
                }
            }
        }
        if self.ratings.iter().any(|rating| rating.elo.is_infinite()) {
            write!(f, "\ninf: a sweep sets no bound.")?;
        }
        for &player in &order {
            let usage = self.usage(player);
            if usage.is_notable() {
                write!(f, "\n{}: {usage}", name(player))?;
            }
        }
        for pairing in &self.pairings {
            let [first, second] = pairing.players.map(name);
            (pairing.tally.forfeits.iter())
                .try_for_each(|cause| write!(f, "\n{first} against {second}, {cause}"))?;
        }
        Ok(())
    }
}

impl Standings {
    fn usage(&self, player: usize) -> Usage {
        let mut sum = Usage::default();
        let sides = self.pairings.iter().flat_map(|it| it.players.into_iter().zip(it.tally.usage));
        sides.filter(|&(side, _)| side == player).for_each(|(_, usage)| sum += usage);
        sum
    }

    /// Each player's score against each other that it has met.
    fn scores(&self) -> Vec<Vec<Option<f64>>> {
        let mut scores = vec![vec![None; self.ratings.len()]; self.ratings.len()];
        for Pairing { players: [first, second], tally } in &self.pairings {
            scores[*first][*second] = Some(tally.score);
            scores[*second][*first] = Some(1.0 - tally.score);
        }
        scores
    }
}
