//! `boardhouse tournament`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use boardhouse::search::{Agent, Standings, Tournament};

use crate::arena::{AGENTS, MatchArgs};
use crate::game_args::GameArgs;
use crate::output::Output;
use crate::stopping::play_games;

#[derive(clap::Args)]
#[command(after_help = AGENTS)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Two or more of SPEC, NAME=SPEC, or a model's file such as run/model.onnx
    #[arg(required = true, value_name = "AGENT", value_parser = named_agent)]
    agents: Vec<(String, Agent)>,
    #[command(flatten)]
    matches: MatchArgs,
    /// Play only the first agent's matches
    #[arg(long)]
    gauntlet: bool,
    /// With two agents, stop once it is settled whether the first leads by LOW or by HIGH Elo
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// Give this agent this rating, and rate the others from it; with several, their mean is fixed
    #[arg(long, value_name = "NAME=ELO", value_parser = name_and_rating)]
    anchor: Vec<(String, f64)>,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn named_agent(text: &str) -> boardhouse::Result<(String, Agent)> {
    let named =
        text.split_once('=').filter(|(name, _)| !name.contains(':') && !Path::new(text).is_file());
    let (name, spec) = named.unwrap_or((text, text));
    let is_model_file =
        spec.ends_with(".onnx") && (!spec.contains(':') || Path::new(spec).is_file());
    let agent = if is_model_file { Agent::new("model", &[("path", spec)]) } else { spec.parse() };
    Ok((name.into(), agent?))
}

/// A spec is a name too, and may hold `=`.
fn name_and_rating(text: &str) -> Result<(String, f64), &'static str> {
    let pair = text.rsplit_once('=').and_then(|(name, elo)| Some((name.into(), elo.parse().ok()?)));
    pair.ok_or("write it as NAME=ELO, such as random=0")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = args.out.as_deref().map(Output::begin).transpose()?;
    args.game.warn(args.agents.iter().map(|(_, agent)| agent))?;
    let mut tournament = Tournament::new(args.matches.arena(&args.game));
    if args.gauntlet {
        tournament = tournament.gauntlet();
    }
    if let Some(&[low, high]) = args.sprt.as_deref() {
        tournament = tournament.sprt(low, high);
    }
    for (name, elo) in &args.anchor {
        tournament = tournament.anchor(name, *elo);
    }
    let mut players: Vec<_> =
        args.agents.iter().map(|(name, agent)| (&**name, agent.into())).collect();
    let games = tournament.games(players.len()) as u64;
    play_games(
        games,
        |report| tournament.run_until_stopped(&mut players, report),
        |standings| conclude(args, &standings, file),
    )
}

fn conclude(args: &Args, standings: &Standings, file: Option<Output>) -> anyhow::Result<()> {
    let saved = file.map(|file| file.finish_with(&standings.records)).transpose();

    let mut out = stdout().lock();
    writeln!(out, "{standings}")?;
    match (args.sprt.as_deref(), standings.verdict) {
        (Some([low, high]), Some(true)) => {
            writeln!(out, "The first leads by {high} Elo rather than {low}.")?
        }
        (Some([low, high]), Some(false)) => {
            writeln!(out, "The first leads by {low} Elo rather than {high}.")?
        }
        (Some(_), _) => writeln!(out, "The test is undecided; allow more games.")?,
        _ => {}
    }
    saved.map(drop)
}
