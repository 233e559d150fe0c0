//! The root of a search, whose children are whole moves.

use boardhouse_core::{Action, Rules, Seat, Turn};

use super::tree::{DECIDED, Tree, WIN, Window, score_of};
use crate::meter::Halt;
use crate::moves::{RootMove, rescore, sort_by_score};
use crate::{Analysis, Evaluator, Limits, Line, MAX_DEPTH, progress};

/// How far a score is first expected to lie from that of the depth before.
const ASPIRATION: i32 = 20;
/// How many moves are glanced at however short the time is. Only composed positions have more.
const ALWAYS_GLANCED: usize = 256;

impl<R: Rules, E: Evaluator<R>> Tree<'_, R, E> {
    /// Searches deeper and deeper. However it ends, the first moves are the best ones known.
    pub fn deepen(&mut self, moves: &mut [RootMove], limits: &Limits) -> Result<(), Halt> {
        let seat = self.line[0].turn().seat().expect("a seat is to act");
        let lines = limits.lines.min(moves.len());
        self.sort_at_a_glance(seat, moves)?;
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH) {
            rescore(moves, lines, |moves| {
                self.bring_best_to_front(seat, moves, lines, depth.into())
            })?;
            self.depth_reached = depth.into();
            progress::tell(|| self.analysis(moves, limits));
            // A deeper search would find no result nearer than these.
            if moves[..lines].iter().all(|found| WIN - found.score.abs() <= depth.into()) {
                break;
            }
        }
        Ok(())
    }

    /// What is known of the first of the root's moves.
    pub fn analysis(&self, moves: &[RootMove], limits: &Limits) -> Analysis<Action> {
        let line = |RootMove { actions, reply, score, nodes }: &RootMove| {
            let (moves, lead) = ([&actions[..], reply].concat(), f64::from(*score) / 100.0);
            let line = match score.abs() {
                DECIDED.. => Line::proven(moves, lead.signum()),
                _ => Line::leading_by(moves, lead, self.evaluator.clear_lead()),
            };
            line.with_visits(*nodes)
        };
        let lines = moves.iter().take(limits.lines).map(line).collect();
        Analysis { lines, nodes: self.meter.visited, depth: self.depth_reached }
    }

    /// Orders the root's moves by how they look, which decides if even depth 1 is too costly.
    fn sort_at_a_glance(&mut self, seat: Seat, moves: &mut [RootMove]) -> Result<(), Halt> {
        for (index, found) in moves.iter_mut().enumerate() {
            match self.meter.poll() {
                Err(Halt::Spent) if index < ALWAYS_GLANCED => {}
                polled => polled?,
            }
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
            let found = &mut moves[index];
            self.play_from_root(&found.actions);
            let score = if is_late {
                let may_reduce = self.techniques.reductions && self.is_quiet(found);
                let less = if may_reduce { self.reduction(1, depth - 1, index, -1) } else { 0 };
                self.score_child(seat, 1, depth - 1, Window { alpha, ..Window::ALL }, Some(less))?
            } else {
                self.exact_score(seat, depth - 1, found.score)?
            };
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

    /// The score of the move that has been played from the root. A right `guess` makes it cheaper.
    fn exact_score(&mut self, seat: Seat, depth: i32, guess: i32) -> Result<i32, Halt> {
        let is_guessed = self.techniques.aspiration && depth >= 4 && guess.abs() < DECIDED;
        let mut reach = if is_guessed { ASPIRATION } else { 2 * WIN + 1 };
        let mut window = Window { alpha: guess - reach, beta: guess + reach };
        loop {
            reach *= 3;
            match self.score(seat, 1, depth, window)? {
                score if score <= window.alpha => window.alpha = score - reach,
                score if score >= window.beta => window.beta = score + reach,
                score => return Ok(score),
            }
            reach = reach.min(WIN);
        }
    }

    fn is_quiet(&self, root_move: &RootMove) -> bool {
        let root = self.line[0].position();
        self.evaluator.can_stand_pat(self.rules, root)
            && self.evaluator.urgency(self.rules, root, root_move.actions[0]) <= 0
    }

    fn play_from_root(&mut self, actions: &[Action]) {
        self.step(0, actions[0]);
        for &action in &actions[1..] {
            self.line[1].advance(self.rules, action);
        }
    }
}
