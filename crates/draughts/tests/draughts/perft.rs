//! Move counts from other programs; `perft.tsv` names the source of each row.

use std::collections::HashSet;

use boardhouse_core::{Notation, Stepping, parse_position, perft, walk_action_paths};
use boardhouse_draughts::{Draughts, Position};

use crate::table::rules;

/// Checks the counts up to `most_nodes` in the rows that treat duplicate captures this way.
fn check(duplicates: &str, most_nodes: u64, count: impl Fn(&Draughts, &Position, u32) -> u64) {
    let mut checked = 0;
    for line in include_str!("perft.tsv").lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [variant, options, fen, kind, counts, _source] = fields[..] else { panic!("{line}") };
        let rules = rules(&format!("{variant} {options}"));
        let at = if fen == "start" { rules.start(0) } else { parse_position(&rules, fen).unwrap() };
        for (depth, nodes) in counts.split(' ').map(|pair| pair.split_once(':').unwrap()) {
            let (depth, nodes) = (depth.parse().unwrap(), nodes.parse().unwrap());
            if kind == duplicates && nodes <= most_nodes {
                assert_eq!(count(&rules, &at, depth), nodes, "{variant} {fen} at depth {depth}");
                println!("{variant} {options} {fen} {depth}: {nodes}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

fn count_moves(rules: &Draughts, at: &Position, depth: u32) -> u64 {
    perft(rules, at, depth).unwrap()
}

/// A route is an order of victims: where a king touches down on a straight line makes no new one.
fn count_routes(rules: &Draughts, at: &Position, depth: u32) -> u64 {
    let (mut count, mut seen) = (0, HashSet::new());
    walk_action_paths(rules, at, &mut |actions, next| {
        if actions.len() == 1 || seen.insert((rules.path(at, actions).captures, *next)) {
            count += if depth == 1 { 1 } else { count_routes(rules, next, depth - 1) };
        }
    });
    count
}

#[test]
fn whole_moves_are_as_many_as_other_programs_count() {
    check("once", 5_000_000, count_moves);
}

#[test]
fn sequences_of_actions_are_as_many_as_other_programs_count_routes() {
    check("per-path", 500_000, count_routes);
}

#[test]
#[ignore = "takes minutes; use --release"]
fn deep_perft_holds_up_to_a_billion_nodes() {
    check("once", 1_000_000_000, count_moves);
}
