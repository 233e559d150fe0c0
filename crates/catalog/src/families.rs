//! The only place that lists the families of games.
//!
//! A value of any family is a [`ByFamily`]. The macros below run one piece of generic code on
//! whichever it holds, so every loop is compiled for concrete rules.

use boardhouse_core::{Options, Playable, Result, VariantInfo};

/// Passes the list of families to the macro `$then`, after its own `$arguments`. An entry is a type
/// of rules, and the crate that has it and its `VARIANTS`. Users see them in this order.
#[macro_export]
macro_rules! with_families {
    ([$($then:tt)*] $($arguments:tt)*) => {
        $($then)*! {
            $($arguments)*
            Chess in boardhouse_chess,
            ChessVariant in boardhouse_chess_variants,
            Draughts in boardhouse_draughts,
            Mancala in boardhouse_mancala,
            Backgammon in boardhouse_backgammon,
        }
    };
}

macro_rules! declare_families {
    ($($family:ident in $home:ident,)*) => {
        /// A value for the rules of any one family.
        #[expect(missing_docs, reason = "each case is named for its family")]
        pub enum ByFamily<K: Kind> {
            $($family(K::Of<$home::$family>),)*
        }

        $(impl Family for $home::$family {
            fn of<K: Kind>(value: &ByFamily<K>) -> Option<&K::Of<Self>> {
                if let ByFamily::$family(inner) = value { Some(inner) } else { None }
            }
        })*

        // What is copied to a device must have the same layout under every compiler.
        $(const _: () = {
            #[deny(improper_ctypes_definitions)]
            extern "C" fn _is_repr_c(_: $home::Flat, _: $home::Position) {}
        };)*

        /// Every variant.
        pub(crate) fn entries() -> impl Iterator<Item = ByFamily<Entries>> {
            std::iter::empty()$(.chain($home::VARIANTS.iter().map(ByFamily::$family)))*
        }

        /// The variants of each family.
        pub(crate) fn families() -> impl Iterator<Item = ByFamily<Families>> {
            [$(ByFamily::$family($home::VARIANTS)),*].into_iter()
        }
    };
}

with_families!([declare_families]);

/// Evaluates `$body` with `$inner` bound to what `$value` holds. In the body, `$wrap` turns a value
/// for the same rules into a [`ByFamily`].
#[macro_export]
macro_rules! by_family {
    (@match $value:expr, $inner:pat, $wrap:ident, $body:expr; $($family:ident in $_home:ident,)*) => {
        match $value {
            $($crate::ByFamily::$family($inner) => {
                #[allow(unused_macros)]
                macro_rules! $wrap {
                    ($wrapped:expr) => { $crate::ByFamily::$family($wrapped) };
                }
                $body
            })*
        }
    };
    ($value:expr, $inner:pat => $body:expr) => {
        $crate::by_family!($value, $inner, _wrap => $body)
    };
    ($value:expr, $inner:pat, $wrap:ident => $body:expr) => {
        $crate::with_families!([$crate::by_family] @match $value, $inner, $wrap, $body;)
    };
}

/// Rules that are in the list.
pub trait Family: Playable {
    /// What `value` holds, if that is for these rules.
    fn of<K: Kind>(value: &ByFamily<K>) -> Option<&K::Of<Self>>;
}

/// Something that exists for the rules of every family.
pub trait Kind {
    /// Its type for these rules.
    type Of<R: Playable>: Clone + std::fmt::Debug;
}

/// Variants.
pub struct Entries;
/// All the variants of a family.
pub struct Families;
/// Rules, with their options settled.
pub struct RuleSets;
/// Games.
pub struct Games;
/// Batches.
pub struct Batches;

impl Kind for Entries {
    type Of<R: Playable> = &'static boardhouse_core::Variant<R>;
}

impl Kind for Families {
    type Of<R: Playable> = &'static [boardhouse_core::Variant<R>];
}

impl Kind for RuleSets {
    type Of<R: Playable> = R;
}

impl Kind for Games {
    type Of<R: Playable> = boardhouse_core::Game<R>;
}

impl Kind for Batches {
    type Of<R: Playable> = boardhouse_batch::Batch<R>;
}

impl<K: Kind> Clone for ByFamily<K> {
    fn clone(&self) -> Self {
        by_family!(self, inner, wrap => wrap!(Clone::clone(inner)))
    }
}

impl<K: Kind> std::fmt::Debug for ByFamily<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        by_family!(self, inner => inner.fmt(f))
    }
}

impl ByFamily<Entries> {
    pub(crate) fn info(&self) -> &'static VariantInfo {
        by_family!(*self, entry => &entry.info)
    }

    pub(crate) fn configure(
        &self,
        given: &[(String, String)],
        position: Option<&str>,
    ) -> Result<(ByFamily<RuleSets>, Options)> {
        by_family!(self, entry, wrap => {
            let (rules, options) = entry.configure(given, position)?;
            Ok((wrap!(rules), options))
        })
    }
}
