use boardhouse_core::Seat;

/// The most pits a side: with the store they fill a [`Side`].
pub(crate) const MAX_PITS: usize = 15;
/// The most seeds in a game, so that any pit or store fits a byte.
pub(crate) const MAX_SEEDS: u32 = 255;

/// One seat's pits in sowing order, then its store, then zeros.
pub(crate) type Side = [u8; MAX_PITS + 1];

/// The seeds on the board and the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) sides: [Side; 2],
    pub(crate) seat: Seat,
}

/// One seed in each of the first `count` cells of a side, as the bytes of a number. A sowing is
/// then a few additions, whatever its length.
#[inline]
pub(crate) fn one_each(count: usize) -> u128 {
    const TABLE: [u128; MAX_PITS + 2] = {
        let mut table = [0; MAX_PITS + 2];
        let mut count = 1;
        while count < table.len() {
            table[count] = table[count - 1] << 8 | 1;
            count += 1;
        }
        table
    };
    TABLE[count]
}
