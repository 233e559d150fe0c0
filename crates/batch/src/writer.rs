//! Writing rows into disjoint parts of a [`Step`], so that threads need no locks.

use boardhouse_core::Observe;

use crate::row::Row;
use crate::step::RowSize;
use crate::{Observations, Step};

/// Below this many actions, clearing a whole mask beats clearing the entries that were set.
const SMALL_MASK: usize = 512;

/// The part of a step's arrays that belongs to some consecutive rows.
pub(crate) struct Writer<'a> {
    size: RowSize,
    observation: Entries<'a>,
    action_mask: &'a mut [bool],
    seat: &'a mut [i8],
}

enum Entries<'a> {
    Uint8(&'a mut [u8]),
    /// With room for one observation as bytes.
    Float32(&'a mut [f32], Vec<u8>),
}

impl<'a> Writer<'a> {
    pub fn new(step: &'a mut Step, size: RowSize) -> Writer<'a> {
        let observation = match &mut step.observation {
            Observations::Uint8(entries) => Entries::Uint8(entries),
            Observations::Float32(entries) => Entries::Float32(entries, Vec::new()),
        };
        Writer { size, observation, action_mask: &mut step.action_mask, seat: &mut step.seat }
    }

    /// Splits off the writer of the first `rows` rows.
    pub fn take(&mut self, rows: usize) -> Writer<'a> {
        fn front<'a, T>(entries: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            entries.split_off_mut(..count).expect("a step has entries for every row")
        }
        let size = self.size;
        let observation = match &mut self.observation {
            Entries::Uint8(entries) => Entries::Uint8(front(entries, rows * size.observation)),
            Entries::Float32(entries, _) => {
                Entries::Float32(front(entries, rows * size.observation), vec![0; size.observation])
            }
        };
        let action_mask = front(&mut self.action_mask, rows * size.actions);
        Writer { size, observation, action_mask, seat: front(&mut self.seat, rows) }
    }

    /// Clears the masks, if that is best done for all rows at once. Otherwise each row needs
    /// [`Writer::clear_mask`].
    pub fn try_clear_masks(&mut self) -> bool {
        let small = self.size.actions < SMALL_MASK;
        if small {
            self.action_mask.fill(false);
        }
        small
    }

    /// Clears a mask. If it `shows_row`, only the row's own actions need to be unset.
    #[inline]
    pub fn clear_mask<R: Observe>(&mut self, index: usize, row: &Row<R>, shows_row: bool) {
        let mask = &mut self.action_mask[index * self.size.actions..][..self.size.actions];
        if shows_row {
            row.state.touch_actions(|action| mask[usize::from(action)] = false);
        } else {
            mask.fill(false);
        }
    }

    /// Writes a row whose mask is clear.
    #[inline]
    pub fn write<R: Observe>(&mut self, rules: &R, index: usize, row: &Row<R>) {
        let (size, seat) = (self.size, row.seat());
        self.seat[index] = seat as i8;
        if size.observation == 0 {
            return;
        }
        let mask = &mut self.action_mask[index * size.actions..][..size.actions];
        row.state.touch_actions(|action| mask[usize::from(action)] = true);
        let range = index * size.observation..(index + 1) * size.observation;
        match &mut self.observation {
            Entries::Uint8(entries) => row.observe(rules, seat, size.frame, &mut entries[range]),
            Entries::Float32(entries, bytes) => {
                row.observe(rules, seat, size.frame, bytes);
                for (entry, &byte) in entries[range].iter_mut().zip(&*bytes) {
                    *entry = f32::from(byte);
                }
            }
        }
    }
}
