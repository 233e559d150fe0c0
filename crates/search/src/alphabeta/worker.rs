//! Principal variation search below the root.
//!
//! A *ply* here is one action, and *depth* counts whole moves.

use std::hash::BuildHasher;

use boardhouse_core::{Action, Outcome, Progress, Rules, Seat, State, Turn};
use foldhash::quality::FixedState;

use super::ordering::{Ordering, Ranked, take_best};
use super::transpositions::{Bound, Entry, TranspositionTable};
use super::{Tables, Techniques};
use crate::meter::{Halt, Meter};
use crate::{Evaluator, TableResult};

/// The score of a win at the root. One that is further off scores a point less for each ply.
pub(super) const WIN: i32 = 32_000;
const MAX_PLY: usize = 200;
/// The score of a win in an endgame table. It too falls with the plies, and with the distance.
const TABLE_WIN: i32 = WIN - MAX_PLY as i32;
/// The lowest score of a certain win.
pub(super) const DECIDED: i32 = TABLE_WIN - MAX_PLY as i32 - u8::MAX as i32;
/// The deepest quiescence search, in whole moves.
const QUIESCENCE_MOVES: i32 = 10;
/// Of futility and reverse futility pruning: the margin for each move of depth, and their depth.
const FUTILITY_MARGIN: i32 = 75;
const FUTILITY_DEPTH: i32 = 6;
/// The same of razoring.
const RAZORING_MARGIN: i32 = 300;
const RAZORING_DEPTH: i32 = 2;
/// From this depth on a null-move cutoff is verified by a reduced search, in case of zugzwang.
const VERIFICATION_DEPTH: i32 = 7;
/// The entries of the cache of static evaluations.
const EVAL_CACHE: usize = 1 << 15;

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const ALL: Window = Window { alpha: -WIN - 1, beta: WIN + 1 };

    /// Whether it is a null window, which asks only if a score is above `alpha`.
    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// The null window at `alpha`.
    fn null(self) -> Window {
        Window { beta: self.alpha + 1, ..self }
    }
}

/// The state of one thread of an alpha-beta search.
pub(super) struct Worker<'a, R: Rules, E> {
    pub rules: &'a R,
    pub evaluator: E,
    pub techniques: Techniques,
    /// The state at each ply of the current line.
    pub states: Vec<State<R>>,
    /// The principal variation from each ply.
    pub pv: Vec<Vec<Action>>,
    /// For each ply and seat, the seat's last static evaluation on the way there.
    static_evals: Vec<[i32; 2]>,
    /// The actions of every node on the line, end to end.
    pub pending: Vec<Ranked>,
    /// A buffer for [`Evaluator::list_tactical`].
    pub tactical: Vec<Action>,
    pub table: &'a mut TranspositionTable,
    pub ordering: &'a mut Ordering,
    eval_cache: &'a mut [(u32, i32)],
    pub meter: Meter,
    pub depth_reached: u32,
}

impl<R: Rules, E> AsMut<Meter> for Worker<'_, R, E> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<'a, R: Rules, E: Evaluator<R>> Worker<'a, R, E> {
    pub fn new(
        rules: &'a R,
        evaluator: E,
        root: &State<R>,
        techniques: Techniques,
        Tables { transpositions: table, ordering, evals: eval_cache }: &'a mut Tables,
        meter: Meter,
    ) -> Self {
        ordering.begin(rules.num_actions(), MAX_PLY);
        table.generation = table.generation.wrapping_add(1);
        eval_cache.resize(if evaluator.is_worth_caching() { EVAL_CACHE } else { 0 }, (0, 0));
        Worker {
            rules,
            evaluator,
            techniques,
            states: vec![root.clone()],
            pv: vec![Vec::new()],
            static_evals: vec![[-WIN; 2]],
            pending: Vec::new(),
            tactical: Vec::new(),
            table,
            ordering,
            eval_cache,
            meter,
            depth_reached: 0,
        }
    }

    /// The state at `ply`, and room for the next.
    #[inline]
    fn with_next(&mut self, ply: usize) -> &mut [State<R>; 2] {
        if self.states.len() == ply + 1 {
            self.lengthen();
        }
        self.states[ply..].first_chunk_mut().expect("there is a next ply")
    }

    #[cold]
    fn lengthen(&mut self) {
        self.states.push(self.states[0].clone());
        self.pv.push(Vec::new());
        self.static_evals.push([-WIN; 2]);
    }

    /// Puts the result of `action` at `ply` on the next ply.
    #[inline]
    pub fn step(&mut self, ply: usize, action: Action) -> Progress {
        let (rules, [state, next]) = (self.rules, self.with_next(ply));
        next.follow_unlisted(rules, state, action)
    }

    /// Scores a child. With a `reduction` it is first searched with a null window and so much less
    /// depth, and in full only if that beats `alpha`.
    #[inline]
    pub fn score_child(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        reduction: Option<i32>,
    ) -> Result<i32, Halt> {
        if let Some(reduction) = reduction {
            let score = self.score(seat, ply, depth - reduction, window.null())?;
            if score <= window.alpha || (score >= window.beta && reduction == 0) {
                return Ok(score);
            }
        }
        self.score(seat, ply, depth, window)
    }

    /// The score of the state at `ply` for `seat`, whoever is to act there.
    pub fn score(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Result<i32, Halt> {
        self.meter.count(1)?;
        self.pv[ply].clear();
        let state = &self.states[ply];
        if let Some(outcome) = self.outcome(ply) {
            return Ok(score_of(outcome, seat, ply));
        }
        if !state.is_mid_move()
            && let Some(TableResult { winner, distance }) =
                self.evaluator.probe(self.rules, state.position())
        {
            let score = TABLE_WIN - ply as i32 - i32::from(distance);
            return Ok(winner.map_or(0, |winner| if winner == seat { score } else { -score }));
        }
        let may_go_on = ply < MAX_PLY && (depth > -QUIESCENCE_MOVES || state.is_mid_move());
        match state.turn() {
            Turn::Seat(actor) if may_go_on && actor == seat => {
                self.search_node(seat, ply, depth, window)
            }
            Turn::Seat(actor) if may_go_on => {
                Ok(-self.search_node(actor, ply, depth, window.for_opponent())?)
            }
            _ => Ok(self.evaluate(seat, ply)),
        }
    }

    /// The static evaluation of the state at `ply`.
    #[inline]
    pub fn evaluate(&mut self, seat: Seat, ply: usize) -> i32 {
        let state = &self.states[ply];
        let Some(&key) = state.keys().last().filter(|_| !self.eval_cache.is_empty()) else {
            return self.evaluator.evaluate(self.rules, state.position(), seat);
        };
        let (slot, check) = (&mut self.eval_cache[key as usize % EVAL_CACHE], (key >> 32) as u32);
        if slot.0 != check {
            *slot = (check, self.evaluator.evaluate(self.rules, state.position(), Seat::Zero));
        }
        if seat == Seat::Zero { slot.1 } else { -slot.1 }
    }

    fn outcome(&self, ply: usize) -> Option<Outcome> {
        let state = &self.states[ply];
        let is_same = |it: &State<R>| !it.is_mid_move() && it.keys().last() == state.keys().last();
        match (state.turn(), state.occurrences()) {
            (Turn::Over(outcome), _) => Some(outcome),
            // A cycle below the root can be repeated until the rules end the game. The moves that
            // led to the root need not have been the best, so a return to those proves nothing.
            (_, 1) => None,
            (_, 2) if !self.states[1..ply].iter().any(is_same) => None,
            _ => self.rules.adjudicate(state.position(), u8::MAX),
        }
    }

    /// The score of the best action of `seat`, which is to act.
    fn search_node(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Result<i32, Halt> {
        let state = &self.states[ply];
        let can_stand_pat =
            !state.is_mid_move() && self.evaluator.can_stand_pat(self.rules, state.position());
        if depth <= 0 {
            return self.quiescence(seat, ply, depth, window, can_stand_pat);
        }
        let key = self.key(ply);
        let Techniques { null_move, reverse_futility, futility, reductions, razoring, .. } =
            self.techniques;
        // The evaluation takes as long as the table's memory does to arrive.
        self.table.prefetch(key);
        let eval = (can_stand_pat && (null_move || reverse_futility || futility))
            .then(|| self.evaluate(seat, ply));
        let hit = self.table.get(key);
        if let Some(score) = hit.and_then(|entry| table_cutoff(entry, ply, depth, window)) {
            return Ok(score);
        }
        let mut depth = depth;
        let hash_action = hit.map(|entry| entry.best);
        let mut node = NodeInfo { hash_action, can_stand_pat, ..NodeInfo::default() };
        self.static_evals[ply] = self.static_evals[ply - 1];
        self.static_evals[ply][seat] = eval.unwrap_or(self.static_evals[ply][seat]);
        if let Some(eval) = eval
            && window.is_null()
            && window.beta.abs() < DECIDED
        {
            let eval = hit.map_or(eval, |entry| refined_by_table(eval, entry));
            match self.prune_node(seat, ply, depth, window, eval)? {
                Some(score) if depth < VERIFICATION_DEPTH => return Ok(score),
                Some(_) => depth -= VERIFICATION_DEPTH - 2,
                None => {}
            }
            if razoring && depth <= RAZORING_DEPTH && eval + RAZORING_MARGIN * depth <= window.alpha
            {
                return self.quiescence(seat, ply, 0, window, true);
            }
            if futility && depth <= FUTILITY_DEPTH {
                let is_futile =
                    eval + FUTILITY_MARGIN * (depth + 1) + FUTILITY_MARGIN / 2 <= window.alpha;
                node.move_count_limit =
                    Some(if is_futile { 1 } else { 4 + (depth * depth) as usize });
            }
        }
        // Internal iterative reduction: a node that is not in the table is unlikely to matter.
        let depth = depth - i32::from(reductions && can_stand_pat && hit.is_none() && depth >= 4);
        self.search_and_store(seat, ply, depth, window, node)
    }

    /// The table's key. The repetition key leaves out the draw counters, so that more lines meet.
    #[inline]
    pub fn key(&self, ply: usize) -> u64 {
        let state = &self.states[ply];
        match state.keys().last() {
            Some(&key) if !state.is_mid_move() => key,
            _ => FixedState::default().hash_one(state.position()),
        }
    }

    /// The score of [`Worker::search_actions`], which it enters in the table.
    #[inline]
    pub fn search_and_store(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        node: NodeInfo,
    ) -> Result<i32, Halt> {
        let (score, best) = self.search_actions(seat, ply, depth, window, node)?;
        if node.stand_pat == Some(score) {
            return Ok(score);
        }
        let bound = match score {
            _ if score >= window.beta => Bound::Lower,
            _ if score <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        // A fail low names no best action, so the table keeps the one that it had.
        let best = node.hash_action.filter(|_| bound == Bound::Upper).unwrap_or(best);
        let (stored, depth) = (shift_win_distance(score, ply as i32) as i16, depth.max(0) as u8);
        let (key, generation) = (self.key(ply), self.table.generation);
        self.table.insert(Entry { key, score: stored, best, depth, bound, generation });
        Ok(score)
    }

    /// Reverse futility and null-move pruning: a score at or above `beta`, if either cuts off.
    fn prune_node(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        eval: i32,
    ) -> Result<Option<i32>, Halt> {
        let (rules, lead) = (self.rules, eval - window.beta);
        let is_improving = self.static_evals[ply][seat] > self.static_evals[ply - 1][seat];
        let needed =
            FUTILITY_MARGIN * depth - if is_improving { 2 * FUTILITY_MARGIN / 3 } else { 0 };
        if self.techniques.reverse_futility && depth <= FUTILITY_DEPTH && lead >= needed {
            return Ok(Some(window.beta + lead / 2));
        }
        let may_pass = self.techniques.null_move && depth >= 2 && lead >= 0;
        let at = self.states[ply].position();
        let Some(passed) = may_pass.then(|| self.evaluator.null_move(rules, at)).flatten() else {
            return Ok(None);
        };
        self.with_next(ply)[1].jump_unlisted(rules, passed);
        let left = depth - 3 - depth / 4 - (lead / (2 * FUTILITY_MARGIN)).min(2);
        let score = self.score(seat, ply + 1, left.max(0), window)?;
        // A win after a null move proves nothing.
        Ok((score >= window.beta).then_some(if score < DECIDED { score } else { window.beta }))
    }

    /// Searches the actions at `ply`, best first, and gives the best with its score.
    pub fn search_actions(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        mut window: Window,
        node: NodeInfo,
    ) -> Result<(i32, Action), Halt> {
        let NodeInfo { stand_pat, hash_action, can_stand_pat, move_count_limit } = node;
        let (may_reduce, is_null) = (can_stand_pat && self.techniques.reductions, window.is_null());
        let first = self.pending.len();
        match stand_pat {
            Some(stand_pat) => self.queue_tactical(seat, ply, stand_pat, window.alpha),
            None => self.queue_all(seat, ply, hash_action),
        }
        let state = &self.states[ply];
        // Extensions: a forced move, or one in check or with a capture due, costs no depth.
        let is_extended =
            self.techniques.extensions && !can_stand_pat && ply <= 2 * self.depth_reached as usize;
        let is_free =
            depth > 0 && (state.actions().len() == 1 || is_extended) && !state.is_mid_move();
        let mut best = (stand_pat.unwrap_or(Window::ALL.alpha), 0);
        for index in first..self.pending.len() {
            window.alpha = window.alpha.max(best.0);
            let next = take_best(&mut self.pending[index..]);
            // Late move pruning. A loss is certain only once every move has been tried.
            if move_count_limit.is_some_and(|most| index - first >= most)
                && next.is_quiet()
                && best.0 > -DECIDED
            {
                break;
            }
            let ends_move = self.step(ply, next.action) != Progress::MidMove;
            let left = depth - i32::from(ends_move && !is_free);
            let reduction = match index - first {
                _ if depth <= 0 => None,
                0 => None,
                tried if may_reduce && next.is_quiet() => {
                    Some(self.reduction(ply + 1, left, tried, is_null.into()))
                }
                _ => Some(0),
            };
            let score = self.score_child(seat, ply + 1, left, window, reduction)?;
            if score > best.0 {
                best = (score, next.action);
                if let [own, reply, ..] = &mut self.pv[ply..]
                    && (window.alpha + 1..window.beta).contains(&score)
                {
                    own.clear();
                    own.extend([next.action].iter().chain(&*reply));
                }
            }
            if score >= window.beta {
                if depth > 0 && self.techniques.history {
                    self.ordering.reward((seat, ply), &self.pending[first..=index], depth);
                }
                break;
            }
        }
        self.pending.truncate(first);
        Ok(best)
    }

    /// Ranks the actions at `ply` into `pending`.
    #[inline]
    fn queue_all(&mut self, seat: Seat, ply: usize, hash_action: Option<Action>) {
        let state = &mut self.states[ply];
        state.list(self.rules);
        let quiet_scores = self.evaluator.quiet_scores(state.position());
        self.pending.extend(state.actions().iter().map(|&action| {
            let score = self.evaluator.tactical_score(self.rules, state.position(), action);
            self.ordering.rank((seat, ply), action, score, &quiet_scores, hash_action)
        }));
    }

    /// The late move reduction of a quiet action that comes after `tried` others.
    pub fn reduction(&self, ply: usize, depth: i32, tried: usize, extra: i32) -> i32 {
        let can_stand_pat =
            || self.evaluator.can_stand_pat(self.rules, self.states[ply].position());
        if depth < 2 || tried < 2 || !can_stand_pat() {
            return 0;
        }
        let by_logarithms = ((depth + 1).ilog2() * (tried + 1).ilog2()) as i32 / 3;
        (by_logarithms + extra).clamp(0, depth - 1)
    }
}

/// What is known before a node's actions are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct NodeInfo {
    /// In quiescence search: the static evaluation, if the seat can stand pat.
    pub stand_pat: Option<i32>,
    /// The best action in the transposition table.
    pub hash_action: Option<Action>,
    pub can_stand_pat: bool,
    /// After how many actions the quiet ones are left out.
    pub move_count_limit: Option<usize>,
}

/// The score in an entry, if it settles a node at `ply`.
#[inline]
pub(super) fn table_cutoff(entry: Entry, ply: usize, depth: i32, window: Window) -> Option<i32> {
    let score = shift_win_distance(entry.score.into(), -(ply as i32));
    match entry.bound {
        _ if i32::from(entry.depth) < depth => None,
        // No cutoff on the principal variation, which the table does not hold.
        _ if (window.alpha + 1..window.beta).contains(&score) => None,
        Bound::Lower if score < window.beta => None,
        Bound::Upper if score > window.alpha => None,
        _ => Some(score),
    }
}

/// A static evaluation, moved within the bound that a shallower search has found.
fn refined_by_table(eval: i32, entry: Entry) -> i32 {
    match (entry.bound, i32::from(entry.score)) {
        (_, score) if score.abs() >= DECIDED => eval,
        (Bound::Exact, score) => score,
        (Bound::Lower, score) => eval.max(score),
        (Bound::Upper, score) => eval.min(score),
    }
}

pub(super) fn score_of(outcome: Outcome, seat: Seat, ply: usize) -> i32 {
    outcome.returns()[seat].signum() * (WIN - ply as i32)
}

/// Counts a decided score's distance from `plies` further down, as the table stores it.
fn shift_win_distance(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
