//! Observations in fewer bytes.

/// Eight entries in a row that are only ever 0 or 1 share a byte. Any other entry keeps its own.
#[derive(Clone, Debug)]
pub struct Packing {
    runs: Vec<Run>,
}

/// So many packed bytes of each kind, one after the other.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    shared: usize,
    single: usize,
}

/// Where an entry of an observation lies: it is `packed[byte] >> shift & keep`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedEntry {
    /// The byte that holds it.
    pub byte: usize,
    /// Its lowest bit there.
    pub shift: u8,
    /// 1 or 255.
    pub keep: u8,
}

impl Packing {
    /// For observations whose entries have these largest values.
    pub(crate) fn new(mut highs: &[u8]) -> Packing {
        let starts_with_flags =
            |highs: &[u8]| highs.get(..8).is_some_and(|eight| eight.iter().all(|&high| high <= 1));
        let mut runs = Vec::new();
        while !highs.is_empty() {
            let mut run = Run::default();
            while starts_with_flags(highs) {
                (run.shared, highs) = (run.shared + 1, &highs[8..]);
            }
            while !highs.is_empty() && !starts_with_flags(highs) {
                (run.single, highs) = (run.single + 1, &highs[1..]);
            }
            runs.push(run);
        }
        Packing { runs }
    }

    /// The length of a packed observation.
    pub fn bytes(&self) -> usize {
        self.runs.iter().map(|run| run.shared + run.single).sum()
    }

    /// The place of each entry of a flattened observation.
    pub fn entries(&self) -> Vec<PackedEntry> {
        let (mut entries, mut bytes) = (Vec::new(), 0..);
        for run in &self.runs {
            for byte in bytes.by_ref().take(run.shared) {
                entries.extend((0..8).map(|shift| PackedEntry { byte, shift, keep: 1 }));
            }
            let whole = |byte| PackedEntry { byte, shift: 0, keep: u8::MAX };
            entries.extend(bytes.by_ref().take(run.single).map(whole));
        }
        entries
    }

    pub(crate) fn pack(&self, mut entries: &[u8], mut out: &mut [u8]) {
        /// Carries the lowest bit of each byte into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        for run in &self.runs {
            let (flags, numbers, shared, single);
            (flags, entries) = entries.split_at(8 * run.shared);
            (numbers, entries) = entries.split_at(run.single);
            (shared, out) = out.split_at_mut(run.shared);
            (single, out) = out.split_at_mut(run.single);
            for (byte, &eight) in shared.iter_mut().zip(flags.as_chunks().0) {
                *byte = (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8;
            }
            single.copy_from_slice(numbers);
        }
    }
}
