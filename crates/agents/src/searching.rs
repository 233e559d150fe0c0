//! Any search as a strategy.

use std::marker::PhantomData;

use boardhouse_catalog::{Batch, Family, Game};
use boardhouse_core::{Action, Notation, Progress, Random, Result, State};
use boardhouse_search::{Analysis, Limits, Searcher, random_move};

use crate::Strategy;

pub(crate) const OTHER_FAMILY: &str =
    "a strategy is given only games of the spec that it was made for";

/// How hard a search tries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub limits: Limits,
    /// Whether those are only the usual ones, since the agent's spec names none.
    pub is_usual: bool,
    /// How many of a hundred moves are made at random.
    pub careless: usize,
}

impl Effort {
    pub fn within(limits: Limits) -> Effort {
        Effort { limits, is_usual: false, careless: 0 }
    }

    /// The limits of one call.
    pub fn and(&self, asked: &Limits) -> Limits {
        let is_replaced = self.is_usual && asked.replace_usual && asked.is_bounded();
        if is_replaced { *asked } else { asked.within(&self.limits) }
    }
}

pub(crate) fn searching<R: Family>(
    _: &R,
    searcher: impl Searcher<R>,
    effort: Effort,
) -> Box<dyn Strategy> {
    Box::new(Searching { searcher, effort, rules: PhantomData::<R> })
}

#[derive(Clone)]
struct Searching<R, S> {
    searcher: S,
    effort: Effort,
    rules: PhantomData<R>,
}

impl<R: Family, S: Searcher<R>> Searching<R, S> {
    /// The actions of a move, or of the rest of one, and perhaps more after them.
    fn play(
        &mut self,
        rules: &R,
        state: &State<R>,
        limits: &Limits,
        random: &mut Random,
    ) -> Result<Vec<Action>> {
        let careless = self.effort.careless;
        let is_about_stakes = rules.stakes_keeping_action(state.position()).is_some();
        let is_careless = careless > 0 && !is_about_stakes && random.below(100) < careless;
        if is_careless || rules.count_moves(state.position(), 1) == 1 {
            return Ok(random_move(rules, state, random));
        }
        let mut found =
            self.searcher.search(rules, state, &self.effort.and(limits).lines(1), random)?;
        Ok(found.lines.swap_remove(0).moves)
    }
}

impl<R: Family, S: Searcher<R>> Strategy for Searching<R, S> {
    fn choose(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<String> {
        let game = R::of(game.inner()).expect(OTHER_FAMILY);
        let actions = self.play(game.rules(), game.state(), limits, &mut Random::new(seed))?;
        Ok(written(game.rules(), game.state(), &actions).next().expect("a line has a move"))
    }

    fn analyse(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<Analysis> {
        let game = R::of(game.inner()).expect(OTHER_FAMILY);
        let (rules, state, limits) = (game.rules(), game.state(), self.effort.and(limits));
        let found = self.searcher.search(rules, state, &limits, &mut Random::new(seed))?;
        Ok(in_writing(rules, state, &found))
    }

    /// Each row is searched by a copy, so that the threads cannot change the results.
    fn actions(&mut self, batch: &Batch, rows: &[usize], seed: u64) -> Result<Vec<Action>> {
        let batch = R::of(batch.inner()).expect(OTHER_FAMILY);
        let states: Vec<_> = batch.states().collect();
        batch.workers().try_map(rows.len(), |index| {
            let (row, limits) = (rows[index], &Limits::new());
            let random = &mut Random::branch(seed, row as u64);
            Ok(self.clone().play(batch.rules(), states[row], limits, random)?[0])
        })
    }
}

/// An analysis with whole moves in place of its actions.
pub(crate) fn in_writing<R: Notation>(
    rules: &R,
    state: &State<R>,
    found: &Analysis<Action>,
) -> Analysis {
    found.rewritten(|line| written(rules, state, &line.moves).collect())
}

/// The whole moves that `actions` make, up to any roll.
pub(crate) fn written<R: Notation>(
    rules: &R,
    state: &State<R>,
    mut actions: &[Action],
) -> impl Iterator<Item = String> {
    let mut state = state.clone();
    std::iter::from_fn(move || {
        let before = state.turn().seat().map(|_| *state.position())?;
        let last = actions.iter().position(|&it| state.advance(rules, it) != Progress::MidMove)?;
        Some(rules.text_of_move(&before, actions.split_off(..=last)?))
    })
}
