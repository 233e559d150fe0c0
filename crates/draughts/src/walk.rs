//! Puts actions together into whole moves.

use std::hash::Hash;

use boardhouse_core::{Action, List, Progress, Stepping};
use rustc_hash::FxHashSet;

use crate::compiled::Compiled;
use crate::geometry::Act;
use crate::lookahead::Lookahead;
use crate::{Draughts, Position};

/// A depth-first walk through the legal actions of one move, in the order of the squares' names.
///
/// A route carries a note, `N`. Where routes meet with equal notes only the first goes on, so the
/// work is bounded by the positions in mid-move and not by the far more numerous routes.
pub(crate) struct Walk<'a, N> {
    draughts: &'a Draughts,
    lookahead: Lookahead<'a, Compiled>,
    /// The actions of every position on the current route, as a stack.
    choices: List<Action>,
    route: Vec<Action>,
    seen: FxHashSet<(Position, N)>,
}

impl<'a, N: Copy + Eq + Hash> Walk<'a, N> {
    pub fn new(draughts: &'a Draughts) -> Walk<'a, N> {
        let (choices, route, seen) = (List::new(), Vec::new(), FxHashSet::default());
        Walk { draughts, lookahead: Lookahead::new(draughts), choices, route, seen }
    }

    /// Visits the whole moves that `follow` lets through; it updates the note for each act.
    pub fn each_route(
        &mut self,
        at: &Position,
        note: N,
        follow: &impl Fn(N, Act) -> Option<N>,
        visit: &mut impl FnMut(&[Action], &Position, N),
    ) {
        if self.draughts.outcome_by_pieces(at).is_none() {
            self.lookahead = Lookahead::new(self.draughts);
            self.seen.clear();
            self.descend(at, note, follow, visit);
        }
    }

    fn descend(
        &mut self,
        at: &Position,
        note: N,
        follow: &impl Fn(N, Act) -> Option<N>,
        visit: &mut impl FnMut(&[Action], &Position, N),
    ) {
        let (draughts, side, first) = (self.draughts, self.draughts.side(at), self.choices.len());
        draughts.list_actions(at, &mut self.choices);
        if draughts.must_choose_among(&self.choices[first..], at) {
            self.lookahead.keep_best(at, &mut self.choices, first);
        }
        self.choices[first..].sort_unstable_by_key(|&action| {
            let (from, to) = side.act(action).ends();
            u16::from_be_bytes([draughts.place_in_order(from), draughts.place_in_order(to)])
        });
        for index in first..self.choices.len() {
            let action = self.choices[index];
            let Some(note) = follow(note, side.act(action)) else { continue };
            let mut next = *at;
            let progress = draughts.apply(&mut next, action);
            // Routes cannot meet before their second action.
            if !self.route.is_empty() && !self.seen.insert((next, note)) {
                continue;
            }
            self.route.push(action);
            match progress {
                Progress::MidMove => self.descend(&next, note, follow, visit),
                _ => visit(&self.route, &next, note),
            }
            self.route.pop();
        }
        self.choices.truncate(first);
    }
}

impl Walk<'_, ()> {
    /// Visits one route to each result.
    pub fn each_move(&mut self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        self.each_route(at, (), &|(), _| Some(()), &mut |route, result, ()| visit(route, result));
    }

    /// Perft. `results` is a stack of the positions that are still to be counted.
    pub fn count_moves(&mut self, at: &Position, depth: u32, results: &mut Vec<Position>) -> u64 {
        let (draughts, first) = (self.draughts, results.len());
        if draughts.has_only_steps(at) {
            self.choices.clear();
            draughts.list_steps(at, &mut self.choices);
            if depth == 1 {
                return self.choices.len() as u64;
            }
            results.extend(self.choices.iter().map(|&action| {
                let mut next = *at;
                draughts.apply(&mut next, action);
                next
            }));
        } else {
            self.each_move(at, &mut |_, result| results.push(*result));
        }
        let mut count = 0;
        for index in first..results.len() {
            let next = results[index];
            count += if depth == 1 { 1 } else { self.count_moves(&next, depth - 1, results) };
        }
        results.truncate(first);
        count
    }
}
