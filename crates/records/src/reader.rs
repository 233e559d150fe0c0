//! Finds each game in a file, and knows its format by how it begins.

use boardhouse_core::excerpt;

use crate::input::Source;
use crate::lines::{Lines, Place};
use crate::mat::{self, Match, MatchHeader, sgf};
use crate::pgn::{GameText, lexer};
use crate::tags::TagPair;
use crate::words::{begins_moves, plain_punctuation};
use crate::{Charset, MAX_RECORD_BYTES, RecordError, Tags, epd, unread_formats};

/// The text of one record.
#[derive(Clone, Debug)]
pub enum Parsed {
    /// A game in PGN's syntax.
    Game(GameText),
    /// A backgammon match, or one game of a money session.
    Match(Match),
}

/// Whether to read the record with these tags.
pub type Filter<'a> = dyn FnMut(&Tags) -> bool + Send + 'a;

impl Parsed {
    pub fn tags(&self) -> &Tags {
        match self {
            Parsed::Game(source) | Parsed::Match(Match { source, .. }) => &source.tags,
        }
    }

    /// The line on which it begins.
    pub fn line(&self) -> u64 {
        match self {
            Parsed::Game(source) | Parsed::Match(Match { source, .. }) => source.line,
        }
    }
}

/// The records of a file, one at a time. After an error it goes on with the next record.
pub struct Reader<'a> {
    pub(crate) lines: Lines<'a>,
    /// The header of the money session whose next game is due.
    session: Option<MatchHeader>,
    /// The SGF game that has shown the match before it to be over.
    next_sgf_game: Option<sgf::GameTree>,
    has_found_game: bool,
}

impl<'a> Reader<'a> {
    /// Reads the `file` of this name from `source`, which may be compressed.
    pub fn new(source: Source<'a>, charset: Option<Charset>, file: &str) -> Reader<'a> {
        let lines = Lines::new(source, charset, file);
        Reader { lines, session: None, next_sgf_game: None, has_found_game: false }
    }

    /// Reads on from a [`Reader::place`] in a file that has had a game.
    pub(crate) fn resume(lines: Lines<'a>) -> Reader<'a> {
        Reader { lines, session: None, next_sgf_game: None, has_found_game: true }
    }

    /// Where the next record begins, if nothing but the text from there on bears on it.
    pub(crate) fn place(&mut self) -> Option<Place> {
        let is_between = self.session.is_none() && self.next_sgf_game.is_none();
        (self.has_found_game && is_between).then(|| self.lines.skip_blanks())?
    }

    /// The next record that `filter` keeps, or the next error.
    pub fn next_kept(&mut self, filter: &mut Filter<'_>) -> Option<Result<Parsed, RecordError>> {
        loop {
            if let Some(found) = self.read(Some(filter))?.transpose() {
                return Some(found);
            }
        }
    }

    fn read(
        &mut self,
        filter: Option<&mut Filter<'_>>,
    ) -> Option<Result<Option<Parsed>, RecordError>> {
        let mut header = MatchHeader::default();
        let start = match (self.session.take(), &self.next_sgf_game) {
            (Some(session), _) => {
                header = session;
                Ok(FirstLine::SessionGame)
            }
            (_, Some(_)) => Ok(FirstLine::Sgf),
            _ => self.find_game(&mut header).transpose()?,
        };
        let parsed = match start {
            Ok(FirstLine::Game) => {
                return Some(lexer::read(&mut self.lines, filter).map(|it| it.map(Parsed::Game)));
            }
            Ok(FirstLine::Epd) => epd::read(&mut self.lines).map(Parsed::Game),
            Ok(FirstLine::Sgf) => {
                sgf::read(&mut self.lines, &mut self.next_sgf_game).map(Parsed::Match)
            }
            Ok(FirstLine::Match { length }) => {
                self.lines.advance();
                header.finish(length, self.lines.number());
                self.read_match(header)
            }
            Ok(FirstLine::SessionGame) => self.read_match(header),
            Err(error) => Err(error),
        };
        Some(parsed.map(|it| filter.is_none_or(|keeps| keeps(it.tags())).then_some(it)))
    }

    fn read_match(&mut self, header: MatchHeader) -> Result<Parsed, RecordError> {
        let (result, session_goes_on) = mat::parse(&mut self.lines, &header);
        self.session = session_goes_on.then_some(header);
        result.map(Parsed::Match)
    }

    /// Skips to the line on which a game begins. Prose before the first game is a preface, but
    /// later it may be a damaged game, so it is reported.
    fn find_game(&mut self, header: &mut MatchHeader) -> Result<Option<FirstLine>, RecordError> {
        let (mut prose, mut format) = (None, None);
        while self.lines.advance() {
            let (line, number) = (self.lines.text().trim_start(), self.lines.number());
            if self.lines.size() > MAX_RECORD_BYTES {
                return Err(RecordError::too_long(number));
            }
            let start = FirstLine::of(line);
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
            format = format.or_else(|| unread_formats::by_line(line));
            if is_header {
                header.add_line(&line[1..], number);
                header.error = header.error.take().or(self.lines.charset_error());
            } else if let Some(error) = self.lines.charset_error() {
                return Err(error);
            } else if prose.is_none() && line.contains(char::is_alphanumeric) {
                let complaint = if self.has_found_game {
                    "belongs to no game"
                } else {
                    "begins no game, and the file has none in PGN, PDN or match format"
                };
                prose = Some(RecordError::new(number, format!("{} {complaint}", excerpt(line))));
            }
        }
        if let (Some(error), Some(format), false) = (&mut prose, format, self.has_found_game) {
            error.cause += &format!(": it is {format}");
        }
        self.lines.take_failure().or(prose).or(header.unused()).map_or(Ok(None), Err)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Parsed, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(None)?.transpose()
    }
}

#[derive(Clone, Copy)]
enum FirstLine {
    Game,
    Epd,
    Sgf,
    Match { length: u32 },
    SessionGame,
}

impl FirstLine {
    fn of(line: &str) -> Option<FirstLine> {
        let begins_game = line.starts_with('{') || line.starts_with(lexer::SETUP);
        if begins_game || TagPair::read(line).is_some() || begins_moves(line) {
            Some(FirstLine::Game)
        } else if epd::begins_position(line) {
            Some(FirstLine::Epd)
        } else if sgf::begins_game(line) {
            Some(FirstLine::Sgf)
        } else {
            mat::match_length(&plain_punctuation(line)).map(|length| FirstLine::Match { length })
        }
    }
}
