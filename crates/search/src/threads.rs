//! The threads of one search.

use std::iter::once;
use std::sync::OnceLock;

use boardhouse_batch::Workers;
use boardhouse_core::{Error, Result};

use crate::meter::{Halt, Meter};

/// The threads that a search runs on, the caller's included. The default is one.
#[derive(Clone, Debug)]
pub struct Threads(Workers);

impl Default for Threads {
    fn default() -> Threads {
        Threads::new(1).expect("one thread is allowed")
    }
}

impl Threads {
    /// So many threads. They start when they are first needed.
    pub fn new(count: usize) -> Result<Threads> {
        Workers::new(Some(count)).map(Threads)
    }

    /// How many there are besides the caller's.
    pub(crate) fn helpers(&self) -> usize {
        self.0.threads() - 1
    }

    /// Has `lead` and its `helpers` each do `work`, on equal shares of the nodes that `lead` has
    /// left. The first to have an answer interrupts the others.
    pub(crate) fn first_answer<S: AsMut<Meter> + Send, T: Send + Sync>(
        &self,
        lead: &mut S,
        helpers: &mut [S],
        work: impl Fn(&mut S) -> Option<T> + Sync,
    ) -> Result<Option<T>, Halt> {
        if helpers.is_empty() {
            return Ok(work(lead));
        }
        let share = lead.as_mut().share(1 + helpers.len());
        let mut whole = std::mem::replace(lead.as_mut(), share.clone());
        helpers.iter_mut().for_each(|helper| *helper.as_mut() = share.clone());
        let first = OnceLock::new();
        let ran = self.0.try_for_each(once(&mut *lead).chain(&mut *helpers), |searcher| {
            let Some(answer) = work(searcher) else { return Ok(()) };
            first.get_or_init(|| answer);
            Err(Error::Interrupted)
        });
        whole.visited += once(&mut *lead).chain(helpers).map(|it| it.as_mut().visited).sum::<u64>();
        *lead.as_mut() = whole;
        match first.into_inner() {
            None if ran.is_err() => Err(Halt::Interrupted),
            answer => Ok(answer),
        }
    }
}
