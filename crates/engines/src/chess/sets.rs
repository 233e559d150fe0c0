//! Sets of squares that the evaluations ask about.

use boardhouse_chess::square::{Set, file_set, flip, rank_set};

/// The squares lower on the same file than any in `set`.
#[inline(always)]
pub fn below(set: Set) -> Set {
    let mut filled = set >> 8;
    filled |= filled >> 8;
    filled |= filled >> 16;
    filled | filled >> 32
}

#[inline(always)]
pub fn above(set: Set) -> Set {
    flip(below(flip(set)))
}

/// The rank with this number and all higher ones.
#[inline(always)]
pub const fn from_rank(rank: u8) -> Set {
    Set::MAX << (8 * rank)
}

/// `set` if the condition holds, and otherwise the empty one.
#[inline(always)]
pub fn only_if(condition: bool, set: Set) -> Set {
    if condition { set } else { 0 }
}

#[inline(always)]
pub fn whole_files(set: Set) -> Set {
    ((set | below(set)) & rank_set(0)) * file_set(0)
}

#[inline(always)]
pub fn count(set: Set) -> i32 {
    set.count_ones() as i32
}
