//! Analysis of chosen moves, and what is added to the lines of every agent.

use boardhouse_catalog::Game;
use boardhouse_core::{Error, Result, Seat};
use boardhouse_search::{Analysis, Limits, Line, MAX_DEPTH};

use crate::{Agent, Strategy};

/// How far a proven line is followed beyond its last move.
const MOST_MOVES_TO_END: u32 = 1000;

impl Agent {
    /// A line for each of these moves, best first, with its loss against the best of all moves.
    ///
    /// Each move but the best is searched on its own within `limits`, so its line does not depend
    /// on which others are asked for. With dice, one search scores them all.
    pub fn analyse_moves(
        &mut self,
        game: &Game,
        moves: &[impl AsRef<str>],
        limits: &Limits,
    ) -> Result<Analysis> {
        let legal = game.legal_moves();
        let places = moves.iter().map(|text| move_index(game, &legal, text.as_ref()));
        let mut places = places.collect::<Result<Vec<_>>>()?;
        places.sort_unstable();
        places.dedup();
        if places.is_empty() {
            return Err(Error::Argument("moves must name at least one move".into()));
        }
        let (has_dice, all) = (game.spec().has_dice(), limits.lines(usize::MAX));
        let mut found = self.analyse(game, &if has_dice { all } else { limits.lines(1) })?;
        // A search of its own would look further than depth 1.
        if found.depth == 1 && !has_dice && !found.lines[0].proven {
            found = self.analyse(game, &all)?;
        }
        let best = found.lines[0].moves[0].clone();
        let mut found = self.lines_of(game, &legal, &places, found, limits)?;
        let rank = |line: &Line| (line.moves[0] != best, line.loss, -line.value);
        found
            .lines
            .sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        Ok(found)
    }

    /// The line of each of the `legal` moves at these `places`, in that order. Those that are not
    /// among the lines already `found` are searched now.
    pub(crate) fn lines_of(
        &mut self,
        game: &Game,
        legal: &[String],
        places: &[usize],
        mut found: Analysis,
        limits: &Limits,
    ) -> Result<Analysis> {
        let mut limits = limits.lines(1);
        limits.replace_usual &= limits.is_bounded();
        // Scores can be compared only if they have the same horizon.
        if found.depth > 1 && !found.lines[0].proven {
            limits = limits.depth((found.depth - 1).min(MAX_DEPTH.into()) as u8);
        }
        let (best, mut known) = (found.lines[0].value, vec![None; legal.len()]);
        for line in std::mem::take(&mut found.lines) {
            let place = move_index(game, legal, &line.moves[0])?;
            known[place].get_or_insert(line);
        }
        for &place in places {
            let mut line = match known[place].take() {
                Some(line) => line,
                None => {
                    let line = self.search_move(game, &legal[place], &limits)?;
                    found.nodes += line.visits;
                    line
                }
            };
            line.loss = loss(game, best, &line);
            found.lines.push(line);
        }
        Ok(found)
    }

    /// The line of one move, from an analysis of the position that it leaves.
    fn search_move(&mut self, game: &Game, text: &str, limits: &Limits) -> Result<Line> {
        let seat = game.seat().expect("a seat is to act where there is a move");
        let mut after = game.clone().without_future_dice();
        after.play(text)?;
        let mut line = self.best_play(&after, seat, limits)?;
        line.moves.insert(0, text.into());
        line.moves_to_end = line.moves_to_end.map(|moves| moves + 1);
        Ok(line)
    }

    /// The best play from here, with its value for `seat`, whoever is to act.
    fn best_play(&mut self, game: &Game, seat: Seat, limits: &Limits) -> Result<Line> {
        if let Some(outcome) = game.outcome() {
            let value = f64::from(outcome.returns()[seat]) / f64::from(game.spec().max_return());
            let mut line = Line::proven(Vec::new(), value);
            line.moves_to_end = Some(0);
            return Ok(line);
        }
        if game.needs_roll() {
            let mut mean = Line::new(Vec::new(), 0.0);
            for roll in game.possible_rolls() {
                let mut rolled = game.clone();
                rolled.roll(&roll.dice)?;
                let line = self.best_play(&rolled, seat, limits)?;
                mean.value += roll.probability * line.value;
                mean.visits += line.visits;
            }
            return Ok(mean);
        }
        let mut found = self.analyse(game, limits)?;
        let mut line = found.lines.swap_remove(0).with_visits(found.nodes);
        if game.seat() != Some(seat) {
            (line.value, line.score) = (0.0 - line.value, line.score.map(|score| 0.0 - score));
        }
        Ok(line)
    }
}

/// Gives each line that `strategy` has `found` its loss and, if it is proven, its length.
pub(crate) fn complete(
    found: &mut Analysis,
    game: &Game,
    strategy: &mut dyn Strategy,
    seed: u64,
) -> Result<()> {
    let best = found.lines.first().map_or(0.0, |line| line.value);
    for line in &mut found.lines {
        line.loss = loss(game, best, line);
        if line.proven && line.moves_to_end.is_none() {
            line.moves_to_end = moves_to_end(game, &line.moves, strategy, seed)?;
        }
    }
    Ok(())
}

fn loss(game: &Game, best: f64, line: &Line) -> f64 {
    (best - line.value).max(0.0) * f64::from(game.spec().max_return())
}

/// A line that reaches a table of endings stops there, so the table's moves are played out.
fn moves_to_end(
    game: &Game,
    line: &[String],
    strategy: &mut dyn Strategy,
    seed: u64,
) -> Result<Option<u32>> {
    let (mut game, mut line) = (game.clone().without_future_dice(), line.iter());
    for played in 0..MOST_MOVES_TO_END {
        if game.seat().is_none() {
            return Ok(game.is_over().then_some(played));
        }
        let next = match line.next() {
            Some(text) => Some(text.clone()),
            None => {
                let lines = strategy.analyse(&game, &Limits::new().depth(1), seed)?.lines;
                lines
                    .into_iter()
                    .next()
                    .filter(|it| it.proven)
                    .and_then(|it| it.moves.into_iter().next())
            }
        };
        if next.is_none_or(|text| game.play(&text).is_err()) {
            break;
        }
    }
    Ok(None)
}

/// The place of a move among the game's `legal` ones, however it is written and by any route.
#[doc(hidden)]
pub fn move_index(game: &Game, legal: &[String], text: &str) -> Result<usize> {
    let listed = |text: &str| legal.iter().position(|it| it == text);
    if let Some(place) = listed(text) {
        return Ok(place);
    }
    let text = game.describe_move(text)?.text;
    listed(&text)
        .or_else(|| legal.iter().position(|it| is_same_move(game, it, &text)))
        .ok_or_else(|| Error::Argument(format!("the legal move {text} is not among those listed")))
}

/// Two routes to one position are one move.
pub(crate) fn is_same_move(game: &Game, one: &str, other: &str) -> bool {
    let key = |text| {
        let mut game = game.clone();
        game.play(text).ok().map(|()| (game.key(), game.outcome()))
    };
    key(one) == key(other)
}
