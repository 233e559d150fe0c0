//! What a network sees of positions and actions.

use std::collections::HashMap;
use std::ops::Range;

use crate::{Action, Rules};

/// Positions as arrays.
pub trait Observe: Rules {
    /// The dimensions of an observation, planes first.
    fn observation_shape(&self) -> Vec<usize>;

    /// The largest value of each entry of a flattened observation.
    fn observation_high(&self) -> Vec<u8>;

    /// The entries that count moves toward a draw.
    fn draw_counters(&self) -> Range<usize> {
        0..0
    }

    /// Where play can double the stakes: the entry that counts the doublings, and the largest
    /// return before any is taken.
    fn stakes_entry(&self) -> Option<(usize, u16)> {
        None
    }

    /// Where each action lies on the planes of an observation, if that has planes.
    fn action_places(&self) -> Vec<ActionPlace> {
        Vec::new()
    }

    /// If left and right can be swapped: the entries that must be zero for that.
    fn mirror_needs_zeros(&self) -> Option<Range<usize>> {
        None
    }
}

/// An action on a board of squares, as the seat to act sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionPlace {
    /// The column and row where it starts.
    pub from: (i8, i8),
    /// How many columns and rows it goes.
    pub step: (i8, i8),
    /// Tells apart actions that go the same way.
    pub kind: u8,
}

/// A way to turn a position into one of equal value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetry {
    /// Its name, such as `mirror`.
    pub name: &'static str,
    /// For each entry of a flattened observation, the one with which it changes places.
    pub entries: Vec<usize>,
    /// For each action, the one with which it changes places.
    pub actions: Vec<Action>,
    /// It holds for observations in which these entries are zero.
    pub needs_zeros: Range<usize>,
}

impl Symmetry {
    /// The swap of left and right, where the rules allow it.
    #[doc(hidden)]
    pub fn mirror(rules: &impl Observe) -> Option<Symmetry> {
        let (needs_zeros, shape) = (rules.mirror_needs_zeros()?, rules.observation_shape());
        let (places, last) = (rules.action_places(), shape[2] - 1);
        let action_at: HashMap<_, Action> = places.iter().copied().zip(0..).collect();
        let mirrored = |&ActionPlace { from, step, kind }: &ActionPlace| {
            let (from, step) = ((last as i8 - from.0, from.1), (-step.0, step.1));
            action_at[&ActionPlace { from, step, kind }]
        };
        let across = |entry: usize| entry + last - 2 * (entry % shape[2]);
        let entries = (0..shape.iter().product()).map(across).collect();
        let actions = places.iter().map(mirrored).collect();
        Some(Symmetry { name: "mirror", entries, actions, needs_zeros })
    }
}
