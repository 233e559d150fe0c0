//! A model's file, joined with the side files that hold its weights. A pickled agent thus has all
//! that it needs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use boardhouse_core::{Error, Result, excerpt};

use super::refusal;
use super::wire::{fields, value_of, write_field};
use crate::built_in::read_file;

const MAX_BYTES: u64 = 1 << 29;
const MAX_DEPTH: usize = 100;

// Fields of onnx.proto's TensorProto.
const RAW_DATA: u64 = 9;
const EXTERNAL_DATA: u64 = 13;
const DATA_LOCATION: u64 = 14;

/// The messages of onnx.proto that can hold tensors.
#[derive(Clone, Copy, PartialEq)]
enum Message {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
}

impl Message {
    fn within(self, field: u64) -> Option<Message> {
        use Message::{Attribute, Graph, Model, Node, Tensor};
        match (self, field) {
            (Model, 7) | (Attribute, 6) => Some(Graph),
            (Graph, 1) => Some(Node),
            (Node, 5) => Some(Attribute),
            (Graph | Attribute, 5) => Some(Tensor),
            _ => None,
        }
    }
}

/// The model at `path`, as one ONNX file.
pub(crate) fn read(path: &str) -> Result<Arc<[u8]>> {
    let file = read_file("model", path, MAX_BYTES)?;
    let room = MAX_BYTES - file.len() as u64;
    let mut sides = SideFiles { model: Path::new(path), contents: HashMap::new(), room };
    Ok(match sides.join(Message::Model, &file, 0)? {
        Cow::Owned(joined) => joined.into(),
        Cow::Borrowed(_) => file,
    })
}

struct SideFiles<'a> {
    model: &'a Path,
    contents: HashMap<String, Arc<[u8]>>,
    /// The bytes by which the model may still grow.
    room: u64,
}

impl SideFiles<'_> {
    /// The message, with the data of all its tensors inside it.
    fn join<'a>(&mut self, kind: Message, bytes: &'a [u8], depth: usize) -> Result<Cow<'a, [u8]>> {
        if depth > MAX_DEPTH {
            return Err(refusal("its graphs are nested too deeply"));
        }
        if kind == Message::Tensor {
            return self.join_tensor(bytes);
        }
        let (mut joined, mut copied, mut offset) = (Vec::new(), 0, 0);
        for field in fields(bytes) {
            let field = field?;
            if let Some(inner) = kind.within(field.number)
                && let Cow::Owned(changed) = self.join(inner, field.value, depth + 1)?
            {
                joined.extend(&bytes[copied..offset]);
                write_field(field.number, &changed, &mut joined);
                copied = offset + field.whole.len();
            }
            offset += field.whole.len();
        }
        if copied == 0 {
            return Ok(bytes.into());
        }
        joined.extend(&bytes[copied..]);
        Ok(joined.into())
    }

    fn join_tensor<'a>(&mut self, tensor: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        if value_of(tensor, DATA_LOCATION) != Some(&[1]) {
            return Ok(tensor.into());
        }
        let (mut joined, mut place) = (Vec::new(), HashMap::new());
        for field in fields(tensor) {
            let field = field?;
            let text =
                |number| String::from_utf8_lossy(value_of(field.value, number).unwrap_or(&[]));
            match field.number {
                EXTERNAL_DATA => _ = place.insert(text(1), text(2)),
                DATA_LOCATION => {}
                _ => joined.extend(field.whole),
            }
        }
        let name = place.get("location").map_or("", |name| name);
        let file = self.contents_of(name)?;
        let number = |key, or| place.get(key).map_or(Some(or), |text| text.parse::<usize>().ok());
        let data = (number("offset", 0).and_then(|offset| file.get(offset..)))
            .and_then(|rest| rest.get(..number("length", rest.len())?))
            .ok_or_else(|| refusal(format!("its side file {} is too short", excerpt(name))))?;
        self.room = (self.room.checked_sub(data.len() as u64)).ok_or_else(too_large)?;
        write_field(RAW_DATA, data, &mut joined);
        Ok(joined.into())
    }

    fn contents_of(&mut self, name: &str) -> Result<Arc<[u8]>> {
        if let Some(contents) = self.contents.get(name) {
            return Ok(Arc::clone(contents));
        }
        let path = self.model.with_file_name(name);
        // Where the model is a link, as in a download cache, its side files link to the same folder.
        let real_folder = |path: &Path| Some(path.canonicalize().ok()?.parent()?.to_owned());
        let own = [self.model.with_file_name(".").canonicalize().ok(), real_folder(self.model)];
        let leads_out = real_folder(&path).is_some_and(|folder| !own.contains(&Some(folder)));
        let bare = name.trim_start_matches("./");
        if Path::new(bare).file_name() != Some(bare.as_ref()) || leads_out {
            let name = excerpt(name);
            return Err(refusal(format!("its side file {name} is not in the model's own folder")));
        }
        let contents = read_file("model's side file", &path.to_string_lossy(), MAX_BYTES)?;
        self.contents.insert(name.into(), Arc::clone(&contents));
        let held: usize = self.contents.values().map(|it| it.len()).sum();
        if held as u64 > MAX_BYTES { Err(too_large()) } else { Ok(contents) }
    }
}

fn too_large() -> Error {
    refusal(format!("with its side files it is over {} MiB", MAX_BYTES >> 20))
}
