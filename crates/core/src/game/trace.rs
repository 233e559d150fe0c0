//! A game's history as something to show: each move on the board, and each position.

use super::{Event, Game, LegalMove};
use crate::notation::choose;
use crate::{Action, MoveKind, MovePath, Notation, Result, Seat, Turn};

/// The start of a game, a whole move or a resignation, with the rolls that followed it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TraceStep {
    /// Who acted. Nobody does at the start.
    pub seat: Option<Seat>,
    /// The move, if it was one. A null move is written `--`.
    pub played: Option<LegalMove>,
    /// The dice of each roll that followed.
    pub rolls: Vec<Vec<u8>>,
    /// The position after those rolls.
    pub position: String,
}

impl<R: Notation> Game<R> {
    /// The start, and then every finished move and resignation.
    pub fn trace(&self, notation: Option<&str>) -> Result<Vec<TraceStep>> {
        let notation = choose(R::MOVE_NOTATIONS, notation)?;
        let (mut steps, mut open) = (Vec::new(), TraceStep::default());
        self.each_entry(|before, event, turn, actions| {
            let (seat, played) = match (event, turn) {
                (Event::Resign { seat, .. }, _) => (seat, None),
                (Event::NullMove, Turn::Seat(seat)) => (seat, Some(null_move())),
                (_, Turn::Seat(seat)) => (seat, Some(self.played(before, actions, notation))),
                _ => return open.rolls.push(self.rules.dice_of(before, actions[0])),
            };
            open.position = self.rules.write_position(before, R::POSITION_NOTATIONS[0]);
            let next = TraceStep { seat: Some(seat), played, ..TraceStep::default() };
            steps.push(std::mem::replace(&mut open, next));
        });
        steps.push(TraceStep { position: self.position(None)?, ..open });
        Ok(steps)
    }

    fn played(&self, at: &R::Position, actions: &[Action], notation: &str) -> LegalMove {
        let mut text = String::new();
        self.rules.write_move(at, actions, notation, &mut text);
        LegalMove { text, actions: actions.to_vec(), path: self.rules.path(at, actions) }
    }
}

fn null_move() -> LegalMove {
    let path = MovePath { kind: MoveKind::Pass, ..MovePath::default() };
    LegalMove { text: "--".into(), actions: Vec::new(), path }
}
