//! An entry of a hash table that threads share without locks (Hyatt and Mann 2002).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A key and its data, which are both 0 at first.
///
/// The key is stored XORed with a hash of the data. If two threads write at once, the slot then
/// gives a key that neither wrote, and that is as good as random.
#[derive(Default)]
#[repr(align(16))]
pub struct Slot([AtomicU64; 2]);

impl Slot {
    /// The key and the data.
    #[inline]
    pub fn load(&self) -> (u64, u64) {
        let [check, data] = self.0.each_ref().map(|word| word.load(Relaxed));
        (check ^ hash(data), data)
    }

    /// Replaces both.
    #[inline]
    pub fn store(&self, key: u64, data: u64) {
        self.0[0].store(key ^ hash(data), Relaxed);
        self.0[1].store(data, Relaxed);
    }
}

#[inline]
fn hash(data: u64) -> u64 {
    data.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}
