//! What a search concluded.

use boardhouse_core::{Action, Stepping};
use boardhouse_kernels::Tree;

/// What a search concluded, with the row as the first index. A row that was not searched has zeros,
/// and no legal actions.
#[derive(Clone, Debug, Default)]
pub struct Decisions {
    /// `[n]`: the action to play.
    pub actions: Vec<i64>,
    /// `[n]`: the value of following the policy for the seat to act, in the network's units.
    pub value: Vec<f32>,
    /// The most legal actions of any row.
    pub width: usize,
    /// `[n, width]`: the legal actions, and then -1.
    pub legal: Vec<i64>,
    /// `[n, width]`: their improved policy, which is the target for the network's.
    pub legal_policy: Vec<f32>,
    /// `[n, width]`: the simulations that went through each.
    pub visits: Vec<u32>,
    /// `[n, width]`: their mean value for the seat to act; NaN where there were none.
    pub q_values: Vec<f32>,
    /// For each row, end to end: the action to play and those that are expected after it, up to
    /// any roll.
    pub lines: Vec<Action>,
    /// `[n]`: the lengths of those lines.
    pub line_lengths: Vec<u32>,
}

/// The part of the [`Decisions`] that belongs to some consecutive rows.
pub(super) struct Part<'a> {
    width: usize,
    actions: &'a mut [i64],
    value: &'a mut [f32],
    line_lengths: &'a mut [u32],
    legal: &'a mut [i64],
    legal_policy: &'a mut [f32],
    visits: &'a mut [u32],
    q_values: &'a mut [f32],
}

impl Decisions {
    pub(super) fn zeros(rows: usize, width: usize) -> Decisions {
        let (actions, value, line_lengths) = (vec![0; rows], vec![0.0; rows], vec![0; rows]);
        let (legal, visits) = (vec![0; rows * width], vec![0; rows * width]);
        let (legal_policy, q_values) = (vec![0.0; rows * width], vec![0.0; rows * width]);
        let lines = Vec::new();
        Decisions {
            actions,
            value,
            width,
            legal,
            legal_policy,
            visits,
            q_values,
            lines,
            line_lengths,
        }
    }

    pub(super) fn parts(&mut self, rows: usize) -> impl Iterator<Item = Part<'_>> {
        let (width, entries) = (self.width, rows * self.width);
        let mut actions = self.actions.chunks_mut(rows);
        let mut value = self.value.chunks_mut(rows);
        let mut line_lengths = self.line_lengths.chunks_mut(rows);
        let mut legal = self.legal.chunks_mut(entries);
        let mut legal_policy = self.legal_policy.chunks_mut(entries);
        let mut visits = self.visits.chunks_mut(entries);
        let mut q_values = self.q_values.chunks_mut(entries);
        std::iter::from_fn(move || {
            Some(Part {
                width,
                actions: actions.next()?,
                value: value.next()?,
                line_lengths: line_lengths.next()?,
                legal: legal.next()?,
                legal_policy: legal_policy.next()?,
                visits: visits.next()?,
                q_values: q_values.next()?,
            })
        })
    }
}

impl Part<'_> {
    /// Gives every row no legal action.
    pub fn clear(&mut self) {
        self.legal.fill(-1);
        self.q_values.fill(f32::NAN);
    }

    /// Writes what a row's tree has found, and appends its line to `lines`.
    pub fn write<R: Stepping>(
        &mut self,
        rules: &R,
        row: usize,
        tree: &mut Tree<R>,
        lines: &mut Vec<Action>,
    ) {
        let (mut place, line_start) = (row * self.width, lines.len());
        let (edge, value) = tree.decide(rules, |edge, share, q_value| {
            (self.legal[place], self.legal_policy[place]) = (edge.action.into(), share);
            (self.visits[place], self.q_values[place]) = (edge.visits, q_value);
            place += 1;
        });
        lines.extend(tree.line(edge));
        (self.actions[row], self.value[row]) = (lines[line_start].into(), value);
        self.line_lengths[row] = (lines.len() - line_start) as u32;
    }
}
