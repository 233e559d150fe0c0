//! The transposition table.

use boardhouse_core::Action;

const FIRST_SIZE: usize = 1 << 8;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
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

/// It grows as it fills, so that a short search does not pay for clearing a large table.
pub(super) struct TranspositionTable {
    slots: Vec<Option<Entry>>,
    filled: usize,
    pub max_bytes: usize,
    /// The number of the current search.
    pub generation: u8,
}

impl TranspositionTable {
    pub fn new(max_bytes: usize) -> TranspositionTable {
        TranspositionTable { slots: vec![None; FIRST_SIZE], filled: 0, max_bytes, generation: 0 }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.slots[key as usize & (self.slots.len() - 1)].filter(|entry| entry.key == key)
    }

    /// A much deeper entry of the same search keeps its place.
    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        if 2 * self.filled > self.slots.len() && 2 * size_of_val(&self.slots[..]) <= self.max_bytes
        {
            self.grow();
        }
        let index = entry.key as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if !slot
            .is_some_and(|old| old.generation == entry.generation && old.depth > entry.depth + 3)
        {
            self.filled += usize::from(slot.replace(entry).is_none());
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len();
        if self.slots.try_reserve_exact(size).is_err() {
            self.max_bytes = 0;
            return;
        }
        self.slots.resize(2 * size, None);
        for index in 0..size {
            self.slots[size + index] = self.slots[index].take_if(|it| it.key as usize & size != 0);
        }
    }
}
