//! The engine's network in floating point, fitted by Adam on cross-entropy.

use boardhouse_batch::Workers;
use boardhouse_core::{Random, Result};
use boardhouse_engines::{Input, MAX_OUTPUTS, NnueInput, ONE, Weights};

use crate::play::{Sample, sigmoid};

pub const MINIBATCH: usize = 512;
/// So that no sum overflows the engine's integers.
const LARGEST_WEIGHT: f32 = 4.0;
/// What one thread takes at a time: samples to pass forward, and hidden rows to update.
const SAMPLES_PER_TASK: usize = 32;
const ROWS_PER_PART: usize = u32::BITS as usize;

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
    /// In parts of [`ROWS_PER_PART`].
    hidden: Vec<Tensor>,
    outputs: Tensor,
    steps: i32,
}

/// One sample's way through the network.
struct Pass<F> {
    input: Input<F>,
    /// The sums of both seats' units, held between 0 and 1.
    units: Vec<f32>,
    errors: [f32; MAX_OUTPUTS],
    /// The gradient of each sum.
    deltas: Vec<f32>,
}

impl Learner {
    /// Its output weights are zero, so the first games are played by the plain evaluation.
    pub fn new<R: NnueInput>(width: usize, random: &mut Random) -> Learner {
        let mut hidden: Vec<_> =
            (0..R::FEATURES * width).map(|_| (random.below(129) as f32 - 64.0) / 1024.0).collect();
        hidden.extend(vec![0.25; width]);
        let hidden = hidden.chunks(ROWS_PER_PART * width).map(Tensor::new).collect();
        let outputs = Tensor::new(&vec![0.0; R::STAGES * R::OUTPUTS * (2 * width + 1)]);
        Learner { width, hidden, outputs, steps: 0 }
    }

    fn tensors(&mut self) -> impl Iterator<Item = &mut Tensor> {
        self.hidden.iter_mut().chain([&mut self.outputs])
    }

    /// Moves the averaged weights by a `share` of the way to the latest ones.
    pub fn update_average(&mut self, share: f32) {
        for Tensor { values, averaged, .. } in self.tensors() {
            averaged.iter_mut().zip(values).for_each(|(old, new)| *old += share * (*new - *old));
        }
    }

    pub fn weights(&self) -> Weights {
        let hidden = self.hidden.iter().flat_map(Tensor::rounded).collect();
        Weights::new(self.width, hidden, self.outputs.rounded().collect())
    }

    /// Goes on from exactly the rounded, averaged weights.
    #[cfg(test)]
    pub fn adopt_weights(&mut self) {
        for tensor in self.tensors() {
            tensor.values = tensor.rounded().map(|it| f32::from(it) / f32::from(ONE)).collect();
        }
    }

    /// The mean squared error of the chance to win.
    pub fn error<R: NnueInput>(
        &self,
        rules: &R,
        samples: &[Sample<R>],
        workers: &Workers,
    ) -> Result<f32> {
        let samples: Vec<_> = samples.iter().take(20_000).collect();
        let passes = self.passes(rules, &samples, workers)?;
        Ok(passes.iter().map(|pass| pass.errors[0].powi(2)).sum::<f32>() / passes.len() as f32)
    }

    /// Learns from one minibatch. Each weight sums its gradient in the samples' order, so the
    /// threads do not change the result.
    pub fn step<R: NnueInput>(
        &mut self,
        rules: &R,
        samples: &[&Sample<R>],
        (rate, decay): (f32, f32),
        workers: &Workers,
    ) -> Result<()> {
        let (width, passes) = (self.width, self.passes(rules, samples, workers)?);
        self.steps += 1;
        // Warm-up, since Adam's estimates are poor at first.
        let rate = rate * (self.steps as f32 / 500.0).min(1.0);
        let parts = self.hidden.iter_mut().enumerate().map(|(part, tensor)| (Some(part), tensor));
        let tensors = [(None, &mut self.outputs)].into_iter().chain(parts);
        workers.try_for_each_by_shares(tensors, |(part, tensor)| {
            for pass in &passes {
                match part {
                    Some(part) => pass.add_to_hidden::<R>(part, width, &mut tensor.gradients),
                    None => pass.add_to_outputs::<R>(&mut tensor.gradients),
                }
            }
            tensor.adam_step(rate, decay);
            Ok(())
        })
    }

    fn passes<R: NnueInput>(
        &self,
        rules: &R,
        samples: &[&Sample<R>],
        workers: &Workers,
    ) -> Result<Vec<Pass<R::Features>>> {
        let tasks: Vec<_> = samples.chunks(SAMPLES_PER_TASK).collect();
        let passes = workers.try_map(tasks.len(), |task| {
            Ok(tasks[task].iter().map(|sample| self.pass(rules, sample)).collect::<Vec<_>>())
        })?;
        Ok(passes.into_iter().flatten().collect())
    }

    fn pass<R: NnueInput>(&self, rules: &R, sample: &Sample<R>) -> Pass<R::Features> {
        let input =
            rules.nnue_input(&sample.position).expect("only positions with a nnue_input are kept");
        let ((units, mut errors), mut deltas) =
            (self.forward::<R>(&input), vec![0.0; 2 * self.width]);
        for (output, error) in errors[..R::OUTPUTS].iter_mut().enumerate() {
            *error = sigmoid(*error + sample.plain_logit) - sample.targets[output];
            let row = (input.stage * R::OUTPUTS + output) * (units.len() + 1);
            add(&mut deltas, &self.outputs.values[row..], |weight| weight * *error);
        }
        for (delta, &unit) in deltas.iter_mut().zip(&units) {
            *delta *= if unit < 1.0 { 2.0 * unit } else { 0.0 };
        }
        Pass { input, units, errors, deltas }
    }

    /// The units, and the logits.
    pub fn forward<R: NnueInput>(
        &self,
        input: &Input<R::Features>,
    ) -> (Vec<f32>, [f32; MAX_OUTPUTS]) {
        let (width, mut logits) = (self.width, [0.0; MAX_OUTPUTS]);
        let mut units = vec![0.0; 2 * width];
        for (features, sums) in input.features.iter().zip(units.chunks_mut(width)) {
            for (part, tensor) in self.hidden.iter().enumerate() {
                each_row::<R>(features, part, |row| {
                    add(sums, &tensor.values[row * width..], |it| it)
                });
            }
        }
        units.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
        for (output, logit) in logits[..R::OUTPUTS].iter_mut().enumerate() {
            let row = &self.outputs.values[(input.stage * R::OUTPUTS + output) * (2 * width + 1)..];
            // Separate sums can be made side by side.
            let mut sums = [0.0; 16];
            for (units, weights) in units.as_chunks::<16>().0.iter().zip(row.as_chunks::<16>().0) {
                (0..16).for_each(|lane| sums[lane] += units[lane] * units[lane] * weights[lane]);
            }
            *logit = row[2 * width] + sums.iter().sum::<f32>();
        }
        (units, logits)
    }
}

impl<F> Pass<F> {
    fn add_to_outputs<R: NnueInput>(&self, gradients: &mut [f32]) {
        for (output, &error) in self.errors[..R::OUTPUTS].iter().enumerate() {
            let row = (self.input.stage * R::OUTPUTS + output) * (self.units.len() + 1);
            add(&mut gradients[row..], &self.units, |unit| unit * unit * error);
            gradients[row + self.units.len()] += error;
        }
    }

    fn add_to_hidden<R: NnueInput<Features = F>>(
        &self,
        part: usize,
        width: usize,
        gradients: &mut [f32],
    ) {
        for (features, deltas) in self.input.features.iter().zip(self.deltas.chunks(width)) {
            each_row::<R>(features, part, |row| {
                add(&mut gradients[row * width..], deltas, |it| it)
            });
        }
    }
}

impl Tensor {
    fn new(values: &[f32]) -> Tensor {
        let [gradients, means, squares] = std::array::from_fn(|_| vec![0.0; values.len()]);
        Tensor { averaged: values.to_vec(), values: values.to_vec(), gradients, means, squares }
    }

    fn rounded(&self) -> impl Iterator<Item = i16> {
        self.averaged.iter().map(|it| (it * f32::from(ONE)).round() as i16)
    }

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

/// Visits the rows within one part: of each feature that is there, and of the biases.
#[inline]
fn each_row<R: NnueInput>(features: &R::Features, part: usize, mut visit: impl FnMut(usize)) {
    let first = part * ROWS_PER_PART;
    let mut bits =
        features.as_ref().get(first / 64).map_or(0, |word| (word >> (first % 64)) as u32);
    if part == R::FEATURES / ROWS_PER_PART {
        bits |= 1 << (R::FEATURES % ROWS_PER_PART);
    }
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

#[inline]
fn add(sums: &mut [f32], values: &[f32], term: impl Fn(f32) -> f32) {
    sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += term(value));
}
