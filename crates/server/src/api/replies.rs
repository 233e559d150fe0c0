//! Hosted games as messages. Only here is it decided what of a stored game a client sees.

use boardhouse::Seat;
use prost_types::{Duration, Timestamp};

use super::board::{legal_moves, roll, seat};
use crate::failure::Result;
use crate::game::{Bot, Event, EventKind, GameSetup, Player, Snapshot};
use crate::house::{PlayerUpdate, Update};
use crate::proto::{self, watch_game_response::Content};
use crate::secrets::Digest;
use crate::time::{self, Millis};
use crate::workers;

pub fn timestamp(moment: Millis) -> Timestamp {
    let Duration { seconds, nanos } = duration(moment);
    Timestamp { seconds, nanos }
}

fn duration(length: Millis) -> Duration {
    Duration { seconds: length / 1000, nanos: (length % 1000) as i32 * 1_000_000 }
}

/// A game, whose deadlines all the `downtime` so far has postponed.
pub fn game(snapshot: &Snapshot, downtime: Millis) -> proto::Game {
    // Another replica may have known of more.
    let deadline = |clock_time| timestamp(clock_time + downtime.max(snapshot.event.downtime));
    let (setup, state) = (&*snapshot.setup, snapshot.state());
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
        players: Seat::BOTH.map(|at| snapshot.player(at).into()).into(),
        time_control: setup.time_control.map(|control| proto::TimeControl {
            initial: Some(duration(control.initial)),
            increment: Some(duration(control.increment)),
            delay: Some(duration(control.delay)),
        }),
        clock: setup.time_left(&snapshot.event).map(|left| proto::Clock {
            remaining: left.map(duration).into(),
            flag_time: snapshot.flag_time().map(deadline),
        }),
        draw_offer: state.draw_offer.map(seat),
        claimable_draw: state.claimable_draw.map_or("", |reason| reason.name()).into(),
        values_at_risk: seats_at_risk.map(|at| snapshot.game.value_at_risk(at).into()).collect(),
        dice_secret_hash: in_hex(secret_hash).unwrap_or_default(),
        dice_secret: in_hex(revealed_secret).unwrap_or_default(),
        move_count: state.move_count(),
        create_time: Some(timestamp(setup.create_time)),
        update_time: Some(timestamp(snapshot.event.time)),
        start_position: setup.start_position.clone(),
        last_move: snapshot.event.last_move().cloned().map(Into::into),
        takeback_offer: state.takeback_offer.map(seat),
        expire_time: snapshot.expire_time().map(deadline),
        finished_game: finished_game(setup, &snapshot.event),
        auto_pass: setup.auto_pass,
        forbid_takebacks: setup.forbid_takebacks,
    }
}

impl From<&Player> for proto::Player {
    fn from(player: &Player) -> proto::Player {
        let (bot_level, bot) = match player.bot.clone() {
            Some(Bot::Level(level)) => (level as i32, String::new()),
            Some(Bot::Named(name)) => (0, name),
            None => Default::default(),
        };
        proto::Player {
            name: player.name.clone().unwrap_or_default(),
            bot_level,
            bot,
            open: player.open,
            id: player.id.map(|id| id.to_string()).unwrap_or_default(),
        }
    }
}

fn finished_game(setup: &GameSetup, event: &Event) -> Option<proto::FinishedGame> {
    let finished = event.state.finished_game.as_ref()?;
    Some(proto::FinishedGame {
        winner: seat(finished.winner),
        points: finished.points.into(),
        reason: finished.reason.name().into(),
        board: setup.final_board(finished, event).ok().map(Into::into),
    })
}

impl From<EventKind> for proto::EventKind {
    fn from(kind: EventKind) -> proto::EventKind {
        match kind {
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
            EventKind::Joined => proto::EventKind::Joined,
            EventKind::TakebackOffered => proto::EventKind::TakebackOffered,
            EventKind::TakebackAccepted => proto::EventKind::TakebackAccepted,
            EventKind::TakebackDeclined => proto::EventKind::TakebackDeclined,
            EventKind::Resumed => proto::EventKind::Resumed,
            EventKind::Adjudicated => proto::EventKind::Adjudicated,
            EventKind::TokenReplaced => proto::EventKind::TokenReplaced,
        }
    }
}

pub fn event(setup: &GameSetup, event: &Event) -> proto::Event {
    let may_end_a_game = matches!(event.kind, EventKind::Moved | EventKind::Resigned);
    proto::Event {
        version: event.version,
        kind: proto::EventKind::from(event.kind).into(),
        event_time: Some(timestamp(event.time)),
        seat: event.seat.map(seat),
        r#move: event.played.clone().map(Into::into),
        value: event.value.map(Into::into),
        rolls: event.rolls.iter().map(|dice| roll(dice)).collect(),
        position: event.state.position.clone(),
        game: None,
        move_count: event.state.move_count(),
        finished_game: may_end_a_game.then(|| finished_game(setup, event)).flatten(),
        automatic: event.automatic,
        from_record: event.from_record,
    }
}

fn deletion(version: i32) -> proto::Event {
    let (kind, event_time) = (proto::EventKind::Deleted.into(), Some(timestamp(time::now())));
    proto::Event { version, kind, event_time, ..Default::default() }
}

pub fn update(update: Update, downtime: Millis) -> proto::WatchGameResponse {
    let content = match update {
        Update::Snapshot(snapshot) => Content::Snapshot(game(&snapshot, downtime)),
        Update::Event(snapshot) => {
            let game = Some(game(&snapshot, downtime));
            Content::Event(proto::Event { game, ..event(&snapshot.setup, &snapshot.event) })
        }
        Update::Heartbeat { version } => Content::Heartbeat(proto::Heartbeat { version }),
        Update::Deleted { version } => Content::Event(deletion(version)),
    };
    let server_time = Some(timestamp(time::now()));
    proto::WatchGameResponse { content: Some(content), server_time }
}

pub async fn player_update(
    update: PlayerUpdate,
    downtime: Millis,
) -> Result<proto::WatchGamesResponse> {
    let mut message = proto::WatchGamesResponse::default();
    let cursor = match update {
        PlayerUpdate::Heartbeat { cursor } => Some(cursor),
        PlayerUpdate::Deleted { cursor, game_id, version } => {
            (message.game_id, message.event) = (game_id.to_string(), Some(deletion(version)));
            Some(cursor)
        }
        PlayerUpdate::Game { cursor, snapshot, seat: own, is_to_move } => {
            message.game_id = snapshot.id.to_string();
            message.game = Some(game(&snapshot, downtime));
            message.event = cursor.map(|_| event(&snapshot.setup, &snapshot.event));
            message.seat = Some(seat(own));
            if is_to_move {
                message.legal_moves = workers::run(move || legal_moves(&snapshot.game, "")).await?;
            }
            cursor
        }
    };
    message.cursor = cursor.map(|number| number.to_string()).unwrap_or_default();
    message.server_time = Some(timestamp(time::now()));
    Ok(message)
}
