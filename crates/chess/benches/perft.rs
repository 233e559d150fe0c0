//! Bulk-counting perft beside cozy-chess's: `cargo bench -p boardhouse-chess`.
//!
//! The two take turns, because a machine's speed drifts, and each keeps its best time. Set
//! `RUSTFLAGS="-C target-cpu=native"` to give cozy-chess the instructions that we detect at run time.

use std::hint::black_box;
use std::time::Instant;

use boardhouse_chess::VARIANTS;
use boardhouse_core::{parse_position, perft};
use cozy_chess::Board;

const ROUNDS: usize = 5;
const CASES: [(&str, &str, u32); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
];

fn main() {
    let rules = VARIANTS[0].rules("").unwrap();
    println!("position  depth        nodes  boardhouse Mnps  cozy-chess Mnps  ratio");
    for (name, fen, depth) in CASES {
        let (at, board) = (parse_position(&rules, fen).unwrap(), fen.parse().unwrap());
        let (mut nodes, mut ours, mut theirs) = (0, 0.0, 0.0);
        for _ in 0..ROUNDS {
            nodes = timed(&mut ours, || perft(&rules, &at, depth).unwrap());
            assert_eq!(nodes, timed(&mut theirs, || cozy_perft(black_box(&board), depth)));
        }
        let ratio = ours / theirs;
        println!("{name:<8} {depth:>6} {nodes:>12} {ours:>16.0} {theirs:>16.0} {ratio:>6.2}");
    }
}

/// Runs `count`, and raises `best` to its rate in millions of nodes a second.
fn timed(best: &mut f64, count: impl FnOnce() -> u64) -> u64 {
    let began = Instant::now();
    let nodes = count();
    *best = best.max(nodes as f64 / began.elapsed().as_secs_f64() / 1e6);
    nodes
}

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
        return nodes;
    }
    board.generate_moves(|moves| {
        for legal in moves {
            let mut next = board.clone();
            next.play_unchecked(legal);
            nodes += cozy_perft(&next, depth - 1);
        }
        false
    });
    nodes
}
