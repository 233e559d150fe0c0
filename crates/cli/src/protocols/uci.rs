//! The Universal Chess Interface, from the engine's side.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardhouse::records::without_stale_rights;
use boardhouse::search::{Agent, Analysis, Limits, Line};
use boardhouse::{Game, Seat, Variant};

use super::{Args, Inbox, Words, say, share};

const MAX_THREADS: usize = 1024;
const MAX_HASH: usize = 65_536;
/// Crazyhouse has the positions with the most moves.
const MAX_LINES: usize = 512;
const MAX_OVERHEAD_MS: usize = 60_000;
/// Options that change nothing. lichess-bot sets them by default, and fails unless they exist.
const IGNORED_OPTIONS: &str = "\
option name SyzygyPath type string default <empty>
option name UCI_ShowWDL type check default false";

struct Engine {
    agent: Agent,
    /// The value of `UCI_Variant`, which is also a name of the variant, unless it was refused.
    variant: Option<&'static str>,
    is_chess960: bool,
    lines: usize,
    /// What each move costs on the clock, beyond its search.
    overhead: Duration,
    /// There is none after a position that was refused.
    game: Option<Game>,
}

pub fn run(args: &Args) -> Result<()> {
    let game = Game::new("chess")?;
    // A model is for one variant alone.
    let plays = |id| boardhouse::spec(id, &[]).is_ok_and(|spec| args.agent.check(&spec).is_ok());
    if !boardhouse::variants().iter().any(|it| it.uci_name().is_some() && plays(it.id())) {
        args.agent.check(game.spec())?;
    }
    let mut engine = Engine {
        agent: args.agent.clone(),
        variant: Some("chess"),
        is_chess960: false,
        lines: 1,
        overhead: Duration::ZERO,
        game: Some(game),
    };
    let mut inbox =
        Inbox::open(Words { ping: "isready", pong: "readyok", ponder_hit: "ponderhit" });
    while let Some(line) = inbox.next() {
        let words: Vec<_> = line.split_whitespace().collect();
        if let Err(cause) = engine.obey(&words, &mut inbox) {
            say(format_args!("info string error: {cause:#}"))?;
            if words.first() == Some(&"go") {
                say("bestmove 0000")?;
            }
        }
    }
    Ok(())
}

impl Engine {
    fn obey(&mut self, words: &[&str], inbox: &mut Inbox) -> Result<()> {
        match words {
            ["uci"] => {
                say(format_args!(
                    "id name boardhouse {} {}",
                    env!("CARGO_PKG_VERSION"),
                    self.agent.name()
                ))?;
                say("id author the boardhouse developers")?;
                say(format_args!("option name Hash type spin default 64 min 1 max {MAX_HASH}"))?;
                say(format_args!(
                    "option name Threads type spin default 1 min 1 max {MAX_THREADS}"
                ))?;
                say(format_args!("option name MultiPV type spin default 1 min 1 max {MAX_LINES}"))?;
                say(format_args!(
                    "option name Move Overhead type spin default 0 min 0 max {MAX_OVERHEAD_MS}"
                ))?;
                say("option name Ponder type check default false")?;
                say("option name UCI_Chess960 type check default false")?;
                let variants = variant_names().join(" var ");
                say(format_args!(
                    "option name UCI_Variant type combo default chess var {variants}"
                ))?;
                say(format_args!("{IGNORED_OPTIONS}\nuciok"))?;
            }
            ["isready"] => say("readyok")?,
            ["ucinewgame"] => self.agent = self.agent.clone(),
            ["setoption", "name", name @ .., "value", value] => {
                self.set(&name.join(" ").to_lowercase(), value)?
            }
            ["position", rest @ ..] => {
                self.game = None;
                self.game = Some(self.read_position(rest)?);
            }
            ["go", rest @ ..] => self.go(rest, inbox)?,
            // The protocol asks that unknown words be ignored.
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "multipv" => self.lines = spin("MultiPV", value, 1..=MAX_LINES)?,
            "move overhead" => {
                let milliseconds = spin("Move Overhead", value, 0..=MAX_OVERHEAD_MS)?;
                self.overhead = Duration::from_millis(milliseconds as u64);
            }
            "uci_chess960" => self.is_chess960 = value.eq_ignore_ascii_case("true"),
            "uci_variant" => {
                let names = variant_names();
                let known = names.iter().find(|name| name.eq_ignore_ascii_case(value));
                // No move is better than one by the rules of another game.
                (self.variant, self.game) = (known.copied(), None);
                known
                    .with_context(|| format!("UCI_Variant must be one of {}", names.join(", ")))?;
                self.game = self.read_position(&["startpos"]).ok();
            }
            "hash" => self.set_engine("megabytes", spin("Hash", value, 1..=MAX_HASH)?)?,
            "threads" => self.set_engine("threads", spin("Threads", value, 1..=MAX_THREADS)?)?,
            _ => {}
        }
        Ok(())
    }

    /// Changes an option of `engine`. Other agents do not have it.
    fn set_engine(&mut self, option: &str, value: usize) -> Result<()> {
        if self.agent.name() == "engine" {
            let (value, given) = (value.to_string(), self.agent.options().iter());
            let others = given.map(|(name, value)| (&**name, &**value)).filter(|it| it.0 != option);
            let options: Vec<_> = others.chain([(option, &*value)]).collect();
            self.agent = Agent::new("engine", &options)?.with_seed(self.agent.seed());
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Game> {
        let name = self.variant.context("UCI_Variant names no variant that is played here")?;
        let variant = match (name, self.is_chess960) {
            (_, false) => name,
            ("chess", true) => "chess960",
            (_, true) => bail!("UCI_Chess960 cannot be combined with {name}"),
        };
        let start = |fen: &str| Game::builder(variant).position(fen).build();
        let mut parts = words.splitn(2, |&word| word == "moves");
        let position = match parts.next() {
            Some(["startpos"]) => Game::new(name)?.position(),
            Some(["fen", fields @ ..]) => {
                without_stale_rights(&fields.join(" "), |fen| start(fen).is_ok())
            }
            _ => bail!("write position startpos or position fen FEN, and then any moves"),
        };
        let mut game = start(&position)?;
        // Whether a draw is claimed is up to the other end.
        game.play_on();
        for &text in parts.flatten() {
            if text == "0000" { game.play_null_move() } else { game.play(text) }?;
            game.play_on();
        }
        Ok(game)
    }

    fn go(&mut self, words: &[&str], inbox: &mut Inbox) -> Result<()> {
        let game = self.game.as_ref().context("there is no position")?;
        let [ponders, is_infinite] = ["ponder", "infinite"].map(|word| words.contains(&word));
        if let Some(outcome) = game.outcome() {
            let score = if outcome.winner.is_some() { "mate 0" } else { "cp 0" };
            say(format_args!("info depth 0 score {score}"))?;
            if ponders || is_infinite {
                inbox.wait_for_stop();
            }
            return Ok(say("bestmove 0000")?);
        }
        let after = |name| words.iter().skip_while(move |&&word| word != name).skip(1);
        // A clock may have run below zero.
        let number = |name| Some(after(name).next()?.parse::<i64>().ok()?.max(0) as u64);
        let time = |name| number(name).map(Duration::from_millis);
        let [left, increment] =
            if game.seat() == Some(Seat::Zero) { ["wtime", "winc"] } else { ["btime", "binc"] }
                .map(|name| Some(time(name)?.saturating_sub(self.overhead)));
        let mut limits = Limits::new();
        (limits.time, limits.nodes) = (time("movetime"), number("nodes"));
        limits.depth = number("depth").map(|depth| depth.clamp(1, 64) as u8);
        limits = number("mate").map_or(limits, |moves| limits.mate(moves.clamp(1, 64) as u8));
        if let Some(left) = left {
            let moves = number("movestogo").and_then(|moves| moves.try_into().ok());
            limits = share(limits, left, increment.unwrap_or_default(), moves);
        }
        let allowed: Vec<_> = after("searchmoves")
            .filter_map(|text| Some(game.describe_move(text).ok()?.text))
            .collect();
        let report = |analysis: &mut Analysis, time: Duration| {
            if let Some(first) = allowed.first() {
                analysis.lines.retain(|line| allowed.contains(&line.moves[0]));
                // Not every agent gives a line for each move.
                if analysis.lines.is_empty() {
                    analysis.lines.push(Line::new(vec![first.clone()], 0.0));
                }
            }
            let (depth, nodes, time) = (analysis.depth.max(1), analysis.nodes, time.as_millis());
            analysis.lines.iter().take(self.lines).zip(1..).try_for_each(|(line, place)| {
                let (score, moves) = (score(line), line.moves.join(" "));
                say(format_args!(
                    "info depth {depth} multipv {place}{score} nodes {nodes} time {time} pv {moves}"
                ))
            })
        };
        let (limits, lines) = (
            (!is_infinite).then_some(limits),
            if allowed.is_empty() { self.lines } else { MAX_LINES },
        );
        let best = inbox.think(&mut self.agent, game, (limits, ponders), lines, report)?;
        let reply = best.moves.get(1).map_or(String::new(), |reply| format!(" ponder {reply}"));
        Ok(say(format_args!("bestmove {}{reply}", best.moves[0]))?)
    }
}

/// The values of `UCI_Variant`.
fn variant_names() -> Vec<&'static str> {
    let mut names: Vec<_> = boardhouse::variants().iter().filter_map(Variant::uci_name).collect();
    names.dedup();
    names
}

fn spin(name: &str, value: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("{name} must be a number from {} to {}", range.start(), range.end())
    })
}

/// The `score` field, which a move that was not searched goes without.
fn score(line: &Line) -> String {
    if line.proven && line.value != 0.0 {
        format!(" score mate {}", line.moves.len().div_ceil(2) as f64 * line.value.signum())
    } else if line.proven || line.score.is_some() || line.visits > 0 {
        format!(" score cp {}", (100.0 * line.lead()).round() as i32)
    } else {
        String::new()
    }
}
