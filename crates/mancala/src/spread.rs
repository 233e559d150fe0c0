//! Where the seeds of a sowing fall, worked out once for each kind of board.

use std::sync::OnceLock;

use crate::position::{MAX_PITS, MAX_SEEDS, put};
use crate::rules::Play;

/// What a sowing adds to each side before any capture, as the bytes of a number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    /// It is added with wrapping, since the pit that is sown loses its seeds.
    pub own: u128,
    pub other: u128,
    /// Counted in sowing order from the mover's first pit.
    pub last_cell: usize,
}

/// By the number of seeds that are sown.
pub(crate) type Spreads = [Spread; MAX_SEEDS as usize + 1];

/// The spreads of each pit.
pub(crate) fn spreads(pits: usize, play: Play) -> &'static [Spreads] {
    static BUILT: [[OnceLock<Vec<Spreads>>; 4]; MAX_PITS] =
        [const { [const { OnceLock::new() }; 4] }; MAX_PITS];
    let kind = 2 * usize::from(play.sows_own_store) + usize::from(play.sows_emptied_pit);
    BUILT[pits - 1][kind].get_or_init(|| (0..pits).map(|pit| sow_from(pit, pits, play)).collect())
}

fn sow_from(pit: usize, pits: usize, play: Play) -> Spreads {
    let own_cells = pits + usize::from(play.sows_own_store);
    let cells = (0..own_cells + pits).cycle().skip(pit + 1);
    let cells = cells.filter(|&cell| play.sows_emptied_pit || cell != pit);
    let (mut spreads, mut so_far) = ([Spread::default(); _], Spread::default());
    for (spread, cell) in spreads[1..].iter_mut().zip(cells) {
        match cell.checked_sub(own_cells) {
            Some(across) => so_far.other += put(1, across),
            None => so_far.own = so_far.own.wrapping_add(put(1, cell)),
        }
        so_far.own = so_far.own.wrapping_sub(put(1, pit));
        *spread = Spread { last_cell: cell, ..so_far };
    }
    spreads
}
