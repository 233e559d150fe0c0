//! Judging each move of a recorded game.

use boardhouse_catalog::records::{Annotation, Record};
use boardhouse_catalog::{ByFamily, Game, by_family};
use boardhouse_core::{HistoryEntry, Result, Seat};
use boardhouse_engines::stake;
use boardhouse_search::{Analysis, Limits, Line};

use crate::analysis::is_same_move;
use crate::{Agent, Labeller};

/// The glyphs of a blunder, a mistake and a dubious move.
const GLYPHS: [u16; 3] = [4, 2, 6];
/// The least loss of value for each.
const LOSSES: [f64; 3] = [0.3, 0.2, 0.1];
/// The same in backgammon, as a share of what is at stake.
const LOSSES_WITH_DICE: [f64; 3] = [0.16, 0.08, 0.04];
/// How many moves of a better line a comment gives.
const SHOWN_MOVES: usize = 6;
const ADVICE: &str = "Better is ";

/// An agent's judgement of a game.
#[derive(Clone, Debug)]
pub struct Review {
    /// One for each of the record's moves.
    pub moves: Vec<ReviewedMove>,
    /// The record, with a glyph and the better line after each move that loses much.
    pub record: Record,
}

/// What an agent makes of one move. Values are expected returns: points, in backgammon for money.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    /// Who made it.
    pub seat: Seat,
    /// The move, as players write it.
    pub played: String,
    /// The agent's choice, likewise.
    pub best: String,
    /// How much less the played move is worth to its seat than that one.
    pub loss: f64,
    /// Seat 0's value after the played move.
    pub value: f64,
    /// `??`, `?` or `?!` if it loses much, and otherwise empty.
    pub mark: &'static str,
}

impl Labeller {
    /// [`Review::new`] on these threads.
    pub fn review(&self, agent: &Agent, record: &Record) -> Result<Review> {
        let mut played = Vec::new();
        let last =
            replay(&record.replay(), |game, text| played.push((game.clone(), text.to_owned())))?;
        let (old, limits) = (record.annotated_moves()?, Limits::new());
        let found =
            self.with_copies(agent, played.len() + 1, |agent, index| match played.get(index) {
                Some((game, _)) => Ok((agent.lines_to_judge(game, &limits)?.lines, 0.0)),
                None => Ok((Vec::new(), agent.value_of(&last, &limits)?)),
            })?;
        let mut after = found[played.len()].1;
        let (mut moves, mut annotations) = (Vec::new(), Vec::new());
        // From the end, since a move is worth what the position after it is.
        for (index, (game, text)) in played.iter().enumerate().rev() {
            let lines = &found[index].0;
            let judged = ReviewedMove::new(game, text, lines, || Ok(after))?;
            let (severity, better) =
                (severity(game, judged.loss), game.players_line(&lines[0].moves));
            let earlier = without_advice(&old[index].comment);
            if severity.is_some() || earlier.is_some() {
                let advice = severity.map(|_| advice(&lines[0], &better)).unwrap_or_default();
                let own = earlier.unwrap_or(&old[index].comment);
                let mut nags = Vec::from_iter(severity.map(|severity| GLYPHS[severity]));
                nags.extend(old[index].nags.iter().filter(|nag| !(1..=6).contains(*nag)));
                let comment = format!("{own} {advice}").trim().to_owned();
                annotations.push(Annotation { index, comment, nags });
            }
            let sign = sign(judged.seat);
            after = sign * worth(game, &lines[0]).max(sign * judged.value);
            moves.push(judged);
        }
        moves.reverse();
        Ok(Review { moves, record: record.with_annotations(&annotations)? })
    }
}

impl Review {
    /// Has `agent` analyse the position before each move of a record's main line, on all cores.
    pub fn new(record: &Record, agent: &Agent) -> Result<Review> {
        Labeller::new(None)?.review(agent, record)
    }

    /// A plot of seat 0's value through the game, as an SVG document.
    pub fn svg(&self) -> String {
        let points: Vec<_> = self.moves.iter().map(|it| (it.value, it.mark)).collect();
        boardhouse_drawing::value_plot(&points)
    }
}

impl ReviewedMove {
    /// Judges a move by the `lines` of its position. `after` gives seat 0's value after it.
    fn new(
        game: &Game,
        text: &str,
        lines: &[Line],
        after: impl FnOnce() -> Result<f64>,
    ) -> Result<ReviewedMove> {
        let seat = game.seat().expect("a seat is to act where there are lines");
        let place = lines.iter().position(|line| is_same_move(game, &line.moves[0], text));
        let value = match place {
            Some(place) if game.spec().has_dice() => worth(game, &lines[place]),
            _ => sign(seat) * after()?,
        };
        let loss = if place == Some(0) { 0.0 } else { (worth(game, &lines[0]) - value).max(0.0) };
        let written = |text: &str| game.players_line(&[text.into()]).pop().unwrap_or(text.into());
        Ok(ReviewedMove {
            seat,
            played: written(text),
            best: written(&lines[0].moves[0]),
            loss,
            value: sign(seat) * value,
            mark: severity(game, loss).map_or("", |severity| ["??", "?", "?!"][severity]),
        })
    }
}

impl Agent {
    /// Judges one legal move as a [`Review`] does, and gives the analysis of its position too.
    #[doc(hidden)]
    pub fn review_move(
        &mut self,
        game: &Game,
        text: &str,
        limits: &Limits,
    ) -> Result<(Analysis, ReviewedMove)> {
        let found = self.lines_to_judge(game, limits)?;
        let judged = ReviewedMove::new(game, text, &found.lines, || {
            let mut after = game.clone();
            after.play(text)?;
            self.value_of(&after, &limits.lines(1))
        })?;
        Ok((found, judged))
    }

    /// With dice, those of all moves: the next position's value would mix luck into the loss.
    fn lines_to_judge(&mut self, game: &Game, limits: &Limits) -> Result<Analysis> {
        self.analyse(game, &if game.spec().has_dice() { limits.lines(usize::MAX) } else { *limits })
    }

    /// Seat 0's value, or 0 while a roll is due.
    fn value_of(&mut self, game: &Game, limits: &Limits) -> Result<f64> {
        Ok(match (game.outcome(), game.seat()) {
            (Some(outcome), _) => f64::from(outcome.returns()[0]),
            (None, None) => 0.0,
            (None, Some(seat)) => sign(seat) * worth(game, &self.analyse(game, limits)?.lines[0]),
        })
    }
}

/// Turns a value for `seat` into one for seat 0, and back.
fn sign(seat: Seat) -> f64 {
    if seat == Seat::One { -1.0 } else { 1.0 }
}

fn worth(game: &Game, line: &Line) -> f64 {
    line.value * f64::from(game.spec().max_return())
}

/// Visits the game before each move with that move, and gives the game after the last,
/// however it then ended.
pub(crate) fn replay(whole: &Game, mut visit: impl FnMut(&Game, &str)) -> Result<Game> {
    let mut game = whole.restart();
    let mut last = game.clone();
    for entry in whole.history(None)? {
        game.play_on();
        match entry {
            HistoryEntry::Move { text, actions, .. } => {
                visit(&game, &text);
                by_family!(game.inner_mut(), game => match &actions[..] {
                    [] => game.play_null_move()?,
                    actions => game.play_unchecked(actions),
                });
                last = game.clone();
            }
            HistoryEntry::Roll { dice } => game.roll(&dice)?,
            HistoryEntry::Resignation { seat, value } => game.resign(seat, value)?,
        }
    }
    Ok(last)
}

/// A place in [`GLYPHS`], if the loss deserves one.
fn severity(game: &Game, loss: f64) -> Option<usize> {
    let (least, loss) = match game.inner() {
        ByFamily::Backgammon(game) => {
            (LOSSES_WITH_DICE, loss / stake(game.rules(), game.state().position()))
        }
        _ => (LOSSES, loss),
    };
    least.iter().position(|&least| loss >= least)
}

fn advice(best: &Line, moves: &[String]) -> String {
    format!("{ADVICE}{} ({}).", moves[..moves.len().min(SHOWN_MOVES)].join(" "), best.verdict())
}

/// What stands before the [`advice`] of an earlier review, if a comment ends with such.
fn without_advice(comment: &str) -> Option<&str> {
    let (before, advice) = comment.rsplit_once(ADVICE)?;
    let (moves, verdict) = advice.strip_suffix(").")?.split_once(" (")?;
    let is_verdict = ["wins", "loses", "draws"].contains(&verdict)
        || verdict.trim_start_matches("value ").parse::<f64>().is_ok();
    (is_verdict && !moves.contains(['.', ','])).then(|| before.trim_end())
}
