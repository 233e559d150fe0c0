//! The recipe of the engine's weights: it plays against itself, and fits its network to the games.
//!
//!     cargo run --release --example learn -- oware mine.safetensors

mod fit;
mod play;

use std::collections::VecDeque;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use boardhouse_batch::Workers;
use boardhouse_catalog::{Spec, by_family};
use boardhouse_core::Random;
use boardhouse_engines::Evaluated;
use clap::{Parser, value_parser};
use fit::Learner;
use play::{Sample, self_play};

/// How often the players get new weights.
const ROUNDS: usize = 400;
/// How far their weights then move toward the learner's.
const AVERAGING_RATE: f32 = 0.25;

/// Learns the engine's weights for one variant from self-play.
#[derive(Parser)]
struct Args {
    /// With any options after a colon, as in checkers:goal=lose_all
    variant: String,
    /// The file to write, after each round
    out: PathBuf,
    /// The positions to play
    #[arg(long, default_value_t = 2_000_000)]
    positions: usize,
    /// The hidden units of one seat, in blocks of 64
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=32))]
    blocks: u8,
    /// Without dice, the nodes for each move
    #[arg(long, default_value_t = 300)]
    nodes: u64,
    /// Without dice, after about how many moves a one-sided game is stopped [default: never]
    #[arg(long)]
    patience: Option<NonZeroUsize>,
    /// That of the first round. It falls to zero
    #[arg(long, default_value_t = 2e-3)]
    learning_rate: f32,
    #[arg(long, default_value_t = 0.02)]
    weight_decay: f32,
    /// How often a position is learned from, on average
    #[arg(long, default_value_t = 6)]
    reuse: usize,
    /// The rounds whose positions are learned from
    #[arg(long, default_value = "100")]
    window: NonZeroUsize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The weights do not depend on it [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let spec = Spec::named(&args.variant)?;
    by_family!(spec.rules(), rules => learn(rules, &spec.rules_name(), &args))
}

fn learn<R: Evaluated>(rules: &R, name: &str, args: &Args) -> Result<()> {
    let mut random = Random::new(args.seed);
    let mut learner = Learner::new::<R>(64 * usize::from(args.blocks), &mut random);
    let (mut window, began) = (VecDeque::new(), Instant::now());
    let workers = Workers::new(args.threads)?;
    for round in 0..ROUNDS {
        let loss = one_round(rules, &mut learner, &mut window, args, round, &mut random, &workers)?;
        fs::write(&args.out, learner.weights().to_bytes(rules, name))?;
        if (round + 1) % 20 == 0 {
            let (percent, seconds) = ((round + 1) * 100 / ROUNDS, began.elapsed().as_secs());
            println!("{percent:3}%  {seconds:5} s  loss {loss:.5}");
        }
    }
    Ok(())
}

/// Plays, and then learns. It gives the mean squared error on the new positions, before it does.
fn one_round<R: Evaluated>(
    rules: &R,
    learner: &mut Learner,
    window: &mut VecDeque<Vec<Sample<R>>>,
    args: &Args,
    round: usize,
    random: &mut Random,
    workers: &Workers,
) -> Result<f32> {
    let wanted = args.positions.div_ceil(ROUNDS);
    let new = self_play(rules, learner.weights(), args, (wanted, random.next_u64()), workers)?;
    let (loss, wanted) = (learner.error(rules, &new, workers)?, args.reuse * new.len());
    window.push_front(new);
    // The first games are poor, and are forgotten sooner.
    window.truncate(args.window.get().min(round / 2 + 1));
    let rate = args.learning_rate * (1.0 - round as f32 / ROUNDS as f32).powi(2);
    let mut draw = || {
        let samples = &window[random.below(window.len())];
        &samples[random.below(samples.len())]
    };
    for _ in 0..wanted.div_ceil(fit::MINIBATCH) {
        let samples: Vec<_> = std::iter::repeat_with(&mut draw).take(fit::MINIBATCH).collect();
        learner.step(rules, &samples, (rate, args.weight_decay), workers)?;
    }
    learner.update_average(AVERAGING_RATE);
    Ok(loss)
}

#[cfg(test)]
mod tests {
    use boardhouse_engines::{Nnue, Weights};

    use super::*;

    /// The mean error of the trained and of the untrained network on new games, and how far the
    /// engine's integers are from the learner's values.
    fn after_a_short_run<R: Evaluated>(rules: &R) -> [f32; 3] {
        let flags = "learn - - --positions=200000 --nodes=30 --reuse=10 --window=5";
        let (args, random) = (&Args::parse_from(flags.split(' ')), &mut Random::new(0));
        let workers = &Workers::new(None).unwrap();
        let [mut learner, untrained] = [(); 2].map(|()| Learner::new::<R>(64, random));
        let mut window = VecDeque::new();
        for round in 0..20 {
            one_round(rules, &mut learner, &mut window, args, round, random, workers).unwrap();
        }
        let games = self_play(rules, learner.weights(), args, (2000, 1), workers).unwrap();
        learner.adopt_weights();
        let mut network = Nnue::new(learner.weights().into());
        let apart = games.iter().map(|Sample { position, .. }| {
            let exact = learner.forward::<R>(&rules.nnue_input(position).unwrap());
            (exact.1[0] - network.read(rules, position).unwrap().1[0]).abs()
        });
        let apart = apart.fold(0.0, f32::max);
        let [trained, untrained] =
            [learner, untrained].map(|it| it.error(rules, &games, workers).unwrap());
        [trained, untrained, apart]
    }

    fn weights_of_one_round<R: Evaluated>(rules: &R, threads: usize) -> Weights {
        let args = &Args::parse_from("learn - - --positions=200000 --nodes=30".split(' '));
        let (random, workers) = (&mut Random::new(0), &Workers::new(Some(threads)).unwrap());
        let mut learner = Learner::new::<R>(64, random);
        let untrained = learner.weights();
        one_round(rules, &mut learner, &mut VecDeque::new(), args, 0, random, workers).unwrap();
        // So that the smallest change survives rounding.
        learner.update_average(1000.0);
        assert_ne!(learner.weights(), untrained);
        learner.weights()
    }

    #[test]
    fn the_threads_do_not_change_the_weights() {
        by_family!(Spec::named("kalah").unwrap().rules(), rules => {
            assert_eq!(weights_of_one_round(rules, 1), weights_of_one_round(rules, 3));
        });
    }

    #[test]
    fn a_short_run_learns_and_the_engine_computes_what_was_learned() {
        for variant in ["kalah", "backgammon"] {
            let [trained, untrained, apart] = by_family!(Spec::named(variant).unwrap().rules(), rules => after_a_short_run(rules));
            assert!(trained < 0.9 * untrained && apart < 0.002, "{trained} {untrained} {apart}");
        }
    }
}
