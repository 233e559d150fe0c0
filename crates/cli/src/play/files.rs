//! Saving a game, and going on from a saved one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use boardhouse::Game;
use boardhouse::records::{ReadOptions, Record};

use super::console::{confirm, say};

/// The one game in a file, with manual dice.
pub fn resume(path: &Path, variant: &str) -> Result<Game> {
    let name = path.display();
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
        let name = path.display().to_string();
        let is_anothers = path.is_file() && self.last.as_ref() != Some(&path);
        if is_anothers && !confirm(format_args!("{name} exists. Replace it?"))? {
            return Ok(say("Not saved.")?);
        }
        if let Err(cause) = fs::write(&path, record.to_string()) {
            bail!("cannot write {name}: {cause}");
        }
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
