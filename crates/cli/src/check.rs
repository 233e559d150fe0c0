//! `boardhouse check`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use boardhouse::records::{ReadOptions, Record};
use boardhouse_core::escape_controls;
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Args {
    /// PGN, EPD, PDN, match or SGF files, plain or packed with gzip or zstd; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The variant of games whose tags do not name one
    #[arg(long)]
    variant: Option<String>,
    /// The files' character set [default: detected]
    #[arg(long)]
    charset: Option<String>,
    /// Also print each good game: its line, variant, result, players and final position
    #[arg(long)]
    list: bool,
    /// How many threads read [default: one for each core, up to 8]
    #[arg(long)]
    threads: Option<usize>,
}

#[derive(Default)]
struct Counts {
    games_by_variant: BTreeMap<&'static str, u64>,
    errors: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let bar = progress_bar(&args.files)?;
    let mut tally = Counts::default();
    let checked = args.files.iter().try_for_each(|path| check(path, args, &bar, &mut tally));
    bar.finish_and_clear();
    checked?;

    let mut out = stdout().lock();
    for (variant, &games) in &tally.games_by_variant {
        writeln!(out, "{variant}: {}", counted(games, "game"))?;
    }
    let games = counted(tally.games_by_variant.values().sum(), "good game");
    let (errors, files) =
        (counted(tally.errors, "error"), counted(args.files.len() as u64, "file"));
    writeln!(out, "{games} and {errors} in {files}")?;
    ensure!(tally.errors == 0, "the check found {errors}");
    Ok(())
}

/// A bar over the bytes on disk. It shows only on a terminal.
fn progress_bar(files: &[PathBuf]) -> anyhow::Result<ProgressBar> {
    let size = |path: &PathBuf| Some(path.metadata().ok().filter(|data| data.is_file())?.len());
    let (bar, template) = match files.iter().map(size).sum() {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

fn check(path: &Path, args: &Args, bar: &ProgressBar, tally: &mut Counts) -> anyhow::Result<()> {
    let mut options = ReadOptions::new();
    if let Some(name) = &args.variant {
        options = options.variant(name)?;
    }
    if let Some(label) = &args.charset {
        options = options.charset(label)?;
    }
    if let Some(threads) = args.threads {
        options = options.threads(threads)?;
    }
    let is_file = path != Path::new("-") && path.is_file();
    let print = |line: String| bar.suspend(|| writeln!(stdout(), "{}", escape_controls(&line)));
    let name = path.to_string_lossy();
    let source = match open(path) {
        Ok(source) => bar.wrap_read(source),
        Err(cause) => {
            tally.errors += 1;
            return Ok(print(format!("{name}: {cause}"))?);
        }
    };
    let mut records = options.never_waits(is_file).read(source, &name).peekable();
    // A failed export leaves an empty file.
    if records.peek().is_none() {
        tally.errors += 1;
        print(format!("{name}: the file holds no game"))?;
    }
    for record in records {
        match record {
            Ok(record) => {
                *tally.games_by_variant.entry(record.spec().variant().id()).or_default() += 1;
                if args.list {
                    print(format!("{name}:{}: {}", record.line(), describe(&record)))?;
                }
            }
            Err(error) => {
                tally.errors += 1;
                print(error.to_string())?;
            }
        }
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(stdin()) } else { Box::new(File::open(path)?) })
}

fn describe(record: &Record) -> String {
    let [first, second] = record.players().map(|name| name.unwrap_or("?"));
    let (variant, result) = (record.spec().variant().id(), record.result());
    let (moves, position) =
        (counted(record.moves().len() as u64, "move"), record.replay().position());
    format!("{variant}, {first:?} {result} {second:?}, {moves}, {position}")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
