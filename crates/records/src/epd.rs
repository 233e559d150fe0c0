//! EPD (section 16.2 of the PGN standard): a chess position on each line, with operations.

use crate::lines::Lines;
use crate::pgn::GameText;
use crate::tags::one_line;
use crate::words::plain_punctuation;
use crate::{RecordError, Tags};

/// Whether a line begins with a board and a side to move. A faulty board is reported later.
pub fn begins_position(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "/[]~".contains(c));
    let board = &line[..line.len() - rest.len()];
    board.matches('/').count() >= 4 && matches!(rest.split_whitespace().next(), Some("w" | "b"))
}

/// Reads the next line as a game with no moves, whose tags are the operations and the FEN.
/// What cannot be an operation is its comment.
pub fn read(lines: &mut Lines<'_>) -> Result<GameText, RecordError> {
    lines.advance();
    if let Some(error) = lines.charset_error() {
        return Err(error);
    }
    let (mut game, line) = (GameText::new(lines.number()), one_line(lines.text()));
    let (mut fields, operations) = split(&line);
    let mut is_quoted = false;
    let ends_operation = |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    let mut remarks = Vec::new();
    for part in operations.split(ends_operation).map(str::trim).filter(|it| !it.is_empty()) {
        let (operation, label) = split_label(part);
        let (name, operands) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        if Tags::check_name(name, false).is_err() {
            remarks.push(part);
            continue;
        }
        // One place is left for the FEN.
        Tags::check_count(game.tags.len() + 2).map_err(RecordError::on(game.line))?;
        let value = match operands.trim().split('"').collect::<Vec<_>>()[..] {
            ["", string, ""] => string,
            _ => operands.trim(),
        };
        game.tags.push(name, value);
        remarks.extend(label);
    }
    game.push_comment(&remarks.join("; "), game.line);
    if fields.get(4..).is_some_and(|rest| rest.iter().all(|field| is_count_of_checks(field))) {
        fields.extend(
            [("hmvc", "0"), ("fmvn", "1")].map(|(name, or)| game.tags.known(name).unwrap_or(or)),
        );
    }
    let fen = fields.join(" ");
    game.tags.set("FEN", &plain_punctuation(&fen));
    Ok(game)
}

/// Parts an operation from a label such as `[1.0]`, which sets for tuning put at the end of a line.
fn split_label(text: &str) -> (&str, Option<&str>) {
    match text.rfind(" [") {
        Some(at) if text.ends_with(']') => (&text[..at], Some(&text[at + 1..])),
        _ => (text, None),
    }
}

/// Three-check has a field such as `3+3` or `+0+0`.
fn is_count_of_checks(field: &str) -> bool {
    matches!(field.trim_start_matches('+').as_bytes(), [b'0'..=b'9', b'+', b'0'..=b'9'])
}

/// The position's four fields, with any checks and FEN's counters that follow, and the rest.
fn split(mut line: &str) -> (Vec<&str>, &str) {
    let mut fields: Vec<&str> = Vec::new();
    loop {
        line = line.trim_start();
        let length = line.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(line.len());
        let counters = fields.iter().skip(4).filter(|field| !is_count_of_checks(field)).count();
        let is_counter = counters < 2 && line[..length].parse::<u32>().is_ok();
        let is_checks = fields.len() == 4 + counters && is_count_of_checks(&line[..length]);
        if length == 0 || !(fields.len() < 4 || is_counter || is_checks) {
            break;
        }
        fields.push(&line[..length]);
        line = &line[length..];
    }
    (fields, line)
}
