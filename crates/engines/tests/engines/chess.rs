//! The evaluation agrees with what every primer teaches.

use boardhouse_chess::{Chess, VARIANTS};
use boardhouse_core::{Game, Random, Rules, Seat, State, Stepping};
use boardhouse_engines::{Evaluated, NnueInput};
use boardhouse_search::Evaluator;

use crate::{can_stand_pat, game_at, of_engine, plain, tactical_score, value_for};

fn chess(fen: &str) -> Game<Chess> {
    game_at(VARIANTS, "chess", fen)
}

fn for_white(placement: &str) -> i32 {
    let game = chess(&format!("{placement} w - - 0 1"));
    value_for(Seat::Zero, &game)
}

#[test]
fn the_start_is_about_level_and_pieces_rank_as_usual() {
    let with = |rank| for_white(&format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/{rank}"));
    assert!(with("RNBQKBNR").abs() < 30);
    assert!(
        ["RNB1KBNR", "1NBQKBNR", "R1BQKBNR", "RNBQKBNR"]
            .map(with)
            .is_sorted_by(|a, b| a + 100 < *b)
    );
}

#[test]
fn both_colours_are_judged_alike() {
    let black = chess("r1bqk2r/pppp1ppp/2n2n2/2b1p3/4P3/8/PPPP1PPP/RNB1KBNR b - - 0 1");
    assert_eq!(
        value_for(Seat::One, &black),
        for_white("rnb1kbnr/pppp1ppp/8/4p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R")
    );
}

#[test]
fn the_better_of_two_like_positions_scores_higher() {
    for (why, better, worse) in [
        ("central knight", "4k3/p7/8/8/3N4/8/P7/4K3", "4k3/p7/8/8/7N/8/P7/4K3"),
        ("advanced passer", "7k/8/P7/8/8/8/8/7K", "7k/8/8/8/8/P7/8/7K"),
        ("passed pawn", "4k3/7p/8/P7/8/8/8/4K3", "4k3/1p6/8/P7/8/8/8/4K3"),
        ("sound pawns", "4k3/ppp5/8/8/8/8/PPP5/4K3", "4k3/ppp5/8/8/8/P7/P1P5/4K3"),
        ("bare king at the edge", "3k4/8/3K4/8/8/8/8/R7", "8/8/8/3k4/8/3K4/8/R7"),
        ("king close for the mate", "3k4/8/3K4/8/8/8/8/R7", "3k4/8/8/8/8/3K4/8/R7"),
        ("a pawn can win, two knights cannot", "4k3/8/8/8/8/4K3/4P3/8", "4k3/8/8/8/8/8/8/NN2K3"),
    ] {
        assert!(for_white(better) > for_white(worse), "{why}");
    }
}

#[test]
fn captures_are_tactical_by_victim_and_then_by_attacker() {
    let game = chess("6k1/P7/8/1q1r1pP1/2P5/2N5/8/4K2R w K f6 0 1");
    let tactical_score = |text| tactical_score(&game, text);
    let tactical = ["cxb5", "Nxb5", "a8=Q", "cxd5", "Nxd5", "gxf6", "g6"].map(tactical_score);
    assert!(tactical.is_sorted_by(|a, b| a > b), "{tactical:?}");
    assert_eq!(["g6", "O-O", "a8=R"].map(tactical_score), [0; 3]);
}

#[test]
fn one_cannot_stand_pat_in_check() {
    assert!(can_stand_pat(&chess("start")));
    assert!(!can_stand_pat(&chess("4r2k/8/8/8/8/8/8/4K3 w - - 0 1")));
}

#[test]
fn a_capture_is_not_tactical_if_the_exchange_on_its_square_loses_material() {
    for (placement, capture, loses) in [
        ("4k3/8/8/4p3/8/8/8/K3R3", "Rxe5", false),
        ("4k3/8/3p4/4p3/8/8/8/K3R3", "Rxe5", true),
        ("4k3/8/3p4/4n3/8/5N2/8/K7", "Nxe5", false),
        // The second rook takes through the first.
        ("k3r3/8/8/4p3/8/8/4R3/K3R3", "Rxe5", false),
        ("k3r3/4r3/8/4p3/8/8/4R3/K3R3", "Rxe5", true),
        // A king cannot take back a piece that is covered.
        ("6k1/5p2/8/7Q/2B5/8/8/K7", "Qxf7+", false),
    ] {
        let game = chess(&format!("{placement} w - - 0 1"));
        assert_eq!(tactical_score(&game, capture) == 0, loses, "{placement}");
    }
}

#[test]
fn a_quiet_move_comes_first_if_it_flees_a_cheaper_piece_and_last_if_it_goes_to_one() {
    let game = chess("4k3/8/1n6/4p3/3N4/8/8/R3K2Q w - - 0 1");
    let evaluator = plain(game.rules());
    let quiet_scores = evaluator.quiet_scores(game.state().position());
    let quiet_scores = |text| quiet_scores(game.text_to_action(text).unwrap());
    assert!(["Nf3", "Ra2", "Ra4"].map(quiet_scores).is_sorted_by(|a, b| a > b));
    assert_eq!(["Kd2", "Qd5"].map(quiet_scores), ["Ra2", "Ra4"].map(quiet_scores));
}

/// The network's features ignore left and right, so a slip in a shift or a mask shows here.
#[test]
fn a_position_and_its_mirror_image_have_the_same_features() {
    for placement in [
        "r4rk1/pp1n1ppp/2pbpq2/3p4/2PP3P/2NBPN2/PP3PP1/1KRQ3R",
        "1k5r/ppq2p2/2n1b1p1/7p/Q3P3/2B2P1P/P5PK/1R6",
        "8/5pk1/1P4p1/7p/P6P/4K3/6r1/1R6",
        "k7/8/8/7P/p7/8/8/6K1",
    ] {
        let ranks = placement.split('/').map(|rank| rank.chars().rev().collect::<String>());
        let mirrored = ranks.collect::<Vec<_>>().join("/");
        let [features, of_mirrored] = [placement, &mirrored].map(|placement| {
            let game = chess(&format!("{placement} w - - 0 1"));
            game.rules().nnue_input(game.state().position()).unwrap().features
        });
        assert_eq!(features, of_mirrored, "{placement}");
    }
}

#[test]
fn the_network_has_learned_what_primers_teach() {
    let value = |placement| {
        let game = chess(&format!("{placement} w - - 0 1"));
        let knowledge = of_engine(game.rules(), "chess");
        let mut learned = game.rules().evaluator(&knowledge).unwrap();
        learned.evaluate(game.rules(), game.state().position(), Seat::Zero)
    };
    for (why, better, worse) in [
        (
            "a sheltered king",
            "r2q1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R2Q1RK1",
            "r2q1rk1/ppp2ppp/2n2n2/8/5PPP/2N2N2/PPP5/R2Q1RK1",
        ),
        ("a pawn that no king can catch", "8/6kp/8/P7/8/8/7P/6K1", "8/2k4p/8/P7/8/8/7P/6K1"),
    ] {
        assert!(value(better) > value(worse) + 20, "{why}");
    }
}

#[test]
fn the_short_list_has_only_legal_actions_and_every_tactical_one() {
    let (rules, mut random) = (VARIANTS[0].rules("").unwrap(), Random::new(0));
    let (evaluator, mut compared) = (plain(&rules), 0);
    for _ in 0..200 {
        let mut state = State::new(&rules, rules.start(0));
        while !state.actions().is_empty() {
            let (at, least, mut listed) = (state.position(), random.below(600) as i32, Vec::new());
            if evaluator.can_stand_pat(&rules, at)
                && evaluator.list_tactical(at, least, &mut listed)
            {
                assert!(listed.iter().all(|action| state.actions().contains(action)), "{at:?}");
                let is_tactical = |&&it: &&_| evaluator.tactical_score(&rules, at, it) > least;
                for action in state.actions().iter().filter(is_tactical) {
                    assert!(listed.contains(action), "{at:?}");
                    compared += 1;
                }
            }
            state.advance(&rules, random.pick(state.actions()));
        }
    }
    assert!(compared > 10_000);
}

/// The ends are python-chess's.
#[test]
fn a_search_sees_the_end_although_a_pawn_has_room_to_step() {
    for (why, placement) in [
        ("pinned on a diagonal", "7k/5Kp1/8/8/8/3B4/8/B7"),
        ("pinned on a rank", "3R4/R5pk/8/5KP1/8/8/8/8"),
        ("in check", "6rk/p4Npp/8/8/8/8/8/7K"),
    ] {
        let game = chess(&format!("{placement} b - - 0 1"));
        assert_eq!(game.rules().sure_to_act(game.state().position()), None, "{why}");
    }
}
