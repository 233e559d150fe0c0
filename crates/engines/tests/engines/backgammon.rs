//! The `td` agent: its plays, its cube, its match equities and its weight files.

use boardhouse_backgammon::{Backgammon, VARIANTS};
use boardhouse_core::{Game, Random, Seat};
use boardhouse_engines::{Evaluated, Knowledge, TdNetwork};
use boardhouse_search::{Analysis, Expectimax, Limits, POINT};

use crate::{game_at, value_for};

const START: &str = "-b----E-C---eE---c-e----B-";

fn start_with(fields: &str) -> Game<Backgammon> {
    game_at(VARIANTS, "backgammon", &format!("XGID={START}:{fields}"))
}

fn search(td: TdNetwork, game: &Game<Backgammon>, limits: Limits) -> Analysis<u16> {
    let knowledge = Knowledge { td: Some(td), ..Knowledge::default() };
    let (search, evaluator) = (Expectimax::default(), game.rules().evaluator(&knowledge));
    search
        .search(game.rules(), evaluator.unwrap(), game.state(), &limits, &mut Random::new(0))
        .unwrap()
}

fn choice(position: &str) -> String {
    let game = game_at(VARIANTS, "backgammon", position);
    game.write_move(&search(TdNetwork::built_in(), &game, Limits::new().depth(1)).lines[0].moves)
}

fn value(fields: &str) -> i32 {
    value_for(Seat::Zero, &start_with(fields))
}

#[test]
fn a_finished_game_scores_its_result_whatever_the_network_says() {
    // The last checker comes off for a gammon, with the cube at 2.
    let game =
        game_at(VARIANTS, "backgammon", "XGID=-A-----------------eee----:1:1:1:21:0:0:0:0:10");
    let blind = TdNetwork::from_bytes(&weights(&[1, 5], 197 * 5, 0.0)).unwrap();
    assert_eq!(search(blind, &game, Limits::new().depth(2)).lines[0].score, Some(4.0));
}

#[test]
fn it_makes_the_opening_plays_on_which_all_books_agree() {
    for (roll, play) in [(31, "8/5 6/5"), (42, "8/4 6/4"), (61, "13/7 8/7"), (65, "24/13")] {
        assert_eq!(choice(&format!("XGID={START}:0:0:1:{roll}:0:0:0:0:10")), play);
    }
}

/// The answers are gnubg 1.07's at 2-ply.
#[test]
fn it_doubles_and_answers_as_gnubg_does() {
    for (name, board, expected) in [
        ("the start", START, ["roll", "take"]),
        ("an even race", "---BCCCBB--------bbcccb---", ["roll", "take"]),
        ("a good race", "--ABCCCC---------bbcccb---", ["double", "take"]),
        ("a won race", "--BBCCCB---------bbcccb---", ["double", "drop"]),
        ("too good", "bBBBBBB-C------b-c-e-c----", ["roll", "drop"]),
    ] {
        let decide = |dice| choice(&format!("XGID={board}:0:0:1:{dice}:0:0:0:0:10"));
        assert_eq!(["00", "D"].map(decide), expected, "{name}");
    }
}

#[test]
fn after_the_crawford_game_the_trailer_doubles_at_once() {
    assert_eq!(choice(&format!("XGID={START}:0:0:1:00:1:4:0:5:10")), "double");
}

#[test]
fn it_beavers_a_double_by_the_underdog() {
    assert_eq!(choice("XGID=----CCCBBB--------bbcccb--:0:0:1:D:0:0:2:0:10"), "beaver");
}

/// The leader's chances are those of the Kazaross XG2 table, which ships with gnubg.
#[test]
fn its_match_equities_are_within_two_percent_of_a_rolled_out_table() {
    for ([leader, trailer], crawford, published) in [
        ([1, 2], 1, 0.677),
        ([1, 5], 1, 0.842),
        ([1, 3], 0, 0.677),
        ([2, 4], 0, 0.669),
        ([3, 5], 0, 0.648),
        ([5, 7], 0, 0.626),
        ([3, 11], 0, 0.894),
    ] {
        let fields = format!("0:0:0:00:{}:{}:{crawford}:11:10", 11 - leader, 11 - trailer);
        let chance = 0.5 + f64::from(value(&fields)) / f64::from(2 * POINT);
        assert!((chance - published).abs() < 0.02, "{leader}-away, {trailer}-away: {chance}");
    }
}

#[test]
fn a_high_cube_does_not_flatten_the_evaluation() {
    let [low, high] = [1, 6].map(|level| value(&format!("{level}:1:1:00:0:0:0:0:14")));
    assert!(low > 0 && (low / 2).abs_diff(high / 64) < 20, "{low} {high}");
}

/// A file with these words after the magic, and then so many weights of this value.
fn weights(words: &[u32], count: usize, value: f32) -> Vec<u8> {
    let words = words.iter().flat_map(|word| word.to_le_bytes());
    b"BHTD0001".iter().copied().chain(words).chain(value.to_le_bytes().repeat(count)).collect()
}

#[test]
fn a_bad_weight_file_is_refused_with_its_cause() {
    let one_layer = 197 * 5;
    for (bytes, cause) in [
        (Vec::new(), "must begin with BHTD0001"),
        (weights(&[], 0, 0.0), "cut short"),
        (weights(&[1, 5], one_layer - 1, 0.0), "cut short"),
        (weights(&[1, 5], one_layer + 1, 0.0), "after the last layer"),
        (weights(&[u32::MAX], 0, 0.0), "1 to 8 layers"),
        (weights(&[1, u32::MAX], 0, 0.0), "1 to 512 wide"),
        (weights(&[1, 1], 197, 0.0), "must be 5 wide"),
        (weights(&[1, 5], one_layer, f32::NAN), "not a number"),
    ] {
        let error = TdNetwork::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn weights_that_overflow_still_give_legal_moves() {
    for value in [f32::MAX, f32::MIN] {
        let network = TdNetwork::from_bytes(&weights(&[2, 4, 5], 197 * 4 + 5 * 5, value)).unwrap();
        for dice in ["00", "D", "65"] {
            let mut game = start_with(&format!("0:0:1:{dice}:0:0:0:7:10"));
            let actions =
                search(network.clone(), &game, Limits::new().depth(1)).lines.remove(0).moves;
            game.play(&game.write_move(&actions)).unwrap();
        }
    }
}
