//! Matches among several players, rated together.

mod ratings;
mod table;

use boardhouse_catalog::Game;
use boardhouse_catalog::records::Record;
use boardhouse_core::interrupt::interruptible;
use boardhouse_core::{Error, Result, check_range, excerpt};

pub use self::ratings::rate;
use self::ratings::{Anchor, ratings};
use crate::arena::Referee;
use crate::rating::{Evidence, Played, tally};
use crate::{Arena, Player, Tally};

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
/// let standings = tournament.run(players, |_| false)?;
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
        mut report: impl FnMut(u32),
    ) -> Result<Standings> {
        let referee = Referee::new(&self.arena)?;
        self.check(players, &referee)?;
        let names: Vec<_> = players.iter().map(|(name, _)| *name).collect();
        let anchor = Anchor::new(&names, &self.anchor)?;
        let (mut pairings, mut evidence, mut records, mut verdict) = (vec![], vec![], vec![], None);
        interruptible(
            || {
                report(referee.finished());
                false
            },
            || {
                for first in 0..if self.is_gauntlet { 1 } else { players.len() } {
                    for second in first + 1..players.len() {
                        let [one, other] =
                            players.get_disjoint_mut([first, second]).expect("they differ");
                        let games;
                        (games, verdict) = self.play_match(&referee, [one, other], &mut records)?;
                        evidence.push(Evidence::of(&games));
                        pairings.push(Pairing { players: [first, second], tally: tally(&games) });
                    }
                }
                Ok(())
            },
        )?;
        let matches: Vec<_> = pairings.iter().map(|it| it.players).zip(&evidence).collect();
        let ratings = ratings(&names, &matches, &anchor)?;
        Ok(Standings { ratings, pairings, records, verdict })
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

    fn play_match(
        &self,
        referee: &Referee<'_>,
        [first, second]: [&mut (&str, Player<'_>); 2],
        records: &mut Vec<Record>,
    ) -> Result<(Vec<Played>, Option<bool>)> {
        let (names, total) = ([first.0, second.0], self.arena.games as usize);
        let keep = |game: &Game, played: Played| {
            let seats = [played.first_seat, played.first_seat.other()];
            let mut tags: Vec<_> =
                seats.iter().map(|&seat| game.player_tag(seat)).zip(names).collect();
            tags.extend(played.forfeit.as_deref().map(|cause| ("Forfeit", cause)));
            Ok((game.record(&tags)?, played))
        };
        let (mut games, mut evidence, mut verdict) = (Vec::new(), Evidence::default(), None);
        while games.len() < total && verdict.is_none() {
            let end = if self.sprt.is_some() { total.min(games.len() + TEST_ROUND) } else { total };
            for (record, played) in
                referee.play(games.len()..end, [first.1.lend(), second.1.lend()], keep)?
            {
                records.push(record);
                games.push(played);
                if let Some(differences) = self.sprt.filter(|_| games.len() % 2 == 0) {
                    evidence.add_pair(&games[games.len() - 2..]);
                    verdict = evidence.verdict(differences);
                    if verdict.is_some() {
                        break;
                    }
                }
            }
        }
        Ok((games, verdict))
    }
}
