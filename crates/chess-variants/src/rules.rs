//! Whole moves, and the ways in which players end a game.

use boardhouse_chess::stepping::DrawLimits;
use boardhouse_core::{Action, List, Outcome, Portable, Reason, Rules, Seat, Stepping};

use crate::{ChessVariant, Kind, Position};

impl Rules for ChessVariant {
    /// Each action is a move, also where two leave the same, as captures can in atomic chess.
    fn successors(&self, at: &Position, visit: &mut impl FnMut(&[Action], &Position)) {
        for &action in &self.actions(at) {
            visit(&[action], &self.after(at, action));
        }
    }

    fn count_moves(&self, at: &Position, depth: u32) -> u64 {
        let actions = self.actions(at);
        match depth {
            ..=1 => actions.len() as u64,
            _ => actions.iter().map(|&it| self.count_moves(&self.after(at, it), depth - 1)).sum(),
        }
    }

    fn is_misere(&self) -> bool {
        self.kind == Kind::Antichess
    }

    fn claimable_draw(&self, at: &Position, occurrences: u8) -> Option<Reason> {
        DrawLimits::CLAIMABLE.reached(&self.for_draws(at), occurrences)
    }

    fn timeout(&self, at: &Position, seat: Seat) -> Outcome {
        match self.kind.can_win(&at.board, seat.other()) {
            true => Outcome::win(seat.other(), Reason::Timeout),
            false => Outcome::draw(Reason::Timeout),
        }
    }

    fn null_move(&self, at: &Position) -> Option<Position> {
        (!self.kind.is_check(&at.board)).then(|| at.passed())
    }
}

impl ChessVariant {
    fn actions(&self, at: &Position) -> List<Action> {
        let mut actions = List::new();
        self.expand(at, &mut actions);
        actions
    }

    fn after(&self, at: &Position, action: Action) -> Position {
        let mut next = *at;
        self.apply(&mut next, action);
        next
    }
}

impl Portable for ChessVariant {
    type Flat = ChessVariant;

    fn flat(&self) -> Box<ChessVariant> {
        Box::new(self.clone())
    }
}
