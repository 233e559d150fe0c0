//! Lines from the keyboard or a pipe, and lines to the screen.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write, stdin, stdout};

/// In bytes. It is far more than a move or a file's name needs.
const LONGEST_LINE: u64 = 8192;
const SCREEN_WIDTH: usize = 80;

pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(stdout(), "{text}")
}

/// Says the items with commas between, and breaks no item across lines.
pub fn say_list(items: &[String]) -> io::Result<()> {
    let mut line = String::new();
    for item in items {
        if !line.is_empty() && line.len() + item.len() + ", ,".len() > SCREEN_WIDTH {
            say(format_args!("{line},"))?;
            line.clear();
        } else if !line.is_empty() {
            line.push_str(", ");
        }
        line.push_str(item);
    }
    say(line)
}

/// The next line, trimmed, or `None` at the end of the input.
pub fn read_line() -> io::Result<Option<String>> {
    let mut input = stdin().lock();
    loop {
        if input.is_terminal() {
            write!(stdout(), "> ")?;
            stdout().flush()?;
        }
        let mut bytes = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)?;
        if length == 0 {
            // Ctrl-D leaves the cursor behind the prompt.
            return if input.is_terminal() { say("").map(|()| None) } else { Ok(None) };
        }
        if bytes.ends_with(b"\n") || length as u64 <= LONGEST_LINE {
            let line = String::from_utf8_lossy(&bytes);
            return Ok(Some(line.trim_start_matches('\u{feff}').trim().to_owned()));
        }
        say(format_args!("A line may have at most {LONGEST_LINE} bytes."))?;
        input.skip_until(b'\n')?;
    }
}

pub fn confirm(question: impl Display) -> io::Result<bool> {
    say(format_args!("{question} [y/N]"))?;
    Ok(read_line()?.is_some_and(|answer| matches!(answer.to_lowercase().as_str(), "y" | "yes")))
}
