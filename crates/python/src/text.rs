//! The parts of a prompt, for `TextEnv`.

use boardhouse::text;
use pyo3::prelude::*;

use crate::game::{Game, snapshot};
use crate::signals::interruptible;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(text_feedback, module)?)?;
    module.add_function(wrap_pyfunction!(text_rules, module)?)?;
    module.add_function(wrap_pyfunction!(text_prompt, module)?)
}

#[pyfunction]
fn text_feedback(refusal: &str) -> String {
    text::feedback(refusal)
}

#[pyfunction]
fn text_rules(game: &Bound<'_, Game>) -> PyResult<String> {
    Ok(text::rules(&snapshot(game)?))
}

/// The prompt, and the situation that is part of it.
#[pyfunction]
fn text_prompt(game: &Bound<'_, Game>, legal_moves: bool) -> PyResult<(String, String)> {
    let (py, game) = (game.py(), snapshot(game)?);
    let situation = interruptible(py, || text::situation(&game, legal_moves))?;
    Ok((text::prompt_around(&game, &situation), situation))
}
