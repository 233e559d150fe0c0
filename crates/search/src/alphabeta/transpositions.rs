//! The transposition table.

use boardhouse_core::Action;

const FIRST_SIZE: usize = 1 << 8;
/// 16 MB of entries.
const LAST_SIZE: usize = 1 << 20;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// What a search found at one position, for the seat to act there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub score: i32,
    pub best: Action,
    pub depth: u8,
    pub bound: Bound,
}

/// It grows as it fills, so that a short search does not pay for clearing a large table.
pub(super) struct TranspositionTable {
    slots: Vec<Option<Entry>>,
    filled: usize,
}

impl TranspositionTable {
    pub fn new() -> TranspositionTable {
        TranspositionTable { slots: vec![None; FIRST_SIZE], filled: 0 }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.slots[key as usize & (self.slots.len() - 1)].filter(|entry| entry.key == key)
    }

    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        if 2 * self.filled > self.slots.len() && self.slots.len() < LAST_SIZE {
            self.grow();
        }
        let index = entry.key as usize & (self.slots.len() - 1);
        self.filled += usize::from(self.slots[index].replace(entry).is_none());
    }

    #[cold]
    fn grow(&mut self) {
        let larger = TranspositionTable { slots: vec![None; 4 * self.slots.len()], filled: 0 };
        for entry in std::mem::replace(self, larger).slots.into_iter().flatten() {
            self.insert(entry);
        }
    }
}
