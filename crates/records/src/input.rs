//! From the bytes of a file to bytes in which ASCII is itself.

use std::io::{self, Cursor, Read};

use boardhouse_core::{Error, Result, excerpt};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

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

const UNREAD_FORMATS: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"Rar!\x1a", "a rar archive; unpack it first"),
    (b"BZh9", "compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32; save it as UTF-8"),
];

/// Unpacks gzip and zstd, and turns UTF-16 or the given `charset` into UTF-8.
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
    if let Some((_, format)) = UNREAD_FORMATS.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("it is {format}")));
    }
    let encoding = match head[..] {
        [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => UTF_16BE,
        [0xef, 0xbb, 0xbf, ..] => UTF_8,
        _ => charset.map_or(UTF_8, |charset| charset.0),
    };
    if encoding == UTF_8 {
        return Ok(source);
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source)))
}

/// The first few bytes, and the source as if they had not been read.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut head = Vec::new();
    source.by_ref().take(5).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
