//! Hosted games as messages. Only here is it decided what of a stored game a client sees.

use boardhouse::Seat;
use prost_types::{Duration, Timestamp};

use super::board::{roll, seat};
use crate::game::{BotLevel, Event, EventKind, Snapshot};
use crate::house::Sighting;
use crate::proto::{self, watch_game_response::Content};
use crate::secrets::Digest;
use crate::time::{self, Millis};

pub fn timestamp(moment: Millis) -> Timestamp {
    let Duration { seconds, nanos } = duration(moment);
    Timestamp { seconds, nanos }
}

fn duration(length: Millis) -> Duration {
    Duration { seconds: length / 1000, nanos: (length % 1000) as i32 * 1_000_000 }
}

impl From<&Snapshot> for proto::Game {
    fn from(snapshot: &Snapshot) -> proto::Game {
        let (setup, state) = (&*snapshot.setup, snapshot.state());
        let players = setup.players.iter().map(|player| proto::Player {
            name: player.name.clone().unwrap_or_default(),
            bot_level: player.bot_level.map_or(0, BotLevel::number),
        });
        let seats_at_risk = Seat::BOTH.into_iter().filter(|_| !snapshot.is_over());
        let in_hex = |bytes: Option<Digest>| bytes.map(|bytes| hex::encode(bytes.0));
        let secret_hash = setup.dice_secret.map(|secret| Digest::of(secret.0));
        let revealed_secret = setup.dice_secret.filter(|_| snapshot.is_over());
        proto::Game {
            id: snapshot.id.to_string(),
            variant: setup.variant.clone(),
            options: setup.options.clone(),
            position: state.position.clone(),
            version: snapshot.version(),
            seat: state.seat.map(seat),
            outcome: state.outcome.map(Into::into),
            board: Some(snapshot.game.board().into()),
            players: players.collect(),
            time_control: setup.time_control.map(|control| proto::TimeControl {
                initial: Some(duration(control.initial)),
                increment: Some(duration(control.increment)),
                delay: Some(duration(control.delay)),
            }),
            clock: clock(snapshot),
            draw_offer: state.draw_offer.map(seat),
            claimable_draw: state.claimable_draw.map_or("", |reason| reason.name()).into(),
            values_at_risk: seats_at_risk
                .map(|at| snapshot.game.value_at_risk(at).into())
                .collect(),
            dice_secret_hash: in_hex(secret_hash).unwrap_or_default(),
            dice_secret: in_hex(revealed_secret).unwrap_or_default(),
            move_count: state.move_count(),
            create_time: Some(timestamp(setup.create_time)),
            update_time: Some(timestamp(snapshot.event.time)),
            start_position: setup.start_position.clone(),
        }
    }
}

fn clock(snapshot: &Snapshot) -> Option<proto::Clock> {
    let (state, control) = (snapshot.state(), snapshot.setup.time_control?);
    let remaining = state.clock?.remaining(&control, state.seat, snapshot.event.time);
    let flag_time = snapshot.flag_time().map(timestamp);
    Some(proto::Clock { remaining: remaining.map(duration).into(), flag_time })
}

impl From<&Event> for proto::Event {
    fn from(event: &Event) -> proto::Event {
        let kind = match event.kind {
            EventKind::Created => proto::EventKind::Created,
            EventKind::Moved => proto::EventKind::Moved,
            EventKind::Resigned => proto::EventKind::Resigned,
            EventKind::DrawOffered => proto::EventKind::DrawOffered,
            EventKind::DrawAccepted => proto::EventKind::DrawAccepted,
            EventKind::DrawDeclined => proto::EventKind::DrawDeclined,
            EventKind::DrawClaimed => proto::EventKind::DrawClaimed,
            EventKind::Aborted => proto::EventKind::Aborted,
            EventKind::TimedOut => proto::EventKind::TimedOut,
            EventKind::Expired => proto::EventKind::Expired,
        };
        proto::Event {
            version: event.version,
            kind: kind.into(),
            event_time: Some(timestamp(event.time)),
            seat: event.seat.map(seat),
            r#move: event.played.clone().map(Into::into),
            value: event.value.map(Into::into),
            rolls: event.rolls.iter().map(|dice| roll(dice)).collect(),
            position: event.state.position.clone(),
            game: None,
        }
    }
}

impl From<Sighting> for proto::WatchGameResponse {
    fn from(sighting: Sighting) -> proto::WatchGameResponse {
        let now = Some(timestamp(time::now()));
        let content = match sighting {
            Sighting::Snapshot(snapshot) => Content::Snapshot(snapshot.as_ref().into()),
            Sighting::Event(snapshot) => {
                let game = Some(snapshot.as_ref().into());
                Content::Event(proto::Event { game, ..(&snapshot.event).into() })
            }
            Sighting::Heartbeat { version } => Content::Heartbeat(proto::Heartbeat { version }),
            Sighting::Deleted { version } => {
                let kind = proto::EventKind::Deleted.into();
                Content::Event(proto::Event {
                    version,
                    kind,
                    event_time: now,
                    ..Default::default()
                })
            }
        };
        proto::WatchGameResponse { content: Some(content), server_time: now }
    }
}
