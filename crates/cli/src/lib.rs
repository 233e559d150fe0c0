//! The `boardhouse` command, as a library so that the Python package can offer it too.
//!
//! This crate is internal. The command line is the public interface.

mod analyse;
mod arena;
mod bench;
mod check;
mod game_args;
mod output;
mod perft;
mod play;
mod protocols;
mod puzzles;
mod stopping;
mod strength;
mod tournament;
mod variants;

use std::ffi::OsString;
use std::io::{self, Write};

use boardhouse::search::ModelAllocator;
use clap::Parser;

/// The Python package builds on this crate, and so has it too.
#[global_allocator]
static ALLOCATOR: ModelAllocator = ModelAllocator;

/// Chess, draughts, mancala and backgammon.
#[derive(Parser)]
#[command(name = "boardhouse", bin_name = "boardhouse", version)]
enum Command {
    /// Host games over gRPC
    Serve(Box<boardhouse_server::Settings>),
    /// List the variants, or show one with its options
    Variants(variants::Args),
    /// Play in the terminal, against a bot or a second person
    Play(play::Args),
    /// Play a match between two agents
    Arena(arena::Args),
    /// Play matches among several agents, and rate them
    Tournament(tournament::Args),
    /// Rate an agent on the variant's fixed scale
    Strength(strength::Args),
    /// Find positions in which exactly one move forces a win
    Puzzles(puzzles::Args),
    /// Write an agent's value for every legal move of many positions; it needs the Python package
    #[command(disable_help_flag = true)]
    Label {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Train a model from self-play; it needs the Python package
    #[command(disable_help_flag = true)]
    Train {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Review the games of a file, or find the best moves of a position
    Analyse(analyse::Args),
    /// Offer an agent to chess programs, by UCI
    Uci(protocols::Args),
    /// Offer an agent to draughts programs, by the Hub protocol
    Hub(protocols::Args),
    /// Search fixed positions with the engine, and count the nodes
    Bench(bench::Args),
    /// Count the sequences of moves to a depth
    Perft(perft::Args),
    /// Replay files of games, and report each bad one
    Check(check::Args),
}

/// Runs a command line, whose first word is the program's name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut arguments: Vec<_> = arguments.into_iter().collect();
    // lichess-bot, like many GUIs, can give an engine flags but no command.
    if let [_, flags @ ..] = &arguments[..]
        && flags.first().is_none_or(|flag| flag.as_encoded_bytes().starts_with(b"--agent"))
        && let Some(protocol) = protocols::greeting()
    {
        arguments.insert(1, protocol.into());
    }
    let result = match Command::try_parse_from(arguments) {
        Ok(Command::Serve(settings)) => boardhouse_server::serve(&settings),
        Ok(Command::Variants(args)) => variants::run(&args),
        Ok(Command::Play(args)) => play::run(&args),
        Ok(Command::Arena(args)) => arena::run(&args),
        Ok(Command::Tournament(args)) => tournament::run(&args),
        Ok(Command::Strength(args)) => strength::run(&args),
        Ok(Command::Puzzles(args)) => puzzles::run(&args),
        // The Python package's command takes these two before they get here.
        Ok(Command::Label { .. }) => Err(anyhow::anyhow!(
            "labels are written by pyarrow, so they come with the Python package: in a checkout, \
             run pip install '.[data]', and then the boardhouse command that it installs"
        )),
        Ok(Command::Train { .. }) => Err(anyhow::anyhow!(
            "training needs PyTorch, so it comes with the Python package: in a checkout, run \
             pip install '.[train]', and then the boardhouse command that it installs"
        )),
        Ok(Command::Analyse(args)) => analyse::run(&args),
        Ok(Command::Uci(args)) => protocols::uci::run(&args),
        Ok(Command::Hub(args)) => protocols::hub::run(&args),
        Ok(Command::Bench(args)) => bench::run(&args),
        Ok(Command::Perft(args)) => perft::run(&args),
        Ok(Command::Check(args)) => check::run(&args),
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    // Inside Python, nothing else would flush Rust's buffer.
    match result.and_then(|()| Ok(io::stdout().flush()?)) {
        Ok(()) => 0,
        Err(error) if reader_has_left(&error) => 0,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            1
        }
    }
}

/// Whether output went to a program such as `head`, which has seen enough.
fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
