//! The exact results of Kalah with few seeds left.
//!
//! What the stores hold does not affect play, so an entry is a *gain*: what the seat to move will
//! still collect, less what its opponent will.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicI8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use boardhouse_batch::Workers;
use boardhouse_core::{Result, Rules, Seat};
use boardhouse_mancala::rules::Capture;
use boardhouse_mancala::{Mancala, Position};

use crate::combinations::{advance_filling, count, rank_of_filling};

const UNKNOWN: i8 = i8::MIN;
/// So that a gain fits its entry.
const MOST_SEEDS: u8 = 100;
/// The entries that an engine's table may have. They take a tenth of a second.
const FOR_AN_ENGINE: usize = 1 << 20;
/// The positions that a thread takes at a time: about a millisecond's work.
const PER_TASK: usize = 1 << 13;

/// The gain of every position with fewer than so many seeds in its pits.
#[derive(Default)]
pub struct Endings {
    seeds: u8,
    gains: Vec<AtomicI8>,
}

impl Endings {
    /// A small table, which is computed once for each way to play.
    pub fn shared(rules: &Mancala) -> Result<Arc<Endings>> {
        type Key = (usize, bool, bool);
        static TABLES: Mutex<BTreeMap<Key, Arc<Endings>>> = Mutex::new(BTreeMap::new());
        let takes_from_empty = rules.play.capture == Capture::Opposite { even_if_empty: true };
        let key = (rules.pits, rules.play.extra_turn, takes_from_empty);
        let tables = || TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = tables().get(&key) {
            return Ok(Arc::clone(table));
        }
        let (mut table, alone) = (Endings::default(), Workers::new(Some(1))?);
        while table.grow(rules, FOR_AN_ENGINE, &alone)? {}
        Ok(Arc::clone(tables().entry(key).or_insert(Arc::new(table))))
    }

    /// Adds the positions with one more seed, if the table then has at most so many entries.
    pub fn grow(
        &mut self,
        rules: &Mancala,
        most_entries: usize,
        workers: &Workers,
    ) -> Result<bool> {
        let (first, cells) = (self.gains.len(), 2 * rules.pits);
        let size = count(self.seeds + cells as u8, cells);
        let fits = size <= most_entries && self.seeds <= MOST_SEEDS;
        if !fits || self.gains.try_reserve_exact(size - first).is_err() {
            return Ok(false);
        }
        self.gains.resize_with(size, || AtomicI8::new(UNKNOWN));
        let mut next = vec![0; cells];
        next[cells - 1] = self.seeds;
        let tasks = (first..size).step_by(PER_TASK).map(|start| {
            let (indices, pits) = (start..size.min(start + PER_TASK), next.clone());
            indices.clone().for_each(|_| advance_filling(&mut next));
            (indices, pits)
        });
        workers.try_for_each(tasks, |(indices, mut pits)| {
            for index in indices {
                let mut at = Position { sides: Default::default(), seat: Seat::Zero };
                for (side, pits) in at.sides.iter_mut().zip(pits.chunks(rules.pits)) {
                    side[..rules.pits].copy_from_slice(pits);
                }
                self.settle(rules, &at, index);
                advance_filling(&mut pits);
            }
            Ok(())
        })?;
        self.seeds += 1;
        Ok(true)
    }

    /// It holds the positions with fewer seeds than these.
    pub fn seeds(&self) -> u8 {
        self.seeds
    }

    /// The gain of the seat to move, if the table reaches the `seeds` that are in the pits.
    #[inline]
    pub fn gain(&self, rules: &Mancala, at: &Position, seeds: u8) -> Option<i16> {
        (seeds < self.seeds).then(|| self.gains[index(rules, at)].load(Relaxed).into())
    }

    /// Every move takes seeds off the board or nearer to a store, so the recursion ends.
    /// Two threads may settle one position, to the same gain.
    fn settle(&self, rules: &Mancala, at: &Position, index: usize) -> i8 {
        if self.gains[index].load(Relaxed) == UNKNOWN {
            let mut best = None;
            rules.successors(at, &mut |_, next| {
                let mut next = *next;
                let mut take = |seat: Seat| std::mem::take(&mut next.sides[seat][rules.pits]) as i8;
                let collected = take(at.seat) - take(at.seat.other());
                let rest = self.settle(rules, &next, self::index(rules, &next));
                best = best.max(Some(collected + if next.seat == at.seat { rest } else { -rest }));
            });
            self.gains[index].store(best.unwrap_or(0), Relaxed);
        }
        self.gains[index].load(Relaxed)
    }
}

#[inline]
fn index(rules: &Mancala, at: &Position) -> usize {
    let [own, other] = [at.seat, at.seat.other()].map(|seat| &at.sides[seat][..rules.pits]);
    rank_of_filling(own.iter().chain(other).copied())
}
