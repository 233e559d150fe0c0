//! Keeping the part of a tree that the game has gone into.

use boardhouse_core::{List, Rules, State};
use boardhouse_kernels::{Edge, Tree};

/// How far below the old root the new one is looked for: a move and its reply, with their rolls.
const MOST_ACTIONS: usize = 12;

/// Keeps only the nodes and edges at and below `wanted`, if the tree has reached it.
pub(super) fn keep_subtree<R: Rules>(rules: &R, tree: &mut Tree<R>, wanted: &State<R>) -> bool {
    let Some(root) = find(rules, tree, wanted) else { return false };
    let (mut nodes, mut edges, mut next) = (List::new(), List::new(), 0);
    nodes.push(tree.nodes[root]);
    while let Some(node) = nodes.get_mut(next) {
        let old_edges = &tree.edges[node.edges()];
        node.first_edge = edges.len() as u32;
        for &edge in old_edges {
            let child = if edge.child == 0 { 0 } else { nodes.len() as u32 };
            nodes.extend((edge.child != 0).then(|| tree.nodes[edge.child as usize]));
            edges.push(Edge { child, ..edge });
        }
        next += 1;
    }
    (tree.nodes, tree.edges) = (nodes, edges);
    true
}

/// The most visited of the nearest nodes with this position and this history of repetition.
fn find<R: Rules>(rules: &R, tree: &Tree<R>, wanted: &State<R>) -> Option<usize> {
    tree.nodes.first()?;
    let mut level = vec![(0, 0, tree.root.state.clone())];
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
            for edge in tree.edges[tree.nodes[*node].edges()].iter().filter(|it| it.child != 0) {
                let mut next = state.clone();
                next.advance(rules, edge.action);
                below.push((edge.visits, edge.child as usize, next));
            }
        }
        level = below;
    }
    None
}
