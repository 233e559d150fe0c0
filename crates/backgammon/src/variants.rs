//! The variants and their options.

use boardhouse_core::{
    Brief, Error, OptionSpec, Options, RecordForm, Result, Variant, VariantInfo,
};

use crate::Backgammon;
use crate::briefs;
use crate::checkers::{Checkers, MOST_CHECKERS};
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

const CHECKERS: OptionSpec =
    OptionSpec::integer("checkers", 1..=3, Some(3), "The checkers of each seat.");
const HYPERGAMMON_OPTIONS: [OptionSpec; OPTIONS.len() + 1] = {
    let mut all = [CHECKERS; _];
    all.split_at_mut(1).1.copy_from_slice(OPTIONS);
    all
};

/// The points on which a seat's checkers start, each with their number.
type Opening = [(usize, u8)];

const STANDARD: &Opening = &[(24, 2), (13, 5), (8, 3), (6, 5)];
const NACKGAMMON: &Opening = &[(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)];
/// With fewer checkers, the first of these, as in GNU Backgammon.
const HYPERGAMMON: &Opening = &[(24, 1), (23, 1), (22, 1)];

/// The backgammon variants.
pub static VARIANTS: &[Variant<Backgammon>] = &[
    Variant {
        info: info(
            "backgammon",
            briefs::BACKGAMMON,
            "The standard game, with the doubling cube and matches",
        ),
        build: |options, position| build(STANDARD, MOST_CHECKERS, options, position),
    },
    Variant {
        info: info(
            "backgammon-playtive",
            briefs::PLAYTIVE,
            "Playtive HG06396: a point holds at most five checkers",
        ),
        build: |options, position| build(STANDARD, 5, options, position),
    },
    Variant {
        info: VariantInfo {
            aliases: &["nackgammon"],
            ..info(
                "backgammon-nackgammon",
                briefs::NACKGAMMON,
                "Each seat starts with four back checkers",
            )
        },
        build: |options, position| build(NACKGAMMON, MOST_CHECKERS, options, position),
    },
    Variant {
        info: VariantInfo {
            aliases: &["hypergammon"],
            options: &HYPERGAMMON_OPTIONS,
            ..info(
                "backgammon-hypergammon",
                briefs::HYPERGAMMON,
                "Each seat has only three checkers",
            )
        },
        build: |options, position| {
            let checkers = options.integer(CHECKERS.name).unwrap_or_default() as usize;
            build(&HYPERGAMMON[..checkers], MOST_CHECKERS, options, position)
        },
    },
];

const fn info(id: &'static str, brief: Brief, summary: &'static str) -> VariantInfo {
    let (aliases, family, record) = (&[], "backgammon", RecordForm::Mat);
    VariantInfo { id, aliases, family, summary, brief, options: OPTIONS, record }
}

impl Backgammon {
    /// What GNU Backgammon's match files call these rules, if it has them.
    pub fn variation(&self) -> Option<String> {
        let starts = |opening| self.opening == set_up(opening, MOST_CHECKERS);
        match self.checkers_per_seat {
            _ if starts(STANDARD) => Some("Backgammon".into()),
            _ if starts(NACKGAMMON) => Some("NackGammon".into()),
            few @ ..=3 => Some(format!("HyperGammon ({few})")),
            _ => None,
        }
    }
}

fn set_up(opening: &Opening, point_limit: u8) -> Checkers {
    let mut counts = [0; _];
    opening.iter().for_each(|&(point, count)| counts[point] = count);
    Checkers::new([counts; 2], point_limit)
}

fn build(
    opening: &Opening,
    point_limit: u8,
    options: &mut Options,
    position: Option<&str>,
) -> Result<Backgammon> {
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
        checkers_per_seat: opening.iter().map(|&(_, count)| count).sum(),
        opening: set_up(opening, point_limit),
        max_cube_level: if options.flag("cube") { max_cube.ilog2() as u8 } else { 0 },
        match_length,
        crawford: options.flag("crawford"),
        jacoby: options.flag("jacoby"),
        beavers: options.flag("beavers"),
        raccoons: options.flag("raccoons"),
    })
}
