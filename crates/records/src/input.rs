//! From the bytes of a file to bytes in which ASCII is itself.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use boardhouse_core::{Error, Result, excerpt};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::unread_formats;

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Where bytes come from.
pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// A character set.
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

    /// The likeliest character set of the lines in `text` that are not UTF-8.
    pub(crate) fn detect(text: &[u8]) -> Charset {
        /// The detector is slow, and more would not change its mind.
        const SAMPLE_BYTES: usize = 16 << 10;
        let lines = text.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
        let lines = lines.filter(|line| str::from_utf8(line).is_err());
        let mut sample: Vec<_> = lines.flatten().copied().take(SAMPLE_BYTES).collect();
        // A no-break space or a `±` among the moves is notation, which it would take for a letter.
        for at in 1..sample.len() {
            let is_alone = sample[at - 1].is_ascii() && sample.get(at + 1).is_none_or(u8::is_ascii);
            let is_in_word = sample[at - 1].is_ascii_lowercase();
            if is_alone && (sample[at] == 0xa0 || (sample[at] == 0xb1 && !is_in_word)) {
                sample[at] = b' ';
            }
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        Charset(detector.guess(None, Utf8Detection::Deny))
    }

    /// The text of a line, and what in it is not in this character set.
    pub(crate) fn decode(self, line: &[u8]) -> Decoded<'_> {
        let line = line.strip_prefix(BOM).unwrap_or(line);
        let (text, has_errors) = self.0.decode_without_bom_handling(line);
        (text, has_errors.then(|| self.complaint()))
    }

    fn complaint(self) -> String {
        format!("this line has bytes that are not {}", self.0.name())
    }
}

type Decoded<'a> = (Cow<'a, str>, Option<String>);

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

/// The text of a line of what [`open`] gives, and what in it is not in `charset`. Without one, a
/// line that is not UTF-8 has none yet. Each is tried, because collections are joined from many files.
pub(crate) fn decode(line: &[u8], charset: Option<Charset>) -> Option<Decoded<'_>> {
    let line = line.strip_prefix(BOM).unwrap_or(line);
    Some(match (str::from_utf8(line), charset) {
        (Ok(text), Some(named)) if named.0 != UTF_8 && text.contains('\u{fffd}') => {
            (text.into(), Some(named.complaint()))
        }
        (Ok(text), _) => (text.into(), None),
        (Err(_), None) => return None,
        (Err(error), Some(_)) => {
            let byte = line[error.valid_up_to()];
            (String::from_utf8_lossy(line), Some(format!("the byte {byte:#04x} is not UTF-8")))
        }
    })
}

/// The first few bytes, and the source as if they had not been read.
fn peek(mut source: Source<'_>) -> io::Result<(Vec<u8>, Source<'_>)> {
    let mut head = Vec::new();
    source.by_ref().take(5).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
