//! Finds each game in a file, and knows its format by how it begins.

use boardhouse_core::excerpt;

use crate::input::Source;
use crate::lines::Lines;
use crate::mat::{self, Header, Match};
use crate::sheet::{Sheet, lexer};
use crate::tags::Pair;
use crate::words::{begins_moves, plain_punctuation};
use crate::{Charset, Fault, MAX_RECORD_BYTES};

/// The text of one record.
#[derive(Clone, Debug)]
pub enum Parsed {
    /// A game in PGN's syntax.
    Sheet(Sheet),
    /// A backgammon match, or one game of a money session.
    Match(Match),
}

impl Parsed {
    /// The line on which it begins.
    pub fn line(&self) -> u64 {
        match self {
            Parsed::Sheet(sheet) | Parsed::Match(Match { sheet, .. }) => sheet.line,
        }
    }
}

/// The records of a file, one at a time. After a fault it goes on with the next record.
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

    fn read_match(&mut self, header: Header) -> Result<Parsed, Fault> {
        let (result, session_goes_on) = mat::parse(&mut self.lines, &header);
        self.session = session_goes_on.then_some(header);
        result.map(Parsed::Match)
    }

    /// Skips to the line on which a game begins. Prose before the first game is a preface, but
    /// later it may be a damaged game, so it is reported.
    fn find_game(&mut self, header: &mut Header) -> Result<Option<Start>, Fault> {
        let mut prose = None;
        while self.lines.advance() {
            let (line, number) = (self.lines.text().trim_start(), self.lines.number());
            if self.lines.size() > MAX_RECORD_BYTES {
                return Err(Fault::too_long(number));
            }
            let start = Start::of(line);
            let is_header = line.starts_with([';', '#', '%']);
            if let Some(fault) =
                prose.take_if(|_| self.has_found_game && (start.is_some() || is_header))
            {
                self.lines.hold(0);
                return Err(fault);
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
                prose = Some(Fault::new(number, format!("{} {complaint}", excerpt(line))));
            }
        }
        self.lines.take_failure().or(prose).or(header.unused()).map_or(Ok(None), Err)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Parsed, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(header) = self.session.take() {
            return Some(self.read_match(header));
        }
        let mut header = Header::default();
        Some(match self.find_game(&mut header).transpose()? {
            Ok(Start::Sheet) => lexer::read(&mut self.lines).map(Parsed::Sheet),
            Ok(Start::Match { length }) => {
                self.lines.advance();
                header.finish(length, self.lines.number());
                self.read_match(header)
            }
            Err(fault) => Err(fault),
        })
    }
}

#[derive(Clone, Copy)]
enum Start {
    Sheet,
    Match { length: u32 },
}

impl Start {
    fn of(line: &str) -> Option<Start> {
        if line.starts_with('{') || Pair::read(line).is_some() || begins_moves(line) {
            Some(Start::Sheet)
        } else {
            mat::match_length(&plain_punctuation(line)).map(|length| Start::Match { length })
        }
    }
}
