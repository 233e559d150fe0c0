//! Numbers sets without gaps, so that a table needs no keys (the combinatorial number system).

use std::sync::LazyLock;

/// The most members of a set.
const MOST_MEMBERS: usize = 30;

static BINOMIALS: LazyLock<[[usize; MOST_MEMBERS + 2]; 256]> = LazyLock::new(|| {
    let mut table = [[0_usize; MOST_MEMBERS + 2]; 256];
    for n in 0..table.len() {
        table[n][0] = 1;
        for k in (1..=MOST_MEMBERS).take(n) {
            table[n][k] = table[n - 1][k - 1].saturating_add(table[n - 1][k]);
        }
    }
    table
});

/// How many sets of `size` numbers below `limit` there are. Those have the lowest ranks.
pub fn count(limit: u8, size: usize) -> usize {
    BINOMIALS[usize::from(limit)][size]
}

/// The place of a set, given in ascending order, among those of its size.
#[inline]
pub fn rank(members: impl IntoIterator<Item = u8>) -> usize {
    let binomials = &*BINOMIALS;
    (1..).zip(members).map(|(nth, member)| binomials[usize::from(member)][nth]).sum()
}

/// Changes a set into the one of the next rank.
pub fn advance(members: &mut [u8]) {
    for nth in 0..members.len() {
        members[nth] += 1;
        if members.get(nth + 1) != Some(&members[nth]) {
            return;
        }
        members[nth] = nth as u8;
    }
}

/// The place of a way to fill cells with like things. Ways with fewer things come first.
#[inline]
pub fn rank_of_filling(cells: impl IntoIterator<Item = u8>) -> usize {
    // Lay the things in a row with a wall after each cell. The walls' places are a set.
    let mut next = 0;
    rank(cells.into_iter().map(|things| {
        next += things + 1;
        next - 1
    }))
}

/// Changes a filling into the one of the next rank.
pub fn advance_filling(cells: &mut [u8]) {
    // The first cell that can take a thing from its successor does so, with all that came before.
    let taker = (1..cells.len()).find(|&next| cells[next] > 0).unwrap_or(cells.len()) - 1;
    cells[taker] = std::mem::take(&mut cells[0]) + 1;
    if let Some(giver) = cells.get_mut(taker + 1) {
        *giver -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advancing_raises_the_rank_by_one() {
        for size in 1..=6 {
            let (mut set, mut filling): (Vec<_>, _) = ((0..size).collect(), vec![0; size.into()]);
            for expected in 0..count(20, size.into()) {
                assert!(set.is_sorted_by(|a, b| a < b) && set[set.len() - 1] < 20);
                assert_eq!(
                    (rank(set.clone()), rank_of_filling(filling.clone())),
                    (expected, expected)
                );
                advance(&mut set);
                advance_filling(&mut filling);
            }
        }
    }
}
