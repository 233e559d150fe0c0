//! Each draw rule on both sides of its threshold, and flag fall. Articles are FIDE's.

use std::collections::HashMap;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use boardhouse_core::{List, Random, Reason, Seat, Stepping};

use crate::support::{Asking, START, chess, claiming};

/// Brings the start position back.
const DANCE: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn rook_ending(halfmove_clock: u32) -> String {
    format!("7k/8/6K1/8/8/8/1P6/R7 w - - {halfmove_clock} 90")
}

#[test]
fn by_default_the_third_occurrence_ends_the_game() {
    let game = chess(START).after(DANCE).after("Nf3 Nf6 Ng1");
    assert_eq!((game.ending(), game.claimable_draw()), (None, None));
    assert_eq!(game.after("Ng8").ending(), Some((None, Reason::Repetition)));
}

#[test]
fn by_default_the_hundredth_ply_without_progress_ends_the_game() {
    assert_eq!(chess(&rook_ending(98)).after("Ra2").ending(), None);
    assert_eq!(chess(&rook_ending(99)).after("Ra2").ending(), Some((None, Reason::NoProgress)));
}

#[test]
fn a_pawn_move_or_a_capture_restarts_the_count() {
    assert_eq!(chess(&rook_ending(99)).after("b3").fen(), "7k/8/6K1/8/8/1P6/8/R7 b - - 0 90");
    let capture = chess("7k/8/6K1/8/8/8/n7/R7 w - - 99 90").after("Rxa2");
    assert_eq!(capture.fen(), "7k/8/6K1/8/8/8/R7/8 b - - 0 90");
}

#[test]
fn the_third_occurrence_may_be_claimed_by_article_9_2() {
    let mut before = claiming(START).after(DANCE).after("Nf3 Nf6 Ng1");
    assert!(before.claim_draw().is_err());
    let mut game = before.after("Ng8");
    assert_eq!(game.ending(), None);
    assert_eq!(game.after("Nc3").claimable_draw(), None);
    game.claim_draw().unwrap();
    assert_eq!(game.ending(), Some((None, Reason::Repetition)));
}

#[test]
fn a_hundred_plies_may_be_claimed_by_article_9_3() {
    assert_eq!(claiming(&rook_ending(98)).after("Ra2").claimable_draw(), None);
    let game = claiming(&rook_ending(99)).after("Ra2");
    assert_eq!((game.ending(), game.claimable_draw()), (None, Some(Reason::NoProgress)));
}

#[test]
fn the_fifth_occurrence_needs_no_claim_by_article_9_6_1() {
    let game = claiming(START).after(&DANCE.repeat(3)).after("Nf3 Nf6 Ng1");
    assert_eq!(game.ending(), None);
    assert_eq!(game.after("Ng8").ending(), Some((None, Reason::Repetition)));
}

#[test]
fn a_hundred_and_fifty_plies_need_no_claim_by_article_9_6_2() {
    assert_eq!(claiming(&rook_ending(148)).after("Ra2").ending(), None);
    assert_eq!(claiming(&rook_ending(149)).after("Ra2").ending(), Some((None, Reason::NoProgress)));
}

#[test]
fn mate_outranks_the_move_count() {
    for game in [chess(&rook_ending(99)), claiming(&rook_ending(149))] {
        assert_eq!(game.after("Ra8").ending(), Some((Some(Seat::Zero), Reason::Checkmate)));
    }
}

/// White's and Black's men, and whether each side could mate, as python-chess 2.0 judges it.
const MATERIAL: [(&str, &str, [bool; 2]); 15] = [
    ("8", "8", [false, false]),
    ("3N4", "8", [false, false]),
    ("3B4", "8", [false, false]),
    ("3B1B2", "8", [false, false]),
    ("3B4", "4b3", [false, false]),
    ("3B4", "3b4", [true, true]),
    ("3BB3", "8", [true, false]),
    ("3NN3", "8", [true, false]),
    ("3P4", "8", [true, false]),
    ("3R4", "8", [true, false]),
    ("3N4", "3q4", [false, true]),
    ("3N4", "3r4", [true, true]),
    ("3B4", "3r4", [false, true]),
    ("3B4", "3n4", [true, true]),
    ("3B4", "3p4", [true, true]),
];

#[test]
fn the_game_is_drawn_exactly_when_neither_side_has_the_material_to_mate() {
    for (white, black, can_mate) in MATERIAL {
        let fen = format!("k7/{black}/8/8/8/8/{white}/K7 w - - 0 1");
        let drawn = (can_mate == [false, false]).then_some((None, Reason::InsufficientMaterial));
        assert_eq!((chess(&fen).ending(), claiming(&fen).ending()), (drawn, drawn), "{fen}");
    }
}

#[test]
fn a_fallen_flag_loses_only_if_the_opponent_could_mate_by_article_6_9() {
    for (white, black, can_mate) in MATERIAL.into_iter().filter(|row| row.2 != [false, false]) {
        for mover in ["w", "b"] {
            for seat in Seat::BOTH {
                let mut game = chess(&format!("k7/{black}/8/8/8/8/{white}/K7 {mover} - - 0 1"));
                game.time_out(seat.other()).unwrap();
                let winner = can_mate[seat].then_some(seat);
                assert_eq!(game.ending(), Some((winner, Reason::Timeout)), "{}", game.fen());
            }
        }
    }
}

/// A record may go on past a draw. To count each position by a scan would take half an hour here.
#[test]
fn a_long_run_of_reversible_moves_is_counted_exactly_and_in_linear_time() {
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        // Two bare kings, which always have a move and never a capture.
        let game = chess("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
        let (rules, mut state) = (game.rules(), game.state().clone());
        let (mut random, mut counts) = (Random::new(0), HashMap::from([(state.keys()[0], 1_u8)]));
        for _ in 0..3_000_000 {
            let mut actions = List::new();
            rules.expand(state.position(), &mut actions);
            state.advance(rules, random.pick(&actions));
            let count = counts.entry(*state.keys().last().unwrap()).or_default();
            *count = count.saturating_add(1);
            assert_eq!(state.occurrences(), *count);
        }
        done.send(()).unwrap();
    });
    finished.recv_timeout(Duration::from_secs(120)).unwrap();
}

/// A search steps from one state into another, which holds whatever an earlier line left there.
#[test]
fn a_state_that_follows_another_counts_a_long_run_exactly() {
    let game = chess("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    let (rules, mut parent, mut child) = (game.rules(), game.state().clone(), game.state().clone());
    let (mut random, mut counts) = (Random::new(0), HashMap::from([(parent.keys()[0], 1_u8)]));
    for _ in 0..2000 {
        let mut actions = List::new();
        rules.expand(parent.position(), &mut actions);
        child.follow(rules, &parent, random.pick(&actions));
        let count = counts.entry(*child.keys().last().unwrap()).or_default();
        *count += 1;
        assert_eq!(child.occurrences(), *count);
        std::mem::swap(&mut parent, &mut child);
    }
}
