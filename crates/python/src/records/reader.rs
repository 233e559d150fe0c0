//! The iterator behind `read_records`.

use std::io::{self, Cursor, Read};
use std::sync::Mutex;

use boardhouse::records::{ReadOptions, Records, Tags};
use boardhouse_core::interrupt::uninterrupted;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{Record, RecordError, exception};
use crate::arguments::Integer;
use crate::errors::{OrRaise, StateError};
use crate::signals::Raised;

/// The records in `chunks`, an iterator of bytes. `on_error` is given each error, or is None to raise it.
#[pyclass(frozen, module = "boardhouse._native")]
pub struct Reader {
    /// Not locked while `on_error` runs, which may read on. Gone after an exception from outside.
    records: Mutex<Option<Records<'static>>>,
    on_error: Option<Py<PyAny>>,
    raised: Raised,
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (chunks, name, variant, charset, on_error, keeps=None, threads=None, never_waits=false))]
    #[expect(clippy::too_many_arguments, reason = "they are those of `read_records`")]
    fn new(
        py: Python<'_>,
        chunks: Py<PyAny>,
        name: &str,
        variant: Option<&str>,
        charset: Option<&str>,
        on_error: Option<Py<PyAny>>,
        keeps: Option<Py<PyAny>>,
        threads: Option<Integer>,
        never_waits: bool,
    ) -> PyResult<Reader> {
        let raised = Raised::default();
        let mut options = ReadOptions::new().never_waits(never_waits);
        if let Some(name) = variant {
            options = options.variant(name).or_raise()?;
        }
        if let Some(label) = charset {
            options = options.charset(label).or_raise()?;
        }
        if let Some(threads) = threads {
            options = options.threads(threads.get("threads")?).or_raise()?;
        }
        let source = ChunkReader { chunks, chunk: Cursor::default(), raised: raised.clone() };
        let mut records = options.read(source, name);
        if let Some(keeps) = keeps {
            let last = (Tags::default(), PyDict::new(py).unbind());
            let (mut filter, raised) = (Filter { keeps, last, names: Vec::new() }, raised.clone());
            // After an exception the game is kept, so that the reader returns.
            records = records.filter_by_tags(move |tags| {
                raised.catch(|py| filter.ask(py, tags)).unwrap_or(true)
            });
        }
        Ok(Reader { records: Mutex::new(Some(records)), on_error, raised })
    }

    fn __iter__(this: PyRef<'_, Reader>) -> PyRef<'_, Reader> {
        this
    }

    // A game takes microseconds, so waiting to get the interpreter's lock back would cost more.
    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let in_use =
            |_| StateError::new_err("the reader is in use, by another thread or by its own file");
        loop {
            py.check_signals()?;
            let mut records = self.records.try_lock().map_err(in_use)?;
            let is_signalled = || self.raised.catch(|py| py.check_signals()).is_none();
            let next = boardhouse::interruptible(is_signalled, || {
                Ok(records.as_mut().and_then(Iterator::next))
            });
            self.raised.rethrow().inspect_err(|_| *records = None)?;
            drop(records);
            let next = next.or_raise()?.transpose();
            match (next.map_err(exception), &self.on_error) {
                // Making the error runs Python code, so Ctrl-C may have taken its place.
                (Err(error), Some(on_error)) if error.is_instance_of::<RecordError>(py) => {
                    on_error.call1(py, (error.into_value(py),))?;
                }
                (next, _) => return Ok(next?.map(Record::from)),
            }
        }
    }
}

/// The function `where`.
struct Filter {
    keeps: Py<PyAny>,
    /// The last game's tags, most of which the next one has too.
    last: (Tags, Py<PyDict>),
    names: Vec<Py<PyString>>,
}

impl Filter {
    fn ask(&mut self, py: Python<'_>, tags: &Tags) -> PyResult<bool> {
        let (last, dict) = (&mut self.last.0, self.last.1.bind(py));
        let pairs = || tags.iter().zip(last.iter());
        // A dict is shorter than the tags if a name is repeated.
        if [last.len(), dict.len()] == [tags.len(); 2] && pairs().all(|(new, old)| new.0 == old.0) {
            for ((new, old), name) in pairs().zip(&self.names) {
                if new.1 != old.1 {
                    dict.set_item(name, new.1)?;
                }
            }
        } else {
            dict.clear();
            self.names.clear();
            for (name, value) in tags.iter() {
                let name = PyString::new(py, name);
                dict.set_item(&name, value)?;
                self.names.push(name.unbind());
            }
        }
        last.clone_from(tags);
        let dict = dict.copy()?;
        // Python's own code looks for signals itself.
        uninterrupted(|| self.keeps.bind(py).call1((dict,)))?.is_truthy()
    }
}

struct ChunkReader {
    chunks: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    raised: Raised,
}

impl ChunkReader {
    /// The next chunk, or an empty one at the end.
    fn next_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let Some(chunk) = self.chunks.bind(py).try_iter()?.next() else { return Ok(Vec::new()) };
        Ok(chunk?.extract::<&[u8]>()?.to_vec())
    }
}

impl Read for ChunkReader {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = self.raised.catch(|py| self.next_chunk(py));
            self.chunk = Cursor::new(chunk.ok_or(io::ErrorKind::Other)?);
        }
        self.chunk.read(out)
    }
}
