//! What can be done to a game, and the snapshot that follows.

use boardhouse::{Game, Outcome, Reason, Seat};
use serde::Serialize;

use super::{Event, EventKind, Setup, Snapshot};
use crate::failure::{Failure, Result};
use crate::time::Millis;

/// Its JSON goes into stored fingerprints, so a renamed command would not match its own retry.
#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Move(Seat, String),
    Resign(Seat, Option<u8>),
    OfferDraw(Seat),
    AcceptDraw(Seat),
    DeclineDraw(Seat),
    ClaimDraw(Seat),
    Abort(Seat),
    TimeOut(Seat),
    Expire,
}

impl Snapshot {
    /// The next version, or why there is none. A game that reaches `max_moves` is aborted.
    pub fn after(&self, command: &Command, now: Millis, max_moves: i32) -> Result<Snapshot> {
        if let Some(outcome) = self.state().outcome {
            return Err(Failure::game_over(outcome.reason));
        }
        let event = Event::new(self.version() + 1, EventKind::Moved, now, self.state().clone());
        let mut draft = Draft { event, game: self.game.clone() };
        (draft.event.kind, draft.event.seat) = draft.obey(command, &self.setup)?;
        let Draft { mut event, mut game } = draft;
        if event.state.move_count() >= max_moves && !game.is_over() {
            game.adjudicate(Outcome::draw(Reason::Aborted))?;
        }
        event.settle(&self.setup, &mut game)?;
        self.run_clock(&mut event);
        if game.is_over() {
            event.state.draw_offer = None;
        } else if game.repetition_window() == 0 {
            // Forgetting the history keeps a long game as cheap as a short one.
            game = self.setup.game_at(&event.state.position, Vec::new())?;
        }
        Ok(Snapshot { id: self.id, setup: self.setup.clone(), event, game })
    }

    /// Presses the clock if `event` ends the turn.
    fn run_clock(&self, event: &mut Event) {
        let before = self.state();
        if let (Some(control), Some(clock), Some(running)) =
            (&self.setup.time_control, before.clock, before.seat)
            && event.state.seat != before.seat
        {
            let bonus = if event.kind == EventKind::Moved { control.increment } else { 0 };
            event.state.clock = Some(clock.press(control, running, bonus, event.time));
        }
    }
}

/// The next version, while it is being made.
struct Draft {
    event: Event,
    game: Game,
}

impl Draft {
    /// Carries out a command, and says what happened and to whom.
    fn obey(&mut self, command: &Command, setup: &Setup) -> Result<(EventKind, Option<Seat>)> {
        let (kind, seat) = match *command {
            Command::Move(seat, ref text) => (self.play(seat, text)?, seat),
            Command::Resign(seat, value) => (self.resign(seat, value)?, seat),
            Command::OfferDraw(seat) => (self.offer_draw(seat)?, seat),
            Command::AcceptDraw(seat) => (self.accept_draw(seat)?, seat),
            Command::DeclineDraw(seat) => {
                self.take_offer_to(seat)?;
                (EventKind::DrawDeclined, seat)
            }
            Command::ClaimDraw(seat) => {
                // Either seat may: to move and then claim is FIDE's claim by an intended move.
                self.game.claim_draw()?;
                (EventKind::DrawClaimed, seat)
            }
            Command::Abort(seat) => (self.abort(setup)?, seat),
            Command::TimeOut(seat) => {
                self.game.time_out(seat)?;
                (EventKind::TimedOut, seat)
            }
            Command::Expire => {
                self.game.adjudicate(Outcome::draw(Reason::Expired))?;
                return Ok((EventKind::Expired, None));
            }
        };
        Ok((kind, Some(seat)))
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<EventKind> {
        if self.event.state.seat != Some(seat) {
            return Err(Failure::NotYourTurn(seat.other()));
        }
        let legal = self.game.describe_move(text)?;
        legal.actions.iter().try_for_each(|&action| self.game.step(action))?;
        self.event.played = Some(legal.into());
        let state = &mut self.event.state;
        state.move_counts[seat] += 1;
        state.draw_offer.take_if(|offerer| *offerer != seat);
        state.recent_offers.clear();
        Ok(EventKind::Moved)
    }

    /// Nobody is asked to accept a resignation, so it must concede all that play could cost.
    fn resign(&mut self, seat: Seat, mut value: Option<u8>) -> Result<EventKind> {
        let at_risk = self.game.value_at_risk(seat);
        let is_match = self.game.board().score.is_some();
        if value.is_none() && !is_match && at_risk > 1 {
            value = Some(at_risk);
        }
        self.game.resign(seat, value)?;
        if value.is_some_and(|value| value < at_risk) {
            return Err(Failure::ResignationTooLow(at_risk));
        }
        self.event.value = value;
        Ok(EventKind::Resigned)
    }

    fn offer_draw(&mut self, seat: Seat) -> Result<EventKind> {
        let state = &mut self.event.state;
        if !self.game.spec().has_draws() {
            return Err(Failure::not_now("this variant has no draws"));
        }
        if state.draw_offer == Some(seat.other()) {
            return self.accept_draw(seat);
        }
        if state.draw_offer == Some(seat) {
            return Err(Failure::not_now("this seat's offer of a draw still stands"));
        }
        if state.recent_offers.contains(&seat) {
            return Err(Failure::not_now("a seat may offer a draw only once between two moves"));
        }
        state.draw_offer = Some(seat);
        state.recent_offers.push(seat);
        Ok(EventKind::DrawOffered)
    }

    fn accept_draw(&mut self, seat: Seat) -> Result<EventKind> {
        self.take_offer_to(seat)?;
        self.game.agree_draw()?;
        Ok(EventKind::DrawAccepted)
    }

    fn take_offer_to(&mut self, seat: Seat) -> Result<()> {
        match self.event.state.draw_offer.take_if(|offerer| *offerer != seat) {
            Some(_) => Ok(()),
            None => Err(Failure::not_now("the other seat has no offer of a draw standing")),
        }
    }

    fn abort(&mut self, setup: &Setup) -> Result<EventKind> {
        if !self.event.state.move_counts.contains(&0) {
            return Err(Failure::not_now("both seats have moved, so it is too late to abort"));
        }
        let points = |game: &Game| game.board().score.map(|score| score.points);
        if points(&self.game) != points(&setup.game_at(&setup.start_position, Vec::new())?) {
            return Err(Failure::not_now("points have been scored, so it is too late to abort"));
        }
        self.game.adjudicate(Outcome::draw(Reason::Aborted))?;
        Ok(EventKind::Aborted)
    }
}

#[cfg(test)]
mod tests {
    use boardhouse::search::Agent;

    use super::*;
    use crate::game::{NewGame, Start};
    use crate::secrets::{Digest, GameId};

    /// This is what keeps a long game as cheap as a short one.
    #[test]
    fn a_snapshot_keeps_no_more_history_than_repetition_needs() {
        let mut agent = Agent::new("random", &[("seed", "0")]).unwrap();
        for variant in boardhouse::variants() {
            let (variant, options) = (variant.id().into(), Default::default());
            let start = Start { variant, options, position: None };
            let new = NewGame { start, players: Default::default(), time_control: None };
            let id = GameId::new(0).unwrap();
            let mut snapshot = Snapshot::create(id, new, [Digest([0; 32]); 2], 0).unwrap();
            while let Some(seat) = snapshot.state().seat {
                let Snapshot { game, setup, .. } = &snapshot;
                assert_eq!(game.moves().len(), game.repetition_window(), "{}", setup.variant);
                assert!(game.repetition_window() <= 200, "{}", setup.variant);
                let command = Command::Move(seat, agent.choose(game).unwrap());
                snapshot = snapshot.after(&command, 0, i32::MAX).unwrap();
            }
        }
    }
}
