//! ReadRecord and ListRecords.

use std::time::{Duration, Instant};

use boardhouse::Error;
use boardhouse::records::{ReadOptions, Record, RecordError, Records};

use super::record_steps::RecordSteps;
use crate::failure::{Failure, Result};
use crate::proto;

/// A packed file can hold far more than its size suggests.
const MAX_TIME: Duration = Duration::from_secs(5);
/// These keep a list below the 4 MiB that gRPC clients accept.
const MAX_LISTED: usize = 5000;
const MAX_TAG_BYTES: usize = 100;
const MAX_ERROR_BYTES: usize = 400;

pub fn read(request: proto::ReadRecordRequest) -> Result<proto::ReadRecordResponse> {
    in_time(|| find(&request))
}

pub fn list(request: proto::ListRecordsRequest) -> Result<proto::ListRecordsResponse> {
    in_time(|| {
        let mut records = records(&request.content, &request.variant)?;
        let listed = records.by_ref().take(MAX_LISTED).map(summary).collect();
        Ok(proto::ListRecordsResponse { records: listed, has_more: records.next().is_some() })
    })
}

fn in_time<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let deadline = Instant::now() + MAX_TIME;
    boardhouse::interruptible(|| Instant::now() > deadline, || Ok(work()))
        .map_err(|_| Error::Limit(format!("the file takes over {MAX_TIME:?} to read")))?
}

fn records<'a>(content: &'a [u8], variant: &str) -> Result<Records<'a>> {
    let options = match variant.trim() {
        "" => ReadOptions::new(),
        name => ReadOptions::new().variant(name)?,
    };
    // Other calls share the cores.
    Ok(options.threads(1)?.read(content, "record"))
}

fn cause(error: &RecordError) -> String {
    format!("line {}: {}", error.line, error.cause)
}

fn summary(record: Result<Record, RecordError>) -> proto::RecordSummary {
    let cut = |text: &str, bytes| text[..text.floor_char_boundary(bytes)].to_owned();
    let tag = |text: Option<&str>| cut(text.unwrap_or_default(), MAX_TAG_BYTES);
    match record {
        Ok(record) => proto::RecordSummary {
            error: String::new(),
            players: record.players().map(tag).into(),
            event: tag(record.tag("Event")),
            date: tag(record.tag("Date")),
            result: record.result().into(),
        },
        Err(error) => proto::RecordSummary {
            error: cut(&cause(&error), MAX_ERROR_BYTES),
            ..Default::default()
        },
    }
}

fn find(request: &proto::ReadRecordRequest) -> Result<proto::ReadRecordResponse> {
    let index = usize::try_from(request.index)
        .map_err(|_| Failure::bad_argument("index cannot be negative"))?;
    let mut records = records(&request.content, &request.variant)?;
    let record = match records.nth(index) {
        Some(Ok(record)) => record,
        Some(Err(error)) => return Err(Failure::bad_argument(cause(&error))),
        None if index == 0 => return Err(Failure::bad_argument("there is no game in the file")),
        None => return Err(Failure::bad_argument(format!("no game has the index {index}"))),
    };
    let steps = RecordSteps::of(&record, request.include_variations)?;
    let options = record.spec().options().into_iter();
    Ok(proto::ReadRecordResponse {
        variant: record.spec().variant().id().into(),
        options: options.map(|(name, value)| (name.into(), value.to_string())).collect(),
        tags: record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect(),
        players: record.players().map(|name| name.unwrap_or_default().to_owned()).into(),
        steps: steps.main_line,
        variations: steps.variations,
        outcome: outcome(&record),
        text: record.to_string(),
        format: record.extension().into(),
        has_next: records.next().is_some(),
    })
}

fn outcome(record: &Record) -> Option<proto::Outcome> {
    let returns = record.returns()?;
    let played = record.replay().outcome().filter(|outcome| outcome.returns() == returns);
    Some(played.map(Into::into).unwrap_or_else(|| proto::Outcome {
        winner: (0..).zip(returns).find(|&(_, gain)| gain > 0).map(|(seat, _)| seat),
        returns: returns.into(),
        reason: String::new(),
    }))
}
