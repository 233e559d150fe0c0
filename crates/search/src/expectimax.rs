//! Search over dice by iterative deepening: the best move of each roll, averaged over the rolls.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use boardhouse_core::{Action, List, Random, Result, Rules, Seat, State, Turn};

use crate::meter::{Halt, Meter, unless_interrupted};
use crate::moves::{RootMove, rescore, shuffled_moves, sort_by_score};
use crate::{Analysis, Evaluator, Limits, Line, MAX_DEPTH, POINT, Threads};

/// At the root of a selective search, how many moves go on to each depth from the second, and how
/// far behind the best they may be.
const MOVE_FILTERS: [(usize, i32); 2] = [(8, POINT * 16 / 100), (3, POINT * 5 / 100)];

/// A search of every roll. Once a piece has moved, the stakes are taken to stay as they are.
#[derive(Clone, Debug, Default)]
pub struct Expectimax {
    /// Whether only the moves that look best are followed: a few at the root, and one elsewhere.
    pub is_selective: bool,
    /// They share out the root's moves.
    pub threads: Threads,
}

impl Expectimax {
    /// Finds the best moves. `evaluator` is asked where a roll or a choice of stakes is due.
    pub fn search<R: Rules>(
        &self,
        rules: &R,
        evaluator: impl Evaluator<R>,
        state: &State<R>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Analysis<Action>> {
        let mut moves: Vec<_> =
            shuffled_moves(rules, state, random).into_iter().map(RootMove::new).collect();
        // So that every move has a score, the limits apply from the second depth on.
        let meter = Meter::start(rules, &Limits::new());
        let is_selective = self.is_selective;
        let mut lookahead =
            Lookahead { rules, evaluator, is_selective, meter, listed: List::new() };
        let limited = Meter::start(rules, limits);
        let mut helpers: Vec<_> = (0..self.threads.helpers()).map(|_| lookahead.clone()).collect();
        unless_interrupted(lookahead.score_moves(&self.threads, &mut [], state, &mut moves, 1))?;
        let (first_nodes, mut depth) =
            (std::mem::replace(&mut lookahead.meter, limited).visited, 1);
        let mut kept = moves.len();
        let is_about_stakes = rules.stakes_keeping_action(state.position()).is_some();
        unless_interrupted((2..=limits.depth.unwrap_or(MAX_DEPTH)).try_for_each(|next| {
            if is_selective && !is_about_stakes {
                let (most, behind) = MOVE_FILTERS[usize::from(next > 2)];
                let close = moves[..kept].partition_point(|it| it.score + behind >= moves[0].score);
                kept = close.min(most).max(limits.lines).min(kept);
            }
            rescore(&mut moves[..kept], limits.lines, |moves| {
                lookahead.score_moves(&self.threads, &mut helpers, state, moves, next)
            })
            .map(|()| depth = next.into())
        }))?;
        let line = |found: RootMove| {
            let equity = f64::from(found.score) / f64::from(POINT);
            let value = equity / f64::from(rules.max_return());
            Line { score: Some(equity), visits: found.nodes, ..Line::new(found.actions, value) }
        };
        let lines = moves.into_iter().take(limits.lines).map(line).collect();
        Ok(Analysis { lines, nodes: first_nodes + lookahead.meter.visited, depth })
    }
}

#[derive(Clone)]
struct Lookahead<'a, R, E> {
    rules: &'a R,
    evaluator: E,
    is_selective: bool,
    meter: Meter,
    /// What the last call of `expand` listed.
    listed: List<Action>,
}

impl<R, E> AsMut<Meter> for Lookahead<'_, R, E> {
    fn as_mut(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<R: Rules, E: Evaluator<R>> Lookahead<'_, R, E> {
    /// Scores the root's moves. However it ends, the first is then the best one known.
    fn score_moves(
        &mut self,
        threads: &Threads,
        helpers: &mut [Self],
        root: &State<R>,
        moves: &mut [RootMove],
        depth: u8,
    ) -> Result<(), Halt> {
        let seat = root.turn().seat().expect("a seat is to act");
        let stakes_are_open = self.rules.stakes_keeping_action(root.position()).is_some();
        let (next, results) = (AtomicUsize::new(0), vec![OnceLock::new(); moves.len()]);
        let halt = threads.first_answer(self, helpers, |lookahead| {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let (mut at, before) = (*root.position(), lookahead.meter.visited);
                for &action in &moves.get(index)?.actions {
                    lookahead.rules.apply(&mut at, action);
                }
                match lookahead.score(&at, seat, depth - 1, stakes_are_open) {
                    Ok(score) => {
                        results[index].get_or_init(|| (score, lookahead.meter.visited - before))
                    }
                    Err(halt) => return Some(halt),
                };
            }
        })?;
        let mut scored = 0;
        for (found, &(score, nodes)) in
            moves.iter_mut().zip(results.iter().map_while(OnceLock::get))
        {
            (found.score, found.nodes) = (score, found.nodes + nodes);
            scored += 1;
        }
        sort_by_score(&mut moves[..scored]);
        halt.map_or(Ok(()), Err)
    }

    /// The score for `seat`, whoever is to act, with `depth` moves to go.
    fn score(
        &mut self,
        at: &R::Position,
        seat: Seat,
        depth: u8,
        stakes_are_open: bool,
    ) -> Result<i32, Halt> {
        self.meter.count(1)?;
        let keeps_stakes = self.rules.stakes_keeping_action(at);
        match (self.rules.expand(at, &mut self.listed), keeps_stakes) {
            (Turn::Over(outcome), _) => Ok(outcome.returns()[seat] * POINT),
            (Turn::Seat(actor), Some(_)) if stakes_are_open => {
                self.best(at, [actor, seat], depth, true)
            }
            _ if depth == 0 => Ok(self.evaluator.evaluate(self.rules, at, seat)),
            (Turn::Seat(_), Some(action)) => {
                self.score(&self.after(at, action), seat, depth, false)
            }
            (Turn::Seat(actor), None) => self.best(at, [actor, seat], depth - 1, false),
            (Turn::Chance, _) => {
                let (mut sum, mut total_weight) = (0, 0);
                for &outcome in &self.listed.clone() {
                    let weight = i64::from(self.rules.chance_weight(at, outcome));
                    let score = self.score(&self.after(at, outcome), seat, depth, false)?;
                    (sum, total_weight) = (sum + weight * i64::from(score), total_weight + weight);
                }
                Ok((sum / total_weight) as i32)
            }
        }
    }

    /// The score for `seat` after `actor`'s best move.
    fn best(
        &mut self,
        at: &R::Position,
        [actor, seat]: [Seat; 2],
        depth: u8,
        stakes_are_open: bool,
    ) -> Result<i32, Halt> {
        let picks_statically = self.is_selective && depth > 0 && !stakes_are_open;
        let mut best = Ok((i32::MIN, *at));
        self.rules.successors(at, &mut |_, result| {
            best = best.and_then(|best| {
                let score = self.score(
                    result,
                    actor,
                    if picks_statically { 0 } else { depth },
                    stakes_are_open,
                )?;
                Ok(if score > best.0 { (score, *result) } else { best })
            });
        });
        let (score, result) = best?;
        let score =
            if picks_statically { self.score(&result, actor, depth, false)? } else { score };
        Ok(if actor == seat { score } else { -score })
    }

    fn after(&self, at: &R::Position, action: Action) -> R::Position {
        let mut next = *at;
        self.rules.apply(&mut next, action);
        next
    }
}
