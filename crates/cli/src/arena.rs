//! `boardhouse arena`.

use std::io::{Write, stdout};

use boardhouse::search::{Agent, Arena, Tally};
use indicatif::{ProgressBar, ProgressStyle};

use crate::game_args::GameArgs;
use crate::stopping::play_games;

pub const AGENTS: &str = "Agents, each with its options after a colon:
  engine:nodes=300000       also depth, seconds, threads, megabytes, temperature, random_percent
  model:path=FILE           an ONNX file; also simulations, seconds, temperature
  uci:command=PROGRAM       also seconds, nodes, depth, timeout, and the program's own options
  hub:command=PROGRAM       likewise
  chat:url=URL,model=NAME   a language model; also retries, legal_moves, temperature, max_tokens
  random
  mcts:simulations=1000     also seconds, exploration
  alphabeta:nodes=100000    also depth, seconds
  td                        backgammon only; also weights=FILE
  bot:level=4               from 1 to 8";

#[derive(clap::Args)]
#[command(after_help = AGENTS)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The agent from whose view the result is given, such as mcts:simulations=1000
    first: Agent,
    /// Its opponent
    second: Agent,
    #[command(flatten)]
    matches: MatchArgs,
}

#[derive(clap::Args)]
pub struct MatchArgs {
    /// How many games a match has, in pairs that share an opening and the dice and swap the seats
    #[arg(long, default_value_t = 200)]
    pub games: u32,
    /// Open each pair with so many random moves [default: 4, or 0 with dice]
    #[arg(long, value_name = "MOVES")]
    pub opening_moves: Option<u32>,
    /// How many threads to play on [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// How many games a chat agent plays at once [default: 8]
    #[arg(long, value_name = "GAMES")]
    concurrency: Option<usize>,
}

impl MatchArgs {
    pub fn arena(&self, game: &GameArgs) -> Arena {
        let mut arena = Arena::new(game.builder()).games(self.games);
        if let Some(moves) = self.opening_moves {
            arena = arena.opening_moves(moves);
        }
        if let Some(seed) = game.seed {
            arena = arena.seed(seed);
        }
        if let Some(threads) = self.threads {
            arena = arena.threads(threads);
        }
        if let Some(games) = self.concurrency {
            arena = arena.concurrency(games);
        }
        arena
    }
}

/// Has `play` report how many `things` are finished to a bar, which shows only on a terminal.
pub fn with_progress<T>(
    (total, things): (u64, &str),
    play: impl FnOnce(&dyn Fn(u32)) -> boardhouse::Result<T>,
) -> anyhow::Result<T> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
    let bar = ProgressBar::new(total).with_style(style).with_message(things.to_owned());
    let result = play(&|finished| bar.set_position(finished.into()));
    bar.finish_and_clear();
    Ok(result?)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.game.warn([&args.first, &args.second])?;
    let arena = args.matches.arena(&args.game);
    play_games(
        args.matches.games.into(),
        |report| arena.run_until_stopped(&args.first, &args.second, report),
        |tally| show(args, &tally),
    )
}

fn show(args: &Args, tally: &Tally) -> anyhow::Result<()> {
    let games = tally.wins + tally.draws + tally.losses;
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let ((low, high), (elo_low, elo_high)) = (tally.score_interval, tally.elo_interval);
    let mut out = stdout().lock();
    writeln!(out, "{} against {}", args.first, args.second)?;
    writeln!(out, "games   +{} ={} -{}", tally.wins, tally.draws, tally.losses)?;
    let [score, low, high] = [tally.score, low, high].map(percent);
    writeln!(out, "score   {score} (95% interval: {low} to {high})")?;
    writeln!(out, "Elo     {:+.0} ({elo_low:+.0} to {elo_high:+.0})", tally.elo)?;
    for (seat, score) in tally.score_by_seat.into_iter().enumerate().filter(|(_, it)| !it.is_nan())
    {
        writeln!(out, "seat {seat}  {}", percent(score))?;
    }
    writeln!(out, "return  {:+.3} a game", tally.mean_return)?;
    for (side, usage) in ["first", "second"].iter().zip(tally.usage) {
        if usage.is_notable() {
            writeln!(out, "{side:8}{usage}")?;
        }
    }
    if tally.distinct_games < games {
        writeln!(
            out,
            "only {} of the games differ; more opening moves would vary them",
            tally.distinct_games
        )?;
    }
    Ok(tally.forfeits.iter().try_for_each(|cause| writeln!(out, "forfeit in {cause}"))?)
}
