//! Writing observations and masks into the arrays of a device.

use core::mem::MaybeUninit;

use boardhouse_core::{Action, Seat, Stepping};

use crate::{RowSettings, Timeline};

/// The most entries that may show one position on a device.
pub const MOST_FRAME_BYTES: usize = 1856;

/// A GPU stores sixteen bytes as quickly as one, if it knows that they are aligned.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Block([u32; 4]);

/// A frame, with room to be read a little past its end.
type Frame = [MaybeUninit<Block>; MOST_FRAME_BYTES / 16 + 1];

/// Writes `seat`'s observation as number `index` of those at `observations`, or else zeros.
///
/// # Safety
/// There are that many observations, and nothing else uses this one.
#[inline(never)]
pub(super) unsafe fn observe<R: Stepping>(
    rules: &R,
    settings: &RowSettings,
    shown: Option<(&Timeline<R>, Seat)>,
    observations: *mut u8,
    index: usize,
) {
    let (length, history) = (settings.frame.min(MOST_FRAME_BYTES), settings.history as usize);
    for number in 0..history {
        // A frame is made in the thread's own memory, where small stores are cheap.
        let mut frame: Frame = [MaybeUninit::uninit(); _];
        frame[..=length / 16].iter_mut().for_each(|block| _ = block.write(Block([0; 4])));
        // SAFETY: the first `length` bytes of the frame are initialised, and so are those of the
        // same block behind them. The caller vouches for the observation.
        unsafe {
            if let Some((now, seat)) = shown
                && let Some((position, occurrences)) = now.frame(number)
            {
                let bytes = core::slice::from_raw_parts_mut(frame.as_mut_ptr().cast(), length);
                rules.observe(position, seat, occurrences, bytes);
            }
            copy(&frame, observations.add((index * history + number) * length), length);
        }
    }
}

/// Copies in stores as wide as the alignment of `to` allows.
#[inline(always)]
unsafe fn copy(frame: &Frame, to: *mut u8, length: usize) {
    // SAFETY: only bytes below `length` are written, each in a store that is aligned. No word is
    // read beyond the block that holds byte number `length`.
    unsafe {
        if (to.addr() | length).is_multiple_of(16) {
            for (index, block) in frame[..length / 16].iter().enumerate() {
                to.cast::<Block>().add(index).write(block.assume_init());
            }
            return;
        }
        let (bytes, words) = (frame.as_ptr().cast::<u8>(), frame.as_ptr().cast::<u64>());
        let head = (to.addr().wrapping_neg() % 8).min(length);
        let count = (length - head) / 8;
        for index in 0..count {
            let [low, high] = [index, index + 1].map(|at| u64::from_le(words.add(at).read()));
            let word = low >> (8 * head) | high << 1 << (63 - 8 * head);
            to.add(head).cast::<u64>().add(index).write(word.to_le());
        }
        for index in (0..head).chain(head + 8 * count..length) {
            to.add(index).write(bytes.add(index).read());
        }
    }
}

/// Sets the entries of these `actions` in row number `index` of the `masks`.
///
/// # Safety
/// There are that many masks, and nothing else uses this one.
#[inline]
pub(super) unsafe fn mark(
    rules: &impl Stepping,
    actions: &[Action],
    is_legal: bool,
    masks: *mut bool,
    index: usize,
) {
    let width = rules.num_actions();
    // SAFETY: the caller vouches for it.
    let mask = unsafe { core::slice::from_raw_parts_mut(masks.add(index * width), width) };
    actions.iter().for_each(|&action| mask[usize::from(action)] = is_legal);
}
