//! A list whose copies share their older entries, so that copying a long game is cheap.

use std::sync::Arc;

const CHUNK: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Log<T> {
    older: Vec<Arc<[T]>>,
    /// Empty only if the whole log is.
    latest: Vec<T>,
}

impl<T: Clone> Log<T> {
    pub fn new() -> Log<T> {
        Log { older: Vec::new(), latest: Vec::new() }
    }

    /// Makes room for many entries at once.
    pub fn reserve(&mut self) {
        self.latest.reserve_exact(CHUNK - self.latest.len());
    }

    #[inline(always)]
    pub fn push(&mut self, entry: T) {
        if self.latest.len() == CHUNK {
            self.share_latest();
        }
        self.latest.push(entry);
    }

    #[cold]
    fn share_latest(&mut self) {
        self.older.push(self.latest.drain(..).collect());
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.latest.pop();
        if let Some(chunk) = self.older.pop_if(|_| self.latest.is_empty()) {
            self.latest.extend_from_slice(&chunk);
        }
        last
    }

    pub fn last(&self) -> Option<&T> {
        self.latest.last()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.older.iter().flat_map(|chunk| chunk.iter()).chain(&self.latest)
    }
}
