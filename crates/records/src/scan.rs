//! Searches within a few bytes. A loop over them would be mispredicted at its end, and `memchr`
//! takes longer to start, so eight are looked at in one number.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES << 7;

/// The eight bytes from `at` on, with zeros past the end.
#[inline(always)]
pub fn eight(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    match (rest.first_chunk(), bytes.last_chunk()) {
        (Some(first), _) => u64::from_le_bytes(*first),
        (_, Some(last)) => u64::from_le_bytes(*last) >> (56 - 8 * rest.len()) >> 8,
        _ => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The high bit of each byte from `first` to `last`, which are ASCII.
#[inline(always)]
pub fn within(word: u64, first: u8, last: u8) -> u64 {
    let from = |least: u8| (word | HIGH_BITS) - ONES * u64::from(least);
    from(first) & !from(last + 1) & !word & HIGH_BITS
}

/// How many bytes in a row, from the first, have their high bit in `marks`.
#[inline(always)]
pub fn leading(marks: u64) -> usize {
    (!marks & HIGH_BITS).trailing_zeros() as usize / 8
}

/// The place of the first byte from `at` on that is one of `stops` or no printable ASCII, or else
/// the end.
#[inline(always)]
pub fn printable_before<const N: usize>(stops: [u8; N], bytes: &[u8], mut at: usize) -> usize {
    loop {
        let word = eight(bytes, at);
        let unstopped = |marks, &stop| marks & !within(word, stop, stop);
        let count = leading(stops.iter().fold(within(word, b' ', b'~'), unstopped));
        if count < 8 {
            return at + count;
        }
        at += 8;
    }
}

#[inline]
pub fn is_printable(text: &str) -> bool {
    printable_before([], text.as_bytes(), 0) == text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_stops_where_a_loop_over_the_bytes_does() {
        for (length, odd) in (0..20).flat_map(|length| (0..=255).map(move |odd| (length, odd))) {
            for (place, from) in (0..length).flat_map(|place| [(place, 0), (place, length / 2)]) {
                let mut bytes = vec![b'a'; length];
                bytes[place] = odd;
                let stops = |&at: &usize| !matches!(bytes[at], b' '..=b'|' | b'~');
                let expected = (from..length).find(stops).unwrap_or(length);
                assert_eq!(printable_before(*b"}", &bytes, from), expected, "{bytes:?}");
            }
        }
    }
}
