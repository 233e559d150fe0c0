//! One recorded game.

use std::borrow::Borrow;
use std::sync::Arc;
use std::{fmt, io};

use boardhouse_core::interrupt::uninterrupted;
use boardhouse_core::{RecordForm, excerpt, parse_position};
use boardhouse_records::{Fault, MAX_TAGS, Reader, Sheet, Tags, Token, Verdict, one_line};
use serde::{Deserialize, Serialize};

use super::{AnnotatedMove, annotated, facts, reader, write_match, write_sheet};
use crate::{Colour, Dice, Error, Game, Outcome, Result, Seat, Spec, saved};

/// A text this short is far from the limits on its size, its moves and its lines.
const SURELY_WITHIN_LIMITS_BYTES: usize = 64 << 10;
const WAS_READ: &str = "a record was replayed when it was read";
const MATCH_PLAYER_TAGS: [&str; 2] = ["Player 1", "Player 2"];
const PLAIN_PLAYER_TAGS: [&str; 2] = ["P1", "P2"];

/// A game, or a backgammon match, with its tags and annotations. Every move in it is legal.
///
/// It displays as text in its family's format.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) file: Arc<str>,
    pub(super) line: u64,
    pub(super) tags: Tags,
    pub(super) notes: Notes,
    pub(super) game: Game,
    pub(super) verdict: Option<Verdict>,
}

/// What a record holds besides its tags and its game.
#[derive(Clone, Debug)]
pub(super) enum Notes {
    /// The movetext. The sheet's tags have moved to the record.
    Sheet(Sheet),
    Match {
        comments: Vec<String>,
        players: [String; 2],
    },
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    file: String,
    line: u64,
    /// As they were read; the text may have more, and has them in standard form.
    tags: Vec<(String, String)>,
    text: String,
}

impl Game {
    /// The game so far as a record with these tags, leaving out any half-made move.
    ///
    /// The tags that state the variant, its options, the start and the end are taken from the
    /// game. `Result` may be given for an unfinished one.
    pub fn record(&self, tags: &[(&str, &str)]) -> Result<Record> {
        check_tag_count(tags.len()).map_err(Error::Limit)?;
        let is_match = self.form() == RecordForm::Mat;
        let mut given = write_sheet::roster(self.form());
        for &(name, value) in tags {
            if !Tags::is_name(name) || (!is_match && name.contains(' ')) {
                let name = excerpt(name);
                return Err(Error::Argument(format!(
                    "{name} cannot name a tag; use letters, digits and underscores"
                )));
            }
            given.set(name, value);
        }
        let verdict = facts::verdict_to_write(self, &given)?;
        let notes = if is_match {
            Notes::Match { comments: Vec::new(), players: Default::default() }
        } else {
            write_sheet::state_ending(self, &mut given);
            Notes::Sheet(write_sheet::sheet_of(self))
        };
        let (file, game) = ("<game>".into(), self.clone());
        let draft = Record { file, line: 1, tags: given, notes, game, verdict };
        // Reading it back makes the record exactly what its file will be.
        Record::parse(&draft.try_text()?, &draft.file, Error::Limit)
    }

    /// The tag that names `seat`'s player in this game's format, such as `White`.
    pub fn player_tag(&self, seat: Seat) -> &'static str {
        match self.form() {
            RecordForm::Pgn { .. } | RecordForm::Pdn { .. } => self.colour_tag(seat),
            RecordForm::Mat => MATCH_PLAYER_TAGS[seat],
            RecordForm::Tagged => PLAIN_PLAYER_TAGS[seat],
        }
    }

    fn colour_tag(&self, seat: Seat) -> &'static str {
        if self.board().colours[seat] == Colour::Light { "White" } else { "Black" }
    }

    pub(super) fn form(&self) -> RecordForm {
        self.spec.variant().info().record
    }

    /// A game with the same rules and start, in which nothing has happened yet.
    pub(super) fn restart(&self) -> Game {
        let inner = by_family!(self.spec.rules(), rules, wrap => {
            let start = parse_position(rules, &self.start_position()).expect("it was written here");
            wrap!(boardhouse_core::Game::new(rules.clone(), Some(start), 0, Dice::Manual))
        });
        Game { spec: self.spec.clone(), inner }
    }
}

impl Record {
    /// The variant and its options.
    pub fn spec(&self) -> &Spec {
        self.game.spec()
    }

    /// The tags, as names and values in the order of the file.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags.0
    }

    /// The value of a tag. Letter case in the name does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// The name of each seat's player, where it is known.
    pub fn players(&self) -> [Option<&str>; 2] {
        Seat::BOTH.map(|seat| match &self.notes {
            Notes::Match { players, .. } if !players[seat].is_empty() => {
                Some(players[seat].as_str()).filter(|&name| name != "?")
            }
            _ => {
                let colour = self.game.colour_tag(seat);
                let names = [MATCH_PLAYER_TAGS[seat], colour, PLAIN_PLAYER_TAGS[seat]];
                names.into_iter().find_map(|name| self.tags.known(name))
            }
        })
    }

    /// The moves of the main line, as [`Game::moves`] writes them.
    pub fn moves(&self) -> Vec<String> {
        self.game.moves()
    }

    /// The main line with its comments, clocks and variations.
    pub fn annotated_moves(&self) -> Vec<AnnotatedMove> {
        uninterrupted(|| self.try_annotated_moves()).expect(WAS_READ)
    }

    /// The comment before the first move, or all comments of a match. It may be empty.
    pub fn comment(&self) -> String {
        match &self.notes {
            Notes::Sheet(sheet) => {
                let takes_numbers = self.game.form() == RecordForm::Tagged;
                let mut comment = String::new();
                for (token, _) in sheet.tokens() {
                    match token {
                        Token::Comment(text) => annotated::append(&mut comment, text),
                        Token::Move(_) => break,
                        Token::Number(_) if takes_numbers => break,
                        _ => {}
                    }
                }
                comment
            }
            Notes::Match { comments, .. } => comments.join("\n"),
        }
    }

    /// `1-0` if seat 0 won, `0-1` if seat 1 did, `1/2-1/2` for a draw, and otherwise `*`.
    pub fn result(&self) -> &'static str {
        Verdict::code(self.verdict)
    }

    /// What each seat gained, if the result is known.
    pub fn returns(&self) -> Option<[i32; 2]> {
        let played = |outcome: &Outcome| facts::verdict_of(*outcome) == self.verdict;
        let stated = self.verdict.map(|verdict| match verdict {
            Verdict::Win(seat) => [[1, -1], [-1, 1]][seat],
            Verdict::Draw => [0, 0],
        })?;
        Some(self.game.outcome().filter(played).map_or(stated, |outcome| outcome.returns()))
    }

    /// The game after its last move, with [`Dice::Manual`].
    ///
    /// It is over if the rules have ended it, or if the record says how it ended. A bare result,
    /// as of a puzzle or an opening line, leaves it open.
    pub fn replay(&self) -> Game {
        self.game.clone()
    }

    /// The line of its file on which the record begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The usual extension of a file in its format: `pgn`, `pdn`, `mat`, or `txt` for mancala.
    pub fn extension(&self) -> &'static str {
        match self.game.form() {
            RecordForm::Pgn { .. } => "pgn",
            RecordForm::Pdn { .. } => "pdn",
            RecordForm::Mat => "mat",
            RecordForm::Tagged => "txt",
        }
    }

    /// The whole record, in a form that every later release reads. It is refused if its standard
    /// text, which may be longer than the one that was read, is past the limits on a game.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (file, tags, text) = (self.file.to_string(), self.tags.0.clone(), self.try_text()?);
        if text.len() > SURELY_WITHIN_LIMITS_BYTES || tags.len() > MAX_TAGS / 2 {
            Record::parse(&text, &file, Error::Limit)?;
        }
        saved::write(self.spec(), SavedRecord { file, line: self.line, tags, text })
    }

    /// Restores what [`Record::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record> {
        let SavedRecord { file, line, tags, text } = saved::read(bytes)?.content;
        check_tag_count(tags.len()).map_err(Error::Restore)?;
        // Names are written as they stand, so a bad one could forge tags or moves.
        if let Some((name, _)) = tags.iter().find(|(name, _)| !Tags::is_name(name)) {
            return Err(Error::Restore(format!("{} cannot name a tag", excerpt(name))));
        }
        let tags: Vec<_> = tags.into_iter().map(|(name, value)| (name, one_line(&value))).collect();
        let mut record = Record { line, ..Record::parse(&text, &file, Error::Restore)? };
        if record.tags.0 != tags {
            record.tags = Tags(tags);
            // Tags that contradict the game would make a file that cannot be read.
            Record::parse(&record.try_text()?, &file, Error::Restore)?;
        }
        Ok(record)
    }
}

/// These replay every variation, which in composed draughts positions can take long. Unlike their
/// public forms, they can be interrupted.
impl Record {
    #[doc(hidden)]
    pub fn try_annotated_moves(&self) -> Result<Vec<AnnotatedMove>> {
        match &self.notes {
            Notes::Sheet(sheet) => annotated::of_sheet(&self.game, sheet),
            Notes::Match { .. } => Ok(annotated::of_game(&self.game)),
        }
    }

    #[doc(hidden)]
    pub fn try_text(&self) -> Result<String> {
        match &self.notes {
            Notes::Sheet(sheet) => write_sheet::write(self, sheet),
            Notes::Match { comments, .. } => Ok(write_match::write(self, comments).to_string()),
        }
    }

    /// The first record of a text. `refuse` makes an error of what is wrong with it.
    fn parse(text: &str, file: &str, refuse: fn(String) -> Error) -> Result<Record> {
        let parsed = Reader::new(Box::new(text.as_bytes()), None).next();
        let parsed = parsed.unwrap_or_else(|| Err(Fault::new(1, "there is no game")));
        let record = parsed.and_then(|parsed| reader::check(parsed, None, file.into()));
        record.map_err(|fault| refuse(fault.cause))
    }
}

/// Reading would refuse them too, but only after a write whose time grows as their square.
fn check_tag_count(count: usize) -> Result<(), String> {
    if count > MAX_TAGS { Err(format!("a game has at most {MAX_TAGS} tags")) } else { Ok(()) }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&uninterrupted(|| self.try_text()).expect(WAS_READ))
    }
}

/// Writes records in UTF-8, each followed by a blank line, and gives their number.
pub fn write_records(
    mut out: impl io::Write,
    records: impl IntoIterator<Item = impl Borrow<Record>>,
) -> io::Result<usize> {
    let mut count = 0;
    for record in records {
        out.write_all(format!("{}\n", record.borrow()).as_bytes())?;
        count += 1;
    }
    out.flush()?;
    Ok(count)
}
