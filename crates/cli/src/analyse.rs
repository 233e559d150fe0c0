//! `boardhouse analyse`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boardhouse::records::ReadOptions;
use boardhouse::search::{Agent, Labeller, Limits, Review};
use boardhouse::{Seat, variant};

use crate::arena::AGENTS;
use crate::game_args::{GameArgs, warn};
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = AGENTS, mut_arg("variant", |it| {
    it.value_name("FILE|VARIANT").help("A file of games to review, or the variant of a position")
}))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Who judges
    #[arg(long, value_name = "SPEC", default_value = "engine")]
    agent: Agent,
    /// How many of a position's best moves to show
    #[arg(long, default_value_t = 3)]
    lines: usize,
    /// Write the games to this file, with comments and glyphs
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    out: Option<PathBuf>,
    /// Plot the value through the first game, as SVG
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    plot: Option<PathBuf>,
    /// How many of a game's positions are analysed at once [default: one for each core]
    #[arg(long, conflicts_with = "position")]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut agent = args.agent.clone().with_seed(args.game.seed.unwrap_or(args.agent.seed()));
    if args.game.position.is_none() && variant(&args.game.variant).is_err() {
        return review_file(args, &agent);
    }
    ensure!(args.out.is_none() && args.plot.is_none(), "--out and --plot are for a file of games");
    ensure!(args.threads.is_none(), "--threads is for a file of games");
    let game = args.game.builder().build()?;
    warn(&agent, game.spec());
    let analysis = agent.analyse(&game, &Limits::new().lines(args.lines))?;
    let mut out = stdout().lock();
    writeln!(out, "{game}\n")?;
    for line in &analysis.lines {
        writeln!(out, "{:>11}  {}", line.verdict(), game.players_line(&line.moves).join(" "))?;
    }
    let depth =
        if analysis.depth > 0 { format!(", depth {}", analysis.depth) } else { String::new() };
    Ok(writeln!(out, "{} nodes{depth}", analysis.nodes)?)
}

fn review_file(args: &Args, agent: &Agent) -> Result<()> {
    let path = &args.game.variant;
    ensure!(args.game.options.is_empty(), "a file's games state their own options");
    let extension = args.plot.as_deref().and_then(Path::extension);
    ensure!(
        extension.is_none_or(|it| it.eq_ignore_ascii_case("svg")),
        "the plot is an SVG picture, so its file's name must end in .svg"
    );
    let records = (ReadOptions::new().open(path))
        .with_context(|| format!("{path:?} is no variant, and cannot be read as a file"))?;
    // All are read first, so that a bad game costs no work.
    let records = records.collect::<Result<Vec<_>, _>>()?;
    ensure!(!records.is_empty(), "{path:?} holds no game");
    let labeller = Labeller::new(args.threads)?;
    let file = args.out.as_deref().map(Output::begin).transpose()?;
    let mut plot = args.plot.as_deref().map(Output::begin).transpose()?;
    let mut reviewed = Vec::new();
    for record in &records {
        warn(agent, record.spec());
        let review = labeller.review(agent, record)?;
        print(&review)?;
        plot.take().map(|plot| plot.finish(review.svg().as_bytes())).transpose()?;
        reviewed.push(review.record);
    }
    file.map_or(Ok(()), |file| file.finish_with(&reviewed))
}

fn print(review: &Review) -> Result<()> {
    let mut out = stdout().lock();
    let width =
        review.moves.iter().map(|it| it.played.len() + 2).max().unwrap_or(0).max("played".len());
    writeln!(out, "The game on line {}", review.record.line())?;
    writeln!(out, "move seat  {:width$}   value    loss  better", "played")?;
    for (each, number) in review.moves.iter().zip(1..) {
        let played = format!("{}{}", each.played, each.mark);
        let mut row =
            format!("{number:>4} {:>4}  {played:width$} {:>+7.4}", each.seat.index(), each.value);
        if each.loss > 0.0 {
            row += &format!(" {:>7.4}  {}", each.loss, each.best);
        }
        writeln!(out, "{row}")?;
    }
    for seat in Seat::BOTH {
        let own: Vec<_> = review.moves.iter().filter(|it| it.seat == seat).collect();
        let loss = own.iter().fold(0.0, |sum, it| sum + it.loss) / own.len().max(1) as f64;
        let [blunders, mistakes, dubious] =
            ["??", "?", "?!"].map(|mark| own.iter().filter(|it| it.mark == mark).count());
        writeln!(
            out,
            "Seat {seat} loses {loss:.4} a move: {blunders} ??, {mistakes} ?, {dubious} ?!"
        )?;
    }
    Ok(())
}
