//! The envelope of saved games and batches: JSON with a format version and the settled options.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Spec};

/// The version that is written. Every version up to this one is read.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<T> {
    format: u32,
    variant: String,
    options: BTreeMap<String, String>,
    pub content: T,
}

pub(crate) fn write<T: Serialize>(spec: &Spec, content: T) -> Vec<u8> {
    let options = spec.options().into_iter().map(|(name, value)| (name.into(), value.to_string()));
    let variant = spec.variant().id().into();
    let envelope = Envelope { format: FORMAT, variant, options: options.collect(), content };
    serde_json::to_vec(&envelope).expect("saved data has only string keys")
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Envelope<T>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let damaged = |cause| Error::Saved(format!("the data is damaged: {cause}"));
    let Header { format } = serde_json::from_slice(bytes).map_err(damaged)?;
    if format != FORMAT {
        return Err(Error::Saved(format!(
            "the data has format {format}, and this release reads format {FORMAT}"
        )));
    }
    serde_json::from_slice(bytes).map_err(damaged)
}

impl<T> Envelope<T> {
    pub fn spec(&self, position: Option<&str>) -> Result<Spec> {
        let given: Vec<_> = self.options.clone().into_iter().collect();
        Spec::new(&self.variant, &given, position).map_err(Error::into_saved)
    }
}
