//! A game as text for a language model: the prompt, and the move that a reply means.

mod reply;

use boardhouse_catalog::{Game, by_family};
use boardhouse_core::{Colour, Error, HistoryEntry, Layout, Notation, Result, Seat};

pub use self::reply::read_reply;

const SHOWN_MOVES: usize = 10;
/// A composed draughts position can have many thousands.
const MOST_LISTED_MOVES: usize = 2000;
pub(crate) const HOW_TO_ANSWER: &str =
    "You may reason first. End your reply with one move, on a last line of the form\nAnswer: MOVE";

/// All that a player needs for the next move: the rules with their options, the notation, the
/// [`situation`] and how to answer. The wording may change between releases.
pub fn prompt(game: &Game, legal_moves: bool) -> Result<String> {
    Ok(prompt_around(game, &situation(game, legal_moves)?))
}

/// The [`prompt`] that has this [`situation`].
#[doc(hidden)]
pub fn prompt_around(game: &Game, situation: &str) -> String {
    [&rules(game), situation, HOW_TO_ANSWER].join("\n\n")
}

/// The part of a [`prompt`] that is the same for every move. It comes first, so that an endpoint
/// can cache it.
pub fn rules(game: &Game) -> String {
    by_family!(game.spec().rules(), rules => rules.explain())
}

/// The part of a [`prompt`] that changes: the last moves, the board, the position and, with
/// `legal_moves`, those.
pub fn situation(game: &Game, legal_moves: bool) -> Result<String> {
    let seat = by_family!(game.inner(), game => game.seat_to_act())?;
    let mut text = format!("You are {}.\n", side(game, seat));
    let last = last_moves(game, seat)?;
    if !last.is_empty() {
        text += &format!("The last moves, oldest first: {}\n", last.join("; "));
    }
    text += &format!("\n{}\n\nPosition: {}", game.to_string().trim_end(), game.position());
    if game.is_mid_move() {
        text += "\nYour move is half made, as the board shows. Give the rest of it.";
    }
    if legal_moves {
        let mut moves = Vec::new();
        game.each_legal_move(game.players_notation(), |text| moves.push(text.to_owned()))?;
        let title = if moves.len() > MOST_LISTED_MOVES { "Some legal" } else { "Legal" };
        moves.truncate(MOST_LISTED_MOVES);
        text += &format!("\n{title} moves: {}", moves.join(", "));
    }
    Ok(text)
}

/// What to tell a model whose reply was refused, so that it can try again.
pub fn feedback(refusal: &str) -> String {
    format!("Your answer was refused: {refusal}. The position is unchanged. Try again.")
}

/// Whether an error is the fault of a player's answer.
pub(crate) fn is_refusal(error: &Error) -> bool {
    matches!(
        error,
        Error::UnreadableMove { .. }
            | Error::IllegalMove { .. }
            | Error::AmbiguousMove { .. }
            | Error::IllegalAction(_)
    )
}

fn side(game: &Game, seat: Seat) -> String {
    let board = game.board();
    match board.colours[seat] {
        _ if board.layout == Layout::Pits => format!("seat {seat}"),
        Colour::Light => format!("White (seat {seat})"),
        Colour::Dark => format!("Black (seat {seat})"),
    }
}

/// Each is marked as the reader's or the opponent's, since a seat may move twice in a row.
fn last_moves(game: &Game, reader: Seat) -> Result<Vec<String>> {
    let (mut moves, mut roll) = (Vec::new(), String::new());
    for entry in game.history(game.players_notation())? {
        let (seat, text) = match entry {
            HistoryEntry::Roll { dice } => {
                let dice: Vec<_> = dice.iter().map(u8::to_string).collect();
                roll = format!("(dice {}) ", dice.join(" and "));
                continue;
            }
            HistoryEntry::Move { seat, text, .. } => (seat, std::mem::take(&mut roll) + &text),
            HistoryEntry::Resignation { seat, .. } => (seat, "resigned".into()),
        };
        moves.push(format!("{} {text}", if seat == reader { "you" } else { "opponent" }));
    }
    Ok(moves.split_off(moves.len().saturating_sub(SHOWN_MOVES)))
}
