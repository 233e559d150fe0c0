//! Files that the commands write.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use boardhouse::records::{Record, write_records};
use boardhouse_core::escape_controls;
use tempfile::{Builder, NamedTempFile};

/// It can be begun before long work, so that a bad path costs none. It takes its name only when it
/// is whole, so that a full disk leaves any old file as it was.
pub struct Output {
    path: PathBuf,
}

impl Output {
    pub fn begin(path: &Path) -> Result<Output> {
        // This draft is only a trial. If it were kept, a kill during the work would leave it behind.
        draft(path).map_err(|cause| failure(path, cause))?;
        Ok(Output { path: path.into() })
    }

    pub fn finish(self, contents: &[u8]) -> Result<()> {
        let written = match draft(&self.path).map_err(|cause| failure(&self.path, cause))? {
            Some((mut draft, place)) => (draft.as_file_mut().write_all(contents))
                .and_then(|()| draft.as_file().sync_all())
                .and_then(|()| Ok(draft.persist(place).map(drop)?)),
            None => fs::write(&self.path, contents),
        };
        written.map_err(|cause| failure(&self.path, cause))
    }

    pub fn finish_with(self, records: &[Record]) -> Result<()> {
        let mut text = Vec::new();
        write_records(&mut text, records)?;
        self.finish(&text)
    }
}

/// With the place that it will take. A device or a pipe has none, and is written directly.
fn draft(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    let place = path.canonicalize().unwrap_or(path.into());
    let draft = Builder::new().make_in(place.with_file_name(""), |it| File::create_new(it))?;
    if path.is_file() {
        // Opening it refuses a file that is not ours to change.
        let old = File::options().append(true).open(path)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    Ok(Some((draft, place)))
}

fn failure(path: &Path, cause: io::Error) -> Error {
    anyhow!("cannot write {}: {cause}", escape_controls(&path.to_string_lossy()))
}
