//! The rules of the Playtive manuals, one by one, and our readings where they are silent.

mod hg06396 {
    use boardhouse_core::{CellKind, Colour, Notation, Reason, Seat};

    use crate::table::{Table, table};

    fn game(fen: &str) -> Table {
        table("playtive", fen)
    }

    fn without_huffing(fen: &str) -> Table {
        table("playtive missed_capture=illegal", fen)
    }

    #[test]
    fn each_player_has_a_white_corner_on_his_right() {
        let game = game("start").0;
        let board = game.rules().board(game.state().position());
        assert!(board.cells.iter().all(|cell| cell.kind == CellKind::DarkSquare));
        let is_dark = |place| board.cells.iter().any(|cell| (cell.column, cell.row) == place);
        assert_eq!([(0, 0), (7, 0), (0, 7), (7, 7)].map(is_dark), [true, false, false, true]);
    }

    #[test]
    fn twelve_counters_each_stand_on_the_black_squares_of_the_first_three_rows() {
        assert_eq!(
            game("start").fen(),
            "W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8"
        );
    }

    #[test]
    fn light_goes_first_and_the_players_take_turns() {
        let game = game("start");
        assert_eq!(game.0.rules().board(game.0.state().position()).colours[0], Colour::Light);
        assert_eq!(game.refusal("b6-a5"), "opponents_piece");
        assert_eq!(game.after("c3-d4").refusal("d4-c5"), "opponents_piece");
        assert_eq!(game.after("c3-d4, b6-a5").0.seat(), Some(Seat::Zero));
    }

    #[test]
    fn a_counter_moves_one_square_forward_onto_a_dark_square() {
        assert_eq!(game("W:Wd4:Bh8").moves(), ["d4-c5", "d4-e5"]);
    }

    #[test]
    fn a_counter_jumps_one_in_front_of_it_which_is_removed() {
        assert_eq!(game("W:Wc3:Bd4,h8").after("c3xe5").fen(), "B:We5:Bh8");
    }

    #[test]
    fn a_jump_needs_the_square_behind_to_be_free() {
        assert_eq!(game("W:Wc3:Bd4,e5").moves(), ["c3-b4"]);
    }

    #[test]
    fn a_counter_jumps_on_in_the_same_move_also_at_a_right_angle() {
        assert_eq!(game("W:Wa1:Bb2,d4,d6,h8").after("a1xc3xe5xc7").fen(), "B:Wc7:Bh8");
    }

    #[test]
    fn a_counter_captures_backward_only_by_option() {
        let fen = "W:Wd4:Bc3,h8";
        assert_eq!(game(fen).moves(), ["d4-c5", "d4-e5"]);
        let backward = table("playtive men_capture_backward=true", fen);
        assert_eq!(backward.after("d4xb2").fen(), "B:Wb2:Bh8");
    }

    #[test]
    fn a_counter_that_reaches_the_baseline_becomes_a_queen() {
        assert_eq!(game("W:Wc7:Bh6").after("c7-d8").fen(), "B:WKd8:Bh6");
        assert_eq!(game("W:Wb6:Bc7,e7").after("b6xd8").fen(), "B:WKd8:Be7");
    }

    #[test]
    fn a_counter_that_jumps_on_from_the_baseline_stays_a_counter() {
        let game = table("playtive men_capture_backward=true", "W:Wb6:Bc7,e7,h4");
        assert_eq!(game.after("b6xd8xf6").fen(), "B:Wf6:Bh4");
    }

    #[test]
    fn a_queen_moves_forwards_and_backwards_with_unlimited_range() {
        let targets = ["a1", "a5", "b2", "b4", "d2", "d4", "e1", "e5", "f6", "g7", "h8"];
        assert_eq!(game("W:WKc3:Ba7").moves(), targets.map(|to| format!("c3-{to}")));
    }

    #[test]
    fn a_queen_captures_from_afar_and_lands_anywhere_beyond_or_by_option_right_behind() {
        let fen = "W:WKh8:Bd4,a7";
        assert_eq!(without_huffing(fen).moves(), ["h8xa1", "h8xb2", "h8xc3"]);
        let adjacent = table("playtive king_landing=adjacent,missed_capture=illegal", fen);
        assert_eq!(adjacent.moves(), ["h8xc3"]);
    }

    #[test]
    fn a_queen_takes_two_counters_at_once_without_landing_between_them() {
        assert_eq!(game("W:WKa1:Bb2,f6,h4").after("a1xh8").fen(), "B:WKh8:Bh4");
    }

    #[test]
    fn one_free_square_between_two_counters_is_enough() {
        assert_eq!(game("W:WKa1:Bc3,e5,h4").after("a1xh8").fen(), "B:WKh8:Bh4");
    }

    #[test]
    fn a_queen_cannot_jump_two_adjacent_counters() {
        assert_eq!(game("W:WKa1:Bc3,d4").moves(), ["a1-b2"]);
    }

    #[test]
    fn a_queen_lands_where_she_can_capture_again() {
        let game = game("W:WKa1:Bc3,f4");
        assert_eq!(game.actions(), ["a1-b2", "a1xe5"]);
        assert_eq!(game.refusal("a1xd4"), "king_must_land_to_go_on");
    }

    #[test]
    fn the_choice_among_captures_is_free() {
        assert_eq!(without_huffing("W:Wa1,g1:Bb2,b4,f2").moves(), ["a1xc3xa5", "g1xe3"]);
    }

    #[test]
    fn a_player_who_fails_to_capture_must_remove_his_counter() {
        let game = game("W:Wc3,g1:Bd4,b8");
        assert_eq!(game.moves(), ["c3-b4 huff b4", "c3xe5", "g1-f2 huff c3", "g1-h2 huff c3"]);
        assert_eq!(game.after("g1-h2 huff c3").fen(), "B:Wh2:Bb8,d4");
    }

    #[test]
    fn a_counter_that_moved_instead_of_capturing_is_removed_from_its_new_square() {
        assert_eq!(game("W:Wc3,g1:Bd4,b8").after("c3-b4 huff b4").fen(), "B:Wg1:Bb8,d4");
    }

    #[test]
    fn the_mover_chooses_which_counter_is_huffed() {
        let game = game("W:Wc3,e3,g1:Bd4,b8");
        assert_eq!(game.candidates("g1-h2"), ["g1-h2 huff c3", "g1-h2 huff e3"]);
        assert_eq!(game.after_action("g1-h2").actions(), ["huff c3", "huff e3"]);
        assert_eq!(game.after_action("g1-h2").after("huff e3").fen(), "B:Wc3,h2:Bb8,d4");
    }

    #[test]
    fn the_huff_may_be_left_unwritten_when_only_one_counter_can_be_meant() {
        assert_eq!(game("W:Wc3,g1:Bd4,b8").after("g1-h2").fen(), "B:Wh2:Bb8,d4");
    }

    #[test]
    fn a_capture_that_stops_early_takes_what_it_jumped_and_loses_the_jumper() {
        let game = game("W:Wa1,g1:Bb2,d4,h8");
        assert_eq!(game.after_action("a1xc3").actions(), ["c3xe5", "huff c3"]);
        assert_eq!(game.after("a1xc3 huff c3").fen(), "B:Wg1:Bd4,h8");
        assert_eq!(game.after("a1xc3").fen(), "B:Wg1:Bd4,h8");
    }

    #[test]
    fn a_huff_resets_the_draw_count() {
        let game = game("W:Wc3,Kg1:Bd4,b8:H79").after("g1-h2 huff c3");
        assert_eq!((game.fen().as_str(), game.draw()), ("B:WKh2:Bb8,d4", None));
    }

    #[test]
    fn capture_is_compulsory_by_option() {
        assert_eq!(without_huffing("W:Wc3,g1:Bd4,b8").moves(), ["c3xe5"]);
    }

    #[test]
    fn a_player_with_no_counters_left_loses() {
        assert_eq!(game("W:Wc3:Bd4").after("c3xe5").win(), Some((Seat::Zero, Reason::NoPieces)));
    }

    #[test]
    fn a_player_who_huffs_his_last_counter_loses() {
        assert_eq!(game("W:Wc3:Bd4").after("c3-b4").win(), Some((Seat::One, Reason::NoPieces)));
    }

    #[test]
    fn a_player_who_can_no_longer_move_loses() {
        let blocked = game("W:Wb4,d2:Ba5").after("d2-c3");
        assert_eq!(blocked.win(), Some((Seat::Zero, Reason::NoMoves)));
    }
}

mod playtive_322143 {
    use boardhouse_core::{Colour, Notation, Reason, Seat};
    use boardhouse_draughts::VARIANTS;

    use crate::table::{Table, table};

    fn game(fen: &str) -> Table {
        let named = |aliases: &[&str]| aliases.contains(&"draughts-playtive-322143");
        let variant = VARIANTS.iter().find(|variant| named(variant.info.aliases)).unwrap();
        table(variant.info.id.trim_start_matches("draughts-"), fen)
    }

    #[test]
    fn twelve_pieces_each_lie_on_the_dark_squares_of_the_first_three_rows() {
        assert_eq!(game("start").fen(), game("B:W21-32:B1-12").fen());
    }

    #[test]
    fn pieces_are_played_only_on_the_black_squares() {
        let error = game("start").0.read_move("c3-c4").unwrap_err();
        assert!(error.to_string().contains("not a square that is played on"), "{error}");
    }

    #[test]
    fn black_starts() {
        let game = game("start").0;
        assert_eq!(game.seat(), Some(Seat::Zero));
        assert_eq!(game.rules().board(game.state().position()).colours[0], Colour::Dark);
    }

    #[test]
    fn pieces_move_forward_diagonally_left_or_right_by_one_square() {
        assert_eq!(game("B:W32:B11").moves(), ["11-15", "11-16"]);
    }

    #[test]
    fn capturing_all_of_the_opponents_pieces_wins() {
        assert_eq!(game("B:W15:B11").after("11x18").win(), Some((Seat::Zero, Reason::NoPieces)));
    }

    #[test]
    fn blocking_all_of_the_opponents_pieces_wins() {
        let game = game("B:W21:B17,9").after("9-14");
        assert_eq!(game.win(), Some((Seat::Zero, Reason::NoMoves)));
    }
}
