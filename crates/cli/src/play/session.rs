//! The conversation with the people who play.

use std::io;

use anyhow::Result;
use boardhouse::{Error, Seat};

use super::command::{Command, HELP};
use super::console::{read_line, say, say_list};
use super::files::Saver;
use super::table::{Table, written_roll};

pub struct Session {
    table: Table,
    saver: Saver,
}

/// What follows a command.
enum Next {
    /// The game has changed: play on until a person must choose, and draw the board.
    Turn,
    Prompt,
    Quit,
}

impl Session {
    pub fn new(table: Table) -> Session {
        Session { table, saver: Saver::default() }
    }

    pub fn run(mut self) -> Result<()> {
        let Table { game, near, level, .. } = &self.table;
        let opponent = level.map_or("for two players".into(), |level| {
            format!("as {} against the bot at level {level}", self.table.side(*near))
        });
        say(format_args!("{} {opponent}. Type a move, or help.", game.spec().variant().id()))?;
        self.reach_next_choice()?;
        while let Some(line) = read_line()? {
            match Command::parse(&line).and_then(|command| self.obey(command)) {
                Ok(Next::Turn) => self.reach_next_choice()?,
                Ok(Next::Prompt) => {}
                Ok(Next::Quit) => break,
                // The console has failed, so there is nobody to tell.
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(refusal) => explain(&refusal)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command<'_>) -> Result<Next> {
        let table = &mut self.table;
        match command {
            Command::Empty if table.game.describe_move("roll").is_ok() => {
                return self.obey(Command::Move("roll"));
            }
            Command::Move(text) => return change(table, |table| table.game.play(text)),
            Command::Undo => return change(table, Table::undo),
            Command::Draw => return change(table, Table::draw),
            Command::Resign(value) => {
                return change(table, |table| table.game.resign(table.seat_to_act()?, value));
            }
            Command::Quit => return Ok(Next::Quit),
            Command::Empty => {}
            Command::Moves => say_list(&table.legal_moves()?)?,
            Command::Hint => say(format_args!("Hint: {}", table.hint()?))?,
            Command::Board => say(table.game.diagram(table.near))?,
            Command::History => match &table.history()?[..] {
                [] => say("No move has been made.")?,
                moves => say_list(moves)?,
            },
            Command::Position => say(table.game.position())?,
            Command::Save(file) => self.saver.save(&table.record()?, file)?,
            Command::Help => say(HELP)?,
        }
        Ok(Next::Prompt)
    }

    fn reach_next_choice(&mut self) -> Result<()> {
        let table = &mut self.table;
        table.roll_if_due()?;
        while let Some((seat, text)) = table.automatic_move()? {
            announce(table, seat, &text)?;
            change(table, |table| table.game.play(&text))?;
            table.roll_if_due()?;
        }
        say(format_args!("\n{}", table.game.diagram(table.near)))?;
        if table.game.is_over() {
            say("The game is over. You can still save, undo or quit.")?;
        } else if table.game.claimable_draw().is_some() {
            say("A draw can be claimed: type draw.")?;
        }
        Ok(())
    }
}

/// Changes the game. In a match the next game begins at once, so a new score is worth a word.
fn change(
    table: &mut Table,
    act: impl FnOnce(&mut Table) -> boardhouse::Result<()>,
) -> Result<Next> {
    let points = |table: &Table| table.game.board().score.map(|score| score.points);
    let before = points(table);
    act(table)?;
    if let Some(points) = points(table).filter(|&points| Some(points) != before) {
        let [first, second] =
            Seat::BOTH.map(|seat| format!("{} {}", table.side(seat), points[seat]));
        say(format_args!("The score is now {first}, {second}."))?;
    }
    Ok(Next::Turn)
}

/// Tells of a move that nobody typed, before it is played.
fn announce(table: &Table, seat: Seat, text: &str) -> Result<()> {
    let (side, dice) = (table.side(seat), table.game.board().dice);
    let moves_a_piece = !table.game.describe_move(text)?.path.hops.is_empty();
    let roll = written_roll(&dice);
    Ok(match (dice.is_empty(), moves_a_piece) {
        (true, true) => say(format_args!("{side} plays {text}")),
        (true, false) if text == "roll" => Ok(()),
        (true, false) => say(format_args!("{side} chooses to {text}")),
        (false, true) => say(format_args!("{side} rolls {roll} and plays {text}")),
        (false, false) => say(format_args!("{side} rolls {roll} and cannot move")),
    }?)
}

/// Says why a line was refused, as a sentence.
fn explain(refusal: &anyhow::Error) -> io::Result<()> {
    let mut cause = refusal.to_string();
    if let Some(initial) = cause.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    let advice = match refusal.downcast_ref() {
        Some(Error::UnreadableMove { .. }) => "\nType moves for the legal ones, or help.",
        _ => "",
    };
    say(format_args!("{cause}.{advice}"))
}
