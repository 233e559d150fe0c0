//! What sets each federation's game apart.

use crate::table::table;

#[test]
fn each_variant_starts_in_its_own_numbering() {
    for (variant, start, first_moves) in [
        ("english", "B:W21-32:B1-12", ["9-13", "9-14"]),
        ("pool", "B:W21-32:B1-12", ["9-13", "9-14"]),
        ("italian", "W:W21-32:B1-12", ["21-17", "21-18"]),
        ("spanish", "W:W1-12:B21-32", ["9-13", "10-13"]),
        ("international", "W:W31-50:B1-20", ["31-26", "31-27"]),
        ("frisian", "W:W31-50:B1-20", ["31-26", "31-27"]),
        ("russian", "W:W21-32:B1-12", ["a3-b4", "c3-b4"]),
        ("brazilian", "W:W21-32:B1-12", ["a3-b4", "c3-b4"]),
        ("czech", "W:W21-32:B1-12", ["a3-b4", "c3-b4"]),
        ("turkish", "W:W41-56:B9-24", ["a3-a4", "b3-b4"]),
    ] {
        let game = table(variant, "start");
        assert_eq!(game.fen(), table(variant, start).fen(), "{variant}");
        assert_eq!(game.moves()[..2], first_moves, "{variant}");
    }
}

#[test]
fn a_man_that_touches_the_far_row_in_mid_capture_is_crowned_only_in_russian() {
    let fen = "W:Wb6:Bc7,e7,h2";
    assert_eq!(table("brazilian", fen).after("b6xd8xf6").fen(), "B:Wf6:Bh2");
    assert_eq!(table("russian", fen).moves(), ["b6xd8xf6", "b6xd8xg5", "b6xd8xh4"]);
    assert_eq!(table("russian", fen).after("b6xf6").fen(), "B:WKf6:Bh2");
    assert_eq!(table("czech", fen).after("b6xd8").fen(), "B:WKd8:Be7,h2");
    assert_eq!(table("pool", "B:W26,27,5:B24").after("24x31x22").fen(), "W:W5:B22");
}

#[test]
fn with_free_choice_a_shorter_capture_is_legal() {
    let fen = "W:Wa1,g1:Bb2,b4,f2";
    assert_eq!(table("russian", fen).moves(), ["a1xc3xa5", "g1xe3"]);
    assert_eq!(table("brazilian", fen).moves(), ["a1xc3xa5"]);
}

#[test]
fn with_free_choice_a_flying_king_still_lands_where_it_can_go_on() {
    for variant in ["russian", "czech"] {
        assert_eq!(table(variant, "W:WKa1:Bc3,f4").moves(), ["a1xe5xg3", "a1xe5xh2"]);
    }
}

#[test]
fn the_mask_leaves_out_a_jump_that_leads_only_to_a_shorter_capture() {
    let game = table("brazilian", "W:Wa1:Bb2,b4,d4,f6");
    assert_eq!(game.after_action("a1xc3").actions(), ["c3xe5"]);
}

#[test]
fn a_jumped_piece_blocks_until_the_move_ends() {
    // The king comes round to d4, and cannot pass c3 to take b2.
    let game = table("brazilian", "W:WKa5:Bb2,c3,f2,g5,e5");
    assert_eq!(game.moves(), ["a5xe1xh4xf6xd4"]);
}

#[test]
fn captures_with_the_same_ends_and_different_victims_are_different_moves() {
    let game = table("english", "B:W6,7,14,15:B2");
    assert_eq!(game.moves(), ["2x9x18", "2x11x18"]);
    assert_eq!(game.candidates("2x18"), game.moves());
}

#[test]
fn a_czech_king_captures_before_a_man_however_little_it_takes() {
    assert_eq!(table("czech", "W:Wa1,Kh4:Bb2,b4,e7").moves(), ["h4xd8"]);
}

#[test]
fn a_spanish_capture_takes_the_most_pieces_and_then_the_most_kings() {
    assert_eq!(table("spanish", "W:Wd3:Bc4,Ke4").refusal("d3xb5"), "must_capture_most_kings");
    assert_eq!(table("spanish", "W:Wd3:Bc4,c6,Ke4").refusal("d3xf5"), "must_capture_most_pieces");
}

#[test]
fn an_italian_man_cannot_capture_a_king() {
    assert_eq!(table("italian", "W:W22:BK18").moves(), ["22-19"]);
}

#[test]
fn an_italian_capture_takes_most_pieces_with_a_king_most_kings_and_kings_earliest() {
    for (fen, text, rule) in [
        ("W:Wb1,Kh3:Bc2,c4,Kg4", "h3xf5", "must_capture_most_pieces"),
        ("W:Wb1,Kh3:Bc2,g4", "b1xd3", "must_capture_with_king"),
        ("W:WKd3:Bc4,Ke4", "d3xb5", "must_capture_most_kings"),
        ("W:WKd1:Bc2,Kc4,Ke2,g4", "d1xb3xd5", "must_capture_kings_first"),
    ] {
        let game = table("italian", fen);
        assert_eq!((game.refusal(text), game.moves().len()), (rule, 1), "{fen}");
    }
}

#[test]
fn frisian_pieces_capture_along_rows_and_columns_but_do_not_move_there() {
    assert_eq!(table("frisian", "W:W28:B18,27,29,38").moves().len(), 4);
    assert_eq!(table("frisian", "W:W28:B5").moves(), ["28-22", "28-23"]);
    assert_eq!(table("frisian", "W:WK48:B28").moves(), ["48x8", "48x18"]);
}

#[test]
fn a_frisian_king_is_worth_more_than_one_man_and_less_than_two() {
    assert_eq!(table("frisian", "W:W38,46:BK28,41").moves(), ["38x18"]);
    assert_eq!(table("frisian", "W:W38,46:BK28,41,31").moves(), ["46x37x26"]);
}

#[test]
fn two_frisian_kings_are_worth_more_than_three_men_and_less_than_four() {
    assert_eq!(table("frisian", "W:W46,50:BK40,K20,41,31,16").moves(), ["50x30x10"]);
    assert_eq!(table("frisian", "W:W46,50:BK40,K20,41,31,16,7").moves(), ["46x37x26x6x8"]);
}

#[test]
fn of_frisian_captures_of_equal_value_the_kings_is_made() {
    assert_eq!(table("frisian", "W:WK46,50:B41,44").refusal("50x39"), "must_capture_with_king");
}

const THREE_KING_MOVES: &str = "50-45, 1-6, 45-50, 2-8, 50-45, 8-13";

#[test]
fn a_frisian_king_moves_at_most_three_times_in_a_row_while_its_side_has_men() {
    let game = table("frisian", "W:WK50,46:B1,2").after(THREE_KING_MOVES);
    assert_eq!(game.fen(), "W:WK45,46:B6,13:R45=3");
    assert_eq!(game.moves(), ["46-41"]);
    assert_eq!(game.after("46-41, 13-19, 45-50").fen(), "B:W41,K50:B6,19:R50=1");
}

#[test]
fn a_frisian_king_without_men_moves_as_often_as_it_likes() {
    let game = table("frisian", "W:WK50:B1,2").after(THREE_KING_MOVES).after("45-50");
    assert_eq!(game.fen(), "B:WK50:B6,13");
    assert_eq!(table("frisian", "B:WK45,32:B27:R45=3").after("27x38").fen(), "W:WK45:B38");
}

#[test]
fn a_frisian_king_that_has_moved_three_times_may_capture_and_then_starts_afresh() {
    assert_eq!(table("frisian", "W:WK45,46:B6,7:R45=3").after("45x1").fen(), "B:WK1,46:B6");
}

#[test]
fn a_turkish_man_moves_and_captures_forward_and_sideways() {
    assert_eq!(table("turkish", "W:Wd4:Bd3,h7").moves(), ["d4-c4", "d4-d5", "d4-e4"]);
    assert_eq!(table("turkish", "W:Wd4:Bc4,d3,d5,e4").moves(), ["d4xb4", "d4xd6", "d4xf4"]);
}

#[test]
fn a_turkish_king_does_not_turn_straight_back() {
    assert_eq!(table("turkish", "W:WKd4:Bb4,g4").moves(), ["d4xa4", "d4xh4"]);
}

#[test]
fn a_turkish_king_crosses_the_square_of_a_piece_that_it_took_earlier() {
    assert_eq!(table("turkish", "W:WKa4:Bc4,e6,d7,c2").moves(), ["a4xe4xe7xc7xc1"]);
}

#[test]
fn a_turkish_king_does_not_pass_its_own_men() {
    let game = table("turkish", "W:WKa1,a2,b1:Ba5,h7");
    assert_eq!(game.moves(), ["a2-a3", "a2-b2", "b1-b2", "b1-c1"]);
}

#[test]
fn a_turkish_man_goes_on_as_a_man_on_the_far_row_and_is_crowned_at_the_end() {
    let game = table("turkish", "W:Wc6:Bc7,d8,e5,h7");
    assert_eq!(game.moves(), ["c6xc8xe8"]);
    assert_eq!(game.after("c6xe8").fen(), "B:WKe8:Be5,h7");
}
