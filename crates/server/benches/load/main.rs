//! Measures a server on loopback: rates and latencies beside its health check, and its memory.
//!
//! `cargo bench -p boardhouse-server [-- --database postgres://...]`, or with
//! `-- --compare OLD NEW` to time the health check and MakeMove on two builds of `boardhouse`, or with
//! `-- --floods` to play timed games while another address floods the server.

mod batches;
mod calls;
mod fairness;
mod floods;
mod server;

use std::env;
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use tonic::transport::Channel;

use calls::{Call, GAMES, Scripts};
use server::Server;

/// Rounds of the different calls alternate, so that a noisy moment is shared among them.
const ROUNDS: usize = 5;
const COMPARED_ROUNDS: usize = 15;
const TIME_LIMIT: Duration = Duration::from_secs(600);

#[derive(Parser)]
struct Args {
    /// An empty PostgreSQL database [default: a temporary SQLite file]
    #[arg(long)]
    database: Option<String>,
    /// How many connections the games share
    #[arg(long, default_value_t = GAMES)]
    connections: usize,
    /// How many games to store before measuring again
    #[arg(long, default_value_t = 100_000)]
    stored: usize,
    /// How many watches to open, each on a game of its own
    #[arg(long, default_value_t = 10_000)]
    watches: usize,
    /// Only compare two `boardhouse` programs, given by their absolute paths
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], conflicts_with = "database")]
    compare: Vec<PathBuf>,
    /// Only compare a batch on the server with a local one
    #[arg(long, conflicts_with = "compare")]
    batches: bool,
    /// Only play timed games beside floods, on SQLite and then on any --database; needs Linux
    #[arg(long, conflicts_with_all = ["compare", "batches"])]
    floods: bool,
    /// The `boardhouse` to flood, by its absolute path [default: this build]
    #[arg(long, requires = "floods")]
    program: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    if server::is_this_process() {
        return server::serve();
    }
    let args = Args::parse();
    // One thread, so that the client leaves the other cores to the server.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { tokio::time::timeout(TIME_LIMIT, run(args)).await? })
}

async fn run(args: Args) -> Result<()> {
    let (scripts, connections) = (Scripts::new()?, args.connections.clamp(1, GAMES));
    if !args.compare.is_empty() {
        return compare(&args.compare, connections, &scripts).await;
    }
    if args.floods {
        return flood(&args).await;
    }
    let server = Server::start(Command::new(env::current_exe()?), 0, args.database.as_deref())?;
    let channels = server.connect(connections).await?;
    if args.batches {
        batches::compare(channels[0].clone(), "chess").await?;
        return batches::compare(channels[0].clone(), "kalah").await;
    }
    println!("{GAMES} games of chess on {} connections, and an empty database", channels.len());
    print_rates(&server, &channels, &scripts).await?;

    let watches = calls::open_watches(&server, args.watches).await?;
    println!("{} watches on as many games: {}\n", watches.len(), server.memory());
    drop(watches);

    calls::store_games(&channels, &scripts, args.stored).await?;
    println!("The same with {} more games stored", args.stored);
    print_rates(&server, &channels, &scripts).await
}

async fn flood(args: &Args) -> Result<()> {
    // The flood of sockets must outnumber the server's open files, and not this process's.
    Command::new("prlimit")
        .args(["--nofile=4096:", &format!("--pid={}", process::id())])
        .status()?;
    for database in std::iter::once(None).chain(args.database.as_deref().map(Some)) {
        let mut limited = Command::new("prlimit");
        limited.arg("--nofile=1024").arg(args.program.clone().unwrap_or(env::current_exe()?));
        let server = Server::start(limited, 0, database)?;
        println!("\n{}", database.map_or("SQLite", |_| "PostgreSQL"));
        fairness::report(server.address).await?;
    }
    Ok(())
}

/// The two servers take turns, and each round gives a ratio.
async fn compare(programs: &[PathBuf], connections: usize, scripts: &Scripts) -> Result<()> {
    let start = |number: usize| Server::start(Command::new(&programs[number]), number, None);
    let servers = [start(0)?, start(1)?];
    println!("New over old, in {GAMES} games of chess on {connections} connections");
    for call in [Call::Health, Call::MakeMove] {
        let mut ratios = Vec::new();
        for round in 0..COMPARED_ROUNDS {
            let mut rates = [0.0; 2];
            for index in [round % 2, 1 - round % 2] {
                let channels = servers[index].connect(connections).await?;
                let timed = calls::round(&channels, scripts, call).await?;
                rates[index] = timed.latencies.len() as f64 / timed.elapsed.as_secs_f64();
            }
            ratios.push(rates[1] / rates[0]);
        }
        ratios.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| ratios[ratios.len() * quarter / 4]);
        println!("{}: {median:.2} in the median round; quartiles {low:.2}, {high:.2}", call.name());
    }
    Ok(())
}

async fn print_rates(server: &Server, channels: &[Channel], scripts: &Scripts) -> Result<()> {
    let mut totals = Call::ALL.map(|_| (Duration::ZERO, Vec::new()));
    for _ in 0..ROUNDS {
        for (call, (elapsed, latencies)) in Call::ALL.into_iter().zip(&mut totals) {
            let round = calls::round(channels, scripts, call).await?;
            *elapsed += round.elapsed;
            latencies.extend(round.latencies);
        }
    }
    let rates =
        totals.each_ref().map(|(elapsed, calls)| calls.len() as f64 / elapsed.as_secs_f64());
    println!("| Call | Calls a second | Of the health check | p50, ms | p99, ms |");
    println!("|---|--:|--:|--:|--:|");
    for ((call, rate), (_, mut latencies)) in Call::ALL.into_iter().zip(rates).zip(totals) {
        latencies.sort();
        let at = |percent: usize| latencies[latencies.len() * percent / 100].as_secs_f64() * 1e3;
        let (name, share) = (call.name(), 100.0 * rate / rates[0]);
        println!("| {name} | {rate:.0} | {share:.0}% | {:.2} | {:.2} |", at(50), at(99));
    }
    println!("Memory: {}\n", server.memory());
    Ok(())
}
