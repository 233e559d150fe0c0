//! The seven variants and their options.

use boardhouse_chess::variants::{DRAWS, standard};
use boardhouse_core::{OptionSpec, RecordForm, Variant, VariantInfo};

use crate::{ChessVariant, Kind};

/// The first alias is the value of `UCI_Variant`, and the title is that of PGN's `Variant` tag.
macro_rules! variant {
    ($kind:ident, $id:literal, $aliases:expr, $summary:literal) => {
        Variant {
            info: VariantInfo {
                id: $id,
                aliases: &$aliases,
                family: "chess",
                summary: $summary,
                brief: Kind::$kind.brief(),
                options: &[DRAWS, OptionSpec::ENCODING],
                record: RecordForm::Pgn {
                    variant_tag: Some(Kind::$kind.brief().title),
                    has_many_starts: false,
                },
            },
            build: |options, _| Ok(ChessVariant { kind: Kind::$kind, chess: standard(options) }),
        }
    };
}

/// Lichess's variants of chess.
pub static VARIANTS: &[Variant<ChessVariant>] = &[
    variant!(
        KingOfTheHill,
        "chess-king-of-the-hill",
        ["kingofthehill", "king-of-the-hill", "koth"],
        "Chess in which a king also wins by reaching the centre"
    ),
    variant!(
        ThreeCheck,
        "chess-three-check",
        ["3check", "three-check"],
        "Chess in which the third check also wins"
    ),
    variant!(
        RacingKings,
        "chess-racing-kings",
        ["racingkings", "racing-kings"],
        "A race of the kings to the eighth rank, with no checks"
    ),
    variant!(
        Antichess,
        "chess-antichess",
        ["antichess"],
        "Chess with compulsory captures, won by losing every piece"
    ),
    variant!(Atomic, "chess-atomic", ["atomic"], "Chess in which every capture explodes"),
    variant!(Horde, "chess-horde", ["horde"], "36 white pawns against the usual black pieces"),
    variant!(
        Crazyhouse,
        "chess-crazyhouse",
        ["crazyhouse", "zh"],
        "Chess in which captured pieces may be dropped back on the board"
    ),
];
