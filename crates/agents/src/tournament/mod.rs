//! Matches among several players, rated together.

mod ratings;
mod table;

use boardhouse_catalog::records::Record;
use boardhouse_core::interrupt::uninterrupted;
use boardhouse_core::{Error, Result, check_range, excerpt};

pub use self::ratings::rate;
use self::ratings::{Anchor, ratings};
use crate::arena::{Referee, RunningGame, whole};
use crate::rating::{Evidence, Played, tally};
use crate::{Arena, Player, Tally, UntilStopped};

const MAX_PLAYERS: usize = 200;
/// Every game is kept as a record.
const MAX_GAMES: usize = 200_000;
/// How many games are played between two looks at a sequential test.
const TEST_ROUND: usize = 100;

/// Every player meets every other in an [`Arena`], with the same openings.
///
/// ```
/// use boardhouse::{Game, search::{Agent, Arena, Tournament}};
///
/// let (strong, weak) = (Agent::bot(5)?, Agent::bot(1)?);
/// let tournament = Tournament::new(Arena::new(Game::builder("kalah")).games(20).seed(0));
/// let players = &mut [("strong", (&strong).into()), ("weak", (&weak).into())];
/// let standings = tournament.run(players, |_| ())?;
/// assert!(standings.ratings[0].interval.0 > standings.ratings[1].interval.1);
/// # Ok::<(), boardhouse::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    arena: Arena,
    is_gauntlet: bool,
    sprt: Option<(f64, f64)>,
    anchor: Vec<(String, f64)>,
}

/// The result of a tournament. It is displayed as a cross table.
#[derive(Clone, Debug)]
pub struct Standings {
    /// One for each player, in the order in which they were given.
    pub ratings: Vec<Rating>,
    /// The matches.
    pub pairings: Vec<Pairing>,
    /// Their games.
    pub records: Vec<Record>,
    /// Whether a sequential test has found the higher of its two differences, unless it is undecided.
    pub verdict: Option<bool>,
}

/// A player's strength. Without an anchor, the finite ratings average zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// The player's name.
    pub name: String,
    /// Its rating in the logistic Elo model, where a lead of 400 predicts a score of 10 in 11.
    /// It is infinite if the player is parted from those at zero by nothing but sweeps.
    pub elo: f64,
    /// A 95% confidence interval of that. An end that the games do not bound is infinite.
    pub interval: (f64, f64),
    /// The share of its games won, with a draw as half a win.
    pub score: f64,
    /// Its games.
    pub games: u32,
}

/// One match of a tournament.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// The players, by their places in the list.
    pub players: [usize; 2],
    /// The result, from the view of the first of them.
    pub tally: Tally,
}

impl Tournament {
    /// A round robin of such matches.
    pub fn new(arena: Arena) -> Tournament {
        Tournament { arena, is_gauntlet: false, sprt: None, anchor: Vec::new() }
    }

    /// Plays only the matches of the first player.
    pub fn gauntlet(self) -> Tournament {
        Tournament { is_gauntlet: true, ..self }
    }

    /// Ends a match of two players once Wald's sequential test can tell whether the first leads by
    /// `low` or by `high` Elo. It errs one time in twenty either way.
    pub fn sprt(self, low: f64, high: f64) -> Tournament {
        Tournament { sprt: Some((low, high)), ..self }
    }

    /// Gives the player with this name this rating, and rates the others from it. With several
    /// anchors, it is their mean that is fixed.
    pub fn anchor(mut self, name: &str, elo: f64) -> Tournament {
        self.anchor.push((name.into(), elo));
        self
    }

    /// The most games that so many players will play.
    pub fn games(&self, players: usize) -> usize {
        let others = players.saturating_sub(1);
        self.arena.games as usize * if self.is_gauntlet { others } else { players * others / 2 }
    }

    /// Plays it. `report` is often told how many games have finished.
    pub fn run(
        &self,
        players: &mut [(&str, Player<'_>)],
        report: impl FnMut(u32),
    ) -> Result<Standings> {
        whole(self.run_until_stopped(players, report))
    }

    /// [`Tournament::run`], which keeps the finished games after an error or an interruption.
    /// Players that have finished none are then left out.
    pub fn run_until_stopped(
        &self,
        players: &mut [(&str, Player<'_>)],
        report: impl FnMut(u32),
    ) -> UntilStopped<Standings> {
        self.arena.refereed(report, |referee, result| {
            self.check(players, referee)?;
            let names: Vec<_> = players.iter().map(|(name, _)| *name).collect();
            Anchor::new(&names, &self.anchor)?;
            let (mut pairings, mut evidence, mut records) = (vec![], vec![], vec![]);
            let (mut verdict, firsts) = (None, if self.is_gauntlet { 1 } else { names.len() });
            let mut pairs = (0..firsts).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
            let ending = pairs.try_for_each(|pair| {
                let (sides, mut games) =
                    (players.get_disjoint_mut(pair).expect("they differ"), vec![]);
                let ending = self.play_match(referee, sides, &mut games, &mut records);
                if !games.is_empty() {
                    evidence.push(Evidence::of(&games));
                    pairings.push(Pairing { players: pair, tally: tally(&games) });
                }
                ending.map(|found| verdict = found)
            });
            // The first player meets the others in order, so those with games come first.
            if let Some(last) = pairings.iter().map(|it| it.players[1]).max() {
                let (names, mut anchor) = (&names[..=last], self.anchor.clone());
                anchor.retain(|(name, _)| names.contains(&name.as_str()));
                let matches: Vec<_> = pairings.iter().map(|it| it.players).zip(&evidence).collect();
                let (anchor, threads) = (Anchor::new(names, &anchor)?, self.arena.threads);
                let ratings = uninterrupted(|| ratings(names, &matches, &anchor, threads))?;
                *result = Some(Standings { ratings, pairings, records, verdict });
            }
            ending
        })
    }

    fn check(&self, players: &[(&str, Player<'_>)], referee: &Referee<'_>) -> Result<()> {
        check_range("the number of players", players.len(), 2..=MAX_PLAYERS)?;
        check_range("the number of all games", self.games(players.len()), 1..=MAX_GAMES)?;
        for (index, (name, player)) in players.iter().enumerate() {
            if players[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::Argument(format!(
                    "two players have the name {}",
                    excerpt(name)
                )));
            }
            referee.games_at_once(player)?;
        }
        match self.sprt {
            Some(_) if players.len() != 2 => Err(Error::Argument("a sequential test is for two players".into())),
            Some((low, high)) if !(-1000.0 <= low && low < high && high <= 1000.0) => Err(Error::Argument(
                "a sequential test needs a lower and a higher difference within 1000 Elo, such as 0 and 20".into(),
            )),
            _ => Ok(()),
        }
    }

    /// Adds to `games` and `records`, and gives the verdict of any sequential test.
    fn play_match(
        &self,
        referee: &Referee<'_>,
        [first, second]: [&mut (&str, Player<'_>); 2],
        games: &mut Vec<Played>,
        records: &mut Vec<Record>,
    ) -> Result<Option<bool>> {
        let (names, total) = ([first.0, second.0], self.arena.games as usize);
        let keep = |game: &RunningGame, played| Ok((game.record(names)?, played));
        let mut evidence = Evidence::default();
        while games.len() < total {
            let end = if self.sprt.is_some() { total.min(games.len() + TEST_ROUND) } else { total };
            let sides = [first.1.lend(), second.1.lend()];
            let (kept, ending) = referee.play_until_stopped(games.len()..end, sides, keep);
            let test = self.sprt.filter(|_| ending.is_ok());
            for (record, played) in kept {
                records.push(record);
                games.push(played);
                if let Some(differences) = test.filter(|_| games.len().is_multiple_of(2)) {
                    evidence.add_pair(&games[games.len() - 2..]);
                    if let verdict @ Some(_) = evidence.verdict(differences) {
                        return Ok(verdict);
                    }
                }
            }
            ending?;
        }
        Ok(None)
    }
}
