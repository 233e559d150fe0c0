//! `boardhouse perft`.

use std::io::{Write, stdout};

use anyhow::ensure;
use boardhouse::Dice;

use crate::game_args::GameArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many whole moves to look ahead
    depth: u32,
    /// First print the count after each legal move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut game = args.game.builder().dice(Dice::Manual).build()?;
    let total = if args.divide && args.depth > 0 {
        ensure!(game.seat().is_some(), "--divide needs a position in which a seat is to move");
        let mut total = 0;
        for text in game.legal_moves() {
            game.play(&text)?;
            let count = game.perft(args.depth - 1)?;
            game.undo()?;
            writeln!(stdout(), "{text}: {count}")?;
            total += count;
        }
        total
    } else {
        game.perft(args.depth)?
    };
    Ok(writeln!(stdout(), "{total}")?)
}
