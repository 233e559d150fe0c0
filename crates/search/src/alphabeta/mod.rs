//! Alpha-beta search by iterative deepening, for games without dice.

mod ordering;
mod root;
mod transpositions;
mod worker;

use boardhouse_core::{Action, Random, Result, Rules, State};

use crate::meter::{Meter, unless_interrupted};
use crate::moves::{RootMove, shuffled_moves};
use crate::{Analysis, Evaluator, Limits};
use ordering::Ordering;
use transpositions::TranspositionTable;
use worker::Worker;

/// What a search does beyond plain alpha-beta. None of them can make it claim a false proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// The transposition table and the history last from one search to the next.
    pub memory: bool,
    /// Quiet actions are ordered by the killer and history heuristics.
    pub history: bool,
    /// Aspiration windows at the root.
    pub aspiration: bool,
    /// Late move reductions, and internal iterative reductions.
    pub reductions: bool,
    /// A move in check, or with a capture due, costs no depth.
    pub extensions: bool,
    /// Null-move pruning.
    pub null_move: bool,
    /// Near the horizon, a static evaluation far above `beta` cuts off.
    pub reverse_futility: bool,
    /// Futility and late move pruning of quiet moves near the horizon.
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
        reverse_futility: false,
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
        reverse_futility: true,
        futility: true,
    };
}

/// An alpha-beta search, with its tables.
pub struct AlphaBeta {
    techniques: Techniques,
    table: TranspositionTable,
    ordering: Ordering,
    /// Static evaluations for seat 0, with the high half of their positions' keys.
    eval_cache: Vec<(u32, i32)>,
}

impl AlphaBeta {
    /// A search whose transposition table grows up to so many bytes.
    pub fn new(techniques: Techniques, table_bytes: usize) -> AlphaBeta {
        let table = TranspositionTable::new(table_bytes);
        AlphaBeta { techniques, table, ordering: Ordering::default(), eval_cache: Vec::new() }
    }

    /// Finds the best moves, or ways to finish one. Each call needs the same rules and evaluation.
    pub fn search<R: Rules>(
        &mut self,
        rules: &R,
        evaluator: impl Evaluator<R>,
        state: &State<R>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Analysis<Action>> {
        let mut moves: Vec<_> =
            shuffled_moves(rules, state, random).into_iter().map(RootMove::new).collect();
        let mut fresh = (!self.techniques.memory).then(|| self.clone());
        let tables = fresh.as_mut().unwrap_or(self);
        let mut worker = Worker::new(rules, evaluator, state, tables, Meter::start(rules, limits));
        unless_interrupted(worker.deepen(&mut moves, limits))?;
        Ok(worker.analysis(&moves, limits))
    }
}

impl Clone for AlphaBeta {
    /// A copy with empty tables.
    fn clone(&self) -> AlphaBeta {
        AlphaBeta::new(self.techniques, self.table.max_bytes)
    }
}
