//! Alpha-beta search by iterative deepening, for games without dice.

mod ordering;
mod transpositions;
mod tree;

use boardhouse_core::{Action, Random, Result, Rules, State};

use crate::meter::{Meter, unless_interrupted};
use crate::moves::{RootMove, shuffled_moves};
use crate::{Analysis, Evaluator, Limits, Line, Searcher};
use tree::{DECIDED, Tree};

/// The settings of an alpha-beta search.
#[derive(Clone, Debug)]
pub struct AlphaBeta<E> {
    /// Judges the positions at the horizon.
    pub evaluator: E,
    /// Whether unpromising moves are searched less deeply.
    pub is_selective: bool,
}

impl<R: Rules, E: Evaluator<R>> Searcher<R> for AlphaBeta<E> {
    fn search(
        &mut self,
        rules: &R,
        state: &State<R>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Analysis<Action>> {
        let mut moves: Vec<_> =
            shuffled_moves(rules, state, random).into_iter().map(RootMove::new).collect();
        let clear_lead = f64::from(self.evaluator.clear_lead());
        let mut tree = Tree::new(rules, state, self, Meter::start(rules, limits));
        unless_interrupted(tree.deepen(&mut moves, limits))?;
        let line = |RootMove { actions, reply, score, nodes }: RootMove| {
            let (proven, lead) = (score.abs() >= DECIDED, f64::from(score));
            let value =
                if proven { lead.signum() } else { (lead / clear_lead * 0.5_f64.atanh()).tanh() };
            let (moves, score) = ([actions, reply].concat(), (!proven).then_some(lead / 100.0));
            Line { moves, value, score, proven, visits: nodes }
        };
        let lines = moves.into_iter().take(limits.lines).map(line).collect();
        Ok(Analysis { lines, nodes: tree.meter.visited, depth: tree.depth_reached })
    }
}
