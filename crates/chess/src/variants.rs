//! The two variants and their options.

use boardhouse_core::{OptionSpec, OptionValue, Options, RecordForm, Variant, VariantInfo};

use crate::briefs;
use crate::start::START_POSITIONS;
use crate::stepping::{Chess, DrawLimits};

const STANDARD_START: u32 = 518;

pub const DRAWS: OptionSpec = OptionSpec::choice(
    "draws",
    &["automatic", "claim"],
    "Whether the third occurrence of a position or 100 plies without progress end the game, or may \
     only be claimed until the fifth or 150.",
)
.for_any_model();
const START: OptionSpec = OptionSpec::integer(
    "start",
    0..=START_POSITIONS - 1,
    None,
    "The start position, by Scharnagl's number; drawn from the seed if absent.",
)
.for_any_model();

/// The variants of chess.
pub static VARIANTS: &[Variant<Chess>] = &[
    Variant {
        info: VariantInfo {
            id: "chess",
            aliases: &[],
            family: "chess",
            summary: "Chess by FIDE's laws",
            brief: briefs::CHESS,
            options: &[DRAWS, OptionSpec::ENCODING],
            record: RecordForm::Pgn { variant_tag: None, has_many_starts: false },
        },
        build: |options, _| Ok(standard(options)),
    },
    Variant {
        info: VariantInfo {
            id: "chess960",
            aliases: &[],
            family: "chess",
            summary: "Chess from one of 960 arrangements of the back rank (Fischer random)",
            brief: briefs::CHESS960,
            options: &[START, DRAWS, OptionSpec::ENCODING],
            record: RecordForm::Pgn { variant_tag: Some("Chess960"), has_many_starts: true },
        },
        build: |options, _| {
            let start = options.integer(START.name).unwrap_or(START_POSITIONS);
            Ok(Chess { chess960: true, start, ..standard(options) })
        },
    },
];

/// Standard chess, with the option [`DRAWS`].
pub fn standard(options: &Options) -> Chess {
    let must_claim = options.is(DRAWS.name, OptionValue::Choice("claim"));
    let automatic_draw = if must_claim { DrawLimits::FINAL } else { DrawLimits::CLAIMABLE };
    Chess { chess960: false, start: STANDARD_START, automatic_draw }
}
