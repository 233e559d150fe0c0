//! The variants.

use boardhouse_core::{Colour, OptionSpec, OptionValue, Options, RecordForm, Variant, VariantInfo};

use crate::Draughts;
use crate::briefs;
use crate::compiled::Constant;
use crate::draws::Material::{
    LoneKingAgainstKings, LoneKingAgainstOnlyKings, LoneKingAgainstPieces, LoneKingOnLongDiagonal,
    Unchanged,
};
use crate::draws::{Draws, Endgame, OneAgainstOne};
use crate::geometry::Grid;
use crate::priority::Criterion::{self, KingsEarliest, MostKings, MostPieces, MostValue, WithKing};
use crate::rule_set::{Few, King, Naming, RuleSet};

const fn priority(criteria: &[Criterion]) -> Few<Criterion, 4> {
    Few::new(criteria, MostPieces)
}

const fn endgames(endgames: &[Endgame]) -> Few<Endgame, 8> {
    Few::new(endgames, Endgame { material: Unchanged(0, 0), moves: 0 })
}

/// The World Checkers Draughts Federation's rules.
const ENGLISH: RuleSet = RuleSet {
    grid: Grid::Eight,
    naming: Naming::NumbersFromBottomRight,
    first: Colour::Dark,
    king: King::Short,
    men_capture_backward: false,
    men_capture_kings: true,
    orthogonal_captures: false,
    crowned_in_passing: false,
    removed_in_passing: false,
    priority: priority(&[]),
    huffing: false,
    longest_king_run: 0,
    draws: Draws {
        occurrences: 3,
        king_moves: 40,
        endgames: endgames(&[]),
        one_against_one: OneAgainstOne::PlayedOn,
    },
};

/// The Playtive manual HG06396, pages 8 and 9. It has no draws, so the English ones apply.
const PLAYTIVE: RuleSet = RuleSet {
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    huffing: true,
    ..ENGLISH
};

/// The FMJD's Annex 1 of November 2015: articles 3 and 4 for moves and captures, 6 for draws.
const INTERNATIONAL: RuleSet = RuleSet {
    grid: Grid::Ten,
    naming: Naming::NumbersFromTopLeft,
    first: Colour::Light,
    king: King::Flying,
    men_capture_backward: true,
    priority: priority(&[MostPieces]),
    draws: Draws {
        king_moves: 25,
        endgames: endgames(&[
            Endgame { material: LoneKingAgainstPieces(3, 3), moves: 16 },
            Endgame { material: LoneKingAgainstPieces(1, 2), moves: 5 },
        ]),
        ..ENGLISH.draws
    },
    ..ENGLISH
};

/// The rules of the FMJD's Section 64, with its draws (7.2) as lidraughts cites them.
const RUSSIAN: RuleSet = RuleSet {
    grid: Grid::Eight,
    naming: Naming::Algebraic,
    crowned_in_passing: true,
    priority: priority(&[]),
    draws: Draws {
        king_moves: 15,
        endgames: endgames(&[
            Endgame { material: LoneKingAgainstKings(3), moves: 15 },
            Endgame { material: Unchanged(4, 5), moves: 30 },
            Endgame { material: Unchanged(6, 7), moves: 60 },
            Endgame { material: LoneKingOnLongDiagonal(3), moves: 5 },
            Endgame { material: LoneKingAgainstPieces(1, 2), moves: 5 },
        ]),
        ..ENGLISH.draws
    },
    ..INTERNATIONAL
};

/// The FMJD's Section 64 again: the international game on the small board.
const BRAZILIAN: RuleSet =
    RuleSet { grid: Grid::Eight, naming: Naming::Algebraic, draws: RUSSIAN.draws, ..INTERNATIONAL };

/// The American Pool Checkers Association's moves, as dctl has them, with the English draws.
const POOL: RuleSet = RuleSet { king: King::Flying, men_capture_backward: true, ..ENGLISH };

/// The Federazione Italiana Dama's technical rules of 2008, as dctl has them: 9.3 and 10.4 for draws.
const ITALIAN: RuleSet = RuleSet {
    grid: Grid::MirroredEight,
    naming: Naming::NumbersFromTopLeft,
    first: Colour::Light,
    men_capture_kings: false,
    priority: priority(&[MostPieces, WithKing, MostKings, KingsEarliest]),
    draws: Draws { occurrences: 4, ..ENGLISH.draws },
    ..ENGLISH
};

/// The Spanish federation's moves, as dctl has them, with the English draws.
const SPANISH: RuleSet = RuleSet {
    grid: Grid::MirroredEight,
    first: Colour::Light,
    king: King::Flying,
    priority: priority(&[MostPieces, MostKings]),
    ..ENGLISH
};

/// The Czech federation's moves, as dctl has them, with the English draws.
const CZECH: RuleSet = RuleSet {
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    priority: priority(&[WithKing]),
    ..ENGLISH
};

/// The Frisian federation's rules, as dctl and lidraughts have them.
const FRISIAN: RuleSet = RuleSet {
    orthogonal_captures: true,
    priority: priority(&[MostValue, WithKing]),
    longest_king_run: 3,
    draws: Draws {
        king_moves: 0,
        endgames: endgames(&[Endgame { material: LoneKingAgainstOnlyKings(2), moves: 7 }]),
        one_against_one: OneAgainstOne::KingsDrawUnlessTrapped,
        ..ENGLISH.draws
    },
    ..INTERNATIONAL
};

/// Dama, PDN's game type 30, with the English count of king moves.
const TURKISH: RuleSet = RuleSet {
    grid: Grid::AllEight,
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    removed_in_passing: true,
    priority: priority(&[MostPieces]),
    draws: Draws { one_against_one: OneAgainstOne::Drawn, ..ENGLISH.draws },
    ..ENGLISH
};

const PLAYTIVE_OPTIONS: &[OptionSpec] = &[
    OptionSpec::flag("men_capture_backward", false, "Whether men may also capture backward."),
    OptionSpec::choice(
        "king_landing",
        &["any", "adjacent"],
        "Whether a king lands on any free square beyond the piece it jumps, or right behind it.",
    ),
    OptionSpec::choice(
        "missed_capture",
        &["huff", "illegal"],
        "Whether passing up a capture costs the mover a piece, or is not allowed.",
    ),
    OptionSpec::ENCODING,
];

/// The game of a constant rule set, with code of its own.
macro_rules! compiled {
    ($rules:ident) => {{
        struct Rules;
        impl Constant for Rules {
            const RULES: RuleSet = $rules;
        }
        Draughts::of::<Rules>()
    }};
}

fn playtive(options: &Options) -> Draughts {
    let lands_adjacent = options.is("king_landing", OptionValue::Choice("adjacent"));
    let rules = RuleSet {
        men_capture_backward: options.flag("men_capture_backward"),
        king: if lands_adjacent { King::FlyingWithShortLanding } else { King::Flying },
        huffing: options.is("missed_capture", OptionValue::Choice("huff")),
        ..PLAYTIVE
    };
    if rules == PLAYTIVE { compiled!(PLAYTIVE) } else { Draughts::new(rules) }
}

/// A variant with no option of its own.
macro_rules! federation {
    ($rules:ident, $id:literal, $aliases:expr, $game_type:literal, $summary:literal) => {
        Variant {
            info: VariantInfo {
                id: $id,
                aliases: &$aliases,
                family: "draughts",
                summary: $summary,
                brief: briefs::$rules,
                options: &[OptionSpec::ENCODING],
                record: RecordForm::Pdn { game_type: Some($game_type) },
            },
            build: |_, _| Ok(compiled!($rules)),
        }
    };
}

/// Every variant of draughts.
pub static VARIANTS: &[Variant<Draughts>] = &[
    Variant {
        info: VariantInfo {
            id: "draughts-playtive",
            aliases: &[],
            family: "draughts",
            summary: "8x8 by the Playtive manual HG06396: flying kings; a missed capture costs a piece",
            brief: briefs::PLAYTIVE,
            options: PLAYTIVE_OPTIONS,
            record: RecordForm::Pdn { game_type: None },
        },
        build: |options, _| Ok(playtive(options)),
    },
    federation!(
        ENGLISH,
        "draughts-english",
        ["checkers", "draughts-playtive-322143"],
        "21,B,8,8,N1,0",
        "8x8 checkers: kings move one step, men capture forward, any capture may be chosen"
    ),
    federation!(
        INTERNATIONAL,
        "draughts-international",
        [],
        "20,W,10,10,N2,0",
        "10x10: flying kings, men capture backward, the most pieces must be taken"
    ),
    federation!(
        RUSSIAN,
        "draughts-russian",
        [],
        "25,W,8,8,A0,0",
        "8x8: flying kings, men capture backward and are crowned in mid-capture, free choice"
    ),
    federation!(
        BRAZILIAN,
        "draughts-brazilian",
        [],
        "26,W,8,8,A0,0",
        "8x8 with the moves of international draughts"
    ),
    federation!(
        POOL,
        "draughts-pool",
        [],
        "23,B,8,8,N1,0",
        "8x8: flying kings, men capture backward, free choice, dark moves first"
    ),
    federation!(
        ITALIAN,
        "draughts-italian",
        [],
        "22,W,8,8,N2,1",
        "8x8: kings move one step and men cannot take them, a strict order among captures"
    ),
    federation!(
        SPANISH,
        "draughts-spanish",
        [],
        "24,W,8,8,N1,1",
        "8x8: flying kings, men capture forward, the most pieces and then kings must be taken"
    ),
    federation!(
        CZECH,
        "draughts-czech",
        [],
        "29,W,8,8,A0,0",
        "8x8: flying kings, men capture forward, a king's capture comes first"
    ),
    federation!(
        FRISIAN,
        "draughts-frisian",
        [],
        "40,W,10,10,N2,0",
        "10x10: captures also run along rows and columns, the greatest value must be taken"
    ),
    federation!(
        TURKISH,
        "draughts-turkish",
        [],
        "30,W,8,8,A0,0",
        "8x8 on all squares: pieces move along rows and columns, the most must be taken"
    ),
];
