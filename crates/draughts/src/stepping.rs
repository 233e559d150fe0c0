//! A step of draughts, wherever its rules and tables lie.

use core::ops::Deref;

use boardhouse_core::{
    Action, InPlace, List, MOST_KEYS_SCANNED, Outcome, Progress, Seat, Stepping, Turn, hash_words,
};

use crate::Position;
use crate::draws::Counter;
use crate::geometry::{Geometry, Grid, Side};
use crate::priority::{Weights, keep_best};
use crate::rule_set::RuleSet;

/// The rules of one draughts variant, with its options.
#[derive(Clone)]
#[repr(C)]
pub struct Draughts<
    #[cfg(feature = "std")] R: Source = crate::compiled::Compiled,
    #[cfg(not(feature = "std"))] R: Source,
> {
    pub rules: R,
    pub geometry: R::Geometry,
}

/// Draughts with its rules and tables in place, for a device.
pub type Flat = Draughts<InPlace<RuleSet>>;

/// Where the generator reads its rules, and which compiled code runs at every step.
pub trait Source: Deref<Target = RuleSet> + Sized {
    type Geometry: Deref<Target = Geometry>;

    /// Of the listed jumps, keeps those that lead on to a best capture.
    fn keep_best(draughts: &Draughts<Self>, at: &Position, actions: &mut List<Action>);

    #[inline]
    fn expand(draughts: &Draughts<Self>, at: &Position, out: &mut List<Action>) -> Turn {
        draughts.turn_and_actions(at, out)
    }

    #[inline]
    fn apply(draughts: &Draughts<Self>, at: &mut Position, action: Action) -> Progress {
        draughts.play(at, action)
    }

    #[inline]
    fn observe(draughts: &Draughts<Self>, at: &Position, seat: Seat, times: u8, out: &mut [u8]) {
        draughts.write_observation(at, seat, times, out);
    }
}

impl Source for InPlace<RuleSet> {
    type Geometry = InPlace<Geometry>;

    /// A device has no memory for a search, so it refuses the composed positions that need one.
    fn keep_best(draughts: &Flat, at: &Position, actions: &mut List<Action>) {
        const MOST_JUMPS: u32 = 1 << 20;
        let (weights, mut jumps_left) = (Weights::of(draughts.rules.priority), MOST_JUMPS);
        keep_best(actions, 0, |action| {
            draughts.rank(&weights, at, action, |_, landed| {
                draughts.best_rank(&weights, at, landed, &mut jumps_left).unwrap_or(0)
            })
        });
        if jumps_left == 0 {
            actions.set_overflowed(true);
        }
    }
}

impl<R: Source> Stepping for Draughts<R> {
    type Position = Position;

    #[inline]
    fn start(&self, _entropy: u64) -> Position {
        // Turkish men leave the back row empty.
        let first = usize::from(self.rules.grid == Grid::AllEight);
        let men = |side: &Side| side.rows.iter().skip(first).take(self.rules.rows.into()).sum();
        Position::new(self.geometry.sides.each_ref().map(men), 0, Seat::Zero)
    }

    fn num_actions(&self) -> usize {
        let huffs = if self.rules.huffing { self.geometry.squares.count_ones() } else { 0 };
        self.geometry.num_hops + huffs as usize
    }

    /// Along each line, a square is reached by at most one piece, and a short piece reaches one.
    fn most_actions(&self) -> usize {
        let ends = match self.rules.kings_fly() {
            true => self.geometry.squares.count_ones() - 2,
            false => self.rules.grid.most_pieces(),
        };
        self.rules.king_captures() * ends as usize
    }

    /// A man's step sideways can be taken back, and starts the count of king moves again.
    fn most_keys(&self) -> usize {
        match self.rules.draws.longest(Counter::KingMoves) {
            Some(plies) if self.rules.limits_king_moves() && self.rules.grid != Grid::AllEight => {
                usize::from(plies) + 1
            }
            _ => MOST_KEYS_SCANNED,
        }
    }

    #[inline]
    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        R::expand(self, at, out)
    }

    #[inline]
    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        R::apply(self, at, action)
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, occurrences: u8, out: &mut [u8]) {
        R::observe(self, at, seat, occurrences, out);
    }

    #[inline]
    fn repetition_key(&self, at: &Position) -> Option<u64> {
        let [zero, one] = at.runs.map(|run| u64::from(run.square) << 8 | u64::from(run.moves));
        let rest = zero << 24 | one << 8 | at.seat.index() as u64;
        Some(hash_words([at.pieces[0], at.pieces[1], at.kings]) ^ rest)
    }

    #[inline]
    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        self.ground_for_draw(at, occurrences).map(Outcome::draw)
    }
}
