use std::collections::HashSet;
use std::fmt::Debug;

use crate::{
    Action, Error, List, Notation, Observe, Outcome, Progress, Reason, Result, Seat, Stepping, Turn,
};

/// The rules beyond a step: whole moves, and the ways in which players end a game.
pub trait Rules: Stepping + Clone + Debug + Send + Sync + 'static {
    /// Visits each legal whole move of the seat to act, with the position that it leaves.
    ///
    /// Several routes to one result are one move. In mid-move these are the ways to finish. When
    /// no seat is to act there are none.
    fn successors(&self, at: &Self::Position, visit: &mut impl FnMut(&[Action], &Self::Position)) {
        let mut seen = HashSet::new();
        walk_action_paths(self, at, &mut |actions, result| {
            if seen.insert(*result) {
                visit(actions, result);
            }
        });
    }

    /// Counts the sequences of `depth` whole moves, at least one, over all rolls and ignoring draw
    /// rules. [`perft`](crate::perft) calls it for the last few plies; override it to count in bulk.
    fn count_moves(&self, at: &Self::Position, depth: u32) -> u64 {
        let mut count = 0;
        crate::perft::each_move_of_each_roll(self, at, &mut |result| {
            count += if depth == 1 { 1 } else { self.count_moves(result, depth - 1) };
        });
        count
    }

    /// The seat to act, where it is much quicker to see that it has an action than to list them.
    fn sure_to_act(&self, _at: &Self::Position) -> Option<Seat> {
        None
    }

    /// Whether a composed position can take a tenth of a second to expand, so that long work must
    /// ask more often whether to stop.
    fn has_slow_positions(&self) -> bool {
        false
    }

    /// Whether the goal is to lose everything, so that it is the loser's move that ends a game.
    fn is_misere(&self) -> bool {
        false
    }

    /// The ground on which the seat to act may claim a draw here.
    fn claimable_draw(&self, _at: &Self::Position, _occurrences: u8) -> Option<Reason> {
        None
    }

    /// Whether a game can end level, and so whether players may agree to that.
    fn allows_draws(&self) -> bool {
        true
    }

    /// The outcome when `seat`'s clock runs out.
    fn timeout(&self, _at: &Self::Position, seat: Seat) -> Outcome {
        Outcome::win(seat.other(), Reason::Timeout)
    }

    /// The highest value that play could still cost `seat` in the current game, where wins differ
    /// in value: 1 for a single game, 2 for a gammon, 3 for a backgammon.
    fn value_at_risk(&self, _at: &Self::Position, _seat: Seat) -> u8 {
        1
    }

    /// `seat` gives up, at any turn. Without a `value` that ends everything. With one it concedes
    /// the current game at that value; a match then moves `at` on and has no outcome yet.
    fn resign(
        &self,
        _at: &mut Self::Position,
        seat: Seat,
        value: Option<u8>,
    ) -> Result<Option<Outcome>> {
        match value {
            None | Some(1) => Ok(Some(Outcome::win(seat.other(), Reason::Resignation))),
            Some(value) => Err(Error::Argument(format!(
                "every win in this variant has the value 1, not {value}"
            ))),
        }
    }

    /// The position after a null move, if annotated records of this variant use them and one is
    /// possible here.
    fn null_move(&self, _at: &Self::Position) -> Option<Self::Position> {
        None
    }
}

/// Rules that can be copied to a device.
pub trait Portable: Rules {
    /// The same rules as plain data: `repr(C)` throughout, like their positions, and without
    /// pointers. Their crate exports this type as `Flat`.
    type Flat: Stepping<Position = Self::Position> + Send + Sync;

    /// Those rules.
    fn flat(&self) -> Box<Self::Flat>;
}

/// Everything that the catalog needs of a family.
pub trait Playable: Notation + Observe + Portable {}

impl<R: Notation + Observe + Portable> Playable for R {}

/// Visits every sequence of actions that completes the move of the seat to act, duplicates included.
pub fn walk_action_paths<R: Rules>(
    rules: &R,
    at: &R::Position,
    visit: &mut impl FnMut(&[Action], &R::Position),
) {
    extend_path(rules, at, &mut Vec::new(), visit);
}

fn extend_path<R: Rules>(
    rules: &R,
    at: &R::Position,
    path: &mut Vec<Action>,
    visit: &mut impl FnMut(&[Action], &R::Position),
) {
    let mut actions = List::new();
    let Turn::Seat(_) = rules.expand(at, &mut actions) else { return };
    for &action in &actions {
        let mut next = *at;
        path.push(action);
        match rules.apply(&mut next, action) {
            Progress::MidMove => extend_path(rules, &next, path, visit),
            _ => visit(path, &next),
        }
        path.pop();
    }
}
