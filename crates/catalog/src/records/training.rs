//! Records as arrays to learn from.

use boardhouse_core::Observe;
use boardhouse_records::Fault;

use super::annotated::history;
use super::{Record, RecordError};
use crate::{Action, Error, Game, HistoryEntry, Result, Seat, Spec};

/// The most bytes of observations and masks in one batch.
const MAX_BATCH_BYTES: usize = 8 << 30;

/// One row for each action that was taken in the main lines of some records.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
        spec: None,
        cursor: None,
        batch: None,
    })
}

/// The iterator that [`training_batches`] makes.
#[derive(Debug)]
pub struct TrainingBatches<I> {
    records: I,
    size: usize,
    spec: Option<Spec>,
    cursor: Option<Cursor>,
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
            if let (Some(cursor), Some(spec)) = (&mut self.cursor, &self.spec) {
                let batch = self.batch.get_or_insert_with(|| TrainingBatch::new(spec, self.size));
                cursor.fill(batch, self.size).expect("the game has been played before");
                if batch.action.len() == self.size {
                    return self.batch.take().map(Ok);
                }
                self.cursor = None;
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
        let refuse = |cause| Err(RecordError::new(&record.file, Fault::new(record.line, cause)));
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
        let entries = history(&record.game).into_iter();
        let (game, actions) = (record.game.restart(), Default::default());
        self.cursor = Some(Cursor { game, entries, actions, returns });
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
        }
    }
}

/// A place in a record, so that a long one may span many batches.
#[derive(Debug)]
struct Cursor {
    game: Game,
    entries: std::vec::IntoIter<HistoryEntry>,
    /// The rest of the current move.
    actions: std::vec::IntoIter<Action>,
    returns: [f32; 2],
}

impl Cursor {
    /// Adds rows until the batch has `size` or the record ends.
    fn fill(&mut self, batch: &mut TrainingBatch, size: usize) -> Result<()> {
        let (observation_len, num_actions) =
            (batch.spec.observation_len(), batch.spec.num_actions());
        by_family!(&mut self.game.inner, game => while batch.action.len() < size {
            let Some(action) = self.actions.next() else {
                let Some(entry) = self.entries.next() else { break };
                if game.outcome().is_some() {
                    game.play_on()?;
                }
                match entry {
                    HistoryEntry::Move { actions, .. } if actions.is_empty() => game.play_null_move()?,
                    HistoryEntry::Move { actions, .. } => self.actions = actions.into_iter(),
                    HistoryEntry::Roll { dice } => game.roll(&dice)?,
                    HistoryEntry::Resignation { seat, value } => game.resign(seat, value)?,
                    _ => {}
                }
                continue;
            };
            let (seat, state, row) = (game.seat_to_act()?, game.state(), batch.action.len());
            batch.observation.resize((row + 1) * observation_len, 0);
            let observation = &mut batch.observation[row * observation_len..];
            game.rules().observe(state.position(), seat, state.occurrences(), observation);
            batch.action_mask.resize((row + 1) * num_actions, false);
            for &legal in state.actions() {
                batch.action_mask[row * num_actions + usize::from(legal)] = true;
            }
            batch.action.push(action);
            batch.seat.push(seat);
            batch.final_return.push(self.returns[seat]);
            game.play_unchecked(&[action]);
        });
        Ok(())
    }
}
