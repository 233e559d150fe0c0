//! Lines of text from a stream, in bounded memory.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use boardhouse_core::interrupt;
use memchr::memchr2;

use crate::input::{self, BOM, Charset, Source};
use crate::{MAX_RECORD_BYTES, RecordError, unread_formats};

pub(crate) const CHUNK_BYTES: usize = 64 << 10;
/// So much is checked and copied at once, which costs less than line by line.
const COPIED_BYTES: usize = 8 << 10;
/// A character set is detected from so much text at once, since one short name can mislead.
const DETECTION_BYTES: usize = 1 << 20;

/// The start of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// The bytes of text before it.
    pub offset: u64,
    /// The lines before it.
    pub lines: u64,
}

/// A copy of some whole lines, for another thread.
pub(crate) struct Part {
    bytes: Vec<u8>,
    start: Place,
    charset: Option<Charset>,
    detected: Option<(Charset, u64)>,
}

impl Part {
    pub fn lines(&self) -> Lines<'static> {
        let Part { start, charset, detected, .. } = *self;
        let (buffer, end) = (self.bytes.clone(), self.bytes.len());
        let (dropped, number) = (start.offset, start.lines);
        Lines { charset, detected, buffer, end, dropped, number, ..Lines::default() }
    }
}

#[derive(Default)]
pub(crate) struct Lines<'a> {
    /// Gone once it has ended.
    source: Option<Source<'a>>,
    charset: Option<Charset>,
    /// With the offset up to which it holds.
    detected: Option<(Charset, u64)>,
    is_open: bool,
    /// `buffer[start..end]` has been read from the source, and is not yet part of a line.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The bytes that came before the buffer.
    dropped: u64,
    /// Whether a byte past the last has been asked for.
    has_run_out: bool,
    line_offset: u64,
    /// Whether the last line ended with a carriage return, which a line feed may follow.
    after_return: bool,
    /// The current line, and if that is plain UTF-8, also those around it.
    decoded: String,
    /// The offsets of the bytes that `decoded` is a copy of.
    copied: Range<u64>,
    /// Where the current line is in `decoded`.
    line: Range<usize>,
    /// How much of it is used up.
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
    #[inline]
    pub fn text(&self) -> &str {
        &self.decoded[self.line.start + self.used..self.line.end]
    }

    /// What the current line adds to the length of a game.
    #[inline]
    pub fn size(&self) -> usize {
        if self.is_overlong { MAX_RECORD_BYTES + 1 } else { self.line.len() - self.used }
    }

    /// The error of a current line that is not in the named or detected character set.
    #[inline]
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

    /// Goes to the next line with any text, holds it, and gives its place if all of it is left.
    pub fn skip_blanks(&mut self) -> Option<Place> {
        while self.advance() {
            if self.is_overlong || !self.text().trim_ascii_start().is_empty() {
                self.hold(0);
                let place = Place { offset: self.line_offset, lines: self.number - 1 };
                return (self.used == 0 && !self.is_overlong).then_some(place);
            }
        }
        None
    }

    /// Goes on from a later place that has been read from the source.
    pub fn skip_to(&mut self, place: Place) {
        (self.start, self.number) = ((place.offset - self.dropped) as usize, place.lines);
        (self.is_held, self.after_return) = (false, false);
    }

    /// The place of the line after the current one, if its start has been read from the source.
    pub fn next_place(&self) -> Option<Place> {
        let first = *self.buffer[self.start..self.end].first()?;
        let start = self.start + usize::from(self.after_return && first == b'\n');
        Some(Place { offset: self.dropped + start as u64, lines: self.number })
    }

    /// What has been read from the source, from a place after the current line on.
    pub fn bytes_from(&self, place: Place) -> &[u8] {
        &self.buffer[(place.offset - self.dropped) as usize..self.end]
    }

    /// The first `length` of those bytes.
    pub fn part(&self, start: Place, length: usize) -> Part {
        let bytes = self.bytes_from(start)[..length].to_vec();
        Part { bytes, start, charset: self.charset, detected: self.detected }
    }

    /// Whether more bytes would have made a difference to what has been read.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// Whether a closing brace comes before an opening one, from the current line on.
    pub fn next_brace_closes(&mut self) -> bool {
        if let Some(index) = memchr2(b'{', b'}', self.text().as_bytes()) {
            return self.text().as_bytes()[index] == b'}';
        }
        self.find(b'{', b'}').is_some_and(|index| self.buffer[self.start + index] == b'}')
    }

    #[inline]
    fn take_line(&mut self, length: usize) {
        self.line_offset = self.dropped + self.start as u64;
        self.bad_bytes = None;
        if self.line_offset + length as u64 >= self.copied.end {
            self.copy_ahead(length);
        }
        let start = (self.line_offset - self.copied.start) as usize;
        self.line = start..start + length;
        if self.line.end >= self.decoded.len() || self.decoded.as_bytes()[start..].starts_with(BOM)
        {
            self.decode(length);
        }
        let end = self.start + length;
        self.after_return = end < self.end && self.buffer[end] == b'\r';
        self.start = self.end.min(end + 1);
        self.used = 0;
        self.number += 1;
    }

    /// Copies the UTF-8 that begins with the next line, if it has no named character set.
    fn copy_ahead(&mut self, length: usize) {
        self.decoded.clear();
        if self.charset.is_none() && !self.is_overlong {
            let bytes = &self.buffer[self.start..self.end.min(self.start + length + COPIED_BYTES)];
            let valid =
                str::from_utf8(bytes).or_else(|it| str::from_utf8(&bytes[..it.valid_up_to()]));
            self.decoded.push_str(valid.unwrap_or_default());
        }
        self.copied = self.line_offset..self.line_offset + self.decoded.len() as u64;
    }

    /// Makes the next line the only one that is decoded.
    fn decode(&mut self, length: usize) {
        let bytes = self.start..self.start + if self.is_overlong { 0 } else { length };
        let (text, bad_bytes) = match input::decode(&self.buffer[bytes], self.charset) {
            Some(decoded) => decoded,
            None => self.detected_charset().decode(&self.buffer[self.start..][..length]),
        };
        self.decoded.clear();
        self.decoded.push_str(&text);
        (self.line, self.copied, self.bad_bytes) = (0..text.len(), 0..0, bad_bytes);
    }

    fn detected_charset(&mut self) -> Charset {
        if let Some((charset, _)) = self.detected.filter(|&(_, end)| self.line_offset < end) {
            return charset;
        }
        while self.end - self.start < DETECTION_BYTES && self.fill() {}
        let ahead = &self.buffer[self.start..self.end.min(self.start + DETECTION_BYTES)];
        self.detected.insert((Charset::detect(ahead), self.line_offset + DETECTION_BYTES as u64)).0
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
    pub fn fill(&mut self) -> bool {
        if self.source.is_none() {
            self.has_run_out = true;
            return false;
        }
        // Much may have been read ahead, which is not worth moving for a little room.
        if self.start > 2 * (self.end - self.start) {
            self.buffer.copy_within(self.start..self.end, 0);
            self.dropped += self.start as u64;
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
