//! What can be done to a game, and the snapshot that follows.

use boardhouse::{Game, Outcome, Reason, Seat};
use serde::Serialize;

use super::{Event, EventKind, GameSetup, Occupant, Snapshot};
use crate::failure::{Failure, Result};
use crate::secrets::Digest;
use crate::time::{Millis, Moment};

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
    /// A move that the server makes for the seat.
    Pass(Seat, String),
    Join(Seat, Occupant),
    OfferTakeback(Seat),
    AcceptTakeback(Seat),
    DeclineTakeback(Seat),
    /// Begins play where a record left off.
    Resume,
    Adjudicate(Decision),
    ReplaceToken(Seat, Digest),
}

/// How the operator ends a game.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Win { winner: Seat, points: i32 },
    Draw,
    Abort,
}

impl Command {
    /// Whether [`Snapshot::after`] must be given every event so far.
    pub fn needs_history(&self) -> bool {
        matches!(self, Command::OfferTakeback(_) | Command::AcceptTakeback(_))
    }

    fn needs_both_seats(&self) -> bool {
        use Command::{Abort, Adjudicate, Expire, Join, ReplaceToken, Resume};
        !matches!(self, Abort(_) | Adjudicate(_) | Expire | Join(..) | ReplaceToken(..) | Resume)
    }
}

impl Snapshot {
    /// The next version after a command that `arrived` at this clock time, or why there is none. A game
    /// that reaches `max_moves` is aborted.
    pub fn after(
        &self,
        command: &Command,
        history: &[Event],
        arrived: Millis,
        now: Moment,
        max_moves: i32,
    ) -> Result<Snapshot> {
        if let Some(outcome) = self.state().outcome {
            return Err(Failure::game_over(outcome.reason));
        }
        if command.needs_both_seats() && self.is_waiting() {
            return Err(Failure::not_now("a seat is still open, so play has not begun"));
        }
        let event = self.event.successor(EventKind::Moved, now);
        let mut draft = Draft { event, game: self.game.clone() };
        (draft.event.kind, draft.event.seat) = draft.obey(command, self, history)?;
        let Draft { mut event, mut game } = draft;
        let moves_made = event.state.move_count() + event.state.moves_taken_back;
        if moves_made >= max_moves && !game.is_over() {
            game.adjudicate(Outcome::draw(Reason::Aborted))?;
        }
        event.settle(&self.setup, &mut game)?;
        self.run_clock(&mut event, arrived);
        if game.is_over() {
            (event.state.draw_offer, event.state.takeback_offer) = (None, None);
        } else if game.repetition_window() == 0 {
            // Forgetting the history keeps a long game as cheap as a short one.
            game = self.setup.game_at(self.id, &event.state.position, Vec::new())?;
        }
        Ok(Snapshot { id: self.id, setup: self.setup.clone(), event, game })
    }
}

/// The next version, while it is being made.
pub(super) struct Draft {
    pub event: Event,
    pub game: Game,
}

impl Draft {
    /// Carries out a command, and says what happened and to whom.
    fn obey(
        &mut self,
        command: &Command,
        base: &Snapshot,
        history: &[Event],
    ) -> Result<(EventKind, Option<Seat>)> {
        let (kind, seat) = match *command {
            Command::Move(seat, ref text) | Command::Pass(seat, ref text) => {
                if base.state().seat != Some(seat) {
                    return Err(Failure::NotYourTurn(seat.other()));
                }
                self.event.automatic = matches!(command, Command::Pass(..));
                (self.play(&base.setup, seat, text)?, seat)
            }
            Command::Resign(seat, value) => (self.resign(&base.setup, seat, value)?, seat),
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
            Command::OfferTakeback(seat) if base.player(seat.other()).is_bot() => {
                (self.take_back(base, history, seat)?, seat.other())
            }
            Command::OfferTakeback(seat) => (self.offer_takeback(base, history, seat)?, seat),
            Command::AcceptTakeback(seat) => {
                self.take_takeback_offer_to(seat)?;
                (self.take_back(base, history, seat.other())?, seat)
            }
            Command::DeclineTakeback(seat) => {
                self.take_takeback_offer_to(seat)?;
                (EventKind::TakebackDeclined, seat)
            }
            Command::Join(seat, ref occupant) => (self.join(base, seat, occupant.clone())?, seat),
            Command::ReplaceToken(seat, hash) => (self.replace_token(base, seat, hash)?, seat),
            Command::Abort(seat) => (self.abort(base)?, seat),
            Command::TimeOut(seat) => {
                self.game.time_out(seat)?;
                (EventKind::TimedOut, seat)
            }
            Command::Expire => {
                self.game.adjudicate(Outcome::draw(Reason::Expired))?;
                return Ok((EventKind::Expired, None));
            }
            Command::Adjudicate(decision) => return Ok((self.adjudicate(decision)?, None)),
            Command::Resume => return Ok((EventKind::Resumed, None)),
        };
        Ok((kind, Some(seat)))
    }

    pub fn play(&mut self, setup: &GameSetup, seat: Seat, text: &str) -> Result<EventKind> {
        let legal = self.game.describe_move(text)?;
        self.event.state.finished_game =
            setup.follow_match(&mut self.game, Some(&legal.text), |game| {
                legal.actions.iter().try_for_each(|&action| game.step(action))
            })?;
        self.event.played = Some(legal.into());
        let state = &mut self.event.state;
        state.move_counts[seat] += 1;
        state.last_move = None;
        state.draw_offer.take_if(|offerer| *offerer != seat);
        state.recent_offers.clear();
        state.takeback_offer = None;
        state.recent_takeback_offers.clear();
        Ok(EventKind::Moved)
    }

    /// Nobody is asked to accept a resignation, so it must concede all that play could cost.
    fn resign(
        &mut self,
        setup: &GameSetup,
        seat: Seat,
        mut value: Option<u8>,
    ) -> Result<EventKind> {
        let at_risk = self.game.value_at_risk(seat);
        if value.is_none() && !setup.is_match() && at_risk > 1 {
            value = Some(at_risk);
        }
        let kind = self.concede(setup, seat, value)?;
        if value.is_some_and(|value| value < at_risk) {
            return Err(Failure::ResignationTooLow(at_risk));
        }
        Ok(kind)
    }

    pub fn concede(
        &mut self,
        setup: &GameSetup,
        seat: Seat,
        value: Option<u8>,
    ) -> Result<EventKind> {
        self.event.state.finished_game =
            setup.follow_match(&mut self.game, None, |game| game.resign(seat, value))?;
        self.event.state.takeback_offer = None;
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

    /// The moves of a record from which it began do not count.
    fn abort(&mut self, base: &Snapshot) -> Result<EventKind> {
        let (position, counts) = match &base.setup.record_end {
            Some(end) => (&end.position, end.move_counts),
            None => (&base.setup.start_position, [0; 2]),
        };
        if Seat::BOTH.iter().all(|&seat| self.event.state.move_counts[seat] > counts[seat]) {
            return Err(Failure::not_now("both seats have moved, so it is too late to abort"));
        }
        let points = |game: &Game| game.board().score.map(|score| score.points);
        if points(&self.game) != points(&base.setup.game_at(base.id, position, Vec::new())?) {
            return Err(Failure::not_now("points have been scored, so it is too late to abort"));
        }
        self.game.adjudicate(Outcome::draw(Reason::Aborted))?;
        Ok(EventKind::Aborted)
    }

    fn adjudicate(&mut self, decision: Decision) -> Result<EventKind> {
        let (has_draws, most) = (self.game.spec().has_draws(), self.game.spec().max_return());
        self.game.adjudicate(match decision {
            Decision::Win { winner, points } if (1..=most.into()).contains(&points) => {
                Outcome::win_of(points as u16, winner, Reason::Adjudication)
            }
            Decision::Win { points, .. } => {
                let cause = format!("points must be from 1 to {most} in this game, not {points}");
                return Err(Failure::bad_argument(cause));
            }
            Decision::Draw if has_draws => Outcome::draw(Reason::Adjudication),
            Decision::Draw => return Err(Failure::not_now("this variant has no draws")),
            Decision::Abort => Outcome::draw(Reason::Aborted),
        })?;
        Ok(EventKind::Adjudicated)
    }
}

#[cfg(test)]
mod tests {
    use boardhouse::search::Agent;

    use super::*;
    use crate::game::{GameStart, NewGame};
    use crate::secrets::GameId;

    /// This is what keeps a long game as cheap as a short one.
    #[test]
    fn a_snapshot_keeps_no_more_history_than_repetition_needs() {
        let mut agent = Agent::new("random", &[("seed", "0")]).unwrap();
        for variant in boardhouse::variants() {
            let (variant, options) = (variant.id().into(), Default::default());
            let start = GameStart { variant, options, position: None };
            let new = NewGame { start, ..NewGame::default() };
            let (id, now) = (GameId::new(0).unwrap(), Moment::default());
            let mut snapshot =
                new.create(id, [Digest([0; 32]); 2], now, i32::MAX).unwrap().snapshot;
            while let Some(seat) = snapshot.state().seat {
                let Snapshot { game, setup, .. } = &snapshot;
                assert_eq!(game.moves().len(), game.repetition_window(), "{}", setup.variant);
                // Crazyhouse has no irreversible move, and counts afresh after 300 moves each.
                let most = if setup.variant == "chess-crazyhouse" { 600 } else { 200 };
                assert!(game.repetition_window() <= most, "{}", setup.variant);
                let command = Command::Move(seat, agent.choose(game).unwrap());
                snapshot = snapshot.after(&command, &[], 0, now, i32::MAX).unwrap();
            }
        }
    }
}
