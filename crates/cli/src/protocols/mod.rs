//! `boardhouse uci` and `boardhouse hub`: an agent behind a protocol of lines.

pub mod hub;
pub mod uci;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write, stdin, stdout};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardhouse::search::{Agent, Analysis, Limits, Line};
use boardhouse::{Error, Game, interruptible};

use crate::arena::AGENTS;

/// Enough for a game of ten thousand moves.
const LONGEST_LINE: u64 = 1 << 20;
/// How long the first part of an endless search takes. Each further part takes twice the last.
const FIRST_PART: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = AGENTS)]
pub struct Args {
    /// Who plays
    #[arg(long, value_name = "SPEC", default_value = "engine")]
    agent: Agent,
}

/// The protocol that a program speaks on standard input, by its first word, which stays unread.
pub fn greeting() -> Option<&'static str> {
    let mut input = Some(stdin().lock()).filter(|input| !input.is_terminal())?;
    let start = input.fill_buf().ok()?.trim_ascii_start();
    ["uci", "hub"].into_iter().find(|word| start.starts_with(word.as_bytes()))
}

fn say(line: impl Display) -> io::Result<()> {
    writeln!(stdout(), "{line}")
}

/// The lines of standard input, which can be looked at while a search runs.
struct Inbox {
    lines: Receiver<String>,
    /// Those that came during a search, and are for after it.
    waiting: VecDeque<String>,
    words: Words,
    /// Whether the last search was ended by the opponent's playing the expected move.
    is_ponder_hit: bool,
}

/// A protocol's words for what can happen during a search.
struct Words {
    ping: &'static str,
    pong: &'static str,
    ponder_hit: &'static str,
}

impl Inbox {
    fn open(words: Words) -> Inbox {
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut line = Vec::new();
            while matches!(stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Inbox { lines, waiting: VecDeque::new(), words, is_ponder_hit: false }
    }

    /// The next command, until `quit` or the end of the input.
    fn next(&mut self) -> Option<String> {
        self.waiting.pop_front().or_else(|| self.lines.recv().ok()).filter(|line| line != "quit")
    }

    /// Whether a search is to end now. The end of the input ends only an endless one.
    fn says_stop(&mut self, is_endless: bool) -> bool {
        // What follows a waiting `go` is meant for that search.
        if self.waiting.back().is_some_and(|line| line.starts_with("go")) {
            return is_endless;
        }
        match self.lines.try_recv() {
            Ok(line) if line == self.words.ping => say(self.words.pong).is_err(),
            Ok(line) if line == self.words.ponder_hit => {
                self.is_ponder_hit = is_endless;
                is_endless
            }
            Ok(line) if line == "stop" => true,
            Ok(line) => {
                let is_quit = line == "quit";
                self.waiting.push_back(line);
                is_quit
            }
            Err(cause) => is_endless && cause == TryRecvError::Disconnected,
        }
    }

    /// Holds back the answer of an endless search that has found all that it can.
    fn wait_for_stop(&mut self) {
        while !self.says_stop(true) {
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Searches, and reports what it finds with the time so far. Gives the best line.
    ///
    /// One that `ponders` is endless until the ponder hit, and then has its `limits`, with the
    /// tables that it has filled.
    fn think(
        &mut self,
        agent: &mut Agent,
        game: &Game,
        (limits, ponders): (Option<Limits>, bool),
        lines: usize,
        mut report: impl FnMut(&mut Analysis, Duration) -> io::Result<()>,
    ) -> Result<Line> {
        if ponders {
            self.is_ponder_hit = false;
            let best = self.search(agent, game, None, lines, &mut report)?;
            if !self.is_ponder_hit {
                return Ok(best);
            }
        }
        self.search(agent, game, limits, lines, report)
    }

    /// Not every agent tells of its progress, so an endless search is made of ever longer ones.
    fn search(
        &mut self,
        agent: &mut Agent,
        game: &Game,
        limits: Option<Limits>,
        lines: usize,
        mut report: impl FnMut(&mut Analysis, Duration) -> io::Result<()>,
    ) -> Result<Line> {
        let (started, mut part) = (Instant::now(), FIRST_PART);
        let (mut best, mut depth, mut earlier_nodes) = (None, 0, 0);
        loop {
            let began = Instant::now();
            let asked = limits.unwrap_or(Limits::new().time(part)).replace_usual().lines(lines);
            let listener = |mut found: Analysis| {
                found.nodes += earlier_nodes;
                // If nobody reads it, the report below fails too.
                if found.depth > depth && report(&mut found, started.elapsed()).is_ok() {
                    (best, depth) = (Some(found.lines.swap_remove(0)), found.depth);
                }
            };
            let stop = || self.says_stop(limits.is_none());
            let found = interruptible(stop, || look(agent, game, &asked, listener));
            let (mut found, is_last) = match (found, best) {
                (Err(Error::Interrupted), Some(best)) => return Ok(best),
                (Err(Error::Interrupted), None) => {
                    (look(agent, game, &Limits::new().time(FIRST_PART).lines(lines), drop)?, true)
                }
                (found, _) => (found?, limits.is_some()),
            };
            found.nodes += earlier_nodes;
            report(&mut found, started.elapsed())?;
            let line = found.lines.swap_remove(0);
            if is_last {
                return Ok(line);
            }
            if began.elapsed() < part {
                self.wait_for_stop();
                return Ok(line);
            }
            (best, earlier_nodes, part) = (Some(line), found.nodes, 2 * part);
        }
    }
}

/// The agent's analysis, or only its choice if it does not search.
fn look(
    agent: &mut Agent,
    game: &Game,
    limits: &Limits,
    listener: impl FnMut(Analysis),
) -> Result<Analysis, Error> {
    match agent.analyse_aloud(game, limits, listener) {
        Err(Error::Argument(_)) => {
            Ok(Analysis::new(vec![Line::new(vec![agent.choose_within(game, limits)?], 0.0)]))
        }
        analysis => analysis,
    }
}

/// One move's share of a clock that must last for so many more `moves`, if that is known.
fn share(limits: Limits, left: Duration, increment: Duration, moves: Option<u32>) -> Limits {
    let refill = moves.filter(|moves| (1..25).contains(moves)).map(|moves| left / (moves + 2));
    limits.clock(left, increment.saturating_add(refill.unwrap_or_default()))
}
