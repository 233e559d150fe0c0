//! Published counts of move sequences.

use std::path::Path;

use boardhouse_core::perft;

use crate::support::{START, game, rules};

fn count(variant: &str, fen: &str, depth: &str) -> u64 {
    let game = game(rules(variant, ""), fen);
    perft(game.rules(), game.state().position(), depth.parse().unwrap()).unwrap()
}

fn check_rows(wanted: impl Fn(u64) -> bool) {
    let mut checked = 0;
    for row in include_str!("perft.tsv").lines().skip(1) {
        let [variant, position, depth, nodes, _source] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("not five columns: {row}");
        };
        let (fen, nodes) =
            (if position == "start" { START } else { position }, nodes.parse().unwrap());
        if wanted(nodes) {
            assert_eq!(count(variant, fen, depth), nodes, "{row}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn perft_equals_the_published_counts() {
    check_rows(|nodes| nodes <= 10_000_000);
}

#[test]
#[ignore = "counts some billions of nodes"]
fn deep_perft_equals_the_published_counts() {
    check_rows(|nodes| nodes > 10_000_000);
}

/// Checks a suite's counts up to `BOARDHOUSE_PERFT_NODES` each, by default a million.
fn check_suite(name: &str, variant_of: impl Fn(&str) -> &'static str) {
    let corpus = std::env::var("BOARDHOUSE_CORPUS").expect("BOARDHOUSE_CORPUS is set");
    let most = std::env::var("BOARDHOUSE_PERFT_NODES").map_or(1_000_000, |n| n.parse().unwrap());
    let suite = std::fs::read_to_string(Path::new(&corpus).join("chess/perft").join(name)).unwrap();
    let (mut id, mut fen, mut checked) = ("", "", 0);
    for line in suite.lines() {
        match line.split_once(' ') {
            Some(("id", rest)) => id = rest,
            Some(("epd", rest)) => fen = rest,
            Some(("perft", rest)) => {
                let (depth, nodes) = rest.split_once(' ').unwrap();
                let nodes: u64 = nodes.parse().unwrap();
                if nodes <= most {
                    assert_eq!(count(variant_of(id), fen, depth), nodes, "{id}, depth {depth}");
                    checked += 1;
                }
            }
            _ => {}
        }
    }
    println!("{name}: {checked} counts");
    assert!(checked > 0);
}

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn corpus_suite_of_random_positions() {
    check_suite("random.perft", |_| "chess");
}

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn corpus_suite_of_tricky_positions() {
    let is_chess960 = |id: &str| id.starts_with("xfen") || id.starts_with("hside");
    check_suite("tricky.perft", |id| if is_chess960(id) { "chess960" } else { "chess" });
}

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn corpus_suite_of_chess960_positions() {
    check_suite("chess960.perft", |_| "chess960");
}
