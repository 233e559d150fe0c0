//! Python arguments as Rust values, with errors that name the argument.

use boardhouse::Seat;
use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::load_numpy;
use crate::errors::{ArgumentError, LimitError, OrRaise};

/// An argument is measured before it is copied: it may be endless, or repeat one value at no cost.
const MOST_MEBIBYTES: usize = 256;

fn check_bytes(name: &str, bytes: usize) -> PyResult<()> {
    if bytes > MOST_MEBIBYTES << 20 {
        return Err(LimitError::new_err(format!("{name} must fit in {MOST_MEBIBYTES} MiB")));
    }
    Ok(())
}

/// Copies a string, and adds its size to the `bytes` that its argument has taken so far.
fn copy_text(name: &str, text: &Bound<'_, PyString>, bytes: &mut usize) -> PyResult<String> {
    let text = text.to_str()?;
    *bytes += size_of::<String>() + text.len();
    check_bytes(name, *bytes)?;
    Ok(text.to_owned())
}

/// Any Python integer. It is narrowed afterwards, so that an error can name the argument.
#[derive(Clone, Copy)]
pub struct Integer(pub i128);

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Integer> {
        match value.extract::<i64>() {
            Ok(number) => Ok(Integer(number.into())),
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                let beyond = if value.lt(0)? { i128::MIN } else { i128::MAX };
                Ok(Integer(value.extract().unwrap_or(beyond)))
            }
            Err(error) => Err(error),
        }
    }
}

impl Integer {
    /// As an unsigned number.
    pub fn get<T: TryFrom<i128>>(self, name: &str) -> PyResult<T> {
        T::try_from(self.0).map_err(|_| {
            let fault = if self.0 < 0 { "must not be negative" } else { "is too large" };
            ArgumentError::new_err(format!("{name} {fault}"))
        })
    }

    /// As an action. One beyond 64 bits is out of range like any other.
    pub fn action(self) -> i64 {
        self.0.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    pub fn seat(self) -> PyResult<Seat> {
        Seat::try_from(self.action()).or_raise()
    }
}

/// A variant's options from keywords. `None` leaves an option at its default.
pub fn options(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<(String, String)>> {
    let (given, mut bytes) = (keywords.into_iter().flatten(), 0);
    (given.filter(|(_, value)| !value.is_none()))
        .map(|(name, value)| Ok((name.extract()?, copy_text("values", &value.str()?, &mut bytes)?)))
        .collect()
}

/// One string, or those of an iterable.
pub fn texts(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![value.extract()?]);
    }
    let mut bytes = 0;
    value.try_iter()?.map(|text| copy_text(name, text?.cast()?, &mut bytes)).collect()
}

/// Names and values as the `boardhouse` crate takes them.
pub fn borrowed(pairs: &[(String, String)]) -> Vec<(&str, &str)> {
    pairs.iter().map(|(name, value)| (&**name, &**value)).collect()
}

/// The value that `word` names among `choices`.
pub fn choice<T: Copy>(name: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let known: Vec<_> = choices.iter().map(|(known, _)| format!("{known:?}")).collect();
        ArgumentError::new_err(format!("{name} must be {}, not {word:?}", known.join(" or ")))
    })
}

/// The entries of a list, or of an array of any integer type and layout.
pub fn integers(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    load_numpy(value.py())?;
    if let Ok(array) = value.cast::<PyArray1<i64>>()
        && array.is_aligned()
        && let Ok(entries) = array.to_vec()
    {
        return Ok(entries);
    }
    let array = vector(name, value)?;
    let py = value.py();
    let array = match array.dtype().kind() {
        // Clipped, or the largest would wrap round to negative numbers, and be misreported.
        b'u' if array.dtype().itemsize() == 8 => array.call_method1("clip", (0, i64::MAX))?,
        b'i' | b'u' => array.into_any(),
        _ if array.is_empty() => array.into_any(),
        _ => {
            let dtype = array.dtype();
            return Err(ArgumentError::new_err(format!("{name} must be integers, not {dtype}")));
        }
    };
    let widened = array.call_method1("astype", (numpy::dtype::<i64>(py), "C"))?;
    Ok(widened.cast::<PyArray1<i64>>()?.to_vec()?)
}

/// Which of `size` rows are chosen by a boolean mask or by a list of indices.
pub fn rows(value: Option<&Bound<'_, PyAny>>, size: usize) -> PyResult<Option<Vec<bool>>> {
    let Some(value) = value else { return Ok(None) };
    load_numpy(value.py())?;
    let array = vector("rows", value)?;
    if array.dtype().kind() == b'b' {
        // Read as bytes, since NumPy lets a boolean hold values that Rust's may not.
        let bytes = array.call_method1("astype", (numpy::dtype::<u8>(value.py()), "C"))?;
        let bytes = bytes.cast::<PyArray1<u8>>()?.to_vec()?;
        return Ok(Some(bytes.into_iter().map(|byte| byte != 0).collect()));
    }
    let mut chosen = vec![false; size];
    for index in integers("rows", &array)? {
        // Most likely a mask of zeros and ones, which would choose the wrong rows.
        if std::mem::replace(&mut chosen[row(index, size)?], true) {
            return Err(ArgumentError::new_err(format!(
                "rows names row {index} twice; a mask must have the dtype bool"
            )));
        }
    }
    Ok(Some(chosen))
}

/// A row's index, where a negative one counts from the end.
pub fn row(index: i64, size: usize) -> PyResult<usize> {
    let from_start = if index < 0 { index + size as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&row| row < size).ok_or_else(|| {
        ArgumentError::new_err(format!("there is no row {index} in a batch of {size}"))
    })
}

fn vector<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = match value.cast::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => match value.py().import("numpy")?.call_method1("asarray", (value,)) {
            Err(ragged) if ragged.is_instance_of::<PyValueError>(value.py()) => {
                return Err(ArgumentError::new_err(format!("{name} must be flat: {ragged}")));
            }
            converted => converted?.cast_into()?,
        },
    };
    if array.ndim() != 1 {
        let shape = array.getattr("shape")?;
        return Err(ArgumentError::new_err(format!(
            "{name} must have one dimension, not the shape {shape}"
        )));
    }
    check_bytes(name, array.len().saturating_mul(size_of::<i64>()))?;
    Ok(array)
}
