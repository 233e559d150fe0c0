//! What the solver has proved so far.

use boardhouse_core::hash_words;

/// Bounds on the gain at one position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub lower: i16,
    pub upper: i16,
    pub best: Option<u8>,
    /// The logarithm of the nodes that the bounds cost.
    pub effort: u8,
}

impl Entry {
    /// No position has the key 0.
    pub const EMPTY: Entry = Entry { key: 0, lower: 0, upper: 0, best: None, effort: 0 };
}

/// One cache line of entries.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// It grows as it fills. Once it cannot, the entries that cost the fewest nodes are replaced.
pub struct BoundsTable {
    buckets: Vec<Bucket>,
    filled: usize,
    max_bytes: usize,
}

impl BoundsTable {
    const EMPTY_BUCKET: Bucket = Bucket([Entry::EMPTY; 4]);

    pub fn new(max_bytes: usize) -> BoundsTable {
        BoundsTable { buckets: vec![BoundsTable::EMPTY_BUCKET; 64], filled: 0, max_bytes }
    }

    fn index(&self, key: u64) -> usize {
        hash_words([key]) as usize & (self.buckets.len() - 1)
    }

    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key).copied()
    }

    pub fn insert(&mut self, entry: Entry) {
        if self.filled > 2 * self.buckets.len() {
            self.grow();
        }
        let index = self.index(entry.key);
        let loss = |old: &&mut Entry| (old.key != entry.key, old.key != 0, old.effort);
        if let Some(slot) = self.buckets[index].0.iter_mut().min_by_key(loss) {
            self.filled += usize::from(slot.key == 0);
            *slot = entry;
        }
    }

    /// Doubles the table if the budget holds both the old one and the new.
    fn grow(&mut self) {
        let (mut larger, size) = (Vec::new(), 2 * self.buckets.len());
        if size_of_val(&self.buckets[..]) > self.max_bytes / 3 {
            return;
        }
        if larger.try_reserve_exact(size).is_err() {
            self.max_bytes = 0;
            return;
        }
        larger.resize(size, BoundsTable::EMPTY_BUCKET);
        self.filled = 0;
        let entries = std::mem::replace(&mut self.buckets, larger).into_iter().flat_map(|b| b.0);
        entries.filter(|entry| entry.key != 0).for_each(|entry| self.insert(entry));
    }
}
