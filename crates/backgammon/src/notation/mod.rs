//! Positions, moves and dice as text, and the board to draw.

mod board;
mod explain;
mod gnu;
mod move_text;
mod read_move;
mod settings;
mod setup;
mod write_move;
mod xgid;

use boardhouse_core::{Action, Board, Error, MovePath, Notation, Result};

pub(crate) use setup::Setup;

use crate::dice::{self, OPENING_OUTCOMES, ROLL_OUTCOMES, ROLLS};
use crate::position::Phase;
use crate::{Backgammon, Position};

impl Notation for Backgammon {
    const MOVE_NOTATIONS: &'static [&'static str] = &["standard"];
    const POSITION_NOTATIONS: &'static [&'static str] = &["xgid", "gnu"];

    fn explain(&self) -> String {
        self.in_words()
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        Setup::read(text)?.validate(self)
    }

    fn write_position(&self, at: &Position, notation: &str) -> String {
        if notation == "gnu" { gnu::write(self, at) } else { xgid::write(self, at) }
    }

    fn read_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        read_move::read(self, at, text)
    }

    fn read_recorded_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        self.read_move(at, text)
            .or_else(|error| read_move::read_by_its_ends(self, at, text).ok_or(error))
    }

    fn write_move(&self, at: &Position, actions: &[Action], _notation: &str, out: &mut String) {
        write_move::write(at, actions, out);
    }

    fn write_action(&self, at: &Position, action: Action) -> String {
        write_move::write_action(at, action)
    }

    fn dice_of(&self, at: &Position, outcome: Action) -> Vec<u8> {
        match at.phase {
            Phase::Opening => dice::opening_roll(outcome).to_vec(),
            _ => ROLLS[usize::from(outcome)].to_vec(),
        }
    }

    fn read_dice(&self, at: &Position, dice: &[u8]) -> Result<Action> {
        let refuse = |cause: &str| Error::Argument(cause.into());
        let &[first @ 1..=6, second @ 1..=6] = dice else {
            return Err(refuse("a roll is two dice, each from 1 to 6"));
        };
        let (mut outcomes, wanted) = match at.phase {
            Phase::Opening => (OPENING_OUTCOMES, [first, second]),
            _ => (ROLL_OUTCOMES, [first.max(second), first.min(second)]),
        };
        outcomes.find(|&outcome| self.dice_of(at, outcome) == wanted).ok_or_else(|| {
            refuse("the opening roll is never a double: give seat 0's die, then seat 1's")
        })
    }

    fn empty_board(&self) -> Board {
        board::empty()
    }

    fn fill_board(&self, at: &Position, board: &mut Board) {
        board::fill(self, at, board);
    }

    fn path(&self, at: &Position, actions: &[Action]) -> MovePath {
        board::path(at, actions)
    }
}
