//! The squares that pieces attack.
//!
//! Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line
//! into an index. The tables take 8 kB where magic bitboards take 800, so they stay in the
//! first-level cache while a batch streams its observations through it.

use crate::square::{FILE_A, Set, Square, beside, file_set, per_square, rank_set};

/// Files to the right and ranks up.
type Step = (i8, i8);

const ALONG_RANK: [Step; 2] = [(1, 0), (-1, 0)];
const ALONG_FILE: [Step; 2] = [(0, 1), (0, -1)];
const RISING: [Step; 2] = [(1, 1), (-1, -1)];
const FALLING: [Step; 2] = [(1, -1), (-1, 1)];
const KING_STEPS: [Step; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static KNIGHT: [Set; 64] = per_square!(|from| slide(from, &KNIGHT_STEPS, Set::MAX));
static KING: [Set; 64] = per_square!(|from| slide(from, &KING_STEPS, Set::MAX));
static DIAGONALS: [[Set; 2]; 64] =
    per_square!(|from| [slide(from, &RISING, 0), slide(from, &FALLING, 0)]);
static BETWEEN: [[Set; 64]; 64] = per_square!(|from| squares_between(from));
/// By file and blockers: the attacks along a rank, repeated on all eight ranks.
static ACROSS: [[Set; 64]; 8] = across_table();
/// By rank and blockers: the attacks along the a-file.
static UPRIGHT: [[Set; 64]; 8] = upright_table();

#[inline(always)]
pub fn knight(from: Square) -> Set {
    KNIGHT[from.index()]
}

/// The squares that any of these knights attacks.
#[inline(always)]
pub fn knights(knights: Set) -> Set {
    let one_aside = beside(knights);
    let two_aside = (knights & !(file_set(0) | file_set(1))) >> 2
        | (knights & !(file_set(6) | file_set(7))) << 2;
    one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8
}

#[inline(always)]
pub fn king(from: Square) -> Set {
    KING[from.index()]
}

/// The squares that these pawns attack, if they move up the board.
#[inline(always)]
pub fn pawns_up(pawns: Set) -> Set {
    beside(pawns) << 8
}

/// The squares that these pawns attack, if they move down the board.
#[inline(always)]
pub fn pawns_down(pawns: Set) -> Set {
    beside(pawns) >> 8
}

/// A bishop's attacks, up to and including the first occupied square each way.
#[inline(always)]
pub fn diagonal(from: Square, occupied: Set) -> Set {
    let [rising, falling] = DIAGONALS[from.index()];
    let attacks = &ACROSS[from.file() as usize];
    attacks[across_index(occupied & rising)] & rising
        | attacks[across_index(occupied & falling)] & falling
}

/// A rook's attacks, up to and including the first occupied square each way.
#[inline(always)]
pub fn straight(from: Square, occupied: Set) -> Set {
    let (file, rank) = (from.file(), from.rank());
    let rank_blockers = (occupied >> (8 * rank + 1) & 63) as usize;
    ACROSS[file as usize][rank_blockers] & rank_set(rank)
        | UPRIGHT[rank as usize][upright_index(occupied >> file & FILE_A)] << file
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonal_lines(from: Square) -> Set {
    let [rising, falling] = DIAGONALS[from.index()];
    rising | falling
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straight_lines(from: Square) -> Set {
    file_set(from.file()) ^ rank_set(from.rank())
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Set {
    BETWEEN[from.index()][to.index()]
}

/// Files b to g of a set that has at most one square on each file.
#[inline(always)]
const fn across_index(blockers: Set) -> usize {
    (blockers.wrapping_mul(file_set(1)) >> 58) as usize
}

/// Ranks 2 to 7 of a set on the a-file.
#[inline(always)]
const fn upright_index(blockers: Set) -> usize {
    const DIAGONAL_C2_H7: Set = 0x0080_4020_1008_0400;
    (blockers.wrapping_mul(DIAGONAL_C2_H7) >> 58) as usize
}

/// Repeats each step until it reaches an occupied square or the edge.
const fn slide(from: Square, steps: &[Step], occupied: Set) -> Set {
    let (mut reached, mut index) = (0, 0);
    while index < steps.len() {
        let mut at = from;
        while let Some(next) = at.offset(steps[index]) {
            reached |= next.bit();
            if next.is_in(occupied) {
                break;
            }
            at = next;
        }
        index += 1;
    }
    reached
}

const fn squares_between(from: Square) -> [Set; 64] {
    let (mut table, mut index) = ([0; 64], 0);
    while index < KING_STEPS.len() {
        let (mut at, mut passed) = (from, 0);
        while let Some(next) = at.offset(KING_STEPS[index]) {
            table[next.index()] = passed;
            passed |= next.bit();
            at = next;
        }
        index += 1;
    }
    table
}

const fn across_table() -> [[Set; 64]; 8] {
    let (mut table, mut entry) = ([[0; 64]; 8], 0);
    while entry < 8 * 64 {
        let (file, blockers) = (entry / 64, (entry as Set % 64) << 1);
        let attacks = slide(Square::new(file as u8, 0), &ALONG_RANK, blockers);
        table[file][across_index(blockers)] = attacks * FILE_A;
        entry += 1;
    }
    table
}

const fn upright_table() -> [[Set; 64]; 8] {
    const INNER_SQUARES: Set = FILE_A & !rank_set(0) & !rank_set(7);
    let (mut table, mut entry, mut blockers) = ([[0; 64]; 8], 0, 0);
    while entry < 8 * 64 {
        let rank = entry / 64;
        table[rank][upright_index(blockers)] =
            slide(Square::new(0, rank as u8), &ALONG_FILE, blockers);
        // The next of the 64 subsets; after the last comes the first again.
        blockers = blockers.wrapping_sub(INNER_SQUARES) & INNER_SQUARES;
        entry += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use boardhouse_core::Random;

    use super::{ALONG_FILE, ALONG_RANK, FALLING, RISING, diagonal, slide, straight};
    use crate::square::{Set, squares};

    #[test]
    fn looking_up_a_slider_equals_walking_its_lines() {
        let mut random = Random::new(0);
        for _ in 0..2_000 {
            let occupied = random.next_u64() & random.next_u64();
            for from in squares(Set::MAX) {
                let walk = |steps: [_; 2]| slide(from, &steps, occupied);
                assert_eq!(diagonal(from, occupied), walk(RISING) | walk(FALLING));
                assert_eq!(straight(from, occupied), walk(ALONG_RANK) | walk(ALONG_FILE));
            }
        }
    }
}
