//! The options that a position's text states.

use boardhouse_core::{Error, OptionValue, Options, Result};

use crate::Backgammon;

/// Each is `None` or false where the text is silent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub match_length: Option<u16>,
    /// 0 states that there is no cube.
    pub max_cube_level: Option<u8>,
    pub crawford_game: bool,
    pub jacoby: Option<bool>,
    /// Whether the text suggests the Jacoby rule, but may just predate the field for it.
    pub likely_jacoby: bool,
    pub beavers: Option<bool>,
}

impl Settings {
    pub fn adopt_into(&self, options: &mut Options) -> Result<()> {
        if self.likely_jacoby && !options.is_given("jacoby") {
            options.adopt("jacoby", OptionValue::Flag(true))?;
        }
        let has_cube = options.flag("cube");
        self.stated(has_cube).try_for_each(|(name, value)| options.adopt(name, value))
    }

    pub fn check_against(&self, rules: &Backgammon) -> Result<()> {
        let actual = Settings {
            match_length: Some(rules.match_length),
            max_cube_level: Some(rules.max_cube_level),
            crawford_game: rules.crawford,
            jacoby: Some(rules.jacoby),
            likely_jacoby: false,
            beavers: Some(rules.beavers),
        };
        let holds = |stated: &_| actual.stated(true).any(|actual| actual == *stated);
        match self.stated(rules.has_cube()).find(|stated| !holds(stated)) {
            Some((name, value)) => Err(Error::Position(format!(
                "it has {name} {value}, which contradicts the options of this game"
            ))),
            None => Ok(()),
        }
    }

    /// A limit on the cube says nothing against a game that has none.
    fn stated(&self, has_cube: bool) -> impl Iterator<Item = (&'static str, OptionValue)> {
        let limit = self.max_cube_level.filter(|&level| has_cube && level > 0);
        [
            ("match_length", self.match_length.map(|length| OptionValue::Integer(length.into()))),
            ("cube", (self.max_cube_level == Some(0)).then_some(OptionValue::Flag(false))),
            ("max_cube", limit.map(|level| OptionValue::Integer(1 << level))),
            ("crawford", self.crawford_game.then_some(OptionValue::Flag(true))),
            ("jacoby", self.jacoby.map(OptionValue::Flag)),
            ("beavers", self.beavers.map(OptionValue::Flag)),
        ]
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
    }
}
