//! Finds each game in a file, and knows its format by how it begins.

use boardhouse_core::excerpt;

use crate::input::Source;
use crate::lines::Lines;
use crate::mat::{self, Header, Match};
use crate::pgn::{GameText, lexer};
use crate::tags::TagPair;
use crate::words::{begins_moves, plain_punctuation};
use crate::{Charset, MAX_RECORD_BYTES, RecordError};

/// The text of one record.
#[derive(Clone, Debug)]
pub enum Parsed {
    /// A game in PGN's syntax.
    Game(GameText),
    /// A backgammon match, or one game of a money session.
    Match(Match),
}

impl Parsed {
    /// The line on which it begins.
    pub fn line(&self) -> u64 {
        match self {
            Parsed::Game(source) | Parsed::Match(Match { source, .. }) => source.line,
        }
    }
}

/// The records of a file, one at a time. After an error it goes on with the next record.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The header of the money session whose next game is due.
    session: Option<Header>,
    has_found_game: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which may be compressed.
    pub fn new(source: Source<'a>, charset: Option<Charset>) -> Reader<'a> {
        Reader { lines: Lines::new(source, charset), session: None, has_found_game: false }
    }

    fn read_match(&mut self, header: Header) -> Result<Parsed, RecordError> {
        let (result, session_goes_on) = mat::parse(&mut self.lines, &header);
        self.session = session_goes_on.then_some(header);
        result.map(Parsed::Match)
    }

    /// Skips to the line on which a game begins. Prose before the first game is a preface, but
    /// later it may be a damaged game, so it is reported.
    fn find_game(&mut self, header: &mut Header) -> Result<Option<Start>, RecordError> {
        let mut prose = None;
        while self.lines.advance() {
            let (line, number) = (self.lines.text().trim_start(), self.lines.number());
            if self.lines.size() > MAX_RECORD_BYTES {
                return Err(RecordError::too_long(number));
            }
            let start = Start::of(line);
            let is_header = line.starts_with([';', '#', '%']);
            if let Some(error) =
                prose.take_if(|_| self.has_found_game && (start.is_some() || is_header))
            {
                self.lines.hold(0);
                return Err(error);
            }
            if start.is_some() {
                self.has_found_game = true;
                self.lines.hold(self.lines.text().len() - line.len());
                return Ok(start);
            }
            if is_header {
                header.add_line(&line[1..], number);
            } else if prose.is_none() && line.contains(char::is_alphanumeric) {
                let complaint = if self.has_found_game {
                    "belongs to no game"
                } else {
                    "begins no game, and the file has none in PGN, PDN or match format"
                };
                prose = Some(RecordError::new(number, format!("{} {complaint}", excerpt(line))));
            }
        }
        self.lines.take_failure().or(prose).or(header.unused()).map_or(Ok(None), Err)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Parsed, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(header) = self.session.take() {
            return Some(self.read_match(header));
        }
        let mut header = Header::default();
        Some(match self.find_game(&mut header).transpose()? {
            Ok(Start::Game) => lexer::read(&mut self.lines).map(Parsed::Game),
            Ok(Start::Match { length }) => {
                self.lines.advance();
                header.finish(length, self.lines.number());
                self.read_match(header)
            }
            Err(error) => Err(error),
        })
    }
}

#[derive(Clone, Copy)]
enum Start {
    Game,
    Match { length: u32 },
}

impl Start {
    fn of(line: &str) -> Option<Start> {
        if line.starts_with('{') || TagPair::read(line).is_some() || begins_moves(line) {
            Some(Start::Game)
        } else {
            mat::match_length(&plain_punctuation(line)).map(|length| Start::Match { length })
        }
    }
}
