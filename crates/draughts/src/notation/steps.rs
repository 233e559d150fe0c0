//! Quick ways to and from text in positions without a capture, which most are.

use boardhouse_core::{Action, List};

use crate::{Draughts, Position};

/// The bits of the longest text of a step, such as `32-28`.
const TEXT_BITS: u32 = 40;

impl Draughts {
    /// The one action of a legal step that is written as we write it.
    pub(super) fn read_step(&self, at: &Position, text: &str) -> Option<Vec<Action>> {
        let dash = text.bytes().position(|byte| byte == b'-')?;
        let (from, to) = (self.square_named(&text[..dash])?, self.square_named(&text[dash + 1..])?);
        let (step, mut steps) = (self.side(at).hop(from, to), List::new());
        if self.has_only_steps(at) {
            self.list_steps(at, &mut steps);
        }
        steps.contains(&step).then(|| vec![step])
    }

    /// The texts of these steps, in the order of their squares' names.
    #[inline]
    pub(super) fn packed_steps(
        &self,
        at: &Position,
        steps: &[Action],
    ) -> impl Iterator<Item = u64> {
        let sortable = |&step: &Action| {
            let (from, to) = self.side(at).act(step).ends();
            let order = u16::from_be_bytes([self.place_in_order(from), self.place_in_order(to)]);
            let (from, to) = (u64::from(self.packed_name(from)), u64::from(self.packed_name(to)));
            let rest = (to << 8 | u64::from(b'-')) << if from > 0xff { 16 } else { 8 };
            u64::from(order) << TEXT_BITS | rest | from
        };
        let mut texts: Vec<_> = steps.iter().map(sortable).collect();
        texts.sort_unstable();
        texts.into_iter().map(|text| text % (1 << TEXT_BITS))
    }
}
