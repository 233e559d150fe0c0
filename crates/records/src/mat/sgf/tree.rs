//! The syntax of SGF: a tree of nodes, whose properties have values in brackets.

use crate::lines::Lines;
use crate::{MAX_MOVES, MAX_RECORD_BYTES, RecordError};

/// The properties that are kept. Most of the rest is analysis.
const KEPT: [&str; 22] = [
    "W", "B", "C", "GC", "PL", "DI", "AE", "AW", "AB", "CV", "CP", "GM", "MI", "PW", "PB", "RU",
    "RE", "EV", "PC", "RO", "DT", "AN",
];

/// The main line of one game.
#[derive(Default)]
pub(crate) struct GameTree {
    pub(super) line: u64,
    pub(super) size: usize,
    /// One for each value.
    pub(super) properties: Vec<Property>,
    pub(super) error: Option<RecordError>,
}

pub(super) struct Property {
    pub name: &'static str,
    pub value: String,
    pub line: u64,
}

/// Whether a line begins a game tree, whose parenthesis may have stood on a line of its own.
pub(crate) fn begins_game(line: &str) -> bool {
    match line.strip_prefix('(').map(|rest| rest.trim_start().as_bytes()) {
        Some(rest) => matches!(rest, [b';', b'A'..=b'Z', b'A'..=b'Z', b'[', ..]),
        None => line.starts_with(";FF[") || line.starts_with(";GM["),
    }
}

pub(super) fn check_limits(size: usize, count: usize, line: u64) -> Result<(), RecordError> {
    if size > MAX_RECORD_BYTES {
        return Err(RecordError::too_long(line));
    }
    if count > MAX_MOVES { Err(RecordError::too_many(line, MAX_MOVES, "moves")) } else { Ok(()) }
}

impl GameTree {
    /// Reads the tree that begins on the next line. A bad one is read to its end all the same.
    pub(super) fn read(lines: &mut Lines<'_>) -> GameTree {
        let mut tree = GameTree { line: lines.number(), ..GameTree::default() };
        let (mut name, mut value, mut is_escaped) = (String::new(), None::<String>, false);
        let (mut depth, mut is_main_line, mut after_value) = (0_usize, true, false);
        while lines.advance() {
            let line = lines.number();
            let is_overlong = lines.size() > MAX_RECORD_BYTES;
            let error = lines.charset_error().or(is_overlong.then(|| RecordError::too_long(line)));
            tree.error = tree.error.or(error);
            for (at, c) in lines.text().char_indices().chain([(0, '\n')]) {
                tree.size += c.len_utf8();
                let fits = tree.size <= MAX_RECORD_BYTES && tree.properties.len() <= MAX_MOVES;
                if !fits && tree.error.is_none() {
                    tree.error = check_limits(tree.size, tree.properties.len(), line).err();
                }
                let is_kept = is_main_line && fits;
                match (&mut value, c) {
                    (Some(_), '\\') if !is_escaped => is_escaped = true,
                    (Some(text), ']') if !is_escaped => {
                        let name = KEPT.into_iter().find(|kept| is_kept && *kept == name);
                        let property = |name| Property { name, value: text.trim().into(), line };
                        tree.properties.extend(name.map(property));
                        (value, after_value) = (None, true);
                    }
                    (Some(text), _) => {
                        text.extend(is_kept.then_some(c));
                        is_escaped = false;
                    }
                    (None, '[') => value = Some(String::new()),
                    (None, '(') => depth += 1,
                    (None, ';') => depth = depth.max(1),
                    (None, ')') if depth <= 1 => {
                        lines.hold(at + 1);
                        return tree;
                    }
                    // Of a tree's branches, the first is the game.
                    (None, ')') => (depth, is_main_line) = (depth - 1, false),
                    (None, 'A'..='Z') if is_kept => {
                        if std::mem::take(&mut after_value) {
                            name.clear();
                        }
                        name.push(c);
                    }
                    (None, _) => {}
                }
            }
        }
        let unclosed = RecordError::new(tree.line, "a game begins here and is never closed");
        GameTree { error: lines.take_failure().or(tree.error).or(Some(unclosed)), ..tree }
    }

    pub(super) fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.properties.iter().filter(move |it| it.name == name).map(|it| &*it.value)
    }
}
