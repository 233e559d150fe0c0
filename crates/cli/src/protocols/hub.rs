//! The Hub protocol of draughts programs, from the engine's side.

use std::time::Duration;

use anyhow::{Context, Result};
use boardhouse::search::hub_text::{VARIANTS, argument, read_move, read_position, write_line};
use boardhouse::search::{Agent, Analysis, Limits};
use boardhouse::{Game, spec};

use super::{Args, Inbox, Words, say, share};

struct Engine {
    agent: Agent,
    /// The protocol's name for it, and ours.
    variant: (&'static str, &'static str),
    /// There is none after a position that was refused.
    game: Option<Game>,
    /// For the next search, unless it is endless.
    limits: Option<Limits>,
}

pub fn run(args: &Args) -> Result<()> {
    let check = |variant @ (_, id)| args.agent.check(&spec(id, &[])?).map(|()| variant);
    let playable = || VARIANTS[1..].iter().find_map(|&variant| check(variant).ok());
    let variant = check(VARIANTS[0]).or_else(|cause| playable().ok_or(cause))?;
    let game = Some(Game::new(variant.1)?);
    let mut engine =
        Engine { agent: args.agent.clone(), variant, game, limits: Some(Limits::new()) };
    let mut inbox = Inbox::open(Words { ping: "ping", pong: "pong", ponder_hit: "ponder-hit" });
    while let Some(line) = inbox.next() {
        if let Err(cause) = engine.obey(&line, &mut inbox) {
            say(format_args!("error message=\"{}\"", format!("{cause:#}").replace('"', "'")))?;
            if line.starts_with("go") {
                say("done")?;
            }
        }
    }
    Ok(())
}

fn names() -> String {
    VARIANTS.map(|(name, _)| name).join(" ")
}

impl Engine {
    fn obey(&mut self, line: &str, inbox: &mut Inbox) -> Result<()> {
        match line.split_whitespace().next().unwrap_or("") {
            "hub" => {
                say(format_args!("id name=boardhouse version={}", env!("CARGO_PKG_VERSION")))?;
                let (variant, all) = (self.variant.0, names());
                say(format_args!(
                    "param name=variant value={variant} type=enum values=\"{all}\"\nwait"
                ))?;
            }
            "set-param" if argument(line, "name") == Some("variant") => {
                let found =
                    VARIANTS.into_iter().find(|&(name, _)| argument(line, "value") == Some(name));
                self.variant = found.with_context(|| format!("the variants are {}", names()))?;
            }
            "init" => say("ready")?,
            "ping" => say("pong")?,
            "new-game" => self.agent = self.agent.clone(),
            "pos" => {
                self.game = None;
                self.game = Some(self.read_position(line)?);
            }
            "level" => self.set_level(line),
            "go" => self.go(argument(line, "ponder").is_some(), inbox)?,
            // The protocol asks that unknown commands be ignored.
            _ => {}
        }
        Ok(())
    }

    fn read_position(&self, line: &str) -> Result<Game> {
        let mut builder = Game::builder(self.variant.1);
        if let Some(text) = argument(line, "pos") {
            builder = builder.position(&read_position(text)?);
        }
        let mut game = builder.build()?;
        // Whether the game is drawn is up to the other end.
        game.play_on();
        for text in argument(line, "moves").unwrap_or("").split_whitespace() {
            game.play(&read_move(&game, text)?.text)?;
            game.play_on();
        }
        Ok(game)
    }

    fn set_level(&mut self, line: &str) {
        let number = |name| argument(line, name)?.parse::<f64>().ok().filter(|it| it.is_finite());
        let duration = |seconds: f64| Duration::try_from_secs_f64(seconds.max(0.0)).ok();
        let mut limits = self.limits.unwrap_or_default();
        limits.depth = number("depth").map(|depth| depth.clamp(1.0, 64.0) as u8).or(limits.depth);
        limits.nodes = number("nodes").map(|nodes| nodes as u64).or(limits.nodes);
        limits.time = number("move-time").and_then(duration).or(limits.time);
        // Here the increment comes before the move, so `time` alone may be negative.
        let increment = number("inc").unwrap_or(0.0);
        if let Some(left) = number("time").and_then(|time| duration(time + increment)) {
            let moves = number("moves").map(|moves| moves as u32);
            limits = share(limits, left, duration(increment).unwrap_or_default(), moves);
        }
        self.limits = argument(line, "infinite").is_none().then_some(limits);
    }

    fn go(&mut self, ponders: bool, inbox: &mut Inbox) -> Result<()> {
        let limits = self.limits.replace(Limits::new());
        let game = self.game.as_ref().context("there is no position")?;
        let report = |analysis: &mut Analysis, time: Duration| {
            let (line, depth, nodes, time) =
                (&analysis.lines[0], analysis.depth, analysis.nodes, time.as_secs_f64());
            let to_the_end = line.value * (100.0 - line.moves.len() as f64 / 100.0);
            let score = if line.proven { to_the_end } else { line.lead() };
            let moves = write_line(game, &line.moves).join(" ");
            say(format_args!(
                "info depth={depth} score={score:.2} nodes={nodes} time={time:.3} pv=\"{moves}\""
            ))
        };
        let best = inbox.think(&mut self.agent, game, (limits, ponders), 1, report)?;
        let moves = write_line(game, &best.moves);
        let reply = moves.get(1).map_or(String::new(), |reply| format!(" ponder={reply}"));
        Ok(say(format_args!("done move={}{reply}", moves[0]))?)
    }
}
