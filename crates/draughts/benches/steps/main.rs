//! What a step of random play costs: `cargo bench -p boardhouse-draughts`.
//!
//! First in each variant, bare and with an observation and a mask. Then in English draughts beside
//! a generator that is shared with no other variant. All take turns, because a machine's speed
//! drifts, and each keeps its best time.

mod english_only;

use std::hint::black_box;
use std::time::Instant;

use boardhouse_core::{Observe, Progress, Random, Rules, State, Stepping, Turn};
use boardhouse_draughts::{Draughts, VARIANTS};

use crate::english_only::EnglishOnly;

const ROUNDS: usize = 25;
const STEPS: u32 = 20_000;

fn main() {
    println!("variant                 ns a step  with observation and mask");
    for variant in VARIANTS {
        let rules = variant.rules("").unwrap();
        let [bare, observed] = best_times([&|| play(&rules, |_| {}), &|| play_observed(&rules)]);
        println!("{:<22} {bare:>10.0} {observed:>26.0}", variant.info.id);
    }

    let english = VARIANTS.iter().find(|variant| variant.info.id == "draughts-english").unwrap();
    let rules = english.rules("").unwrap();
    let (our_start, its_start) = (rules.start(0), EnglishOnly.start(0));
    assert_eq!(rules.count_moves(&our_start, 8), EnglishOnly.count_moves(&its_start, 8));
    let [shared, alone] = best_times([&|| play(&rules, |_| {}), &|| play(&EnglishOnly, |_| {})]);
    println!("\nEnglish: shared {shared:.1} ns, alone {alone:.1} ns, ratio {:.2}", shared / alone);
}

/// The nanoseconds that a step takes in each run.
fn best_times(runs: [&dyn Fn(); 2]) -> [f64; 2] {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (best, run) in best.iter_mut().zip(runs) {
            let began = Instant::now();
            run();
            *best = best.min(began.elapsed().as_secs_f64() * 1e9 / f64::from(STEPS));
        }
    }
    best
}

/// Plays random games one after another, with the draw rules.
#[inline(never)]
fn play<R: Rules>(rules: &R, mut look: impl FnMut(&State<R>)) {
    let (mut state, mut random) = (State::new(rules, rules.start(0)), Random::new(0));
    for _ in 0..STEPS {
        state.advance(rules, random.pick(state.actions()));
        if let Turn::Over(_) = state.turn() {
            state.jump(rules, rules.start(0), Progress::Irreversible);
        }
        look(black_box(&state));
    }
}

fn play_observed(rules: &Draughts) {
    let (mut planes, mut mask) = (rules.observation_high(), vec![false; rules.num_actions()]);
    play(rules, |state| {
        let Turn::Seat(seat) = state.turn() else { return };
        rules.observe(state.position(), seat, state.occurrences(), &mut planes);
        mask.fill(false);
        state.actions().iter().for_each(|&action| mask[usize::from(action)] = true);
        black_box((&planes, &mask));
    });
}
