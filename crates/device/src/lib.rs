//! Running the kernels on a GPU or on the CPU's threads, in memory that belongs to the caller.
//!
//! This crate is internal. Its users see `Batch(..., device=...)` in Python.

#![expect(unsafe_code, reason = "the memory is another library's, and known only by address")]

mod cuda;
mod faults;

use boardhouse_batch::{Dtype, Illegal, Schedule, Settings, Workers};
use boardhouse_catalog::{BatchBuilder, ByFamily, Kind, Spec, by_family};
use boardhouse_core::{Error, Playable, Poll, Result, State, Stepping};
pub use boardhouse_kernels::TreeSettings;
use boardhouse_kernels::jobs::{self, ALIGNMENT, Games, Job, MOST_FRAME_BYTES};
pub use boardhouse_kernels::jobs::{Float, SearchJob, SearchTask, StepJob, StepTask};

use crate::cuda::Module;

/// The kernels of one batch, and what they need to know of it.
pub struct Kernels {
    spec: Spec,
    settings: Settings,
    constants: ByFamily<AllConstants>,
    /// Without its addresses.
    games: Games,
    /// Of the starts and of their actions among the constants, and the end of those.
    offsets: [usize; 3],
    workers: Workers,
    module: Option<Module>,
}

// SAFETY: the addresses in `games` are null.
unsafe impl Send for Kernels {}
// SAFETY: the same.
unsafe impl Sync for Kernels {}

/// What is copied to the device.
#[derive(Clone, Debug)]
struct Constants<R: Playable> {
    rules: R,
    schedule: Schedule<R>,
}

struct AllConstants;

impl Kind for AllConstants {
    type Of<R: Playable> = Constants<R>;
}

impl Kernels {
    /// Checks a batch's choices. The kernels run on the CPU until they are [loaded](Kernels::load).
    pub fn new(builder: &BatchBuilder) -> Result<Kernels> {
        let (spec, mut settings) = builder.settle()?;
        let lacks = [("packed", settings.packed), ("dtype", settings.dtype != Dtype::Uint8)];
        if let Some((name, _)) = lacks.iter().find(|(_, is_asked_for)| *is_asked_for) {
            return Err(Error::Argument(format!("a batch on a device has no setting {name}")));
        }
        let constants: ByFamily<AllConstants> = by_family!(spec.rules(), rules, wrap => {
            wrap!(Constants { schedule: Schedule::new(rules, &settings)?, rules: rules.clone() })
        });
        let (games, offsets) = by_family!(&constants, constants => constants.lay_out())?;
        (settings.positions, settings.first_actions) = Default::default();
        let workers = Workers::new(settings.threads)?;
        Ok(Kernels { spec, settings, constants, games, offsets, workers, module: None })
    }

    /// Runs them on the CUDA device with this number from now on.
    pub fn load(&mut self, ordinal: i32) -> Result<()> {
        self.module = Some(Module::load(self.spec.rules(), ordinal)?);
        Ok(())
    }

    /// The variant and its options.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// How the batch runs, without its positions.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the actions of a step are checked before any game changes.
    pub fn checks_actions(&self) -> bool {
        self.settings.illegal == Illegal::Raise
    }

    /// The most legal actions that a position may have.
    pub fn most_actions(&self) -> usize {
        by_family!(self.spec.rules(), rules => rules.most_actions())
    }

    /// The memory of one row.
    pub fn row_bytes(&self) -> usize {
        self.games.row_bytes
    }

    /// The memory of one tree.
    pub fn tree_bytes(&self, settings: &TreeSettings) -> usize {
        by_family!(self.spec.rules(), rules => jobs::tree_bytes(rules, settings))
    }

    /// The memory of the rules and the starts.
    pub fn constant_bytes(&self) -> usize {
        self.offsets[2]
    }

    /// Writes the rules and the starts, to be copied to the device.
    ///
    /// # Safety
    /// `to` is in the host's memory, is aligned to 16, and has [`Kernels::constant_bytes`].
    pub unsafe fn write_constants(&self, to: *mut u8) {
        // SAFETY: the offsets are aligned, and leave room for each part.
        by_family!(&self.constants, constants => unsafe { constants.write(to, self.offsets) });
    }

    /// What a job must know of the batch whose constants, rows and faults lie at these addresses.
    pub fn games(&self, [constants, rows, faults]: [usize; 3]) -> Games {
        Games {
            rules: constants as _,
            starts: (constants + self.offsets[0]) as _,
            first_actions: (constants + self.offsets[1]) as _,
            rows: rows as _,
            faults: faults as _,
            ..self.games
        }
    }

    /// Runs a job for every row. On a GPU that only adds it to a `stream`.
    ///
    /// # Safety
    /// The job has [these games](Kernels::games), and is as [`Job::run`] requires.
    pub unsafe fn launch<J: Job>(&self, job: &J, stream: usize) -> Result<()> {
        // SAFETY: the caller vouches for the job.
        unsafe {
            match &self.module {
                Some(module) => module.launch(job, stream),
                None => {
                    by_family!(&self.constants, it => it.run_on_threads(job, &self.workers));
                    Ok(())
                }
            }
        }
    }
}

impl<R: Playable> Constants<R> {
    /// The games without their addresses, and the offsets, unless a start is beyond a bound.
    fn lay_out(&self) -> Result<(Games, [usize; 3])> {
        let Schedule { settings, starts, first_actions } = &self.schedule;
        let (rules, mut poll) = (&*self.rules.flat(), Poll::new(&self.rules));
        assert!(settings.frame <= MOST_FRAME_BYTES && align_of::<R::Flat>() <= ALIGNMENT);
        for (index, start) in starts.iter().enumerate() {
            poll.count(1)?;
            let check = |state: &mut State<R::Flat>| {
                let is_beyond = state.take_overflow()
                    || state.actions().len() > rules.most_actions()
                    || state.keys().len() > rules.most_keys();
                if is_beyond { Err(faults::overflow(rules, "the position", index)) } else { Ok(()) }
            };
            let mut state = State::new(rules, start.position);
            check(&mut state)?;
            for &action in &first_actions[start.actions[0]..start.actions[1]] {
                state.advance(rules, action);
                check(&mut state)?;
            }
        }
        let of_starts = size_of::<R::Flat>().next_multiple_of(ALIGNMENT);
        let of_actions = of_starts + size_of_val(&starts[..]);
        let games = Games {
            settings: *settings,
            rules: std::ptr::null(),
            starts: std::ptr::null(),
            start_count: starts.len(),
            first_actions: std::ptr::null(),
            first_action_count: first_actions.len(),
            rows: std::ptr::null_mut(),
            row_bytes: jobs::row_bytes(rules, settings.history),
            faults: std::ptr::null_mut(),
        };
        Ok((games, [of_starts, of_actions, of_actions + size_of_val(&first_actions[..])]))
    }

    unsafe fn write(&self, to: *mut u8, [of_starts, of_actions, _]: [usize; 3]) {
        let Schedule { starts, first_actions, .. } = &self.schedule;
        // SAFETY: as in `write_constants`.
        unsafe {
            std::ptr::copy(&raw const *self.rules.flat(), to.cast(), 1);
            std::ptr::copy(starts.as_ptr(), to.add(of_starts).cast(), starts.len());
            std::ptr::copy(first_actions.as_ptr(), to.add(of_actions).cast(), first_actions.len());
        }
    }

    unsafe fn run_on_threads<J: Job>(&self, job: &J, workers: &Workers) {
        const FEWEST_ROWS: usize = 64;
        struct Shared<'a, J>(&'a J);
        // SAFETY: a job only holds addresses, and each row's part of them is used by one thread.
        unsafe impl<J> Sync for Shared<'_, J> {}

        let (size, job) = (job.games().settings.size, &Shared(job));
        let per_task = workers.items_per_task(size, FEWEST_ROWS);
        workers.for_each_by_shares((0..size).step_by(per_task), move |first| {
            for row in first..size.min(first + per_task) {
                // SAFETY: each row is in one task, and the caller vouches for the rest.
                unsafe { { job }.0.run::<R::Flat>(row) }
            }
        });
    }
}
