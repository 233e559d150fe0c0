//! `boardhouse bench`.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use boardhouse::Game;
use boardhouse::search::{Agent, Limits};

/// The positions lie so many random moves into a game with a fixed seed.
const MOVES_IN: [usize; 8] = [0, 2, 5, 8, 11, 14, 17, 20];

#[derive(clap::Args)]
pub struct Args {
    /// Only this variant
    variant: Option<String>,
    /// How many whole moves to look ahead; with dice, at most 3
    #[arg(long, default_value_t = 10)]
    depth: u8,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let only = args.variant.as_deref().map(boardhouse::variant).transpose()?;
    let mut total = 0;
    for variant in only.map_or_else(boardhouse::variants, |variant| vec![variant]) {
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for (seed, moves) in (0..).zip(MOVES_IN) {
            let game = position(variant.id(), seed, moves)?;
            let mut engine = Agent::new("engine", &[("seed", "0")])?;
            engine.check(game.spec())?;
            let depth = if game.spec().has_dice() { args.depth.min(3) } else { args.depth };
            let began = Instant::now();
            nodes += engine.analyse(&game, &Limits::new().depth(depth).replace_usual())?.nodes;
            time += began.elapsed();
        }
        let rate = nodes as f64 / time.as_secs_f64() / 1e6;
        writeln!(stdout(), "{:22} {nodes:10} nodes, {rate:5.2} million a second", variant.id())?;
        total += nodes;
    }
    Ok(writeln!(stdout(), "{total} nodes")?)
}

fn position(variant: &str, seed: u64, moves: usize) -> anyhow::Result<Game> {
    let mut game = Game::builder(variant).seed(seed).build()?;
    let mut random = Agent::new("random", &[])?.with_seed(seed);
    for _ in 0..moves {
        game.play(&random.choose(&game)?)?;
        if game.is_over() {
            game.undo()?;
        }
    }
    Ok(game)
}
