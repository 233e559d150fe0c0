use boardhouse_core::Seat;

/// The most pits a side: with the store they fill a [`Side`].
pub(crate) const MAX_PITS: usize = 15;
/// The most seeds in a game, so that any pit or store fits a byte.
pub(crate) const MAX_SEEDS: u32 = 255;

/// One seat's pits in sowing order, then its store, then zeros.
pub type Side = [u8; MAX_PITS + 1];

/// The seeds on the board and the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Position {
    pub sides: [Side; 2],
    pub seat: Seat,
}

/// The seeds in one cell of a side that is held as a number.
#[inline]
pub(crate) fn seeds_in(side: u128, cell: usize) -> u8 {
    side.to_le_bytes()[cell % size_of::<Side>()]
}

/// So many seeds in one cell of a side that is held as a number.
#[inline]
pub(crate) fn put(seeds: u8, cell: usize) -> u128 {
    /// A table is quicker than a 128-bit shift.
    const ONE_SEED: [u128; size_of::<Side>()] = {
        let (mut table, mut cell) = ([0; _], 0);
        while cell < table.len() {
            table[cell] = 1 << (8 * cell);
            cell += 1;
        }
        table
    };
    u128::from(seeds) * ONE_SEED[cell % ONE_SEED.len()]
}

/// A bit for each cell that is not empty.
#[inline]
pub(crate) fn occupied_cells(side: &Side) -> u16 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    /// Carries the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let of_half = |cells: u64| {
        let top_bits = (((cells & LOW_BITS) + LOW_BITS) | cells) & !LOW_BITS;
        (top_bits.wrapping_mul(GATHER) >> 56) as u16
    };
    let side = u128::from_le_bytes(*side);
    of_half(side as u64) | of_half((side >> 64) as u64) << 8
}
