//! Searching one row of a batch on a device.

use core::slice;

use boardhouse_core::{Action, Random, Stepping};

use super::arrays::{mark, observe};
use super::{Arena, Fault, Games, Job};
use crate::{Failure, Leaf, Tree, TreeSettings};

/// What a [`SearchJob`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum SearchTask {
    /// Makes the trees, and shows their roots. The masks are zeros before.
    Plant,
    /// Takes the network's answers, and shows the next leaves. A tree that has none shows its
    /// root. It is run once for the root, and once for each simulation.
    Answer,
    /// Writes the decisions of the chosen rows, and no entry beyond their legal actions.
    Decide,
}

/// The number type of logits.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Float {
    /// 32 bits.
    Single,
    /// IEEE's 16 bits.
    Half,
    /// bfloat16.
    Brain,
}

/// A round of a search of a batch's games.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct SearchJob {
    /// The batch.
    pub games: Games,
    /// How its trees grow.
    pub settings: TreeSettings,
    /// What to do.
    pub task: SearchTask,
    /// Whether the same job may run again, as in a CUDA graph, and must then have other noise.
    pub is_replayed: bool,
    /// The type of the `logits`.
    pub float: Float,
    /// The root of the search's randomness.
    pub seed: u64,
    /// `[size, tree_bytes]`.
    pub trees: *mut u8,
    /// At least [`tree_bytes`].
    pub tree_bytes: usize,
    /// `[size]`: which rows are searched; null for all.
    pub chosen: *const u8,
    /// `[size, history, frame]`: the leaves.
    pub observation: *mut u8,
    /// `[size, num_actions]`.
    pub action_mask: *mut bool,
    /// `[size, num_actions]`: the network's answer.
    pub logits: *const u8,
    /// `[size]`.
    pub values: *const f32,
    /// `[size]`: the action to play, or -1 if the search failed.
    pub actions: *mut i64,
    /// `[size]`: the value of the policy, or NaN if the search failed.
    pub value: *mut f32,
    /// `[size, most_actions]`: the legal actions.
    pub legal: *mut i64,
    /// `[size, most_actions]`: their improved policy.
    pub policy: *mut f32,
    /// `[size, most_actions]`.
    pub visits: *mut i32,
    /// `[size, most_actions]`.
    pub q_values: *mut f32,
}

struct Slot<R: Stepping> {
    tree: Tree<R>,
    leaf: [Leaf<R>; 1],
    is_chosen: bool,
    has_failed: bool,
}

impl<R: Stepping> Slot<R> {
    fn new(rules: &R, settings: &TreeSettings, arena: &mut Arena) -> Slot<R> {
        let leaf = [Leaf::new(rules, settings, arena)];
        Slot { tree: Tree::new(rules, *settings, arena), leaf, is_chosen: true, has_failed: false }
    }
}

/// The memory of one tree.
pub fn tree_bytes<R: Stepping>(rules: &R, settings: &TreeSettings) -> usize {
    Arena::measure(|arena| Slot::new(rules, settings, arena))
}

impl Job for SearchJob {
    const NAME: &str = "search";

    fn games(&self) -> &Games {
        &self.games
    }

    #[inline]
    unsafe fn run<R: Stepping>(&self, index: usize) {
        // SAFETY: the caller vouches for the addresses, and each is used at this row alone.
        unsafe {
            let rules = self.games.plan::<R>(0).rules;
            let place = self.trees.add(index * self.tree_bytes).cast::<Slot<R>>();
            if self.task == SearchTask::Plant {
                Arena::build(place, self.tree_bytes, |it| Slot::new(rules, &self.settings, it));
            }
            let slot = &mut *place;
            match self.task {
                SearchTask::Plant => self.plant(rules, slot, index),
                _ if !slot.is_chosen => return,
                SearchTask::Answer if slot.tree.waiting() == 0 => return,
                SearchTask::Answer => self.answer(rules, slot, index),
                SearchTask::Decide => return self.decide(rules, slot, index),
            }
            // A tree that is done still shows a position, so that a network meets no empty mask.
            let now = if slot.tree.waiting() > 0 { &slot.leaf[0].now } else { &slot.tree.root };
            mark(rules, now.state.actions(), true, self.action_mask, index);
            observe(rules, &self.games.settings, Some((now, now.seat())), self.observation, index);
        }
    }
}

impl SearchJob {
    unsafe fn plant<R: Stepping>(&self, rules: &R, slot: &mut Slot<R>, index: usize) {
        // SAFETY: as in `run`.
        let game = unsafe {
            slot.is_chosen = self.chosen.is_null() || *self.chosen.add(index) != 0;
            &mut *self.games.row::<R>(index)
        };
        let mut seed = self.seed;
        if self.is_replayed {
            (seed, game.searches) = (seed.wrapping_add(game.searches), game.searches + 1);
        }
        slot.tree.root.set(&game.row.now);
        let random = Random::branch(seed, index as u64);
        let begun = slot.tree.begin(rules, self.settings, random, &mut slot.leaf, &mut |_| true);
        slot.has_failed = begun.is_err();
    }

    #[inline]
    unsafe fn answer<R: Stepping>(&self, rules: &R, slot: &mut Slot<R>, index: usize) {
        let first = index * rules.num_actions();
        // SAFETY: as in `run`. Legal actions are below `num_actions`, as `mark` has checked.
        unsafe {
            mark(rules, slot.leaf[0].now.state.actions(), false, self.action_mask, index);
            let logit =
                |_, action: Action| self.float.read(self.logits, first + usize::from(action));
            let value = slice::from_raw_parts(self.values.add(index), 1);
            let fault = match slot.tree.answer(rules, &mut slot.leaf, logit, value, &mut |_| true) {
                Ok(()) => return,
                Err(Failure::Value(_)) => Fault::Value,
                Err(Failure::Logit(_)) => Fault::Logit,
                Err(Failure::Overflow) => Fault::SearchOverflow,
            };
            fault.report(self.games.faults, index);
            slot.has_failed = true;
        }
    }

    unsafe fn decide<R: Stepping>(&self, rules: &R, slot: &mut Slot<R>, index: usize) {
        let mut place = index * rules.most_actions();
        // SAFETY: as in `run`. A root's list of actions has room for only `most_actions`.
        unsafe {
            let (mut action, mut value) = (-1, f32::NAN);
            if !slot.has_failed && !slot.tree.edges.is_empty() {
                let edge;
                (edge, value) = slot.tree.decide(rules, |edge, share, q_value| {
                    (*self.legal.add(place), *self.policy.add(place)) = (edge.action.into(), share);
                    *self.visits.add(place) = edge.visits as i32;
                    *self.q_values.add(place) = q_value;
                    place += 1;
                });
                action = slot.tree.edges[edge].action.into();
            }
            (*self.actions.add(index), *self.value.add(index)) = (action, value);
        }
    }
}

impl Float {
    /// Number `index` of those at `numbers`.
    #[inline]
    unsafe fn read(self, numbers: *const u8, index: usize) -> f32 {
        // SAFETY: the caller vouches for it.
        let short = || u32::from(unsafe { *numbers.cast::<u16>().add(index) });
        match self {
            // SAFETY: the same.
            Float::Single => unsafe { *numbers.cast::<f32>().add(index) },
            Float::Brain => f32::from_bits(short() << 16),
            Float::Half => {
                let (sign, rest) = ((short() & 0x8000) << 16, (short() & 0x7fff) << 13);
                let is_finite = rest >> 23 != 31;
                // Multiplying by 2^112 corrects the exponent's bias, also that of a subnormal.
                let bits = (f32::from_bits(rest) * f32::from_bits((127 + 112) << 23)).to_bits();
                f32::from_bits(sign | if is_finite { bits } else { rest | 0xff << 23 })
            }
        }
    }
}
