//! The recipe of the engine's weights: it plays against itself, and fits its network to the games.
//!
//!     cargo run --release --example learn -- chess chess.safetensors

mod fit;
mod play;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use boardhouse_core::{Random, Variant};
use boardhouse_engines::Weights;
use clap::Parser;
use fit::Learner;
use play::{Effort, Pupil, Sample};

/// How often the players take over what has been learned.
const ROUNDS: usize = 400;

/// Learns the engine's weights for one variant from self-play, on one thread.
#[derive(Parser)]
struct Args {
    /// The variant's id
    variant: String,
    /// The file to write, after each round
    out: PathBuf,
    /// The positions to play in each stage [default: those of the built-in weights]
    #[arg(long)]
    positions: Option<usize>,
    /// Start from these weights, with the last stage
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// One stage of what suits a variant.
#[derive(Clone, Copy)]
struct Plan {
    width: usize,
    positions: usize,
    effort: Effort,
    /// That of the first round. It falls to zero.
    learning_rate: f32,
    /// How often a position is learned from, on average.
    reuse: usize,
    /// The rounds whose positions are learned from.
    window: usize,
}

const SMALL: Plan = Plan {
    width: 64,
    positions: 1_000_000,
    effort: Effort { nodes: 300, patience: None },
    learning_rate: 2e-3,
    reuse: 6,
    window: 100,
};

fn main() -> Result<()> {
    let args = Args::parse();
    let id = args.variant.as_str();
    match id.split('-').next() {
        Some("chess") => {
            let first = Plan { positions: 12_000_000, window: 150, ..SMALL };
            let effort = Effort { nodes: 600, patience: Some(8) };
            let second =
                Plan { width: 128, effort, learning_rate: 8e-4, reuse: 8, window: ROUNDS, ..first };
            learn(boardhouse_chess::VARIANTS, &args, &[first, second])
        }
        Some("draughts") if id == "draughts-international" => {
            let plan = Plan { width: 128, positions: 2_000_000, ..SMALL };
            learn(boardhouse_draughts::VARIANTS, &args, &[plan])
        }
        Some("draughts") => learn(boardhouse_draughts::VARIANTS, &args, &[SMALL]),
        Some("mancala") => learn(boardhouse_mancala::VARIANTS, &args, &[SMALL]),
        _ => {
            let plan = Plan { width: 192, positions: 140_000_000, reuse: 1, window: 1, ..SMALL };
            learn(boardhouse_backgammon::VARIANTS, &args, &[plan])
        }
    }
}

fn learn<R: Pupil>(variants: &[Variant<R>], args: &Args, stages: &[Plan]) -> Result<()> {
    let Some(variant) = variants.iter().find(|variant| variant.info.id == args.variant) else {
        bail!("no variant has the id {}", args.variant);
    };
    let (rules, mut random) = (variant.rules(R::OPTIONS)?, Random::new(args.seed));
    let (mut learner, stages) = match &args.from {
        Some(path) => {
            let weights = Weights::from_bytes(&rules, &fs::read(path)?)?;
            (Learner::from(&weights), &stages[stages.len() - 1..])
        }
        None => (Learner::untrained::<R>(), stages),
    };
    for stage in stages {
        let plan = Plan { positions: args.positions.unwrap_or(stage.positions), ..*stage };
        learner = learner.widened::<R>(plan.width, &mut random);
        let (mut window, began) = (VecDeque::new(), Instant::now());
        for round in 0..ROUNDS {
            let loss = one_round(&rules, &mut learner, &mut window, plan, round, &mut random);
            fs::write(&args.out, learner.weights().to_bytes(&rules))?;
            if (round + 1) % 20 == 0 {
                let (percent, seconds) = ((round + 1) * 100 / ROUNDS, began.elapsed().as_secs());
                println!("{percent:3}%  {seconds:5} s  loss {loss:.5}");
            }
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
    let new =
        rules.self_play(learner.weights(), plan.effort, plan.positions.div_ceil(ROUNDS), random);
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
        learner.step(rules, std::iter::repeat_with(&mut draw), rate);
    }
    loss
}

#[cfg(test)]
mod tests {
    use boardhouse_engines::Network;

    use super::*;

    /// The mean error of the trained and of the untrained network on new games, and how far the
    /// engine's integers, once widened, are from the learner's values.
    fn after_a_short_run<R: Pupil>(variant: &Variant<R>) -> [f32; 3] {
        let (rules, random) = (variant.rules(R::OPTIONS).unwrap(), &mut Random::new(0));
        let effort = Effort { nodes: 30, ..SMALL.effort };
        let plan = Plan { positions: 500 * ROUNDS, effort, reuse: 10, window: 5, ..SMALL };
        let (mut learner, mut window) =
            (Learner::untrained::<R>().widened::<R>(32, random), VecDeque::new());
        let mut untrained = Learner::from(&learner.weights());
        (0..20).for_each(|round| {
            _ = one_round(&rules, &mut learner, &mut window, plan, round, random)
        });
        let games = rules.self_play(learner.weights(), plan.effort, 2000, random);
        let mut network = Network::new(learner.widened::<R>(64, random).weights());
        let mut learner = Learner::from(&learner.weights());
        let apart = games.iter().map(|Sample { position, .. }| {
            let exact = learner.forward::<R>(&rules.view(position).unwrap());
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
