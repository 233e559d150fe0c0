//! From the lines of a match file to a [`Match`].

use boardhouse_core::{MAX_MOVE_BYTES, Seat, excerpt};

use super::{Act, Entry, Match, MatchGame};
use crate::lines::Lines;
use crate::record::MATCH_PLAYER_TAGS;
use crate::sheet::Token;
use crate::tags::Pair;
use crate::words::plain_punctuation;
use crate::{Fault, MAX_MOVES, MAX_RECORD_BYTES, MAX_TAGS};

/// An entry that is alone on its line and begins further right than this is in the right column.
const LAST_LEFT_COLUMN: usize = 16;
/// Where gnubg puts the left column's win, after dice that it has not played.
const LEFT_WIN_COLUMN: usize = 15;
const TAB_WIDTH: usize = 8;

/// The tags and comments before the line that gives the length of the match.
#[derive(Default)]
pub(crate) struct Header {
    head: Match,
    size: usize,
    fault: Option<Fault>,
}

impl Header {
    /// Adds a line of comment, without its marker.
    pub fn add_line(&mut self, text: &str, line: u64) {
        let text = text.trim();
        self.size = self.size.saturating_add(text.len() + size_of::<String>());
        if self.head.sheet.line == 0 {
            self.head.sheet.line = line;
        }
        if self.size > MAX_RECORD_BYTES {
            self.fault.get_or_insert_with(|| Fault::too_long(line));
        } else if self.head.sheet.tags.0.len() == MAX_TAGS {
            self.fault.get_or_insert_with(|| Fault::too_many(line, MAX_TAGS, "tags"));
        } else if let Some(pair) = quoted_pair(text) {
            self.head.sheet.tags.0.push(pair.to_owned());
        } else if !text.is_empty() {
            self.head.sheet.push(Token::Comment(text), line);
        }
    }

    pub fn finish(&mut self, length: u32, line: u64) {
        self.head.length = length;
        if self.head.sheet.line == 0 {
            self.head.sheet.line = line;
        }
    }

    /// The fault of a header that the end of the file has cut off from its match.
    pub fn unused(&self) -> Option<Fault> {
        let cause = "these tags are followed by no line such as \"7 point match\"";
        (!self.head.sheet.tags.0.is_empty()).then(|| Fault::new(self.head.sheet.line, cause))
    }
}

pub(super) fn quoted_pair(text: &str) -> Option<Pair<'_>> {
    Pair::read(text).filter(|_| text.contains('"'))
}

/// The length in a line such as `7 point match`.
pub(crate) fn match_length(line: &str) -> Option<u32> {
    let mut words = line.split([' ', '\t', '-']).filter(|word| !word.is_empty());
    let length = words.next()?.parse().ok()?;
    let (unit, name) = (words.next()?.to_ascii_lowercase(), words.next()?);
    (matches!(&*unit, "point" | "points") && name.eq_ignore_ascii_case("match")).then_some(length)
}

/// Reads a match, or one game of a money session, and says whether that session goes on.
pub(crate) fn parse(lines: &mut Lines<'_>, header: &Header) -> (Result<Match, Fault>, bool) {
    let mut parser = Parser { record: header.head.clone(), entries: 0, awaits_score: false };
    let mut fault = header.fault.clone();
    let (mut size, mut has_game, mut session_goes_on) = (header.size, false, false);
    loop {
        if !lines.advance() {
            fault = lines.take_failure().or(fault);
            break;
        }
        let (text, line) = (lines.text().trim(), lines.number());
        let begins_game = is_game_title(text);
        session_goes_on = begins_game && has_game && header.head.length == 0;
        let tag = text.strip_prefix(';').unwrap_or(text).trim_start();
        let begins_record = quoted_pair(tag).is_some() || match_length(text).is_some();
        if session_goes_on || begins_record {
            lines.hold(0);
            break;
        }
        has_game |= begins_game;
        size = size.saturating_add(lines.size());
        if fault.is_none() {
            fault = if size > MAX_RECORD_BYTES {
                Some(Fault::too_long(line))
            } else {
                parser.read_line(lines.text(), line).err()
            };
        }
    }
    (fault.map_or_else(|| Ok(parser.finish()), Err), session_goes_on)
}

fn is_game_title(text: &str) -> bool {
    text.split_once(char::is_whitespace).is_some_and(|(word, number)| {
        word.eq_ignore_ascii_case("game") && number.trim().parse::<u32>().is_ok()
    })
}

struct Parser {
    record: Match,
    entries: usize,
    awaits_score: bool,
}

impl Parser {
    fn finish(mut self) -> Match {
        for (name, player) in MATCH_PLAYER_TAGS.iter().zip(&self.record.players) {
            if self.record.sheet.tags.get(name).is_none() && !matches!(&**player, "" | "?") {
                self.record.sheet.tags.set(name, player);
            }
        }
        self.record
    }

    fn read_line(&mut self, raw: &str, line: u64) -> Result<(), Fault> {
        let text = raw.trim();
        let refuse = |complaint| Fault::new(line, format!("{} {complaint}", excerpt(text)));
        if let Some(comment) = text.strip_prefix([';', '#']).map(str::trim) {
            match (comment.strip_prefix("Set Pos="), self.record.games.last_mut()) {
                (Some(setup), Some(game)) if game.entries.is_empty() => {
                    game.setup = Some(setup.to_owned());
                }
                (Some(_), _) => return Err(refuse("moves the checkers by hand in mid-game")),
                (None, _) if comment.is_empty() => {}
                (None, _) => self.record.sheet.push(Token::Comment(comment), line),
            }
        } else if !text.contains(char::is_alphanumeric) {
            return Ok(());
        } else if std::mem::take(&mut self.awaits_score) {
            let (players, score) = read_score(text)
                .ok_or_else(|| refuse("is not a score such as \"Ann : 0   Bob : 2\""))?;
            if self.record.games.is_empty() {
                self.record.players = players;
            }
            self.record.games.push(MatchGame { line, score, ..MatchGame::default() });
        } else if is_game_title(text) {
            self.awaits_score = true;
        } else {
            let game = self.record.games.last_mut().ok_or_else(|| refuse("is in no game"))?;
            let entries = read_row(&plain_columns(raw), line).map_err(refuse)?;
            add_row(&mut game.entries, entries);
        }
        self.entries += 1;
        if self.entries > MAX_MOVES {
            return Err(Fault::too_many(line, MAX_MOVES, "lines"));
        }
        Ok(())
    }
}

/// Reads `Ann : 0   Bob : 2`. A name may hold spaces, digits and colons.
fn read_score(text: &str) -> Option<([String; 2], [u32; 2])> {
    let (rest, right_score) = text.rsplit_once(':')?;
    let right_score = right_score.trim().parse().ok()?;
    rest.match_indices(':').take(8).find_map(|(at, _)| {
        let after = rest[at + 1..].trim_start();
        let (left_score, right) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
        let players = [&rest[..at], right].map(|name| name.trim().to_owned());
        Some((players, [left_score.parse().ok()?, right_score]))
    })
}

/// The line in lower case, with spaces for tabs, since its columns have a meaning.
fn plain_columns(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for piece in line.split_inclusive('\t') {
        plain.push_str(&plain_punctuation(piece).to_ascii_lowercase());
        while piece.ends_with('\t') && !plain.len().is_multiple_of(TAB_WIDTH) {
            plain.push(' ');
        }
    }
    plain
}

fn add_row(entries: &mut Vec<Entry>, row: Vec<Entry>) {
    // Where spaces have been squeezed, only the next row shows that the right column opened.
    if let ([opening], Some(next)) = (&mut entries[..], row.first())
        && row.len() >= 2
        && !matches!(next.act, Act::Win { .. })
    {
        opening.seat = Seat::One;
    }
    entries.extend(row);
}

fn read_row(row: &str, line: u64) -> Result<Vec<Entry>, &'static str> {
    const NO_MOVES: &str = "is not a line of moves";
    if row.len() > 2 * MAX_MOVE_BYTES {
        return Err("is too long for a line of moves");
    }
    let number = row.split_once(')').filter(|(number, _)| number.trim().parse::<u32>().is_ok());
    let from = number.map_or(0, |(number, _)| number.len() + 1);
    let begins_word = |at: usize| at == from || row.as_bytes()[at - 1] == b' ';
    let starts: Vec<_> =
        (from..row.len()).filter(|&at| begins_word(at) && begins_entry(&row[at..])).collect();
    let unclaimed = &row[from..starts.first().copied().unwrap_or(row.len())];
    // gnubg puts a win in the same column as dice that have not been played.
    let ends_in_win = starts.last().is_some_and(|&start| row[start..].starts_with("win"));
    if starts.len() > 2 + usize::from(ends_in_win) || !unclaimed.trim().is_empty() {
        return Err(NO_MOVES);
    }
    let mut entries = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let text = row[start..starts.get(index + 1).copied().unwrap_or(row.len())].trim();
        let is_left = match index {
            0 => starts.len() > 1 || start <= LAST_LEFT_COLUMN,
            _ => ends_in_win && start == LEFT_WIN_COLUMN && row[..start].trim_end().ends_with(':'),
        };
        let seat = if is_left { Seat::Zero } else { Seat::One };
        // The winner's entry says all that the loser's does.
        if !["los", "resign"].iter().any(|word| text.starts_with(word)) {
            entries.push(Entry { line, seat, act: read_act(text)? });
        }
    }
    Ok(entries)
}

fn begins_entry(text: &str) -> bool {
    const VERBS: [&str; 12] = [
        "double", "redouble", "beaver", "raccoon", "take", "accept", "drop", "pass", "reject",
        "win", "los", "resign",
    ];
    matches!(text.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b':', ..])
        || VERBS.iter().any(|verb| text.starts_with(verb))
}

fn read_act(text: &str) -> Result<Act, &'static str> {
    if let [first @ b'0'..=b'9', second @ b'0'..=b'9', b':', ..] = *text.as_bytes() {
        let play = match text[3..].trim() {
            play if play.starts_with("???") => None,
            play if play.starts_with("illegal") => return Err("records an illegal play"),
            "cannot move" | "can't move" | "no move" | "no play" => Some(String::new()),
            play => Some(play.to_owned()),
        };
        return Ok(Act::Roll { dice: [first - b'0', second - b'0'], play });
    }
    let number = text.split([' ', '>']).find_map(|word| word.parse().ok());
    let says = |verbs: &[&str]| verbs.iter().any(|verb| text.starts_with(verb));
    if says(&["double", "redouble"]) {
        Ok(Act::Double(number))
    } else if says(&["beaver"]) {
        Ok(Act::Beaver(number))
    } else if says(&["take", "accept"]) {
        Ok(Act::Take)
    } else if says(&["drop", "pass", "reject"]) {
        Ok(Act::Drop)
    } else if says(&["win"]) {
        let points = number.ok_or("does not say how many points were won")?;
        Ok(Act::Win { points, ends_match: text.ends_with("match") })
    } else {
        Err("has a raccoon, which is not supported")
    }
}
