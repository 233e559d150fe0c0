//! What the single words of movetext mean.

use std::borrow::Cow;
use std::cmp::Ordering;

use boardhouse_core::{MAX_MOVE_BYTES, Seat};

use crate::scan::is_printable;

/// What a result code says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// This seat won. Every format puts the score of seat 0 first.
    Win(Seat),
    /// A draw.
    Draw,
}

impl GameResult {
    /// Reads `1-0`, `2-0`, `1-1`, `1/2-1/2`, a forfeit such as `+/-`, or a score such as `4-6`.
    /// Anything else, such as `*` or the double forfeit `0-0`, decides nothing.
    pub fn read(code: &str) -> Option<GameResult> {
        let usual = [GameResult::Win(Seat::Zero), GameResult::Win(Seat::One), GameResult::Draw];
        if let Some(result) = usual.into_iter().find(|&it| GameResult::code(Some(it)) == code) {
            return Some(result);
        }
        let code = plain_punctuation(code).replace(' ', "");
        let points = |text: &str| match text {
            "1/2" | "\u{bd}" | "0.5" | "0,5" | "=" => Some(1),
            "+" => Some(2),
            "-" => Some(0),
            _ => text.parse::<u8>().ok().map(|points| 2 * u16::from(points)),
        };
        if points(&code) == Some(1) {
            return Some(GameResult::Draw);
        }
        let mut splits = code.match_indices(['-', ':', '/']);
        let (first, second) =
            splits.find_map(|(at, _)| points(&code[..at]).zip(points(&code[at + 1..])))?;
        match first.cmp(&second) {
            Ordering::Greater => Some(GameResult::Win(Seat::Zero)),
            Ordering::Less => Some(GameResult::Win(Seat::One)),
            Ordering::Equal => (first > 0).then_some(GameResult::Draw),
        }
    }

    /// PGN's code for a result, or for none.
    pub fn code(result: Option<GameResult>) -> &'static str {
        match result {
            Some(GameResult::Win(Seat::Zero)) => "1-0",
            Some(GameResult::Win(Seat::One)) => "0-1",
            Some(GameResult::Draw) => "1/2-1/2",
            None => "*",
        }
    }
}

/// Whether a word ends a game, and can be no move in any variant.
pub(crate) fn is_result(word: &str) -> bool {
    matches!(word, "*" | "1-0" | "0-1" | "1/2-1/2" | "2-0" | "0-2" | "1-1" | "1/2")
        || matches!(word, "½-½" | "½" | "0.5-0.5" | "1:0" | "0:1" | "½:½")
}

/// Parts a move from a result that no space comes before, as in `Qh4#0-1`.
pub(crate) fn split_result(word: &str) -> Option<(&str, &str)> {
    const CODES: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2"];
    let ends_alike = |code: &&&str| code.as_bytes().last() == word.as_bytes().last();
    let head = CODES.iter().filter(ends_alike).find_map(|code| word.strip_suffix(code))?;
    // Digits alone, as in `10-2`, are squares.
    let is_move = head.starts_with(char::is_alphabetic) || head.ends_with(['!', '?', '+', '#']);
    is_move.then(|| word.split_at(head.len()))
}

/// Parts a word from the annotator's symbol at its end, as in `e4!?` or `Nf3±`.
pub(crate) fn split_symbol(word: &str) -> Option<(&str, &str)> {
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let marks = Some(word.trim_end_matches(['!', '?']).len()).filter(|&at| at < word.len());
    let last_three = word.char_indices().rev().take(3).map(|(at, _)| at);
    let symbol = || last_three.filter(|&at| nag_of(&word[at..]).is_some()).min();
    Some(word.split_at(marks.or_else(symbol)?))
}

/// The number that the PGN standard (section 10) gives an annotator's symbol.
pub(crate) fn nag_of(symbol: &str) -> Option<u16> {
    Some(match symbol {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "*" | "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        "⨀" => 22,
        "⟳" => 32,
        "↑" => 36,
        "→" => 40,
        "⇆" => 132,
        "N" => 146,
        _ => return symbol.strip_prefix('$')?.parse().ok(),
    })
}

/// Undoes what word processors and web pages do to moves.
pub(crate) fn plain_punctuation(text: &str) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{d7}' => 'x',
        '\u{2026}' => '.',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    if is_printable(text) { text.into() } else { text.chars().map(plain).collect() }
}

/// How draughts squares are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareNaming {
    /// `32-28`
    Numeric,
    /// `c3-d4`, which may also be a chess move.
    Algebraic,
}

/// How a word names its squares, if it is nothing but two or more of them.
pub fn squares_of(word: &str) -> Option<SquareNaming> {
    let parts = || word.split(['-', 'x', 'X', ':']);
    let is_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok_and(|n| n > 0);
    if parts().count() > 1 && parts().all(is_number) {
        return Some(SquareNaming::Numeric);
    }
    // Russian shorthand. No chess game opens so.
    if matches!(word.as_bytes(), [b'a'..=b'h', b'a'..=b'h', b'4']) {
        return Some(SquareNaming::Algebraic);
    }
    let letters = parts().collect::<String>().to_ascii_lowercase();
    let is_square = |name: &[u8]| matches!(name, [b'a'..=b'h', b'1'..=b'8']);
    (letters.len() >= 4 && letters.as_bytes().chunks(2).all(is_square))
        .then_some(SquareNaming::Algebraic)
}

/// Whether a line begins a game that has no tags, as opposed to being prose.
pub(crate) fn begins_moves(line: &str) -> bool {
    // One line may hold a great many games, so each looks only at its own beginning.
    let line = &line[..line.floor_char_boundary(MAX_MOVE_BYTES)];
    let line = plain_punctuation(line.split(['{', '(', ';']).next().unwrap_or(line));
    let mut words = line.split([' ', '.', ',', ')']).filter(|word| !word.is_empty());
    let is_number = |word: &str| {
        // A leading zero marks a decimal fraction, as in the equities of an analysis.
        word.len() <= 3 && !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    match words.next() {
        Some(number) if is_number(number) => words.next().is_some_and(|word| {
            let has_period = line.trim_start()[number.len()..].starts_with('.');
            resembles_move(word) || (has_period && is_number(word) && words.all(|w| w.len() < 4))
        }),
        Some(first) => resembles_move(first) && words.next().is_none_or(may_follow_move),
        None => false,
    }
}

fn may_follow_move(word: &str) -> bool {
    resembles_move(word) || word.starts_with(|c: char| !c.is_alphabetic())
}

fn resembles_move(word: &str) -> bool {
    if let Some((head, _)) = split_result(word).or_else(|| split_symbol(word)) {
        return resembles_move(head);
    }
    let word = word.trim_end_matches(['+', '#']);
    let is_square = |name: &[u8]| matches!(name, [b'a'..=b'h', b'1'..=b'8']);
    let is_chess = word.len() <= 8
        && word.bytes().all(|byte| b"abcdefgh12345678KQRBNPx-=@".contains(&byte))
        && word.as_bytes().windows(2).any(is_square);
    is_chess || squares_of(word).is_some() || matches!(word, "O-O" | "O-O-O")
}

/// The seconds left to the mover, from `[%clk 1:30:00]` or PDN's `[%clock w0:09:57 B0:09:58]`.
pub fn clock(comment: &str) -> Option<f64> {
    let argument = |command| Some(comment.split_once(command)?.1.split_once(']')?.0.trim());
    // A capital marks the clock that is running, which is the opponent's.
    let stopped = |both| str::split_whitespace(both).find_map(|time| time.strip_prefix(['w', 'b']));
    let time = argument("[%clk").or_else(|| stopped(argument("[%clock")?))?;
    let add = |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
    time.split(':').try_fold(0.0, add).filter(|seconds| seconds.is_finite())
}
