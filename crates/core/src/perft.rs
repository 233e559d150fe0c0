use crate::{Error, List, Result, Rules, Turn, interrupt};

/// The deepest perft that is attempted. It bounds the recursion.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// Counts the sequences of `depth` whole moves, ignoring draw rules. Each distinct roll counts
/// once and uses no depth.
pub fn perft<R: Rules>(rules: &R, at: &R::Position, depth: u32) -> Result<u64> {
    // A subtree this deep takes a few milliseconds at most, so it is counted without asking.
    let unbroken_depth = if rules.has_chance() || rules.has_slow_positions() { 1 } else { 3 };
    if depth > MAX_PERFT_DEPTH {
        return Err(Error::Argument(format!(
            "perft's depth is at most {MAX_PERFT_DEPTH}, not {depth}"
        )));
    }
    if depth == 0 {
        return Ok(1);
    }
    interrupt::check()?;
    if depth <= unbroken_depth {
        return Ok(rules.count_moves(at, depth));
    }
    let mut results = Vec::new();
    each_move_of_each_roll(rules, at, &mut |result| results.push(*result));
    results.iter().map(|result| perft(rules, result, depth - 1)).sum()
}

pub(crate) fn each_move_of_each_roll<R: Rules>(
    rules: &R,
    at: &R::Position,
    visit: &mut impl FnMut(&R::Position),
) {
    let mut outcomes = List::new();
    if !rules.has_chance() || rules.expand(at, &mut outcomes) != Turn::Chance {
        return rules.successors(at, &mut |_, result| visit(result));
    }
    for &outcome in &outcomes {
        let mut rolled = *at;
        rules.apply(&mut rolled, outcome);
        each_move_of_each_roll(rules, &rolled, visit);
    }
}
