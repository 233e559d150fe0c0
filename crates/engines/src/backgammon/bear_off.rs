//! How many rolls one seat needs to bear off, from every position in its home board.
//!
//! Each roll is played so as to need the fewest on average. That overlooks the opponent, which
//! very rarely matters. No gammon is possible, since each seat must have a checker off.

use std::sync::LazyLock;

use boardhouse_backgammon::checkers::{HOME, MOST_CHECKERS, OFF};
use boardhouse_backgammon::{Backgammon, Position};
use boardhouse_core::{Rules, Seat};

use crate::combinations::{advance_filling, count, rank_of_filling};

const POINTS: usize = HOME as usize;

/// The chance to need each number of rolls. Fourteen checkers never need more than 28.
type Rolls = [f32; 32];

/// By the rank of the checkers on the points 6 to 1.
pub(super) static TABLE: LazyLock<Vec<Rolls>> = LazyLock::new(compute);

/// The chance that the seat on roll wins, before it rolls, if the table covers the position.
#[inline]
pub(super) fn chance_to_win(rules: &Backgammon, at: &Position) -> Option<f32> {
    let rolls = |seat: Seat| {
        let is_covered = at.checkers.rearmost(seat) <= HOME && at.checkers.count(seat, OFF) > 0;
        let points = (1..=HOME).rev().map(|point| at.checkers.count(seat, point));
        (is_covered && rules.point_limit == MOST_CHECKERS).then(|| &TABLE[rank_of_filling(points)])
    };
    let (own, others) = (rolls(at.seat)?, rolls(at.seat.other())?);
    let (mut chance, mut is_done) = (0.0, 0.0);
    for (own, others) in own.iter().zip(others) {
        is_done += own;
        chance += is_done * others;
    }
    Some(chance.min(1.0))
}

/// The expected return of the seat on roll in a game without the cube, with its dice if it has
/// rolled.
pub fn bear_off_value(rules: &Backgammon, at: &Position) -> Option<f64> {
    let before_rolling =
        chance_to_win(rules, at).filter(|_| !rules.has_cube() && !rules.is_match())?;
    let mut best = None;
    rules.successors(at, &mut |_, next| {
        let is_won = next.checkers.all_off(at.seat);
        let chance = chance_to_win(rules, next).filter(|_| !is_won).map_or(1.0, |it| 1.0 - it);
        best = Some(chance.max(best.unwrap_or(0.0)));
    });
    Some(2.0 * f64::from(best.unwrap_or(before_rolling)) - 1.0)
}

fn compute() -> Vec<Rolls> {
    let size = count(MOST_CHECKERS - 1 + HOME, POINTS);
    let (mut table, mut means) = (vec![[0.0; 32]; size], vec![0.0_f32; size]);
    // For each position and die: the best result of playing that one, two, three and four times.
    let mut best = vec![[[0; 4]; 6]; size];
    let mut points = [0; POINTS];
    table[0][0] = 1.0;
    for index in 1..size {
        advance_filling(&mut points);
        let steps: [_; 6] = std::array::from_fn(|die| steps(points, die + 1));
        let least = |results: &mut dyn Iterator<Item = usize>| {
            results.min_by(|&a, &b| means[a].total_cmp(&means[b])).expect("every die can be played")
        };
        for die in 0..6 {
            best[index][die] = std::array::from_fn(|more| {
                let then = |&next: &usize| if more == 0 { next } else { best[next][die][more - 1] };
                least(&mut steps[die].iter().map(then))
            });
        }
        let mut rolls = [0.0; 32];
        for (a, b) in (0..6).flat_map(|a| (0..6).map(move |b| (a, b))) {
            let best = &best;
            let in_order = |a: usize, b: usize| steps[a].iter().map(move |&next| best[next][b][0]);
            let result = if a == b {
                best[index][a][3]
            } else {
                least(&mut in_order(a, b).chain(in_order(b, a)))
            };
            rolls[1..]
                .iter_mut()
                .zip(table[result])
                .for_each(|(sum, chance)| *sum += chance / 36.0);
        }
        means[index] =
            (0..).zip(rolls).map(|(count, chance): (u8, _)| f32::from(count) * chance).sum();
        table[index] = rolls;
    }
    table
}

/// The ranks of the positions that one die can lead to.
fn steps(points: [u8; POINTS], die: usize) -> Vec<usize> {
    let held = (0..POINTS).filter(|&from| points[from] > 0);
    // Only the rearmost checker is borne off with a die that is too high.
    let movable = held.enumerate().filter(|&(nth, from)| nth == 0 || from + die <= POINTS);
    let step = |(_, from): (usize, usize)| {
        let mut after = points;
        after[from] -= 1;
        if let Some(target) = after.get_mut(from + die) {
            *target += 1;
        }
        rank_of_filling(after)
    };
    movable.map(step).collect()
}
