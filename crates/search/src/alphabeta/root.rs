//! The root of a search, whose children are whole moves.

use std::time::Duration;

use boardhouse_core::{Action, Rules, Seat, Turn};

use super::transpositions::TranspositionTable;
use super::worker::{DECIDED, WIN, Window, Worker, score_of};
use crate::mate::MateSearch;
use crate::meter::Halt;
use crate::moves::{RootMove, rescore, sort_by_score};
use crate::{Analysis, Evaluator, Limits, Line, MAX_DEPTH, Threads, progress};

/// Half the width of the first aspiration window.
const ASPIRATION: i32 = 20;
/// What the first depth may spend whatever the limits are. Only composed positions need more.
const FIRST_DEPTH_NODES: u64 = 10_000;
const FIRST_DEPTH_TIME: Duration = Duration::from_millis(10);
/// A selective search first looks for every win in so many moves, which in chess takes about two
/// thousand nodes. With a limit below `NODES_FOR_MATE_SEARCH` it cannot afford that.
const SHORT_MATE: u8 = 2;
const NODES_FOR_MATE_SEARCH: u64 = 20_000;
/// A search is shared once it has visited so many nodes, which take longer than waking a thread.
const NODES_ALONE: u64 = 1_000;

impl<R: Rules, E: Evaluator<R>> Worker<'_, R, E> {
    /// Iterative deepening. However it ends, the first moves are the best ones known.
    pub fn deepen(
        &mut self,
        threads: &Threads,
        helpers: &mut [Self],
        moves: &mut [RootMove],
        limits: &Limits,
    ) -> Result<(), Halt> {
        let seat = self.states[0].turn().seat().expect("a seat is to act");
        let (lines, deepest) = (limits.lines.min(moves.len()), limits.depth.unwrap_or(MAX_DEPTH));
        let seeks_mates = self.techniques.reductions
            && deepest >= 2 * SHORT_MATE - 1
            && limits.nodes.is_none_or(|nodes| nodes >= NODES_FOR_MATE_SEARCH);
        if seeks_mates && self.find_mates(moves, lines, SHORT_MATE) == Err(Halt::Interrupted) {
            return Err(Halt::Interrupted);
        }
        let mates = moves.iter().take_while(|found| found.score >= DECIDED).count();
        if mates == lines {
            return Ok(());
        }
        for depth in 1..=deepest {
            let (open, wanted) = (&mut moves[mates..], lines - mates);
            match depth {
                1 => self.search_first_depth(seat, open, wanted)?,
                _ => rescore(open, wanted, |open| {
                    self.with_helpers(threads, helpers, open, |worker, open| {
                        worker.search_root(seat, open, wanted, depth.into())
                    })
                })?,
            }
            self.depth_reached = depth.into();
            progress::tell(|| self.analysis(moves, limits));
            let asked = limits.mate.map_or(0, |within| 2 * i32::from(within));
            if moves[..lines].iter().all(|found| WIN - found.score < asked) {
                return Ok(());
            }
            // A deeper search would find no result nearer than these.
            if moves[..lines].iter().all(|found| WIN - found.score.abs() <= depth.into()) {
                break;
            }
        }
        limits.mate.map_or(Ok(()), |within| self.find_mates(moves, lines, within))
    }

    /// The first of the root's moves, as far as they have been searched.
    pub fn analysis(&self, moves: &[RootMove], limits: &Limits) -> Analysis<Action> {
        let line = |RootMove { actions, reply, score, nodes }: &RootMove| {
            let (moves, lead) = ([&actions[..], reply].concat(), f64::from(*score) / 100.0);
            let line = match score.abs() {
                DECIDED.. => Line::proven(moves, lead.signum()),
                _ => Line::leading_by(moves, lead, self.evaluator.clear_lead()),
            };
            line.with_visits(*nodes)
        };
        let searched = moves.iter().take(limits.lines).take_while(|found| found.nodes > 0);
        let mut lines: Vec<_> = searched.map(line).collect();
        if lines.is_empty() {
            // A move is needed all the same. It has no score and no visits.
            lines.push(Line { score: None, ..line(&moves[0]) });
        }
        Analysis { lines, nodes: self.meter.visited, depth: self.depth_reached }
    }

    /// Has every thread `search` its own copy of the moves, and takes those of the first to end.
    fn with_helpers(
        &mut self,
        threads: &Threads,
        helpers: &mut [Self],
        moves: &mut [RootMove],
        search: impl Fn(&mut Self, &mut [RootMove]) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt> {
        if helpers.is_empty() || self.meter.visited < NODES_ALONE {
            return search(self, moves);
        }
        for helper in &mut *helpers {
            // A depth takes about as many nodes as all before it, and stores fewer than half.
            *helper.table = self.table.share(self.meter.visited as usize / 2);
            helper.depth_reached = self.depth_reached;
        }
        let first = threads.first_answer(self, helpers, |worker| {
            let mut own = moves.to_vec();
            Some((search(worker, &mut own), own))
        });
        for helper in helpers {
            self.table.join(std::mem::replace(helper.table, TranspositionTable::new(0)));
        }
        let (ended, found) = first?.expect("each thread answers");
        moves.clone_from_slice(&found);
        ended
    }

    /// Brings up to `lines` moves that force a win `within` so many to the front, quickest first.
    fn find_mates(&mut self, moves: &mut [RootMove], lines: usize, within: u8) -> Result<(), Halt> {
        let (mut search, mut mates) = (MateSearch::new(self.rules, &self.states[0]), 0);
        for left in 0..within {
            let first_open = mates;
            for index in first_open..moves.len() {
                let (found, before) = (&mut moves[index], self.meter.visited);
                self.play_from_root(&found.actions);
                let Some(reply) = search.winning_line(&self.states[1], left, &mut self.meter)?
                else {
                    continue;
                };
                found.nodes += self.meter.visited - before;
                (found.score, found.reply) = (WIN - 1 - reply.len() as i32, reply);
                moves[mates..=index].rotate_right(1);
                mates += 1;
                if mates == lines {
                    self.depth_reached = self.depth_reached.max(2 * u32::from(left) + 1);
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Searches to depth 1 in the order of the static evaluation, beyond small limits.
    fn search_first_depth(
        &mut self,
        seat: Seat,
        moves: &mut [RootMove],
        lines: usize,
    ) -> Result<(), Halt> {
        let budget = self.meter.budget;
        self.meter.allow(FIRST_DEPTH_NODES, FIRST_DEPTH_TIME);
        for index in 0..moves.len() {
            self.play_from_root(&moves[index].actions);
            moves[index].score = match self.states[1].turn() {
                Turn::Over(outcome) => score_of(outcome, seat, 1),
                _ => self.evaluate(seat, 1),
            };
            self.meter.poll().inspect_err(|_| sort_by_score(&mut moves[..=index]))?;
        }
        sort_by_score(moves);
        self.search_root(seat, moves, lines, 1)?;
        self.meter.budget = budget;
        Ok(())
    }

    /// Searches the root's moves. The best `lines` of them get their exact scores.
    fn search_root(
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
                self.aspiration_search(seat, depth - 1, found.score)?
            };
            found.nodes += self.meter.visited - before;
            if score > alpha {
                found.score = score;
                found.reply.clone_from(&self.pv[1]);
                let place = moves[..index.min(lines)].partition_point(|best| best.score >= score);
                moves[place..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score of the move that has been played from the root. The first window lies around
    /// the `expected` one.
    fn aspiration_search(&mut self, seat: Seat, depth: i32, expected: i32) -> Result<i32, Halt> {
        let has_window = self.techniques.aspiration && depth >= 4 && expected.abs() < DECIDED;
        let mut margin = if has_window { ASPIRATION } else { 2 * WIN + 1 };
        let mut window = Window { alpha: expected - margin, beta: expected + margin };
        loop {
            margin *= 3;
            match self.score(seat, 1, depth, window)? {
                score if score <= window.alpha => window.alpha = score - margin,
                score if score >= window.beta => window.beta = score + margin,
                score => return Ok(score),
            }
            margin = margin.min(WIN);
        }
    }

    fn is_quiet(&self, root_move: &RootMove) -> bool {
        let root = self.states[0].position();
        self.evaluator.can_stand_pat(self.rules, root)
            && self.evaluator.tactical_score(self.rules, root, root_move.actions[0]) <= 0
    }

    fn play_from_root(&mut self, actions: &[Action]) {
        self.step(0, actions[0]);
        for &action in &actions[1..] {
            self.states[1].advance(self.rules, action);
        }
    }
}
