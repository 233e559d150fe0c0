//! Keeping the part of a tree that the game has gone into.

use boardhouse_core::{Rules, State};

use super::node::{Edge, Node};
use super::tree::Tree;

/// How far below the old root the new one is looked for: a move and its reply, with their rolls.
const MOST_ACTIONS: usize = 12;

impl<R: Rules> Tree<R> {
    /// The nodes and edges at and below `wanted`, if the tree has reached it.
    pub(super) fn subtree(&self, rules: &R, wanted: &State<R>) -> Option<(Vec<Node>, Vec<Edge>)> {
        let mut nodes = vec![self.nodes[self.find(rules, wanted)?]];
        let (mut edges, mut next) = (Vec::new(), 0);
        while let Some(node) = nodes.get_mut(next) {
            let old_edges = &self.edges[node.edges()];
            node.first_edge = edges.len() as u32;
            for &edge in old_edges {
                let child = if edge.child == 0 { 0 } else { nodes.len() as u32 };
                nodes.extend((edge.child != 0).then(|| self.nodes[edge.child as usize]));
                edges.push(Edge { child, ..edge });
            }
            next += 1;
        }
        Some((nodes, edges))
    }

    /// The most visited of the nearest nodes with this position and this history of repetition.
    fn find(&self, rules: &R, wanted: &State<R>) -> Option<usize> {
        self.nodes.first()?;
        let mut level = vec![(0, 0, self.root.state.clone())];
        for _ in 0..=MOST_ACTIONS {
            let is_wanted = |state: &State<R>| {
                state.position() == wanted.position() && state.keys() == wanted.keys()
            };
            let found = level.iter().filter(|(_, _, state)| is_wanted(state));
            if let Some((_, node)) = found.map(|&(visits, node, _)| (visits, node)).max() {
                return Some(node);
            }
            let mut below = Vec::new();
            for (_, node, state) in &level {
                for edge in self.edges[self.nodes[*node].edges()].iter().filter(|it| it.child != 0)
                {
                    let mut next = state.clone();
                    next.advance(rules, edge.action);
                    below.push((edge.visits, edge.child as usize, next));
                }
            }
            level = below;
        }
        None
    }
}
