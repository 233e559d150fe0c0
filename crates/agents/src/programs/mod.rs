//! Other programs as agents.

mod hub;
pub mod hub_text;
mod parameters;
mod process;
mod uci;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use boardhouse_catalog::{Game, Spec};
use boardhouse_core::{Error, GivenOptions, Result, excerpt};
use boardhouse_search::{Analysis, Limits, Line};
pub(crate) use hub::Hub;
pub(crate) use uci::Uci;

use self::process::Process;
use crate::Strategy;
use crate::built_in::StrategyMaker;
use crate::searching::Effort;

/// A way to talk to a program.
pub(crate) trait Protocol: Sync {
    /// Fails unless the protocol covers this variant.
    fn check(&self, spec: &Spec) -> Result<()>;

    /// Gets a program that has just started ready to play.
    fn greet(&self, process: &mut Process, spec: &Spec, options: &[(String, String)])
    -> Result<()>;

    /// Has it clear its tables.
    fn new_game(&self, process: &mut Process) -> Result<()>;

    /// Has it search. The first line begins with its choice.
    fn think(&self, process: &mut Process, game: &Game, limits: &Limits) -> Result<Analysis>;
}

struct ProgramSettings {
    protocol: &'static dyn Protocol,
    command: Vec<String>,
    /// Where the program runs, if not in our own working folder.
    folder: Option<String>,
    options: Vec<(String, String)>,
    /// How long to wait for an answer, beyond any time that it was given.
    timeout: Duration,
    effort: Effort,
    /// Whether the program has ever got ready to play.
    has_started: AtomicBool,
}

pub(crate) fn maker(
    protocol: &'static dyn Protocol,
    options: &mut GivenOptions<'_>,
    effort: Effort,
) -> Result<StrategyMaker> {
    let words = |text| shlex::split(text).filter(|words| !words.is_empty());
    let command = (options.read("command", "a program and its arguments", words)?)
        .ok_or_else(|| Error::Argument("name the program with the option command".into()))?;
    let folder = options.read("folder", "a path", Some)?.map(str::to_owned);
    let timeout =
        Duration::from_secs_f64(options.number("timeout", 0.01..=86_400.0)?.unwrap_or(30.0));
    let options = options.all_but("seed");
    // A line break would end the command that carries the value.
    if let Some((name, _)) = options.iter().find(|(_, value)| value.contains(char::is_control)) {
        return Err(Error::Argument(format!("option {} has a control character", excerpt(name))));
    }
    let has_started = AtomicBool::new(false);
    let settings = Arc::new(ProgramSettings {
        protocol,
        command,
        folder,
        options,
        timeout,
        effort,
        has_started,
    });
    Ok(Box::new(move |spec| {
        protocol.check(spec)?;
        Ok(Box::new(Program { settings: Arc::clone(&settings), process: None }))
    }))
}

/// The program starts when it is first asked, and again after it has failed or been interrupted.
struct Program {
    settings: Arc<ProgramSettings>,
    process: Option<Process>,
}

impl Program {
    /// A program that has never started is the user's mistake, and forfeits no game.
    fn launch(&self, spec: &Spec) -> Result<Process> {
        let ProgramSettings { protocol, command, folder, options, timeout, has_started, .. } =
            &*self.settings;
        let mut process = Process::start(command, folder.as_deref(), *timeout)?;
        protocol.greet(&mut process, spec, options).map_err(|error| match error {
            Error::Forfeit(cause) => {
                let is_known = has_started.load(Ordering::Relaxed);
                let kind = if is_known { Error::Forfeit } else { Error::Argument };
                kind(format!("{cause} at its start"))
            }
            error => error,
        })?;
        has_started.store(true, Ordering::Relaxed);
        Ok(process)
    }
}

impl Strategy for Program {
    fn choose(&mut self, game: &Game, limits: &Limits, seed: u64) -> Result<String> {
        Ok(self.analyse(game, &limits.lines(1), seed)?.lines.remove(0).moves.remove(0))
    }

    fn analyse(&mut self, game: &Game, limits: &Limits, _: u64) -> Result<Analysis> {
        let mut process = self.process.take().map_or_else(|| self.launch(game.spec()), Ok)?;
        let limits = self.settings.effort.limits_for(limits);
        process.allow(limits.time.unwrap_or_default().saturating_add(self.settings.timeout));
        let analysis = self.settings.protocol.think(&mut process, game, &limits)?;
        self.process = Some(process);
        Ok(analysis)
    }

    fn forget(&mut self) -> bool {
        self.process.as_mut().is_none_or(|process| {
            process.allow(self.settings.timeout);
            self.settings.protocol.new_game(process).is_ok()
        })
    }
}

/// Tells a program to stop, once, when it has `reported` all the nodes that it is `allowed`. Many
/// ignore that limit.
fn stop_at_node_limit(process: &Process, allowed: &mut Option<u64>, reported: u64) {
    if allowed.take_if(|allowed| reported >= *allowed).is_some() {
        process.send("stop");
    }
}

/// Puts the line of the `chosen` move first. A program need not have reported one.
fn chosen_first(mut analysis: Analysis, chosen: String) -> Analysis {
    let lines = &mut analysis.lines;
    lines.retain(|line| !line.moves.is_empty());
    match lines.iter().position(|line| line.moves[0] == chosen) {
        Some(place) => lines[..=place].rotate_right(1),
        None if lines.is_empty() => lines.push(Line::new(vec![chosen], 0.0)),
        None => lines[0] = Line::new(vec![chosen], lines[0].value),
    }
    analysis
}

/// As many of a line's moves as are legal, in our notation.
fn legal_part(
    game: &Game,
    moves: &[String],
    read: fn(&Game, &str) -> Result<String>,
) -> Vec<String> {
    let mut game = game.clone();
    let mut play = |text: &String| {
        let text = read(&game, text).ok()?;
        game.play(&text).ok().map(|()| text)
    };
    moves.iter().map_while(&mut play).collect()
}
