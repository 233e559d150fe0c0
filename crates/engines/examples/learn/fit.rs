//! The engine's network in floating point, fitted by Adam on cross-entropy.

use boardhouse_core::Random;
use boardhouse_engines::{Input, MAX_OUTPUTS, NnueInput, ONE, Weights};

use crate::play::{Sample, sigmoid};

pub const MINIBATCH: usize = 512;
/// So that no sum overflows the engine's integers.
const LARGEST_WEIGHT: f32 = 4.0;

/// Weights, laid out as in [`Weights`], with what the optimiser keeps for each.
struct Tensor {
    values: Vec<f32>,
    /// An exponential moving average of the values. It is less noisy, and plays the games.
    averaged: Vec<f32>,
    gradients: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

pub struct Learner {
    width: usize,
    hidden: Tensor,
    outputs: Tensor,
    steps: i32,
    /// The sums of both seats' units in the last position, held between 0 and 1.
    units: Vec<f32>,
}

impl Learner {
    /// Its output weights are zero, so the first games are played by the plain evaluation.
    pub fn new<R: NnueInput>(width: usize, random: &mut Random) -> Learner {
        let mut hidden: Vec<_> =
            (0..R::FEATURES * width).map(|_| (random.below(129) as f32 - 64.0) / 1024.0).collect();
        hidden.extend(vec![0.25; width]);
        let outputs = vec![0.0; R::STAGES * R::OUTPUTS * (2 * width + 1)];
        let [hidden, outputs] = [hidden, outputs].map(|values| {
            let [gradients, means, squares] = std::array::from_fn(|_| vec![0.0; values.len()]);
            Tensor { averaged: values.clone(), values, gradients, means, squares }
        });
        Learner { width, hidden, outputs, steps: 0, units: vec![0.0; 2 * width] }
    }

    /// Moves the averaged weights by a `share` of the way to the latest ones.
    pub fn update_average(&mut self, share: f32) {
        for Tensor { values, averaged, .. } in [&mut self.hidden, &mut self.outputs] {
            averaged.iter_mut().zip(values).for_each(|(old, new)| *old += share * (*new - *old));
        }
    }

    pub fn weights(&self) -> Weights {
        let [hidden, outputs] = [&self.hidden, &self.outputs].map(|tensor| {
            tensor.averaged.iter().map(|it| (it * f32::from(ONE)).round() as i16).collect()
        });
        Weights { width: self.width, hidden, outputs }
    }

    /// Goes on from exactly the rounded, averaged weights.
    #[cfg(test)]
    pub fn adopt_weights(&mut self) {
        let Weights { hidden, outputs, .. } = self.weights();
        for (tensor, rounded) in [(&mut self.hidden, hidden), (&mut self.outputs, outputs)] {
            tensor.values = rounded.into_iter().map(|it| f32::from(it) / f32::from(ONE)).collect();
        }
    }

    /// The mean squared error of the chance to win.
    pub fn error<R: NnueInput>(&mut self, rules: &R, samples: &[Sample<R>]) -> f32 {
        let samples = &samples[..samples.len().min(20_000)];
        let errors = samples.iter().map(|sample| self.errors(rules, sample).1[0].powi(2));
        errors.sum::<f32>() / samples.len() as f32
    }

    /// Learns from one minibatch.
    pub fn step<'a, R: NnueInput>(
        &mut self,
        rules: &R,
        samples: impl Iterator<Item = &'a Sample<R>>,
        rate: f32,
        decay: f32,
    ) {
        let (width, mut deltas) = (self.width, vec![0.0; 2 * self.width]);
        for sample in samples.take(MINIBATCH) {
            let (input, errors) = self.errors(rules, sample);
            deltas.fill(0.0);
            for (output, &error) in errors[..R::OUTPUTS].iter().enumerate() {
                let row = (input.stage * R::OUTPUTS + output) * (2 * width + 1);
                add(&mut deltas, &self.outputs.values[row..], |weight| weight * error);
                add(&mut self.outputs.gradients[row..], &self.units, |unit| unit * unit * error);
                self.outputs.gradients[row + 2 * width] += error;
            }
            for (delta, &unit) in deltas.iter_mut().zip(&self.units) {
                *delta *= if unit < 1.0 { 2.0 * unit } else { 0.0 };
            }
            for (features, deltas) in input.features.iter().zip(deltas.chunks(width)) {
                each_row::<R>(features, |row| {
                    add(&mut self.hidden.gradients[row * width..], deltas, |it| it)
                });
            }
        }
        self.steps += 1;
        // Warm-up, since Adam's estimates are poor at first.
        let rate = rate * (self.steps as f32 / 500.0).min(1.0);
        self.hidden.adam_step(rate, decay);
        self.outputs.adam_step(rate, decay);
    }

    fn errors<R: NnueInput>(
        &mut self,
        rules: &R,
        sample: &Sample<R>,
    ) -> (Input<R::Features>, [f32; MAX_OUTPUTS]) {
        let input =
            rules.nnue_input(&sample.position).expect("only positions with a nnue_input are kept");
        let mut errors = self.forward::<R>(&input);
        for (error, target) in errors[..R::OUTPUTS].iter_mut().zip(sample.targets) {
            *error = sigmoid(*error + sample.plain_logit) - target;
        }
        (input, errors)
    }

    pub fn forward<R: NnueInput>(&mut self, input: &Input<R::Features>) -> [f32; MAX_OUTPUTS] {
        let (width, mut logits) = (self.width, [0.0; MAX_OUTPUTS]);
        self.units.fill(0.0);
        for (features, sums) in input.features.iter().zip(self.units.chunks_mut(width)) {
            each_row::<R>(features, |row| add(sums, &self.hidden.values[row * width..], |it| it));
        }
        self.units.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
        for (output, logit) in logits[..R::OUTPUTS].iter_mut().enumerate() {
            let row = &self.outputs.values[(input.stage * R::OUTPUTS + output) * (2 * width + 1)..];
            // Separate sums can be made side by side.
            let mut sums = [0.0; 16];
            for (units, weights) in
                self.units.as_chunks::<16>().0.iter().zip(row.as_chunks::<16>().0)
            {
                (0..16).for_each(|lane| sums[lane] += units[lane] * units[lane] * weights[lane]);
            }
            *logit = row[2 * width] + sums.iter().sum::<f32>();
        }
        logits
    }
}

impl Tensor {
    fn adam_step(&mut self, rate: f32, decay: f32) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(moments)
        {
            // The small constants keep an idle weight's moments from decaying into slow subnormals.
            let gradient = std::mem::take(gradient);
            *mean += 0.1 * (gradient + 1e-20 - *mean);
            *square += 0.002 * (gradient * gradient + 1e-6 - *square);
            let change = *mean / square.sqrt() + decay * *value;
            *value = (*value - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

/// Visits the row of each feature that is there, and then that of the biases.
fn each_row<R: NnueInput>(features: &R::Features, mut visit: impl FnMut(usize)) {
    for (word, &(mut bits)) in features.as_ref().iter().enumerate() {
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    visit(R::FEATURES);
}

#[inline]
fn add(sums: &mut [f32], values: &[f32], term: impl Fn(f32) -> f32) {
    sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += term(value));
}
