//! Tag pairs, such as `[Event "Hastings"]`.

use boardhouse_core::excerpt;

use crate::MAX_TAGS;

/// A game's tags, in order. Names are looked up in any letter case, and the last one counts.
///
/// Values are kept on one line from the start, so that they mean the same once they are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(pub Vec<(String, String)>);

impl Tags {
    /// Tags that were stored, and may have been tampered with.
    pub fn restore(pairs: Vec<(String, String)>) -> Result<Tags, String> {
        Tags::check_count(pairs.len())?;
        pairs.iter().try_for_each(|(name, _)| Tags::check_name(name, true))?;
        Ok(Tags(pairs.into_iter().map(|(name, value)| (name, one_line(&value))).collect()))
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

    /// The value of a tag, exactly as it stands.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The trimmed value of a tag, unless it is empty or the placeholder `?`.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
    }

    /// Gives a tag this value, in the place where it first stands or else at the end.
    pub fn set(&mut self, name: &str, value: &str) {
        let place = self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        self.remove(name);
        self.0.insert(place.unwrap_or(self.0.len()), (name.to_owned(), one_line(value)));
    }

    /// Sets a tag if there is a value, and otherwise removes it.
    pub fn set_or_remove(&mut self, name: &str, value: Option<&str>) {
        match value {
            Some(value) => self.set(name, value),
            None => self.remove(name),
        }
    }

    /// Removes a tag, if it is there.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// Whether `name` can name a tag. Only match files have names with spaces.
    fn is_name(name: &str) -> bool {
        const MAX_NAME_BYTES: usize = 255;
        name.len() <= MAX_NAME_BYTES
            && name.starts_with(char::is_alphanumeric)
            && !name.ends_with(' ')
            && name.chars().all(|c| c.is_alphanumeric() || " _+#=:-.".contains(c))
    }

    /// Writes the tags as in PGN. Of a repeated name only the last is written, since a reader may
    /// take the repetition for the start of another game.
    pub fn to_text(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|(name, _)| name.replace(' ', "_")).collect();
        (names.iter().zip(&self.0).enumerate())
            .filter(|(index, (name, _))| !names[index + 1..].contains(name))
            .map(|(_, (name, (_, value)))| tag_line(name, value))
            .collect()
    }
}

pub(crate) fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Turns control characters into spaces.
///
/// No format has an escape for a line break, and a raw one would let a name forge tags or moves.
pub fn one_line(text: &str) -> String {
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

    pub fn to_owned(&self) -> (String, String) {
        let mut value = String::with_capacity(self.escaped_value.len());
        let mut rest = self.escaped_value;
        while let Some(index) = memchr::memchr(b'\\', rest.as_bytes()) {
            let is_escape = rest[index + 1..].starts_with(['"', '\\']);
            let kept = index + usize::from(is_escape);
            value.push_str(&rest[..index]);
            value.push_str(&rest[kept..=kept]);
            rest = &rest[kept + 1..];
        }
        value.push_str(rest);
        let is_plain = value.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        (self.name.to_owned(), if is_plain { value } else { one_line(&value) })
    }
}
