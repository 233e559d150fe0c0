//! Protobuf's wire format, since the runtime can neither write ONNX nor show a graph.

use boardhouse_core::Result;

use super::refusal;

pub(super) struct Field<'a> {
    pub number: u64,
    /// Without its key and length.
    pub value: &'a [u8],
    pub whole: &'a [u8],
}

pub(super) fn fields(mut rest: &[u8]) -> impl Iterator<Item = Result<Field<'_>>> {
    std::iter::from_fn(move || {
        let field = (!rest.is_empty()).then(|| first_field(rest))?;
        rest = field.as_ref().map_or(&[], |field| &rest[field.whole.len()..]);
        Some(field.ok_or_else(|| refusal("it is no ONNX file, or only a part of one")))
    })
}

pub(super) fn value_of(message: &[u8], number: u64) -> Option<&[u8]> {
    fields(message).flatten().filter(|field| field.number == number).last().map(|it| it.value)
}

fn first_field(bytes: &[u8]) -> Option<Field<'_>> {
    let (key, rest) = read_varint(bytes)?;
    let (length, rest) = match key & 7 {
        0 => ((rest.len() - read_varint(rest)?.1.len()) as u64, rest),
        1 => (8, rest),
        2 => read_varint(rest)?,
        5 => (4, rest),
        _ => return None,
    };
    let (value, rest) = rest.split_at_checked(length.try_into().ok()?)?;
    Some(Field { number: key >> 3, value, whole: &bytes[..bytes.len() - rest.len()] })
}

pub(super) fn read_varint(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take(10).position(|&byte| byte < 0x80)? + 1);
    Some((digits.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)), rest))
}

pub(super) fn write_field(number: u64, value: &[u8], out: &mut Vec<u8>) {
    for mut varint in [number << 3 | 2, value.len() as u64] {
        while varint >= 0x80 {
            out.push(varint as u8 | 0x80);
            varint >>= 7;
        }
        out.push(varint as u8);
    }
    out.extend(value);
}
