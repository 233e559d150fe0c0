//! The nodes of an ONNX file's graph.

use super::wire::{fields, read_varint, value_of, write_field};

// Fields of onnx.proto's ModelProto and GraphProto.
const GRAPH: u64 = 7;
const NODE: u64 = 1;
const GRAPH_OUTPUT: u64 = 12;

// Fields of its NodeProto.
const INPUT: u64 = 1;
const OUTPUT: u64 = 2;
const OPERATOR: u64 = 4;
const ATTRIBUTE: u64 = 5;
const DOMAIN: u64 = 7;

// Fields of its AttributeProto. A ValueInfoProto has its name in the same one.
const NAME: u64 = 1;
const FLOAT: u64 = 2;
const INTEGER: u64 = 3;
const TEXT: u64 = 4;
const SUBGRAPH: u64 = 6;
const INTEGERS: u64 = 8;

pub(super) struct Node<'a> {
    /// Empty if it is none of ONNX's own.
    pub operator: &'a str,
    pub inputs: Vec<&'a str>,
    pub outputs: Vec<&'a str>,
    message: &'a [u8],
}

impl<'a> Node<'a> {
    fn read(message: &'a [u8]) -> Node<'a> {
        let texts = |number| each(message, number).map(text);
        let is_standard = texts(DOMAIN).all(|domain| matches!(domain, "" | "ai.onnx"));
        let operator = texts(OPERATOR).last().filter(|_| is_standard).unwrap_or("");
        Node { operator, inputs: texts(INPUT).collect(), outputs: texts(OUTPUT).collect(), message }
    }

    fn attribute(&self, name: &str) -> &'a [u8] {
        let is_named = |it: &&[u8]| value_of(it, NAME) == Some(name.as_bytes());
        each(self.message, ATTRIBUTE).find(is_named).unwrap_or(&[])
    }

    /// Those of an attribute that is one integer or a list.
    pub fn integers(&self, name: &str) -> Vec<u64> {
        let (attribute, mut integers) = (self.attribute(name), Vec::new());
        for mut packed in each(attribute, INTEGER).chain(each(attribute, INTEGERS)) {
            while let Some((integer, rest)) = read_varint(packed) {
                integers.push(integer);
                packed = rest;
            }
        }
        integers
    }

    pub fn float(&self, name: &str) -> Option<f32> {
        value_of(self.attribute(name), FLOAT)?.try_into().ok().map(f32::from_le_bytes)
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        value_of(self.attribute(name), TEXT).map(text)
    }

    /// Whether it is an operator such as `If` or `Loop`, whose body need not run every time.
    pub fn has_subgraph(&self) -> bool {
        each(self.message, ATTRIBUTE).any(|it| value_of(it, SUBGRAPH).is_some())
    }
}

pub(super) fn nodes(file: &[u8]) -> Vec<Node<'_>> {
    each(file, GRAPH).flat_map(|graph| each(graph, NODE)).map(Node::read).collect()
}

/// The file in the form that the runtime optimises best. The values that are `kept` become outputs
/// of the graph, so that it does not fuse them away.
pub(super) fn for_optimiser(file: &[u8], kept: &[&str]) -> Vec<u8> {
    replace(file, GRAPH, |original, out| {
        let mut graph = replace(original, NODE, |node, out| {
            let nodes = linear_layer(&Node::read(node)).unwrap_or_else(|| vec![node.to_vec()]);
            nodes.iter().for_each(|node| write_field(NODE, node, out));
        });
        let name = |output| value_of(output, NAME).map(text);
        let outputs: Vec<_> = each(original, GRAPH_OUTPUT).filter_map(name).collect();
        for &name in kept.iter().filter(|name| !outputs.contains(name)) {
            write_field(GRAPH_OUTPUT, &message([(NAME, name)]), &mut graph);
        }
        write_field(GRAPH, &graph, out);
    })
}

/// A `Gemm` as other nodes. The runtime packs its weights at every call, and `MatMul`'s only once.
fn linear_layer(node: &Node<'_>) -> Option<Vec<Vec<u8>>> {
    let (&[input, weights, biases], &[output]) = (&*node.inputs, &*node.outputs) else {
        return None;
    };
    let is_one = |factor| node.float(factor).is_none_or(|it| it == 1.0);
    let is_set = |flag| node.integers(flag).iter().any(|&it| it != 0);
    let is_plain = is_one("alpha") && is_one("beta") && !is_set("transA") && !biases.is_empty();
    (node.operator == "Gemm" && is_plain).then_some(())?;
    let [matrix, product] = ["matrix", "product"].map(|part| format!("{output}/boardhouse/{part}"));
    let turn = if is_set("transB") { "Transpose" } else { "Identity" };
    Some(vec![
        message([(OPERATOR, turn), (INPUT, weights), (OUTPUT, &matrix)]),
        message([(OPERATOR, "MatMul"), (INPUT, input), (INPUT, &matrix), (OUTPUT, &product)]),
        message([(OPERATOR, "Add"), (INPUT, &product), (INPUT, biases), (OUTPUT, output)]),
    ])
}

/// The message, with what `write` makes of each field of this number in its place.
fn replace(message: &[u8], number: u64, write: impl Fn(&[u8], &mut Vec<u8>)) -> Vec<u8> {
    let mut out = Vec::with_capacity(message.len());
    for field in fields(message).flatten() {
        if field.number == number { write(field.value, &mut out) } else { out.extend(field.whole) }
    }
    out
}

fn message<const N: usize>(texts: [(u64, &str); N]) -> Vec<u8> {
    let mut out = Vec::new();
    texts.iter().for_each(|(number, text)| write_field(*number, text.as_bytes(), &mut out));
    out
}

fn each(message: &[u8], number: u64) -> impl Iterator<Item = &[u8]> {
    fields(message).flatten().filter(move |field| field.number == number).map(|field| field.value)
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("")
}
