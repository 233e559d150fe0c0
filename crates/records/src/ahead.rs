//! Reads parts of a file on other threads, with the results that one thread would get.
//!
//! Where a record begins is known only once those before it have been read. So each part begins at
//! a guess, and counts only if the reader comes to that very place. It keeps only the records for
//! which it had all the text that they depend on. The reader itself does whatever that leaves.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::vec::IntoIter;

use boardhouse_batch::{Tasks, Workers};
use boardhouse_core::Result;
use memchr::{memchr, memchr_iter};

use crate::lines::{CHUNK_BYTES, Part, Place};
use crate::{Filter, Parsed, Reader, RecordError, Tags, epd, mat};

/// A file that is read within this time would not repay the start of a thread.
const HEAD_START: Duration = Duration::from_millis(1);
/// One thread reads the source and takes the records, and cannot keep more than these busy.
const MOST_DEFAULT_THREADS: usize = 8;
const PARTS_PER_THREAD: usize = 3;
const RECORDS_PER_PART: usize = 48;
/// A record takes far more memory than its text, if that is short.
const MOST_RECORDS_PER_PART: usize = 8 * RECORDS_PER_PART;
const MOST_PART_BYTES: usize = 4 * CHUNK_BYTES;

type Finish<T> = Arc<dyn Fn(Result<Parsed, RecordError>) -> T + Send + Sync>;

/// What `finish` makes of each record or error of a [`Reader`], in order and in bounded memory.
pub struct ReadAhead<'a, T> {
    reader: Reader<'a>,
    finish: Finish<T>,
    threads: Option<usize>,
    /// Whether the source may be read before its bytes are needed. A pipe would wait for them,
    /// and hold back the records that it has already given.
    is_at_hand: bool,
    began: Option<Instant>,
    /// Each gives the records of a part, and the place after them.
    tasks: Option<Tasks<(Vec<T>, Place)>>,
    starts: VecDeque<Place>,
    /// Where the next part is looked for, and whether a record seems to begin just there.
    cursor: (Place, bool),
    /// The offset up to which a search has found no more parts. The reader goes there alone.
    searched_to: u64,
    part_bytes: usize,
    ready: IntoIter<T>,
}

impl<'a, T: Send + 'static> ReadAhead<'a, T> {
    pub fn new(
        reader: Reader<'a>,
        threads: Option<usize>,
        is_at_hand: bool,
        finish: impl Fn(Result<Parsed, RecordError>) -> T + Send + Sync + 'static,
    ) -> ReadAhead<'a, T> {
        ReadAhead {
            reader,
            finish: Arc::new(finish),
            threads,
            is_at_hand,
            began: None,
            tasks: None,
            starts: VecDeque::new(),
            cursor: (Place { offset: 0, lines: 0 }, false),
            searched_to: 0,
            part_bytes: CHUNK_BYTES / 8,
            ready: IntoIter::default(),
        }
    }

    /// The next record that `filter` keeps. That is asked only now, so nothing is read ahead.
    /// What was read before there was a filter is judged by its `tags`, if it has any.
    pub fn next_kept(
        &mut self,
        filter: &mut Filter<'_>,
        tags: fn(&T) -> Option<&Tags>,
    ) -> Option<T> {
        let ready = self.ready.find(|item| tags(item).is_none_or(&mut *filter));
        ready.or_else(|| self.reader.next_kept(filter).map(&*self.finish))
    }

    /// The next item. It fails only if it is interrupted, and must not be called after that.
    pub fn try_next(&mut self) -> Result<Option<T>> {
        if self.ready.len() == 0 && self.has_helpers()? {
            self.take_part()?;
        }
        Ok(self.ready.next().or_else(|| self.reader.next().map(&*self.finish)))
    }

    fn has_helpers(&mut self) -> Result<bool> {
        if self.tasks.is_none()
            && self.threads != Some(1)
            && self.began.get_or_insert_with(Instant::now).elapsed() > HEAD_START
        {
            let cores = || Workers::new(None).map(|all| all.threads().min(MOST_DEFAULT_THREADS));
            self.threads = Some(self.threads.map_or_else(cores, Ok)?);
            self.tasks = Some(Tasks::new(Workers::new(self.threads)?));
        }
        Ok(self.tasks.is_some() && self.threads != Some(1))
    }

    /// Makes the records of a part ready, if one begins where the reader is.
    fn take_part(&mut self) -> Result<()> {
        let Some(place) = self.reader.place() else { return Ok(()) };
        self.start_parts();
        let Some(tasks) = &mut self.tasks else { return Ok(()) };
        while self.starts.pop_front_if(|start| *start < place).is_some() {
            tasks.cancel_first();
        }
        if self.starts.pop_front_if(|start| *start == place).is_some()
            && let Some((items, end)) = tasks.finish_first()?.filter(|(items, _)| !items.is_empty())
        {
            let bytes_each = (end.offset - place.offset) as usize / items.len();
            self.part_bytes = (RECORDS_PER_PART * bytes_each).min(MOST_PART_BYTES / 2);
            self.reader.lines.skip_to(end);
            self.ready = items.into_iter();
        }
        Ok(())
    }

    fn start_parts(&mut self) {
        let (lines, Some(tasks)) = (&mut self.reader.lines, &mut self.tasks) else { return };
        let Some(next) = lines.next_place().filter(|next| next.offset >= self.searched_to) else {
            return;
        };
        if self.cursor.0 < next {
            self.cursor = (next, false);
        }
        let most_parts = PARTS_PER_THREAD * self.threads.unwrap_or(1);
        let size = self.part_bytes.min(if self.is_at_hand {
            usize::MAX
        } else {
            CHUNK_BYTES / most_parts
        });
        while self.starts.len() < most_parts {
            let (start, is_start) = self.cursor;
            let bytes = lines.bytes_from(start);
            let bytes = &bytes[..bytes.len().min(MOST_PART_BYTES)];
            let Some(line) = guess_start(bytes, if is_start { size } else { 0 }) else {
                let length = bytes.len();
                if length < MOST_PART_BYTES && self.is_at_hand && lines.fill() {
                    continue;
                }
                self.searched_to = start.offset + length as u64;
                return;
            };
            self.cursor = (after(start, &bytes[..line.start]), true);
            if is_start {
                // The next record's first line shows that the last one here is over.
                let (part, finish) = (lines.part(start, line.end), Arc::clone(&self.finish));
                tasks.start(move || read_part(&part, start, &finish));
                self.starts.push_back(start);
            }
        }
    }
}

fn read_part<T>(part: &Part, start: Place, finish: &Finish<T>) -> (Vec<T>, Place) {
    let mut reader = Reader::resume(part.lines());
    let (mut items, mut whole) = (Vec::with_capacity(RECORDS_PER_PART), (0, start));
    while items.len() < MOST_RECORDS_PER_PART
        && let Some(parsed) = reader.next()
        && !reader.lines.has_run_out()
    {
        items.push(finish(parsed));
        if let Some(place) = reader.place().filter(|_| !reader.lines.has_run_out()) {
            whole = (items.len(), place);
        }
    }
    items.truncate(whole.0);
    (items, whole.1)
}

/// The place after some whole lines.
fn after(start: Place, bytes: &[u8]) -> Place {
    let lone_returns = memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    let lines = memchr_iter(b'\n', bytes).count() + lone_returns.count();
    Place { offset: start.offset + bytes.len() as u64, lines: start.lines + lines as u64 }
}

/// The first whole line after `skipped` bytes that seems to begin a record.
fn guess_start(bytes: &[u8], skipped: usize) -> Option<Range<usize>> {
    let line_end = |at: usize| Some(at + memchr(b'\n', bytes.get(at..)?)? + 1);
    let (mut start, mut follows_tag) = (line_end(skipped)?, true);
    loop {
        let end = line_end(start)?;
        let line = bytes[start..end].trim_ascii();
        let text = || str::from_utf8(line).unwrap_or_default();
        let is_tag = matches!(line, [b'[' | b';', .., b'"', b']']);
        let is_first = is_tag
            || matches!(line, [b'1', b'.', ..] | [b';', ..])
            || line.ends_with(b"atch") && mat::match_length(text()).is_some();
        if is_first && !follows_tag || line.contains(&b'/') && epd::begins_position(text()) {
            return Some(start..end);
        }
        if !line.is_empty() {
            follows_tag = matches!(line[0], b'[' | b';');
        }
        start = end;
    }
}
