//! The events that a record gives a new game. As rows they would take a hundred times the record's
//! size, and their commit would hold up every other game's moves.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::Store;
use super::writes::json;
use crate::failure::{Failure, Result};
use crate::game::Event;
use crate::secrets::GameId;
use crate::workers;

/// Reading one event unpacks its page. Reads rely on this, so it can never grow smaller.
const EVENTS_PER_PAGE: usize = 128;

pub struct RecordPage {
    pub(super) first_version: i32,
    pub(super) events: Vec<u8>,
}

impl RecordPage {
    pub fn pack(events: &[Event]) -> Result<Vec<RecordPage>> {
        let page = |events: &[Event]| {
            let mut packer = GzEncoder::new(Vec::new(), Compression::default());
            events.iter().try_for_each(|event| writeln!(packer, "{}", json(event)))?;
            Ok(RecordPage { first_version: events[0].version, events: packer.finish()? })
        };
        events
            .chunks(EVENTS_PER_PAGE)
            .map(page)
            .collect::<io::Result<_>>()
            .map_err(Failure::internal)
    }
}

impl Store {
    /// The JSON of those of these versions that are in pages, in order.
    pub(super) async fn recorded_events(
        &self,
        id: GameId,
        versions: RangeInclusive<i32>,
    ) -> Result<Vec<String>> {
        let sql = "SELECT first_version, events FROM record_pages \
                   WHERE game_id = $1 AND first_version > $2 AND first_version <= $3 \
                   ORDER BY first_version";
        let before = versions.start() - EVENTS_PER_PAGE as i32;
        let pages = fetch_of_game!(self, (i32, Vec<u8>), sql, id, before, versions.end())?;
        workers::run_on_events(versions.clone().count(), move || {
            let mut found = Vec::new();
            for (first_version, events) in pages {
                let text = io::read_to_string(GzDecoder::new(&events[..]));
                let text = text.map_err(|cause| Failure::damaged(id, cause))?;
                let lines = (first_version..).zip(text.lines());
                let wanted = lines.filter(|(version, _)| versions.contains(version));
                found.extend(wanted.map(|(_, line)| line.to_owned()));
            }
            Ok(found)
        })
        .await
    }
}
