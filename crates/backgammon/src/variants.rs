//! The variants and their options.

use boardhouse_core::{
    Brief, Error, OptionSpec, Options, RecordForm, Result, Variant, VariantInfo,
};

use crate::Backgammon;
use crate::briefs;
use crate::checkers::{CHECKERS_PER_SEAT, Checkers, OPENING_COUNTS};
use crate::notation::Setup;

/// The highest level of any cube: a backgammon at 2^14 still fits an outcome's points.
pub const HIGHEST_CUBE_LEVEL: u8 = 14;
/// An observation holds the points that each seat needs in one byte.
pub const LONGEST_MATCH: u16 = 255;

const OPTIONS: &[OptionSpec] = &[
    OptionSpec::flag("cube", true, "Whether the doubling cube is in use."),
    OptionSpec::integer(
        "max_cube",
        2..=1 << HIGHEST_CUBE_LEVEL,
        Some(1024),
        "The highest value of the cube, a power of two.",
    ),
    OptionSpec::integer(
        "match_length",
        0..=LONGEST_MATCH as u32,
        Some(0),
        "The points that win the match; 0 for one money game.",
    ),
    OptionSpec::flag(
        "crawford",
        true,
        "In a match, nobody may double in the game after a seat first comes within one point.",
    ),
    OptionSpec::flag(
        "jacoby",
        false,
        "In a money game, gammons and backgammons count only once the cube has been turned.",
    ),
    OptionSpec::flag(
        "beavers",
        false,
        "In a money game, a doubled seat may redouble at once and keep the cube.",
    ),
    OptionSpec::flag("raccoons", false, "With beavers, the doubler may redouble a beaver at once.")
        .unset_by_default(),
    OptionSpec::ENCODING,
];

/// The backgammon variants.
pub static VARIANTS: &[Variant<Backgammon>] = &[
    Variant {
        info: info(
            "backgammon",
            briefs::BACKGAMMON,
            "The standard game, with the doubling cube and matches",
        ),
        build: |options, position| build(CHECKERS_PER_SEAT, options, position),
    },
    Variant {
        info: info(
            "backgammon-playtive",
            briefs::PLAYTIVE,
            "Playtive HG06396: a point holds at most five checkers",
        ),
        build: |options, position| build(5, options, position),
    },
];

const fn info(id: &'static str, brief: Brief, summary: &'static str) -> VariantInfo {
    let (aliases, family, record) = (&[], "backgammon", RecordForm::Mat);
    VariantInfo { id, aliases, family, summary, brief, options: OPTIONS, record }
}

pub(crate) fn opening(point_limit: u8) -> Checkers {
    Checkers::new([OPENING_COUNTS; 2], point_limit)
}

fn build(point_limit: u8, options: &mut Options, position: Option<&str>) -> Result<Backgammon> {
    if let Some(text) = position {
        Setup::read(text)?.settings.adopt_into(options)?;
    }
    let max_cube = options.integer("max_cube").unwrap_or_default();
    if !max_cube.is_power_of_two() {
        return Err(Error::Option(format!(
            "option max_cube must be a power of two, not {max_cube}"
        )));
    }
    let match_length = options.integer("match_length").unwrap_or_default() as u16;
    let money_rule = ["jacoby", "beavers"].into_iter().find(|name| options.flag(name));
    if let Some(name) = money_rule.filter(|_| match_length > 0) {
        return Err(Error::Option(format!(
            "option {name} is for money games, but match_length is {match_length}"
        )));
    }
    if options.flag("raccoons") && !options.flag("beavers") {
        return Err(Error::Option("option raccoons needs the option beavers".into()));
    }
    Ok(Backgammon {
        point_limit,
        opening: opening(point_limit),
        max_cube_level: if options.flag("cube") { max_cube.ilog2() as u8 } else { 0 },
        match_length,
        crawford: options.flag("crawford"),
        jacoby: options.flag("jacoby"),
        beavers: options.flag("beavers"),
        raccoons: options.flag("raccoons"),
    })
}
