//! What points are worth: themselves for money, and in a match the chance to win it from there.
//!
//! The match equity table is computed, from the shortest scores up: the entry for a score is the
//! equity that the cube model gives an even game at that score. It assumes the cube and the
//! Crawford rule for the games after the next.

use std::sync::LazyLock;

use boardhouse_core::Seat;

use super::equity::before_a_game;
use boardhouse_backgammon::variants::{HIGHEST_CUBE_LEVEL, LONGEST_MATCH, VARIANTS};
use boardhouse_backgammon::{Backgammon, Position};

const SCORES: usize = LONGEST_MATCH as usize + 1;

/// A seat's equity before a game, from -1 to 1.
struct MatchEquityTable(Vec<f32>);

static TABLE: LazyLock<MatchEquityTable> = LazyLock::new(MatchEquityTable::compute);

/// What winning the current game by so many points is worth to a seat.
pub fn payoffs<'a>(rules: &'a Backgammon, at: &'a Position) -> impl Fn(Seat, u32) -> f32 + 'a {
    let table = rules.is_match().then(|| &*TABLE);
    move |winner, points| match table {
        Some(table) => table.payoff(rules, at, winner, points),
        None => points as f32,
    }
}

/// Half of what lies between winning and losing the cube's value. For money, it is that value.
pub fn stake(rules: &Backgammon, at: &Position) -> f64 {
    let payoff = payoffs(rules, at);
    Seat::BOTH.map(|seat| f64::from(payoff(seat, at.cube.value().into()))).iter().sum::<f64>() / 2.0
}

impl MatchEquityTable {
    fn index([own, others]: [u16; 2], crawford: bool) -> usize {
        (usize::from(crawford) * SCORES + usize::from(own)) * SCORES + usize::from(others)
    }

    fn payoff(&self, rules: &Backgammon, at: &Position, winner: Seat, points: u32) -> f32 {
        let [own, others] = [winner, winner.other()].map(|seat| rules.away(at, seat));
        match u32::from(own).saturating_sub(points) as u16 {
            0 => 1.0,
            own => {
                self.0[MatchEquityTable::index(
                    [own, others],
                    rules.crawford && own == 1 && others > 1,
                )]
            }
        }
    }

    fn compute() -> MatchEquityTable {
        let options = format!("match_length={LONGEST_MATCH},max_cube={}", 1 << HIGHEST_CUBE_LEVEL);
        let rules = VARIANTS[0].rules(&options).expect("the options are in range");
        let mut table = MatchEquityTable(vec![0.0; 2 * SCORES * SCORES]);
        for trailer in 2..=LONGEST_MATCH {
            for leader in 1..trailer {
                for crawford in [false, true].into_iter().filter(|&it| !it || leader == 1) {
                    let score = [trailer, leader].map(|away| LONGEST_MATCH - away);
                    let at = rules.new_game(score, crawford);
                    let payoff = |winner, points| table.payoff(&rules, &at, winner, points);
                    let equity = before_a_game(&rules, &at, payoff);
                    table.0[MatchEquityTable::index([trailer, leader], crawford)] = equity;
                    table.0[MatchEquityTable::index([leader, trailer], crawford)] = -equity;
                }
            }
        }
        table
    }
}
