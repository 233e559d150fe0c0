//! One recorded game.

use std::borrow::Borrow;
use std::cell::Cell;
use std::sync::{Arc, LazyLock};
use std::{fmt, io};

use boardhouse_batch::Returning;
use boardhouse_core::interrupt::uninterrupted;
use boardhouse_core::{Options, Playable, RecordForm, VariantInfo};
use boardhouse_records::{self as records, GameResult, MAX_TAGS, Parsed, Reader, Style, Tags};
use serde::{Deserialize, Serialize};

use super::{AnnotatedMove, Annotation, RecordError};
use crate::families::{RuleSets, families};
use crate::{ByFamily, Error, Game, Kind, Result, Seat, Spec, Variant, saved, variant, variants};

/// A text this short is far from the limits on its size, its moves and its lines.
const SURELY_WITHIN_LIMITS_BYTES: usize = 64 << 10;
const WAS_READ: &str = "a record was replayed when it was read";

static VARIANTS: LazyLock<Vec<&VariantInfo>> =
    LazyLock::new(|| variants().iter().map(Variant::info).collect());

/// A game, or a backgammon match, with its tags and annotations. Every move in it is legal.
///
/// It displays as text in its family's format.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) file: Arc<str>,
    spec: Spec,
    pub(super) inner: Returning<ByFamily<Records>>,
}

pub(super) struct Records;

impl Kind for Records {
    type Of<R: Playable> = records::Record<R>;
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
        let (info, options) = (self.spec.variant().info(), self.spec.settled_options().clone());
        let draft = by_family!(&self.inner, game, wrap => {
            wrap!(records::Record::new(info, options, game.clone()).with_history(tags)?)
        });
        // Reading it back gives the record the tags that its file will have.
        Record::parse(&text(&draft, Style::Lossless)?, "<game>", Error::Limit)
    }

    /// The tag that names `seat`'s player in this game's format, such as `White`.
    pub fn player_tag(&self, seat: Seat) -> &'static str {
        let form = self.spec.variant().info().record;
        by_family!(&self.inner, game => records::player_tag(game, form, seat))
    }
}

impl Variant {
    /// The usual extension of a file of its games: `pgn`, `pdn`, `mat`, or `txt` for mancala.
    pub fn record_extension(&self) -> &'static str {
        match self.info().record {
            RecordForm::Pgn { .. } => "pgn",
            RecordForm::Pdn { .. } => "pdn",
            RecordForm::Mat => "mat",
            RecordForm::Tagged => "txt",
        }
    }
}

fn text(record: &ByFamily<Records>, style: Style) -> Result<String> {
    match record {
        ByFamily::Backgammon(record) => Ok(record.match_text()),
        other => by_family!(other, record => record.pgn_text(style)),
    }
}

/// Most games of a file have the variant and options of the one before, and so share its spec.
fn spec_of(
    info: &VariantInfo,
    options: &Options,
    rules: impl FnOnce() -> ByFamily<RuleSets>,
) -> Spec {
    thread_local!(static LAST: Cell<Option<Spec>> = const { Cell::new(None) });
    let fits = |last: &Spec| last.variant().id() == info.id && last.settled_options() == options;
    let spec = LAST.take().filter(fits).unwrap_or_else(|| {
        Spec::settled(variant(info.id).expect("it is listed"), options.clone(), rules())
    });
    LAST.set(Some(spec.clone()));
    spec
}

impl Record {
    /// The variant and its options.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The tags, as names and values in the order of the file.
    pub fn tags(&self) -> &Tags {
        by_family!(&*self.inner, record => &record.source.tags)
    }

    /// The value of a tag. Letter case in the name does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        by_family!(&*self.inner, record => record.source.tags.get(name))
    }

    /// The name of each seat's player, where it is known.
    pub fn players(&self) -> [Option<&str>; 2] {
        by_family!(&*self.inner, record => record.players())
    }

    /// The moves of the main line, as [`Game::moves`] writes them.
    pub fn moves(&self) -> Vec<String> {
        self.replay().moves()
    }

    /// The main line with its comments, clocks and variations. It fails only if it is interrupted.
    pub fn annotated_moves(&self) -> Result<Vec<AnnotatedMove>> {
        by_family!(&*self.inner, record => record.annotated_moves())
    }

    /// A copy in which these moves have this comment and these glyphs, in place of their own.
    ///
    /// A match file has no comments on moves, so there each becomes a line of [`Record::comment`].
    pub fn with_annotations(&self, annotations: &[Annotation]) -> Result<Record> {
        let inner = by_family!(&*self.inner, record, wrap => {
            wrap!(record.with_annotations(annotations, &self.moves())?)
        });
        Ok(Record {
            file: Arc::clone(&self.file),
            spec: self.spec.clone(),
            inner: Returning::new(inner),
        })
    }

    /// The comment before the first move, or all comments of a match. It may be empty.
    pub fn comment(&self) -> String {
        by_family!(&*self.inner, record => record.comment())
    }

    /// `1-0` if seat 0 won, `0-1` if seat 1 did, `1/2-1/2` for a draw, and otherwise `*`.
    pub fn result(&self) -> &'static str {
        GameResult::code(by_family!(&*self.inner, record => record.result))
    }

    /// What each seat gained, if the result is known.
    pub fn returns(&self) -> Option<[i32; 2]> {
        by_family!(&*self.inner, record => record.returns())
    }

    /// The game after its last move, with [`Dice::Manual`](crate::Dice::Manual).
    ///
    /// It is over if the rules have ended it, or if the record says how it ended. A bare result,
    /// as of a puzzle or an opening line, leaves it open.
    pub fn replay(&self) -> Game {
        let inner = by_family!(&*self.inner, record, wrap => wrap!(record.game.clone()));
        Game { spec: self.spec.clone(), inner }
    }

    /// The line of its file on which the record begins.
    pub fn line(&self) -> u64 {
        by_family!(&*self.inner, record => record.source.line)
    }

    /// The usual extension of a file in its format: `pgn`, `pdn`, `mat`, or `txt` for mancala.
    pub fn extension(&self) -> &'static str {
        self.spec.variant().record_extension()
    }

    /// The whole record, in a form that every later release reads. It is refused if its standard
    /// text, which may be longer than the one that was read, is past the limits on a game.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (file, text) = (self.file.to_string(), text(&self.inner, Style::Lossless)?);
        let tags =
            Vec::from_iter(self.tags().iter().map(|(name, value)| (name.into(), value.into())));
        if text.len() > SURELY_WITHIN_LIMITS_BYTES || tags.len() > MAX_TAGS / 2 {
            Record::parse(&text, &file, Error::Limit)?;
        }
        saved::write(self.spec(), SavedRecord { file, line: self.line(), tags, text })
    }

    /// Restores what [`Record::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record> {
        let SavedRecord { file, line, tags, text } = saved::read(bytes)?.content;
        let tags = Tags::restore(&tags).map_err(Error::Restore)?;
        let mut record = Record::parse(&text, &file, Error::Restore)?;
        let are_alike = *record.tags() == tags;
        by_family!(&mut *record.inner, it => (it.source.line, it.source.tags) = (line, tags));
        if !are_alike {
            // Tags that contradict the game would make a file that cannot be read.
            Record::parse(&record.try_text()?, &file, Error::Restore)?;
        }
        Ok(record)
    }

    /// Its text, as it displays, except that this can be interrupted.
    #[doc(hidden)]
    pub fn try_text(&self) -> Result<String> {
        text(&self.inner, Style::Standard)
    }

    /// The record of a text in any format, once its moves have been checked.
    pub(super) fn replayed(
        parsed: Parsed,
        given: Option<&Variant>,
        file: &Arc<str>,
    ) -> Result<Record, RecordError> {
        let found = records::candidates(&parsed, &VARIANTS, given.map(Variant::info), file)
            .map_err(|cause| RecordError::new(parsed.line(), cause))?;
        let is_found = |info: &VariantInfo| found.iter().any(|it| it.id == info.id);
        let family = families()
            .find(|it| by_family!(it, all => all.iter().any(|it| it.info.id == found[0].id)));
        let inner: ByFamily<Records> = match parsed {
            Parsed::Match(text) => ByFamily::Backgammon(records::mat::read(text, found[0])?),
            Parsed::Game(source) => by_family!(family.expect("it is listed"), all, wrap => {
                let variants: Vec<_> = all.iter().filter(|it| is_found(&it.info)).collect();
                wrap!(records::pgn::read(source, &variants)?)
            }),
        };
        let spec = by_family!(&inner, record, wrap => {
            spec_of(record.variant, &record.options, || wrap!(record.game.rules().clone()))
        });
        Ok(Record { file: Arc::clone(file), spec, inner: Returning::new(inner) })
    }

    /// The first record of a text. `refuse` makes an error of what is wrong with it.
    fn parse(text: &str, file: &str, refuse: fn(String) -> Error) -> Result<Record> {
        let parsed = Reader::new(Box::new(text.as_bytes()), None, "").next();
        let parsed = parsed.unwrap_or_else(|| Err(RecordError::new(1, "there is no game")));
        let record = parsed.and_then(|parsed| Record::replayed(parsed, None, &file.into()));
        record.map_err(|error| refuse(error.cause))
    }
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
        let text = uninterrupted(|| record.borrow().try_text()).expect(WAS_READ) + "\n";
        out.write_all(text.as_bytes())?;
        count += 1;
    }
    out.flush()?;
    Ok(count)
}
