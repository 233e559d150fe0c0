//! The observation of encoding 1: a flat vector in the manner of Tesauro's TD-Gammon.

use boardhouse_core::Seat;

use crate::checkers::{BAR, Checkers, OFF};
use crate::position::Phase;
use crate::{Backgammon, Position};

pub(crate) const POINTS: usize = 24;
/// Each seat has four rows of points: at least one, two and three checkers, and how many more.
const ROWS: usize = 4;
const BAR_AND_OFF: usize = 2 * ROWS * POINTS;
/// The entries that describe the checkers. They come first.
pub const CHECKER_ENTRIES: usize = BAR_AND_OFF + 4;
const DICE: usize = CHECKER_ENTRIES;
pub(crate) const TURN_AND_STAKES: usize = DICE + 6;
pub(crate) const LENGTH: usize = TURN_AND_STAKES + 11;
/// A one in each byte.
const ONES: u64 = u64::MAX / 255;

impl Backgammon {
    #[inline]
    pub(crate) fn write_observation(&self, at: &Position, seat: Seat, out: &mut [u8]) {
        let (out, other) = (&mut out[..LENGTH], seat.other());
        observe_checkers(&at.checkers, seat, &mut out[..CHECKER_ENTRIES]);

        let faces = match at.phase {
            Phase::Moving(dice) => {
                let one = |die: u8| 1_u64 << (8 * (die - 1));
                one(dice.high) + one(dice.low) * u64::from(dice.left - 1)
            }
            _ => 0,
        };
        out[DICE..TURN_AND_STAKES].copy_from_slice(&faces.to_le_bytes()[..6]);

        let in_play = !matches!(
            at.phase,
            Phase::Opening | Phase::BorneOff | Phase::Dropped | Phase::MatchWon
        );
        out[TURN_AND_STAKES..].copy_from_slice(&[
            u8::from(in_play & (at.seat == seat)),
            u8::from(in_play & (at.seat == other)),
            u8::from(matches!(at.phase, Phase::MayDouble)),
            u8::from(matches!(at.phase, Phase::Doubled | Phase::Raccooned)),
            u8::from(matches!(at.phase, Phase::Beavered | Phase::Raccooned)),
            at.cube.level,
            u8::from(at.cube.is_owned_by(seat)),
            u8::from(at.cube.is_owned_by(other)),
            self.away(at, seat) as u8,
            self.away(at, other) as u8,
            u8::from(at.crawford),
        ]);
    }
}

/// Writes the first [`CHECKER_ENTRIES`] of `seat`'s observation.
#[inline]
pub fn observe_checkers(checkers: &Checkers, seat: Seat, out: &mut [u8]) {
    let (rows, bar_and_off) = out[..CHECKER_ENTRIES].split_at_mut(BAR_AND_OFF);
    for (index, seat) in [seat, seat.other()].into_iter().enumerate() {
        let rows = rows[index * ROWS * POINTS..].as_chunks_mut::<8>().0;
        // Eight points at a time, as the bytes of a word.
        for word in 0..POINTS / 8 {
            let counts = nibbles_to_bytes((checkers.packed(seat) >> (4 + 32 * word)) as u32);
            let [a, b, c] = [1, 2, 3].map(|least| (counts + (16 - least) * ONES) >> 4 & ONES);
            for (row, entries) in [a, b, c, counts - a - b - c].into_iter().enumerate() {
                rows[row * POINTS / 8 + word] = entries.to_le_bytes();
            }
        }
        bar_and_off[2 * index] = checkers.count(seat, BAR);
        bar_and_off[2 * index + 1] = checkers.count(seat, OFF);
    }
}

#[inline]
fn nibbles_to_bytes(nibbles: u32) -> u64 {
    let word = u64::from(nibbles);
    let word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    let word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    (word | word << 4) & (15 * ONES)
}
