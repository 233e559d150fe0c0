//! A hosted game as a record in its family's format.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use boardhouse::Seat;
use boardhouse::records::Annotation;

use crate::failure::Result;
use crate::game::{Event, GameSetup, Player, Snapshot, TimeControl, standing};
use crate::proto;
use crate::time::Millis;

/// Writes the game from all its events. The id stays out, since it lets anybody watch.
pub fn record(
    snapshot: &Snapshot,
    history: &[Event],
    given_tags: &BTreeMap<String, String>,
) -> Result<proto::ExportGameResponse> {
    let setup = &*snapshot.setup;
    let game = snapshot.replay(history)?;
    let format = game.spec().variant().record_extension();
    let date_tag = if format == "mat" { "EventDate" } else { "Date" };
    let mut tags = vec![(date_tag, date(setup.create_time))];
    for seat in Seat::BOTH {
        tags.extend(name(snapshot.player(seat)).map(|name| (game.player_tag(seat), name)));
    }
    tags.extend(setup.time_control.and_then(time_control).map(|text| ("TimeControl", text)));
    tags.extend(given_tags.iter().map(|(tag, value)| (tag.as_str(), value.clone())));
    let tags: Vec<_> = tags.iter().map(|(tag, value)| (*tag, value.as_str())).collect();
    let record = game.record(&tags)?.with_annotations(&clock_comments(setup, history))?;
    Ok(proto::ExportGameResponse { text: record.to_string(), format: format.into() })
}

/// What the mover had left after each move that was played on this server's clock.
fn clock_comments(setup: &GameSetup, history: &[Event]) -> Vec<Annotation> {
    let moves = standing(history).into_iter().filter(|event| event.played.is_some());
    let annotate = |(index, event): (usize, &Event)| {
        let left = setup.time_left(event)?[event.seat?] / 1000;
        let comment = format!("[%clk {}:{:02}:{:02}]", left / 3600, left / 60 % 60, left % 60);
        Some(Annotation { index, comment, nags: Vec::new() })
    };
    moves.enumerate().filter(|(_, event)| !event.from_record).filter_map(annotate).collect()
}

fn name(player: &Player) -> Option<String> {
    player.name.clone().or_else(|| player.bot.as_ref().map(ToString::to_string))
}

/// The day in UTC, as `2025.01.31`.
fn date(moment: Millis) -> String {
    let moment = SystemTime::UNIX_EPOCH + Duration::from_millis(moment.unsigned_abs());
    humantime::format_rfc3339(moment).to_string()[.."yyyy-mm-dd".len()].replace('-', ".")
}

/// PGN's form, which has whole seconds and no word for a delay.
fn time_control(control: TimeControl) -> Option<String> {
    let TimeControl { initial, increment, delay } = control;
    (delay == 0 && initial % 1000 == 0 && increment % 1000 == 0)
        .then(|| format!("{}+{}", initial / 1000, increment / 1000))
}
