//! One call of a guided search, for concrete rules.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem::replace;

use boardhouse_batch::Workers;
use boardhouse_catalog::{Batch, Family, Game};
use boardhouse_core::{Action, Error, Progress, Random, Result, Turn};
use boardhouse_kernels::Timeline;
use boardhouse_search::{
    Analysis, Decisions, Forest, ForestSettings, Grow, LeafArrays, Line, Trees,
};

use super::{Evaluate, Leaves};
use crate::searching::written;
use crate::seed::sample;

const OTHER_FAMILY: &str = "the kept trees are those of the variant that is searched";

pub(super) struct Call<'a, 'b, R: Family> {
    pub settings: ForestSettings,
    pub kept: &'a mut Trees<R>,
    pub arrays: &'a mut LeafArrays,
    pub evaluate: Evaluate<'b>,
}

impl<R: Family> Call<'_, '_, R> {
    pub fn search_rows(
        mut self,
        batch: &Batch,
        rows: Option<&[bool]>,
        temperature: f64,
    ) -> Result<Decisions> {
        let batch = R::of(batch.inner()).expect(OTHER_FAMILY);
        let (is_wanted, size) = (batch.chooser(rows)?, batch.settings().size);
        let history = self.settings.tree.history as usize;
        // A batch remembers only as many positions as its own observations stack.
        let root = |row| match history <= batch.settings().history {
            true => Ok(Cow::Borrowed(batch.timeline(row))),
            false => (batch.game(row))
                .map(|game| Cow::Owned(Timeline::of(game.state(), &game.past(history - 1)))),
        };
        let games = rows.map_or(size, |rows| rows.iter().filter(|&&is_wanted| is_wanted).count());
        let root = |row| is_wanted(row).then(|| root(row)).transpose();
        let found = self.search(batch.rules(), batch.workers(), (size, games), root)?.decide();
        Ok(sampled(found, temperature, self.settings.seed))
    }

    /// Finishes a move in each game, one action after another. A forced one is not searched.
    pub fn search_moves(
        mut self,
        games: &[Option<&Game>],
        temperature: f64,
    ) -> Result<Vec<String>> {
        let first = games.iter().flatten().next().expect("there is a game");
        let rules = R::of(first.inner()).expect(OTHER_FAMILY).rules();
        let (workers, mut seeds) = (Workers::new(Some(1))?, Random::new(self.settings.seed));
        let root = |game: &Option<&Game>| game.map(|game| self.root(game)).transpose();
        let mut unfinished = games.iter().map(root).collect::<Result<Vec<_>>>()?;
        let mut moves = vec![Vec::new(); games.len()];
        while unfinished.iter().any(Option::is_some) {
            let has_choice = |root: &&Timeline<R>| root.state.actions().len() > 1;
            let mut chosen = Vec::new();
            if let count @ 1.. = unfinished.iter().flatten().filter(has_choice).count() {
                let root =
                    |row: usize| Ok(unfinished[row].as_ref().filter(has_choice).map(Cow::Borrowed));
                self.settings.seed = seeds.next_u64();
                let found = self.search(rules, &workers, (games.len(), count), root)?.decide();
                chosen = sampled(found, temperature, self.settings.seed).actions;
            }
            for (row, place) in unfinished.iter_mut().enumerate() {
                let Some(now) = place else { continue };
                let action = if let &[forced] = now.state.actions() {
                    forced
                } else {
                    chosen[row] as Action
                };
                moves[row].push(action);
                if now.advance(rules, self.settings.tree.history, action) != Progress::MidMove {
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
        let mut forest =
            self.search(rules, &workers, (1, 1), |_| Ok(Some(Cow::Borrowed(&root))))?;
        let (found, (simulations, plays)) = (forest.decide(), forest.first_lines());
        let mut ranked: Vec<_> = plays.into_iter().enumerate().collect();
        ranked.sort_by_key(|&(edge, _)| {
            let is_chosen = found.legal[edge] == found.actions[0];
            std::cmp::Reverse((is_chosen, found.visits[edge], found.legal_policy[edge].to_bits()))
        });
        let mut results = HashSet::new();
        let line = |(edge, mut play): (usize, Vec<Action>)| {
            let (visits, value) = (found.visits[edge], found.q_values[edge]);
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

    fn root(&self, game: &Game) -> Result<Timeline<R>> {
        let game = R::of(game.inner()).expect(OTHER_FAMILY);
        game.seat_to_act()?;
        Ok(Timeline::of(game.state(), &game.past(self.settings.tree.history as usize - 1)))
    }

    /// Grows a tree at the `root` of each of so many `rows` that has one, which are so many `games`.
    fn search<'s, 'r>(
        &'s mut self,
        rules: &'s R,
        workers: &'s Workers,
        (rows, games): (usize, usize),
        root: impl Fn(usize) -> Result<Option<Cow<'r, Timeline<R>>>> + Sync,
    ) -> Result<Forest<'s, R>> {
        let leaves = self.settings.leaves.div_ceil(games.max(1));
        let settings = ForestSettings { leaves, ..self.settings };
        let mut forest = Forest::new(rules, (rows, games), root, self.kept, workers, settings)?;
        grow(&mut forest, self.arrays, self.evaluate)?;
        Ok(forest)
    }
}

fn grow(forest: &mut dyn Grow, arrays: &mut LeafArrays, evaluate: Evaluate<'_>) -> Result<()> {
    while let count @ 1.. = forest.waiting() {
        forest.leaves(arrays)?;
        let dtype = arrays.observation.dtype();
        let LeafArrays { observation, action_mask } = replace(arrays, LeafArrays::new(dtype));
        let mut leaves = Leaves {
            observation,
            action_mask,
            count,
            forest: Some(&mut *forest),
            is_answered: false,
        };
        evaluate(&mut leaves)?;
        if !leaves.is_answered {
            return Err(Error::Argument("evaluate returned without answering the leaves".into()));
        }
        if leaves.observation.dtype() == dtype {
            (arrays.observation, arrays.action_mask) = (leaves.observation, leaves.action_mask);
        }
    }
    Ok(())
}

/// Draws each row's action from its policy to the power of one over `temperature`, unless that is 0.
fn sampled(mut found: Decisions, temperature: f64, seed: u64) -> Decisions {
    if temperature == 0.0 {
        return found;
    }
    // The rows' own streams are the low branches of the seed.
    let seed = Random::branch(seed, u64::MAX).next_u64();
    for (row, action) in found.actions.iter_mut().enumerate() {
        let edges = row * found.width..(row + 1) * found.width;
        let legal = found.legal[edges.clone()].iter().take_while(|&&it| it >= 0).count();
        if legal > 0 {
            let logits =
                found.legal_policy[edges.clone()][..legal].iter().map(|&it| f64::from(it).ln());
            *action = found.legal[edges]
                [sample(logits, temperature, &mut Random::branch(seed, row as u64))];
        }
    }
    found
}
