//! A policy and value network in an ONNX file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use boardhouse_batch::MAX_HISTORY;
use boardhouse_catalog::{Spec, spec};
use boardhouse_core::{Error, Result, excerpt};
use rten::{Dimension, ModelOptions, NodeId, RunOptions, ThreadPool, Value};

pub(super) struct Network {
    model: rten::Model,
    observation: NodeId,
    logits_and_value: [NodeId; 2],
    /// What its metadata says that it is for.
    spec: Option<Spec>,
    history: usize,
}

fn refusal(cause: impl ToString) -> Error {
    // The runtime's messages quote names from the file.
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(500).collect();
    Error::Argument(format!("bad model: {cause}"))
}

/// The runtime trusts some of a file's numbers, and panics if they contradict each other.
fn guarded<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T> {
    let result =
        catch_unwind(AssertUnwindSafe(work)).map_err(|_| refusal("its graph is damaged"))?;
    result.map_err(refusal)
}

impl Network {
    pub fn read(file: &[u8]) -> Result<Network> {
        // Optimising uses the runtime's global threads, which a forked child does not inherit.
        static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
        let optimises = *FIRST_PROCESS.get_or_init(std::process::id) == std::process::id();
        let mut options = ModelOptions::with_all_ops();
        options.enable_optimization(optimises).prepack_weights(optimises);
        let model = guarded(|| {
            options
                .load(file.to_vec())
                .map_err(|cause| format!("it is no ONNX file that we can run ({cause})"))
        })?;
        let node = |role, among: &[NodeId], name| {
            let found = model.find_node(name).filter(|node| among.contains(node));
            found.ok_or_else(|| refusal(format!("it has no {role} named {name}")))
        };
        let observation = node("input", model.input_ids(), "observation")?;
        let output = |name| node("output", model.output_ids(), name);
        let logits_and_value = [output("logits")?, output("value")?];
        let history = model.metadata().get("boardhouse.history").unwrap_or("1");
        let history = (history.parse().ok().filter(|it| (1..=MAX_HISTORY).contains(it)))
            .ok_or_else(|| refusal(format!("its boardhouse.history is {}", excerpt(history))))?;
        let spec = stated_spec(model.metadata())?;
        Ok(Network { model, observation, logits_and_value, spec, history })
    }

    /// Fails unless it is for this variant. Gives the number of positions that it wants stacked.
    pub fn check(&self, spec: &Spec) -> Result<usize> {
        let id = spec.variant().id();
        let refuse = |cause| Err(Error::Argument(format!("the model cannot play {id}: {cause}")));
        if let Some(own) = self.spec.as_ref().map(|own| own.variant().id()).filter(|&own| own != id)
        {
            return refuse(format!("it is for {own}"));
        }
        let info = |node| self.model.node_info(node).and_then(|info| info.shape());
        let wanted = [
            (self.observation, "observations", self.shape(spec)),
            (self.logits_and_value[0], "logits", vec![spec.num_actions()]),
        ];
        for (node, what, wanted) in wanted {
            let Some(declared) = info(node) else { continue };
            let fits = |(own, wanted): (&Dimension, &usize)| !matches!(own, Dimension::Fixed(size) if size != wanted);
            if declared.len() != wanted.len() + 1 || !declared[1..].iter().zip(&wanted).all(fits) {
                let options = self
                    .spec
                    .iter()
                    .flat_map(Spec::options)
                    .filter(|own| !spec.options().contains(own));
                let options: String =
                    options.map(|(name, value)| format!("; it is for {name}={value}")).collect();
                return refuse(format!(
                    "its {what} have the shape {declared:?}, not n and {wanted:?}{options}"
                ));
            }
            if let (Dimension::Fixed(size), true) = (&declared[0], node == self.observation) {
                return refuse(format!(
                    "it takes batches of exactly {size}; export it for any batch size"
                ));
            }
        }
        Ok(self.history)
    }

    fn shape(&self, spec: &Spec) -> Vec<usize> {
        let mut shape = spec.observation_shape().to_vec();
        shape[0] *= self.history;
        shape
    }
}

fn stated_spec(metadata: &rten::ModelMetadata) -> Result<Option<Spec>> {
    let Some(variant) = metadata.get("boardhouse.variant") else { return Ok(None) };
    let options: serde_json::Map<_, _> = serde_json::from_str(
        metadata.get("boardhouse.options").unwrap_or("{}"),
    )
    .map_err(|cause| refusal(format!("its boardhouse.options are no JSON object ({cause})")))?;
    let text =
        |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let values: Vec<_> = options.values().map(text).collect();
    let options: Vec<_> =
        options.keys().zip(&values).map(|(name, value)| (&**name, &**value)).collect();
    spec(variant, &options).map(Some).map_err(refusal)
}

/// Runs a network on one thread of its own, so that an arena's threads do not queue for one pool.
pub(super) struct Runner {
    network: Arc<Network>,
    /// The shape of the input, with the batch first.
    shape: Vec<usize>,
    num_actions: usize,
    /// With the process that started it.
    thread: Option<(u32, Arc<ThreadPool>)>,
}

impl Runner {
    pub fn new(network: Arc<Network>, spec: &Spec) -> Runner {
        let shape = [vec![0], network.shape(spec)].concat();
        Runner { network, shape, num_actions: spec.num_actions(), thread: None }
    }

    /// The logits and values of so many observations.
    pub fn run(&mut self, observations: Vec<f32>, count: usize) -> Result<(Vec<f32>, Vec<f32>)> {
        self.forget_inherited_thread();
        let start = || (std::process::id(), Arc::new(ThreadPool::with_num_threads(1)));
        let thread = Arc::clone(&self.thread.get_or_insert_with(start).1);
        self.shape[0] = count;
        let input =
            Value::from_shape(&self.shape, observations).expect("the observations have this shape");
        let Network { model, observation, logits_and_value, .. } = &*self.network;
        let options = RunOptions::default().with_thread_pool(Some(thread));
        let [logits, values] = guarded(|| {
            model.run_n(vec![(*observation, input.into())], *logits_and_value, Some(options))
        })?;
        let logits =
            logits.into_shape_vec::<f32, 2>().ok().filter(|it| it.0 == [count, self.num_actions]);
        let (_, logits) = logits.ok_or_else(|| {
            refusal(format!("its logits are not float32 [n, {}]", self.num_actions))
        })?;
        let column = values.clone().into_shape_vec::<f32, 2>().map(|it| it.1);
        let values = column
            .or_else(|_| values.into_shape_vec::<f32, 1>().map(|it| it.1))
            .ok()
            .filter(|it| it.len() == count);
        let values = values.ok_or_else(|| refusal("its value is not float32 [n] or [n, 1]"))?;
        if values.iter().any(|value| !value.is_finite())
            || logits.iter().fold(false, |bad, it| bad | it.is_nan())
        {
            return Err(refusal("it gives numbers that are not finite"));
        }
        Ok((logits, values))
    }

    /// A forked child has the pool's locks but not its thread, so it must never touch them.
    fn forget_inherited_thread(&mut self) {
        std::mem::forget(self.thread.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.forget_inherited_thread();
    }
}
