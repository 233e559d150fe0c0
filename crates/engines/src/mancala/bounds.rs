//! What the solver has proved so far.

use boardhouse_batch::Workers;
use boardhouse_core::{Result, hash_words};
use boardhouse_search::Slot;

/// Bounds on the gain at one position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub lower: i16,
    pub upper: i16,
    pub best: Option<u8>,
    /// The logarithm of the nodes that the bounds cost.
    pub effort: u8,
}

impl Entry {
    pub fn between(lower: i16, upper: i16) -> Entry {
        Entry { lower, upper, best: None, effort: 0 }
    }

    fn packed(self) -> u64 {
        let best = self.best.map_or(0, |pit| pit + 1);
        u64::from(self.lower as u16) << 32
            | u64::from(self.upper as u16) << 16
            | u64::from(best) << 8
            | u64::from(self.effort)
    }

    fn unpacked(data: u64) -> Entry {
        let best = ((data >> 8) as u8).checked_sub(1);
        Entry { lower: (data >> 32) as i16, upper: (data >> 16) as i16, best, effort: data as u8 }
    }
}

/// One cache line of entries. No position has the key 0 of an empty one.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// In a full bucket, the entry that cost the fewest nodes is replaced.
pub struct BoundsTable {
    buckets: Vec<Bucket>,
}

impl BoundsTable {
    pub fn new() -> BoundsTable {
        BoundsTable { buckets: (0..64).map(|_| Bucket::default()).collect() }
    }

    fn index(&self, key: u64) -> usize {
        hash_words([key]) as usize & (self.buckets.len() - 1)
    }

    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut slots = self.buckets[self.index(key)].0.iter().map(Slot::load);
        slots.find(|slot| slot.0 == key).map(|slot| Entry::unpacked(slot.1))
    }

    pub fn insert(&self, key: u64, entry: Entry) {
        let loss = |slot: &&Slot| {
            let (old, data) = slot.load();
            (old != key, old != 0, Entry::unpacked(data).effort)
        };
        let slots = self.buckets[self.index(key)].0.iter();
        slots.min_by_key(loss).expect("a bucket has slots").store(key, entry.packed());
    }

    /// Grows toward room for so many `entries`, as far as `bytes` hold the old table and the new.
    pub fn grow(&mut self, entries: usize, bytes: usize, workers: &Workers) -> Result<()> {
        let most = 1 << (bytes / 3 * 2 / size_of::<Bucket>()).max(1).ilog2();
        let (size, mut buckets) = ((entries / 4).min(most).next_power_of_two(), Vec::new());
        if size <= self.buckets.len() || buckets.try_reserve_exact(size).is_err() {
            return Ok(());
        }
        buckets.resize_with(size, Bucket::default);
        let old = std::mem::replace(&mut self.buckets, buckets);
        workers.try_for_each(old.chunks(1 << 14), |buckets| {
            let slots = buckets.iter().flat_map(|bucket| &bucket.0).map(Slot::load);
            for (key, data) in slots.filter(|slot| slot.0 != 0) {
                self.insert(key, Entry::unpacked(data));
            }
            Ok(())
        })
    }
}
