//! `boardhouse puzzles`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use boardhouse::search::{Agent, Puzzles};

use crate::arena::with_progress;
use crate::game_args::GameArgs;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Each puzzle is a line of JSON, with its variant, position and solution.")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many to find
    #[arg(long, default_value_t = 10)]
    count: usize,
    /// How many of its own moves the winner needs
    #[arg(long, default_value_t = 2)]
    moves: u8,
    /// Who plays the games in which they are sought [default: bot:level=3]
    #[arg(long, value_name = "SPEC")]
    player: Option<Agent>,
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Write them to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = args.out.as_deref().map(Output::begin).transpose()?;
    let mut search = Puzzles::new(args.game.builder()).moves(args.moves);
    if let Some(player) = &args.player {
        search = search.player(player.clone());
    }
    if let Some(seed) = args.game.seed {
        search = search.seed(seed);
    }
    if let Some(threads) = args.threads {
        search = search.threads(threads);
    }
    let puzzles =
        with_progress((args.count as u64, "puzzles"), |report| search.find(args.count, report))?;
    let (variant, mut text) = (boardhouse::variant(&args.game.variant)?.id(), Vec::new());
    for it in puzzles {
        let line = serde_json::json!({"variant": variant, "position": it.position, "solution": it.solution});
        writeln!(text, "{line}")?;
    }
    match file {
        Some(file) => file.finish(&text),
        None => Ok(stdout().write_all(&text)?),
    }
}
