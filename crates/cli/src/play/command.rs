//! What a person can type.

use anyhow::{Context, Result};

pub const HELP: &str = "Type a move, or one of these:
  moves           list the legal moves
  hint            suggest a move, with its line and value
  undo            take back your last move, and the bot's reply
  board           draw the board again
  history         list the moves so far
  position        print the position as text
  save [FILE]     write the game to a file, which --resume goes on from
  draw            claim a draw, or agree to one with a second person
  resign [VALUE]  give up; in backgammon, a game worth 1, 2 (gammon) or 3 times the cube
  help            show this list
  quit            leave without saving
In backgammon, an empty line rolls the dice.";

pub enum TypedCommand<'a> {
    Move(&'a str),
    Empty,
    Moves,
    Hint,
    Undo,
    Board,
    History,
    Position,
    Save(Option<&'a str>),
    Draw,
    Resign(Option<u8>),
    Help,
    Quit,
}

impl TypedCommand<'_> {
    /// Reads a trimmed line. Whatever is no command is taken for a move.
    pub fn parse(line: &str) -> Result<TypedCommand<'_>> {
        let (word, argument) = match line.split_once(char::is_whitespace) {
            Some((word, rest)) => (word, Some(rest.trim_start())),
            None => (line, None),
        };
        Ok(match (word.to_lowercase().as_str(), argument) {
            ("", _) => TypedCommand::Empty,
            ("moves", None) => TypedCommand::Moves,
            ("hint", None) => TypedCommand::Hint,
            ("undo", None) => TypedCommand::Undo,
            ("board", None) => TypedCommand::Board,
            ("history", None) => TypedCommand::History,
            ("position", None) => TypedCommand::Position,
            ("save", file) => TypedCommand::Save(file),
            ("draw", None) => TypedCommand::Draw,
            ("resign", value) => {
                let value = value.map(str::parse).transpose().ok();
                TypedCommand::Resign(
                    value.context("type resign, or in backgammon resign 1, 2 or 3")?,
                )
            }
            ("help" | "?", None) => TypedCommand::Help,
            ("quit" | "exit" | "q", None) => TypedCommand::Quit,
            _ => TypedCommand::Move(line),
        })
    }
}
