//! Exhaustive search for a forced win within a number of moves, for any rules without dice.
//!
//! It uses no evaluation and prunes nothing, so its "no" is as certain as its "yes". Only the
//! attacker's moves are counted, extra turns included, and the last of them must end the game.

use boardhouse_core::{Action, Rules, Seat, State, Turn};

use crate::meter::{Halt, Meter};

pub(crate) struct MateSearch<'a, R: Rules> {
    rules: &'a R,
    attacker: Seat,
    /// The state at each ply of the current line.
    line: Vec<State<R>>,
    /// For each ply, the action that last succeeded there. It is tried first.
    killers: Vec<Action>,
}

impl<'a, R: Rules> MateSearch<'a, R> {
    /// A search for wins of the seat that is to act at `root`.
    pub fn new(rules: &'a R, root: &State<R>) -> Self {
        let attacker = root.turn().seat().expect("a seat is to act");
        MateSearch { rules, attacker, line: vec![root.clone()], killers: vec![0] }
    }

    /// The best play from `start`, if the attacker wins there in at most `moves` more moves. Either
    /// seat may be to act. The defender's actions are those that resist longest.
    pub fn winning_line(
        &mut self,
        start: &State<R>,
        mut moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Action>>, Halt> {
        self.line[0].clone_from(start);
        if !self.wins(0, moves, meter)? {
            return Ok(None);
        }
        let mut play = Vec::new();
        while let Turn::Seat(seat) = self.line[play.len()].turn() {
            let (ply, attacks) = (play.len(), seat == self.attacker);
            while moves > 0 && self.wins(ply, moves - 1, meter)? {
                moves -= 1;
            }
            // No action wins sooner, so a defence that succeeds with a move less is the longest.
            let action = self.first_success(ply, moves - u8::from(!attacks), meter)?;
            let action = action.unwrap_or(self.line[ply].actions()[0]);
            moves -= u8::from(self.step(ply, action));
            play.push(action);
        }
        Ok(Some(play))
    }

    /// Whether the attacker wins from the state at `ply` in at most `moves` moves.
    fn wins(&mut self, ply: usize, moves: u8, meter: &mut Meter) -> Result<bool, Halt> {
        meter.count(1)?;
        Ok(match self.line[ply].turn() {
            Turn::Over(outcome) => outcome.winner == Some(self.attacker),
            Turn::Seat(seat) if moves > 0 => {
                self.first_success(ply, moves, meter)?.is_some() == (seat == self.attacker)
            }
            _ => false,
        })
    }

    /// An action at `ply` with which the attacker wins in `moves`, or the defender prevents that.
    fn first_success(
        &mut self,
        ply: usize,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Halt> {
        let (state, killer) = (&self.line[ply], self.killers[ply]);
        let (attacks, count) = (state.turn() == Turn::Seat(self.attacker), state.actions().len());
        let first = state.actions().iter().position(|&action| action == killer).unwrap_or(0);
        for index in (first..count).chain(0..first) {
            let action = self.line[ply].actions()[index];
            let left = moves - u8::from(self.step(ply, action));
            if self.wins(ply + 1, left, meter)? == attacks {
                self.killers[ply] = action;
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// Puts the result of `action` on the next ply, and says whether it ends an attacker's move.
    fn step(&mut self, ply: usize, action: Action) -> bool {
        if self.line.len() == ply + 1 {
            self.line.push(self.line[ply].clone());
            self.killers.push(0);
        }
        let [state, next] = self.line[ply..].first_chunk_mut().expect("there is a next ply");
        next.follow(self.rules, state, action);
        state.turn() == Turn::Seat(self.attacker) && !next.is_mid_move()
    }
}
