//! A policy and value network in an ONNX file.

use std::panic::catch_unwind;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use boardhouse_catalog::Spec;
use boardhouse_core::{Error, Result};
use rten::{Dimension, ModelOptions, NodeId, RunOptions, Value, ValueOrView};

use super::metadata::Metadata;
use super::tower::Tower;
use super::worker::{Allowance, Worker};
use super::{graph, refusal};

const TO_LOAD: Allowance = Allowance { time: Duration::from_secs(60), gibibytes: 4 };
/// More positions are sent in parts, so that one limit on memory suits every batch.
pub(super) const MOST_ROWS: usize = 64;
/// A head that is not squashed may overshoot 1 a little, and is clamped. More is a wrong scale.
const LARGEST_VALUE: f32 = 2.0;

fn allowance(rows: usize) -> Allowance {
    Allowance { time: Duration::from_millis(4000 + 500 * rows as u64), gibibytes: 1 }
}

pub(super) struct OnnxNetwork {
    model: rten::Model,
    observation: NodeId,
    logits_and_value: [NodeId; 2],
    tower: Option<Tower>,
    metadata: Metadata,
    /// Set once it has gone beyond its allowance. Each further try would lose a thread.
    overrun: OnceLock<Error>,
}

impl OnnxNetwork {
    /// Optimising runs parts of a graph on the runtime's global threads, where no limit holds. So
    /// it is done only once the whole graph has been seen to run within the limits.
    pub fn read(file: &Arc<[u8]>) -> Result<Arc<OnnxNetwork>> {
        let (mut worker, contents) = (Worker::default(), Arc::clone(file));
        let plain = worker.run(TO_LOAD, move |_| OnnxNetwork::load(contents.to_vec(), false))??;
        let (has_run, plain) = worker.run(allowance(1), |it| (plain.runs_on_zeros(it), plain))?;
        if !has_run || graph::nodes(file).iter().any(graph::Node::has_subgraph) {
            return Ok(Arc::new(plain));
        }
        let contents = Arc::clone(file);
        let (tower, plain) = worker.run(TO_LOAD, move |options| {
            (Tower::find(&graph::nodes(&contents), &plain.model, options), plain)
        })?;
        // A forked child does not inherit those threads.
        static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
        if *FIRST_PROCESS.get_or_init(std::process::id) != std::process::id() {
            return Ok(Arc::new(OnnxNetwork { tower, ..plain }));
        }
        drop(plain);
        let ends = tower.iter().flat_map(|it| it.exits.iter().map(|it| &it.0).chain([&it.entry]));
        let kept: Vec<_> = ends.map(String::as_str).filter(|&it| it != "observation").collect();
        let optimise = || OnnxNetwork::load(graph::for_optimiser(file, &kept), true);
        let optimised = catch_unwind(optimise).map_err(|_| refusal("its graph is damaged"))??;
        Ok(Arc::new(OnnxNetwork { tower, ..optimised }))
    }

    fn load(file: Vec<u8>, optimises: bool) -> Result<OnnxNetwork> {
        let mut options = ModelOptions::with_all_ops();
        options.enable_optimization(optimises).prepack_weights(optimises);
        let model = (options.load(file))
            .map_err(|cause| refusal(format!("it is no ONNX file that we can run ({cause})")))?;
        let node = |role, among: &[NodeId], name| {
            let found = model.find_node(name).filter(|node| among.contains(node));
            found.ok_or_else(|| refusal(format!("it has no {role} named {name}")))
        };
        let observation = node("input", model.input_ids(), "observation")?;
        let output = |name| node("output", model.output_ids(), name);
        let logits_and_value = [output("logits")?, output("value")?];
        let metadata = Metadata::read(model.metadata())?;
        Ok(OnnxNetwork {
            model,
            observation,
            logits_and_value,
            tower: None,
            metadata,
            overrun: OnceLock::new(),
        })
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

    fn run(&self, observations: Value, options: RunOptions) -> Result<[Value; 2]> {
        let mut known = self.run_tower(&observations, &options).unwrap_or_default();
        known.push((self.observation, observations.into()));
        self.model.run_n(known, self.logits_and_value, Some(options)).map_err(refusal)
    }

    /// The values that leave the tower. Without them, the runtime works them out itself.
    fn run_tower(
        &self,
        observations: &Value,
        options: &RunOptions,
    ) -> Option<Vec<(NodeId, ValueOrView<'static>)>> {
        let (tower, known) = (self.tower.as_ref()?, vec![(self.observation, observations.into())]);
        let entry = self.model.find_node(&tower.entry)?;
        // Unlike `run`, this leaves the runtime's plan for the rest of the graph in its cache.
        let found = self.model.partial_run(known, &[entry], Some(options.clone())).ok()?;
        let values = tower.run(found.into_iter().find(|(node, _)| *node == entry)?.1)?;
        let nodes = tower.exits.iter().map(|(name, _)| self.model.find_node(name));
        nodes.zip(values).map(|(node, value)| Some((node?, value.into()))).collect()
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

    /// The logits and values of at most [`MOST_ROWS`] observations.
    pub fn run<'a>(
        &mut self,
        observations: impl ExactSizeIterator<Item = &'a [u8]>,
    ) -> Result<(Vec<f32>, Vec<f32>)> {
        let rows = observations.len();
        let mut entries = Vec::with_capacity(rows * self.shape.iter().product::<usize>());
        observations.for_each(|row| entries.extend(row.iter().copied().map(f32::from)));
        let [logits, values] = self.outputs(entries, rows)?;
        Ok((read_logits(logits, [rows, self.num_actions])?, read_values(values, rows)?))
    }

    fn outputs(&mut self, observations: Vec<f32>, rows: usize) -> Result<[Value; 2]> {
        if let Some(overrun) = self.network.overrun.get() {
            return Err(overrun.clone());
        }
        let input = Value::from_shape([&[rows], &*self.shape].concat(), observations)
            .expect("the observations have this shape");
        let network = Arc::clone(&self.network);
        let outputs = self.worker.run(allowance(rows), move |options| network.run(input, options));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::wire::write_field;

    fn message(fields: &[(u64, &[u8])]) -> Vec<u8> {
        let mut out = Vec::new();
        fields.iter().for_each(|(number, value)| write_field(*number, value, &mut out));
        out
    }

    /// The runtime would give the same answers, so only this shows that the tower is in use.
    #[test]
    fn a_convolution_is_run_by_the_tower() {
        let size = [&*message(&[(1, b"kernel_shape")]), &[64, 1, 64, 1, 160, 1, 7]].concat();
        // Field 1 is a node's input, 2 its output, 4 its operator and 5 an attribute.
        let nodes = [
            message(&[
                (1, b"observation"),
                (1, b"kernel"),
                (2, b"planes"),
                (4, b"Conv"),
                (5, &size),
            ]),
            message(&[(1, b"planes"), (2, b"logits"), (4, b"Flatten")]),
            message(&[(1, b"planes"), (2, b"value"), (4, b"Tanh")]),
        ];
        // One float in four dimensions, and an input of floats of that shape.
        let data = message(&[(8, b"kernel"), (9, &3.0_f32.to_le_bytes())]);
        let kernel = [&[8, 1, 8, 1, 8, 1, 8, 1, 16, 1], &*data].concat();
        let shape = message(&[(1, &[8_u8, 1][..]); 4]);
        let floats = message(&[(1, &[&[8, 1], &*message(&[(2, &shape)])].concat())]);
        let input = message(&[(1, b"observation"), (2, &floats)]);
        let [logits, value] = ["logits", "value"].map(|name| message(&[(1, name.as_bytes())]));
        let graph = [
            nodes.map(|node| message(&[(1, &node)])).concat(),
            message(&[(5, &kernel), (11, &input), (12, &logits), (12, &value)]),
        ];
        let file = [&[8, 9], &*message(&[(7, &graph.concat())])].concat();

        let network = OnnxNetwork::read(&file.into()).unwrap();
        let observations = Value::from_shape([1, 1, 1, 1], vec![2.0_f32]).unwrap();
        let exits = network.run_tower(&observations, &RunOptions::default()).unwrap();
        let [(_, planes)] = &exits[..] else { panic!("{} exits", exits.len()) };
        assert_eq!(planes.to_owned().into_shape_vec::<f32, 4>().unwrap().1, [6.0]);
    }
}
