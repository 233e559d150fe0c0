//! A child process that is spoken to in lines, and never waited for without a limit.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use boardhouse_core::{Error, Result, excerpt, interrupt};

/// A longer line is read in pieces.
const LONGEST_LINE: u64 = 1 << 16;
const MOST_UNREAD_LINES: usize = 256;
/// How often a wait asks whether to stop.
const POLL_PERIOD: Duration = Duration::from_millis(20);

pub(crate) struct Process {
    name: String,
    child: Child,
    guard: Option<Child>,
    /// The process that started it. A forked copy must leave it alone.
    parent: u32,
    to: Sender<String>,
    from: Receiver<String>,
    allowed: Duration,
    since: Instant,
}

impl Process {
    /// Starts a program, without a shell, and allows it so long to answer.
    pub fn start(words: &[String], folder: Option<&str>, allowed: Duration) -> Result<Process> {
        let name = excerpt(&words[0]);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut place = String::new();
        if let Some(folder) = folder {
            command.current_dir(folder);
            place = format!(" in the folder {folder:?}");
        }
        let refuse = |cause| Error::Argument(format!("cannot start {name}{place}: {cause}"));
        let mut child = command.spawn().map_err(refuse)?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((to, unsent), (read, from)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(MOST_UNREAD_LINES));
        // Either pipe could block for ever, so each has a thread, which ends with the program.
        thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while matches!(output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
                && read.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Process {
            name,
            guard: guard(&child),
            child,
            parent: std::process::id(),
            to,
            from,
            allowed,
            since: Instant::now(),
        })
    }

    /// Gives it so long, from now, for all the lines that are received next.
    pub fn allow(&mut self, time: Duration) {
        (self.allowed, self.since) = (time, Instant::now());
    }

    /// If the program has gone, the next `receive` says so.
    pub fn send(&self, line: impl std::fmt::Display) {
        let _ = self.to.send(format!("{line}\n"));
    }

    pub fn receive(&mut self) -> Result<String> {
        while self.since.elapsed() < self.allowed {
            interrupt::check()?;
            match self.from.recv_timeout(POLL_PERIOD) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.fault("ended without an answer"));
                }
            }
        }
        Err(self.fault(format_args!("did not answer within {:?}", self.allowed)))
    }

    pub fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::Forfeit(format!("the program {} {what}", self.name))
    }

    pub fn illegal(&self, text: &str) -> Error {
        self.fault(format_args!("played the illegal move {}", excerpt(text)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.parent != std::process::id() {
            return;
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        for process in self.guard.iter_mut().chain([&mut self.child]) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

/// A signal can end us with nothing dropped. This member of the child's group then sees its input
/// close, and ends the group.
#[cfg(unix)]
fn guard(child: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -9 0"]).process_group(child.id().try_into().ok()?);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn guard(_: &Child) -> Option<Child> {
    None
}
