//! Writing rows into disjoint parts of a [`Step`], so that threads need no locks.

use boardhouse_core::Observe;

use crate::row::{Row, Shared};
use crate::step::RowSize;
use crate::{Ending, Observations, Step};

/// Below this many actions, clearing a whole mask beats clearing the entries that were set.
const SMALL_MASK: usize = 512;

/// The part of a step's arrays that belongs to some consecutive rows.
pub(crate) struct Writer<'a> {
    size: RowSize,
    observation: Entries<'a>,
    action_mask: &'a mut [bool],
    packed_mask: &'a mut [u8],
    seat: &'a mut [i8],
    rewards: &'a mut [[f32; 2]],
    terminated: &'a mut [bool],
    truncated: &'a mut [bool],
}

enum Entries<'a> {
    Uint8(&'a mut [u8]),
    Float32(&'a mut [f32]),
}

impl<'a> Writer<'a> {
    pub fn new(step: &'a mut Step, size: RowSize) -> Writer<'a> {
        let observation = match &mut step.observation {
            Observations::Uint8(entries) => Entries::Uint8(entries),
            Observations::Float32(entries) => Entries::Float32(entries),
        };
        let Step { action_mask, packed_mask, seat, rewards, terminated, truncated, .. } = step;
        Writer { size, observation, action_mask, packed_mask, seat, rewards, terminated, truncated }
    }

    /// Splits off the writer of the first `rows` rows.
    pub fn take(&mut self, rows: usize) -> Writer<'a> {
        fn front<'a, T>(entries: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            entries.split_off_mut(..count).expect("a step has entries for every row")
        }
        let size = self.size;
        let observation = match &mut self.observation {
            Entries::Uint8(entries) => Entries::Uint8(front(entries, rows * size.observation)),
            Entries::Float32(entries) => Entries::Float32(front(entries, rows * size.observation)),
        };
        let action_mask = front(&mut self.action_mask, rows * size.action_mask);
        let packed_mask = front(&mut self.packed_mask, rows * size.packed_mask);
        Writer {
            size,
            observation,
            action_mask,
            packed_mask,
            seat: front(&mut self.seat, rows),
            rewards: front(&mut self.rewards, rows),
            terminated: front(&mut self.terminated, rows),
            truncated: front(&mut self.truncated, rows),
        }
    }

    pub fn clear_endings(&mut self) {
        self.rewards.fill([0.0; 2]);
        self.terminated.fill(false);
        self.truncated.fill(false);
    }

    pub fn report(&mut self, index: usize, ending: &Ending) {
        match ending.outcome {
            Some(outcome) => {
                self.terminated[index] = true;
                self.rewards[index] = outcome.returns().map(|points| points as f32);
            }
            None => self.truncated[index] = true,
        }
    }

    /// Clears the masks, if that is best done for all rows at once. Otherwise each row needs
    /// [`Writer::clear_mask`].
    pub fn try_clear_masks(&mut self) -> bool {
        let small = self.size.action_mask < SMALL_MASK;
        if small {
            self.action_mask.fill(false);
            self.packed_mask.fill(0);
        }
        small
    }

    /// Clears a mask. If it `shows_row`, only the row's own actions need to be unset.
    #[inline]
    pub fn clear_mask<R: Observe>(&mut self, index: usize, row: &Row<R>, shows_row: bool) {
        let size = self.size;
        let mask = part(self.action_mask, index, size.action_mask);
        if shows_row && !mask.is_empty() {
            row.state().touch_actions(|action| mask[usize::from(action)] = false);
        } else {
            mask.fill(false);
            part(self.packed_mask, index, size.packed_mask).fill(0);
        }
    }

    /// Writes a row whose mask is clear. `scratch` has room for one observation.
    #[inline]
    pub fn write<R: Observe>(
        &mut self,
        shared: &Shared<R>,
        index: usize,
        row: &Row<R>,
        scratch: &mut [u8],
    ) {
        let (size, seat) = (self.size, row.game.now.seat());
        self.seat[index] = seat as i8;
        if size.observation == 0 {
            return;
        }
        if size.packed_mask == 0 {
            let mask = part(self.action_mask, index, size.action_mask);
            row.state().touch_actions(|action| mask[usize::from(action)] = true);
        } else {
            let mask = part(self.packed_mask, index, size.packed_mask);
            row.state().touch_actions(|action| mask[usize::from(action / 8)] |= 1 << (action % 8));
        }
        match &mut self.observation {
            Entries::Uint8(entries) => {
                row.show(shared, seat, scratch, part(entries, index, size.observation));
            }
            Entries::Float32(entries) => {
                row.observe(shared, seat, scratch);
                let entries = part(entries, index, size.observation);
                entries.iter_mut().zip(scratch).for_each(|(entry, byte)| *entry = f32::from(*byte));
            }
        }
    }
}

#[inline]
fn part<T>(entries: &mut [T], row: usize, per_row: usize) -> &mut [T] {
    &mut entries[row * per_row..][..per_row]
}
