//! The movetext that programs write, which is nearly all there is, read without the lexer's cases.

use super::{GameText, Token};
use crate::scan::{eight, leading, printable_before, within};

impl GameText {
    /// Adds the moves in SAN and their comments that follow one another from the start of `text`.
    /// Gives their length, which ends before anything else, and the number of moves.
    #[inline]
    pub(super) fn push_plain(&mut self, text: &str, line: u64) -> (usize, usize) {
        const BYTES_PER_TOKEN: usize = 12;
        const USUAL_TOKENS: usize = 96;
        let (bytes, base) = (text.as_bytes(), self.text.len());
        let (mut at, mut moves) = (0, 0);
        loop {
            let start = at + number_length(bytes, at);
            let Some(length) = move_length(eight(bytes, start)) else { break };
            let end = start + length;
            if bytes.get(end).is_some_and(|&next| next != b' ') {
                break;
            }
            if self.entries.capacity() == 0 {
                let ahead = bytes.len().min(1 << 12);
                self.entries.reserve(USUAL_TOKENS.max(ahead / BYTES_PER_TOKEN));
                self.text.reserve(ahead.max(512));
            }
            self.entries.push((Token::Move(base + start..base + end), line));
            (at, moves) = (bytes.len().min(end + 1), moves + 1);
            if bytes.get(at) == Some(&b'{') {
                let close = printable_before(*b"}", bytes, at + 1);
                let start = at + 1 + usize::from(bytes.get(at + 1) == Some(&b' '));
                let end = close - usize::from(bytes[close - 1] == b' ');
                let is_trimmed = || start < end && bytes[start] != b' ' && bytes[end - 1] != b' ';
                if bytes.get(close) != Some(&b'}') || !is_trimmed() {
                    break;
                }
                self.entries.push((Token::Comment(base + start..base + end), line));
                at = close + 1 + usize::from(bytes.get(close + 1) == Some(&b' '));
            }
        }
        self.text.push_str(&text[..at]);
        (at, moves)
    }
}

/// The length of a move number with its periods and one space, or 0.
#[inline(always)]
fn number_length(bytes: &[u8], at: usize) -> usize {
    const LONGEST: usize = 8;
    let run = |from: usize, wanted: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| wanted(byte)).count()
    };
    let digits_end = run(at, u8::is_ascii_digit);
    let end = run(digits_end, |&byte| byte == b'.');
    match bytes.get(end) {
        _ if end == digits_end || end - at > LONGEST => 0,
        Some(b' ') => end + 1 - at,
        _ => end - at,
    }
}

/// The length of the word that these bytes begin with, if it can only be a move: it begins with a
/// letter, has a digit or castles, and has no mark but that of a check.
#[inline(always)]
fn move_length(word: u64) -> Option<usize> {
    const LOWER_CASE: u64 = u64::from_le_bytes([0x20; 8]);
    let length = leading(within(word, b'!', b'~'));
    let (letters, digits) = (within(word | LOWER_CASE, b'a', b'z'), within(word, b'0', b'9'));
    let symbols = letters | digits | within(word, b'+', b'+') | within(word, b'#', b'#');
    let has_digit = digits.trailing_zeros() as usize / 8 < length;
    if letters & 0x80 != 0 && has_digit && leading(symbols) >= length {
        return Some(length);
    }
    word.to_le_bytes().starts_with(b"O-O").then_some(3)
}
