//! Judging each move of a recorded game.

use boardhouse_catalog::records::{Annotation, Record};
use boardhouse_catalog::{Game, by_family};
use boardhouse_core::{HistoryEntry, Result, Seat};
use boardhouse_search::{Limits, Line};

use crate::Agent;

/// The glyphs of a blunder, a mistake and a dubious move.
const GLYPHS: [u16; 3] = [4, 2, 6];
/// The least loss of value for each.
const LOSSES: [f64; 3] = [0.3, 0.2, 0.1];
/// The same with dice, in points for each unit of the cube.
const LOSSES_WITH_DICE: [f64; 3] = [0.16, 0.08, 0.04];
/// How many moves of a better line a comment gives.
const SHOWN_MOVES: usize = 6;

/// An agent's judgement of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// One for each of the record's moves.
    pub moves: Vec<ReviewedMove>,
    /// The record, with a glyph and the better line after each move that loses much.
    pub record: Record,
}

/// What an agent makes of one move. Values are expected returns over the variant's largest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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

impl Review {
    /// Has `agent` analyse the position before each move of a record's main line.
    pub fn new(record: &Record, agent: &mut Agent) -> Result<Review> {
        let (played, last) = positions(record)?;
        let (spec, old) = (record.spec(), record.try_annotated_moves()?);
        // After a roll, the next position's value would mix luck into the loss.
        let limits = Limits::new().lines(if spec.has_dice() { usize::MAX } else { 1 });
        let sign = |seat: Option<Seat>| if seat == Some(Seat::One) { -1.0 } else { 1.0 };
        let mut after = match last.outcome() {
            Some(outcome) => f64::from(outcome.returns()[0]) / f64::from(spec.max_return()),
            None if last.needs_roll() => 0.0,
            None => sign(last.seat()) * agent.analyse(&last, &Limits::new())?.lines[0].value,
        };
        let (mut moves, mut annotations) = (Vec::new(), Vec::new());
        // From the end, so that an engine's table knows what is to come.
        for (index, (game, text)) in played.iter().enumerate().rev() {
            let (seat, lines) = (old[index].seat, agent.analyse(game, &limits)?.lines);
            let own = lines.iter().find(|line| is_same_move(game, &line.moves[0], text));
            let value = own.map_or(sign(Some(seat)) * after, |line| line.value);
            let loss = (lines[0].value - value).max(0.0);
            let severity = severity(game, loss);
            let better = game.players_line(&lines[0].moves);
            if let Some(severity) = severity {
                let advice = advice(&lines[0], &better);
                let comment = format!("{} {advice}", old[index].comment).trim().to_owned();
                let mut nags = vec![GLYPHS[severity]];
                nags.extend(old[index].nags.iter().filter(|nag| !(1..=6).contains(*nag)));
                annotations.push(Annotation { index, comment, nags });
            }
            moves.push(ReviewedMove {
                seat,
                played: game.players_line(std::slice::from_ref(text)).pop().unwrap_or(text.clone()),
                best: better[0].clone(),
                loss,
                value: sign(Some(seat)) * value,
                mark: severity.map_or("", |severity| ["??", "?", "?!"][severity]),
            });
            after = sign(Some(seat)) * lines[0].value.max(value);
        }
        moves.reverse();
        Ok(Review { moves, record: record.with_annotations(&annotations)? })
    }

    /// A plot of seat 0's value through the game, as an SVG document.
    pub fn svg(&self) -> String {
        let points: Vec<_> = self.moves.iter().map(|it| (it.value, it.mark)).collect();
        boardhouse_drawing::value_plot(&points)
    }
}

/// The game before each move with that move, and the game after the last, however it then ended.
fn positions(record: &Record) -> Result<(Vec<(Game, String)>, Game)> {
    let whole = record.replay();
    let (mut game, mut played) = (whole.restart(), Vec::new());
    let mut last = game.clone();
    for entry in whole.history(None)? {
        game.play_on();
        match entry {
            HistoryEntry::Move { text, actions, .. } => {
                played.push((game.clone(), text));
                by_family!(game.inner_mut(), game => match &actions[..] {
                    [] => game.play_null_move()?,
                    actions => game.play_unchecked(actions),
                });
                last = game.clone();
            }
            HistoryEntry::Roll { dice } => game.roll(&dice)?,
            HistoryEntry::Resignation { seat, value } => game.resign(seat, value)?,
            _ => {}
        }
    }
    Ok((played, last))
}

/// Two routes to one position are one move.
fn is_same_move(game: &Game, one: &str, other: &str) -> bool {
    let key = |text| {
        let mut game = game.clone();
        game.play(text).ok().map(|()| (game.key(), game.outcome()))
    };
    key(one) == key(other)
}

/// A place in [`GLYPHS`], if the loss deserves one.
fn severity(game: &Game, loss: f64) -> Option<usize> {
    let spec = game.spec();
    if !spec.has_dice() {
        return LOSSES.iter().position(|&least| loss >= least);
    }
    let board = game.board();
    let cube = board.cube.filter(|_| spec.max_return() > 1).map_or(1, |cube| cube.value);
    LOSSES_WITH_DICE
        .iter()
        .position(|&least| loss * f64::from(spec.max_return()) / f64::from(cube) >= least)
}

fn advice(best: &Line, moves: &[String]) -> String {
    format!("Better is {} ({}).", moves[..moves.len().min(SHOWN_MOVES)].join(" "), best.verdict())
}
