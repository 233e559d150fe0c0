//! Ends that lie outside the action space.

use super::{Event, Game};
use crate::{Error, List, Outcome, Progress, Reason, Result, Rules, Seat, Turn};

impl<R: Rules> Game<R> {
    /// `seat` gives up, whoever is to act. With a `value` (1 single, 2 gammon, 3 backgammon) it
    /// concedes only the current game of a match.
    pub fn resign(&mut self, seat: Seat, value: Option<u8>) -> Result<()> {
        self.call(Event::Resign { seat, value })
    }

    /// The ground on which the seat to act may claim a draw now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.seat().filter(|_| !self.state.is_mid_move())?;
        self.rules.claimable_draw(self.state.position(), self.state.occurrences())
    }

    /// Ends the game in a draw, if one may be claimed.
    pub fn claim_draw(&mut self) -> Result<()> {
        self.seat_to_act()?;
        let reason = self.claimable_draw().ok_or_else(|| {
            Error::State("no draw can be claimed here by repetition or by the move count".into())
        })?;
        self.end(Outcome::draw(reason))
    }

    /// Ends the game in a draw that both players want.
    pub fn agree_draw(&mut self) -> Result<()> {
        if !self.rules.allows_draws() {
            return Err(Error::State("this variant has no draws".into()));
        }
        self.end(Outcome::draw(Reason::Agreement))
    }

    /// Ends the game because `seat`'s clock has run out.
    pub fn time_out(&mut self, seat: Seat) -> Result<()> {
        self.end(self.rules.timeout(self.state.position(), seat))
    }

    /// Ends the game as an arbiter would.
    pub fn end(&mut self, outcome: Outcome) -> Result<()> {
        self.call(Event::End(outcome))
    }

    /// Goes on although a draw rule has just ended the game, as players over the board may.
    pub fn play_on(&mut self) -> Result<()> {
        self.redo(Event::PlayOn, false)
    }

    /// The position from which [`Game::play_on`] would go on.
    pub fn unsettled_position(&self) -> &R::Position {
        self.frames.last().map_or(&self.start, |frame| &frame.after)
    }

    pub(super) fn set_draw_aside(&mut self) -> Result<Progress> {
        let ended_by_hand = (self.frames.last())
            .is_some_and(|frame| matches!(frame.event, Event::End(_) | Event::Resign { .. }));
        let Turn::Over(outcome) = self.state.turn() else {
            return Err(Error::State("no draw rule has ended the game".into()));
        };
        let unsettled = *self.unsettled_position();
        let by_the_board = self.rules.expand(&unsettled, &mut List::new());
        if ended_by_hand || matches!(by_the_board, Turn::Over(_)) {
            return Err(Error::GameOver(outcome.reason));
        }
        self.state.play_on(&self.rules, unsettled);
        Ok(Progress::MidMove)
    }

    pub(super) fn give_up(&mut self, seat: Seat, value: Option<u8>) -> Result<Progress> {
        let mut position = *self.state.position();
        let outcome = self.rules.resign(&mut position, seat, value)?;
        let mut progress = Progress::MidMove;
        if position != *self.state.position() {
            progress = Progress::Irreversible;
            self.state.jump(&self.rules, position, progress);
        }
        if let Some(outcome) = outcome {
            self.state.end(outcome);
        }
        Ok(progress)
    }
}
