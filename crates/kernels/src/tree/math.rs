//! Arithmetic that gives the same bits on every processor, so that a GPU's search equals the CPU's.

/// The index of the first of the highest scores.
#[inline]
pub(super) fn argmax(scores: impl Iterator<Item = f32>) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (index, score) in scores.enumerate() {
        if score > best.1 {
            best = (index, score);
        }
    }
    best.0
}

/// Turns logits into probabilities.
pub(super) fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - highest));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

/// e to a power of at most zero. Unlike libm's it has no branch, so a loop over it is vectorised.
#[inline]
pub(super) fn exp(power: f32) -> f32 {
    const SMALLEST: f32 = -87.0;
    /// Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    /// ln 2 in two parts, of which the first times a small whole number is exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let rounded = power * core::f32::consts::LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = power - doublings * LN_2[0] - doublings * LN_2[1];
    let series = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .iter()
        .fold(1.0 / 720.0, |sum, term| sum * rest + term);
    let scale = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    if power >= SMALLEST { series * scale } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::exp;

    #[test]
    fn exp_is_within_a_few_units_in_the_last_place_of_libm() {
        for power in (0..87_000).map(|step| step as f32 / -1000.0) {
            let error = f64::from(exp(power)) / libm::exp(power.into()) - 1.0;
            assert!(error.abs() < 4e-7, "{power}: {error}");
        }
        assert_eq!([0.0, -88.0, -1e9, f32::NEG_INFINITY].map(exp), [1.0, 0.0, 0.0, 0.0]);
    }
}
