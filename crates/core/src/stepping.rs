//! What a step of a game needs. It is the same code on the CPU and on a GPU.

use core::fmt::Debug;
use core::hash::Hash;

use crate::{List, MOST_KEYS_SCANNED, Outcome, Random, Reason, Seat};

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

/// The rules of a variant, with its options, as far as a step needs them. They have no I/O, clock,
/// random generator, lock or allocation.
pub trait Stepping {
    /// All that the rules need to go on, without history. A half-made move is a position too.
    type Position: Copy + Debug + Eq + Hash + Send + Sync + 'static;

    /// The opening position. A variant with several picks one by `entropy`.
    fn start(&self, entropy: u64) -> Self::Position;

    /// The opening position of the game with this seed.
    #[inline]
    fn opening(&self, seed: u64) -> Self::Position {
        self.start(Random::branch(seed, 0).next_u64())
    }

    /// The size of the action space.
    fn num_actions(&self) -> usize;

    /// The most actions or chance outcomes that a position has. A device refuses one with more.
    fn most_actions(&self) -> usize {
        self.num_actions()
    }

    /// The most repetition keys that a game holds at once. A device refuses to hold more.
    fn most_keys(&self) -> usize {
        if self.repetition_key(&self.start(0)).is_some() { MOST_KEYS_SCANNED } else { 0 }
    }

    /// The largest return that a game can have.
    fn max_return(&self) -> u16 {
        1
    }

    /// Says who acts, and replaces `out` with their actions or the chance outcomes.
    ///
    /// An action is listed exactly when it begins or continues a legal whole move. The turn is
    /// `Over`, with nothing listed, only when play cannot go on; draw rules belong to
    /// [`Stepping::adjudicate`].
    fn expand(&self, at: &Self::Position, out: &mut List<Action>) -> Turn;

    /// Plays an action that [`Stepping::expand`] listed for this position.
    fn apply(&self, at: &mut Self::Position, action: Action) -> Progress;

    /// Overwrites all of `out` with `seat`'s view of any position: also when the other seat or the
    /// dice are to act, or the game is over. `occurrences` is as in [`Stepping::adjudicate`].
    fn observe(&self, at: &Self::Position, seat: Seat, occurrences: u8, out: &mut [u8]);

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

    /// Makes a position that [`Stepping::adjudicate`] has ended show the counts that decided it.
    fn settle(&self, _at: &mut Self::Position) {}

    /// The outcome when `seat` forfeits by an illegal action. It pays the most that is at stake.
    fn forfeit(&self, _at: &Self::Position, seat: Seat) -> Outcome {
        Outcome::win(seat.other(), Reason::Forfeit)
    }
}

/// A table that stands where a reference to it could, so that rules can be copied to a device whole.
#[repr(transparent)]
pub struct InPlace<T>(pub T);

impl<T> core::ops::Deref for InPlace<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}
