//! An illegal move is refused by the name of the rule that it breaks.

use crate::table::table;

#[test]
fn each_illegal_move_names_its_rule() {
    for (variant, fen, text, rule) in [
        ("english", "start", "15-19", "no_piece_there"),
        ("english", "start", "22-18", "opponents_piece"),
        ("english", "start", "7-11", "square_is_occupied"),
        ("english", "start", "11-19", "not_along_a_line"),
        ("english", "start", "11-11", "not_along_a_line"),
        ("english", "start", "11-18", "men_move_one_square"),
        ("english", "start", "11x15", "nothing_to_capture"),
        ("english", "start", "7x16", "cannot_jump_own_piece"),
        ("english", "B:W32:B15", "15-11", "men_cannot_move_backward"),
        ("english", "B:W11:B15", "15x8", "men_cannot_capture_backward"),
        ("english", "B:W18:BK4", "4-11", "kings_move_one_square"),
        ("english", "B:W18:BK4", "4x22", "kings_move_one_square"),
        ("english", "B:W15:B11,1", "1-5", "capture_is_compulsory"),
        ("english", "B:W15,23:B11", "11x18", "capture_must_be_finished"),
        ("english", "B:W15,23:B11", "11x19", "no_such_capture"),
        ("english", "start", "11-15 huff 9", "no_huff_is_due"),
        ("italian", "W:W22:BK18", "22x13", "men_cannot_capture_kings"),
        ("russian", "W:WKa1:Bc3,d4", "a1xe5", "cannot_jump_two_pieces"),
        ("russian", "W:WKa1:Bc3,f4", "a1xd4", "king_must_land_to_go_on"),
        ("russian", "W:WKd4:Bb2,f6", "d4xg7xa1", "cannot_jump_twice"),
        ("brazilian", "W:Wa1,g1:Bb2,b4,f2", "g1xe3", "must_capture_most_pieces"),
        ("brazilian", "W:Wa1:Bb2,b4,d4,f6", "a1xa5", "must_capture_most_pieces"),
        ("czech", "W:Wa1,Kh4:Bb2,b4,e7", "a1xa5", "must_capture_with_king"),
        ("frisian", "W:W38,46:BK28,41", "46x37", "must_capture_most_value"),
        ("frisian", "W:WK45,46:B6:R45=3", "45-50", "king_moved_too_often"),
        ("frisian", "W:WK48:B6", "48-38", "not_along_a_line"),
        ("turkish", "W:WKd4:Bb4,g4", "d4xa4xh4", "cannot_turn_back"),
        ("turkish", "start", "c3-d4", "not_along_a_line"),
        ("playtive king_landing=adjacent", "W:WKa1:Bc3", "a1xe5", "king_must_land_adjacent"),
        ("playtive", "W:Wc3,g1:Bd4", "g1-h2 huff h2", "wrong_piece_huffed"),
        ("playtive", "W:Wc3,g1:Bd4", "c3xe5 huff g1", "no_huff_is_due"),
        ("playtive", "W:Wc3,g1:Bd4", "huff c3", "no_huff_is_due"),
    ] {
        assert_eq!(table(variant, fen).refusal(text), rule, "{variant} {fen} {text}");
    }
}

#[test]
fn in_mid_capture_only_the_jumper_moves_and_only_by_jumping() {
    let game = table("english", "B:W15,23:B11,1").after_action("11x18");
    assert_eq!(game.refusal("1-5"), "capture_must_be_finished");
    assert_eq!(game.refusal("18-22"), "capture_must_be_finished");
}

#[test]
fn a_huff_that_is_due_comes_before_anything_else() {
    let game = table("playtive", "W:Wc3,g1:Bd4").after_action("g1-h2");
    assert_eq!(game.refusal("c3xe5"), "huff_is_due");
    assert_eq!(game.refusal("huff h2"), "wrong_piece_huffed");
}
