//! Alpha-beta search by iterative deepening, for games without dice.

mod ordering;
mod quiescence;
mod root;
mod transpositions;
mod worker;

use boardhouse_core::{Action, Random, Result, Rules, State};

use crate::meter::{Meter, unless_interrupted};
use crate::moves::{RootMove, shuffled_moves};
use crate::{Analysis, Evaluator, Limits, Threads};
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
    /// Near the horizon, a static evaluation far below `alpha` goes straight to quiescence.
    pub razoring: bool,
    /// The quiescence search uses the transposition table.
    pub quiescence_table: bool,
    /// The quiescence search leaves out actions whose tactical score falls far short of `alpha`.
    pub delta_pruning: bool,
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
        razoring: false,
        quiescence_table: false,
        delta_pruning: false,
    };
    /// Those that gain in most games.
    pub const USUAL: Techniques = Techniques {
        memory: true,
        history: true,
        aspiration: true,
        reductions: true,
        extensions: true,
        null_move: true,
        reverse_futility: true,
        futility: true,
        ..Techniques::EXACT
    };
}

/// An alpha-beta search, with its tables.
///
/// Several threads all search the same depth, and help one another through the transposition table
/// alone (Lazy SMP). What they find then depends on their timing.
pub struct AlphaBeta {
    techniques: Techniques,
    table_bytes: usize,
    threads: Threads,
    /// For each thread. Between depths, the first holds the one transposition table.
    tables: Vec<Tables>,
}

/// What a thread keeps from one search to the next.
struct Tables {
    transpositions: TranspositionTable,
    ordering: Ordering,
    /// Static evaluations for seat 0, with the high half of their positions' keys.
    evals: Vec<(u32, i32)>,
}

impl AlphaBeta {
    /// A search whose transposition table grows up to so many bytes.
    pub fn new(techniques: Techniques, table_bytes: usize, threads: Threads) -> AlphaBeta {
        AlphaBeta { techniques, table_bytes, threads, tables: Vec::new() }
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
        let (meter, count) = (Meter::start(rules, limits), 1 + self.threads.helpers());
        let mut fresh = Vec::new();
        let tables = if self.techniques.memory { &mut self.tables } else { &mut fresh };
        tables.resize_with(count, || Tables {
            transpositions: TranspositionTable::new(self.table_bytes),
            ordering: Ordering::default(),
            evals: Vec::new(),
        });
        let mut workers: Vec<_> = (tables.iter_mut().zip(std::iter::repeat_n(evaluator, count)))
            .map(|(tables, evaluator)| {
                Worker::new(rules, evaluator, state, self.techniques, tables, meter.clone())
            })
            .collect();
        let (lead, helpers) = workers.split_first_mut().expect("there is a thread");
        unless_interrupted(lead.deepen(&self.threads, helpers, &mut moves, limits))?;
        Ok(lead.analysis(&moves, limits))
    }
}

impl Clone for AlphaBeta {
    /// A copy with empty tables.
    fn clone(&self) -> AlphaBeta {
        AlphaBeta::new(self.techniques, self.table_bytes, self.threads.clone())
    }
}
