//! The convolutional tower of a network, which is run here and not by the runtime: the graph's
//! first convolution, and all that follows from it by convolutions, normalisation, ReLU and sums.

use std::collections::HashMap;

use rten::{Model, NodeId, RunOptions, Value, ValueOrView};
use rten_simd::{Isa, SimdOp};

use super::convolution::{Convolution, Grid};
use super::graph::Node;

/// Its values are numbered: the entry is 0, and layer `n` gives value `n + 1`.
pub(super) struct Tower {
    /// The name in the graph of the value that it starts from.
    pub entry: String,
    /// The names and numbers of the values that the rest of the graph needs.
    pub exits: Vec<(String, usize)>,
    layers: Vec<Layer>,
    /// Of each value.
    channels: Vec<usize>,
    /// For each layer, the values that nothing needs after it.
    spent: Vec<Vec<usize>>,
}

struct Layer {
    input: usize,
    operation: Operation,
}

enum Operation {
    Convolve(Convolution),
    /// A factor and a term for each channel: batch normalisation.
    Scale(Vec<f32>, Vec<f32>),
    Relu,
    Add(usize),
}

impl Tower {
    /// The tower among the `nodes` of a `model` that has not been optimised, if there is one.
    pub fn find(nodes: &[Node<'_>], model: &Model, options: RunOptions) -> Option<Tower> {
        // Weights with noise would be taken for constants.
        if nodes.iter().any(|node| node.operator.starts_with("Random")) {
            return None;
        }
        let first = nodes.iter().find(|node| node.operator == "Conv")?;
        let mut constants = Constants { model, options, casts: Vec::new() };
        let ([_, inputs, _, _], _) = constants.get(first.inputs.get(1)?)?;
        let entry = *first.inputs.first()?;
        let (mut numbers, mut channels) = (HashMap::from([(entry, 0)]), vec![inputs]);
        let (mut layers, mut needed) = (Vec::new(), vec!["logits", "value"]);
        for node in nodes {
            let number = |index: usize| numbers.get(node.inputs.get(index)?).copied();
            // PyTorch writes a missing bias as zeros of the type of the convolution's input.
            if node.operator == "CastLike" && number(1).is_some() && constants.cast(node).is_some()
            {
                continue;
            }
            let layer = number(0).filter(|_| node.outputs.len() == 1).and_then(|input| {
                let own = channels[input];
                let (operation, outputs) = match node.operator {
                    "Conv" => constants.convolution(node, own)?,
                    "BatchNormalization" => (constants.normalisation(node, own)?, own),
                    "Relu" => (Operation::Relu, own),
                    "Add" => (Operation::Add(number(1).filter(|&it| channels[it] == own)?), own),
                    _ => return None,
                };
                Some((Layer { input, operation }, outputs))
            });
            let Some((layer, outputs)) = layer else {
                needed.extend(&node.inputs);
                continue;
            };
            numbers.insert(node.outputs[0], channels.len());
            channels.push(outputs);
            layers.push(layer);
        }
        let exit = |name| Some((String::from(name), numbers.remove(name).filter(|&it| it > 0)?));
        let exits: Vec<_> = needed.into_iter().filter_map(exit).collect();
        let spent = spent(&layers, &exits);
        (!exits.is_empty()).then(|| Tower { entry: entry.into(), exits, layers, channels, spent })
    }

    /// The values of the exits, unless the entry's is not of a shape that the tower takes.
    pub fn run(&self, entry: Value) -> Option<Vec<Value>> {
        let ([count, channels, rows, columns], entries) = entry.into_shape_vec::<f32, 4>().ok()?;
        if channels != self.channels[0] || entries.is_empty() {
            return None;
        }
        let margin = |layer: &Layer| match &layer.operation {
            Operation::Convolve(convolution) => convolution.margin(),
            _ => 0,
        };
        let grid = Grid::new(rows, columns, self.layers.iter().map(margin).max()?);
        let shape = |number: usize| [count, self.channels[number], rows, columns];
        let room = |&(_, number): &(_, usize)| Vec::with_capacity(shape(number).iter().product());
        let mut exits: Vec<_> = self.exits.iter().map(room).collect();
        for planes in entries.chunks(entries.len() / count) {
            Pass { tower: self, grid: &grid, planes, exits: &mut exits }.dispatch();
        }
        let value = |(&(_, number), planes)| Value::from_shape(shape(number), planes).ok();
        self.exits.iter().zip(exits).map(value).collect()
    }
}

fn spent(layers: &[Layer], exits: &[(String, usize)]) -> Vec<Vec<usize>> {
    let mut is_needed = vec![false; layers.len() + 1];
    exits.iter().for_each(|&(_, number)| is_needed[number] = true);
    let mut spent = vec![Vec::new(); layers.len()];
    for (layer, spent) in layers.iter().zip(&mut spent).rev() {
        let other = if let Operation::Add(other) = layer.operation { other } else { layer.input };
        let is_last_use = |&value: &usize| !std::mem::replace(&mut is_needed[value], true);
        spent.extend([layer.input, other].into_iter().filter(is_last_use));
    }
    spent
}

/// One position's way through all the layers, which keeps its values in the processor's cache.
struct Pass<'a> {
    tower: &'a Tower,
    grid: &'a Grid,
    planes: &'a [f32],
    exits: &'a mut [Vec<f32>],
}

impl SimdOp for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Pass { tower, grid, planes, exits } = self;
        let mut entry = vec![0.0; grid.places * tower.channels[0]];
        for (channel, plane) in planes.chunks(grid.squares.len()).enumerate() {
            for (&value, square) in plane.iter().zip(&grid.squares) {
                entry[square * tower.channels[0] + channel] = value;
            }
        }
        let mut values = Vec::with_capacity(tower.channels.len());
        values.push(entry);
        for (layer, spent) in tower.layers.iter().zip(&tower.spent) {
            let input = &values[layer.input];
            let output = match &layer.operation {
                Operation::Convolve(convolution) => convolution.apply(isa, grid, input),
                Operation::Scale(factors, terms) => scale(grid, input, factors, terms),
                Operation::Relu => input.iter().map(|it| it.max(0.0)).collect(),
                &Operation::Add(it) => input.iter().zip(&values[it]).map(|(a, b)| a + b).collect(),
            };
            values.push(output);
            spent.iter().for_each(|&number| values[number] = Vec::new());
        }
        for (&(_, number), planes) in tower.exits.iter().zip(exits) {
            let (value, channels) = (&values[number], tower.channels[number]);
            for channel in 0..channels {
                planes.extend(grid.squares.iter().map(|square| value[square * channels + channel]));
            }
        }
    }
}

/// Leaves the margins at zero.
#[inline(always)]
fn scale(grid: &Grid, input: &[f32], factors: &[f32], terms: &[f32]) -> Vec<f32> {
    let mut output = vec![0.0; input.len()];
    for start in grid.squares.iter().map(|square| square * factors.len()) {
        let pairs = output[start..].iter_mut().zip(&input[start..]);
        for ((output, input), (factor, term)) in pairs.zip(factors.iter().zip(terms)) {
            *output = input * factor + term;
        }
    }
    output
}

/// Has the runtime work out the values that do not depend on the observation.
struct Constants<'a> {
    model: &'a Model,
    options: RunOptions,
    /// The results of casting constants to the type of the tower's values.
    casts: Vec<(NodeId, Value)>,
}

impl Constants<'_> {
    fn value(&self, name: &str) -> Option<Value> {
        let known = self.casts.iter().map(|(node, value)| (*node, ValueOrView::from(value)));
        let (wanted, options) = (self.model.find_node(name)?, Some(self.options.clone()));
        self.model.run_n(known.collect(), [wanted], options).ok().map(|[value]| value)
    }

    fn get<const N: usize>(&self, name: &str) -> Option<([usize; N], Vec<f32>)> {
        self.value(name)?.into_shape_vec().ok()
    }

    fn vector(&self, name: &str, length: usize) -> Option<Vec<f32>> {
        self.get(name).filter(|it| it.0 == [length]).map(|it| it.1)
    }

    fn cast(&mut self, node: &Node<'_>) -> Option<()> {
        let value = self.value(node.inputs[0]).filter(|it| matches!(it, Value::FloatTensor(_)))?;
        self.casts.push((self.model.find_node(node.outputs.first()?)?, value));
        Some(())
    }

    /// With the number of its outputs.
    fn convolution(&self, node: &Node<'_>, channels: usize) -> Option<(Operation, usize)> {
        let ([outputs, inputs, size, width], weights) = self.get(node.inputs.get(1)?)?;
        let all = |name, wanted| node.integers(name).iter().all(|&it| it == wanted);
        let keeps_size = match node.text("auto_pad") {
            None | Some("NOTSET") if node.integers("pads").is_empty() => size == 1,
            None | Some("NOTSET") => all("pads", size as u64 / 2),
            Some(padding) => padding.starts_with("SAME"),
        };
        let is_plain = all("group", 1) && all("strides", 1) && all("dilations", 1);
        let fits = inputs == channels && size == width && size % 2 == 1 && !weights.is_empty();
        (keeps_size && is_plain && fits).then_some(())?;
        let biases = match node.inputs.get(2) {
            None | Some(&"") => vec![0.0; outputs],
            Some(name) => self.vector(name, outputs)?,
        };
        Some((Operation::Convolve(Convolution::new(inputs, size, &weights, &biases)), outputs))
    }

    fn normalisation(&self, node: &Node<'_>, channels: usize) -> Option<Operation> {
        let get = |index: usize| self.vector(node.inputs.get(index)?, channels);
        let (mut factors, mut terms, means, variances) = (get(1)?, get(2)?, get(3)?, get(4)?);
        let epsilon = node.float("epsilon").unwrap_or(1e-5);
        for channel in 0..channels {
            factors[channel] /= (variances[channel] + epsilon).sqrt();
            terms[channel] -= means[channel] * factors[channel];
        }
        Some(Operation::Scale(factors, terms))
    }
}
