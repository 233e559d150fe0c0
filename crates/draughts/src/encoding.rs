//! The shapes of observations and actions.

use std::ops::Range;

use boardhouse_core::{Action, ActionPlace, Observe, Stepping};

use crate::Draughts;
use crate::draws::Counter;
use crate::geometry::{Grid, Square};
use crate::observe::FLAG_PLANES;

impl Draughts {
    /// The largest value of each plane.
    fn plane_highs(&self) -> Vec<u8> {
        let mut highs = vec![1; FLAG_PLANES];
        highs.push(self.rules.draws.occurrences - 1);
        highs
            .extend(Counter::ALL.map(|counter| self.rules.draws.longest(counter)).iter().flatten());
        highs.extend(self.rules.huffing.then_some(1));
        highs.extend(Some(self.rules.longest_king_run).filter(|&moves| moves > 0));
        highs
    }
}

impl Observe for Draughts {
    fn observation_shape(&self) -> Vec<usize> {
        let size = usize::from(self.rules.grid.size());
        vec![self.plane_highs().len(), size, size]
    }

    fn observation_high(&self) -> Vec<u8> {
        let area = usize::from(self.rules.grid.size()).pow(2);
        self.plane_highs().into_iter().flat_map(|high| std::iter::repeat_n(high, area)).collect()
    }

    fn draw_counters(&self) -> Range<usize> {
        let area = usize::from(self.rules.grid.size()).pow(2);
        let counters = Counter::ALL.iter().filter_map(|&it| self.rules.draws.longest(it)).count();
        area * (FLAG_PLANES + 1)..area * (FLAG_PLANES + 1 + counters)
    }

    fn action_places(&self) -> Vec<ActionPlace> {
        let place = |action: Action| {
            let ends = <[Square; 2]>::from(self.geometry.sides[0].act(action).ends());
            let [from, to] =
                ends.map(|end| self.rules.grid.place(end)).map(|(c, r)| (c as i8, r as i8));
            ActionPlace { from, step: (to.0 - from.0, to.1 - from.1), kind: 0 }
        };
        (0..self.num_actions() as Action).map(place).collect()
    }

    /// On the other boards, the mirror image of a played square is not played on.
    fn mirror_needs_zeros(&self) -> Option<Range<usize>> {
        (self.rules.grid == Grid::AllEight).then_some(0..0)
    }
}
