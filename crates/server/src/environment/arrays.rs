//! Slices as `Array` messages, and back.

use boardhouse::Observations;

use crate::failure::{Failure, Result};
use crate::proto::{Array, ElementType};

pub trait Element: Copy {
    const TYPE: ElementType;

    fn bytes(entries: &[Self]) -> Vec<u8>;
}

macro_rules! element {
    ($number:ty, $name:ident, $to_bytes:expr) => {
        impl Element for $number {
            const TYPE: ElementType = ElementType::$name;

            fn bytes(entries: &[Self]) -> Vec<u8> {
                entries.iter().copied().map($to_bytes).collect::<Vec<_>>().into_flattened()
            }
        }
    };
}

element!(bool, Bool, |entry| [u8::from(entry)]);
element!(u8, Uint8, u8::to_le_bytes);
element!(i8, Int8, i8::to_le_bytes);
element!(u16, Uint16, u16::to_le_bytes);
element!(i32, Int32, i32::to_le_bytes);
element!(f32, Float32, f32::to_le_bytes);

/// Entries whose dimensions after the first are `inner`.
pub fn array<T: Element>(entries: &[T], inner: &[usize]) -> Array {
    let first = entries.len() / inner.iter().product::<usize>();
    let shape = [first].iter().chain(inner).map(|&length| length as u32).collect();
    Array { r#type: T::TYPE.into(), shape, data: T::bytes(entries) }
}

pub fn indices(entries: impl IntoIterator<Item = usize>) -> Array {
    array(&entries.into_iter().map(|index| index as i32).collect::<Vec<_>>(), &[])
}

pub fn observations(entries: &Observations, inner: &[usize]) -> Array {
    match entries {
        Observations::Uint8(entries) => array(entries, inner),
        Observations::Float32(entries) => array(entries, inner),
    }
}

pub fn read_integers(field: &str, array: Option<Array>) -> Result<Vec<i64>> {
    let array = array.unwrap_or_default();
    match array.r#type() {
        ElementType::Uint8 => read(field, &array, |bytes| u8::from_le_bytes(bytes).into()),
        ElementType::Int8 => read(field, &array, |bytes| i8::from_le_bytes(bytes).into()),
        ElementType::Uint16 => read(field, &array, |bytes| u16::from_le_bytes(bytes).into()),
        ElementType::Int32 => read(field, &array, |bytes| i32::from_le_bytes(bytes).into()),
        ElementType::Int64 => read(field, &array, i64::from_le_bytes),
        _ => Err(Failure::bad_argument(format!("{field} must be an array of an integer type"))),
    }
}

pub fn read_rows(array: Array) -> Result<Vec<bool>> {
    if array.r#type() != ElementType::Bool {
        return Err(Failure::bad_argument("rows must be an array of the type BOOL"));
    }
    read("rows", &array, |[byte]| byte != 0)
}

fn read<const WIDTH: usize, T>(
    field: &str,
    array: &Array,
    entry: impl Fn([u8; WIDTH]) -> T,
) -> Result<Vec<T>> {
    let (entries, rest) = array.data.as_chunks();
    if !rest.is_empty() || !(array.shape.is_empty() || array.shape == [entries.len() as u32]) {
        return Err(Failure::bad_argument(format!(
            "{field} must have one dimension, and its {} bytes must fit its type and shape",
            array.data.len()
        )));
    }
    Ok(entries.iter().copied().map(entry).collect())
}
