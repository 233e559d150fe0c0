//! Where the seeds of a sowing fall, worked out beforehand for a kind of board.

use crate::position::{MAX_PITS, MAX_SEEDS, put};
use crate::rules::Play;

/// What a sowing adds to each side before any capture, as the bytes of a number.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Spread {
    /// It is added with wrapping, since the pit that is sown loses its seeds.
    pub(crate) own: u128,
    pub(crate) other: u128,
    /// Counted in sowing order from the mover's first pit.
    pub(crate) last_cell: usize,
}

/// By the pit, and by the number of seeds that are sown.
#[derive(Clone)]
#[repr(C)]
pub struct Spreads(pub(crate) [[Spread; MAX_SEEDS as usize + 1]; MAX_PITS]);

impl Spreads {
    pub(crate) fn new(pits: usize, play: Play) -> Spreads {
        let mut all = Spreads([[Spread::default(); _]; _]);
        let own_cells = pits + usize::from(play.sows_own_store);
        for (pit, spreads) in all.0[..pits].iter_mut().enumerate() {
            let cells = (0..own_cells + pits).cycle().skip(pit + 1);
            let cells = cells.filter(|&cell| play.sows_emptied_pit || cell != pit);
            let mut so_far = Spread::default();
            for (spread, cell) in spreads[1..].iter_mut().zip(cells) {
                match cell.checked_sub(own_cells) {
                    Some(across) => so_far.other += put(1, across),
                    None => so_far.own = so_far.own.wrapping_add(put(1, cell)),
                }
                so_far.own = so_far.own.wrapping_sub(put(1, pit));
                *spread = Spread { last_cell: cell, ..so_far };
            }
        }
        all
    }
}

impl core::fmt::Debug for Spreads {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("..")
    }
}
