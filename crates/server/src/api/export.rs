//! A hosted game as a record in its family's format.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use boardhouse::Seat;

use crate::failure::Result;
use crate::game::{Event, Player, Snapshot, TimeControl};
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
    // Only the record knows the format, and the format decides what the date's tag is called.
    let format = snapshot.replay(&[])?.record(&[])?.extension();
    let date_tag = if format == "mat" { "EventDate" } else { "Date" };
    let mut tags = vec![(date_tag, date(setup.create_time))];
    for seat in Seat::BOTH {
        tags.extend(name(snapshot.player(seat)).map(|name| (game.player_tag(seat), name)));
    }
    tags.extend(setup.time_control.and_then(time_control).map(|text| ("TimeControl", text)));
    tags.extend(given_tags.iter().map(|(tag, value)| (tag.as_str(), value.clone())));
    let tags: Vec<_> = tags.iter().map(|(tag, value)| (*tag, value.as_str())).collect();
    let record = game.record(&tags)?;
    Ok(proto::ExportGameResponse { text: record.to_string(), format: format.into() })
}

fn name(player: &Player) -> Option<String> {
    let level = || Some(format!("boardhouse level {}", player.bot_level?.number()));
    player.name.clone().or_else(|| player.bot.clone()).or_else(level)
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
