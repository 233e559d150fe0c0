//! One call of a guided search, for concrete rules.

use std::collections::HashSet;

use boardhouse_batch::{Dtype, Workers};
use boardhouse_catalog::{Batch, Family, Game};
use boardhouse_core::{Action, Error, Progress, Random, Result, Turn};
use boardhouse_search::{Analysis, Decisions, Forest, Grow, Guided, Line, Root, RootAction, Trees};

use super::{Evaluate, Leaves};
use crate::searching::{OTHER_FAMILY, written};

pub(super) struct Call<'a, 'b, R: Family> {
    pub settings: Guided,
    pub kept: &'a mut Trees<R>,
    pub reuses: bool,
    pub seed: u64,
    pub dtype: Dtype,
    pub evaluate: Evaluate<'b>,
}

impl<R: Family> Call<'_, '_, R> {
    pub fn search_rows(mut self, batch: &Batch, rows: Option<&[bool]>) -> Result<Decisions> {
        let batch = R::of(batch.inner()).expect(OTHER_FAMILY);
        let (is_wanted, earlier) = (batch.chooser(rows)?, self.settings.history - 1);
        // A batch remembers only as many positions as its own observations stack.
        let past = |row| match earlier < batch.settings().history {
            true => Ok(batch.past(row)),
            false => batch.game(row).map(|game| game.past(earlier)),
        };
        let roots = batch.states().enumerate().map(|(row, state)| {
            is_wanted(row).then(|| Ok(Root { state: state.clone(), past: past(row)? })).transpose()
        });
        let games = (0..roots.len()).filter(|&row| is_wanted(row)).count();
        self.search(batch.rules(), batch.workers(), roots, games, Forest::decide)
    }

    /// Finishes a move in each game, one action after another. A forced one is not searched.
    pub fn search_moves(mut self, games: &[Option<&Game>]) -> Result<Vec<String>> {
        let first = games.iter().flatten().next().expect("there is a game");
        let rules = R::of(first.inner()).expect(OTHER_FAMILY).rules();
        let (workers, mut seeds) = (Workers::new(Some(1))?, Random::new(self.seed));
        let root = |game: &Option<&Game>| game.map(|game| self.root(game)).transpose();
        let mut unfinished = games.iter().map(root).collect::<Result<Vec<_>>>()?;
        let mut moves = vec![Vec::new(); games.len()];
        while unfinished.iter().any(Option::is_some) {
            let has_choice = |root: &&Root<R>| root.state.actions().len() > 1;
            let mut chosen = Vec::new();
            if let count @ 1.. = unfinished.iter().flatten().filter(has_choice).count() {
                let roots =
                    unfinished.iter().map(|root| Ok(root.as_ref().filter(has_choice).cloned()));
                self.seed = seeds.next_u64();
                chosen = self.search(rules, &workers, roots, count, Forest::decide)?.actions;
            }
            for (row, place) in unfinished.iter_mut().enumerate() {
                let Some(Root { state, past }) = place else { continue };
                let action =
                    if let &[forced] = state.actions() { forced } else { chosen[row] as Action };
                moves[row].push(action);
                past.insert(0, (*state.position(), state.occurrences()));
                if state.advance(rules, action) != Progress::MidMove {
                    *place = None;
                }
            }
        }
        let text =
            |(game, actions): (&Option<&Game>, Vec<_>)| Some(game.as_ref()?.write_move(&actions));
        Ok(games.iter().zip(moves).filter_map(text).collect())
    }

    /// The line that it would play, and then the others by their visits.
    pub fn analyse(mut self, game: &Game, most_lines: usize) -> Result<Analysis> {
        let (root, workers) = (self.root(game)?, Workers::new(Some(1))?);
        let (rules, start) = (R::of(game.inner()).expect(OTHER_FAMILY).rules(), root.state.clone());
        let look = |forest: &Forest<'_, R>| (forest.decide(), forest.first_lines());
        let (found, (simulations, plays)) =
            self.search(rules, &workers, [Ok(Some(root))].into_iter(), 1, look)?;
        let mut ranked: Vec<_> = found.roots[0].iter().zip(plays).collect();
        let rank = |it: &RootAction| {
            (
                i64::from(it.action) == found.actions[0],
                it.visits,
                found.policy[usize::from(it.action)].to_bits(),
            )
        };
        ranked.sort_by_key(|(root_action, _)| std::cmp::Reverse(rank(root_action)));
        let mut results = HashSet::new();
        let line = |(&RootAction { visits, value, .. }, mut play): (&RootAction, Vec<Action>)| {
            // Where the tree ends in mid-move, any way to finish will do.
            let (mut state, mut length) = (start.clone(), 0);
            while length == 0 || state.is_mid_move() {
                play.extend((length == play.len()).then(|| state.actions()[0]));
                state.advance(rules, play[length]);
                length += 1;
            }
            let moves = written(rules, &start, &play).collect();
            let line = match (state.turn(), start.turn()) {
                (Turn::Over(outcome), Turn::Seat(seat)) => Line::proven(
                    moves,
                    f64::from(outcome.returns()[seat]) / f64::from(rules.max_return()),
                ),
                _ => Line::new(moves, f64::from(if visits > 0 { value } else { found.value[0] })),
            };
            results.insert(*state.position()).then(|| line.with_visits(visits.into()))
        };
        let mut analysis =
            Analysis::new(ranked.into_iter().filter_map(line).take(most_lines).collect());
        // A move without visits has no value of its own. The first is the choice all the same.
        let mut place = 0..;
        analysis.lines.retain(|line| place.next() == Some(0) || line.visits > 0 || line.proven);
        analysis.nodes = simulations.into();
        Ok(analysis)
    }

    fn root(&self, game: &Game) -> Result<Root<R>> {
        let game = R::of(game.inner()).expect(OTHER_FAMILY);
        game.seat_to_act()?;
        Ok(Root { state: game.state().clone(), past: game.past(self.settings.history - 1) })
    }

    /// Grows a tree for each of so many `games` among the `roots`, and takes a `look` at them.
    fn search<'r, T>(
        &mut self,
        rules: &'r R,
        workers: &'r Workers,
        roots: impl ExactSizeIterator<Item = Result<Option<Root<R>>>>,
        games: usize,
        look: impl FnOnce(&Forest<'r, R>) -> T,
    ) -> Result<T> {
        let settings =
            Guided { leaves: self.settings.leaves.div_ceil(games.max(1)), ..self.settings };
        let mut forest = Forest::new(rules, roots, games, self.kept, workers, settings, self.seed)?;
        grow(&mut forest, self.dtype, self.evaluate)?;
        let found = look(&forest);
        if self.reuses {
            forest.keep(self.kept);
        }
        Ok(found)
    }
}

fn grow(forest: &mut dyn Grow, dtype: Dtype, evaluate: Evaluate<'_>) -> Result<()> {
    while let count @ 1.. = forest.waiting() {
        let (observation, action_mask) = forest.leaves(dtype)?;
        let mut leaves = Leaves { observation, action_mask, count, forest: Some(&mut *forest) };
        evaluate(&mut leaves)?;
        if leaves.forest.is_some() {
            return Err(Error::Argument("evaluate returned without answering the leaves".into()));
        }
    }
    Ok(())
}
