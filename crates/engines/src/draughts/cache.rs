//! Keeps the tables of endings in memory, and in the user's folder for caches.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use boardhouse_core::{Result, interrupt};
use boardhouse_draughts::Draughts;
use boardhouse_draughts::rule_set::RuleSet;
use boardhouse_draughts::variants::{ENGLISH, INTERNATIONAL};
use tempfile::NamedTempFile;

use super::Endings;

const VARIANTS: [(&str, RuleSet); 2] =
    [("draughts-english", ENGLISH), ("draughts-international", INTERNATIONAL)];

impl Endings {
    /// The table of up to four pieces, if there is one for exactly these rules.
    pub fn cached(rules: &Draughts) -> Result<Option<&'static Endings>> {
        static TABLES: [OnceLock<Endings>; 2] = [const { OnceLock::new() }; 2];
        static MAKING: Mutex<()> = Mutex::new(());
        let Some(index) = VARIANTS.iter().position(|(_, it)| rules.rules.plays_like(it)) else {
            return Ok(None);
        };
        while TABLES[index].get().is_none() {
            match MAKING.try_lock() {
                // Waiting for the lock could not be interrupted.
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
                _held if TABLES[index].get().is_none() => {
                    _ = TABLES[index].set(read_or_compute(rules, VARIANTS[index].0)?);
                }
                _ => {}
            }
            interrupt::check()?;
        }
        Ok(TABLES[index].get())
    }
}

/// A file that is damaged is replaced, and one that cannot be written is done without.
fn read_or_compute(rules: &Draughts, variant: &str) -> Result<Endings> {
    let path = dirs::cache_dir().map(|it| it.join(format!("boardhouse/{variant}-endings-1.zst")));
    let mut endings = Endings::blank(rules, 4);
    let stored = path.as_ref().and_then(|it| File::open(it).and_then(zstd::decode_all).ok());
    if let Some(entries) = stored.filter(|entries| entries.len() == endings.entries.len()) {
        endings.entries = entries;
        return Ok(endings);
    }
    let endings = Endings::compute(rules, 4)?;
    _ = path.map(|path| write(&path, &endings.entries));
    Ok(endings)
}

fn write(path: &Path, entries: &[u8]) -> io::Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut packer = zstd::Encoder::new(NamedTempFile::new_in(folder)?, 0)?;
    packer.include_checksum(true)?;
    packer.write_all(entries)?;
    packer.finish()?.persist(path)?;
    Ok(())
}
