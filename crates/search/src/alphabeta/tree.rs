//! One search, to ever greater depths.
//!
//! A *ply* here is one action or roll, and *depth* counts whole moves. At depth zero and below
//! only urgent actions are searched, until the position is quiet.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::mem::take;

use boardhouse_core::{Action, Evaluate, Outcome, Progress, Seat, State, Turn};
use foldhash::quality::FixedState;

use super::ordering::{Ordering, Ranked, take_best};
use super::table::{Bound, Entry, Table};
use crate::meter::{Halt, Meter};

/// The score of a win at the root. One that is further off scores a point less for each ply.
const WIN: i32 = 1_000_000;
const MAX_PLY: usize = 200;
const DECIDED: i32 = WIN - MAX_PLY as i32;
/// How many moves past the horizon an exchange is followed.
const QUIESCENCE_MOVES: i32 = 10;

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    const ALL: Window = Window { alpha: -i32::MAX, beta: i32::MAX };

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Asks only whether a score is above `alpha`, which is much cheaper to answer.
    fn narrowed(self) -> Window {
        Window { beta: self.alpha + 1, ..self }
    }
}

pub(super) struct Tree<'a, R: Evaluate> {
    rules: &'a R,
    /// The state at each ply of the current line.
    line: Vec<State<R>>,
    /// The actions of every node on the line, end to end.
    waiting: Vec<Ranked>,
    table: Table,
    ordering: Ordering,
    meter: Meter,
    reduces_late_moves: bool,
}

impl<'a, R: Evaluate> Tree<'a, R> {
    pub fn new(rules: &'a R, root: &State<R>, meter: Meter, is_selective: bool) -> Self {
        Tree {
            rules,
            line: vec![root.clone()],
            waiting: Vec::new(),
            table: Table::new(),
            ordering: Ordering::new(rules.num_actions(), MAX_PLY),
            meter,
            reduces_late_moves: is_selective && !rules.has_chance(),
        }
    }

    /// Searches deeper and deeper. However it ends, the first move is the best one known.
    pub fn deepen(&mut self, seat: Seat, moves: &mut [Vec<Action>], last: i32) -> Result<(), Halt> {
        self.sort_at_a_glance(seat, moves)?;
        for depth in 1..=last {
            let score = self.bring_best_to_front(seat, moves, depth)?;
            if self.is_final(score, depth) {
                break;
            }
        }
        Ok(())
    }

    /// Orders the root's moves by how they look, which decides if even depth 1 is too costly.
    fn sort_at_a_glance(&mut self, seat: Seat, moves: &mut [Vec<Action>]) -> Result<(), Halt> {
        let mut looks = Vec::with_capacity(moves.len());
        for actions in moves.iter() {
            self.meter.poll()?;
            self.play_from_root(actions);
            looks.push(match self.line[1].turn() {
                Turn::Over(outcome) => self.score_of(outcome, seat, 1),
                _ => self.rules.evaluate(self.line[1].position(), seat),
            });
        }
        let mut ranked: Vec<_> = looks.into_iter().zip(moves.iter_mut().map(take)).collect();
        ranked.sort_by_key(|&(look, _)| Reverse(look));
        moves.iter_mut().zip(ranked).for_each(|(slot, (_, actions))| *slot = actions);
        Ok(())
    }

    /// Searches the root's moves and gives the best score.
    fn bring_best_to_front(
        &mut self,
        seat: Seat,
        moves: &mut [Vec<Action>],
        depth: i32,
    ) -> Result<i32, Halt> {
        let mut window = Window::ALL;
        for index in 0..moves.len() {
            self.play_from_root(&moves[index]);
            let score = self.score_child(seat, 1, depth - 1, window, (index > 0).then_some(0))?;
            if score > window.alpha {
                window.alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(window.alpha)
    }

    /// Whether `score` is a result so near that a deeper search would find none nearer.
    fn is_final(&self, score: i32, depth: i32) -> bool {
        !self.rules.has_chance() && WIN - score.abs() <= depth
    }

    fn play_from_root(&mut self, actions: &[Action]) {
        self.step(0, actions[0]);
        for &action in &actions[1..] {
            self.line[1].advance(self.rules, action);
        }
    }

    /// Puts the result of `action` at `ply` on the next ply.
    #[inline]
    fn step(&mut self, ply: usize, action: Action) -> Progress {
        if let [state, next, ..] = &mut self.line[ply..] {
            next.clone_from(state);
        } else {
            self.line.push(self.line[ply].clone());
        }
        self.line[ply + 1].advance(self.rules, action)
    }

    /// Scores a child. One that is expected to be no better than its elders has a `reduction`: it
    /// is first asked only that, at less depth.
    #[inline]
    fn score_child(
        &mut self,
        seat: Seat,
        ply: usize,
        depth: i32,
        window: Window,
        reduction: Option<i32>,
    ) -> Result<i32, Halt> {
        // An average over dice is exact whatever the window, so asking twice would gain nothing.
        if let Some(reduction) = reduction.filter(|_| !self.rules.has_chance()) {
            let score = self.score(seat, ply, depth - reduction, window.narrowed())?;
            if score <= window.alpha || (score >= window.beta && reduction == 0) {
                return Ok(score);
            }
        }
        self.score(seat, ply, depth, window)
    }

    /// The score of the state at `ply` for `seat`, whoever is to act there.
    fn score(&mut self, seat: Seat, ply: usize, depth: i32, window: Window) -> Result<i32, Halt> {
        self.meter.count(1)?;
        let state = &self.line[ply];
        if let Some(outcome) = self.outcome(state) {
            return Ok(self.score_of(outcome, seat, ply));
        }
        let may_go_on = ply < MAX_PLY && (depth > -QUIESCENCE_MOVES || state.is_mid_move());
        let steady = self.rules.steady_action(state.position());
        if let Some(action) = steady.filter(|_| may_go_on && depth > 0) {
            self.step(ply, action);
            return self.score(seat, ply + 1, depth, window);
        }
        match state.turn() {
            Turn::Seat(actor) if may_go_on && actor == seat => {
                self.decide(seat, ply, depth, window)
            }
            Turn::Seat(actor) if may_go_on => {
                Ok(-self.decide(actor, ply, depth, window.for_opponent())?)
            }
            Turn::Chance if may_go_on && depth > 0 => self.average(seat, ply, depth),
            _ => Ok(self.rules.evaluate(state.position(), seat)),
        }
    }

    fn outcome(&self, state: &State<R>) -> Option<Outcome> {
        match state.turn() {
            Turn::Over(outcome) => Some(outcome),
            // Whoever could repeat a position once can do it until the rules end the game.
            _ if state.occurrences() > 1 => self.rules.adjudicate(state.position(), u8::MAX),
            _ => None,
        }
    }

    fn score_of(&self, outcome: Outcome, seat: Seat, ply: usize) -> i32 {
        if self.rules.has_chance() {
            // Results are averaged with estimates here, so both must be on one scale.
            return self.rules.evaluate(self.line[ply].position(), seat);
        }
        outcome.returns()[seat].signum() * (WIN - ply as i32)
    }

    fn average(&mut self, seat: Seat, ply: usize, depth: i32) -> Result<i32, Halt> {
        let (mut sum, mut total_weight) = (0, 0);
        for index in 0..self.line[ply].actions().len() {
            let outcome = self.line[ply].actions()[index];
            let weight = i64::from(self.rules.chance_weight(self.line[ply].position(), outcome));
            self.step(ply, outcome);
            sum += weight * i64::from(self.score(seat, ply + 1, depth, Window::ALL)?);
            total_weight += weight;
        }
        Ok((sum / total_weight) as i32)
    }

    /// The score of the best action of `seat`, which is to act.
    fn decide(&mut self, seat: Seat, ply: usize, depth: i32, window: Window) -> Result<i32, Halt> {
        let state = &self.line[ply];
        let is_calm = !state.is_mid_move() && self.rules.can_stand_pat(state.position());
        if depth <= 0 {
            let floor = is_calm.then(|| self.rules.evaluate(state.position(), seat));
            return match floor {
                Some(floor) if floor >= window.beta => Ok(floor),
                _ => Ok(self.try_actions(seat, ply, depth, window, Start::Floor(floor))?.0),
            };
        }
        // The repetition key leaves out the draw counters, so that more lines meet.
        let key = match state.keys().last() {
            Some(&key) if !state.is_mid_move() => key,
            _ => FixedState::default().hash_one(state.position()),
        };
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth) {
            let score = move_origin(entry.score, -(ply as i32));
            match entry.bound {
                Bound::AtLeast if score < window.beta => {}
                Bound::AtMost if score > window.alpha => {}
                _ => return Ok(score),
            }
        }
        let start = Start::Full { remembered: known.map(|entry| entry.best), is_calm };
        let (score, best) = self.try_actions(seat, ply, depth, window, start)?;
        let bound = match score {
            _ if score >= window.beta => Bound::AtLeast,
            _ if score <= window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let stored = move_origin(score, ply as i32);
        self.table.insert(Entry { key, score: stored, best, depth: depth as u8, bound });
        Ok(score)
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
        let (floor, remembered, may_reduce) = match start {
            Start::Floor(floor) => (floor, None, false),
            Start::Full { remembered, is_calm } => {
                (None, remembered, is_calm && self.reduces_late_moves)
            }
        };
        let (state, first) = (&self.line[ply], self.waiting.len());
        for &action in state.actions() {
            let urgency = self.rules.urgency(state.position(), action);
            if urgency > 0 || floor.is_none() {
                self.waiting.push(self.ordering.rank((seat, ply), action, urgency, remembered));
            }
        }
        // A forced move costs no depth, unless dice follow and make it as costly as any.
        let is_free = depth > 0
            && state.actions().len() == 1
            && !state.is_mid_move()
            && !self.rules.has_chance();
        let mut best = (floor.unwrap_or(Window::ALL.alpha), state.actions()[0]);
        for index in first..self.waiting.len() {
            window.alpha = window.alpha.max(best.0);
            let next = take_best(&mut self.waiting[index..]);
            let ends_move = self.step(ply, next.action) != Progress::MidMove;
            let left = depth - i32::from(ends_move && !is_free);
            let reduction = match index - first {
                _ if depth <= 0 => None,
                0 => None,
                tried if may_reduce && next.is_quiet() => {
                    Some(self.reduction(ply + 1, left, tried))
                }
                _ => Some(0),
            };
            let score = self.score_child(seat, ply + 1, left, window, reduction)?;
            if score > best.0 {
                best = (score, next.action);
            }
            if score >= window.beta {
                if depth > 0 {
                    self.ordering.reward((seat, ply), &self.waiting[first..=index], depth);
                }
                break;
            }
        }
        self.waiting.truncate(first);
        Ok(best)
    }

    /// How much less deeply to look at a quiet action that comes after `tried` others.
    fn reduction(&self, ply: usize, depth: i32, tried: usize) -> i32 {
        if depth < 2 || tried < 3 || !self.rules.can_stand_pat(self.line[ply].position()) {
            return 0;
        }
        if depth >= 4 && tried >= 8 { 2 } else { 1 }
    }
}

/// What is known before a node's actions are tried.
#[derive(Clone, Copy)]
enum Start {
    /// Past the horizon: the score of doing nothing, if the seat can afford that.
    Floor(Option<i32>),
    /// Before it: the action that was best last time, and whether nothing is forced.
    Full { remembered: Option<Action>, is_calm: bool },
}

/// Counts a decided score's distance from `plies` further down, as the table stores it.
fn move_origin(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
