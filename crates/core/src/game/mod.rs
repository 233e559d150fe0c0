//! A game: rules, a position and the history that led to it.

mod ending;
mod log;
mod moves;
mod recorded;
mod saved;
mod trace;
mod views;

use serde::{Deserialize, Serialize};

pub use moves::{HistoryEntry, LegalMove, Roll};
pub use saved::SavedGame;
pub use trace::TraceStep;

use self::log::Log;
use crate::{Action, Error, Outcome, Progress, Random, Result, Rules, Seat, State, Turn};

/// Who rolls the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dice {
    /// The game does, from its seed, as soon as a roll is due.
    #[default]
    Auto,
    /// The caller does.
    Manual,
}

/// Rules, a position and its history. Every call checks its input, and a refused one changes nothing.
#[derive(Clone, Debug)]
pub struct Game<R: Rules> {
    rules: R,
    /// Positions from before the start that still count for repetition, oldest first.
    earlier: Vec<R::Position>,
    start: R::Position,
    state: State<R>,
    frames: Log<Frame<R>>,
    dice: Dice,
    seed: u64,
    /// Roll `n` is number `n` of the seed's stream, so undoing a roll does not change it.
    rolls: u64,
}

/// One thing that happened, and what it led to.
#[derive(Clone, Debug)]
struct Frame<R: Rules> {
    event: Event,
    /// Whose turn it was before.
    turn: Turn,
    /// How often the position before it had occurred.
    occurrences: u8,
    /// `MidMove` for every event that leaves no new position between moves.
    progress: Progress,
    /// Before any [`Stepping::settle`], so that play can go on from it.
    after: R::Position,
    /// Whether a call by the user began with this event, so that `undo` goes back to before it.
    begins_call: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    NullMove,
    PlayOn,
    Resign {
        seat: Seat,
        value: Option<u8>,
    },
    End(Outcome),
    /// A seat's action or a chance outcome.
    #[serde(untagged)]
    Action(Action),
}

impl<R: Rules> Game<R> {
    /// A game from `start`, or else from the opening position that `seed` picks.
    pub fn new(rules: R, start: Option<R::Position>, seed: u64, dice: Dice) -> Game<R> {
        let start = start.unwrap_or_else(|| rules.opening(seed));
        Game::resume(rules, Vec::new(), start, seed, dice)
    }

    /// A game that goes on from `start`, where the `earlier` positions count for repetition.
    pub fn resume(
        rules: R,
        earlier: Vec<R::Position>,
        start: R::Position,
        seed: u64,
        dice: Dice,
    ) -> Game<R> {
        let mut game = Game::unrolled(rules, earlier, start, seed, dice);
        game.roll_if_due();
        game
    }

    /// The game that these actions and chance outcomes make, with automatic dice from there on.
    pub fn replay(rules: R, start: R::Position, seed: u64, actions: &[Action]) -> Result<Game<R>> {
        let mut game = Game::unrolled(rules, Vec::new(), start, seed, Dice::Auto);
        for &action in actions {
            game.redo_stored(Event::Action(action), game.state.turn() != Turn::Chance)?;
        }
        game.roll_if_due();
        Ok(game)
    }

    fn unrolled(
        rules: R,
        earlier: Vec<R::Position>,
        start: R::Position,
        seed: u64,
        dice: Dice,
    ) -> Game<R> {
        let state = State::new(&rules, start);
        let mut game =
            Game { rules, earlier, start, state, frames: Log::new(), dice, seed, rolls: 0 };
        if !game.earlier.is_empty() {
            game.rebuild_state();
        }
        game
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The position and legal actions. It tells nothing of future dice.
    pub fn state(&self) -> &State<R> {
        &self.state
    }

    /// The seat to act; `None` when the dice are, or the game is over.
    pub fn seat(&self) -> Option<Seat> {
        self.state.turn().seat()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state.turn() {
            Turn::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The seat to act, or the error that says why there is none.
    pub fn seat_to_act(&self) -> Result<Seat> {
        match self.state.turn() {
            Turn::Seat(seat) => Ok(seat),
            Turn::Chance => Err(Error::State("the dice must be rolled first".into())),
            Turn::Over(outcome) => Err(Error::GameOver(outcome.reason)),
        }
    }

    /// The seat to act, or else the one that acted last: the default point of view.
    pub fn viewer(&self) -> Seat {
        let past = self.frames.iter().rev().map(|frame| frame.turn);
        std::iter::once(self.state.turn()).chain(past).find_map(Turn::seat).unwrap_or(Seat::Zero)
    }

    /// The actions of the seat to act, ascending.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions =
            if self.seat().is_some() { self.state.actions().to_vec() } else { vec![] };
        actions.sort_unstable();
        actions
    }

    /// `action` as an [`Action`], if the seat to act may take it.
    pub fn check_action(&self, action: i64) -> Result<Action> {
        self.seat_to_act()?;
        self.state.check_action(&self.rules, action)
    }

    /// Takes one action for the seat to act.
    pub fn step(&mut self, action: i64) -> Result<()> {
        let action = self.check_action(action)?;
        self.play_unchecked(&[action]);
        Ok(())
    }

    /// Takes a legal sequence of actions as one call.
    pub fn play_unchecked(&mut self, actions: &[Action]) {
        for (index, &action) in actions.iter().enumerate() {
            self.advance(action, index == 0);
        }
        self.roll_if_due();
    }

    /// Passes the turn, as annotated records do with `--`.
    pub fn play_null_move(&mut self) -> Result<()> {
        self.call(Event::NullMove)
    }

    /// Takes back the last call that changed the game, with the automatic rolls that followed it.
    pub fn undo(&mut self) -> Result<()> {
        if !self.frames.iter().rev().any(|frame| frame.begins_call) {
            return Err(Error::State("there is nothing to undo".into()));
        }
        while let Some(undone) = self.frames.pop() {
            self.rolls -= u64::from(undone.is_roll());
            if undone.begins_call {
                break;
            }
        }
        self.rebuild_state();
        Ok(())
    }

    fn call(&mut self, event: Event) -> Result<()> {
        self.redo(event, true)?;
        self.roll_if_due();
        Ok(())
    }

    /// A stored Turkish game may go on past a repetition by men.
    fn redo_stored(&mut self, event: Event, begins_call: bool) -> Result<()> {
        if self.state.is_drawn_by_repetition() && event != Event::PlayOn {
            self.play_on()?;
        }
        self.redo(event, begins_call)
    }

    /// Checks and applies one event, without rolling after it.
    fn redo(&mut self, event: Event, begins_call: bool) -> Result<()> {
        let (turn, occurrences) = (self.state.turn(), self.state.occurrences());
        let progress = match (event, turn) {
            (Event::PlayOn, _) => self.set_draw_aside()?,
            (_, Turn::Over(outcome)) => return Err(Error::GameOver(outcome.reason)),
            (Event::Action(action), _) => {
                self.advance(self.state.check_action(&self.rules, action.into())?, begins_call);
                return Ok(());
            }
            (Event::NullMove, _) => {
                let passed = (self.rules.null_move(self.state.position()))
                    .ok_or_else(|| Error::State("a null move is not possible here".into()))?;
                self.state.jump(&self.rules, passed, Progress::Irreversible);
                Progress::Irreversible
            }
            (Event::Resign { seat, value }, _) => self.give_up(seat, value)?,
            (Event::End(outcome), _) => {
                self.state.end(outcome);
                Progress::MidMove
            }
        };
        let after = *self.state.position();
        self.frames.push(Frame { event, turn, occurrences, progress, after, begins_call });
        Ok(())
    }

    fn advance(&mut self, action: Action, begins_call: bool) {
        let (turn, occurrences) = (self.state.turn(), self.state.occurrences());
        self.rolls += u64::from(turn == Turn::Chance);
        let (event, mut after) = (Event::Action(action), *self.state.position());
        let progress = self.rules.apply(&mut after, action);
        self.state.jump(&self.rules, after, progress);
        self.frames.push(Frame { event, turn, occurrences, progress, after, begins_call });
    }

    fn roll_if_due(&mut self) {
        if self.dice == Dice::Auto {
            self.roll_from(self.seed);
        }
    }

    /// Makes any roll that is due as a game with this seed would, whoever rolls this game's dice.
    /// An undo takes it back together with the call before it.
    pub fn roll_from(&mut self, seed: u64) {
        while self.state.turn() == Turn::Chance {
            let mut random = Random::after(seed, self.rolls);
            self.advance(self.state.draw_chance(&self.rules, &mut random), false);
        }
    }

    /// A game with the same rules and start and with manual dice, in which nothing has happened.
    #[must_use]
    pub fn restart(&self) -> Game<R> {
        Game::unrolled(self.rules.clone(), self.earlier.clone(), self.start, 0, Dice::Manual)
    }

    /// The same game with manual dice, from which nothing can be learned of the rolls to come.
    #[must_use]
    pub fn without_future_dice(self) -> Game<R> {
        Game { dice: Dice::Manual, seed: 0, ..self }
    }

    /// The positions between moves that count for repetition, oldest first and the latest last.
    fn repeatable_positions(&self) -> Vec<R::Position> {
        let mut positions = Vec::new();
        for frame in self.frames.iter().rev().filter(|frame| frame.progress != Progress::MidMove) {
            positions.push(frame.after);
            if frame.progress == Progress::Irreversible {
                positions.reverse();
                return positions;
            }
        }
        positions.push(self.start);
        positions.extend(self.earlier.iter().rev());
        positions.reverse();
        positions
    }

    /// Derives the state from the frames, after some were removed.
    fn rebuild_state(&mut self) {
        self.state.restore(&self.rules, &self.repeatable_positions());
        match self.frames.last() {
            Some(&Frame { event: Event::PlayOn, after, .. }) => {
                self.state.play_on(&self.rules, after)
            }
            Some(&Frame { progress: Progress::MidMove, after, .. }) => {
                self.state.jump(&self.rules, after, Progress::MidMove);
            }
            _ => {}
        }
    }
}

impl<R: Rules> Frame<R> {
    fn is_roll(&self) -> bool {
        self.turn == Turn::Chance && matches!(self.event, Event::Action(_))
    }
}
