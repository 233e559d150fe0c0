//! Legal checker play: the steps that begin a legal move, and the distinct whole moves.
//!
//! Like dice need no look-ahead. Two steps with the same die never land on the same point, so
//! neither can spoil the other, and every order plays equally many dice.

use boardhouse_core::{Action, List};

use crate::action::{NO_MOVE, Step};
use crate::checkers::{Mover, Slots, each_slot, only_if};
use crate::dice::Dice;

#[inline]
fn each_step(sources: Slots, die: u8) -> impl Iterator<Item = Step> {
    each_slot(sources).map(move |from| Step { from, die })
}

impl Mover {
    /// Appends the actions that begin or continue a legal move.
    #[inline]
    pub fn list_steps(self, dice: Dice, out: &mut List<Action>) {
        let [high, low] =
            if dice.are_alike() { [self.sources(dice.high), 0] } else { self.first_steps(dice) };
        if high | low == 0 {
            out.push(NO_MOVE);
        }
        each_step(high, dice.high).for_each(|step| out.push(step.action()));
        each_step(low, dice.low).for_each(|step| out.push(step.action()));
    }

    /// The slots from which a legal move can begin with the higher and with the lower of two dice.
    #[inline]
    fn first_steps(self, dice: Dice) -> [Slots; 2] {
        let (high, low) = (self.sources(dice.high), self.sources(dice.low));
        // A step can spoil one source of the other die by emptying it, and one more by filling
        // the point that it leads to. Usually there are more than that.
        let without_one = |slots: Slots| slots & slots.wrapping_sub(1);
        let spare =
            |slots| without_one(if self.can_fill_points() { without_one(slots) } else { slots });
        let both_dice = [
            if spare(low) != 0 { high } else { self.leaving_a_step(high, dice.high, dice.low) },
            if spare(high) != 0 { low } else { self.leaving_a_step(low, dice.low, dice.high) },
        ];
        match both_dice {
            [0, 0] if high != 0 => [high, 0],
            [0, 0] => [0, low],
            _ => both_dice,
        }
    }

    /// Those `sources` of `die` after which the other die can be played, or is not needed.
    #[inline]
    fn leaving_a_step(self, sources: Slots, die: u8, other_die: u8) -> Slots {
        each_step(sources, die).fold(0, |kept, step| {
            let next = self.after(step);
            let is_legal = if next.all_off() {
                // Sparing a die must change nothing, and so must not spare a blot.
                !self.meets_opponent(Step { die: other_die, ..step }.to())
            } else {
                next.sources(other_die) != 0
            };
            kept | only_if(is_legal, step.from)
        })
    }

    /// Visits each distinct way to play the dice, with the checkers that it leaves.
    #[inline]
    pub fn each_play(self, dice: Dice, visit: &mut impl FnMut(&[Action], Mover)) {
        if self.sources(dice.high) | self.sources(dice.low) == 0 {
            visit(&[NO_MOVE], self);
        } else if dice.are_alike() {
            self.play_like_dice(dice, 0, (&mut [0; 4], 0), visit);
        } else {
            self.play_two_dice(dice, visit);
        }
    }

    /// The result depends only on how often each slot is played from. So once all the plays that
    /// use a source have been visited, it is `done`, and the remaining plays leave it alone.
    fn play_like_dice(
        self,
        dice: Dice,
        mut done: Slots,
        (path, played): (&mut [Action; 4], usize),
        visit: &mut impl FnMut(&[Action], Mover),
    ) {
        for step in each_step(self.sources(dice.high) & !done, dice.high) {
            let next = self.after(step);
            path[played] = step.action();
            let sources = next.sources(dice.high);
            match dice.left - played as u8 - 1 {
                left if left == 0 || sources == 0 => visit(&path[..=played], next),
                // Most steps are last ones, so they are worth a loop without calls.
                1 => {
                    for last in each_step(sources & !done, dice.high) {
                        path[played + 1] = last.action();
                        visit(&path[..=played + 1], next.after(last));
                    }
                }
                _ => next.play_like_dice(dice, done, (path, played + 1), visit),
            }
            done |= 1 << step.from;
        }
    }

    /// Two plays have the same result if they are the same two steps in either order, or carry one
    /// checker the whole way without hitting in passing, or bear off the same checkers.
    #[inline]
    fn play_two_dice(self, dice: Dice, visit: &mut impl FnMut(&[Action], Mover)) {
        let [high_sources, low_sources] = self.first_steps(dice);
        // The slots from which a checker has been carried the whole way without hitting in passing.
        let mut carried: Slots = 0;
        let mut without_repeats = |first: Step, sources: Slots, die: u8| {
            let (ahead, behind) = (first.to(), first.from + die);
            let goes_on = sources & only_if(!self.meets_opponent(ahead), ahead);
            let is_replaced = sources & 1 << behind;
            let repeats =
                only_if(carried & 1 << first.from != 0, ahead) & goes_on | carried & is_replaced;
            carried |= only_if(goes_on != 0, first.from) | is_replaced;
            sources & !repeats
        };

        // For each source of the higher die, the sources of the lower that can follow it.
        let mut followers: [Slots; 32] = [0; 32];
        for high in each_step(high_sources, dice.high) {
            let halfway = self.after(high);
            let sources = halfway.sources(dice.low);
            if sources == 0 {
                visit(&[high.action()], halfway);
                if halfway.all_off() {
                    return;
                }
            }
            followers[usize::from(high.from)] = sources;
            for low in each_step(without_repeats(high, sources, dice.low), dice.low) {
                visit(&[high.action(), low.action()], halfway.after(low));
            }
        }

        if self.all_within(dice.low) {
            // Either die bears off the rearmost checker, so their order makes no difference.
            return;
        }
        for low in each_step(low_sources, dice.low) {
            let halfway = self.after(low);
            let sources = halfway.sources(dice.high);
            if sources == 0 {
                visit(&[low.action()], halfway);
            }
            let unpaired = each_slot(sources).fold(0, |unpaired, from| {
                unpaired | only_if(followers[usize::from(from)] & 1 << low.from == 0, from)
            });
            for high in each_step(without_repeats(low, unpaired, dice.high), dice.high) {
                visit(&[low.action(), high.action()], halfway.after(high));
            }
        }
    }
}
