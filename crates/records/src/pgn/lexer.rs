//! Reads one game in the syntax that PGN and PDN share, as programs and people really write it.

use boardhouse_core::{MAX_MOVE_BYTES, excerpt};
use memchr::{memchr, memchr2, memchr3, memrchr2};

use super::movetext::is_soft_break;
use super::{GameText, Token};
use crate::lines::Lines;
use crate::tags::TagPair;
use crate::words::{is_result, nag_of, plain_punctuation, split_result, split_symbol};
use crate::{Filter, MAX_DEPTH, MAX_RECORD_BYTES, MAX_TAGS, RecordError};

/// How PDN sets up a position among the moves, as in `/FEN "W:W31:B20"/`.
pub(crate) const SETUP: &str = "/FEN";

/// Reads the game that begins on the next line. A bad game is read to its end all the same.
/// One that `filter` drops is only skimmed for its end, and gives nothing.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    filter: Option<&mut Filter<'_>>,
) -> Result<Option<GameText>, RecordError> {
    let mut lexer = Lexer { source: GameText::new(lines.number()), filter, ..Lexer::default() };
    let mut size = 0_usize;
    while lines.advance() {
        lexer.line = lines.number();
        size = size.saturating_add(lines.size());
        if size > MAX_RECORD_BYTES {
            lexer.fail(RecordError::too_long(lexer.line));
        }
        let end =
            if lexer.comment_is_abandoned(lines) { Some(0) } else { lexer.scan(lines.text()) };
        if let Some(error) = lines.charset_error()
            && end.is_none_or(|offset| !lines.text()[..offset].trim().is_empty())
        {
            lexer.fail(error);
        }
        if let Some(offset) = end {
            lines.hold(offset);
            return lexer.finish();
        }
    }
    // A game that the failure may have cut short must not pass for a whole one.
    match lexer.source.terminator.is_none().then(|| lines.take_failure()).flatten() {
        Some(failure) => Err(failure),
        None => lexer.finish(),
    }
}

/// The length of the tag with no value that begins `text`, such as `[]` or `[Round]`, or else 0.
fn empty_tag(text: &str) -> usize {
    let after_name = text[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
    after_name.trim_ascii_start().strip_prefix(']').map_or(0, |rest| text.len() - rest.len())
}

/// Whether a line begins with a move number and a move.
fn is_numbered(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let first = rest.strip_prefix('.').map(|rest| rest.trim_start_matches(['.', ' ']));
    first.is_some_and(|first| first.starts_with(|c: char| c.is_ascii_alphanumeric()))
}

/// Whether a `%` after this word is a per cent sign. As PDN's comment, it would hide the next moves.
fn is_percentage(word: &str) -> bool {
    !word.ends_with('.') && word.parse::<f32>().is_ok()
}

#[derive(Default)]
struct Lexer<'a, 'b> {
    source: GameText,
    /// Gone once it has been asked.
    filter: Option<&'a mut Filter<'b>>,
    is_dropped: bool,
    /// The first error. Nothing is stored after it.
    error: Option<RecordError>,
    line: u64,
    /// The words so far that may be moves.
    moves: usize,
    depth: usize,
    /// The line on which the outermost open variation began.
    variation_line: u64,
    comment: Option<OpenComment>,
    /// Whether a blank line or a comment has come since the last tag or word.
    after_gap: bool,
    /// Whether the last move is unfinished, as in `1- 6` or `g1-h2 huff c3`.
    joins_next: bool,
    /// The place of a `*` that follows the last move without a space. It ends the game if nothing else does.
    star: Option<usize>,
}

/// A comment that goes on past the end of a line.
struct OpenComment {
    text: String,
    line: u64,
    is_known_to_close: bool,
}

impl Lexer<'_, '_> {
    fn fail(&mut self, error: RecordError) {
        self.error.get_or_insert(error);
    }

    #[inline]
    fn push(&mut self, token: Token<&str>) {
        self.joins_next = false;
        if self.error.is_none() {
            self.source.push(token, self.line);
        }
    }

    /// Asks the filter, once the tags are complete. A game with a fault in them is reported instead.
    fn apply_filter(&mut self) {
        if let Some(keeps) = self.filter.take() {
            self.is_dropped = self.error.is_none() && !keeps(&self.source.tags);
        }
    }

    fn finish(mut self) -> Result<Option<GameText>, RecordError> {
        if self.moves > 0 || !self.source.tags.is_empty() {
            self.apply_filter();
        }
        if self.is_dropped {
            return Ok(None);
        }
        if let Some(comment) = self.comment.take() {
            self.fail(RecordError::new(comment.line, "a comment begins here and is never closed"));
        }
        if self.depth > 0 {
            let cause = "a variation begins here and is never closed";
            self.fail(RecordError::new(self.variation_line, cause));
        }
        if self.moves == 0 && self.source.tags.is_empty() {
            self.fail(RecordError::new(self.source.line, "this comment belongs to no game"));
        }
        if let (Some(index), None, None) = (self.star, &self.source.terminator, &self.error) {
            self.source.entries.remove(index);
            self.source.terminator = Some("*".into());
        }
        // A result with spaces, as in `1 - 0`, has been joined up like a move.
        if let Some(Token::Move(last)) = self.source.last()
            && (is_result(last) || self.source.tags.known("Result") == Some(last))
        {
            let code = last.to_owned();
            self.source.end_with(&code);
        }
        self.error.map_or(Ok(Some(self.source)), Err)
    }

    /// Whether the next game begins inside a comment, which would otherwise include it.
    fn comment_is_abandoned(&mut self, lines: &mut Lines<'_>) -> bool {
        let Some(comment) = &mut self.comment else { return false };
        if comment.is_known_to_close || TagPair::read(lines.text().trim_start()).is_none() {
            return false;
        }
        comment.is_known_to_close = lines.next_brace_closes();
        !comment.is_known_to_close
    }

    /// Reads a line. If the game ends within it, gives the offset of what follows.
    fn scan(&mut self, line: &str) -> Option<usize> {
        let bytes = line.as_bytes();
        let mut at = 0;
        if self.comment.is_some() {
            at = self.continue_comment(line);
        } else if self.takes_any_tag() && self.source.tags.push_plain(line) {
            return None;
        } else if line.trim_ascii_start().is_empty() {
            self.after_gap = true;
            return self.source.terminator.is_some().then_some(0);
        } else if self.begins_another_game(line.trim_ascii_start()) {
            return Some(0);
        } else if self.source.terminator.is_none() && (self.moves > 0 || is_numbered(line)) {
            self.apply_filter();
            at = self.skim(line);
        }
        while let Some(&byte) = bytes.get(at) {
            if byte <= b' ' {
                at += 1;
                continue;
            }
            let rest = &line[at..];
            at += match byte {
                b'{' => self.begin_comment(rest),
                b'%' => rest.len(),
                b';' if at > 0 || self.source.terminator.is_none() => {
                    self.add_comment(&rest[1..]);
                    rest.len()
                }
                _ if self.source.terminator.is_some() => match self.remark(rest, at) {
                    Some(length) => length,
                    None => return Some(at),
                },
                b'[' if empty_tag(rest) > 0 => empty_tag(rest),
                b'[' => match TagPair::read(rest) {
                    Some(pair) if self.is_tag_of_next_game(pair.name) => return Some(at),
                    Some(pair) => self.add_tag(pair.name, &pair.value(), pair.length),
                    None => self.refuse(rest, "is not a tag such as [Event \"Hastings\"]"),
                },
                b'/' if rest.starts_with(SETUP) => self.add_setup(rest),
                b'(' => self.open_variation(rest),
                b')' => self.close_variation(),
                b'}' => self.refuse("}", "closes no comment; comments do not nest"),
                _ => match self.scan_plain(rest) {
                    0 => self.scan_word(rest),
                    length => length,
                },
            };
        }
        None
    }

    fn takes_any_tag(&self) -> bool {
        self.moves == 0
            && !self.after_gap
            && self.source.terminator.is_none()
            && self.source.tags.len() < MAX_TAGS
            && self.error.is_none()
    }

    /// How much of a line of moves has no bearing on where a dropped game ends.
    fn skim(&mut self, line: &str) -> usize {
        let bytes = line.as_bytes();
        if !self.is_dropped || self.depth > 0 || memchr3(b'"', b'(', b';', bytes).is_some() {
            return 0;
        }
        let (length, outside) = match (memrchr2(b'{', b'}', bytes), bytes) {
            (Some(last), _) if bytes[last] == b'}' => (last + 1, memchr(b'{', bytes).unwrap_or(0)),
            (Some(_), _) => return 0,
            // The last word is left to be read, if it may be a result.
            (None, [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'+' | b'.']) => {
                (bytes.len(), bytes.len())
            }
            (None, _) => (line.trim_ascii_end().rfind(' ').unwrap_or(0), bytes.len()),
        };
        // Outside braces, these may begin a tag or a comment that hides the rest of the line.
        if memchr2(b'[', b'%', &bytes[..outside]).is_some() {
            return 0;
        }
        (self.moves, self.after_gap) = (self.moves.max(1), false);
        length
    }

    fn scan_plain(&mut self, rest: &str) -> usize {
        if self.joins_next || self.error.is_some() {
            return 0;
        }
        let (length, moves) = self.source.push_plain(rest, self.line);
        if moves > 0 {
            (self.moves, self.star, self.after_gap) = (self.moves + moves, None, false);
        }
        length
    }

    /// Games with neither tags nor results are told apart by a blank line and the number 1.
    fn begins_another_game(&self, line: &str) -> bool {
        let is_first_move = |rest: &str| !rest.trim_start().starts_with(['.', '\u{2026}']);
        self.after_gap
            && self.moves > 0
            && self.depth == 0
            && self.source.tags.is_empty()
            && line.strip_prefix("1.").is_some_and(is_first_move)
    }

    /// Some programs leave blank lines among the tags, and some repeat a tag, so only both together
    /// end an empty game.
    fn is_tag_of_next_game(&self, name: &str) -> bool {
        let is_repeated = || self.source.tags.iter().any(|(known, _)| known == name);
        let follows_bad_game = self.error.is_some() && name == "Event";
        self.moves > 0 || (self.after_gap && (follows_bad_game || is_repeated()))
    }

    fn add_tag(&mut self, name: &str, value: &str, length: usize) -> usize {
        self.after_gap = false;
        if self.source.tags.len() == MAX_TAGS {
            self.fail(RecordError::too_many(self.line, MAX_TAGS, "tags"));
        } else if self.error.is_none() {
            self.source.tags.push(name, value);
        }
        length
    }

    fn add_setup(&mut self, rest: &str) -> usize {
        let Some((fen, after)) = rest[SETUP.len()..].split_once('/') else {
            return self.refuse(rest, "is not a setup such as /FEN \"W:W31:B20\"/");
        };
        let length = rest.len() - after.len();
        if self.moves > 0 || self.depth > 0 {
            return self
                .refuse(&rest[..length], "sets up a position in mid-game, which is not supported");
        }
        self.add_tag("FEN", fen.trim().trim_matches('"'), length)
    }

    fn refuse(&mut self, text: &str, complaint: &str) -> usize {
        if self.error.is_none() {
            self.fail(RecordError::new(self.line, format!("{} {complaint}", excerpt(text))));
        }
        text.len()
    }

    /// Keeps words in parentheses after the result, as in `1-0 (time)`.
    fn remark(&mut self, rest: &str, offset: usize) -> Option<usize> {
        let (remark, _) = rest.strip_prefix('(').filter(|_| offset > 0)?.split_once(')')?;
        self.add_comment(remark);
        Some(remark.len() + 2)
    }

    fn add_comment(&mut self, text: &str) {
        self.after_gap |= self.moves == 0;
        self.joins_next &= text.trim().is_empty();
        if self.error.is_none() {
            self.source.push_comment(text, self.line);
        }
    }

    fn begin_comment(&mut self, rest: &str) -> usize {
        if let Some(end) = memchr(b'}', rest.as_bytes()) {
            self.add_comment(&rest[1..end]);
            return end + 1;
        }
        let text = rest[1..].to_owned();
        self.comment = Some(OpenComment { text, line: self.line, is_known_to_close: false });
        rest.len()
    }

    fn continue_comment(&mut self, line: &str) -> usize {
        let end = memchr(b'}', line.as_bytes());
        if let Some(comment) = &mut self.comment
            && self.error.is_none()
        {
            if line.is_empty() || !is_soft_break(&comment.text) {
                comment.text.push('\n');
            }
            comment.text.push_str(&line[..end.unwrap_or(line.len())]);
            if comment.text.len() > MAX_RECORD_BYTES {
                self.fail(RecordError::too_long(self.line));
            }
        }
        let Some(end) = end else { return line.len() };
        if let Some(comment) = self.comment.take() {
            self.add_comment(&comment.text);
        }
        end + 1
    }

    fn open_variation(&mut self, rest: &str) -> usize {
        // PDN allows a judgement in parentheses, such as (?).
        let marks = rest[1..].bytes().take_while(|byte| matches!(byte, b'!' | b'?')).count();
        if marks > 0 && rest[1 + marks..].starts_with(')') {
            self.add_symbol(&rest[1..=marks]);
            return marks + 2;
        }
        if self.depth == 0 {
            self.variation_line = self.line;
        }
        self.depth += 1;
        if self.depth == MAX_DEPTH + 1 {
            self.fail(RecordError::too_many(self.line, MAX_DEPTH, "levels of variations"));
        }
        self.push(Token::Open);
        1
    }

    fn close_variation(&mut self) -> usize {
        if self.depth > 0 {
            self.depth -= 1;
            self.push(Token::Close);
        } else if !matches!(self.source.last(), Some(Token::Number(_))) {
            // After digits it is a move number, as in `1) e4`.
            self.refuse(")", "closes no variation");
        }
        1
    }

    fn scan_word(&mut self, rest: &str) -> usize {
        let ends_word = |&byte: &u8| {
            byte <= b' '
                || matches!(byte, b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b',' | b'%')
        };
        let tail = &rest.as_bytes()[1..];
        let word = &rest[..1 + tail.iter().position(ends_word).unwrap_or(tail.len())];
        if word.len() > MAX_MOVE_BYTES {
            self.moves += 1;
            self.refuse(word, "is too long to be a move");
        } else if rest[word.len()..].starts_with('%') && is_percentage(word) {
            self.refuse(&rest[..=word.len()], "is no move; put a remark in braces");
        } else if word.is_ascii() {
            self.add_word(word);
        } else {
            plain_punctuation(word).split_whitespace().for_each(|word| self.add_word(word));
        }
        word.len()
    }

    fn add_word(&mut self, word: &str) {
        self.after_gap = false;
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let word = match word.as_bytes().get(digits) {
            Some(b'.') if word != "0.5-0.5" => word[digits..].trim_start_matches('.'),
            Some(b',') => &word[digits + 1..],
            _ => word,
        };
        let Some(first) = word.bytes().next() else { return };
        if !first.is_ascii_alphabetic() && is_result(word) {
            if self.depth == 0 {
                self.source.terminator = Some(word.to_owned());
            } else {
                self.add_comment(word);
            }
        } else if let Some((head, code)) = split_result(word) {
            self.add_marked_move(head);
            self.add_word(code);
        } else if word.len() > 1 && first.is_ascii_alphabetic() || nag_of(word).is_none() {
            self.add_marked_move(word);
        } else {
            self.add_symbol(word);
        }
    }

    fn add_marked_move(&mut self, word: &str) {
        if let Some((head, symbol)) = split_symbol(word) {
            self.add_marked_move(head);
            if symbol == "*" && self.depth == 0 {
                (self.star, self.after_gap) = (Some(self.source.entries.len()), true);
            }
            self.add_symbol(symbol);
        // These repeat what the move before them has said.
        } else if !matches!(word, "" | "+" | "++" | "#" | "e.p." | "e.p" | "ep") {
            self.star = None;
            self.add_move(word);
        }
    }

    fn add_move(&mut self, text: &str) {
        let is_huff = text.eq_ignore_ascii_case("huff");
        let is_joint = matches!(text, "-" | "x" | ":");
        if (self.joins_next || is_huff || is_joint)
            && self.error.is_none()
            && let Some(Token::Move(last) | Token::Number(last)) = self.source.last()
            && last.len() + text.len() < MAX_MOVE_BYTES
            && last != "-"
        {
            let joined = [last, if is_huff { " huff " } else { text }].concat();
            self.source.pop();
            self.push(Token::Move(&joined));
        } else {
            self.moves += 1;
            let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
            self.push(if is_number { Token::Number(text) } else { Token::Move(text) });
        }
        let ends_in_joint = matches!(text.as_bytes(), [b'0'..=b'9', .., b'-' | b'x' | b':']);
        self.joins_next = is_huff || is_joint || ends_in_joint;
    }

    fn add_symbol(&mut self, symbol: &str) {
        self.push(nag_of(symbol).map_or(Token::Comment(symbol), Token::Nag));
    }
}
