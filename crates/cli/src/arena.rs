//! `boardhouse arena`.

use std::io::{Write, stdout};

use boardhouse::search::{Agent, Arena};
use indicatif::{ProgressBar, ProgressStyle};

use crate::game_args::GameArgs;

#[derive(clap::Args)]
#[command(after_help = "Agents, each with its options after a colon:
  random
  mcts:simulations=1000     also seconds, exploration
  alphabeta:nodes=100000    also depth, seconds
  td                        backgammon only; also weights=FILE
  bot:level=4               from 1 to 8")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The agent from whose view the result is given, such as mcts:simulations=1000
    first: Agent,
    /// Its opponent
    second: Agent,
    /// How many games to play, in pairs that share an opening and the dice and swap the seats
    #[arg(long, default_value_t = 200)]
    games: u32,
    /// Open each pair with so many random moves [default: 4, or 0 with dice]
    #[arg(long, value_name = "MOVES")]
    opening_moves: Option<u32>,
    /// How many games to play at once [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut arena = Arena::new(args.game.builder()).games(args.games);
    if let Some(moves) = args.opening_moves {
        arena = arena.opening_moves(moves);
    }
    if let Some(seed) = args.game.seed {
        arena = arena.seed(seed);
    }
    if let Some(threads) = args.threads {
        arena = arena.threads(threads);
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let bar = ProgressBar::new(args.games.into()).with_style(style);
    let result = arena.run_until(&args.first, &args.second, |finished| {
        bar.set_position(finished.into());
        false
    });
    bar.finish_and_clear();
    let tally = result?;

    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let ((low, high), (elo_low, elo_high)) = (tally.score_interval, tally.elo_interval);
    let mut out = stdout().lock();
    writeln!(out, "{} against {}", args.first, args.second)?;
    writeln!(out, "games   +{} ={} -{}", tally.wins, tally.draws, tally.losses)?;
    let [score, low, high] = [tally.score, low, high].map(percent);
    writeln!(out, "score   {score} (95% interval: {low} to {high})")?;
    writeln!(out, "Elo     {:+.0} ({elo_low:+.0} to {elo_high:+.0})", tally.elo)?;
    for (seat, score) in tally.score_by_seat.into_iter().enumerate().take(args.games as usize) {
        writeln!(out, "seat {seat}  {}", percent(score))?;
    }
    Ok(writeln!(out, "return  {:+.3} a game", tally.mean_return)?)
}
