//! Alpha-beta search by iterative deepening, for games without dice.

mod ordering;
mod root;
mod transpositions;
mod tree;

use boardhouse_core::{Action, Random, Result, Rules, State};

use crate::meter::{Meter, unless_interrupted};
use crate::moves::{RootMove, shuffled_moves};
use crate::{Analysis, Evaluator, Limits, Searcher};
use ordering::Ordering;
use transpositions::TranspositionTable;
use tree::Tree;

/// What a search does beyond plain alpha-beta. None of them can make it claim a false proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// The table and the history last from one search to the next.
    pub memory: bool,
    /// Quiet actions are ordered by how often they have refuted others.
    pub history: bool,
    /// The best move is first searched in a window around its last score.
    pub aspiration: bool,
    /// Unpromising moves are searched less deeply.
    pub reductions: bool,
    /// A move that is made under a threat costs no depth.
    pub extensions: bool,
    /// A seat that would stay ahead even if it passed is taken to be ahead.
    pub null_move: bool,
    /// Near the horizon, a lead far above the window is taken to hold.
    pub standing_lead: bool,
    /// Near the horizon, quiet moves are left out if they come late or the seat is far behind.
    pub futility: bool,
}

impl Techniques {
    /// Those that cannot change the score of a depth.
    pub const EXACT: Techniques = Techniques {
        memory: false,
        history: true,
        aspiration: false,
        reductions: false,
        extensions: false,
        null_move: false,
        standing_lead: false,
        futility: false,
    };
    /// Every one.
    pub const ALL: Techniques = Techniques {
        memory: true,
        history: true,
        aspiration: true,
        reductions: true,
        extensions: true,
        null_move: true,
        standing_lead: true,
        futility: true,
    };
}

/// An alpha-beta search, with what it remembers.
pub struct AlphaBeta<E> {
    evaluator: E,
    techniques: Techniques,
    table: TranspositionTable,
    ordering: Ordering,
}

impl<E> AlphaBeta<E> {
    /// A search whose table grows up to so many bytes.
    pub fn new(evaluator: E, techniques: Techniques, table_bytes: usize) -> AlphaBeta<E> {
        let table = TranspositionTable::new(table_bytes);
        AlphaBeta { evaluator, techniques, table, ordering: Ordering::default() }
    }
}

impl<E: Clone> Clone for AlphaBeta<E> {
    /// A copy that remembers nothing.
    fn clone(&self) -> AlphaBeta<E> {
        AlphaBeta::new(self.evaluator.clone(), self.techniques, self.table.max_bytes)
    }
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
        let mut for_once = (!self.techniques.memory).then(|| self.clone());
        let search = for_once.as_mut().unwrap_or(self);
        let mut tree = Tree::new(rules, state, search, Meter::start(rules, limits));
        unless_interrupted(tree.deepen(&mut moves, limits))?;
        Ok(tree.analysis(&moves, limits))
    }
}
