//! A network with one hidden layer, which each seat feeds with the board as it sees it.
//!
//! A search evaluates one position after a close relative. So the layer's sums are kept, and only
//! the features that differ are added or taken away. All of it is in integers, so every processor
//! gives the same values.

use std::sync::Arc;

use boardhouse_core::{Playable, Seat};
use multiversion::multiversion;

use crate::weights::{ONE, Weights};

/// Units are summed this many at a time.
pub const BLOCK: usize = 32;
/// The most outputs of a network.
pub const MAX_OUTPUTS: usize = 5;
/// What stands for 1 among the outputs of the hidden units.
const ACTIVE: i32 = 1 << 14;

/// Rules whose positions a network can read.
pub trait Encoded: Playable {
    /// A bit for each feature that is there.
    type Features: AsRef<[u64]> + Copy + Default + Send + Sync;
    /// How many features there are.
    const FEATURES: usize = 8 * size_of::<Self::Features>();
    /// How many parts of the game have output weights of their own.
    const STAGES: usize;
    /// How many outputs each stage has.
    const OUTPUTS: usize = 1;

    /// A name that is the same for all rules whose features mean the same.
    fn board_name(&self) -> &'static str;

    /// What a network is shown of a position, unless it has nothing to say there.
    fn view(&self, at: &Self::Position) -> Option<View<Self::Features>>;
}

/// A position as a network reads it.
pub struct View<F> {
    /// The seat that the outputs speak of.
    pub seat: Seat,
    /// What that seat sees, and what the other does.
    pub features: [F; 2],
    /// Which output weights apply.
    pub stage: usize,
}

/// A network, with its sums for the last position that it read.
#[derive(Clone)]
pub struct Network<R: Encoded> {
    weights: Arc<Weights>,
    /// By seat.
    seen: [R::Features; 2],
    sums: [Vec<i16>; 2],
    activations: Vec<i16>,
}

impl<R: Encoded> Network<R> {
    /// A network with weights for these rules.
    pub fn new(weights: Weights) -> Network<R> {
        let biases = weights.hidden[R::FEATURES * weights.width..].to_vec();
        Network {
            seen: Default::default(),
            sums: [biases.clone(), biases],
            activations: vec![0; 2 * weights.width],
            weights: Arc::new(weights),
        }
    }

    /// The outputs, which are logits, and the seat that they speak of.
    #[inline]
    pub fn read(&mut self, rules: &R, at: &R::Position) -> Option<(Seat, [f32; MAX_OUTPUTS])> {
        read(self, rules, at)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn read<R: Encoded>(
    network: &mut Network<R>,
    rules: &R,
    at: &R::Position,
) -> Option<(Seat, [f32; MAX_OUTPUTS])> {
    let (view, Network { weights, seen, sums, activations }) = (rules.view(at)?, network);
    let width = weights.width;
    for (index, seat) in [view.seat, view.seat.other()].into_iter().enumerate() {
        let before = std::mem::replace(&mut seen[seat], view.features[index]);
        for (word, (&old, &new)) in before.as_ref().iter().zip(seen[seat].as_ref()).enumerate() {
            let mut changed = old ^ new;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                let row = &weights.hidden[(64 * word + bit) * width..][..width];
                add(&mut sums[seat], row, if new >> bit & 1 == 1 { 1 } else { -1 });
                changed &= changed - 1;
            }
        }
        activate(&sums[seat], &mut activations[index * width..][..width]);
    }
    let mut logits = [0.0; MAX_OUTPUTS];
    for (output, logit) in logits[..R::OUTPUTS].iter_mut().enumerate() {
        let row = &weights.outputs[(view.stage * R::OUTPUTS + output) * (2 * width + 1)..];
        let sum = dot(activations, row).wrapping_add(i32::from(row[2 * width]) * ACTIVE);
        *logit = sum as f32 / (ACTIVE * i32::from(ONE)) as f32;
    }
    Some((view.seat, logits))
}

#[inline(always)]
fn add(sums: &mut [i16], row: &[i16], times: i16) {
    for (sums, row) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().zip(row.as_chunks::<BLOCK>().0) {
        let (before, row) = (*sums, *row);
        *sums =
            std::array::from_fn(|unit| before[unit].wrapping_add(row[unit].wrapping_mul(times)));
    }
}

/// A unit gives the square of its sum, once that is held between 0 and 1.
#[inline(always)]
fn activate(sums: &[i16], out: &mut [i16]) {
    for (sum, out) in sums.iter().zip(out) {
        let held = u32::from((*sum).clamp(0, ONE) as u16 * 32);
        *out = ((held * held) >> 16) as i16;
    }
}

#[inline(always)]
fn dot(values: &[i16], weights: &[i16]) -> i32 {
    let products = values.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
    products.fold(0, i32::wrapping_add)
}
