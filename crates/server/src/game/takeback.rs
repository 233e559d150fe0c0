//! Takebacks. The log keeps the moves that were taken back, and a later event says that they were.

use boardhouse::Seat;

use super::command::Draft;
use super::stored::Takeback;
use super::{Clock, Event, EventKind, Snapshot};
use crate::failure::{Failure, Result};

/// The events, from version 0 on, that no takeback has undone.
pub fn standing(history: &[Event]) -> Vec<&Event> {
    let mut events: Vec<&Event> = Vec::new();
    for event in history {
        if let Some(takeback) = &event.takeback {
            events.truncate(events.partition_point(|kept| kept.version <= takeback.version));
        }
        events.push(event);
    }
    events
}

/// The events that would stand if `seat` took back its last move. The last of them gave the seat
/// the position and the time with which it began that move.
fn before_last_move<'a>(
    base: &Snapshot,
    history: &'a [Event],
    seat: Seat,
) -> Result<Vec<&'a Event>> {
    use EventKind::{Created, Joined, Moved, Resigned, Resumed, TakebackAccepted};

    if base.setup.forbid_takebacks {
        return Err(Failure::not_now("this game was created without takebacks"));
    }
    let mut events = standing(history);
    let is_own_move = |event: &&Event| {
        event.kind == Moved && event.seat == Some(seat) && !event.from_record && !event.automatic
    };
    let undone = (events.iter().rposition(is_own_move))
        .ok_or_else(|| Failure::not_now("this seat has no move to take back"))?;
    if events.drain(undone..).any(|event| !event.rolls.is_empty()) {
        return Err(Failure::not_now("dice have been rolled since this seat's last move"));
    }
    let begins_a_turn =
        |kind| matches!(kind, Created | Joined | Resumed | Moved | Resigned | TakebackAccepted);
    while events.pop_if(|event| !begins_a_turn(event.kind)).is_some() {}
    Ok(events)
}

impl Draft {
    pub fn offer_takeback(
        &mut self,
        base: &Snapshot,
        history: &[Event],
        seat: Seat,
    ) -> Result<EventKind> {
        before_last_move(base, history, seat)?;
        let state = &mut self.event.state;
        if state.takeback_offer.is_some() {
            return Err(Failure::not_now("an offer of a takeback still awaits its answer"));
        }
        if state.recent_takeback_offers.contains(&seat) {
            return Err(Failure::not_now(
                "a seat may ask for a takeback only once between two moves",
            ));
        }
        state.takeback_offer = Some(seat);
        state.recent_takeback_offers.push(seat);
        Ok(EventKind::TakebackOffered)
    }

    pub fn take_takeback_offer_to(&mut self, seat: Seat) -> Result<()> {
        match self.event.state.takeback_offer.take_if(|offerer| *offerer != seat) {
            Some(_) => Ok(()),
            None => Err(Failure::not_now("the other seat has no offer of a takeback standing")),
        }
    }

    /// Undoes `seat`'s last move and all that followed it.
    pub fn take_back(
        &mut self,
        base: &Snapshot,
        history: &[Event],
        seat: Seat,
    ) -> Result<EventKind> {
        let kept = before_last_move(base, history, seat)?;
        let target =
            *kept.last().ok_or_else(|| Failure::damaged(base.id, "it has no first event"))?;
        let mut earlier_positions: Vec<_> = (kept.iter().rev())
            .filter(|event| matches!(event.kind, EventKind::Created | EventKind::Moved))
            .skip(1)
            .take(target.state.repetition_window)
            .map(|event| event.state.position.clone())
            .collect();
        earlier_positions.reverse();
        self.game =
            base.setup.game_at(base.id, &target.state.position, earlier_positions.clone())?;
        self.event.takeback = Some(Takeback { version: target.version, earlier_positions });

        let (now, state) = (self.event.clock_time(), &mut self.event.state);
        state.moves_taken_back += state.move_count() - target.state.move_count();
        state.move_counts = target.state.move_counts;
        state.clock = base.setup.time_left(target).map(|left| Clock::new(left, now));
        state.last_move = target.last_move().cloned();
        state.finished_game = target.state.finished_game.clone();
        state.draw_offer = None;
        state.recent_takeback_offers.clear();
        Ok(EventKind::TakebackAccepted)
    }
}
