//! Python strings for moves, kept because making thirty anew costs more than finding the moves.

use std::sync::Mutex;

use boardhouse::Game;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::errors::OrRaise;

const SLOT_BITS: u32 = 14;

/// Short texts, packed into a number, each in the slot that its hash picks.
static RECENT: Mutex<Vec<Option<(u64, Py<PyString>)>>> = Mutex::new(Vec::new());

/// The legal moves as a list of strings.
pub fn legal_moves<'py>(
    py: Python<'py>,
    game: &Game,
    notation: Option<&str>,
) -> PyResult<Bound<'py, PyList>> {
    let mut texts = Vec::with_capacity(64);
    // Never waited for: its holder may be a thread that a `fork` left behind.
    let mut recent = RECENT.try_lock().ok();
    if let Some(recent) = &mut recent {
        recent.resize_with(1 << SLOT_BITS, || None);
    }
    let listed = game.each_legal_move(notation, |text| {
        let Some(recent) = recent.as_mut().filter(|_| text.len() <= 8) else {
            return texts.push(PyString::new(py, text));
        };
        let packed = text.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte));
        let hash = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
        let (_, string) = match slot {
            Some(kept) if kept.0 == packed => kept,
            _ => slot.insert((packed, PyString::new(py, text).unbind())),
        };
        texts.push(string.bind(py).clone());
    });
    drop(recent);
    listed.or_raise()?;
    PyList::new(py, texts)
}
