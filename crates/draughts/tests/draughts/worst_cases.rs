//! Composed positions in which the routes of a capture run into the millions.
//!
//! The expected moves are those of the obvious generator in `tests/oracles/draughts_reference.py`.

use boardhouse_core::parse_position;

use crate::table::{rules, table};

#[test]
fn a_frisian_king_among_nineteen_pieces_has_one_best_capture() {
    let game = table("frisian", "W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47");
    let moves = game.moves();
    assert_eq!(moves.len(), 1);
    assert_eq!(game.after(&moves[0]).fen(), "B:WK46:B");
    assert_eq!(game.after("50x46").fen(), "B:WK46:B");
    assert_eq!(game.refusal("50x45"), "must_capture_most_value");
}

#[test]
fn a_turkish_king_among_sixteen_pieces_can_take_them_all() {
    let game =
        table("turkish", "W:WKa8:BKd1,Kc2,Kg2,Ka3,Ke3,Kb4,Kf4,c5,Ka6,Kd6,Kg6,b7,Ke7,Kh7,c8,f8");
    let moves = game.moves();
    assert_eq!(moves.len(), 63);
    assert!(moves.iter().all(|text| text.matches('x').count() == 16));
}

#[test]
fn more_pieces_than_a_side_starts_with_are_refused() {
    let fen = "W:WK5:BK2,K4,K7,K8,K9,K10,K11,K13,K15,K16,K18,K19,K20,K21,K22,K24,K27,K29,K30,K31,\
               K32,K33,K35,K36,K38,K40,K41,K42,K43,K44,K47,K49";
    let error = parse_position(&rules("frisian"), fen).unwrap_err();
    assert!(error.to_string().contains("32 pieces"), "{error}");
}
