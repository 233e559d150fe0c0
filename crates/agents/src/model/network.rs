//! A policy and value network in an ONNX file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use boardhouse_catalog::Spec;
use boardhouse_core::{Error, Result};
use rten::{Dimension, ModelOptions, NodeId, RunOptions, Value};

use super::metadata::Metadata;
use super::worker::{Allowance, Worker};
use super::{file, refusal};

const TO_LOAD: Allowance = Allowance { time: Duration::from_secs(60), gibibytes: 4 };
/// More positions are sent in parts, so that one limit on memory suits every batch.
const MOST_ROWS: usize = 64;
/// A head that is not squashed may overshoot 1 a little, and is clamped. More is a wrong scale.
const LARGEST_VALUE: f32 = 2.0;

fn allowance(rows: usize) -> Allowance {
    Allowance { time: Duration::from_millis(4000 + 500 * rows as u64), gibibytes: 1 }
}

pub(super) struct OnnxNetwork {
    model: rten::Model,
    observation: NodeId,
    logits_and_value: [NodeId; 2],
    metadata: Metadata,
    /// Set once it has gone beyond its allowance. Each further try would lose a thread.
    overrun: OnceLock<Error>,
}

impl OnnxNetwork {
    /// Optimising runs parts of a graph on the runtime's global threads, where no limit holds. So
    /// it is done only once the whole graph has been seen to run within the limits.
    pub fn read(file: &Arc<[u8]>) -> Result<Arc<OnnxNetwork>> {
        let (mut worker, contents) = (Worker::default(), Arc::clone(file));
        let plain = Arc::new(worker.run(TO_LOAD, move |_| OnnxNetwork::load(&contents, false))??);
        let tried = Arc::clone(&plain);
        let has_run = worker.run(allowance(1), move |options| tried.runs_on_zeros(options))?;
        // A forked child does not inherit those threads.
        static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
        let is_forked = *FIRST_PROCESS.get_or_init(std::process::id) != std::process::id();
        if is_forked || !has_run || file::has_subgraphs(file) {
            return Ok(plain);
        }
        drop(plain);
        let optimised = catch_unwind(AssertUnwindSafe(|| OnnxNetwork::load(file, true)));
        optimised.map_err(|_| refusal("its graph is damaged"))?.map(Arc::new)
    }

    fn load(file: &[u8], optimises: bool) -> Result<OnnxNetwork> {
        let mut options = ModelOptions::with_all_ops();
        options.enable_optimization(optimises).prepack_weights(optimises);
        let model = (options.load(file.to_vec()))
            .map_err(|cause| refusal(format!("it is no ONNX file that we can run ({cause})")))?;
        let node = |role, among: &[NodeId], name| {
            let found = model.find_node(name).filter(|node| among.contains(node));
            found.ok_or_else(|| refusal(format!("it has no {role} named {name}")))
        };
        let observation = node("input", model.input_ids(), "observation")?;
        let output = |name| node("output", model.output_ids(), name);
        let logits_and_value = [output("logits")?, output("value")?];
        let metadata = Metadata::read(model.metadata())?;
        Ok(OnnxNetwork { model, observation, logits_and_value, metadata, overrun: OnceLock::new() })
    }

    /// Whether every output can be computed from one input of the shape that it declares.
    fn runs_on_zeros(&self, options: RunOptions) -> bool {
        let size = |it: &Dimension| if let Dimension::Fixed(size) = *it { size } else { 1 };
        let shape: Vec<_> =
            self.declared_shape(self.observation).iter().flatten().map(size).collect();
        Value::from_shape(&shape, vec![0.0_f32; shape.iter().product()]).is_ok_and(|zeros| {
            let inputs = vec![(self.observation, zeros.into())];
            self.model.run(inputs, self.model.output_ids(), Some(options)).is_ok()
        })
    }

    fn declared_shape(&self, node: NodeId) -> Option<Vec<Dimension>> {
        self.model.node_info(node)?.shape()
    }

    /// Fails unless it is for these rules. Gives the number of positions that it wants stacked.
    pub fn check(&self, spec: &Spec) -> Result<usize> {
        let id = spec.variant().id();
        let refuse = |cause| Err(Error::Argument(format!("the model cannot play {id}: {cause}")));
        if let Some(cause) = self.metadata.mismatch(spec) {
            return refuse(cause);
        }
        let wanted = [
            (self.observation, "observations", self.shape(spec)),
            (self.logits_and_value[0], "logits", vec![spec.num_actions()]),
        ];
        for (node, what, wanted) in wanted {
            let Some(declared) = self.declared_shape(node) else { continue };
            let fits = |(own, wanted): (&Dimension, &usize)| !matches!(own, Dimension::Fixed(size) if size != wanted);
            if declared.len() != wanted.len() + 1 || !declared[1..].iter().zip(&wanted).all(fits) {
                return refuse(format!(
                    "its {what} have the shape {declared:?}, not n and {wanted:?}"
                ));
            }
            if let (Dimension::Fixed(size), true) = (&declared[0], node == self.observation) {
                return refuse(format!(
                    "it takes batches of exactly {size}; export it for any batch size"
                ));
            }
        }
        Ok(self.metadata.history)
    }

    fn shape(&self, spec: &Spec) -> Vec<usize> {
        let mut shape = spec.observation_shape().to_vec();
        shape[0] *= self.metadata.history;
        shape
    }
}

/// Runs a network for one game or batch, and checks what it gives.
pub(super) struct Runner {
    network: Arc<OnnxNetwork>,
    /// Of one observation.
    shape: Vec<usize>,
    num_actions: usize,
    worker: Worker,
}

impl Runner {
    pub fn new(network: Arc<OnnxNetwork>, spec: &Spec) -> Runner {
        let (shape, num_actions) = (network.shape(spec), spec.num_actions());
        Runner { network, shape, num_actions, worker: Worker::default() }
    }

    /// The logits and values of these observations.
    pub fn run(&mut self, observations: &[f32]) -> Result<(Vec<f32>, Vec<f32>)> {
        let length: usize = self.shape.iter().product();
        let mut all = (Vec::new(), Vec::new());
        for part in observations.chunks(MOST_ROWS * length) {
            let rows = part.len() / length;
            let [logits, values] = self.outputs(part, rows)?;
            all.0.extend(read_logits(logits, [rows, self.num_actions])?);
            all.1.extend(read_values(values, rows)?);
        }
        Ok(all)
    }

    fn outputs(&mut self, observations: &[f32], rows: usize) -> Result<[Value; 2]> {
        if let Some(overrun) = self.network.overrun.get() {
            return Err(overrun.clone());
        }
        let input = Value::from_shape([&[rows], &*self.shape].concat(), observations.to_vec())
            .expect("the observations have this shape");
        let network = Arc::clone(&self.network);
        let outputs = self.worker.run(allowance(rows), move |options| {
            let inputs = vec![(network.observation, input.into())];
            network.model.run_n(inputs, network.logits_and_value, Some(options)).map_err(refusal)
        });
        if let (Err(overrun), true) = (&outputs, self.worker.has_overrun) {
            self.network.overrun.get_or_init(|| overrun.clone());
        }
        outputs?
    }
}

fn read_logits(output: Value, shape: [usize; 2]) -> Result<Vec<f32>> {
    let (_, logits) = (output.into_shape_vec::<f32, 2>().ok().filter(|it| it.0 == shape))
        .ok_or_else(|| refusal(format!("its logits are not float32 [n, {}]", shape[1])))?;
    if logits.iter().fold(false, |bad, it| bad | it.is_nan()) {
        return Err(refusal("it gives logits that are not finite"));
    }
    Ok(logits)
}

fn read_values(output: Value, rows: usize) -> Result<Vec<f32>> {
    let column = output.clone().into_shape_vec::<f32, 2>().map(|it| it.1);
    let values = column.or_else(|_| output.into_shape_vec::<f32, 1>().map(|it| it.1));
    let values = (values.ok().filter(|it| it.len() == rows))
        .ok_or_else(|| refusal("its value is not float32 [n] or [n, 1]"))?;
    let read = |value: f32| match value.abs() {
        ..=LARGEST_VALUE => Ok(value.clamp(-1.0, 1.0)),
        size if size.is_finite() => Err(refusal(format!(
            "it gives the value {value}; values are returns over max_return, from -1 to 1"
        ))),
        _ => Err(refusal("it gives values that are not finite")),
    };
    values.into_iter().map(read).collect()
}
