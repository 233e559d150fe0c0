//! What points are worth: themselves for money, and in a match the chance to win it from there.
//!
//! The match equity table is computed, from the shortest scores up: the entry for a score is the
//! equity that the cube model gives an even game at that score. It assumes the cube and the
//! Crawford rule for the games after the next.

use std::sync::LazyLock;

use boardhouse_core::Seat;

use super::equity::before_a_game;
use crate::checkers::CHECKERS_PER_SEAT;
use crate::variants::{HIGHEST_CUBE_LEVEL, LONGEST_MATCH, opening};
use crate::{Backgammon, Position};

const SCORES: usize = LONGEST_MATCH as usize + 1;

/// A seat's equity before a game, from -1 to 1.
struct Table(Vec<f32>);

static TABLE: LazyLock<Table> = LazyLock::new(Table::compute);

/// What winning the current game by so many points is worth to a seat.
pub fn payoffs<'a>(rules: &'a Backgammon, at: &'a Position) -> impl Fn(Seat, u32) -> f32 + 'a {
    let table = rules.is_match().then(|| &*TABLE);
    move |winner, points| match table {
        Some(table) => table.payoff(rules, at, winner, points),
        None => points as f32,
    }
}

impl Table {
    fn index([own, others]: [u16; 2], crawford: bool) -> usize {
        (usize::from(crawford) * SCORES + usize::from(own)) * SCORES + usize::from(others)
    }

    fn payoff(&self, rules: &Backgammon, at: &Position, winner: Seat, points: u32) -> f32 {
        let [own, others] = [winner, winner.other()].map(|seat| rules.away(at, seat));
        match u32::from(own).saturating_sub(points) as u16 {
            0 => 1.0,
            own => self.0[Table::index([own, others], rules.crawford && own == 1 && others > 1)],
        }
    }

    fn compute() -> Table {
        let rules = Backgammon {
            point_limit: CHECKERS_PER_SEAT,
            opening: opening(CHECKERS_PER_SEAT),
            max_cube_level: HIGHEST_CUBE_LEVEL,
            match_length: LONGEST_MATCH,
            crawford: true,
            jacoby: false,
            beavers: false,
        };
        let mut table = Table(vec![0.0; 2 * SCORES * SCORES]);
        for trailer in 2..=LONGEST_MATCH {
            for leader in 1..trailer {
                for crawford in [false, true].into_iter().filter(|&it| !it || leader == 1) {
                    let score = [trailer, leader].map(|away| LONGEST_MATCH - away);
                    let at = rules.new_game(score, crawford);
                    let payoff = |winner, points| table.payoff(&rules, &at, winner, points);
                    let equity = before_a_game(&rules, &at, payoff);
                    table.0[Table::index([trailer, leader], crawford)] = equity;
                    table.0[Table::index([leader, trailer], crawford)] = -equity;
                }
            }
        }
        table
    }
}
