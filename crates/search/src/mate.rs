//! Exhaustive search for a forced win within a number of moves, for any rules without dice.
//!
//! It uses no evaluation and prunes nothing, so its "no" is as certain as its "yes". Only the
//! attacker's moves are counted, extra turns included, and the last of them must end the game.
//! Under misère rules, every reply to it may do so instead.

use boardhouse_core::{Action, Error, Result, Rules, Seat, State, Turn};

use crate::Limits;
use crate::meter::{Halt, Meter};

/// The best play, if the seat to act has a choice, exactly one of its moves forces a win within
/// `moves`, and the last of those ends the game. There is none either if the proof needs more `nodes`.
pub fn only_winning_line<R: Rules>(
    rules: &R,
    root: &State<R>,
    moves: u8,
    nodes: u64,
) -> Result<Option<Vec<Action>>> {
    if root.turn().seat().is_none() || moves == 0 {
        return Ok(None);
    }
    let mut meter = Meter::start(rules, &Limits::new().nodes(nodes));
    match MateSearch::new(rules, root).only_winning_line(root, moves, &mut meter) {
        Err(Halt::Interrupted) => Err(Error::Interrupted),
        line => Ok(line.unwrap_or(None)),
    }
}

pub(crate) struct MateSearch<'a, R: Rules> {
    rules: &'a R,
    attacker: Seat,
    /// The state at each ply of the current line.
    line: Vec<State<R>>,
    /// For each ply, the action that last succeeded there. It is tried first.
    killers: Vec<Action>,
    /// Whether the defender's replies to the last move may end the game too, as they can in mancala.
    counts_replies: bool,
}

impl<'a, R: Rules> MateSearch<'a, R> {
    /// A search for wins of the seat that is to act at `root`.
    pub fn new(rules: &'a R, root: &State<R>) -> Self {
        let attacker = root.turn().seat().expect("a seat is to act");
        MateSearch {
            rules,
            attacker,
            line: vec![root.clone()],
            killers: vec![0],
            counts_replies: rules.is_misere(),
        }
    }

    fn only_winning_line(
        &mut self,
        root: &State<R>,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Action>>, Halt> {
        let Some(play) = self.winning_line(root, moves, meter)? else { return Ok(None) };
        let (mut state, mut own_moves, mut ends_it) = (root.clone(), 0, false);
        for &action in &play {
            ends_it = state.turn() == Turn::Seat(self.attacker);
            state.advance(self.rules, action);
            own_moves += u8::from(ends_it && !state.is_mid_move());
        }
        // So that the puzzle holds whichever way its moves are counted.
        self.counts_replies = true;
        if !(ends_it || self.rules.is_misere())
            || own_moves != moves
            || self.wins(0, moves - 1, meter)?
        {
            return Ok(None);
        }
        let mut choices = Vec::new();
        self.rules.successors(root.position(), &mut |actions, _| choices.push(actions.to_vec()));
        let mut winners = 0;
        for actions in &choices {
            self.line[0].clone_from(root);
            actions.iter().for_each(|&action| _ = self.line[0].advance(self.rules, action));
            winners += usize::from(self.wins(0, moves - 1, meter)?);
            if winners > 1 {
                break;
            }
        }
        Ok((winners == 1 && choices.len() > 1).then_some(play))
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
            let action = self.first_success(ply, moves.saturating_sub((!attacks).into()), meter)?;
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
            Turn::Seat(seat) if moves > 0 || (self.counts_replies && seat != self.attacker) => {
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
        self.line[ply].list(self.rules);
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
        next.follow_unlisted(self.rules, state, action);
        state.turn() == Turn::Seat(self.attacker) && !next.is_mid_move()
    }
}
