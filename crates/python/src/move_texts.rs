//! Python strings for moves, kept because making thirty anew costs more than finding the moves.

use std::sync::Mutex;

use boardhouse::Game;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::errors::OrRaise;

const SLOT_BITS: u32 = 14;

/// A short text, packed into a number and as a string.
type Slot = Option<(u64, Py<PyString>)>;

/// Each text has the slot that its hash picks.
static RECENT: Mutex<Vec<Slot>> = Mutex::new(Vec::new());

/// The legal moves as a list of strings.
pub fn legal_moves<'py>(
    py: Python<'py>,
    game: &Game,
    notation: Option<&str>,
) -> PyResult<Bound<'py, PyList>> {
    let mut texts = Vec::with_capacity(64);
    // Never waited for: its holder may be a thread that a `fork` left behind.
    let is_listed = notation.is_none()
        && RECENT.try_lock().is_ok_and(|mut recent| {
            recent.resize_with(1 << SLOT_BITS, || None);
            game.each_packed_move(|packed| {
                let hash = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
                let (_, string) = match slot {
                    Some(kept) if kept.0 == packed => kept,
                    _ => slot.insert((packed, unpack(py, packed))),
                };
                texts.push(string.bind(py).clone());
            })
        });
    if !is_listed {
        game.each_legal_move(notation, |text| texts.push(PyString::new(py, text))).or_raise()?;
    }
    PyList::new(py, texts)
}

#[cold]
fn unpack(py: Python<'_>, packed: u64) -> Py<PyString> {
    PyString::new(py, String::from_utf8_lossy(&packed.to_le_bytes()).trim_end_matches('\0'))
        .unbind()
}
