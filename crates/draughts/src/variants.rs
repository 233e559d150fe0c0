//! The variants.

use boardhouse_core::{Colour, RecordForm, Variant, VariantInfo};

use crate::Draughts;
use crate::briefs;
use crate::draws::Material::{
    LoneKingAgainstKings, LoneKingAgainstOnlyKings, LoneKingAgainstPieces, LoneKingOnLongDiagonal,
    Unchanged,
};
use crate::draws::{Draws, Endgame, OneAgainstOne};
use crate::geometry::Grid;
use crate::priority::Priority;
use crate::rule_set::{Few, Goal, King, Naming, RuleSet};

const fn endgames(endgames: &[Endgame]) -> Few<Endgame, 8> {
    Few::new(endgames, Endgame { material: Unchanged(0, 0), moves: 0 })
}

/// The World Checkers Draughts Federation's rules.
pub const ENGLISH: RuleSet = RuleSet {
    grid: Grid::Eight,
    naming: Naming::NumbersFromBottomRight,
    first: Colour::Dark,
    rows: 3,
    goal: Goal::CaptureAll,
    king: King::Short,
    men_capture_backward: false,
    men_capture_kings: true,
    orthogonal_captures: false,
    crowned_in_passing: false,
    removed_in_passing: false,
    priority: Priority::Free,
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
pub const PLAYTIVE: RuleSet = RuleSet {
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    huffing: true,
    ..ENGLISH
};

/// The FMJD's Annex 1 of November 2015: articles 3 and 4 for moves and captures, 6 for draws.
pub const INTERNATIONAL: RuleSet = RuleSet {
    grid: Grid::Ten,
    rows: 4,
    naming: Naming::NumbersFromTopLeft,
    first: Colour::Light,
    king: King::Flying,
    men_capture_backward: true,
    priority: Priority::MostPieces,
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
pub const RUSSIAN: RuleSet = RuleSet {
    grid: Grid::Eight,
    rows: 3,
    naming: Naming::Algebraic,
    crowned_in_passing: true,
    priority: Priority::Free,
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
pub const BRAZILIAN: RuleSet = RuleSet {
    grid: Grid::Eight,
    rows: 3,
    naming: Naming::Algebraic,
    draws: RUSSIAN.draws,
    ..INTERNATIONAL
};

/// The American Pool Checkers Association's moves, as dctl has them, with the English draws.
pub const POOL: RuleSet = RuleSet { king: King::Flying, men_capture_backward: true, ..ENGLISH };

/// The Federazione Italiana Dama's technical rules of 2008, as dctl has them: 9.3 and 10.4 for draws.
pub const ITALIAN: RuleSet = RuleSet {
    grid: Grid::MirroredEight,
    naming: Naming::NumbersFromTopLeft,
    first: Colour::Light,
    men_capture_kings: false,
    priority: Priority::Italian,
    draws: Draws { occurrences: 4, ..ENGLISH.draws },
    ..ENGLISH
};

/// The Spanish federation's moves, as dctl has them, with the English draws.
pub const SPANISH: RuleSet = RuleSet {
    grid: Grid::MirroredEight,
    first: Colour::Light,
    king: King::Flying,
    priority: Priority::Spanish,
    ..ENGLISH
};

/// The Czech federation's moves, as dctl has them, with the English draws.
pub const CZECH: RuleSet = RuleSet {
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    priority: Priority::KingFirst,
    ..ENGLISH
};

/// The Frisian federation's rules, as dctl and lidraughts have them.
pub const FRISIAN: RuleSet = RuleSet {
    orthogonal_captures: true,
    priority: Priority::MostValue,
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
pub const TURKISH: RuleSet = RuleSet {
    grid: Grid::AllEight,
    rows: 2,
    naming: Naming::Algebraic,
    first: Colour::Light,
    king: King::Flying,
    removed_in_passing: true,
    priority: Priority::MostPieces,
    draws: Draws { one_against_one: OneAgainstOne::Drawn, ..ENGLISH.draws },
    ..ENGLISH
};

/// Lidraughts' variants. Their numbers as a `GameType` are its own too.
pub const ANTIDRAUGHTS: RuleSet = RuleSet { goal: Goal::LoseAll, ..INTERNATIONAL };
pub const BREAKTHROUGH: RuleSet = RuleSet { goal: Goal::FirstKing, ..INTERNATIONAL };
pub const FRYSK: RuleSet = RuleSet { rows: 1, ..FRISIAN };

macro_rules! variant {
    ($rules:ident, $id:literal, $aliases:expr, $game_type:expr, $summary:literal) => {
        Variant {
            info: VariantInfo {
                id: $id,
                aliases: &$aliases,
                family: "draughts",
                summary: $summary,
                brief: briefs::$rules,
                options: &$rules.options(),
                record: RecordForm::Pdn { game_type: $game_type },
            },
            build: |options, _| $rules.with(options).map(Draughts::new),
        }
    };
}

/// Every variant of draughts.
pub static VARIANTS: &[Variant<Draughts>] = &[
    variant!(
        PLAYTIVE,
        "draughts-playtive",
        [],
        None,
        "8x8 by the Playtive manual HG06396: flying kings; a missed capture costs a piece"
    ),
    variant!(
        ENGLISH,
        "draughts-english",
        ["checkers", "draughts-playtive-322143"],
        Some("21,B,8,8,N1,0"),
        "8x8 checkers: kings move one step, men capture forward, any capture may be chosen"
    ),
    variant!(
        INTERNATIONAL,
        "draughts-international",
        [],
        Some("20,W,10,10,N2,0"),
        "10x10: flying kings, men capture backward, the most pieces must be taken"
    ),
    variant!(
        RUSSIAN,
        "draughts-russian",
        [],
        Some("25,W,8,8,A0,0"),
        "8x8: flying kings, men capture backward and are crowned in mid-capture, free choice"
    ),
    variant!(
        BRAZILIAN,
        "draughts-brazilian",
        [],
        Some("26,W,8,8,A0,0"),
        "8x8 with the moves of international draughts"
    ),
    variant!(
        POOL,
        "draughts-pool",
        [],
        Some("23,B,8,8,N1,0"),
        "8x8: flying kings, men capture backward, free choice, dark moves first"
    ),
    variant!(
        ITALIAN,
        "draughts-italian",
        [],
        Some("22,W,8,8,N2,1"),
        "8x8: kings move one step and men cannot take them, a strict order among captures"
    ),
    variant!(
        SPANISH,
        "draughts-spanish",
        [],
        Some("24,W,8,8,N1,1"),
        "8x8: flying kings, men capture forward, the most pieces and then kings must be taken"
    ),
    variant!(
        CZECH,
        "draughts-czech",
        [],
        Some("29,W,8,8,A0,0"),
        "8x8: flying kings, men capture forward, a king's capture comes first"
    ),
    variant!(
        FRISIAN,
        "draughts-frisian",
        [],
        Some("40,W,10,10,N2,0"),
        "10x10: captures also run along rows and columns, the greatest value must be taken"
    ),
    variant!(
        TURKISH,
        "draughts-turkish",
        [],
        Some("30,W,8,8,A0,0"),
        "8x8 on all squares: pieces move along rows and columns, the most must be taken"
    ),
    variant!(
        ANTIDRAUGHTS,
        "draughts-antidraughts",
        ["antidraughts"],
        Some("98"),
        "International draughts in which the side with no piece or no move wins"
    ),
    variant!(
        BREAKTHROUGH,
        "draughts-breakthrough",
        [],
        Some("96"),
        "International draughts in which the first king wins"
    ),
    variant!(
        FRYSK,
        "draughts-frysk",
        ["frysk"],
        Some("97"),
        "Frisian draughts with five men a side"
    ),
];
