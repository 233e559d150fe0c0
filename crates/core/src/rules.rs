use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use crate::{Error, Notation, Observe, Outcome, Random, Reason, Result, Seat};

/// One step from a variant's fixed integer space. On a chance turn it numbers an outcome instead.
pub type Action = u16;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A player.
    Seat(Seat),
    /// The dice.
    Chance,
    /// Nobody: the game has ended.
    Over(Outcome),
}

impl Turn {
    /// The player who acts, if one does.
    #[inline]
    pub fn seat(self) -> Option<Seat> {
        if let Turn::Seat(seat) = self { Some(seat) } else { None }
    }
}

/// What an action did to the move and to the chance of repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The same seat must act again to finish the move.
    MidMove,
    /// The move is complete, and earlier positions may come up again.
    Reversible,
    /// The move or roll is complete, and no earlier position counts as a repetition any more.
    Irreversible,
}

/// The rules of a variant, with its options. They have no I/O, clock or random generator.
pub trait Rules: Clone + Debug + Send + Sync + 'static {
    /// All that the rules need to go on, without history. A half-made move is a position too.
    type Position: Copy + Debug + Eq + Hash + Send + Sync + 'static;

    /// The opening position. A variant with several picks one by `entropy`.
    fn start(&self, entropy: u64) -> Self::Position;

    /// The size of the action space.
    fn num_actions(&self) -> usize;

    /// The largest return that a game can have.
    fn max_return(&self) -> u16 {
        1
    }

    /// Says who acts, and replaces `out` with their actions or the chance outcomes.
    ///
    /// An action is listed exactly when it begins or continues a legal whole move. The turn is
    /// `Over`, with nothing listed, only when play cannot go on; draw rules belong to
    /// [`Rules::adjudicate`].
    fn expand(&self, at: &Self::Position, out: &mut Vec<Action>) -> Turn;

    /// Plays an action that [`Rules::expand`] listed for this position.
    fn apply(&self, at: &mut Self::Position, action: Action) -> Progress;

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

    /// Whether a composed position can take a tenth of a second to expand, so that long work must
    /// ask more often whether to stop.
    fn has_slow_positions(&self) -> bool {
        false
    }

    /// Whether a game may have chance turns.
    fn has_chance(&self) -> bool {
        false
    }

    /// The relative likelihood of a listed chance outcome.
    fn chance_weight(&self, _at: &Self::Position, _outcome: Action) -> u32 {
        1
    }

    /// Draws one of the listed chance `outcomes` by weight, using one number from `random`.
    #[inline]
    fn draw_chance(&self, at: &Self::Position, outcomes: &[Action], random: &mut Random) -> Action {
        let total: u32 = outcomes.iter().map(|&outcome| self.chance_weight(at, outcome)).sum();
        let mut ticket = random.below(total as usize) as u32;
        for &outcome in outcomes {
            match ticket.checked_sub(self.chance_weight(at, outcome)) {
                Some(rest) => ticket = rest,
                None => return outcome,
            }
        }
        unreachable!("the ticket is below the sum of the weights")
    }

    /// Where the seat to act decides about the stakes, the action that neither raises nor concedes
    /// them. Random rollouts and openings take it, since they cannot judge the others.
    fn stakes_keeping_action(&self, _at: &Self::Position) -> Option<Action> {
        None
    }

    /// Identifies a position between moves for the repetition rule; `None` if there is no such rule.
    fn repetition_key(&self, _at: &Self::Position) -> Option<u64> {
        None
    }

    /// Ends a game that could go on, such as by a draw rule. It is asked between moves.
    /// `occurrences` counts how often the position has stood on the board, this time included.
    fn adjudicate(&self, _at: &Self::Position, _occurrences: u8) -> Option<Outcome> {
        None
    }

    /// Makes a position that [`Rules::adjudicate`] has ended show the counts that decided it.
    fn settle(&self, _at: &mut Self::Position) {}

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

    /// The outcome when `seat` forfeits by an illegal action. It pays the most that is at stake.
    fn forfeit(&self, at: &Self::Position, seat: Seat) -> Outcome {
        let resigned = self.resign(&mut { *at }, seat, None).ok().flatten();
        let stake = resigned.map_or(1, |outcome| outcome.points);
        let points = stake.saturating_mul(self.value_at_risk(at, seat).into());
        Outcome::win_of(points.clamp(1, self.max_return()), seat.other(), Reason::Forfeit)
    }

    /// The position after a null move, if annotated records of this variant use them and one is
    /// possible here.
    fn null_move(&self, _at: &Self::Position) -> Option<Self::Position> {
        None
    }
}

/// Everything that the catalog needs of a family.
pub trait Playable: Notation + Observe {}

impl<R: Notation + Observe> Playable for R {}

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
    let mut actions = Vec::new();
    let Turn::Seat(_) = rules.expand(at, &mut actions) else { return };
    for action in actions {
        let mut next = *at;
        path.push(action);
        match rules.apply(&mut next, action) {
            Progress::MidMove => extend_path(rules, &next, path, visit),
            _ => visit(path, &next),
        }
        path.pop();
    }
}
