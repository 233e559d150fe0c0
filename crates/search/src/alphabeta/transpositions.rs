//! The transposition table.

use std::sync::Arc;

use boardhouse_core::Action;

use crate::Slot;

const FIRST_SIZE: usize = 1 << 8;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact = 1,
    Lower,
    Upper,
}

/// What a search found at one position, for the seat to act there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub score: i16,
    pub best: Action,
    pub depth: u8,
    pub bound: Bound,
    /// The number of the search that stored it.
    pub generation: u8,
}

impl Entry {
    #[inline]
    fn load(slot: &Slot) -> Option<Entry> {
        let (key, data) = slot.load();
        let bound = match data as u8 {
            0 => return None,
            1 => Bound::Exact,
            2 => Bound::Lower,
            _ => Bound::Upper,
        };
        let (depth, generation) = ((data >> 8) as u8, (data >> 16) as u8);
        let (best, score) = ((data >> 32) as Action, (data >> 48) as i16);
        Some(Entry { key, score, best, depth, bound, generation })
    }

    #[inline]
    fn store(self, slot: &Slot) {
        let Entry { key, score, best, depth, bound, generation } = self;
        let data = bound as u64
            | u64::from(depth) << 8
            | u64::from(generation) << 16
            | u64::from(best) << 32
            | (score as u64) << 48;
        slot.store(key, data);
    }
}

/// It grows as it fills, so that a short search does not pay for clearing a large table.
pub(super) struct TranspositionTable {
    slots: Arc<Vec<Slot>>,
    /// By this thread, and by those that it has joined.
    filled: usize,
    max_bytes: usize,
    /// The number of the current search.
    pub generation: u8,
}

impl TranspositionTable {
    pub fn new(max_bytes: usize) -> TranspositionTable {
        let slots = Arc::new((0..FIRST_SIZE).map(|_| Slot::default()).collect());
        TranspositionTable { slots, filled: 0, max_bytes, generation: 0 }
    }

    /// The same slots for another thread, with room for so many `more` entries, since they cannot
    /// grow until that thread's table is [joined](Self::join).
    pub fn share(&mut self, more: usize) -> TranspositionTable {
        while self.grow_beyond(self.filled + more) {}
        TranspositionTable { slots: Arc::clone(&self.slots), filled: 0, max_bytes: 0, ..*self }
    }

    pub fn join(&mut self, shared: TranspositionTable) {
        self.filled += shared.filled;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.slots[..], self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        Entry::load(&self.slots[self.index(key)]).filter(|entry| entry.key == key)
    }

    /// A much deeper entry of the same search keeps its place.
    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        self.grow_beyond(self.filled);
        let slot = &self.slots[self.index(entry.key)];
        let old = Entry::load(slot);
        if !old.is_some_and(|old| old.generation == entry.generation && old.depth > entry.depth + 3)
        {
            entry.store(slot);
            self.filled += usize::from(old.is_none());
        }
    }

    /// Doubles the table if so many `entries` fill half of it, and says whether it did.
    #[inline]
    fn grow_beyond(&mut self, entries: usize) -> bool {
        2 * entries > self.slots.len()
            && 2 * size_of_val(&self.slots[..]) <= self.max_bytes
            && self.grow()
    }

    #[cold]
    fn grow(&mut self) -> bool {
        let Some(slots) = Arc::get_mut(&mut self.slots) else { return false };
        let size = slots.len();
        if slots.try_reserve_exact(size).is_err() {
            self.max_bytes = 0;
            return false;
        }
        for index in 0..size {
            let moves = slots[index].load().0 as usize & size != 0;
            slots.push(Slot::default());
            slots.swap(index, if moves { size + index } else { index });
        }
        true
    }
}
