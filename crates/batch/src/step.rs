use boardhouse_core::{Error, Outcome, Result, Seat, interrupt};

use crate::Dtype;
use crate::writer::Writer;

/// Observations end to end, in the batch's number type.
#[derive(Clone, Debug, PartialEq)]
pub enum Observations {
    /// Bytes.
    Uint8(Vec<u8>),
    /// Single-precision floats.
    Float32(Vec<f32>),
}

impl Observations {
    /// Their number type.
    pub fn dtype(&self) -> Dtype {
        if let Observations::Uint8(_) = self { Dtype::Uint8 } else { Dtype::Float32 }
    }

    /// Byte observations as `dtype`.
    #[doc(hidden)]
    pub fn from_bytes(bytes: Vec<u8>, dtype: Dtype) -> Observations {
        match dtype {
            Dtype::Uint8 => Observations::Uint8(bytes),
            Dtype::Float32 => Observations::Float32(bytes.into_iter().map(f32::from).collect()),
        }
    }
}

/// The arrays of a batch after a step, each flattened, with the row as the first index.
///
/// A game that ends restarts in the same step: `rewards`, `terminated`, `truncated` and `endings`
/// describe the old game, and the rest the new one.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// What the seat to act sees.
    pub observation: Observations,
    /// For each action, whether it is legal. It is empty if the batch is packed.
    pub action_mask: Vec<bool>,
    /// If the batch is packed: a bit for each action, lowest first, in whole bytes for each row.
    pub packed_mask: Vec<u8>,
    /// The seat to act.
    pub seat: Vec<i8>,
    /// The returns of games that have just ended, by seat; zero elsewhere.
    pub rewards: Vec<[f32; 2]>,
    /// Whether a rule has just ended the game.
    pub terminated: Vec<bool>,
    /// Whether the step cap has just cut the game short.
    pub truncated: Vec<bool>,
    /// The games that have just ended or been cut short, by row.
    pub endings: Vec<Ending>,
}

/// The last state of a game whose row has restarted.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// Its row.
    pub row: usize,
    /// How it ended, unless it was cut short.
    pub outcome: Option<Outcome>,
    /// Who was to act, if it was cut short.
    pub seat: Option<Seat>,
    /// Seat 0's last observation, then seat 1's.
    pub observations: Vec<u8>,
}

/// The sizes of one row of a [`Step`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowSize {
    pub observation: usize,
    pub action_mask: usize,
    pub packed_mask: usize,
}

impl Step {
    /// Arrays without rows.
    #[doc(hidden)]
    pub fn empty() -> Step {
        Step {
            observation: Observations::Uint8(Vec::new()),
            action_mask: Vec::new(),
            packed_mask: Vec::new(),
            seat: Vec::new(),
            rewards: Vec::new(),
            terminated: Vec::new(),
            truncated: Vec::new(),
            endings: Vec::new(),
        }
    }

    /// Gives every array its length. Arrays that have it already stay where they are.
    pub(crate) fn fit(&mut self, rows: usize, size: RowSize, dtype: Dtype) -> Result<()> {
        match (&mut self.observation, dtype) {
            (Observations::Uint8(entries), Dtype::Uint8) => fit(entries, rows, size.observation)?,
            (Observations::Float32(entries), Dtype::Float32) => {
                fit(entries, rows, size.observation)?;
            }
            (other, _) => {
                *other = Observations::from_bytes(Vec::new(), dtype);
                return self.fit(rows, size, dtype);
            }
        }
        fit(&mut self.action_mask, rows, size.action_mask)?;
        fit(&mut self.packed_mask, rows, size.packed_mask)?;
        fit(&mut self.seat, rows, 1)?;
        fit(&mut self.rewards, rows, 1)?;
        fit(&mut self.terminated, rows, 1)?;
        fit(&mut self.truncated, rows, 1)
    }

    /// Makes arrays that tell of no endings tell of these.
    pub(crate) fn report(&mut self, mut endings: Vec<Ending>) {
        let mut writer = Writer::new(self, RowSize::default());
        endings.sort_unstable_by_key(|ending| ending.row);
        endings.iter().for_each(|ending| writer.report(ending.row, ending));
        self.endings = endings;
    }
}

fn fit<T: Clone + Default>(entries: &mut Vec<T>, rows: usize, per_row: usize) -> Result<()> {
    // Touching gigabytes for the first time takes seconds.
    const ENTRIES_PER_POLL: usize = 1 << 24;
    let length = rows.saturating_mul(per_row);
    entries.try_reserve_exact(length.saturating_sub(entries.len())).map_err(|_| {
        Error::Limit(format!("there is not enough memory for a batch of {rows} games"))
    })?;
    while length > entries.len() + ENTRIES_PER_POLL {
        entries.resize(entries.len() + ENTRIES_PER_POLL, T::default());
        interrupt::check()?;
    }
    entries.resize(length, T::default());
    Ok(())
}
