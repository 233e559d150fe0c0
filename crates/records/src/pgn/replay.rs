//! Plays through a text and its variations.

use boardhouse_core::{
    Action, Error, Game, List, Notation, Poll, Reason, RecordForm, Result, Seat, Turn, excerpt,
};

use super::{GameText, Token};
use crate::{MAX_MOVES, Record, RecordError};

/// A move with the position before it. A null move has no actions.
pub(crate) struct Played<'a, R: Notation> {
    pub before: &'a R::Position,
    pub seat: Seat,
    pub actions: &'a [Action],
}

impl<R: Notation> Record<R> {
    /// Plays the main line of `source`, and checks the moves of every variation.
    pub(super) fn replay(&mut self, source: &GameText) -> Result<(), RecordError> {
        let main_line = play_main_line(&mut self.game, source, self.variant.record);
        // A fault in a variation comes first if it stands before that in the main line.
        if source.has_variations() {
            walk(&self.game, source, self.variant.record, |_, _| ())?;
        }
        main_line
    }

    /// Visits each token of the text but the move numbers.
    pub(crate) fn each_token(
        &self,
        visit: impl FnMut(Token<&str>, Option<Played<'_, R>>),
    ) -> Result<()> {
        walk(&self.game, &self.source, self.variant.record, visit)
            .map_err(|error| Error::Limit(error.cause))
    }
}

fn play_main_line<R: Notation>(
    game: &mut Game<R>,
    source: &GameText,
    form: RecordForm,
) -> Result<(), RecordError> {
    let mut moves = Vec::with_capacity(source.entries.len());
    source.main_moves(form).for_each(|(_, text, line)| moves.push((text, line)));
    let (mut ply, mut poll, period) = (0, Poll::new(game.rules()), Poll::period(game.rules()));
    loop {
        let run = moves[ply..].iter().take(period.min(MAX_MOVES - ply));
        let played = game.play_run(run.map(|&(text, _)| text));
        let Some(&(text, line)) = moves.get(ply + played) else { return Ok(()) };
        ply += played + 1;
        poll.count(played + 1).map_err(RecordError::on(line))?;
        let refuse = |cause: String| RecordError::new(line, cause).in_move(ply, text);
        if ply > MAX_MOVES {
            return Err(refuse(format!("a game has at most {MAX_MOVES} moves")));
        }
        play(game, text).map_err(|cause| refuse(cause.to_string()))?;
    }
}

/// Where a line of play stands.
struct Branch<R: Notation> {
    /// The position before its last move, from which a variation starts.
    before: Option<R::Position>,
    /// Kept only in a variation.
    at: R::Position,
    ply: usize,
}

/// Visits the tokens as far as `game` has played their main line, and plays the variations.
fn walk<R: Notation>(
    game: &Game<R>,
    source: &GameText,
    form: RecordForm,
    mut visit: impl FnMut(Token<&str>, Option<Played<'_, R>>),
) -> Result<(), RecordError> {
    let (rules, mut tokens) = (game.rules(), source.tokens());
    let mut branch = Branch::<R> { before: None, at: *game.start(), ply: 0 };
    let (mut outer, mut poll) = (Vec::new(), Poll::new(rules));
    let mut walk_to = |mut main: Option<Played<'_, R>>| {
        for (token, line) in tokens.by_ref() {
            let Some(text) = token.into_move(form) else {
                match token {
                    Token::Number(_) => continue,
                    Token::Open => {
                        let cause = "a variation must follow the move that it replaces";
                        let at = branch.before.ok_or_else(|| RecordError::new(line, cause))?;
                        let variation = Branch { before: None, at, ply: branch.ply - 1 };
                        outer.push(std::mem::replace(&mut branch, variation));
                    }
                    Token::Close => branch = outer.pop().expect("the parentheses are balanced"),
                    _ => {}
                }
                visit(token, None);
                continue;
            };
            poll.count(1).map_err(RecordError::on(line))?;
            branch.ply += 1;
            if outer.is_empty() {
                if let Some(played) = main.take() {
                    branch.before = Some(*played.before);
                    visit(token, Some(played));
                }
                break;
            }
            let before = &*branch.before.insert(branch.at);
            let (seat, actions) = play_aside(rules, &mut branch.at, text).map_err(|cause| {
                RecordError::new(line, format!("in a variation, {cause}")).in_move(branch.ply, text)
            })?;
            visit(token, Some(Played { before, seat, actions: &actions }));
        }
        Ok(())
    };
    let mut failure = None;
    game.each_played(|before, seat, actions| {
        if failure.is_none() {
            failure = walk_to(Some(Played { before, seat, actions })).err();
        }
    });
    failure.map_or_else(|| walk_to(None), Err)
}

fn too_late(text: &str, reason: Reason) -> Error {
    Error::State(format!("{} comes after the end of the game ({reason})", excerpt(text)))
}

/// The actions of a move, of which a null move has none.
fn read_move<R: Notation>(rules: &R, at: &R::Position, text: &str) -> Result<Vec<Action>> {
    let is_null = matches!(text, "--" | "Z0" | "0000" | "@@@@");
    if is_null { Ok(Vec::new()) } else { rules.read_recorded_move(at, text) }
}

/// Plays a move of the main line.
fn play<R: Notation>(game: &mut Game<R>, text: &str) -> Result<()> {
    if let Some(outcome) = game.outcome() {
        game.play_on().map_err(|_| too_late(text, outcome.reason))?;
    }
    let actions = read_move(game.rules(), game.state().position(), text)?;
    if actions.is_empty() {
        game.play_null_move()?;
    }
    game.play_unchecked(&actions);
    Ok(())
}

/// Plays a move of a variation, where no draw rule applies.
fn play_aside<R: Notation>(
    rules: &R,
    at: &mut R::Position,
    text: &str,
) -> Result<(Seat, Vec<Action>)> {
    let seat = match rules.expand(at, &mut List::new()) {
        Turn::Over(outcome) => return Err(too_late(text, outcome.reason)),
        turn => turn.seat().expect("games with dice are kept in match files"),
    };
    let actions = read_move(rules, at, text)?;
    if actions.is_empty() {
        *at = rules.null_move(at).ok_or(Error::State("a null move is not possible here".into()))?;
    }
    actions.iter().for_each(|&action| _ = rules.apply(at, action));
    Ok((seat, actions))
}
