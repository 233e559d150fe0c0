//! Saving a game, and going on from a saved one.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boardhouse::Game;
use boardhouse::records::{ReadOptions, Record};
use boardhouse_core::escape_controls;
use tempfile::NamedTempFile;

use super::console::{confirm, say};

/// The one game in a file, with manual dice.
pub fn resume(path: &Path, variant: &str) -> Result<Game> {
    let name = escape_controls(&path.to_string_lossy());
    let mut records = (ReadOptions::new().variant(variant)?.open(path))
        .with_context(|| format!("cannot read {name}"))?;
    let Some(record) = records.next() else { bail!("{name} holds no game") };
    let game = record?.replay();
    ensure!(records.next().is_none(), "{name} holds more than one game");
    Ok(game)
}

/// Remembers where the game was saved last, which is the one file that it replaces unasked.
#[derive(Default)]
pub struct Saver {
    last: Option<PathBuf>,
}

impl Saver {
    pub fn save(&mut self, record: &Record, typed: Option<&str>) -> Result<()> {
        let usual = || format!("{}.{}", record.spec().variant().id(), record.extension()).into();
        let path = typed.map(typed_path).or_else(|| self.last.clone()).unwrap_or_else(usual);
        let name = escape_controls(&path.to_string_lossy());
        let is_anothers = path.is_file() && self.last.as_ref() != Some(&path);
        if is_anothers && !confirm(format_args!("{name} exists. Replace it?"))? {
            return Ok(say("Not saved.")?);
        }
        if let Err(cause) = replace(&path, &record.to_string()) {
            bail!("cannot write {name}: {cause}");
        }
        self.last = Some(path);
        Ok(say(format_args!("Saved to {name}."))?)
    }
}

/// Writes beside an existing file and then renames, so that a full disk leaves it as it was.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, text);
    }
    // Opening it refuses a file that is not ours to change.
    let permissions = File::options().append(true).open(path)?.metadata()?.permissions();
    let path = path.canonicalize()?;
    let mut draft = NamedTempFile::new_in(path.with_file_name(""))?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// No shell has seen the name, so quotes and `~` are still in it.
fn typed_path(typed: &str) -> PathBuf {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let name = ['"', '\''].into_iter().find_map(unquoted).unwrap_or(typed);
    match name.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
