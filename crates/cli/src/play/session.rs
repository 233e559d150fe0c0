//! The conversation with the people who play.

use std::io;

use anyhow::Result;
use boardhouse::{Error, Seat};

use super::command::{HELP, TypedCommand};
use super::console::{read_line, say, say_list};
use super::files::Saver;
use super::seated::{SeatedGame, written_roll};

pub struct PlaySession {
    seated: SeatedGame,
    saver: Saver,
}

/// What follows a command.
enum Next {
    /// The game has changed: play on until a person must choose, and draw the board.
    Turn,
    Prompt,
    Quit,
}

impl PlaySession {
    pub fn new(seated: SeatedGame) -> PlaySession {
        PlaySession { seated, saver: Saver::default() }
    }

    pub fn run(mut self) -> Result<()> {
        let SeatedGame { game, near, opponent, .. } = &self.seated;
        let opponent = opponent.as_ref().map_or("for two players".into(), |opponent| {
            format!("as {} against {}", self.seated.side(*near), opponent.title)
        });
        say(format_args!("{} {opponent}. Type a move, or help.", game.spec().variant().id()))?;
        self.reach_next_choice()?;
        while let Some(line) = read_line()? {
            match TypedCommand::parse(&line).and_then(|command| self.obey(command)) {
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

    fn obey(&mut self, command: TypedCommand<'_>) -> Result<Next> {
        let seated = &mut self.seated;
        match command {
            TypedCommand::Empty if seated.game.describe_move("roll").is_ok() => {
                return self.obey(TypedCommand::Move("roll"));
            }
            TypedCommand::Move(text) => return change(seated, |seated| seated.game.play(text)),
            TypedCommand::Undo => return change(seated, SeatedGame::undo),
            TypedCommand::Draw => return change(seated, SeatedGame::draw),
            TypedCommand::Resign(value) => {
                return change(seated, |seated| seated.game.resign(seated.seat_to_act()?, value));
            }
            TypedCommand::Quit => return Ok(Next::Quit),
            TypedCommand::Empty => {}
            TypedCommand::Moves => say_list(&seated.legal_moves()?)?,
            TypedCommand::Hint => say(format_args!("Hint: {}", seated.hint()?))?,
            TypedCommand::Board => say(seated.game.diagram(seated.near))?,
            TypedCommand::History => match &seated.history()?[..] {
                [] => say("No move has been made.")?,
                moves => say_list(moves)?,
            },
            TypedCommand::Position => say(seated.game.position())?,
            TypedCommand::Save(file) => self.saver.save(&seated.record()?, file)?,
            TypedCommand::Help => say(HELP)?,
        }
        Ok(Next::Prompt)
    }

    fn reach_next_choice(&mut self) -> Result<()> {
        let seated = &mut self.seated;
        seated.roll_if_due();
        while let Some((seat, text)) = seated.automatic_move()? {
            announce(seated, seat, &text)?;
            change(seated, |seated| seated.game.play(&text))?;
            seated.roll_if_due();
        }
        say(format_args!("\n{}", seated.game.diagram(seated.near)))?;
        if seated.game.is_over() {
            say("The game is over. You can still save, undo or quit.")?;
        } else if seated.game.claimable_draw().is_some() {
            say("A draw can be claimed: type draw.")?;
        }
        Ok(())
    }
}

/// Changes the game. In a match the next game begins at once, so a new score is announced.
fn change(
    seated: &mut SeatedGame,
    act: impl FnOnce(&mut SeatedGame) -> boardhouse::Result<()>,
) -> Result<Next> {
    let points = |seated: &SeatedGame| seated.game.board().score.map(|score| score.points);
    let before = points(seated);
    act(seated)?;
    if let Some(points) = points(seated).filter(|&points| Some(points) != before) {
        let [first, second] =
            Seat::BOTH.map(|seat| format!("{} {}", seated.side(seat), points[seat]));
        say(format_args!("The score is now {first}, {second}."))?;
    }
    Ok(Next::Turn)
}

/// Tells of a move that nobody typed, before it is played.
fn announce(seated: &SeatedGame, seat: Seat, text: &str) -> Result<()> {
    let (side, dice) = (seated.side(seat), seated.game.board().dice);
    let moves_a_piece = !seated.game.describe_move(text)?.path.hops.is_empty();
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
