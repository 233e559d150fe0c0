//! The hot paths, each compiled twice: for any CPU, and for x86-64 with AVX2, BMI and popcnt, which
//! is detected at run time. Only inlined code gets the better instructions, which is why all that
//! they call is `#[inline(always)]`.

use boardhouse_core::{Action, Seat};
#[cfg(feature = "std")]
use multiversion::multiversion;

use crate::action::Move;
use crate::generate::Threats;
use crate::list::{self, ActionList};
use crate::position::Position;
use crate::square::Set;

#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn legal_actions<'a>(at: &Position, chess960: bool, room: &'a mut ActionList) -> &'a [Action] {
    room.fill(at, chess960)
}

/// The moves of all but kings that keep to the pins and end on `allowed` squares, without captures
/// en passant. Variants in which other moves are legal begin with these.
#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn actions_within<'a>(
    at: &Position,
    threats: &Threats,
    allowed: Set,
    room: &'a mut ActionList,
) -> &'a [Action] {
    room.fill_within(&Position { en_passant_file: 0, ..*at }, threats, allowed)
}

#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn play(at: &mut Position, action: Action) {
    *at = at.after(Move::of(action));
}

/// Counts the sequences of `depth` moves, at least one.
#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn perft(at: &Position, chess960: bool, depth: u32) -> u64 {
    if depth <= 1 {
        return list::count(at, chess960);
    }
    let mut nodes = 0;
    for &action in legal_actions(at, chess960, &mut ActionList::new()) {
        let next = at.after(Move::of(action));
        nodes += if depth == 2 {
            list::count(&next, chess960)
        } else {
            perft(&next, chess960, depth - 1)
        };
    }
    nodes
}

#[cfg_attr(feature = "std", multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt")))]
pub fn observe(at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
    crate::observe::write_planes(at, seat, occurrences, out);
}
