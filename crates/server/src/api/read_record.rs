//! ReadRecord.

use std::time::{Duration, Instant};

use boardhouse::Error;
use boardhouse::records::{ReadOptions, Record};

use crate::failure::{Failure, Result};
use crate::proto;

/// A packed file can hold far more than its size suggests.
const MAX_TIME: Duration = Duration::from_secs(5);
/// Keeps the reply below the 4 MiB that gRPC clients accept.
const MAX_STEPS: usize = 10_000;

pub fn read(request: proto::ReadRecordRequest) -> Result<proto::ReadRecordResponse> {
    let deadline = Instant::now() + MAX_TIME;
    boardhouse::interruptible(|| Instant::now() > deadline, || Ok(find(&request)))
        .map_err(|_| Error::Limit(format!("the file takes over {MAX_TIME:?} to read")))?
}

fn find(request: &proto::ReadRecordRequest) -> Result<proto::ReadRecordResponse> {
    let index = usize::try_from(request.index)
        .map_err(|_| Failure::bad_argument("index cannot be negative"))?;
    let options = match request.variant.trim() {
        "" => ReadOptions::new(),
        name => ReadOptions::new().variant(name)?,
    };
    let mut records = options.read(&request.content[..], "record");
    let record = match records.nth(index) {
        Some(Ok(record)) => record,
        Some(Err(error)) => {
            return Err(Failure::bad_argument(format!("line {}: {}", error.line, error.cause)));
        }
        None if index == 0 => return Err(Failure::bad_argument("there is no game in the file")),
        None => return Err(Failure::bad_argument(format!("no game has the index {index}"))),
    };
    let options = record.spec().options().into_iter();
    Ok(proto::ReadRecordResponse {
        variant: record.spec().variant().id().into(),
        options: options.map(|(name, value)| (name.into(), value.to_string())).collect(),
        tags: record.tags().iter().cloned().collect(),
        players: record.players().map(|name| name.unwrap_or_default().to_owned()).into(),
        steps: steps(&record)?,
        outcome: outcome(&record),
        text: record.to_string(),
        format: record.extension().into(),
        has_next: records.next().is_some(),
    })
}

fn steps(record: &Record) -> Result<Vec<proto::Step>> {
    let trace = record.replay().trace(record.spec().move_notations().last().copied())?;
    if trace.len() > MAX_STEPS {
        return Err(Error::Limit(format!("the game has over {MAX_STEPS} moves")).into());
    }
    let mut steps: Vec<proto::Step> = trace.into_iter().map(Into::into).collect();
    steps[0].comment = record.comment();
    let moves = steps.iter_mut().filter(|step| step.r#move.is_some());
    for (step, annotated) in moves.zip(record.annotated_moves()?) {
        step.comment = annotated.comment;
    }
    Ok(steps)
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
