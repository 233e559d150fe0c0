//! From the lines of a match file to a [`Match`].

use boardhouse_core::{MAX_MOVE_BYTES, Seat, excerpt};

use super::{Match, MatchAction, MatchEntry, MatchGame};
use crate::lines::Lines;
use crate::record::MATCH_PLAYER_TAGS;
use crate::tags::{TagPair, one_line};
use crate::words::plain_punctuation;
use crate::{MAX_MOVES, MAX_RECORD_BYTES, MAX_TAGS, RecordError};

/// An entry that is alone on its line and begins further right than this is in the right column.
const LAST_LEFT_COLUMN: usize = 16;
/// Where gnubg puts the left column's win, after dice that it has not played.
const LEFT_WIN_COLUMN: usize = 15;
const TAB_WIDTH: usize = 8;
const NO_MOVES: &str = "is not a line of moves";

/// The tags and comments before the line that gives the length of the match.
#[derive(Default)]
pub(crate) struct MatchHeader {
    head: Match,
    first_line: Option<u64>,
    size: usize,
    pub error: Option<RecordError>,
}

impl MatchHeader {
    /// Adds a line of comment, without its marker.
    pub fn add_line(&mut self, text: &str, line: u64) {
        let text = text.trim();
        self.size = self.size.saturating_add(text.len() + size_of::<String>());
        self.first_line.get_or_insert(line);
        if self.size > MAX_RECORD_BYTES {
            self.error.get_or_insert_with(|| RecordError::too_long(line));
        } else if self.head.source.tags.len() == MAX_TAGS {
            self.error.get_or_insert_with(|| RecordError::too_many(line, MAX_TAGS, "tags"));
        } else if let Some(pair) = quoted_pair(text) {
            self.head.source.tags.push(pair.name, &pair.value());
        } else {
            self.head.source.push_comment(text, line);
        }
    }

    pub fn finish(&mut self, length: u32, line: u64) {
        self.head.length = length;
        self.head.source.line = self.first_line.unwrap_or(line);
    }

    /// The error of a header that the end of the file has cut off from its match.
    pub fn unused(&self) -> Option<RecordError> {
        let cause = "these tags are followed by no line such as \"7 point match\"";
        Some(RecordError::new(
            self.first_line.filter(|_| !self.head.source.tags.is_empty())?,
            cause,
        ))
    }
}

pub(super) fn quoted_pair(text: &str) -> Option<TagPair<'_>> {
    TagPair::read(text).filter(|_| text.contains('"'))
}

/// The length in a line such as `7 point match`.
pub(crate) fn match_length(line: &str) -> Option<u32> {
    let mut words = line.split([' ', '\t', '-']).filter(|word| !word.is_empty());
    let length = words.next()?.parse().ok()?;
    let (unit, name) = (words.next()?.to_ascii_lowercase(), words.next()?);
    (matches!(&*unit, "point" | "points") && name.eq_ignore_ascii_case("match")).then_some(length)
}

/// Reads a match, or one game of a money session, and says whether that session goes on.
pub(crate) fn parse(
    lines: &mut Lines<'_>,
    header: &MatchHeader,
) -> (Result<Match, RecordError>, bool) {
    let mut parser = Parser { record: header.head.clone(), entries: 0, awaits_score: false };
    let mut error = header.error.clone();
    let (mut size, mut has_game, mut session_goes_on) = (header.size, false, false);
    loop {
        if !lines.advance() {
            error = lines.take_failure().or(error);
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
        if error.is_none() {
            error = if size > MAX_RECORD_BYTES {
                Some(RecordError::too_long(line))
            } else {
                lines.charset_error().or_else(|| parser.read_line(lines.text(), line).err())
            };
        }
    }
    (error.map_or_else(|| Ok(parser.record.with_player_tags()), Err), session_goes_on)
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

impl Match {
    pub(super) fn with_player_tags(mut self) -> Match {
        for (name, player) in MATCH_PLAYER_TAGS.iter().zip(&self.players) {
            if self.source.tags.get(name).is_none() && !matches!(&**player, "" | "?") {
                self.source.tags.set(name, player);
            }
        }
        self
    }
}

impl Parser {
    fn read_line(&mut self, raw: &str, line: u64) -> Result<(), RecordError> {
        let text = raw.trim();
        let refuse = |complaint| RecordError::new(line, format!("{} {complaint}", excerpt(text)));
        if let Some(comment) = text.strip_prefix([';', '#']).map(str::trim) {
            match (comment.strip_prefix("Set Pos="), self.record.games.last_mut()) {
                (Some(setup), Some(game)) if game.entries.is_empty() => {
                    game.setup = Some(setup.to_owned());
                }
                (Some(_), _) => return Err(refuse("moves the checkers by hand in mid-game")),
                (None, _) => self.record.source.push_comment(comment, line),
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
            let plain = plain_columns(raw);
            let (row, next_row) = plain.split_at(second_number(&plain).unwrap_or(plain.len()));
            for row in [row, next_row] {
                add_row(&mut game.entries, read_row(row, line).map_err(refuse)?);
            }
        }
        self.entries += 1;
        if self.entries > MAX_MOVES {
            return Err(RecordError::too_many(line, MAX_MOVES, "lines"));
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
        let players = [&rest[..at], right].map(|name| one_line(name).trim().to_owned());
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

/// Where another row begins. Some sites put that of a resignation on the line of the last play.
fn second_number(line: &str) -> Option<usize> {
    line.rmatch_indices(')').find_map(|(at, _)| {
        let before = line[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        (before.len() < at && before.ends_with(' ') && !before.trim().is_empty())
            .then_some(before.len())
    })
}

fn add_row(entries: &mut Vec<MatchEntry>, row: Vec<MatchEntry>) {
    // Where spaces have been collapsed, only the next row shows that the right column opened.
    if let ([opening], Some(next)) = (&mut entries[..], row.first())
        && row.len() >= 2
        && !matches!(next.act, MatchAction::Win { .. })
    {
        opening.seat = Seat::One;
    }
    entries.extend(row);
}

fn read_row(row: &str, line: u64) -> Result<Vec<MatchEntry>, &'static str> {
    if row.len() > 2 * MAX_MOVE_BYTES {
        return Err("is too long for a line of moves");
    }
    let number = row.split_once(')').filter(|(number, _)| number.trim().parse::<u32>().is_ok());
    let from = number.map_or(0, |(number, _)| number.len() + 1);
    let begins_word = |at: usize| at == from || row.as_bytes()[at - 1] == b' ';
    let begins_entry = |&at: &usize| begins_word(at) && read_act(&row[at..]) != Err(NO_MOVES);
    let starts: Vec<_> = (from..row.len()).filter(begins_entry).collect();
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
        entries.extend(read_act(text)?.map(|act| MatchEntry { line, seat, act }));
    }
    Ok(entries)
}

/// What an entry says. The loser's says nothing that the winner's does not.
fn read_act(text: &str) -> Result<Option<MatchAction>, &'static str> {
    let says = |verbs: &[&str]| verbs.iter().any(|verb| text.starts_with(verb));
    let number = || text.split([' ', '>']).find_map(|word| word.parse().ok());
    Ok(Some(match *text.as_bytes() {
        [first @ b'0'..=b'9', second @ b'0'..=b'9', b':', ..] => {
            let play = match text[3..].trim() {
                play if play.starts_with("???") => None,
                play if play.starts_with("illegal") => return Err("records an illegal play"),
                "cannot move" | "can't move" | "no move" | "no play" => Some(String::new()),
                play => Some(play.to_owned()),
            };
            MatchAction::Roll { dice: [first - b'0', second - b'0'], play }
        }
        _ if says(&["double", "redouble"]) => MatchAction::Double(number()),
        _ if says(&["beaver", "raccoon"]) => MatchAction::Beaver(number()),
        _ if says(&["take", "accept"]) => MatchAction::Take,
        _ if says(&["drop", "pass", "reject"]) => MatchAction::Drop,
        _ if says(&["win"]) => MatchAction::Win {
            points: number().ok_or("does not say how many points were won")?,
            ends_match: text.ends_with("match"),
        },
        _ if says(&["los", "resign"]) => return Ok(None),
        _ => return Err(NO_MOVES),
    }))
}
