//! The Universal Chess Interface, from the engine's side.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardhouse::search::{Agent, Analysis, Limits, Line};
use boardhouse::{Game, Seat};

use super::{Args, Inbox, say, share};

const MAX_HASH: usize = 65_536;
const MAX_LINES: usize = 218;

struct Engine {
    agent: Agent,
    variant: &'static str,
    lines: usize,
    /// There is none after a position that was refused.
    game: Option<Game>,
}

pub fn run(args: &Args) -> Result<()> {
    let game = Game::new("chess")?;
    // A model may be for Chess960 alone.
    args.agent
        .check(game.spec())
        .or_else(|cause| args.agent.check(&boardhouse::spec("chess960", &[])?).or(Err(cause)))?;
    let mut engine =
        Engine { agent: args.agent.clone(), variant: "chess", lines: 1, game: Some(game) };
    let mut inbox = Inbox::open(["isready", "readyok"]);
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
                say(format_args!("option name MultiPV type spin default 1 min 1 max {MAX_LINES}"))?;
                say("option name UCI_Chess960 type check default false\nuciok")?;
            }
            ["isready"] => say("readyok")?,
            ["ucinewgame"] => self.agent = self.agent.clone(),
            ["setoption", "name", name, "value", value] => self.set(&name.to_lowercase(), value)?,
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
            "multipv" => self.lines = spin("MultiPV", value, MAX_LINES)?,
            "uci_chess960" => {
                self.variant = if value.eq_ignore_ascii_case("true") { "chess960" } else { "chess" }
            }
            "hash" if self.agent.name() == "engine" => {
                spin("Hash", value, MAX_HASH)?;
                let others = self.agent.options().iter().filter(|(name, _)| name != "megabytes");
                let options: Vec<_> = others
                    .map(|(name, value)| (&**name, &**value))
                    .chain([("megabytes", value)])
                    .collect();
                self.agent = Agent::new("engine", &options)?.with_seed(self.agent.seed());
            }
            _ => {}
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Game> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let position = match parts.next() {
            Some(["startpos"]) => Game::new("chess")?.position(),
            Some(["fen", fields @ ..]) => fields.join(" "),
            _ => bail!("write position startpos or position fen FEN, and then any moves"),
        };
        let mut game = Game::builder(self.variant).position(&position).build()?;
        // Whether a draw is claimed is up to the other end.
        game.play_on();
        for text in parts.flatten() {
            game.play(text)?;
            game.play_on();
        }
        Ok(game)
    }

    fn go(&mut self, words: &[&str], inbox: &mut Inbox) -> Result<()> {
        let game = self.game.as_ref().context("there is no position")?;
        if let Some(outcome) = game.outcome() {
            let score = if outcome.winner.is_some() { "mate 0" } else { "cp 0" };
            return Ok(say(format_args!("info depth 0 score {score}\nbestmove 0000"))?);
        }
        let after = |name| words.iter().skip_while(move |&&word| word != name).skip(1);
        // A clock may have run below zero.
        let number = |name| Some(after(name).next()?.parse::<i64>().ok()?.max(0) as u64);
        let time = |name| number(name).map(Duration::from_millis);
        let [left, increment] =
            if game.seat() == Some(Seat::Zero) { ["wtime", "winc"] } else { ["btime", "binc"] }
                .map(time);
        let mut limits = Limits::new();
        (limits.time, limits.nodes) = (time("movetime"), number("nodes"));
        limits.depth = number("depth")
            .or(number("mate").map(|moves| moves.saturating_mul(4)))
            .map(|it| it.clamp(1, 64) as u8);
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
                say(format_args!("info depth {depth} multipv {place} score {score} nodes {nodes} time {time} pv {moves}"))
            })
        };
        let (limits, lines) = (
            (!words.contains(&"infinite")).then_some(limits),
            if allowed.is_empty() { self.lines } else { MAX_LINES },
        );
        let best = inbox.think(&mut self.agent, game, limits, lines, report)?;
        Ok(say(format_args!("bestmove {}", best.moves[0]))?)
    }
}

fn spin(name: &str, value: &str, max: usize) -> Result<usize> {
    let number = value.parse().ok().filter(|number| (1..=max).contains(number));
    number.with_context(|| format!("{name} must be a number from 1 to {max}"))
}

fn score(line: &Line) -> String {
    if line.proven && line.value != 0.0 {
        return format!("mate {}", line.moves.len().div_ceil(2) as f64 * line.value.signum());
    }
    format!("cp {}", (100.0 * line.lead()).round() as i32)
}
