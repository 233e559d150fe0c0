//! Lines of text from a stream, in bounded memory.

use std::io::{ErrorKind, Read};

use boardhouse_core::interrupt;
use memchr::memchr2;

use crate::input::{self, Charset, Source};
use crate::{MAX_RECORD_BYTES, RecordError, unread_formats};

const CHUNK_BYTES: usize = 64 << 10;
/// A character set is detected from so much text at once, since one short name can mislead.
const DETECTION_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Lines<'a> {
    /// Gone once it has ended.
    source: Option<Source<'a>>,
    charset: Option<Charset>,
    /// With the number of bytes ahead for which it holds.
    detected: Option<(Charset, usize)>,
    is_open: bool,
    /// `buffer[start..end]` has been read from the source, and is not yet part of a line.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the last line ended with a carriage return, which a line feed may follow.
    after_return: bool,
    line: String,
    /// How much of `line` is used up.
    used: usize,
    is_held: bool,
    is_overlong: bool,
    bad_bytes: Option<String>,
    number: u64,
    failure: Option<String>,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, charset: Option<Charset>, file: &str) -> Lines<'a> {
        if let Some(format) = unread_formats::by_file_name(file) {
            return Lines {
                failure: Some(format!("cannot read the file: it is {format}")),
                ..Lines::default()
            };
        }
        Lines { source: Some(source), charset, ..Lines::default() }
    }

    /// The current line, without its ending. One that is over the limit reads as empty.
    pub fn text(&self) -> &str {
        &self.line[self.used..]
    }

    /// What the current line adds to the length of a game.
    pub fn size(&self) -> usize {
        if self.is_overlong { MAX_RECORD_BYTES + 1 } else { self.text().len() }
    }

    /// The error of a current line that is not in the named or detected character set.
    pub fn charset_error(&self) -> Option<RecordError> {
        Some(RecordError::new(self.number, self.bad_bytes.as_ref()?))
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Makes the current line, from `offset` on, the next one too.
    pub fn hold(&mut self, offset: usize) {
        self.used += offset;
        self.is_held = true;
    }

    /// Why the input ended early, once its last line has been read. It is told once.
    pub fn take_failure(&mut self) -> Option<RecordError> {
        let cause = self.failure.take_if(|_| self.start == self.end && !self.is_held)?;
        Some(RecordError::new(self.number + 1, cause))
    }

    /// Goes to the next line, if there is one.
    pub fn advance(&mut self) -> bool {
        if std::mem::take(&mut self.is_held) {
            return true;
        }
        if std::mem::take(&mut self.after_return)
            && (self.start < self.end || self.fill())
            && self.buffer[self.start] == b'\n'
        {
            self.start += 1;
        }
        self.is_overlong = false;
        let length = loop {
            match self.find(b'\n', b'\r') {
                Some(length) => break length,
                None if self.end - self.start > MAX_RECORD_BYTES => {
                    (self.start, self.is_overlong) = (self.end, true);
                }
                None if self.failure.is_none() && (self.start < self.end || self.is_overlong) => {
                    break self.end - self.start;
                }
                None => {
                    self.start = self.end;
                    return false;
                }
            }
        };
        self.take_line(length);
        true
    }

    /// Whether a closing brace comes before an opening one, from the current line on.
    pub fn next_brace_closes(&mut self) -> bool {
        if let Some(index) = memchr2(b'{', b'}', self.text().as_bytes()) {
            return self.text().as_bytes()[index] == b'}';
        }
        self.find(b'{', b'}').is_some_and(|index| self.buffer[self.start + index] == b'}')
    }

    fn take_line(&mut self, length: usize) {
        self.line.clear();
        let bytes = self.start..self.start + if self.is_overlong { 0 } else { length };
        let (text, bad_bytes) = match input::decode(&self.buffer[bytes], self.charset) {
            Some(decoded) => decoded,
            None => self.detected_charset().decode(&self.buffer[self.start..][..length]),
        };
        self.line.push_str(&text);
        self.bad_bytes = bad_bytes;
        self.detected =
            self.detected.and_then(|(it, left)| Some((it, left.checked_sub(length + 1)?)));
        let end = self.start + length;
        self.after_return = end < self.end && self.buffer[end] == b'\r';
        self.start = self.end.min(end + 1);
        self.used = 0;
        self.number += 1;
    }

    fn detected_charset(&mut self) -> Charset {
        if let Some((charset, _)) = self.detected {
            return charset;
        }
        while self.end - self.start < DETECTION_BYTES && self.fill() {}
        let ahead = &self.buffer[self.start..self.end.min(self.start + DETECTION_BYTES)];
        self.detected.insert((Charset::detect(ahead), DETECTION_BYTES)).0
    }

    /// How far ahead one of two bytes lies, reading on as far as the limit on a line.
    fn find(&mut self, one: u8, other: u8) -> Option<usize> {
        let mut searched = 0;
        loop {
            if let Some(index) = memchr2(one, other, &self.buffer[self.start + searched..self.end])
            {
                return Some(searched + index);
            }
            searched = self.end - self.start;
            if searched > MAX_RECORD_BYTES || !self.fill() {
                return None;
            }
        }
    }

    /// Reads more bytes, if there are any.
    fn fill(&mut self) -> bool {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK_BYTES {
            self.buffer.resize(self.end + CHUNK_BYTES, 0);
        }
        self.read().unwrap_or_else(|failure| {
            self.failure = Some(failure);
            false
        })
    }

    fn read(&mut self) -> Result<bool, String> {
        let unreadable = |cause| format!("cannot read the file: {cause}");
        let Some(mut source) = self.source.take() else { return Ok(false) };
        loop {
            interrupt::check().map_err(|cause| cause.to_string())?;
            if !std::mem::replace(&mut self.is_open, true) {
                source = input::open(source, self.charset).map_err(unreadable)?;
            }
            match source.read(&mut self.buffer[self.end..self.end + CHUNK_BYTES]) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                count => {
                    let count = count.map_err(unreadable)?;
                    (self.source, self.end) = ((count > 0).then_some(source), self.end + count);
                    return Ok(count > 0);
                }
            }
        }
    }
}
