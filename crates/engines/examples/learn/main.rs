//! The recipe of the engine's weights: it plays against itself, and fits its network to the games.
//!
//!     cargo run --release --example learn -- chess chess.safetensors

mod fit;
mod play;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::{Result, bail};
use boardhouse_core::{Random, Variant};
use clap::Parser;
use fit::Learner;
use play::{Effort, Pupil, Sample};

/// How often the players take over what has been learned.
const ROUNDS: usize = 400;
/// How much of a round's outcome they take over.
const AVERAGING_RATE: f32 = 0.25;
/// How many games are played at once. The weights depend on it.
const THREADS: usize = 2;

/// Learns the engine's weights for one variant from self-play, on two threads.
#[derive(Parser)]
struct Args {
    /// The variant's id
    variant: String,
    /// The file to write, after each round
    out: PathBuf,
    /// The positions to play [default: those of the built-in weights]
    #[arg(long)]
    positions: Option<usize>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// What suits a variant.
#[derive(Clone, Copy)]
struct Plan {
    width: usize,
    positions: usize,
    effort: Effort,
    /// That of the first round. It falls to zero.
    learning_rate: f32,
    /// The share of that rate by which each weight is drawn toward zero.
    weight_decay: f32,
    /// How often a position is learned from, on average.
    reuse: usize,
    /// The rounds whose positions are learned from.
    window: usize,
}

const SMALL: Plan = Plan {
    width: 64,
    positions: 2_000_000,
    effort: Effort { nodes: 300, patience: None },
    learning_rate: 2e-3,
    weight_decay: 0.02,
    reuse: 6,
    window: 100,
};

fn main() -> Result<()> {
    let args = Args::parse();
    let id = args.variant.as_str();
    match id.split('-').next() {
        Some("chess") => {
            let effort = Effort { nodes: 500, patience: Some(8) };
            let plan = Plan {
                width: 128,
                positions: 18_000_000,
                effort,
                learning_rate: 1.5e-3,
                weight_decay: 0.15,
                reuse: 8,
                window: ROUNDS,
            };
            learn(boardhouse_chess::VARIANTS, &args, plan)
        }
        Some("draughts") if id == "draughts-international" => {
            learn(boardhouse_draughts::VARIANTS, &args, Plan { width: 128, ..SMALL })
        }
        Some("draughts") => learn(boardhouse_draughts::VARIANTS, &args, SMALL),
        Some("mancala") => learn(boardhouse_mancala::VARIANTS, &args, SMALL),
        _ => {
            let plan = Plan { width: 192, positions: 140_000_000, reuse: 1, window: 1, ..SMALL };
            learn(boardhouse_backgammon::VARIANTS, &args, plan)
        }
    }
}

fn learn<R: Pupil>(variants: &[Variant<R>], args: &Args, plan: Plan) -> Result<()> {
    let Some(variant) = variants.iter().find(|variant| variant.info.id == args.variant) else {
        bail!("no variant has the id {}", args.variant);
    };
    let (rules, mut random) = (variant.rules(R::OPTIONS)?, Random::new(args.seed));
    let plan = Plan { positions: args.positions.unwrap_or(plan.positions), ..plan };
    let mut learner = Learner::new::<R>(plan.width, &mut random);
    let (mut window, began) = (VecDeque::new(), Instant::now());
    for round in 0..ROUNDS {
        let loss = one_round(&rules, &mut learner, &mut window, plan, round, &mut random);
        fs::write(&args.out, learner.weights().to_bytes(&rules))?;
        if (round + 1) % 20 == 0 {
            let (percent, seconds) = ((round + 1) * 100 / ROUNDS, began.elapsed().as_secs());
            println!("{percent:3}%  {seconds:5} s  loss {loss:.5}");
        }
    }
    Ok(())
}

/// Plays, and then learns. It gives the mean squared error on the new positions, before it does.
fn one_round<R: Pupil>(
    rules: &R,
    learner: &mut Learner,
    window: &mut VecDeque<Vec<Sample<R>>>,
    plan: Plan,
    round: usize,
    random: &mut Random,
) -> f32 {
    let (weights, each) = (learner.weights(), plan.positions.div_ceil(ROUNDS * THREADS));
    let new: Vec<_> = thread::scope(|scope| {
        let players = [(); THREADS].map(|()| {
            let (weights, mut random) = (weights.clone(), Random::new(random.next_u64()));
            scope.spawn(move || rules.self_play(weights, plan.effort, each, &mut random))
        });
        players.into_iter().flat_map(|player| player.join().expect("it has not panicked")).collect()
    });
    let (loss, wanted) = (learner.error(rules, &new), plan.reuse * new.len());
    window.push_front(new);
    // The first games are poor, and are forgotten sooner.
    window.truncate(plan.window.min(round / 2 + 1));
    let rate = plan.learning_rate * (1.0 - round as f32 / ROUNDS as f32).powi(2);
    let mut draw = || {
        let samples = &window[random.below(window.len())];
        &samples[random.below(samples.len())]
    };
    for _ in 0..wanted.div_ceil(fit::MINIBATCH) {
        learner.step(rules, std::iter::repeat_with(&mut draw), rate, plan.weight_decay);
    }
    learner.update_average(AVERAGING_RATE);
    loss
}

#[cfg(test)]
mod tests {
    use boardhouse_engines::Nnue;

    use super::*;

    /// The mean error of the trained and of the untrained network on new games, and how far the
    /// engine's integers are from the learner's values.
    fn after_a_short_run<R: Pupil>(variant: &Variant<R>) -> [f32; 3] {
        let (rules, random) = (variant.rules(R::OPTIONS).unwrap(), &mut Random::new(0));
        let effort = Effort { nodes: 30, ..SMALL.effort };
        let plan = Plan { positions: 500 * ROUNDS, effort, reuse: 10, window: 5, ..SMALL };
        let [mut learner, mut untrained] = [(); 2].map(|()| Learner::new::<R>(plan.width, random));
        let mut window = VecDeque::new();
        (0..20).for_each(|round| {
            _ = one_round(&rules, &mut learner, &mut window, plan, round, random)
        });
        let games = rules.self_play(learner.weights(), plan.effort, 2000, random);
        learner.adopt_weights();
        let mut network = Nnue::new(learner.weights());
        let apart = games.iter().map(|Sample { position, .. }| {
            let exact = learner.forward::<R>(&rules.nnue_input(position).unwrap());
            (exact[0] - network.read(&rules, position).unwrap().1[0]).abs()
        });
        let apart = apart.fold(0.0, f32::max);
        [learner.error(&rules, &games), untrained.error(&rules, &games), apart]
    }

    #[test]
    fn a_short_run_learns_and_the_engine_computes_what_was_learned() {
        for [trained, untrained, apart] in [
            after_a_short_run(&boardhouse_mancala::VARIANTS[1]),
            after_a_short_run(&boardhouse_backgammon::VARIANTS[0]),
        ] {
            assert!(trained < 0.9 * untrained && apart < 0.002, "{trained} {untrained} {apart}");
        }
    }
}
