//! Tag pairs, such as `[Event "Hastings"]`.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use boardhouse_core::excerpt;

use crate::MAX_TAGS;
use crate::scan::{is_printable, printable_before};

const MAX_NAME_BYTES: usize = 255;

/// A game's tags, in order. Names are looked up in any letter case, and the last one counts.
// Values are kept on one line from the start, so that they mean the same once they are written.
#[derive(Clone, Default)]
pub struct Tags {
    /// One string for all, so that a tag costs no allocation.
    text: String,
    places: Vec<Place>,
}

/// Where a tag lies in the text.
#[derive(Clone)]
struct Place {
    name: Range<usize>,
    value: Range<usize>,
}

impl Tags {
    /// No tags, with room for the usual ones.
    pub(crate) fn with_room() -> Tags {
        Tags { text: String::with_capacity(512), places: Vec::with_capacity(24) }
    }

    /// Tags that were stored, and may have been tampered with.
    #[doc(hidden)]
    pub fn restore(pairs: &[(String, String)]) -> Result<Tags, String> {
        Tags::check_count(pairs.len())?;
        let mut tags = Tags::default();
        for (name, value) in pairs {
            Tags::check_name(name, true)?;
            tags.push(name, value);
        }
        Ok(tags)
    }

    /// Reading would refuse them too, but only after a write whose time grows as their square.
    pub(crate) fn check_count(count: usize) -> Result<(), String> {
        if count > MAX_TAGS { Err(format!("a game has at most {MAX_TAGS} tags")) } else { Ok(()) }
    }

    /// Names are written as they stand, so a bad one could forge tags or moves.
    pub(crate) fn check_name(name: &str, allows_spaces: bool) -> Result<(), String> {
        if Tags::is_name(name) && (allows_spaces || !name.contains(' ')) {
            return Ok(());
        }
        Err(format!("{} cannot name a tag; use letters, digits and underscores", excerpt(name)))
    }

    /// How many there are, counting a repeated name each time.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> + ExactSizeIterator {
        self.places.iter().map(|it| (&self.text[it.name.clone()], &self.text[it.value.clone()]))
    }

    /// The value of a tag, exactly as it stands.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.places.iter().rfind(|place| place.is_named(name, &self.text))?;
        Some(&self.text[found.value.clone()])
    }

    /// The trimmed value of a tag, unless it is empty or the placeholder `?`.
    pub(crate) fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
    }

    /// Adds a tag at the end, even if its name is there already.
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        let value = if is_printable(value) { Cow::from(value) } else { one_line(value).into() };
        let mut store = |text: &str| {
            self.text.push_str(text);
            self.text.len() - text.len()..self.text.len()
        };
        self.places.push(Place { name: store(name), value: store(&value) });
    }

    /// Adds the tag that fills `line`, if that is written in the usual way and needs no tidying.
    #[inline]
    pub(crate) fn push_plain(&mut self, line: &str) -> bool {
        let bytes = line.as_bytes();
        let [b'[', b'A'..=b'Z', .., b'"', b']'] = bytes else { return false };
        let name = 1..1 + bytes[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let value = name.end + 2..bytes.len() - 2;
        let is_plain = name.len() <= MAX_NAME_BYTES
            && bytes[name.end..].starts_with(b" \"")
            && printable_before(*b"\"\\", bytes, value.start) == value.end;
        if is_plain {
            let moved = |it: Range<usize>| self.text.len() + it.start..self.text.len() + it.end;
            self.places.push(Place { name: moved(name), value: moved(value) });
            self.text.push_str(line);
        }
        is_plain
    }

    /// Gives a tag this value, in the place where it first stands or else at the end.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        let first = self.places.iter().position(|place| place.is_named(name, &self.text));
        self.remove(name);
        self.push(name, value);
        if let Some(first) = first {
            self.places[first..].rotate_right(1);
        }
    }

    /// Sets a tag if there is a value, and otherwise removes it.
    pub(crate) fn set_or_remove(&mut self, name: &str, value: Option<&str>) {
        match value {
            Some(value) => self.set(name, value),
            None => self.remove(name),
        }
    }

    /// Removes a tag, if it is there.
    pub(crate) fn remove(&mut self, name: &str) {
        self.places.retain(|place| !place.is_named(name, &self.text));
    }

    /// Whether `name` can name a tag. Only match files have names with spaces.
    fn is_name(name: &str) -> bool {
        name.len() <= MAX_NAME_BYTES
            && name.starts_with(char::is_alphanumeric)
            && !name.ends_with(' ')
            && name.chars().all(|c| c.is_alphanumeric() || " _+#=:-.".contains(c))
    }
}

impl Place {
    #[inline]
    fn is_named(&self, name: &str, text: &str) -> bool {
        self.name.len() == name.len()
            && text.as_bytes()[self.name.clone()].eq_ignore_ascii_case(name.as_bytes())
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

pub(crate) fn write_tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    out.push_str(name);
    out.push_str(" \"");
    if printable_before(*b"\"\\", value.as_bytes(), 0) == value.len() {
        out.push_str(value);
    } else {
        out.push_str(&value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    out.push_str("\"]\n");
}

/// Turns control characters into spaces.
///
/// No format has an escape for a line break, and a raw one would let a name forge tags or moves.
pub fn one_line(text: &str) -> String {
    if is_printable(text) {
        return text.to_owned();
    }
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// A tag pair within a line.
pub(crate) struct TagPair<'a> {
    pub name: &'a str,
    escaped_value: &'a str,
    /// The length of the pair, brackets included.
    pub length: usize,
}

impl<'a> TagPair<'a> {
    /// The pair with which `text` begins.
    pub fn read(text: &'a str) -> Option<TagPair<'a>> {
        let inner = text.strip_prefix('[')?;
        let pair = TagPair::quoted(inner).or_else(|| TagPair::misquoted(inner))?;
        Tags::is_name(pair.name).then_some(pair)
    }

    /// The value ends at a quote before a bracket, since many programs leave inner quotes bare.
    fn quoted(inner: &'a str) -> Option<TagPair<'a>> {
        let bytes = inner.as_bytes();
        let open = bytes.iter().position(|byte| matches!(byte, b'"' | b']'))?;
        let mut at = (bytes[open] == b'"').then_some(open + 1)?;
        loop {
            at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
            if bytes[at] == b'\\' {
                at += 2;
            } else if let Some(rest) = inner[at + 1..].trim_ascii_start().strip_prefix(']') {
                let (name, escaped_value) = (inner[..open].trim_ascii(), &inner[open + 1..at]);
                return Some(TagPair { name, escaped_value, length: 1 + inner.len() - rest.len() });
            } else {
                at += 1;
            }
        }
    }

    /// A pair that fills its line, with quotes missing or curly, or a bare backslash at its end.
    fn misquoted(inner: &'a str) -> Option<TagPair<'a>> {
        const QUOTES: [char; 4] = ['"', '\u{201c}', '\u{201d}', '\u{201e}'];
        let content = inner.trim_end().strip_suffix(']')?.trim();
        // Without quotes, only its capital tells a tag from a remark in brackets.
        let is_capitalised = content.starts_with(char::is_uppercase);
        let bare = || content.split_once(char::is_whitespace).filter(|_| is_capitalised);
        let (name, value) = content.split_once(QUOTES).or_else(bare)?;
        let escaped_value = value.strip_suffix(QUOTES).unwrap_or(value).trim();
        Some(TagPair { name: name.trim(), escaped_value, length: 1 + inner.len() })
    }

    pub fn value(&self) -> String {
        let mut value = String::with_capacity(self.escaped_value.len());
        let mut rest = self.escaped_value;
        while let Some(index) = memchr::memchr(b'\\', rest.as_bytes()) {
            let is_escape = rest[index + 1..].starts_with(['"', '\\']);
            let kept = index + usize::from(is_escape);
            value.push_str(&rest[..index]);
            value.push_str(&rest[kept..=kept]);
            rest = &rest[kept + 1..];
        }
        value + rest
    }
}
