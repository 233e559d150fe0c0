//! Lines, positions and moves of the Hub protocol, version 2, for either side of it.

use boardhouse_catalog::Game;
use boardhouse_core::{Error, LegalMove, Result, Seat, excerpt};

const SQUARES: usize = 50;
/// The protocol's name for each variant that it covers, and ours.
pub const VARIANTS: [(&str, &str); 4] = [
    ("normal", "draughts-international"),
    ("frisian", "draughts-frisian"),
    ("losing", "draughts-antidraughts"),
    ("bt", "draughts-breakthrough"),
];

/// The value of an argument in a line such as `pos pos=W... moves="32-28 19-23"`.
pub fn argument<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let mut rest = line.trim_start().split_once(char::is_whitespace)?.1;
    loop {
        rest = rest.trim_start();
        let end = rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len());
        let (key, after) = rest.split_at(end);
        let value;
        (value, rest) = match (after.strip_prefix("=\""), after.strip_prefix('=')) {
            (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
            (_, Some(plain)) => plain.split_once(char::is_whitespace).unwrap_or((plain, "")),
            _ => ("", after),
        };
        if key == name {
            return Some(value);
        }
        if rest.is_empty() {
            return None;
        }
    }
}

/// The side to move, and a letter for each square.
pub fn write_position(game: &Game) -> String {
    let board = game.board();
    let letter = |square: usize| match board.cell(&square.to_string()).and_then(|cell| cell.stack) {
        None => 'e',
        Some(stack) => ['b', 'w', 'B', 'W']
            [usize::from(stack.seat == Some(Seat::Zero)) + 2 * usize::from(stack.piece != "man")],
    };
    let mover = if game.seat() == Some(Seat::One) { 'B' } else { 'W' };
    std::iter::once(mover).chain((1..=SQUARES).map(letter)).collect()
}

/// Our text for such a position.
pub fn read_position(text: &str) -> Result<String> {
    let split = text.split_at_checked(1).filter(|(mover, squares)| {
        ["W", "B"].contains(mover)
            && squares.len() == SQUARES
            && squares.chars().all(|c| "wbWBe".contains(c))
    });
    let refuse = || {
        Error::Position(format!(
            "{} is not W or B and {SQUARES} of w, b, W, B and e",
            excerpt(text)
        ))
    };
    let (mover, squares) = split.ok_or_else(refuse)?;
    let [white, black] = ['w', 'b'].map(|colour| {
        let own =
            squares.chars().zip(1..).filter(|(letter, _)| letter.eq_ignore_ascii_case(&colour));
        let piece = |(letter, square): (char, u8)| {
            format!("{}{square}", if letter == colour { "" } else { "K" })
        };
        own.map(piece).collect::<Vec<_>>().join(",")
    });
    Ok(format!("{mover}:W{white}:B{black}"))
}

/// `32-28`, or for a capture its two ends and then the captured squares, as in `28x19x23`.
pub fn write_move(legal: &LegalMove) -> String {
    let (hops, captures) = (&legal.path.hops, &legal.path.captures);
    let (from, to) = (&hops[0].from, &hops[hops.len() - 1].to);
    if captures.is_empty() {
        format!("{from}-{to}")
    } else {
        format!("{from}x{to}x{}", captures.join("x"))
    }
}

/// The legal move with this text, whose captured squares may come in any order.
pub fn read_move(game: &Game, text: &str) -> Result<LegalMove> {
    fn squares(text: &str) -> Vec<&str> {
        let mut squares: Vec<_> =
            text.split(['-', 'x']).map(|it| it.trim_start_matches('0')).collect();
        squares.get_mut(2..).unwrap_or_default().sort_unstable();
        squares
    }
    let wanted = squares(text);
    let found =
        game.describe_moves(None)?.into_iter().find(|legal| squares(&write_move(legal)) == wanted);
    found.ok_or_else(|| Error::IllegalAction(format!("{} is no legal move here", excerpt(text))))
}

/// The moves of a line, as far as they are legal.
pub fn write_line(game: &Game, moves: &[String]) -> Vec<String> {
    let mut game = game.clone();
    let play = |text: &String| {
        game.play_on();
        let legal = game.describe_move(text).ok()?;
        game.play(text).ok().map(|()| write_move(&legal))
    };
    moves.iter().map_while(play).collect()
}
