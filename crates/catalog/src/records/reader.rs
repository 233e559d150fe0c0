//! A file as a stream of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use boardhouse_batch::Workers;
use boardhouse_core::interrupt::interruptible;
use boardhouse_records::{Charset, Filter, Parsed, ReadAhead, Reader, Tags};

use super::{Record, RecordError};
use crate::{Result, Variant};

/// The records of a file in PGN, EPD, PDN, match or SGF format, plain or packed with gzip or zstd.
/// [`ReadOptions`] offers more choices.
pub fn read_records(path: impl AsRef<Path>) -> io::Result<Records<'static>> {
    ReadOptions::new().open(path)
}

/// How to read a file of games.
#[derive(Debug, Default)]
#[must_use]
pub struct ReadOptions {
    variant: Option<Variant>,
    charset: Option<Charset>,
    threads: Option<usize>,
    is_at_hand: bool,
}

impl ReadOptions {
    /// Options that take the variant and the character set from the file.
    pub fn new() -> ReadOptions {
        ReadOptions::default()
    }

    /// The variant of the games. One whose tags name another is an error.
    pub fn variant(self, name: &str) -> Result<ReadOptions> {
        Ok(ReadOptions { variant: Some(crate::variant(name)?), ..self })
    }

    /// The file's character set, such as `windows-1251`, in place of the one that is detected.
    pub fn charset(self, label: &str) -> Result<ReadOptions> {
        Ok(ReadOptions { charset: Some(Charset::named(label)?), ..self })
    }

    /// How many threads read, the caller's included; by default one for each core, up to eight.
    /// The records and errors do not depend on it.
    pub fn threads(self, threads: usize) -> Result<ReadOptions> {
        Ok(ReadOptions { threads: Some(Workers::new(Some(threads))?.threads()), ..self })
    }

    /// Says that the stream never waits for its bytes, as a pipe or a socket may. It is then read
    /// further ahead, which keeps the threads busier. [`ReadOptions::open`] finds this out itself.
    pub fn never_waits(self, is_at_hand: bool) -> ReadOptions {
        ReadOptions { is_at_hand, ..self }
    }

    /// The records of a file.
    pub fn open(self, path: impl AsRef<Path>) -> io::Result<Records<'static>> {
        let path = path.as_ref();
        let file = File::open(path)?;
        Ok(self.never_waits(file.metadata()?.is_file()).read(file, &path.to_string_lossy()))
    }

    /// The records of any stream, which needs no buffer. Errors call it `name`.
    pub fn read<'a>(self, source: impl Read + Send + 'a, name: &str) -> Records<'a> {
        let reader = Reader::new(Box::new(source), self.charset, name);
        let (file, variant) = (Arc::<str>::from(name), self.variant);
        let shared = Arc::clone(&file);
        let replay = move |parsed: Result<Parsed, RecordError>| {
            Record::replayed(parsed?, variant.as_ref(), &shared)
        };
        let reader = ReadAhead::new(reader, self.threads, self.is_at_hand, replay);
        Records { reader: Some(reader), filter: None, file, line: 1 }
    }
}

/// The records of a file, each checked by replay, in constant memory.
///
/// A bad game yields an error, and the iteration goes on with the next. An interruption ends it.
pub struct Records<'a> {
    /// Gone after an interruption.
    reader: Option<ReadAhead<'a, Result<Record, RecordError>>>,
    filter: Option<Box<Filter<'a>>>,
    file: Arc<str>,
    /// Of the last record or error.
    line: u64,
}

impl<'a> Records<'a> {
    /// Only the records whose tags `keeps` accepts. The moves of the others are skipped, and so
    /// not checked. It is called in order, on the caller's thread, which then does all the work.
    #[must_use]
    pub fn filter_by_tags(
        mut self,
        mut keeps: impl FnMut(&Tags) -> bool + Send + 'a,
    ) -> Records<'a> {
        let mut earlier = self.filter.take();
        let both = move |tags: &Tags| earlier.as_mut().is_none_or(|it| it(tags)) && keeps(tags);
        Records { filter: Some(Box::new(both)), ..self }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let reader = self.reader.as_mut()?;
        let read = || {
            let next = match &mut self.filter {
                Some(filter) => {
                    reader.next_kept(filter, |record| record.as_ref().ok().map(Record::tags))
                }
                None => reader.try_next()?,
            };
            if let Some(found) = &next {
                self.line = found.as_ref().map_or_else(|error| error.line, Record::line);
            }
            Ok(next)
        };
        // This tells an interruption by the caller from an error in a game.
        let record = interruptible(|| false, read).unwrap_or_else(|interruption| {
            self.reader = None;
            Some(Err(RecordError::new(self.line, interruption)))
        })?;
        Some(record.map_err(|error| error.in_file(&self.file)))
    }
}

impl std::fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Records").field("file", &self.file).finish_non_exhaustive()
    }
}
