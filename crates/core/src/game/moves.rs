//! A game in words: its moves, rolls and positions as text.

use super::{Dice, Event, Game};
use crate::notation::{choose, move_text, numbered_move};
use crate::{Action, Error, MovePath, Notation, Progress, Result, Seat, Turn, excerpt};

/// A legal whole move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegalMove {
    /// As a player writes it.
    pub text: String,
    /// The actions that make it.
    pub actions: Vec<Action>,
    /// Where it goes and what it takes.
    pub path: MovePath,
}

/// A possible roll of the dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    /// The dice. In an opening roll they are seat 0's and then seat 1's.
    pub dice: Vec<u8>,
    /// How likely it is.
    pub probability: f64,
}

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryEntry {
    /// A whole move. A null move is written `--` and has no actions.
    Move {
        /// Who made it.
        seat: Seat,
        /// As a player writes it.
        text: String,
        /// The actions that made it.
        actions: Vec<Action>,
    },
    /// A roll of the dice.
    Roll {
        /// The dice. In an opening roll they are seat 0's and then seat 1's.
        dice: Vec<u8>,
    },
    /// A resignation, of everything or of one game in a match.
    Resignation {
        /// Who gave up.
        seat: Seat,
        /// The value conceded, if one was named.
        value: Option<u8>,
    },
}

impl<R: Notation> Game<R> {
    /// The position as text. In mid-move it is that of the move's start.
    pub fn position(&self, notation: Option<&str>) -> Result<String> {
        let mut position = self.state.position();
        if self.state.is_mid_move() {
            let last = self.frames.iter().rfind(|frame| frame.progress != Progress::MidMove);
            position = last.map_or(&self.start, |frame| &frame.after);
        }
        Ok(self.rules.write_position(position, choose(R::POSITION_NOTATIONS, notation)?))
    }

    /// The position from which the game began.
    pub fn start_position(&self, notation: Option<&str>) -> Result<String> {
        Ok(self.rules.write_position(&self.start, choose(R::POSITION_NOTATIONS, notation)?))
    }

    /// How many positions before the current one still count for repetition.
    pub fn repetition_window(&self) -> usize {
        self.state.keys().len().saturating_sub(1)
    }

    /// Visits each legal move with the position that it leaves. Every listing has this order.
    pub fn successors(&self, mut visit: impl FnMut(&[Action], &R::Position)) {
        if self.seat().is_some() {
            self.rules.successors(self.state.position(), &mut visit);
        }
    }

    /// Visits the text of each legal move. In mid-move these are the ways to finish.
    pub fn each_legal_move(
        &self,
        notation: Option<&str>,
        mut visit: impl FnMut(&str, &[Action]),
    ) -> Result<()> {
        let notation = choose(R::MOVE_NOTATIONS, notation)?;
        let mut text = String::new();
        self.successors(|actions, _| {
            text.clear();
            self.rules.write_move(self.state.position(), actions, notation, &mut text);
            visit(&text, actions);
        });
        Ok(())
    }

    /// [`Notation::each_packed_move`] for the seat to act.
    #[inline]
    pub fn each_packed_move(&self, visit: impl FnMut(u64)) -> bool {
        let (at, actions) = (self.state.position(), self.state.actions());
        self.seat().is_some() && self.rules.each_packed_move(at, actions, visit)
    }

    /// Each legal move with its actions and its path.
    pub fn describe_moves(&self, notation: Option<&str>) -> Result<Vec<LegalMove>> {
        let mut moves = Vec::new();
        self.each_legal_move(notation, |text, actions| {
            let path = self.rules.path(self.state.position(), actions);
            moves.push(LegalMove { text: text.to_owned(), actions: actions.to_vec(), path });
        })?;
        Ok(moves)
    }

    /// A legal move as a person would type it, with its standard text and its path.
    pub fn describe_move(&self, text: &str) -> Result<LegalMove> {
        let actions = self.read_move(text)?;
        let path = self.rules.path(self.state.position(), &actions);
        Ok(LegalMove { text: self.write_move(&actions), actions, path })
    }

    /// The actions of a legal move, as a person would type it.
    pub fn read_move(&self, text: &str) -> Result<Vec<Action>> {
        self.seat_to_act()?;
        let actions = self.rules.read_move(self.state.position(), move_text(text)?);
        actions.map_err(|error| numbered_move(text).unwrap_or(error))
    }

    /// The text of a legal path of actions that completes the move.
    pub fn write_move(&self, actions: &[Action]) -> String {
        self.rules.text_of_move(self.state.position(), actions)
    }

    /// Plays a whole move, or the rest of one.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let actions = self.read_move(text)?;
        self.play_unchecked(&actions);
        Ok(())
    }

    /// The text of a legal action.
    pub fn action_to_text(&self, action: i64) -> Result<String> {
        Ok(self.rules.write_action(self.state.position(), self.check_action(action)?))
    }

    /// The legal action with this text, or that makes this whole move by itself.
    pub fn text_to_action(&self, text: &str) -> Result<Action> {
        self.seat_to_act()?;
        let wanted = move_text(text)?;
        let text_of = |&action: &Action| self.rules.write_action(self.state.position(), action);
        let legal = self.state.actions();
        if let Some(&action) = legal.iter().find(|a| text_of(a).eq_ignore_ascii_case(wanted)) {
            return Ok(action);
        }
        match self.read_move(text).as_deref() {
            Ok(&[action]) => Ok(action),
            Err(error) if numbered_move(text).is_some() => Err(error.clone()),
            _ => Err(Error::IllegalAction(format!(
                "no legal action is written {}; there are {}",
                excerpt(text),
                legal.iter().map(text_of).collect::<Vec<_>>().join(", ")
            ))),
        }
    }

    /// The rolls that are possible now. There are none unless the dice are to act.
    pub fn possible_rolls(&self) -> Vec<Roll> {
        let at = self.state.position();
        let outcomes = if self.state.turn() == Turn::Chance { self.state.actions() } else { &[] };
        let weight = |&outcome: &Action| f64::from(self.rules.chance_weight(at, outcome));
        let total: f64 = outcomes.iter().map(weight).sum();
        let roll = |outcome: &Action| Roll {
            dice: self.rules.dice_of(at, *outcome),
            probability: weight(outcome) / total,
        };
        outcomes.iter().map(roll).collect()
    }

    /// Sets the dice, in a game whose caller rolls them.
    pub fn roll(&mut self, dice: &[u8]) -> Result<()> {
        let refusal = match self.state.turn() {
            Turn::Chance => {
                self.advance(self.rules.read_dice(self.state.position(), dice)?, true);
                return Ok(());
            }
            Turn::Over(outcome) => return Err(Error::GameOver(outcome.reason)),
            _ if !self.rules.has_chance() => "this variant has no dice".into(),
            _ if self.dice == Dice::Auto => "this game rolls its own dice; choose manual".into(),
            Turn::Seat(seat) => format!("no roll is due: seat {seat} is to move"),
        };
        Err(Error::State(refusal))
    }

    /// Every finished move, roll and resignation, in order.
    pub fn history(&self, notation: Option<&str>) -> Result<Vec<HistoryEntry>> {
        let notation = choose(R::MOVE_NOTATIONS, notation)?;
        let mut entries = Vec::new();
        self.each_entry(|before, event, turn, actions| {
            entries.push(match (event, turn) {
                (Event::Resign { seat, value }, _) => HistoryEntry::Resignation { seat, value },
                (Event::NullMove, Turn::Seat(seat)) => {
                    HistoryEntry::Move { seat, text: "--".into(), actions: Vec::new() }
                }
                (_, Turn::Seat(seat)) => {
                    let mut text = String::new();
                    self.rules.write_move(before, actions, notation, &mut text);
                    HistoryEntry::Move { seat, text, actions: actions.to_vec() }
                }
                _ => HistoryEntry::Roll { dice: self.rules.dice_of(before, actions[0]) },
            });
        });
        Ok(entries)
    }

    /// Visits the text of each move in [`Game::history`], in the default notation.
    pub fn each_move(&self, mut visit: impl FnMut(&str)) {
        let mut text = String::new();
        self.each_entry(|before, event, turn, actions| match (event, turn) {
            (Event::NullMove, Turn::Seat(_)) => visit("--"),
            (Event::Action(_), Turn::Seat(_)) => {
                text.clear();
                self.rules.write_move(before, actions, R::MOVE_NOTATIONS[0], &mut text);
                visit(&text);
            }
            _ => {}
        });
    }

    /// Where the last move went, or in mid-move where this one has gone so far.
    pub fn last_path(&self) -> Option<MovePath> {
        let (mut start, mut actions, mut is_unfinished) = (None, Vec::new(), false);
        let mut before = &self.start;
        for frame in self.frames.iter() {
            match (frame.event, frame.turn) {
                (Event::Action(action), Turn::Seat(_)) => {
                    if !is_unfinished || start.is_none() {
                        start = Some(before);
                        actions.clear();
                    }
                    actions.push(action);
                    is_unfinished = frame.progress == Progress::MidMove;
                }
                // A null move, or the resignation of one game in a match.
                (Event::NullMove | Event::Resign { .. }, _) if frame.after != *before => {
                    start = None;
                }
                _ => {}
            }
            before = &frame.after;
        }
        start.map(|start| self.rules.path(start, &actions))
    }

    /// Groups the frames into whole moves, each with the position before it and its last event.
    pub(super) fn each_entry(&self, mut visit: impl FnMut(&R::Position, Event, Turn, &[Action])) {
        let mut before = &self.start;
        let mut actions = Vec::new();
        for frame in self.frames.iter() {
            match frame.event {
                Event::PlayOn | Event::End(_) => continue,
                Event::Action(action) => {
                    actions.push(action);
                    if frame.progress == Progress::MidMove {
                        continue;
                    }
                }
                Event::NullMove | Event::Resign { .. } => {}
            }
            visit(before, frame.event, frame.turn, &actions);
            before = &frame.after;
            actions.clear();
        }
    }
}
