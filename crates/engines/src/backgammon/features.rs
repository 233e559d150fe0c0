//! What the network is shown of one seat: its checkers, and what the next roll can do for them.
//!
//! One hidden layer could hardly work out shots and blockades from the checkers alone.

use boardhouse_backgammon::checkers::{BAR, Checkers, OFF, POINTS, Slots};
use boardhouse_core::Seat;

/// The distinct rolls, as two rows of dice. Those of zeros only fill up the vectors.
const ROLLS: [[u32; 24]; 2] = [
    [1, 2, 3, 4, 5, 6, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 0, 0, 0],
    [1, 2, 3, 4, 5, 6, 1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 0, 0, 0],
];
/// Of 36 rolls.
const WAYS: [u32; 24] = [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0, 0];
/// A die that carries every checker off the board.
const NO_DIE: u32 = 31;
/// A blockade is judged by how well it would hold a checker on any slot from this one back.
const FRONT_OF_BLOCKADES: u8 = 16;

/// Eight bits for each slot, of which as many are set as it has checkers, and so for those off.
/// Then one bit each for the rearmost slot and for the size of each of four measures.
#[inline(always)]
pub fn features(checkers: &Checkers, seat: Seat) -> [u64; 5] {
    const LOWEST_BITS: u128 = u128::MAX / 15;
    let counts = checkers.packed(seat) & !15;
    let [one, two, four, eight] = [0, 1, 2, 3].map(|bit| counts >> bit & LOWEST_BITS);
    let beyond_fours = (one | two) | two << 1 | (one & two) << 2;
    let up_to_four = beyond_fours | ((four | eight) * 15);
    let up_to_eight = beyond_fours & (four * 15) | (eight * 15);
    let off = (1 << checkers.count(seat, OFF)) - 1;
    let rearmost = 1 << checkers.rearmost(seat).saturating_sub(2);
    [
        up_to_four as u64,
        (up_to_four >> 64) as u64 | off << 48,
        up_to_eight as u64,
        (up_to_eight >> 64) as u64 | rearmost << 40,
        if checkers.in_contact() { measures(checkers, seat) } else { 0 },
    ]
}

#[inline(always)]
fn measures(checkers: &Checkers, seat: Seat) -> u64 {
    let (hits, pips) = shots(checkers, seat);
    let closed = checkers.closed(seat);
    let of_rearmost = escapes(closed, checkers.rearmost(seat));
    let fewest = (FRONT_OF_BLOCKADES..=BAR).fold(36, |it, slot| escapes(closed, slot).min(it));
    1 << hits.div_ceil(2)
        | 1 << (19 + pips.div_ceil(36).min(18))
        | 1 << (38 + of_rearmost / 3)
        | 1 << (51 + fewest / 3)
}

/// How many of 36 rolls let `seat` hit, and the sum of the pips that their best hits take away.
#[inline(always)]
fn shots(checkers: &Checkers, seat: Seat) -> (u32, u32) {
    let (on_board, on_bar) = (checkers.held(seat) & POINTS, checkers.count(seat, BAR));
    let open = POINTS & !checkers.closed(seat);
    let blots = checkers.held(seat.other()).reverse_bits() >> (31 - BAR) & open;
    // The points that can be reached once the `nth` die is played too.
    let onward = |reached: Slots, nth: u8, die: u32| {
        let may_move = if nth == 0 || on_bar == 0 || reached != 0 { on_board | reached } else { 0 };
        let sources = if nth < on_bar { 1 << BAR } else { may_move };
        reached | sources >> die & open
    };
    let (mut hits, mut pips) = (0, 0);
    for roll in 0..WAYS.len() {
        let (high, low) = (ROLLS[0][roll], ROLLS[1][roll]);
        let again = if high == low { high } else { NO_DIE };
        let by_two = onward(onward(0, 0, high), 1, low) | onward(onward(0, 0, low), 1, high);
        let hit = onward(onward(by_two, 2, again), 3, again) & blots;
        hits += if hit == 0 { 0 } else { WAYS[roll] };
        pips += WAYS[roll] * (hit | 1).ilog2();
    }
    (hits, pips)
}

/// With how many of 36 rolls a checker on `slot` can play two dice, past the `closed` points.
#[inline(always)]
fn escapes(closed: Slots, slot: u8) -> u8 {
    /// By the closed points among the twelve ahead, of which the nearest is the highest bit.
    static TABLE: [u8; 1 << 12] = {
        let (mut table, mut index) = ([0; _], 0);
        while index < 36 * table.len() {
            let (ahead, first, second) = (index / 36, 1 + index / 6 % 6, 1 + index % 6);
            let is_stuck = ahead >> (12 - first) & ahead >> (12 - second) & 1 == 1;
            let cannot_land = ahead >> (12 - first - second) & 1 == 1;
            table[ahead] += !(is_stuck || cannot_land) as u8;
            index += 1;
        }
        table
    };
    TABLE[(u64::from(closed) << 12 >> slot) as usize % TABLE.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seat 0's checkers and seat 1's, both by seat 0's slots. The rest are off.
    fn checkers(own: &[u8], others: &[u8]) -> Checkers {
        let mut counts = [[0; 26]; 2];
        own.iter().for_each(|&slot| counts[0][usize::from(slot)] += 1);
        others.iter().for_each(|&slot| counts[1][usize::from(BAR - slot)] += 1);
        Checkers::new(counts, 15)
    }

    #[test]
    fn shots_are_those_of_the_textbook_table() {
        let by_distance = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0, 0, 1, 1, 0, 1, 0, 1];
        for (distance, rolls) in (1..).zip(by_distance) {
            let (hits, pips) = shots(&checkers(&[24], &[24 - distance]), Seat::Zero);
            assert_eq!((hits, pips), (rolls, rolls * u32::from(24 - distance)), "{distance}");
        }
    }

    #[test]
    fn shots_from_the_bar_must_enter_first() {
        // Only a 6 enters. Then a 1 hits from the 10-point, unless a second checker has to enter.
        let board = [24, 24, 23, 23, 22, 22, 21, 21, 20, 20, 9];
        assert_eq!(shots(&checkers(&[BAR, 10], &board), Seat::Zero).0, 2);
        assert_eq!(shots(&checkers(&[BAR, BAR, 10], &board), Seat::Zero).0, 0);
    }

    #[test]
    fn only_sixes_leap_a_five_prime_and_nothing_a_full_one() {
        let prime = |points: u8| ((1 << points) - 1) << (24 - points);
        assert_eq!([0, 5, 6].map(|points| escapes(prime(points), 24)), [36, 11, 0]);
    }
}
