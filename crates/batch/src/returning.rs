use std::cell::OnceCell;
use std::ops::{Deref, DerefMut};
use std::sync::mpsc::{Receiver, Sender, channel};

type Parcel = Box<dyn Send>;

thread_local! {
    static RETURNED: OnceCell<(Sender<Parcel>, Receiver<Parcel>)> = const { OnceCell::new() };
}

/// A box that goes back to the helper that made it, to be freed there. The system's allocator
/// locks a thread's heap to free what came from it, and two threads then mostly wait for each other.
#[derive(Debug)]
pub struct Returning<T: Send + 'static> {
    /// Gone only as it is dropped.
    value: Option<Box<T>>,
    home: Option<Sender<Parcel>>,
}

impl<T: Send> Returning<T> {
    /// Boxes `value`. Unless this thread is a helper of [`Tasks`](crate::Tasks), it is freed as usual.
    pub fn new(value: T) -> Returning<T> {
        let home = RETURNED.with(|returned| {
            let (home, parcels) = returned.get()?;
            // One at a time, so that the next value gets this memory while it is in the cache.
            drop(parcels.try_recv());
            Some(home.clone())
        });
        Returning { value: Some(Box::new(value)), home }
    }
}

/// Has what this thread makes come back to it, for as long as it lives.
pub(crate) fn accept_returns() {
    RETURNED.with(|returned| _ = returned.get_or_init(channel));
}

impl<T: Send> Drop for Returning<T> {
    fn drop(&mut self) {
        if let (Some(home), Some(value)) = (&self.home, self.value.take()) {
            // If the helper has ended, the value comes back in the error.
            drop(home.send(value));
        }
    }
}

impl<T: Send + Clone> Clone for Returning<T> {
    fn clone(&self) -> Returning<T> {
        Returning::new(T::clone(self))
    }
}

impl<T: Send> Deref for Returning<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("it has not been dropped")
    }
}

impl<T: Send> DerefMut for Returning<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("it has not been dropped")
    }
}
