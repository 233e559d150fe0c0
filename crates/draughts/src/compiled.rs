//! Compiles the hot paths of the one generator once for each rule set that is a constant.
//!
//! The optimiser then drops every rule that a variant lacks, so no variant pays for the others.

use std::marker::PhantomData;
use std::ops::Deref;

use boardhouse_core::{Action, Progress, Seat, Turn};

use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::{Draughts, Position};

/// Where the generator reads its rules: in memory, or in a constant.
pub trait Source: Deref<Target = RuleSet> {}

impl<R: Deref<Target = RuleSet>> Source for R {}

/// A type that stands for a rule set.
pub(crate) trait Constant {
    const RULES: RuleSet;
}

struct Fixed<C>(PhantomData<C>);

impl<C: Constant> Deref for Fixed<C> {
    type Target = RuleSet;

    #[inline]
    fn deref(&self) -> &RuleSet {
        const { &C::RULES }
    }
}

/// A rule set in memory, with the fastest code for what runs at every step.
#[derive(Clone)]
pub struct Compiled {
    rules: RuleSet,
    pub(crate) expand: fn(&Draughts, &Position, &mut Vec<Action>) -> Turn,
    pub(crate) apply: fn(&Draughts, &mut Position, Action) -> Progress,
    pub(crate) observe: fn(&Draughts, &Position, Seat, u8, &mut [u8]),
}

impl Deref for Compiled {
    type Target = RuleSet;

    #[inline]
    fn deref(&self) -> &RuleSet {
        &self.rules
    }
}

impl Draughts {
    /// The game of a rule set that is known only at run time.
    pub(crate) fn new(rules: RuleSet) -> Draughts {
        let (expand, apply, observe) =
            (Self::turn_and_actions, Self::play, Self::write_observation);
        Draughts {
            rules: Compiled { rules, expand, apply, observe },
            geometry: Geometry::of(&rules),
        }
    }

    /// The game of a constant rule set.
    pub(crate) fn of<C: Constant>() -> Draughts {
        let rules = Compiled {
            rules: C::RULES,
            expand: |draughts, at, out| draughts.fixed::<C>().turn_and_actions(at, out),
            apply: |draughts, at, action| draughts.fixed::<C>().play(at, action),
            observe: |draughts, at, seat, occurrences, out| {
                draughts.fixed::<C>().write_observation(at, seat, occurrences, out);
            },
        };
        Draughts { rules, geometry: Geometry::of(&C::RULES) }
    }

    #[inline]
    fn fixed<C: Constant>(&self) -> Draughts<Fixed<C>> {
        Draughts { rules: Fixed(PhantomData), geometry: self.geometry }
    }
}
