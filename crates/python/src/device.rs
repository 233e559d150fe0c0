//! The native half of `DeviceBatch`, which lends it the addresses of tensors.

#![expect(unsafe_code, reason = "the memory is PyTorch's, and known only by address")]

use boardhouse::Reason;
use boardhouse_device::{Float, SearchJob, SearchTask, StepJob, StepTask};
use pyo3::prelude::*;

use crate::arguments::{self, Integer};
use crate::errors::{OrRaise, in_use};
use crate::search::guided::Guided;
use crate::spec::Spec;

/// A batch's kernels. `boardhouse/_device` answers for every address that it passes.
#[pyclass(module = "boardhouse._native")]
pub struct Kernels(pub boardhouse_device::Kernels);

/// The addresses of the constants, the rows and the faults; the stream; and whether that is being
/// captured in a CUDA graph.
type Call = ([usize; 3], usize, bool);

#[pymethods]
impl Kernels {
    #[getter]
    fn spec(&self) -> Spec {
        Spec(self.0.spec().clone())
    }

    /// The size, history, most legal actions, bytes of a row, and bytes of the constants.
    #[getter]
    fn sizes(&self) -> [usize; 5] {
        let (it, settings) = (&self.0, self.0.settings());
        [settings.size, settings.history, it.most_actions(), it.row_bytes(), it.constant_bytes()]
    }

    /// The names of the reasons, by the numbers that a step gives.
    #[staticmethod]
    fn reasons() -> Vec<&'static str> {
        Reason::ALL.iter().map(|reason| reason.name()).collect()
    }

    fn load(&mut self, py: Python<'_>, ordinal: i32) -> PyResult<()> {
        py.detach(|| self.0.load(ordinal)).or_raise()
    }

    fn write_constants(&self, address: usize) {
        // SAFETY: the caller has a tensor of that size there, which PyTorch aligns.
        unsafe { self.0.write_constants(address as _) }
    }

    /// `arrays` are the actions, the chosen rows, and the outputs in the order of a `StepJob`.
    fn step(
        this: &Bound<'_, Kernels>,
        call: Call,
        task: &str,
        seed: Option<Integer>,
        arrays: [usize; 11],
    ) -> PyResult<()> {
        use StepTask::{Check, Create, Draw, Observe, Reseed, Reset, Step};
        let (games, stream, is_replayed) = call;
        let kernels = &this.try_borrow_mut().map_err(in_use("batch"))?.0;
        let names = [
            ("create", Create),
            ("reseed", Reseed),
            ("reset", Reset),
            ("observe", Observe),
            ("step", Step),
            ("draw", Draw),
        ];
        let task = arguments::choice("task", task, &names)?;
        let seed = seed.map_or(Ok(kernels.settings().seed), |seed| seed.get("seed"))?;
        let launch = |task| {
            let job = StepJob {
                games: kernels.games(games),
                task,
                is_replayed,
                seed,
                actions: arrays[0] as _,
                chosen: arrays[1] as _,
                observation: arrays[2] as _,
                action_mask: arrays[3] as _,
                seat: arrays[4] as _,
                rewards: arrays[5] as _,
                terminated: arrays[6] as _,
                truncated: arrays[7] as _,
                final_observation: arrays[8] as _,
                final_seat: arrays[9] as _,
                reason: arrays[10] as _,
            };
            // SAFETY: the caller vouches for the addresses, and the borrow keeps other threads out.
            unsafe { kernels.launch(&job, stream) }
        };
        let check = (task == Step && kernels.checks_actions()).then_some(Check);
        this.py().detach(|| check.into_iter().chain([task]).try_for_each(launch)).or_raise()
    }

    /// The bytes of a tree of this search, and its simulations.
    fn tree_size(&self, search: &Guided) -> PyResult<(usize, u32)> {
        let (settings, _) = search.search.on_device(self.0.settings().history as u32).or_raise()?;
        Ok((self.0.tree_bytes(&settings), settings.simulations))
    }

    /// `arrays` are in the order of a `SearchJob`, from the trees on.
    fn search(
        this: &Bound<'_, Kernels>,
        call: Call,
        search: &Guided,
        task: &str,
        float_type: &str,
        arrays: [usize; 12],
    ) -> PyResult<()> {
        use SearchTask::{Answer, Decide, Plant};
        let (games, stream, is_replayed) = call;
        let kernels = &this.try_borrow_mut().map_err(in_use("batch"))?.0;
        let task = arguments::choice(
            "task",
            task,
            &[("plant", Plant), ("answer", Answer), ("decide", Decide)],
        )?;
        let floats =
            [("float32", Float::Single), ("float16", Float::Half), ("bfloat16", Float::Brain)];
        let float = arguments::choice("float_type", float_type, &floats)?;
        let history = kernels.settings().history as u32;
        let (settings, seed) = search.search.on_device(history).or_raise()?;
        let launch = || {
            let job = SearchJob {
                games: kernels.games(games),
                settings,
                task,
                is_replayed,
                float,
                seed,
                tree_bytes: kernels.tree_bytes(&settings),
                trees: arrays[0] as _,
                chosen: arrays[1] as _,
                observation: arrays[2] as _,
                action_mask: arrays[3] as _,
                logits: arrays[4] as _,
                values: arrays[5] as _,
                actions: arrays[6] as _,
                value: arrays[7] as _,
                legal: arrays[8] as _,
                policy: arrays[9] as _,
                visits: arrays[10] as _,
                q_values: arrays[11] as _,
            };
            // SAFETY: the caller vouches for the addresses, and the borrow keeps other threads out.
            unsafe { kernels.launch(&job, stream) }
        };
        this.py().detach(launch).or_raise()
    }

    /// Raises the error for a word of the faults. `actions` are those of the last step, if known.
    fn raise_fault(&self, word: u64, actions: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let action = |row| actions?.get_item(row).and_then(|action| action.extract()).ok();
        Err(self.0.error(word, action)).or_raise()
    }
}
