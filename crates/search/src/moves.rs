//! The whole moves among which an agent chooses.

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
