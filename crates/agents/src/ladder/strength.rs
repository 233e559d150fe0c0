//! Placing a player on the ladder.

use std::collections::BTreeMap;
use std::fmt;

use boardhouse_core::Result;

use super::Ladder;
use crate::arena::{builder_of, whole};
use crate::rating::{ELO, Estimate, Evidence, Fit, Played, expected_score, tally};
use crate::{Arena, Player, Tally, UntilStopped, Usage};

const FIRST_RUNG: usize = 6;
/// The games of the first rounds. Later ones have half as many as all before them.
const FIRST_ROUND: usize = 4;
/// How many rungs a player goes up or down while it has won or lost every game.
const JUMP: usize = 3;
/// Rounds aim this far above and below the estimate in turn, so that no one rung's style decides.
const SPREAD: f64 = 80.0;
/// The standard errors on either side of a 95% interval.
const Z: f64 = 1.96;

/// A player's place on the ladder of a variant, where `random` has the rating 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// Its rating. It is infinite if the player won or lost every game.
    pub elo: f64,
    /// A 95% confidence interval of that, which includes the error of the rungs' own ratings.
    pub interval: (f64, f64),
    /// The same with the rungs' ratings taken as exact. Their error is the same for two players
    /// that met the same rungs, so this is the interval by which to compare those.
    pub own_interval: (f64, f64),
    /// The ladder's version. Ratings of different versions cannot be compared.
    pub ladder: u32,
    /// The games against each rung that it met, from the weakest up.
    pub matches: Vec<RungMatch>,
}

/// A player's games against one rung.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RungMatch {
    /// The rung's spec.
    pub agent: &'static str,
    /// The rung's rating.
    pub elo: f64,
    /// The result, from the player's view.
    pub tally: Tally,
}

/// The games so far, by rung.
type Games = BTreeMap<usize, Vec<Played>>;

impl Arena {
    /// Rates a player against the rungs of the variant's ladder, which it chooses as results come
    /// in. The games always have the standard start and openings. `report` is often told how many
    /// have finished.
    ///
    /// ```
    /// use boardhouse::{Game, search::{Agent, Arena}};
    ///
    /// let arena = Arena::new(Game::builder("kalah")).games(40).seed(0);
    /// assert!(arena.strength(&Agent::bot(3)?, |_| {})?.interval.0 > 0.0);
    /// # Ok::<(), boardhouse::Error>(())
    /// ```
    pub fn strength<'a>(
        &self,
        player: impl Into<Player<'a>>,
        report: impl FnMut(u32),
    ) -> Result<Strength> {
        whole(self.strength_until_stopped(player, report))
    }

    /// [`Arena::strength`], which keeps the finished games after an error or an interruption.
    pub fn strength_until_stopped<'a>(
        &self,
        player: impl Into<Player<'a>>,
        report: impl FnMut(u32),
    ) -> UntilStopped<Strength> {
        let (spec, mut arena) = match self.game.build() {
            Ok(game) => (game.spec().clone(), self.clone()),
            Err(error) => return (None, Err(error)),
        };
        (arena.game, arena.opening_moves) = (builder_of(&spec), None);
        let ladder = Ladder::new(spec, self.threads);
        let (mut player, total) = (player.into(), self.games as usize);
        arena.refereed(report, |referee, result| {
            let (mut games, mut rung, mut done, mut aim) = (Games::new(), FIRST_RUNG, 0, SPREAD);
            loop {
                let end = total.min(done + FIRST_ROUND.max(done / 4 * 2));
                // This may need matches, which could not be played once the work is stopped.
                ladder.rating(rung)?;
                let opponent = ladder.agent(rung)?;
                let players = [player.lend(), (&opponent).into()];
                let (played, ending) =
                    referee.play_until_stopped(done..end, players, |_, it| Ok(it));
                if played.is_empty() {
                    return ending;
                }
                games.entry(rung).or_default().extend(played);
                let estimate = ladder.estimate(&games)?;
                *result = Some(ladder.strength(&games, estimate)?);
                if end == total || ending.is_err() {
                    return ending;
                }
                rung = match estimate.0 {
                    f64::INFINITY => (rung + JUMP).min(ladder.rungs().len() - 1),
                    f64::NEG_INFINITY => rung.saturating_sub(JUMP),
                    elo => ladder.nearest(elo + aim)?,
                };
                (done, aim) = (end, -aim);
            }
        })
    }
}

impl Ladder {
    /// It asks for no step above the first rung that reaches `elo`, since each may need a match.
    fn nearest(&self, elo: f64) -> Result<usize> {
        for rung in 1..self.rungs().len() {
            if elo < (self.rating(rung - 1)? + self.rating(rung)?) / 2.0 {
                return Ok(rung - 1);
            }
        }
        Ok(self.rungs().len() - 1)
    }

    /// The likeliest rating, with the rungs' ratings taken as exact.
    fn estimate(&self, games: &Games) -> Result<Estimate> {
        let ratings = games.keys().map(|&rung| self.rating(rung)).collect::<Result<Vec<_>>>()?;
        // The fit starts from zero, so that is put among the rungs.
        let zero = ratings[ratings.len() / 2];
        let evidence: Vec<_> = (games.values().zip(&ratings))
            .map(|(played, elo)| Evidence::of(played).with_handicap((elo - zero) / ELO))
            .collect();
        let matches: Vec<_> = evidence.iter().map(|it| ([0, 1], it)).collect();
        let (elo, (low, high)) = Fit::new(2, &matches).estimate(0, &[1]);
        Ok((zero + elo, (zero + low, zero + high)))
    }

    fn strength(&self, games: &Games, (elo, (low, high)): Estimate) -> Result<Strength> {
        let finite = [elo, low, high].into_iter().find(|it| it.is_finite()).unwrap_or(0.0);
        let (mut matches, mut weights) = (Vec::new(), vec![0.0; self.rungs().len()]);
        for (&rung, played) in games {
            let (agent, elo) = (self.rungs()[rung].0, self.rating(rung)?);
            let score = expected_score((finite - elo) / ELO);
            weights[rung] = played.len() as f64 * score * (1.0 - score);
            matches.push(RungMatch { agent, elo, tally: tally(played) });
        }
        // A step's error moves every rung above it, and so the rating by their share in it.
        let share = |rung: usize| weights[rung..].iter().sum::<f64>() / weights.iter().sum::<f64>();
        let mut variance = 0.0;
        for rung in 1..=games.keys().last().copied().unwrap_or(0) {
            variance += (share(rung) * self.step(rung)?.error).powi(2);
        }
        let margin = Z * variance.sqrt();
        let interval = match elo.is_finite() {
            true => (elo - margin.hypot(elo - low), elo + margin.hypot(high - elo)),
            false => (low - margin, high + margin),
        };
        Ok(Strength {
            elo,
            interval,
            own_interval: (low, high),
            ladder: Ladder::version(),
            matches,
        })
    }
}

impl fmt::Display for Strength {
    /// The rating, and then a row for each rung that was met.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Strength { elo, interval: (low, high), ladder, .. } = self;
        write!(f, "Elo {elo:.0} ({low:.0} to {high:.0}) on ladder {ladder}, where random has 0")?;
        let mut usage = Usage::default();
        self.matches.iter().for_each(|it| usage += it.tally.usage[0]);
        if usage.is_notable() {
            write!(f, "\n{usage}")?;
        }
        for RungMatch { agent, elo, tally } in &self.matches {
            let Tally { wins, draws, losses, .. } = tally;
            let result = format!("+{wins} ={draws} -{losses}");
            write!(f, "\n{elo:>6.0}  {result:14} {agent}")?;
            tally
                .forfeits
                .iter()
                .try_for_each(|cause| write!(f, "\n        forfeit in {cause}"))?;
        }
        Ok(())
    }
}
