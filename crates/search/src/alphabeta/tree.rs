//! The search below the root.
//!
//! A *ply* here is one action, and *depth* counts whole moves. At depth zero and below
//! only urgent actions are searched, until the position is quiet.

use std::hash::BuildHasher;

use boardhouse_core::{Action, Outcome, Progress, Rules, Seat, State, Turn};
use foldhash::quality::FixedState;

use super::ordering::{Ordering, Ranked, take_best};
use super::transpositions::{Bound, Entry, TranspositionTable};
use super::{AlphaBeta, Techniques};
use crate::meter::{Halt, Meter};
use crate::{Evaluator, Proof};

/// The score of a win at the root. One that is further off scores a point less for each ply.
pub(super) const WIN: i32 = 32_000;
const MAX_PLY: usize = 200;
/// The score of a win that a table knows of. It too falls with the plies, and with the distance.
const PROVEN: i32 = WIN - MAX_PLY as i32;
pub(super) const DECIDED: i32 = PROVEN - MAX_PLY as i32 - u8::MAX as i32;
/// How many moves past the horizon an exchange is followed.
const QUIESCENCE_MOVES: i32 = 10;
/// How much a score is taken to change at most with each move, and for how many moves.
const SWING: i32 = 75;
const SWING_MOVES: i32 = 6;
/// From this depth on a sure lead only shortens the search, since the seat may be in zugzwang.
const VERIFIED_DEPTH: i32 = 7;

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const ALL: Window = Window { alpha: -WIN - 1, beta: WIN + 1 };

    /// Whether it asks only if a score is above `alpha`.
    fn is_narrow(self) -> bool {
        self.beta == self.alpha + 1
    }

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Asks only whether a score is above `alpha`, which is much cheaper to answer.
    fn narrowed(self) -> Window {
        Window { beta: self.alpha + 1, ..self }
    }
}

pub(super) struct Tree<'a, R: Rules, E> {
    pub rules: &'a R,
    pub evaluator: &'a mut E,
    pub techniques: Techniques,
    /// The state at each ply of the current line.
    pub line: Vec<State<R>>,
    /// The best play that has been found from each ply.
    pub best_play: Vec<Vec<Action>>,
    /// For each ply and seat, the seat's last evaluation on the way there.
    estimates: Vec<[i32; 2]>,
    /// The actions of every node on the line, end to end.
    waiting: Vec<Ranked>,
    table: &'a mut TranspositionTable,
    ordering: &'a mut Ordering,
    pub meter: Meter,
    pub depth_reached: u32,
}

impl<'a, R: Rules, E: Evaluator<R>> Tree<'a, R, E> {
    pub fn new(rules: &'a R, root: &State<R>, search: &'a mut AlphaBeta<E>, meter: Meter) -> Self {
        search.ordering.begin(rules.num_actions(), MAX_PLY);
        search.table.search = search.table.search.wrapping_add(1);
        Tree {
            rules,
            evaluator: &mut search.evaluator,
            techniques: search.techniques,
            line: vec![root.clone()],
            best_play: vec![Vec::new()],
            estimates: vec![[-WIN; 2]],
            waiting: Vec::new(),
            table: &mut search.table,
            ordering: &mut search.ordering,
            meter,
            depth_reached: 0,
        }
    }

    /// The state at `ply`, and room for the next.
    #[inline]
    fn with_next(&mut self, ply: usize) -> &mut [State<R>; 2] {
        if self.line.len() == ply + 1 {
            self.lengthen();
        }
        self.line[ply..].first_chunk_mut().expect("there is a next ply")
    }

    #[cold]
    fn lengthen(&mut self) {
        self.line.push(self.line[0].clone());
        self.best_play.push(Vec::new());
        self.estimates.push([-WIN; 2]);
    }

    /// Puts the result of `action` at `ply` on the next ply.
    #[inline]
    pub fn step(&mut self, ply: usize, action: Action) -> Progress {
        let (rules, [state, next]) = (self.rules, self.with_next(ply));
        next.follow(rules, state, action)
    }

    /// Scores a child. One that is expected to be no better than its elders has a `reduction`: it
    /// is first asked only that, at less depth.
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
            let score = self.score(seat, ply, depth - reduction, window.narrowed())?;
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
        self.best_play[ply].clear();
        let state = &self.line[ply];
        if let Some(outcome) = self.outcome(ply) {
            return Ok(score_of(outcome, seat, ply));
        }
        if !state.is_mid_move()
            && let Some(Proof { winner, distance }) =
                self.evaluator.proof(self.rules, state.position())
        {
            let score = PROVEN - ply as i32 - i32::from(distance);
            return Ok(winner.map_or(0, |winner| if winner == seat { score } else { -score }));
        }
        let may_go_on = ply < MAX_PLY && (depth > -QUIESCENCE_MOVES || state.is_mid_move());
        match state.turn() {
            Turn::Seat(actor) if may_go_on && actor == seat => {
                self.decide(seat, ply, depth, window)
            }
            Turn::Seat(actor) if may_go_on => {
                Ok(-self.decide(actor, ply, depth, window.for_opponent())?)
            }
            _ => Ok(self.evaluator.evaluate(self.rules, state.position(), seat)),
        }
    }

    fn outcome(&self, ply: usize) -> Option<Outcome> {
        let state = &self.line[ply];
        let is_same = |it: &State<R>| !it.is_mid_move() && it.keys().last() == state.keys().last();
        match (state.turn(), state.occurrences()) {
            (Turn::Over(outcome), _) => Some(outcome),
            // A cycle below the root can be repeated until the rules end the game. The moves that
            // led to the root need not have been the best, so a return to those proves nothing.
            (_, 1) => None,
            (_, 2) if !self.line[1..ply].iter().any(is_same) => None,
            _ => self.rules.adjudicate(state.position(), u8::MAX),
        }
    }

    /// The score of the best action of `seat`, which is to act.
    fn decide(&mut self, seat: Seat, ply: usize, depth: i32, window: Window) -> Result<i32, Halt> {
        let state = &self.line[ply];
        let is_calm =
            !state.is_mid_move() && self.evaluator.can_stand_pat(self.rules, state.position());
        if depth <= 0 {
            let floor =
                is_calm.then(|| self.evaluator.evaluate(self.rules, state.position(), seat));
            return match floor {
                Some(floor) if floor >= window.beta => Ok(floor),
                _ => Ok(self
                    .try_actions(seat, ply, depth, window, Start { floor, ..Start::default() })?
                    .0),
            };
        }
        // The repetition key leaves out the draw counters, so that more lines meet.
        let key = match state.keys().last() {
            Some(&key) if !state.is_mid_move() => key,
            _ => FixedState::default().hash_one(state.position()),
        };
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth) {
            let score = move_origin(entry.score.into(), -(ply as i32));
            match entry.bound {
                // Its line is wanted too, which the table does not hold.
                _ if (window.alpha + 1..window.beta).contains(&score) => {}
                Bound::AtLeast if score < window.beta => {}
                Bound::AtMost if score > window.alpha => {}
                _ => return Ok(score),
            }
        }
        let mut depth = depth;
        let Techniques { null_move, standing_lead, futility, reductions, .. } = self.techniques;
        let mut start =
            Start { remembered: known.map(|entry| entry.best), is_calm, ..Start::default() };
        let estimate = (is_calm && (null_move || standing_lead || futility))
            .then(|| self.evaluator.evaluate(self.rules, state.position(), seat));
        self.estimates[ply] = self.estimates[ply - 1];
        self.estimates[ply][seat] = estimate.unwrap_or(self.estimates[ply][seat]);
        if let Some(estimate) = estimate
            && window.is_narrow()
            && window.beta.abs() < DECIDED
        {
            let estimate = known.map_or(estimate, |entry| within_bound(estimate, entry));
            match self.sure_lead(seat, ply, depth, window, estimate)? {
                Some(score) if depth < VERIFIED_DEPTH => return Ok(score),
                Some(_) => depth -= VERIFIED_DEPTH - 2,
                None => {}
            }
            if futility && depth <= SWING_MOVES {
                let is_hopeless = estimate + SWING * (depth + 1) + SWING / 2 <= window.alpha;
                start.most_tried = Some(if is_hopeless { 1 } else { 4 + (depth * depth) as usize });
            }
        }
        // A node that no earlier search has met is unlikely to matter.
        let depth = depth - i32::from(reductions && is_calm && known.is_none() && depth >= 4);
        let (score, best) = self.try_actions(seat, ply, depth, window, start)?;
        let bound = match score {
            _ if score >= window.beta => Bound::AtLeast,
            _ if score <= window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        // Where every action has failed, the last search's best is as good a guess as any.
        let best = start.remembered.filter(|_| bound == Bound::AtMost).unwrap_or(best);
        let (stored, search) = (move_origin(score, ply as i32) as i16, self.table.search);
        self.table.insert(Entry { key, score: stored, best, depth: depth as u8, bound, search });
        Ok(score)
    }

    /// A score at or above the window, if `seat` is so far ahead that its moves need no search.
    fn sure_lead(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        estimate: i32,
    ) -> Result<Option<i32>, Halt> {
        let (rules, lead) = (self.rules, estimate - window.beta);
        let is_rising = self.estimates[ply][seat] > self.estimates[ply - 1][seat];
        let needed = SWING * depth - if is_rising { 2 * SWING / 3 } else { 0 };
        if self.techniques.standing_lead && depth <= SWING_MOVES && lead >= needed {
            return Ok(Some(window.beta + lead / 2));
        }
        let may_pass = self.techniques.null_move && depth >= 2 && lead >= 0;
        let at = self.line[ply].position();
        let Some(passed) = may_pass.then(|| self.evaluator.pass(rules, at)).flatten() else {
            return Ok(None);
        };
        self.with_next(ply)[1].jump(rules, passed, Progress::Irreversible);
        let left = depth - 3 - depth / 4 - (lead / (2 * SWING)).min(2);
        let score = self.score(seat, ply + 1, left.max(0), window)?;
        // A win after a pass proves nothing.
        Ok((score >= window.beta).then_some(if score < DECIDED { score } else { window.beta }))
    }

    /// Searches the actions at `ply`, best first, and gives the best with its score.
    fn try_actions(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        mut window: Window,
        start: Start,
    ) -> Result<(i32, Action), Halt> {
        let Start { floor, remembered, is_calm, most_tried } = start;
        let (may_reduce, is_narrow) = (is_calm && self.techniques.reductions, window.is_narrow());
        let (state, first) = (&self.line[ply], self.waiting.len());
        let at = state.position();
        let urgencies = (state.actions().iter())
            .map(|&action| (action, self.evaluator.urgency(self.rules, at, action)));
        let place = (seat, ply);
        if floor.is_some() {
            for (action, urgency) in urgencies.filter(|&(_, urgency)| urgency > 0) {
                self.waiting.push(self.ordering.rank(place, action, urgency, |_| 0, None));
            }
        } else {
            let promise = self.evaluator.promise(at);
            self.waiting.extend(urgencies.map(|(action, urgency)| {
                self.ordering.rank(place, action, urgency, &promise, remembered)
            }));
        }
        // A forced move costs no depth.
        let is_extended =
            self.techniques.extensions && !is_calm && ply <= 2 * self.depth_reached as usize;
        let is_free =
            depth > 0 && (state.actions().len() == 1 || is_extended) && !state.is_mid_move();
        let mut best = (floor.unwrap_or(Window::ALL.alpha), state.actions()[0]);
        for index in first..self.waiting.len() {
            window.alpha = window.alpha.max(best.0);
            let next = take_best(&mut self.waiting[index..]);
            // A seat is not lost until all of its moves have been tried.
            if most_tried.is_some_and(|most| index - first >= most)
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
                    Some(self.reduction(ply + 1, left, tried, is_narrow.into()))
                }
                _ => Some(0),
            };
            let score = self.score_child(seat, ply + 1, left, window, reduction)?;
            if score > best.0 {
                best = (score, next.action);
                if let [own, reply, ..] = &mut self.best_play[ply..]
                    && (window.alpha + 1..window.beta).contains(&score)
                {
                    own.clear();
                    own.extend([next.action].iter().chain(&*reply));
                }
            }
            if score >= window.beta {
                if depth > 0 && self.techniques.history {
                    self.ordering.reward((seat, ply), &self.waiting[first..=index], depth);
                }
                break;
            }
        }
        self.waiting.truncate(first);
        Ok(best)
    }

    /// How much less deeply to look at a quiet action that comes after `tried` others.
    pub fn reduction(&self, ply: usize, depth: i32, tried: usize, extra: i32) -> i32 {
        let is_calm = || self.evaluator.can_stand_pat(self.rules, self.line[ply].position());
        if depth < 2 || tried < 2 || !is_calm() {
            return 0;
        }
        let by_logarithms = ((depth + 1).ilog2() * (tried + 1).ilog2()) as i32 / 3;
        (by_logarithms + extra).clamp(0, depth - 1)
    }
}

/// What is known before a node's actions are tried.
#[derive(Clone, Copy, Default)]
struct Start {
    /// Past the horizon: the score of doing nothing, if the seat can afford that.
    floor: Option<i32>,
    /// The action that was best last time.
    remembered: Option<Action>,
    /// Whether nothing is forced.
    is_calm: bool,
    /// After how many actions the quiet ones are left out.
    most_tried: Option<usize>,
}

/// An evaluation, as corrected by what a shallower search has found.
fn within_bound(estimate: i32, entry: Entry) -> i32 {
    match (entry.bound, i32::from(entry.score)) {
        (_, score) if score.abs() >= DECIDED => estimate,
        (Bound::Exact, score) => score,
        (Bound::AtLeast, score) => estimate.max(score),
        (Bound::AtMost, score) => estimate.min(score),
    }
}

pub(super) fn score_of(outcome: Outcome, seat: Seat, ply: usize) -> i32 {
    outcome.returns()[seat].signum() * (WIN - ply as i32)
}

/// Counts a decided score's distance from `plies` further down, as the table stores it.
fn move_origin(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
