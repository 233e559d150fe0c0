//! Records as arrays to learn from.

use boardhouse_core::Playable;
use boardhouse_records::TrainingRows;

use super::{Record, RecordError};
use crate::{Action, ByFamily, Error, Kind, Result, Seat, Spec};

/// The most bytes of observations and masks in one batch.
const MAX_BATCH_BYTES: usize = 8 << 30;

/// One row for each action that was taken in the main lines of some records.
#[derive(Clone, Debug)]
pub struct TrainingBatch {
    /// The variant and options of the first record, which give the rows their shape.
    pub spec: Spec,
    /// What the seat to act saw, row after row.
    pub observation: Vec<u8>,
    /// Which actions were legal, row after row.
    pub action_mask: Vec<bool>,
    /// The action that it took.
    pub action: Vec<Action>,
    /// That seat.
    pub seat: Vec<Seat>,
    /// What that seat gained in the end; NaN if the record has no result.
    pub final_return: Vec<f32>,
    /// Which of the records the row is from, counted from 0.
    pub game: Vec<usize>,
    /// Which of that record's moves the action belongs to, counted from 0.
    pub ply: Vec<usize>,
}

/// Turns records of one variant into batches of `size` rows. Only the last may be smaller.
///
/// An error among the records is passed on, and the batches go on after it.
pub fn training_batches<I: IntoIterator>(
    records: I,
    size: usize,
) -> Result<TrainingBatches<I::IntoIter>> {
    if size == 0 {
        return Err(Error::Argument("a batch has at least one row".into()));
    }
    Ok(TrainingBatches {
        records: records.into_iter(),
        size,
        records_seen: 0,
        spec: None,
        rows: None,
        batch: None,
    })
}

/// The iterator that [`training_batches`] makes.
#[derive(Debug)]
pub struct TrainingBatches<I> {
    records: I,
    size: usize,
    records_seen: usize,
    spec: Option<Spec>,
    /// What is left of the current record, and its returns.
    rows: Option<(ByFamily<Rows>, [f32; 2])>,
    batch: Option<TrainingBatch>,
}

impl<I, E> Iterator for TrainingBatches<I>
where
    I: Iterator<Item = Result<Record, E>>,
    E: From<RecordError>,
{
    type Item = Result<TrainingBatch, E>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let (Some((rows, returns)), Some(spec)) = (&mut self.rows, &self.spec) {
                let batch = self.batch.get_or_insert_with(|| TrainingBatch::new(spec, self.size));
                by_family!(rows, rows => while batch.action.len() < self.size
                    && let Some((seat, action)) =
                        rows.next_row(&mut batch.observation, &mut batch.action_mask)
                {
                    batch.action.push(action);
                    batch.seat.push(seat);
                    batch.final_return.push(returns[seat]);
                    batch.game.push(self.records_seen - 1);
                    batch.ply.push(rows.ply());
                });
                if batch.action.len() == self.size {
                    return self.batch.take().map(Ok);
                }
                self.rows = None;
            }
            let Some(record) = self.records.next() else {
                return self.batch.take().filter(|batch| !batch.action.is_empty()).map(Ok);
            };
            if let Err(error) = record.and_then(|record| Ok(self.begin(&record)?)) {
                return Some(Err(error));
            }
        }
    }
}

impl<I> TrainingBatches<I> {
    fn begin(&mut self, record: &Record) -> Result<(), RecordError> {
        self.records_seen += 1;
        let refuse = |cause| Err(RecordError::new(record.line(), cause).in_file(&record.file));
        let layout = |spec: &Spec| {
            let (id, shape) = (spec.variant().id(), spec.observation_shape());
            format!("{id} with {} actions and observations of {shape:?}", spec.num_actions())
        };
        let spec = self.spec.get_or_insert_with(|| record.spec().clone());
        let (first, this) = (layout(spec), layout(record.spec()));
        if first != this {
            return refuse(format!("this game is {this}, but the batch is {first}"));
        }
        if self.size > MAX_BATCH_BYTES / (spec.observation_len() + spec.num_actions()) {
            let limit = MAX_BATCH_BYTES >> 30;
            return refuse(format!("a batch of {} such rows is over {limit} GiB", self.size));
        }
        let returns = record.returns().map_or([f32::NAN; 2], |returns| returns.map(|n| n as f32));
        let rows = by_family!(&record.inner, record, wrap => wrap!(TrainingRows::new(record)));
        self.rows = Some((rows, returns));
        Ok(())
    }
}

impl TrainingBatch {
    fn new(spec: &Spec, size: usize) -> TrainingBatch {
        const ROWS_RESERVED: usize = 1 << 14;
        let rows = size.min(ROWS_RESERVED);
        TrainingBatch {
            spec: spec.clone(),
            observation: Vec::with_capacity(rows * spec.observation_len()),
            action_mask: Vec::with_capacity(rows * spec.num_actions()),
            action: Vec::with_capacity(rows),
            seat: Vec::with_capacity(rows),
            final_return: Vec::with_capacity(rows),
            game: Vec::with_capacity(rows),
            ply: Vec::with_capacity(rows),
        }
    }
}

struct Rows;

impl Kind for Rows {
    type Of<R: Playable> = TrainingRows<R>;
}
