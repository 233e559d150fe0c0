use crate::notation::position_text;
use crate::{OptionSpec, Options, Result};

/// A catalog entry: a named rule set, and how to make its rules.
#[derive(Debug)]
pub struct Variant<R> {
    /// Its names and options.
    pub info: VariantInfo,
    /// Makes the rules from checked options. The trimmed text of the starting position, if there
    /// is one, may settle options through [`Options::adopt`]; it is validated afterwards.
    pub build: fn(&mut Options, Option<&str>) -> Result<R>,
}

impl<R> Variant<R> {
    /// The rules for these options and starting position, with every option's value.
    pub fn configure(
        &self,
        given: &[(String, String)],
        position: Option<&str>,
    ) -> Result<(R, Options)> {
        let mut options = Options::resolve(self.info.id, self.info.options, given)?;
        let rules = (self.build)(&mut options, position.map(position_text).transpose()?)?;
        Ok((rules, options))
    }

    /// The rules for options written as `name=value,name=value`.
    pub fn rules(&self, options: &str) -> Result<R> {
        let given: Vec<_> = (options.split(',').filter(|pair| !pair.is_empty()))
            .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        Ok(self.configure(&given, None)?.0)
    }
}

/// A variant's names and options.
#[derive(Debug, PartialEq, Eq)]
pub struct VariantInfo {
    /// Its name, such as `draughts-english`.
    pub id: &'static str,
    /// Other names for it.
    pub aliases: &'static [&'static str],
    /// `chess`, `draughts`, `mancala` or `backgammon`.
    pub family: &'static str,
    /// One line on how it differs from its relatives.
    pub summary: &'static str,
    /// Its title and its rules, for a newcomer.
    pub brief: Brief,
    /// Its options. [`OptionSpec::ENCODING`] comes last.
    pub options: &'static [OptionSpec],
    /// How its games are kept in files.
    pub record: RecordForm,
}

/// A variant as a newcomer is told of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Brief {
    /// What people call it, such as `English draughts`.
    pub title: &'static str,
    /// Its rules in a few short paragraphs, for the default options.
    pub rules: &'static [&'static str],
}

/// The file format of a variant's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordForm {
    /// PGN.
    Pgn {
        /// The value of the `Variant` tag, for all but standard chess.
        variant_tag: Option<&'static str>,
        /// Whether games start differently, so that a record always states its start.
        has_many_starts: bool,
    },
    /// PDN.
    Pdn {
        /// The full value of the `GameType` tag, if the PDN standard numbers this variant.
        game_type: Option<&'static str>,
    },
    /// A backgammon match file.
    Mat,
    /// PGN's syntax around the variant's own notation, for games with no standard format.
    Tagged,
}
