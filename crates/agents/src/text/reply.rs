//! Finding the move in a model's reply.

use boardhouse_catalog::{Game, by_family};
use boardhouse_core::{Error, MAX_MOVE_BYTES, Result};

use crate::analysis::is_same_move;

const REASONING_TAGS: [&str; 4] = ["think", "thinking", "thought", "reasoning"];
/// These also occur in reasoning, so they mark an answer only at the start of the last line.
const CLOSING_PHRASES: [&str; 9] = [
    "the answer is",
    "my answer is",
    "the final answer is",
    "my final answer is",
    "final answer is",
    "move:",
    "my move:",
    "final move:",
    "my move is",
];
/// One of these may come before such a phrase.
const CONCLUSIONS: [&str; 4] = ["so", "therefore", "thus", "hence"];
/// Markdown, quotes and LaTeX's delimiters.
const DECORATION: &str = "*_`\"'“”‘’«»$\u{feff}";
const WRAPPERS: [&str; 9] =
    ["\\text", "\\mathrm", "\\mathbf", "\\(", "\\[", "move:", "move ", "pit ", "i play "];
/// Where a remark may begin, after a move.
const REMARK_STARTS: [&str; 7] = [" (", ". ", ", ", " - ", "! ", " because ", "</"];
/// A remark with one of these may take the move back.
const DOUBTS: [&str; 9] =
    ["or", "no", "not", "wait", "but", "illegal", "instead", "maybe", "actually"];
const NO_ANSWER: &str = "the reply has no line of the form \"Answer: MOVE\"";

/// The legal move that a model's reply means, in the variant's default notation.
///
/// The last marked answer counts: `Answer: e4`, `<answer>e4</answer>` or `\boxed{e4}`, with any
/// Markdown, quotes or full stop around it. A reply that is nothing but a move needs no mark. One
/// that offers two moves is refused, and nothing is taken from `<think>` tags or unmarked text.
///
/// ```
/// use boardhouse::{Game, text::read_reply};
///
/// let game = Game::new("chess")?;
/// assert_eq!(read_reply(&game, "d4 is solid, but sharper is this.\n**Answer:** `e4`.")?, "e2e4");
/// assert!(read_reply(&game, "Answer: e4 or d4").is_err());
/// # Ok::<(), boardhouse::Error>(())
/// ```
pub fn read_reply(game: &Game, reply: &str) -> Result<String> {
    by_family!(game.inner(), game => game.seat_to_act())?;
    let text = without_reasoning(reply).trim();
    let Some((mark, answer)) = last_mark(text) else {
        let mut lines = lines_of(text);
        return match (lines.next(), lines.next()) {
            (Some(only), None) if !only.contains(' ') => read(game, only),
            (Some(only), None) => read(game, only).map_err(|error| match error {
                Error::UnreadableMove { .. } => Error::unreadable_move(only, NO_ANSWER),
                error => error,
            }),
            _ => Err(Error::unreadable_move(text, NO_ANSWER)),
        };
    };
    let mut lines = lines_of(&text[answer..]);
    let line = lines.next().unwrap_or_default();
    let chosen =
        read(game, line).or_else(|error| before_remark(game, line).unwrap_or(Err(error)))?;

    let last_word = text[..mark].split_whitespace().map(undecorated).rfind(|it| !it.is_empty());
    let offers_another = |next: &str| {
        strip_prefix(undecorated(next), "or ").is_some()
            || read(game, next).is_ok_and(|other| !is_same_move(game, &chosen, &other))
    };
    if last_word.is_some_and(|it| it.eq_ignore_ascii_case("or"))
        || lines.next().is_some_and(offers_another)
    {
        return Err(Error::unreadable_move(line, "it is one of several; give a single move"));
    }
    Ok(chosen)
}

/// What follows the last block of reasoning. A block that never ends takes the rest with it.
fn without_reasoning(reply: &str) -> &str {
    // Lowering ASCII keeps every offset.
    let lower = reply.to_ascii_lowercase();
    let after = |tag| lower.rfind(&format!("</{tag}>")).map(|at| at + "</>".len() + str::len(tag));
    let start = REASONING_TAGS.into_iter().filter_map(after).max().unwrap_or(0);
    let opened = REASONING_TAGS.iter().filter_map(|tag| lower[start..].find(&format!("<{tag}>")));
    &reply[start..opened.min().map_or(reply.len(), |at| start + at)]
}

/// Where the last mark begins, and where the answer after it does.
fn last_mark(text: &str) -> Option<(usize, usize)> {
    let lower = text.to_ascii_lowercase();
    let offset = |rest: &str| lower.len() - rest.len();
    let by_word = lower.rmatch_indices("answer").find_map(|(at, word)| {
        let (before, after) = (&lower[..at], &lower[at + word.len()..]);
        if before.ends_with('<') {
            return Some((at - 1, offset(after.strip_prefix('>')?)));
        }
        let after = after.trim_start_matches(|c| c == ' ' || DECORATION.contains(c));
        let is_heading = || {
            let start = before.trim_end_matches("final ");
            let start = start.trim_end_matches(|c| " #".contains(c) || DECORATION.contains(c));
            after.starts_with(['\r', '\n']) && (start.is_empty() || start.ends_with('\n'))
        };
        let answer = after.strip_prefix([':', '：']).or_else(|| is_heading().then_some(after))?;
        // In mid-sentence it may be anybody's, as in "his best answer: e5".
        let word_before = before.strip_suffix(' ').unwrap_or(before);
        let word_before = word_before.rsplit(|c: char| !c.is_alphanumeric()).next()?;
        let is_own = word_before.is_empty()
            || ["final", "my"].contains(&word_before)
            || text[at..].starts_with('A');
        is_own.then(|| (at, offset(answer)))
    });
    let boxed = lower.rfind("\\boxed{").map(|at| (at, at + "\\boxed".len()));
    let last_line = lower.rsplit('\n').next().unwrap_or_default();
    let last_line = last_line.trim_start_matches(|c| " #".contains(c) || DECORATION.contains(c));
    let concluded = CONCLUSIONS.iter().find_map(|word| last_line.strip_prefix(word));
    let last_line = concluded.map_or(last_line, |it| it.trim_start_matches([',', ' ']));
    let by_phrase = CLOSING_PHRASES.iter().find_map(|phrase| {
        let answer = last_line.strip_prefix(phrase)?;
        Some((offset(last_line), offset(answer.trim_start_matches(':'))))
    });
    [by_word, boxed, by_phrase].into_iter().flatten().max()
}

/// The lines that say something, which the fences of code do not.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let is_fence = |line: &str| line.starts_with("```") && line.matches("```").count() == 1;
    let lines = text.lines().map(str::trim);
    lines.filter(move |line| !is_fence(line) && line.contains(char::is_alphanumeric))
}

/// The move at the start of a line, if the rest is a remark that names no other.
fn before_remark(game: &Game, line: &str) -> Option<Result<String>> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || DECORATION.contains(c));
    let line = without_number(line).replace(['—', '–'], "-");
    let (head, remark) = line.split_at(REMARK_STARTS.iter().filter_map(|it| line.find(it)).min()?);
    let chosen = read(game, head);
    let is_harmless = |word: &str| match (&chosen, read(game, word)) {
        (Ok(chosen), Ok(other)) => is_same_move(game, chosen, &other),
        _ => {
            let is_doubt = |doubt: &&str| undecorated(word).eq_ignore_ascii_case(doubt);
            !word.contains(|c: char| c.is_ascii_digit() || c == '?') && !DOUBTS.iter().any(is_doubt)
        }
    };
    (remark.len() <= 4 * MAX_MOVE_BYTES && remark.split_whitespace().all(is_harmless))
        .then_some(chosen)
}

fn read(game: &Game, text: &str) -> Result<String> {
    if text.len() > MAX_MOVE_BYTES {
        return Err(Error::unreadable_move(text, "it is too long to be one move"));
    }
    let mut text = text.replace(['‐', '‑', '–', '—', '−'], "-").replace('×', "x");
    // Only in backgammon do commas join the parts of one move.
    if text.contains('/') {
        text = text.replace(',', " ");
    }
    Ok(game.describe_move(undecorated(without_number(undecorated(&text))))?.text)
}

/// Without a move number, as in `12... Nf6`. Before a digit it may be a move itself.
fn without_number(text: &str) -> &str {
    let dotted = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = dotted.trim_start_matches(['.', '…']);
    let word = rest.split_whitespace().next().unwrap_or_default();
    let is_move = word.contains(|c: char| !c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_digit() || c == '-');
    let is_numbered = dotted.len() < text.len() && rest.len() < dotted.len() && is_move;
    if is_numbered { rest.trim_start() } else { text }
}

fn undecorated(mut text: &str) -> &str {
    loop {
        let before = text.len();
        text = text.trim_matches(|c: char| c.is_whitespace() || DECORATION.contains(c));
        text = text.trim_start_matches(['(', '[', '{', '<', '>', '-', '•', '#']);
        text = WRAPPERS.iter().find_map(|it| strip_prefix(text, it)).unwrap_or(text);
        text = text.strip_suffix("</answer>").or(text.strip_suffix("e.p.")).unwrap_or(text);
        text = text.trim_end_matches(['.', '。', '!', ',', ';', ']', '}', '>', '\\']);
        // The bracket of 8/4(2) is part of the move.
        if text.matches(')').count() > text.matches('(').count() {
            text = text.strip_suffix(')').unwrap_or(text);
        }
        if text.len() == before || text.len() > MAX_MOVE_BYTES {
            return text;
        }
    }
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
