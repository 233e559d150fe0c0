//! Stopping a match by a signal, so that its finished games are kept.

use std::io::{Write, stderr, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use boardhouse::search::UntilStopped;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::arena::with_progress;

/// Plays so many games with a progress bar, and has `conclude` show and save those that have
/// finished, even if an error, Ctrl-C or `SIGTERM` stops the rest.
pub fn play_games<T>(
    games: u64,
    play: impl FnOnce(&dyn Fn(u32)) -> UntilStopped<T>,
    conclude: impl FnOnce(T) -> Result<()>,
) -> Result<()> {
    let (caught, is_stopping) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        // A second signal ends the process at once.
        flag::register_conditional_default(signal, Arc::clone(&is_stopping))?;
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        flag::register(signal, Arc::clone(&is_stopping))?;
    }
    let mut finished = None;
    let ending = with_progress((games, "games"), |report| {
        boardhouse::interruptible(
            || is_stopping.load(Ordering::SeqCst),
            || {
                let ending;
                (finished, ending) = play(report);
                ending
            },
        )
    });
    if ending.is_err() && finished.is_some() {
        writeln!(stderr(), "Stopped early. This is the result of the games that finished.")?;
    }
    let ending = match (ending, finished.map_or(Ok(()), conclude)) {
        (Err(first), Err(second)) => Err(anyhow!("{first:#}; {second:#}")),
        (ending, concluded) => ending.and(concluded),
    };
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        // A shell leaves a loop only if its command has died by the signal.
        let _ = stdout().flush();
        let _ = ending.as_ref().map_err(|error| writeln!(stderr(), "{error:#}"));
        low_level::emulate_default_handler(signal as i32)?;
    }
    ending
}
