//! Legal checker play: the steps that begin a legal move, and the distinct whole moves.
//!
//! Like dice need no look-ahead. Two steps with the same die never land on the same point, so
//! neither can spoil the other, and every order plays equally many dice.

use boardhouse_core::{Action, Seat};

use crate::action::{NO_MOVE, Step};
use crate::checkers::{CHECKERS_PER_SEAT, Checkers, Slots, each_slot};
use crate::dice::Dice;

/// The seat that moves, and how many of its checkers fill a point.
#[derive(Clone, Copy)]
pub struct Mover {
    pub seat: Seat,
    pub point_limit: u8,
}

impl Mover {
    #[inline]
    pub fn after(self, checkers: &Checkers, step: Step) -> Checkers {
        checkers.after(self.seat, step, self.point_limit)
    }

    /// Appends the actions that begin or continue a legal move.
    #[inline]
    pub fn list_steps(self, checkers: &Checkers, dice: Dice, out: &mut Vec<Action>) {
        let [high, low] = if dice.are_alike() {
            [checkers.sources(self.seat, dice.high), 0]
        } else {
            self.first_steps(checkers, dice)
        };
        if high | low == 0 {
            out.push(NO_MOVE);
        }
        for (sources, die) in [(high, dice.high), (low, dice.low)] {
            each_slot(sources).for_each(|from| out.push(Step { from, die }.action()));
        }
    }

    /// The slots from which a legal move can begin with the higher and with the lower of two dice.
    #[inline]
    fn first_steps(self, checkers: &Checkers, dice: Dice) -> [Slots; 2] {
        let high = checkers.sources(self.seat, dice.high);
        let low = checkers.sources(self.seat, dice.low);
        let both_dice = [
            self.leaving_a_step(checkers, (high, dice.high), (low, dice.low)),
            self.leaving_a_step(checkers, (low, dice.low), (high, dice.high)),
        ];
        match both_dice {
            [0, 0] if high != 0 => [high, 0],
            [0, 0] => [0, low],
            _ => both_dice,
        }
    }

    /// Those `sources` of `die` after which the other die can be played, or the game is won.
    #[inline]
    fn leaving_a_step(
        self,
        checkers: &Checkers,
        (sources, die): (Slots, u8),
        (other_sources, other_die): (Slots, u8),
    ) -> Slots {
        // A step can spoil one source of the other die by emptying it, and one more by filling
        // the point that it leads to. Usually there are more than that.
        let without_one = |slots: Slots| slots & slots.wrapping_sub(1);
        let mut spare = without_one(other_sources);
        if self.point_limit < CHECKERS_PER_SEAT {
            spare = without_one(spare);
        }
        if spare != 0 {
            return sources;
        }
        each_slot(sources).fold(0, |kept, from| {
            let next = self.after(checkers, Step { from, die });
            let goes_on = if next.all_off(self.seat) {
                // Sparing a die must change nothing, and so must not spare a blot.
                !checkers.is_blot(self.seat, Step { from, die: other_die }.to())
            } else {
                next.sources(self.seat, other_die) != 0
            };
            kept | Slots::from(goes_on) << from
        })
    }

    /// Visits each distinct way to play the dice, with the checkers that it leaves.
    #[inline]
    pub fn each_play(
        self,
        checkers: &Checkers,
        dice: Dice,
        visit: &mut impl FnMut(&[Action], &Checkers),
    ) {
        if checkers.sources(self.seat, dice.high) | checkers.sources(self.seat, dice.low) == 0 {
            visit(&[NO_MOVE], checkers);
        } else if dice.are_alike() {
            self.play_like_dice(checkers, dice, 0, (&mut [0; 4], 0), visit);
        } else {
            self.play_two_dice(checkers, dice, visit);
        }
    }

    /// The result depends only on how often each slot is played from. So once all the plays that
    /// use a source have been visited, it is `done`, and the remaining plays leave it alone.
    fn play_like_dice(
        self,
        checkers: &Checkers,
        dice: Dice,
        mut done: Slots,
        (path, played): (&mut [Action; 4], usize),
        visit: &mut impl FnMut(&[Action], &Checkers),
    ) {
        let sources = checkers.sources(self.seat, dice.high);
        if sources == 0 {
            return visit(&path[..played], checkers);
        }
        for from in each_slot(sources & !done) {
            let step = Step { from, die: dice.high };
            let next = self.after(checkers, step);
            path[played] = step.action();
            if played + 1 == usize::from(dice.left) {
                visit(&path[..=played], &next);
            } else {
                self.play_like_dice(&next, dice, done, (path, played + 1), visit);
            }
            done |= 1 << from;
        }
    }

    /// Two plays have the same result if they are the same two steps in either order, or carry one
    /// checker the whole way without hitting in passing, or bear off the same checkers.
    #[inline]
    fn play_two_dice(
        self,
        checkers: &Checkers,
        dice: Dice,
        visit: &mut impl FnMut(&[Action], &Checkers),
    ) {
        let [high_sources, low_sources] = self.first_steps(checkers, dice);
        let mut carried: Slots = 0;
        let mut is_new = |one: Step, another: Step| {
            let (first, second) =
                if one.from > another.from { (one, another) } else { (another, one) };
            if first.to() != second.from || checkers.is_blot(self.seat, second.from) {
                return true;
            }
            let is_new = carried & 1 << first.from == 0;
            carried |= 1 << first.from;
            is_new
        };

        // For each source of the lower die, the sources of the higher that it has been played with.
        let mut paired: [Slots; 32] = [0; 32];

        for high in each_slot(high_sources).map(|from| Step { from, die: dice.high }) {
            let halfway = self.after(checkers, high);
            let sources = halfway.sources(self.seat, dice.low);
            if sources == 0 {
                visit(&[high.action()], &halfway);
                if halfway.all_off(self.seat) {
                    return;
                }
            }
            for low in each_slot(sources).map(|from| Step { from, die: dice.low }) {
                paired[usize::from(low.from)] |= 1 << high.from;
                if is_new(high, low) {
                    visit(&[high.action(), low.action()], &self.after(&halfway, low));
                }
            }
        }

        if checkers.rearmost(self.seat) <= dice.low {
            // Either die bears off the rearmost checker, so their order makes no difference.
            return;
        }
        for low in each_slot(low_sources).map(|from| Step { from, die: dice.low }) {
            let halfway = self.after(checkers, low);
            let sources = halfway.sources(self.seat, dice.high);
            if sources == 0 {
                visit(&[low.action()], &halfway);
            }
            let unpaired = sources & !paired[usize::from(low.from)];
            for high in each_slot(unpaired).map(|from| Step { from, die: dice.high }) {
                if is_new(high, low) {
                    visit(&[low.action(), high.action()], &self.after(&halfway, high));
                }
            }
        }
    }
}
