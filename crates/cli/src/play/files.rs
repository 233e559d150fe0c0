//! Saving a game, and going on from a saved one.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boardhouse::Game;
use boardhouse::records::{ReadOptions, Record};
use boardhouse_core::escape_controls;

use super::console::{confirm, say};
use crate::output::Output;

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
        Output::begin(&path)?.finish(record.to_string().as_bytes())?;
        self.last = Some(path);
        Ok(say(format_args!("Saved to {name}."))?)
    }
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
