//! Alpha-beta search by iterative deepening, and expectimax over dice.

mod ordering;
mod table;
mod tree;

use std::time::Duration;

use boardhouse_core::{Action, Error, Evaluate, Random, Result, State, Turn};

use crate::meter::{Halt, Meter};
use crate::moves::shuffled_moves;
use tree::Tree;

/// The deepest search, in whole moves.
pub const MAX_DEPTH: u8 = 64;

/// The limits of an alpha-beta search. It ends at the first that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlphaBeta {
    /// How many whole moves to look ahead. Without it, unpromising moves are searched less deeply.
    pub depth: Option<u8>,
    /// The most positions to visit for one move.
    pub nodes: Option<u64>,
    /// The most time for one move.
    pub time: Option<Duration>,
}

impl AlphaBeta {
    /// The actions of the best move found. A seat must be to act. Further down the tree, the
    /// stakes are taken to stay as they are.
    pub fn choose<R: Evaluate>(
        &self,
        rules: &R,
        state: &State<R>,
        random: &mut Random,
    ) -> Result<Vec<Action>> {
        let mut moves = shuffled_moves(rules, state, random);
        let (Turn::Seat(seat), 2..) = (state.turn(), moves.len()) else {
            return Ok(moves.pop().unwrap_or_default());
        };
        let meter = Meter::start(rules, self.nodes, self.time);
        let mut tree = Tree::new(rules, state, meter, self.depth.is_none());
        match tree.deepen(seat, &mut moves, self.depth.unwrap_or(MAX_DEPTH).into()) {
            Err(Halt::Stopped) => Err(Error::Interrupted),
            Err(Halt::Spent) | Ok(()) => Ok(moves.swap_remove(0)),
        }
    }
}
