use std::sync::OnceLock;

use boardhouse_core::{
    Error, OptionSpec, OptionValue, Options, RecordForm, Result, Seat, Variant, VariantInfo,
};

use crate::briefs;
use crate::notation::Setup;
use crate::position::{MAX_PITS, MAX_SEEDS, put};
use crate::rules::{Capture, Ending, Mancala, Play};
use crate::spread::Spreads;

const PITS: OptionSpec =
    OptionSpec::integer("pits", 1..=MAX_PITS as u32, Some(6), "The pits on each side.");
const SEEDS_PER_PIT: OptionSpec = OptionSpec::integer(
    "seeds_per_pit",
    1..=MAX_SEEDS / 2,
    Some(4),
    "The seeds in each pit at the start.",
);
const FIRST: OptionSpec =
    OptionSpec::integer("first", 0..=1, Some(0), "The seat that starts.").for_any_model();

const fn kalah_options(extra_turn: bool, empty_capture: bool) -> [OptionSpec; 6] {
    let extra_turn = OptionSpec::flag(
        "extra_turn",
        extra_turn,
        "A last seed in one's own store earns another move.",
    );
    let empty_capture = OptionSpec::flag(
        "empty_capture",
        empty_capture,
        "A last seed in one's own empty pit is captured even if the opposite pit is empty.",
    );
    [PITS, SEEDS_PER_PIT, extra_turn, empty_capture, FIRST, OptionSpec::ENCODING]
}

/// The mancala variants.
pub static VARIANTS: &[Variant<Mancala>] = &[
    // Playtive manual HG06396, "Mancala".
    Variant {
        info: VariantInfo {
            id: "mancala-playtive",
            aliases: &[],
            family: "mancala",
            summary: "Playtive's house rules: Kalah without the extra turn",
            brief: briefs::PLAYTIVE,
            options: &kalah_options(false, true),
            record: RecordForm::Tagged,
        },
        build: |options, position| build(kalah(options), options, position),
    },
    Variant {
        info: VariantInfo {
            id: "mancala-kalah",
            aliases: &["kalah"],
            family: "mancala",
            summary: "Kalah: a last seed in one's own store earns another move",
            brief: briefs::KALAH,
            options: &kalah_options(true, false),
            record: RecordForm::Tagged,
        },
        build: |options, position| build(kalah(options), options, position),
    },
    Variant {
        info: VariantInfo {
            id: "mancala-oware",
            aliases: &["oware"],
            family: "mancala",
            summary: "Oware Abapa: stores are not sown, and twos and threes are captured",
            brief: briefs::OWARE,
            options: &[PITS, SEEDS_PER_PIT, FIRST, OptionSpec::ENCODING],
            record: RecordForm::Tagged,
        },
        build: |options, position| build(ABAPA, options, position),
    },
];

const ABAPA: Play = Play {
    sows_own_store: false,
    sows_emptied_pit: false,
    extra_turn: false,
    capture: Capture::TwosAndThrees,
    ending: Ending::Starvation,
};

fn kalah(options: &Options) -> Play {
    Play {
        sows_own_store: true,
        sows_emptied_pit: true,
        extra_turn: options.flag("extra_turn"),
        capture: Capture::Opposite { even_if_empty: options.flag("empty_capture") },
        ending: Ending::EitherSideEmpty,
    }
}

fn build(play: Play, options: &mut Options, position: Option<&str>) -> Result<Mancala> {
    let number = |options: &Options, of: OptionSpec| options.integer(of.name).unwrap_or_default();
    if let Some(setup) = position.map(Setup::read).transpose()? {
        options.adopt(PITS.name, OptionValue::Integer(setup.pits as u32))?;
        // The options alone must bound an observation, or equal specs could differ.
        let needed = u32::from(setup.seeds).div_ceil(2 * setup.pits as u32);
        if needed > number(options, SEEDS_PER_PIT) {
            options.adopt(SEEDS_PER_PIT.name, OptionValue::Integer(needed))?;
        }
    }
    let (pits, seeds_per_pit) = (number(options, PITS), number(options, SEEDS_PER_PIT));
    let Ok(seeds) = u8::try_from(2 * pits * seeds_per_pit) else {
        return Err(Error::Option(format!(
            "{pits} pits a side with {seeds_per_pit} seeds each make more than {MAX_SEEDS} seeds"
        )));
    };
    Ok(Mancala {
        pits: pits as usize,
        seeds_per_pit: seeds_per_pit as u8,
        max_seeds: seeds,
        first: Seat::try_from(i64::from(number(options, FIRST)))?,
        play,
        spreads: spreads(pits as usize, play),
        all_pits: (0..pits as usize).map(|pit| put(0xff, pit)).sum(),
    })
}

/// The table that all games on a kind of board share.
fn spreads(pits: usize, play: Play) -> &'static Spreads {
    static BUILT: [[OnceLock<Box<Spreads>>; 4]; MAX_PITS] =
        [const { [const { OnceLock::new() }; 4] }; MAX_PITS];
    let kind = 2 * usize::from(play.sows_own_store) + usize::from(play.sows_emptied_pit);
    BUILT[pits - 1][kind].get_or_init(|| Box::new(Spreads::new(pits, play)))
}
