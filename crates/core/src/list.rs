//! The one container of the stepping code.

#![expect(unsafe_code, reason = "a device has no allocator, so its lists lie in lent memory")]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use core::{fmt, slice};

/// A list that grows like a `Vec`, or else has a fixed room in memory that was lent to it.
///
/// One type for both lets the same compiled rules serve either. What does not fit a fixed room is
/// left out, and the list [says so](List::has_overflowed).
pub struct List<T: Copy> {
    /// The first `len` of the `room` items are initialised. Unless they are lent, they are a `Vec`'s.
    items: NonNull<T>,
    len: usize,
    room: usize,
    is_lent: bool,
    has_overflowed: bool,
}

// SAFETY: a list is the only way to its items, as a `Vec` is.
unsafe impl<T: Copy + Send> Send for List<T> {}
// SAFETY: the same.
unsafe impl<T: Copy + Sync> Sync for List<T> {}

impl<T: Copy> List<T> {
    /// An empty list with room for so many items.
    ///
    /// # Safety
    /// `items` must be aligned and valid for `room` items, and used by nothing else, for as long as
    /// the list is used.
    #[inline]
    pub unsafe fn lent(items: NonNull<T>, room: usize) -> List<T> {
        List { items, len: 0, room, is_lent: true, has_overflowed: false }
    }

    /// Whether anything has been left out, also before the list was last cleared.
    #[inline]
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Says whether something has been left out.
    #[inline]
    pub fn set_overflowed(&mut self, has_overflowed: bool) {
        self.has_overflowed = has_overflowed;
    }

    /// Removes all items.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps at most the first `len` items.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends an item.
    #[inline]
    pub fn push(&mut self, item: T) {
        if let Some([slot]) = self.spare(1) {
            slot.write(item);
            self.len += 1;
        }
    }

    /// Appends all of `items`, or none.
    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) {
        let (items, mut written) = (items.into_iter(), 0);
        for (slot, item) in self.spare(items.len()).unwrap_or_default().iter_mut().zip(items) {
            slot.write(item);
            written += 1;
        }
        self.len += written;
    }

    /// Appends all of `items`, or none.
    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        // A GPU would copy a slice byte by byte.
        if cfg!(target_arch = "nvptx64") {
            self.extend(items.iter().copied());
        } else if let Some(slots) = self.spare(items.len()) {
            slots.write_copy_of_slice(items);
            self.len += items.len();
        }
    }

    /// Appends the first `count` of `items`. A list that grows copies them all, since a copy
    /// of a fixed length has no branch to mispredict.
    #[inline]
    pub fn extend_from_start<const N: usize>(&mut self, items: &[T; N], count: usize) {
        let len = self.len + count;
        if self.is_lent {
            self.extend(items[..count].iter().copied());
        } else {
            self.extend_from_slice(items);
            self.truncate(len);
        }
    }

    /// Replaces the items, and keeps the room.
    #[inline]
    pub fn set(&mut self, items: &[T]) {
        self.clear();
        self.extend_from_slice(items);
    }

    /// Makes room for so many `more` items. If there is none, also for want of memory, the list
    /// has overflowed.
    #[inline]
    #[must_use]
    pub fn try_reserve(&mut self, more: usize) -> bool {
        more <= self.room - self.len || self.grow(more, false)
    }

    #[inline]
    fn spare(&mut self, more: usize) -> Option<&mut [MaybeUninit<T>]> {
        (more <= self.room - self.len || self.grow(more, true)).then(|| {
            // SAFETY: these items lie within the room.
            unsafe { slice::from_raw_parts_mut(self.items.add(self.len).cast().as_ptr(), more) }
        })
    }

    #[cold]
    #[cfg_attr(not(feature = "std"), expect(unused_variables))]
    fn grow(&mut self, more: usize, must: bool) -> bool {
        #[cfg(feature = "std")]
        if !self.is_lent {
            let mut items = self.take_vec();
            if must {
                items.reserve(more);
            }
            let has_grown = items.try_reserve(more).is_ok();
            let (start, len, room) = items.into_raw_parts();
            (self.items, self.len, self.room) = (NonNull::new(start).expect("a Vec's"), len, room);
            self.has_overflowed |= !has_grown;
            return has_grown;
        }
        self.has_overflowed = true;
        false
    }
}

#[cfg(feature = "std")]
impl<T: Copy> List<T> {
    /// An empty list that grows.
    #[inline]
    pub const fn new() -> List<T> {
        List { items: NonNull::dangling(), len: 0, room: 0, is_lent: false, has_overflowed: false }
    }

    /// Leaves a list that is not lent without room.
    #[inline]
    fn take_vec(&mut self) -> Vec<T> {
        let List { items, len, room, .. } = *self;
        (self.items, self.len, self.room) = (NonNull::dangling(), 0, 0);
        // SAFETY: these are the parts of a `Vec`, which the list has just given up.
        unsafe { Vec::from_raw_parts(items.as_ptr(), len, room) }
    }
}

#[cfg(feature = "std")]
impl<T: Copy> Drop for List<T> {
    #[inline]
    fn drop(&mut self) {
        if !self.is_lent {
            self.take_vec();
        }
    }
}

#[cfg(feature = "std")]
impl<T: Copy> Default for List<T> {
    fn default() -> List<T> {
        List::new()
    }
}

/// The copy of any list grows.
#[cfg(feature = "std")]
impl<T: Copy> Clone for List<T> {
    #[inline]
    fn clone(&self) -> List<T> {
        let (items, len, room) = self.to_vec().into_raw_parts();
        let items = NonNull::new(items).expect("a Vec's");
        List { items, len, room, is_lent: false, has_overflowed: self.has_overflowed }
    }
}

impl<T: Copy> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` items are initialised.
        unsafe { slice::from_raw_parts(self.items.as_ptr(), self.len) }
    }
}

impl<T: Copy> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the first `len` items are initialised.
        unsafe { slice::from_raw_parts_mut(self.items.as_ptr(), self.len) }
    }
}

impl<'a, T: Copy> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> slice::Iter<'a, T> {
        self.iter()
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_grows_and_its_copy_is_its_own() {
        let mut list = List::new();
        (0..100).for_each(|item| list.push(item));
        let copy = list.clone();
        list.truncate(2);
        list.extend(7..9);
        list.extend_from_slice(&[5]);
        assert_eq!(*list, [0, 1, 7, 8, 5]);
        assert!(copy.iter().copied().eq(0..100));
        assert!(!list.has_overflowed() && !list.try_reserve(usize::MAX) && list.has_overflowed());
    }

    #[test]
    fn a_lent_list_stays_within_its_room_and_tells_of_what_it_left_out() {
        let mut memory = [9_u16; 4];
        // SAFETY: `memory` outlives the list.
        let mut list = unsafe { List::lent(NonNull::from(&mut memory).cast::<u16>(), 3) };
        list.extend_from_slice(&[1, 2]);
        assert!(!list.has_overflowed());
        list.extend(3..5);
        list.push(3);
        list.push(4);
        assert_eq!(*list, [1, 2, 3]);
        list.clear();
        assert!(list.has_overflowed());
        drop(list);
        assert_eq!(memory, [1, 2, 3, 9]);
    }
}
