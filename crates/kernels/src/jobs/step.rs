//! Stepping one row of a batch on a device.

use core::sync::atomic::{AtomicU64, Ordering};

use boardhouse_core::{Action, Seat, Stepping, Turn};

use super::arrays::{mark, observe};
use super::{Arena, Fault, Games, Job};
use crate::{Plan, Row, random_action_stream};

/// What a [`StepJob`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum StepTask {
    /// Makes the rows, with games that the first reset keeps. The outputs are zeros before.
    Create,
    /// Starts over, as a new batch would.
    Reseed,
    /// Starts new games in the chosen rows.
    Reset,
    /// Leaves the games as they stand.
    Observe,
    /// Reports illegal actions in the chosen rows.
    Check,
    /// Takes the actions of the chosen rows. An illegal one forfeits, unless it has been reported.
    Step,
    /// Writes a random legal action for each row.
    Draw,
}

/// A change of a batch's games. Its outputs hold what the last one wrote.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct StepJob {
    /// The batch.
    pub games: Games,
    /// What to do.
    pub task: StepTask,
    /// Whether the host cannot look at the faults afterwards, as in a CUDA graph. A step that
    /// fails then has rewards of NaN.
    pub is_replayed: bool,
    /// The seed, where the task takes one.
    pub seed: u64,
    /// `[size]`, where the task takes or gives actions.
    pub actions: *mut i64,
    /// `[size]`: which rows take part; null for all.
    pub chosen: *const u8,
    /// `[size, history, frame]`.
    pub observation: *mut u8,
    /// `[size, num_actions]`.
    pub action_mask: *mut bool,
    /// `[size]`.
    pub seat: *mut i8,
    /// `[size]`.
    pub rewards: *mut [f32; 2],
    /// `[size]`.
    pub terminated: *mut bool,
    /// `[size]`.
    pub truncated: *mut bool,
    /// `[size]`: where a game has terminated, the place of its reason in `Reason::ALL`.
    pub reason: *mut u8,
    /// `[size, 2, history, frame]`.
    pub final_observation: *mut u8,
    /// `[size]`.
    pub final_seat: *mut i8,
}

/// A row with its copy of what the host would count for the whole batch, so that a replayed CUDA
/// graph counts too.
pub(super) struct Slot<R: Stepping> {
    pub row: Row<R>,
    seed: u64,
    draws: u64,
    /// The searches that were replayed.
    pub searches: u64,
    /// Whether the first games are still untouched, so that a reset keeps them.
    is_fresh: bool,
    /// Whether the outputs tell of a game that has ended, or of a failure.
    shows_ending: bool,
}

impl<R: Stepping> Slot<R> {
    fn new(rules: &R, history: u32, arena: &mut Arena) -> Slot<R> {
        let row = Row::new(rules, history, arena);
        Slot { row, seed: 0, draws: 0, searches: 0, is_fresh: true, shows_ending: true }
    }
}

/// The memory of one row.
pub fn row_bytes<R: Stepping>(rules: &R, history: u32) -> usize {
    Arena::measure(|arena| Slot::new(rules, history, arena))
}

impl Job for StepJob {
    const NAME: &str = "step";

    fn games(&self) -> &Games {
        &self.games
    }

    #[inline]
    unsafe fn run<R: Stepping>(&self, index: usize) {
        use StepTask::{Check, Create, Draw, Observe, Reseed, Reset, Step};
        let Games { settings, faults, row_bytes, .. } = self.games;
        // SAFETY: the caller vouches for the addresses, and each is used at this row alone.
        unsafe {
            let (place, mut plan) = (self.games.row(index), self.games.plan::<R>(self.seed));
            if self.task == Create {
                Arena::build(place, row_bytes, |it| Slot::new(plan.rules, settings.history, it));
            }
            let slot = &mut *place;
            if let Create | Reseed = self.task {
                (slot.seed, slot.draws, slot.searches) = (self.seed, 0, 0);
            }
            plan.seed = slot.seed;
            let is_chosen = self.chosen.is_null() || *self.chosen.add(index) != 0;
            let (state, action) = (slot.row.state(), self.actions.wrapping_add(index));
            match self.task {
                Check if is_chosen && !state.lists(*action) => {
                    Fault::IllegalAction.report(faults, index);
                }
                Check => {}
                Draw => {
                    let drawn = slot.draws.wrapping_mul(settings.size as u64);
                    let mut random =
                        random_action_stream(slot.seed, drawn.wrapping_add(index as u64));
                    let place = random.below(state.actions().len());
                    *action = state.actions().get(place).map_or(-1, |&listed| listed.into());
                    slot.draws += 1;
                }
                Step if AtomicU64::from_ptr(faults).load(Ordering::Relaxed) != 0 => {
                    self.show_failure(slot, index);
                }
                Create | Reseed | Reset | Observe | Step => {
                    self.clear_ending(&plan, slot, index);
                    if is_chosen && self.task != Observe {
                        self.change(&plan, slot, index);
                    }
                    slot.is_fresh &= matches!(self.task, Create | Observe);
                }
            }
        }
    }
}

impl StepJob {
    #[inline]
    unsafe fn change<R: Stepping>(&self, plan: &Plan<'_, R>, slot: &mut Slot<R>, index: usize) {
        let (rules, row) = (plan.rules, &mut slot.row);
        // SAFETY: as in `run`.
        unsafe {
            mark(rules, row.state().actions(), false, self.action_mask, index);
            let mut has_overflowed = false;
            let next_game = match self.task {
                StepTask::Step => {
                    let action = *self.actions.add(index);
                    match row.state().lists(action) {
                        true => _ = row.act(plan, action as Action),
                        false => row.forfeit(rules),
                    }
                    has_overflowed = row.now.state.take_overflow();
                    (has_overflowed || row.has_ended(plan)).then(|| {
                        self.show_ending(plan, row, index, has_overflowed);
                        slot.shows_ending = true;
                        row.game_number.wrapping_add(1)
                    })
                }
                StepTask::Reset => Some(row.game_number.wrapping_add(u64::from(!slot.is_fresh))),
                _ => Some(0),
            };
            if let Some(game_number) = next_game {
                row.start(plan, index, game_number);
                has_overflowed |= row.now.state.take_overflow();
            }
            let seat = row.now.seat();
            *self.seat.add(index) = seat as i8;
            mark(rules, row.state().actions(), true, self.action_mask, index);
            observe(rules, plan.settings, Some((&row.now, seat)), self.observation, index);
            if has_overflowed {
                Fault::Overflow.report(self.games.faults, index);
                self.show_failure(slot, index);
            }
        }
    }

    /// A game that has overflowed counts as cut short.
    #[cold]
    unsafe fn show_ending<R: Stepping>(
        &self,
        plan: &Plan<'_, R>,
        row: &Row<R>,
        index: usize,
        has_overflowed: bool,
    ) {
        // SAFETY: as in `run`.
        unsafe {
            match row.state().turn() {
                Turn::Over(outcome) if !has_overflowed => {
                    *self.rewards.add(index) = outcome.returns().map(|points| points as f32);
                    *self.terminated.add(index) = true;
                    *self.reason.add(index) = outcome.reason as u8;
                }
                _ => {
                    *self.truncated.add(index) = true;
                    *self.final_seat.add(index) = row.now.seat() as i8;
                }
            }
            for seat in Seat::BOTH {
                let (shown, place) = (Some((&row.now, seat)), 2 * index + seat.index());
                observe(plan.rules, plan.settings, shown, self.final_observation, place);
            }
        }
    }

    #[inline]
    unsafe fn clear_ending<R: Stepping>(
        &self,
        plan: &Plan<'_, R>,
        slot: &mut Slot<R>,
        index: usize,
    ) {
        if core::mem::take(&mut slot.shows_ending) {
            // SAFETY: as in `run`.
            unsafe {
                (*self.rewards.add(index), *self.final_seat.add(index)) = ([0.0; 2], -1);
                (*self.terminated.add(index), *self.truncated.add(index)) = (false, false);
                for place in [2 * index, 2 * index + 1] {
                    observe(plan.rules, plan.settings, None, self.final_observation, place);
                }
            }
        }
    }

    unsafe fn show_failure<R: Stepping>(&self, slot: &mut Slot<R>, index: usize) {
        if self.is_replayed {
            // SAFETY: as in `run`.
            unsafe { *self.rewards.add(index) = [f32::NAN; 2] };
            slot.shows_ending = true;
        }
    }
}
