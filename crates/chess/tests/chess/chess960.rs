//! What Chess960 adds (FIDE's Guidelines II).

use std::collections::HashSet;

use boardhouse_chess::VARIANTS;
use boardhouse_core::{Dice, Game};

use crate::support::{Asking, START, chess960, rules};

fn start(options: &str, seed: u64) -> String {
    Game::new(rules("chess960", options), None, seed, Dice::Auto).fen()
}

#[test]
fn start_518_is_the_standard_position_and_960_is_out_of_range() {
    assert_eq!(start("start=518", 3), START);
    assert!(VARIANTS[1].rules("start=960").is_err());
}

#[test]
fn without_a_number_the_seed_draws_any_of_the_960_starts() {
    assert_eq!(start("", 5), start("", 5));
    assert_eq!((0..12_000).map(|seed| start("", seed)).collect::<HashSet<_>>().len(), 960);
}

#[test]
fn castling_ends_as_in_standard_chess_wherever_it_began() {
    for (before, uci, after) in [
        ("RK6 w Q", "b1a1", "2KR4"),
        ("5KR1 w K", "f1g1", "5RK1"),
        ("6KR w K", "g1h1", "5RK1"),
        ("3RK3 w Q", "e1d1", "2KR4"),
        ("1KR5 w K", "b1c1", "5RK1"),
        ("5RK1 w Q", "g1f1", "2KR4"),
    ] {
        let game = chess960(&format!("k7/p7/8/8/8/8/8/{before} - 0 1"));
        assert!(game.moves("uci").contains(&uci.to_owned()), "{before}");
        assert_eq!(game.after(uci).fen(), format!("k7/p7/8/8/8/8/8/{after} b - - 1 1"));
    }
}

#[test]
fn a_kings_step_to_its_castling_square_is_not_castling() {
    let game = chess960("k7/8/8/8/8/8/8/5K1R w K - 0 1");
    assert_eq!(game.after("f1g1").fen(), "k7/8/8/8/8/8/8/6KR b - - 1 1");
    assert_eq!(game.after("f1h1").fen(), "k7/8/8/8/8/8/8/5RK1 b - - 1 1");
}

#[test]
fn a_kings_leap_to_its_castling_square_is_read_as_castling() {
    assert_eq!(chess960("k7/8/8/8/8/8/8/4K2R w K - 0 1").uci("e1g1"), "e1h1");
}

#[test]
fn castling_may_not_take_away_the_rook_that_shields_the_king() {
    let game = chess960("4k3/8/8/8/8/8/8/rRK5 w Q - 0 1");
    assert_eq!(game.broken_rule("O-O-O"), "castling_into_check");
    assert!(!game.targets("c1").contains("b1"));
}

#[test]
fn a_right_of_an_inner_rook_is_written_by_its_file() {
    let fen = "rr2k2r/8/8/8/8/8/8/R3K1RR w GQkb - 0 1";
    assert_eq!(chess960(fen).fen(), fen);
    assert_eq!(chess960("rr2k2r/8/8/8/8/8/8/R3K1RR w AGbh - 0 1").fen(), fen);
}
