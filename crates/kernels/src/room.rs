//! Where rows and trees get their lists.

use boardhouse_core::List;

/// A source of lists.
pub trait Room {
    /// An empty list. One that cannot grow has room for the `most` items that it will need.
    fn list<T: Copy>(&mut self, most: usize) -> List<T>;
}

/// Gives lists that grow.
#[cfg(feature = "std")]
pub struct Heap;

#[cfg(feature = "std")]
impl Room for Heap {
    #[inline]
    fn list<T: Copy>(&mut self, _most: usize) -> List<T> {
        List::new()
    }
}
