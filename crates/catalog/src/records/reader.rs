//! A file as a stream of records.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use boardhouse_core::interrupt::interruptible;
use boardhouse_records::{Charset, Parsed, Reader};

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

    /// The records of a file.
    pub fn open(self, path: impl AsRef<Path>) -> io::Result<Records<'static>> {
        let path = path.as_ref();
        Ok(self.read(File::open(path)?, &path.to_string_lossy()))
    }

    /// The records of any stream, which needs no buffer. Errors call it `name`.
    pub fn read<'a>(self, source: impl Read + Send + 'a, name: &str) -> Records<'a> {
        let reader = Reader::new(Box::new(source), self.charset, name);
        Records { reader: Some(reader), file: name.into(), variant: self.variant }
    }
}

/// The records of a file, each checked by replay, in constant memory.
///
/// A bad game yields an error, and the iteration goes on with the next. An interruption ends it.
pub struct Records<'a> {
    /// Gone after an interruption.
    reader: Option<Reader<'a>>,
    file: Arc<str>,
    variant: Option<Variant>,
}

impl Iterator for Records<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (reader, mut line) = (self.reader.as_mut()?, 1);
        // This tells an interruption by the caller from an error in a game.
        let next = interruptible(
            || false,
            || {
                let Some(parsed) = reader.next() else { return Ok(None) };
                line = parsed.as_ref().map_or_else(|error| error.line, Parsed::line);
                Ok(Some(
                    parsed.and_then(|it| Record::replayed(it, self.variant.as_ref(), &self.file)),
                ))
            },
        );
        let record = next.unwrap_or_else(|interruption| {
            self.reader = None;
            Some(Err(RecordError::new(line, interruption)))
        })?;
        Some(record.map_err(|error| error.in_file(&self.file)))
    }
}

impl std::fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Records").field("file", &self.file).finish_non_exhaustive()
    }
}
