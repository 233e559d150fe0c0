//! Writes numbered moves, comments and variations as PGN's export format has them.

use crate::scan::printable_before;
use crate::tags::TagPair;

const MAX_COLUMNS: usize = 79;
/// A comment of up to so many bytes is kept on one line.
const SHORT_COMMENT: usize = 60;

/// Whether a comment that has reached the end of a line with `text` was only wrapped there. As in
/// flowed mail, one space before the line break says so; any other break is the annotator's own.
pub fn is_soft_break(text: &str) -> bool {
    text.strip_suffix(' ').is_some_and(|text| text.ends_with(|c: char| !c.is_whitespace()))
}

/// Whether braces cannot hold a comment. An opening one after a line of tags is taken for a sign
/// that the comment before it was left open.
pub fn needs_line_comment(text: &str) -> bool {
    let is_tag = |line: &str| TagPair::read(line.trim_start()).is_some();
    let mut from_tag = text.lines().skip(1).skip_while(|line| !is_tag(line));
    text.contains('}') || from_tag.any(|line| line.contains('{'))
}

/// Cuts a comment wherever it may be wrapped. That is not within a command such as `[%clk 0:01:00]`,
/// nor where the next line would look like a tag or an escape.
fn pieces(comment: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut in_command) = (Vec::new(), 0, false);
    for (at, next) in comment.char_indices().filter(|_| comment.len() > SHORT_COMMENT) {
        let begins_command = comment[at..].starts_with("[%");
        let may_begin_line = begins_command || !(next.is_whitespace() || "[%".contains(next));
        if may_begin_line && !in_command && is_soft_break(&comment[start..at]) {
            pieces.push(&comment[std::mem::replace(&mut start, at)..at]);
        }
        in_command = begins_command || (in_command && next != ']' && at - start < SHORT_COMMENT);
    }
    pieces.push(&comment[start..]);
    pieces
}

#[derive(Default)]
pub struct MovetextWriter {
    /// No word is wrapped. A piece of a comment has its own space at its end.
    out: String,
    /// Where the last word begins, with any space before it. Parentheses may yet be joined to it,
    /// so its line is not settled.
    word: usize,
    /// Where the last line before that word begins.
    line: usize,
    has_space: bool,
    /// Whether that word may hold line breaks.
    has_breaks: bool,
    /// Opening parentheses that wait to be joined to the next word.
    opened: usize,
    /// The plies before the line's last move and after it, counted from the first side's move 0.
    plies: [u64; 2],
    /// The same for the lines that open variations have interrupted.
    outer: Vec<[u64; 2]>,
    /// Whether the last thing written was the first side's move, so that a reply needs no number.
    follows_move: bool,
}

impl MovetextWriter {
    /// Movetext that follows `out`, and whose first move has this number.
    pub fn new(out: String, number: u32) -> MovetextWriter {
        let (word, line, plies) = (out.len(), out.len(), [2 * u64::from(number); 2]);
        MovetextWriter { out, word, line, plies, ..MovetextWriter::default() }
    }

    /// Adds a move. When one side moves twice running, the count goes on as if the other had passed.
    #[inline]
    pub fn add_move(&mut self, by_first_side: bool, write: impl FnOnce(&mut String)) {
        let before = self.plies[1];
        let ply = before + u64::from(before.is_multiple_of(2) != by_first_side);
        self.begin_word();
        if by_first_side || !self.follows_move {
            self.out.push_str(itoa::Buffer::new().format(ply / 2));
            if by_first_side { self.out.push_str(". ") } else { self.out.push_str("... ") }
        }
        write(&mut self.out);
        (self.plies, self.follows_move) = ([before, ply + 1], by_first_side);
    }

    /// Adds a comment, with its own line breaks.
    #[inline]
    pub fn add_comment(&mut self, text: &str) {
        if text.len() <= SHORT_COMMENT && printable_before(*b"}", text.as_bytes(), 0) == text.len()
        {
            self.begin_word();
            self.out.push_str("{ ");
            self.out.push_str(text);
            self.out.push_str(" }");
        } else {
            self.add_long_comment(text);
        }
        self.follows_move = false;
    }

    fn add_long_comment(&mut self, text: &str) {
        if needs_line_comment(text) {
            // Braces have no escape, but a comment to the end of the line may hold them.
            text.lines()
                .filter(|line| !line.is_empty())
                .for_each(|line| self.add_line_comment(line));
        } else {
            let mut pieces: Vec<_> = pieces(text).into_iter().map(str::to_owned).collect();
            pieces[0].insert_str(0, "{ ");
            pieces.last_mut().into_iter().for_each(|last| last.push_str(" }"));
            pieces.iter().for_each(|piece| self.add_word(piece));
        }
    }

    fn add_line_comment(&mut self, text: &str) {
        let mut line = String::new();
        for piece in pieces(text) {
            if !line.is_empty() && "(; ".len() + line.len() + piece.len() > MAX_COLUMNS {
                self.add_word(&format!("; {}\n", std::mem::take(&mut line).trim_end()));
            }
            line.push_str(piece);
        }
        self.add_word(&format!("; {line}\n"));
    }

    /// Begins an alternative to the last move.
    pub fn open_variation(&mut self) {
        self.outer.push(self.plies);
        (self.plies[1], self.opened, self.follows_move) = (self.plies[0], self.opened + 1, false);
    }

    /// Returns to the line that the variation interrupted.
    pub fn close_variation(&mut self) {
        (self.plies, self.follows_move) = (self.outer.pop().unwrap_or(self.plies), false);
        if self.opened == 0
            && self.out.len() - self.word - usize::from(self.has_space) < MAX_COLUMNS
        {
            self.out.push(')');
        } else {
            self.add_word(")");
        }
    }

    pub fn add_word(&mut self, word: &str) {
        self.begin_word();
        self.out.push_str(word);
        self.has_breaks = true;
    }

    pub fn finish(mut self) -> String {
        self.settle_word();
        self.out + "\n"
    }

    #[inline]
    fn begin_word(&mut self) {
        self.settle_word();
        self.word = self.out.len();
        self.has_space = self.word > self.line && !self.out.ends_with(' ');
        if self.has_space {
            self.out.push(' ');
        }
        for _ in 0..std::mem::take(&mut self.opened) {
            self.out.push('(');
        }
    }

    /// Moves the last word to a new line if it does not fit.
    #[inline]
    fn settle_word(&mut self) {
        if self.has_breaks || self.out.len() - self.line > MAX_COLUMNS {
            self.wrap();
        }
    }

    fn wrap(&mut self) {
        let has_breaks = std::mem::take(&mut self.has_breaks);
        let first_break = has_breaks.then(|| self.out[self.word..].find('\n')).flatten();
        let end = first_break.map_or(self.out.len(), |at| self.word + at);
        if self.word > self.line && end - self.line > MAX_COLUMNS {
            self.out.replace_range(self.word..self.word + usize::from(self.has_space), "\n");
            self.line = self.word + 1;
        }
        if first_break.is_some() {
            self.line = self.out.rfind('\n').map_or(0, |at| at + 1);
        }
    }
}
