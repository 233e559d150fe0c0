//! The iterator behind `read_records`.

use std::io::{self, Cursor, Read};
use std::sync::Mutex;

use boardhouse::records::{ReadOptions, Records};
use pyo3::prelude::*;

use super::{Record, RecordError, exception};
use crate::errors::{OrRaise, StateError};
use crate::signals::Raised;

/// The records in `chunks`, an iterator of bytes. `on_error` is given each error, or is None to raise it.
#[pyclass(frozen, module = "boardhouse._native")]
pub struct Reader {
    /// Not locked while `on_error` runs, which may read on.
    records: Mutex<Records<'static>>,
    on_error: Option<Py<PyAny>>,
    raised: Raised,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        chunks: Py<PyAny>,
        name: &str,
        variant: Option<&str>,
        charset: Option<&str>,
        on_error: Option<Py<PyAny>>,
    ) -> PyResult<Reader> {
        let raised = Raised::default();
        let mut options = ReadOptions::new();
        if let Some(name) = variant {
            options = options.variant(name).or_raise()?;
        }
        if let Some(label) = charset {
            options = options.charset(label).or_raise()?;
        }
        let source = ChunkReader { chunks, chunk: Cursor::default(), raised: raised.clone() };
        Ok(Reader { records: Mutex::new(options.read(source, name)), on_error, raised })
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
            let next = boardhouse::interruptible(is_signalled, move || Ok(records.next()));
            self.raised.rethrow()?;
            let next = next.or_raise()?.transpose();
            match (next.map_err(exception), &self.on_error) {
                // Making the error runs Python code, so Ctrl-C may have taken its place.
                (Err(error), Some(on_error)) if error.is_instance_of::<RecordError>(py) => {
                    on_error.call1(py, (error.into_value(py),))?;
                }
                (next, _) => return Ok(next?.map(Record)),
            }
        }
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
