//! The envelope of saved games and batches: JSON with a format version and the settled options.

use std::collections::BTreeMap;
use std::io::{self, BufReader, BufWriter, Read, Write};

use boardhouse_core::interrupt;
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

pub(crate) fn write<T: Serialize>(spec: &Spec, content: T) -> Result<Vec<u8>> {
    let options = spec.options().into_iter().map(|(name, value)| (name.into(), value.to_string()));
    let variant = spec.variant().id().into();
    let envelope = Envelope { format: FORMAT, variant, options: options.collect(), content };
    let mut bytes = Vec::new();
    let mut out = BufWriter::new(Interruptible(&mut bytes));
    // The keys are strings and the stream is memory, so nothing else can fail.
    (serde_json::to_writer(&mut out, &envelope).map_err(io::Error::from).and(out.flush()))
        .map_err(|_| Error::Interrupted)?;
    drop(out);
    Ok(bytes)
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Envelope<T>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let envelope = parse::<Envelope<T>>(bytes);
    // Data of a later format looks damaged, so it gets a message of its own.
    let format = match &envelope {
        Ok(envelope) => envelope.format,
        Err(_) => parse::<Header>(bytes)?.format,
    };
    if format != FORMAT {
        return Err(Error::Restore(format!(
            "the data has format {format}, and this release reads format {FORMAT}"
        )));
    }
    envelope
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_reader(BufReader::new(Interruptible(bytes)))
        .map_err(|cause| Error::Restore(format!("the data is damaged: {cause}")))
}

impl<T> Envelope<T> {
    pub fn spec(&self, position: Option<&str>) -> Result<Spec> {
        let given: Vec<_> = self.options.clone().into_iter().collect();
        Spec::new(&self.variant, &given, position).map_err(Error::while_restoring)
    }
}

/// A stream that fails once it is told to stop. A large batch makes gigabytes of JSON.
struct Interruptible<S>(S);

impl<S: Read> Read for Interruptible<S> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        self.0.read(out)
    }
}

impl<S: Write> Write for Interruptible<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
