//! One search, to ever greater depths.
//!
//! A *ply* here is one action, and *depth* counts whole moves. At depth zero and below
//! only urgent actions are searched, until the position is quiet.

use std::hash::BuildHasher;

use boardhouse_core::{Action, Outcome, Progress, Rules, Seat, State, Turn};
use foldhash::quality::FixedState;

use super::AlphaBeta;
use super::ordering::{Ordering, Ranked, take_best};
use super::transpositions::{Bound, Entry, TranspositionTable};
use crate::meter::{Halt, Meter};
use crate::moves::{RootMove, sort_by_score};
use crate::{Evaluator, Limits, MAX_DEPTH};

/// The score of a win at the root. One that is further off scores a point less for each ply.
const WIN: i32 = 1_000_000;
const MAX_PLY: usize = 200;
pub(super) const DECIDED: i32 = WIN - MAX_PLY as i32;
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

pub(super) struct Tree<'a, R: Rules, E> {
    rules: &'a R,
    evaluator: &'a mut E,
    is_selective: bool,
    /// The state at each ply of the current line.
    line: Vec<State<R>>,
    /// The best play that has been found from each ply.
    best_play: Vec<Vec<Action>>,
    /// The actions of every node on the line, end to end.
    waiting: Vec<Ranked>,
    table: TranspositionTable,
    ordering: Ordering,
    pub meter: Meter,
    pub depth_reached: u32,
}

impl<'a, R: Rules, E: Evaluator<R>> Tree<'a, R, E> {
    pub fn new(rules: &'a R, root: &State<R>, search: &'a mut AlphaBeta<E>, meter: Meter) -> Self {
        Tree {
            rules,
            evaluator: &mut search.evaluator,
            is_selective: search.is_selective,
            line: vec![root.clone()],
            best_play: vec![Vec::new()],
            waiting: Vec::new(),
            table: TranspositionTable::new(),
            ordering: Ordering::new(rules.num_actions(), MAX_PLY),
            meter,
            depth_reached: 0,
        }
    }

    /// Searches deeper and deeper. However it ends, the first moves are the best ones known.
    pub fn deepen(&mut self, moves: &mut [RootMove], limits: &Limits) -> Result<(), Halt> {
        let seat = self.line[0].turn().seat().expect("a seat is to act");
        let lines = limits.lines.min(moves.len());
        self.sort_at_a_glance(seat, moves)?;
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH) {
            self.bring_best_to_front(seat, moves, lines, depth.into())?;
            self.depth_reached = depth.into();
            // A deeper search would find no result nearer than these.
            if moves[..lines].iter().all(|found| WIN - found.score.abs() <= depth.into()) {
                break;
            }
        }
        Ok(())
    }

    /// Orders the root's moves by how they look, which decides if even depth 1 is too costly.
    fn sort_at_a_glance(&mut self, seat: Seat, moves: &mut [RootMove]) -> Result<(), Halt> {
        for found in moves.iter_mut() {
            self.meter.poll()?;
            self.play_from_root(&found.actions);
            found.score = match self.line[1].turn() {
                Turn::Over(outcome) => score_of(outcome, seat, 1),
                _ => self.evaluator.evaluate(self.rules, self.line[1].position(), seat),
            };
        }
        sort_by_score(moves);
        Ok(())
    }

    /// Searches the root's moves. The best `lines` of them get their exact scores.
    fn bring_best_to_front(
        &mut self,
        seat: Seat,
        moves: &mut [RootMove],
        lines: usize,
        depth: i32,
    ) -> Result<(), Halt> {
        for index in 0..moves.len() {
            let (is_late, before) = (index >= lines, self.meter.visited);
            let alpha = if is_late { moves[lines - 1].score } else { Window::ALL.alpha };
            let (window, found) = (Window { alpha, ..Window::ALL }, &mut moves[index]);
            self.play_from_root(&found.actions);
            let score = self.score_child(seat, 1, depth - 1, window, is_late.then_some(0))?;
            found.nodes += self.meter.visited - before;
            if score > alpha {
                found.score = score;
                found.reply.clone_from(&self.best_play[1]);
                let place = moves[..index.min(lines)].partition_point(|best| best.score >= score);
                moves[place..=index].rotate_right(1);
            }
        }
        Ok(())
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
            self.best_play.push(Vec::new());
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
        if let Some(reduction) = reduction {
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
        self.best_play[ply].clear();
        let state = &self.line[ply];
        if let Some(outcome) = self.outcome(state) {
            return Ok(score_of(outcome, seat, ply));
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

    fn outcome(&self, state: &State<R>) -> Option<Outcome> {
        match state.turn() {
            Turn::Over(outcome) => Some(outcome),
            // Whoever could repeat a position once can do it until the rules end the game.
            _ if state.occurrences() > 1 => self.rules.adjudicate(state.position(), u8::MAX),
            _ => None,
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
                // Its line is wanted too, which the table does not hold.
                _ if (window.alpha + 1..window.beta).contains(&score) => {}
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
            Start::Full { remembered, is_calm } => (None, remembered, is_calm && self.is_selective),
        };
        let (state, first) = (&self.line[ply], self.waiting.len());
        for &action in state.actions() {
            let urgency = self.evaluator.urgency(self.rules, state.position(), action);
            if urgency > 0 || floor.is_none() {
                self.waiting.push(self.ordering.rank((seat, ply), action, urgency, remembered));
            }
        }
        // A forced move costs no depth.
        let is_free = depth > 0 && state.actions().len() == 1 && !state.is_mid_move();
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
                if let [own, reply, ..] = &mut self.best_play[ply..]
                    && (window.alpha + 1..window.beta).contains(&score)
                {
                    own.clear();
                    own.extend([next.action].iter().chain(&*reply));
                }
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
        if depth < 2
            || tried < 3
            || !self.evaluator.can_stand_pat(self.rules, self.line[ply].position())
        {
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

fn score_of(outcome: Outcome, seat: Seat, ply: usize) -> i32 {
    outcome.returns()[seat].signum() * (WIN - ply as i32)
}

/// Counts a decided score's distance from `plies` further down, as the table stores it.
fn move_origin(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + score.signum() * plies } else { score }
}
