//! The core's errors as the package's exceptions.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(boardhouse._errors, ArgumentError);
import_exception!(boardhouse._errors, EndpointError);
import_exception!(boardhouse._errors, Error);
import_exception!(boardhouse._errors, ForfeitError);
import_exception!(boardhouse._errors, GameOverError);
import_exception!(boardhouse._errors, IllegalMoveError);
import_exception!(boardhouse._errors, LimitError);
import_exception!(boardhouse._errors, PositionError);
import_exception!(boardhouse._errors, RestoreError);
import_exception!(boardhouse._errors, StateError);
import_exception!(boardhouse._errors, VariantError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for boardhouse::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

/// An exception, where Rust's interface wants an error that can be made from its own.
pub struct RaisedError(pub PyErr);

impl From<boardhouse::Error> for RaisedError {
    fn from(error: boardhouse::Error) -> RaisedError {
        RaisedError(exception(error))
    }
}

impl From<RaisedError> for PyErr {
    fn from(failure: RaisedError) -> PyErr {
        failure.0
    }
}

/// The refusal to borrow an object twice.
pub fn in_use<E>(what: &str) -> impl FnOnce(E) -> PyErr {
    move |_| StateError::new_err(format!("the {what} is in use, by another thread or by a search"))
}

fn exception(error: boardhouse::Error) -> PyErr {
    use boardhouse::Error as Cause;
    let message = error.to_string();
    match error {
        Cause::Variant(_) | Cause::Option(_) => VariantError::new_err(message),
        Cause::Position(_) => PositionError::new_err(message),
        Cause::IllegalMove { rule, .. } => IllegalMoveError::new_err((message, rule.name)),
        Cause::AmbiguousMove { candidates, .. } => {
            IllegalMoveError::new_err((message, None::<&str>, candidates))
        }
        Cause::UnreadableMove { .. } | Cause::IllegalAction(_) => {
            IllegalMoveError::new_err(message)
        }
        Cause::GameOver(_) => GameOverError::new_err(message),
        Cause::State(_) => StateError::new_err(message),
        Cause::Argument(_) => ArgumentError::new_err(message),
        Cause::Limit(_) => LimitError::new_err(message),
        Cause::Restore(_) => RestoreError::new_err(message),
        Cause::Forfeit(_) => ForfeitError::new_err(message),
        Cause::Endpoint(_) => EndpointError::new_err(message),
        Cause::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => Error::new_err(message),
    }
}
