//! `boardhouse strength`.

use std::io::{Write, stdout};

use anyhow::ensure;
use boardhouse::search::Agent;

use crate::arena::{AGENTS, MatchArgs};
use crate::game_args::GameArgs;
use crate::stopping::play_games;
use crate::tournament::named_agent;

#[derive(clap::Args)]
#[command(
    after_help = AGENTS,
    mut_arg("position", |it| it.hide(true)),
    mut_arg("opening_moves", |it| it.hide(true)),
    mut_arg("games", |it| it.help("How many games to play, against all rungs together"))
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A spec such as mcts:simulations=1000, or a model's file such as run/model.onnx
    #[arg(value_parser = named_agent)]
    agent: (String, Agent),
    #[command(flatten)]
    matches: MatchArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        args.game.position.is_none() && args.matches.opening_moves.is_none(),
        "the scale holds only for the standard start and openings"
    );
    args.game.warn([&args.agent.1])?;
    let (arena, games) = (args.matches.arena(&args.game), args.matches.games.into());
    play_games(
        games,
        |report| arena.strength_until_stopped(&args.agent.1, report),
        |strength| Ok(writeln!(stdout(), "{strength}")?),
    )
}
