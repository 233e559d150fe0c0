//! From the bytes of a file to bytes in which ASCII is itself.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use boardhouse_core::{Error, Result, excerpt};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::unread_formats;

/// Where bytes come from.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// A character set that the user names, because it cannot be told from the bytes.
#[derive(Clone, Copy, Debug)]
pub struct Charset(&'static Encoding);

impl Charset {
    /// The character set with this label, such as `windows-1251`, `cp1251` or `koi8_r`.
    pub fn named(label: &str) -> Result<Charset> {
        let spellings = [label.to_owned(), label.replace('_', "-"), label.replace(['_', '-'], "")];
        let known = |label: &String| Encoding::for_label_no_replacement(label.as_bytes());
        spellings.iter().find_map(known).map(Charset).ok_or_else(|| {
            let label = excerpt(label);
            Error::Argument(format!("unknown charset {label}; give one such as windows-1251"))
        })
    }
}

/// Unpacks gzip and zstd, and turns the given `charset`, or else UTF-16, into UTF-8.
pub(crate) fn open(source: Source<'_>, charset: Option<Charset>) -> io::Result<Source<'_>> {
    let (head, source) = peek(source)?;
    let (head, source) = match head[..] {
        [0x1f, 0x8b, ..] => peek(Box::new(MultiGzDecoder::new(source)))?,
        // pzstd, which packs the lichess database, begins with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            peek(Box::new(zstd::Decoder::new(source)?))?
        }
        _ => (head, source),
    };
    if let Some(format) = unread_formats::by_first_bytes(&head) {
        return Err(io::Error::other(format!("it is {format}")));
    }
    let encoding = match (charset.map(|charset| charset.0), &head[..]) {
        // The label `utf-16` means little-endian only where no mark says otherwise.
        (Some(named), [0xfe, 0xff, ..]) if named == UTF_16LE => UTF_16BE,
        (Some(named), _) if named != UTF_8 => named,
        (None, [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..]) => UTF_16LE,
        (None, [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..]) => UTF_16BE,
        _ => return Ok(source),
    };
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source)))
}

/// The text of a line of what [`open`] gives, and what in it is not in `charset`. Without one, each
/// line is UTF-8 or else Latin-1 by itself, because collections are joined from many files.
pub(crate) fn decode(line: &[u8], charset: Option<Charset>) -> (Cow<'_, str>, Option<String>) {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match (str::from_utf8(line), charset) {
        (Ok(text), Some(Charset(named))) if named != UTF_8 && text.contains('\u{fffd}') => {
            (text.into(), Some(format!("this line has bytes that are not {}", named.name())))
        }
        (Ok(text), _) => (text.into(), None),
        (Err(_), None) => (WINDOWS_1252.decode_without_bom_handling(line).0, None),
        (Err(error), Some(_)) => {
            let byte = line[error.valid_up_to()];
            (String::from_utf8_lossy(line), Some(format!("the byte {byte:#04x} is not UTF-8")))
        }
    }
}

/// The first few bytes, and the source as if they had not been read.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut head = Vec::new();
    source.by_ref().take(5).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
