//! Records as arrays to learn from.

use std::mem::MaybeUninit;
use std::sync::Arc;

use boardhouse_batch::Workers;
use boardhouse_core::{Playable, Poll};
use boardhouse_records::{Choice, TrainingRows};

use super::{Record, RecordError};
use crate::{Action, ByFamily, Error, Kind, Result, Seat, Spec};

/// The most bytes of observations and masks in one batch.
const MAX_BATCH_BYTES: usize = 8 << 30;
/// Fewer rows are written sooner than a thread wakes.
const FEWEST_SHARED_ROWS: usize = 256;
const HAS_ROOM: &str = "the arrays have as many rows";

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
/// An error among the records is passed on, and the batches go on after it. An interruption is an
/// error too, and loses the rows of one batch.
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
        workers: Workers::new(None)?,
        records_seen: 0,
        spec: None,
        waiting: Vec::new(),
        rows_waiting: 0,
    })
}

/// The iterator that [`training_batches`] makes.
#[derive(Debug)]
pub struct TrainingBatches<I> {
    records: I,
    size: usize,
    workers: Workers,
    records_seen: usize,
    spec: Option<Spec>,
    /// The games of the next batch. The last may have rows for later ones too.
    waiting: Vec<Waiting>,
    rows_waiting: usize,
}

/// A game with rows that are in no batch yet.
#[derive(Debug)]
struct Waiting {
    record: Arc<Record>,
    number: usize,
    rows_left: usize,
    /// Begun by the thread that writes the first of them.
    rows: Option<ByFamily<Rows>>,
}

/// The place of one game's rows in a batch.
struct Share<'a> {
    game: &'a mut Waiting,
    observation: &'a mut [MaybeUninit<u8>],
    action_mask: &'a mut [MaybeUninit<bool>],
    choices: &'a mut [Choice],
}

impl<I, T, E> Iterator for TrainingBatches<I>
where
    I: Iterator<Item = Result<T, E>>,
    T: Into<Arc<Record>>,
    E: From<RecordError>,
{
    type Item = Result<TrainingBatch, E>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.rows_waiting < self.size {
            let Some(record) = self.records.next() else { break };
            if let Err(error) = record.and_then(|record| Ok(self.add(record.into())?)) {
                return Some(Err(error));
            }
        }
        let first = Arc::clone(&self.waiting.first()?.record);
        Some(self.take_batch(self.spec.clone()?).map_err(|interruption| {
            self.waiting.clear();
            self.rows_waiting = 0;
            RecordError::new(first.line(), interruption).in_file(&first.file).into()
        }))
    }
}

impl<I> TrainingBatches<I> {
    /// How many threads write the rows, the caller's included; by default one for each core. The
    /// batches do not depend on it.
    pub fn threads(self, threads: usize) -> Result<TrainingBatches<I>> {
        Ok(TrainingBatches { workers: Workers::new(Some(threads))?, ..self })
    }

    fn add(&mut self, record: Arc<Record>) -> Result<(), RecordError> {
        self.records_seen += 1;
        let refuse = |cause| Err(RecordError::new(record.line(), cause).in_file(&record.file));
        let layout = |spec: &Spec| {
            let (id, shape) = (spec.variant().id(), spec.observation_shape());
            format!("{id} with {} actions and observations of {shape:?}", spec.num_actions())
        };
        let spec = self.spec.get_or_insert_with(|| record.spec().clone());
        if spec != record.spec() && layout(spec) != layout(record.spec()) {
            let (first, this) = (layout(spec), layout(record.spec()));
            return refuse(format!("this game is {this}, but the batch is {first}"));
        }
        if self.size > MAX_BATCH_BYTES / (spec.observation_len() + spec.num_actions()) {
            let limit = MAX_BATCH_BYTES >> 30;
            return refuse(format!("a batch of {} such rows is over {limit} GiB", self.size));
        }
        let rows_left = by_family!(&*record.inner, record => record.count_rows());
        if rows_left > 0 {
            self.rows_waiting += rows_left;
            self.waiting.push(Waiting {
                record,
                number: self.records_seen - 1,
                rows_left,
                rows: None,
            });
        }
        Ok(())
    }

    #[expect(unsafe_code, reason = "zeroing the arrays is half of the work, so the threads do it")]
    fn take_batch(&mut self, spec: Spec) -> Result<TrainingBatch> {
        let size = self.size.min(self.rows_waiting);
        let (seen, actions) = (spec.observation_len(), spec.num_actions());
        let mut observation = Box::new_uninit_slice(size * seen);
        let mut action_mask = Box::new_uninit_slice(size * actions);
        let mut choices = vec![Choice { seat: Seat::Zero, action: 0, ply: 0 }; size];
        let mut rest = (&mut observation[..], &mut action_mask[..], &mut choices[..]);
        let (mut shares, mut game, mut returns) = (Vec::new(), Vec::new(), Vec::new());
        for waiting in &mut self.waiting {
            let rows = waiting.rows_left.min(rest.2.len());
            waiting.rows_left -= rows;
            game.resize(game.len() + rows, waiting.number);
            returns.resize(game.len(), waiting.record.returns());
            shares.push(Share {
                game: waiting,
                observation: rest.0.split_off_mut(..rows * seen).expect(HAS_ROOM),
                action_mask: rest.1.split_off_mut(..rows * actions).expect(HAS_ROOM),
                choices: rest.2.split_off_mut(..rows).expect(HAS_ROOM),
            });
        }
        assert_eq!(game.len(), size, "the games have the rows that were counted");
        if size < FEWEST_SHARED_ROWS {
            shares.into_iter().try_for_each(Share::write)?;
        } else {
            self.workers.try_for_each(shares.into_iter(), Share::write)?;
        }
        self.waiting.retain(|game| game.rows_left > 0);
        self.rows_waiting -= size;
        let gain = |(it, returns): (&Choice, Option<[i32; 2]>)| {
            returns.map_or(f32::NAN, |returns| returns[it.seat] as f32)
        };
        Ok(TrainingBatch {
            spec,
            // SAFETY: the shares cover every row, and each has been written whole.
            observation: unsafe { observation.assume_init() }.into(),
            // SAFETY: the same.
            action_mask: unsafe { action_mask.assume_init() }.into(),
            action: choices.iter().map(|it| it.action).collect(),
            seat: choices.iter().map(|it| it.seat).collect(),
            final_return: choices.iter().zip(returns).map(gain).collect(),
            game,
            ply: choices.iter().map(|it| it.ply).collect(),
        })
    }
}

impl Share<'_> {
    fn write(self) -> Result<()> {
        let Waiting { record, rows, rows_left, .. } = self.game;
        let mut begun = rows.take().unwrap_or_else(
            || by_family!(&*record.inner, record, wrap => wrap!(Box::new(TrainingRows::new(record)))),
        );
        let spec = record.spec();
        let mut poll = by_family!(spec.rules(), rules => Poll::new(rules));
        let observations = self.observation.chunks_exact_mut(spec.observation_len());
        let masks = self.action_mask.chunks_exact_mut(spec.num_actions());
        by_family!(&mut begun, rows => for ((seen, mask), choice) in observations.zip(masks).zip(self.choices) {
            poll.count(1)?;
            *choice = rows.next_row(zeroed(seen), zeroed(mask)).expect("its rows were counted");
        });
        *rows = (*rows_left > 0).then_some(begun);
        Ok(())
    }
}

#[expect(unsafe_code, reason = "`write_filled` is not stable")]
fn zeroed<T: Copy + Default>(room: &mut [MaybeUninit<T>]) -> &mut [T] {
    room.fill(MaybeUninit::new(T::default()));
    // SAFETY: every item has just been written.
    unsafe { room.assume_init_mut() }
}

struct Rows;

impl Kind for Rows {
    type Of<R: Playable> = Box<TrainingRows<R>>;
}
