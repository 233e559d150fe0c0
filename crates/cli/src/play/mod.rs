//! `boardhouse play`.

mod command;
mod console;
mod files;
mod seated;
mod session;

use std::path::PathBuf;

use boardhouse::search::Agent;
use boardhouse::{Dice, Seat};
use clap::value_parser;

use self::seated::{Opponent, SeatedGame};
use self::session::PlaySession;
use crate::game_args::{GameArgs, warn};

#[derive(clap::Args)]
#[command(after_help = command::HELP)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The bot's strength, from 1 to 8
    #[arg(long, default_value_t = 4)]
    level: u32,
    /// Play against this agent instead, such as engine or model:path=run/model.onnx
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["level", "two_players"])]
    agent: Option<Agent>,
    /// Your seat, which is drawn at the bottom; 0 moves first
    #[arg(long, default_value_t = 0, value_parser = value_parser!(i64).range(0..=1))]
    seat: i64,
    /// Play against a second person instead of the bot
    #[arg(long, conflicts_with = "level")]
    two_players: bool,
    /// Go on with the game in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["options", "position"])]
    resume: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let agent = args.agent.clone().map_or_else(|| Agent::bot(args.level), Ok)?;
    let seed = args.game.seed.unwrap_or(agent.seed());
    let game = match &args.resume {
        Some(path) => files::resume(path, &args.game.variant)?,
        None => args.game.builder().dice(Dice::Manual).build()?,
    };
    agent.check(game.spec())?;
    warn(&agent, game.spec());
    let names = match &args.agent {
        Some(agent) => (agent.to_string(), format!("boardhouse {}", agent.name())),
        None => {
            (format!("the bot at level {}", args.level), format!("boardhouse level {}", args.level))
        }
    };
    let opponent = (!args.two_players).then_some(Opponent { agent, title: names.0, name: names.1 });
    PlaySession::new(SeatedGame::new(game, Seat::try_from(args.seat)?, opponent, seed)).run()
}
