//! Compiles the hot paths of the one generator once for each rule set that is a constant.
//!
//! The optimiser then drops every rule that a variant lacks, so no variant pays for the others.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::OnceLock;

use boardhouse_core::{Action, List, Progress, Seat, Turn};

use crate::geometry::Geometry;
use crate::lookahead::Lookahead;
use crate::rule_set::RuleSet;
use crate::stepping::Source;
use crate::{Draughts, Position, variants};

/// A type that stands for a rule set.
trait Constant {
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

impl<C: Constant> Source for Fixed<C> {
    type Geometry = &'static Geometry;

    #[inline]
    fn keep_best(draughts: &Draughts<Self>, at: &Position, actions: &mut List<Action>) {
        Lookahead::new(draughts).keep_best(at, actions, 0);
    }
}

/// A rule set in memory, with the fastest code for what runs at every step.
#[derive(Clone)]
pub struct Compiled {
    rules: RuleSet,
    expand: fn(&Draughts, &Position, &mut List<Action>) -> Turn,
    apply: fn(&Draughts, &mut Position, Action) -> Progress,
    observe: fn(&Draughts, &Position, Seat, u8, &mut [u8]),
}

impl Deref for Compiled {
    type Target = RuleSet;

    #[inline]
    fn deref(&self) -> &RuleSet {
        &self.rules
    }
}

impl Source for Compiled {
    type Geometry = &'static Geometry;

    fn keep_best(draughts: &Draughts, at: &Position, actions: &mut List<Action>) {
        Lookahead::new(draughts).keep_best(at, actions, 0);
    }

    #[inline]
    fn expand(draughts: &Draughts, at: &Position, out: &mut List<Action>) -> Turn {
        (draughts.rules.expand)(draughts, at, out)
    }

    #[inline]
    fn apply(draughts: &Draughts, at: &mut Position, action: Action) -> Progress {
        (draughts.rules.apply)(draughts, at, action)
    }

    #[inline]
    fn observe(draughts: &Draughts, at: &Position, seat: Seat, times: u8, out: &mut [u8]) {
        (draughts.rules.observe)(draughts, at, seat, times, out);
    }
}

/// The tables of a board, which all games on it share.
fn geometry_of(rules: &RuleSet) -> &'static Geometry {
    static BUILT: [[OnceLock<Box<Geometry>>; 4]; 4] = [const { [const { OnceLock::new() }; 4] }; 4];
    let hops = 2 * usize::from(rules.kings_fly()) + usize::from(rules.orthogonal_captures);
    BUILT[rules.grid as usize][hops].get_or_init(|| Box::new(Geometry::new(rules)))
}

/// Gives the code of a constant rule set to rules that play like it.
type Compile = fn(RuleSet) -> Compiled;

macro_rules! constants {
    ($($rules:ident),*) => {
        [$({
            struct Rules;
            impl Constant for Rules {
                const RULES: RuleSet = variants::$rules;
            }
            (variants::$rules, Compiled::fixed::<Rules>)
        }),*]
    };
}

/// Each makes the build longer. All other rules share the code that reads them at run time.
static CONSTANTS: [(RuleSet, Compile); 11] = constants!(
    PLAYTIVE,
    ENGLISH,
    INTERNATIONAL,
    RUSSIAN,
    BRAZILIAN,
    POOL,
    ITALIAN,
    SPANISH,
    CZECH,
    FRISIAN,
    TURKISH
);

impl Compiled {
    fn at_run_time(rules: RuleSet) -> Compiled {
        let (expand, apply, observe) =
            (Draughts::turn_and_actions, Draughts::play, Draughts::write_observation);
        Compiled { rules, expand, apply, observe }
    }

    fn fixed<C: Constant>(rules: RuleSet) -> Compiled {
        Compiled {
            rules,
            expand: |draughts, at, out| draughts.fixed::<C>().turn_and_actions(at, out),
            apply: |draughts, at, action| draughts.fixed::<C>().play(at, action),
            observe: |draughts, at, seat, occurrences, out| {
                draughts.fixed::<C>().write_observation(at, seat, occurrences, out);
            },
        }
    }
}

impl Draughts {
    pub(crate) fn new(rules: RuleSet) -> Draughts {
        let compiled = match CONSTANTS.iter().find(|(constant, _)| rules.plays_like(constant)) {
            Some((_, fixed)) => fixed(rules),
            None => Compiled::at_run_time(rules),
        };
        Draughts { rules: compiled, geometry: geometry_of(&rules) }
    }

    #[inline]
    fn fixed<C: Constant>(&self) -> Draughts<Fixed<C>> {
        Draughts { rules: Fixed(PhantomData), geometry: self.geometry }
    }
}
