//! The whole moves among which an agent chooses.

use std::cmp::Reverse;

use boardhouse_core::{Action, Random, Rules, State};

/// A uniformly random legal move, or way to finish one. A seat must be to act.
pub fn random_move<R: Rules>(rules: &R, state: &State<R>, random: &mut Random) -> Vec<Action> {
    let (mut chosen, mut seen) = (Vec::new(), 0);
    rules.successors(state.position(), &mut |actions, _| {
        seen += 1;
        if random.below(seen) == 0 {
            actions.clone_into(&mut chosen);
        }
    });
    chosen
}

/// The legal moves in a random order, so that the seed decides among equally good ones.
pub(crate) fn shuffled_moves<R: Rules>(
    rules: &R,
    state: &State<R>,
    random: &mut Random,
) -> Vec<Vec<Action>> {
    let mut moves = Vec::new();
    rules.successors(state.position(), &mut |actions, _| moves.push(actions.to_vec()));
    shuffle(&mut moves, random);
    moves
}

pub(crate) fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}

/// A move at the root of a search by depth, with what is known of it.
#[derive(Clone)]
pub(crate) struct RootMove {
    pub actions: Vec<Action>,
    /// The best play after it.
    pub reply: Vec<Action>,
    pub score: i32,
    pub nodes: u64,
}

impl RootMove {
    pub fn new(actions: Vec<Action>) -> RootMove {
        RootMove { actions, reply: Vec::new(), score: 0, nodes: 0 }
    }
}

/// Puts the best first. Equal ones keep their order.
pub(crate) fn sort_by_score(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.score));
}

/// Has `search` score the moves at a new depth. Scores of two depths cannot be compared, so where
/// several `lines` are wanted, an unfinished depth changes nothing.
pub(crate) fn rescore<E>(
    moves: &mut [RootMove],
    lines: usize,
    search: impl FnOnce(&mut [RootMove]) -> Result<(), E>,
) -> Result<(), E> {
    let Some(before) = (lines > 1).then(|| moves.to_vec()) else { return search(moves) };
    search(moves).inspect_err(|_| moves.clone_from_slice(&before))
}
