//! Every draw rule, on both sides of its threshold.

use std::collections::{HashMap, HashSet};

use boardhouse_core::{Reason, Rules, Stepping, parse_position};

use crate::table::{Table, rules, table};

/// Plays king moves that offer no capture and repeat no position, and says after how many plies,
/// and why, the game is drawn.
fn shuffle(variant: &str, fen: &str) -> (usize, Reason) {
    fn go_on(game: &Table, seen: &mut HashSet<String>) -> Option<(usize, Reason)> {
        if let Some(reason) = game.draw() {
            return Some((0, reason));
        }
        game.moves().iter().find_map(|text| {
            let next = game.after(text);
            let is_king_move = next.0.repetition_window() > 0;
            let is_quiet = next.win().is_none() && !next.moves().concat().contains('x');
            let is_usable =
                is_king_move && is_quiet && seen.insert(next.0.position(Some("pdn")).unwrap());
            let (plies, reason) = is_usable.then(|| go_on(&next, seen))??;
            Some((plies + 1, reason))
        })
    }
    let game = table(variant, fen);
    go_on(&game, &mut HashSet::from([game.fen()])).unwrap()
}

/// Checks that the game goes on after the first move, and is drawn after the second.
#[track_caller]
fn assert_drawn_by_the_second(variant: &str, fen: &str, moves: [&str; 2]) {
    let game = table(variant, fen).after(moves[0]);
    assert_eq!(game.draw(), None);
    assert_eq!(game.after(moves[1]).draw(), Some(Reason::EndgameLimit));
}

#[test]
fn the_third_occurrence_draws_and_in_italian_the_fourth() {
    let eight = ("W:WKc1,a3:BKf8,h6", "c1-d2, f8-e7, d2-c1", "e7-f8");
    let dark_first = ("B:BKc1,a3:WKf8,h6", eight.1, eight.2);
    let mirrored = ("W:WKd1,h3:BKc8,a6", "d1-c2, c8-b7, c2-d1", "b7-c8");
    let ten = ("W:WK47,K48:BK3,K4", "47-42, 4-9, 42-47", "9-4");
    let turkish = ("W:WKa1,a2:BKh8,h7", "a1-b1, h8-g8, b1-a1", "g8-h8");
    let sideways = ("W:Wa2,h2:Ba7,h7", "a2-b2, h7-g7, b2-a2", "g7-h7");
    for (variants, (fen, out_and_back, last), occurrences) in [
        (&["playtive", "russian", "brazilian", "czech"][..], eight, 3),
        (&["english", "pool"], dark_first, 3),
        (&["spanish"], mirrored, 3),
        (&["italian"], mirrored, 4),
        (&["international", "frisian"], ten, 3),
        (&["turkish"], turkish, 3),
        (&["turkish"], sideways, 3),
    ] {
        for variant in variants {
            let mut game = table(variant, fen);
            for _ in 1..occurrences {
                assert_eq!(game.after(out_and_back).draw(), None, "{variant}");
                game = game.after(out_and_back).after(last);
            }
            assert_eq!(game.draw(), Some(Reason::Repetition), "{variant}");
        }
    }
}

#[test]
fn forty_king_moves_each_draw_where_the_english_count_applies() {
    for (variants, fen) in [
        (&["english", "pool", "czech", "playtive"][..], "W:WKc1,Ke1:BKd8,Kf8"),
        (&["italian", "spanish"], "W:WKd1,Kf1:BKc8,Ke8"),
        (&["turkish"], "W:WKa1,Kb1:BKg8,Kh8"),
    ] {
        for variant in variants {
            assert_eq!(shuffle(variant, fen), (80, Reason::NoProgress), "{variant}");
        }
    }
}

#[test]
fn a_man_move_or_a_capture_restarts_the_count_of_king_moves() {
    assert_eq!(table("english", "B:WK32:BK1,9:H79").after("9-13").fen(), "W:WK32:BK1,13");
    assert_eq!(table("english", "B:WK32,6:BK1:H79").after("1x10").fen(), "W:WK32:BK10");
}

#[test]
fn a_win_outranks_the_count() {
    assert!(table("english", "B:W21:B17,K9:H79").after("9-14").win().is_some());
}

#[test]
fn international_draws_after_25_king_moves_each() {
    assert_eq!(shuffle("international", "W:WK47,K48:BK3,K4"), (50, Reason::NoProgress));
}

#[test]
fn international_gives_three_pieces_with_a_king_16_moves_against_a_lone_king() {
    for fen in ["W:WK47,K48,K49:BK3", "W:WK47,K48,50:BK3", "B:WK47,49,50:BK3"] {
        assert_eq!(shuffle("international", fen), (32, Reason::EndgameLimit), "{fen}");
    }
    for fen in ["W:WK47,K48,K49,K50:BK3", "W:WK47,K48,K49:BK3,1"] {
        assert_eq!(shuffle("international", fen), (50, Reason::NoProgress), "{fen}");
    }
}

/// Article 6.3 of November 2015 does not mention the long diagonal.
#[test]
fn international_gives_16_moves_against_a_king_on_the_long_diagonal_too() {
    let game = table("international", "W:WK47,K48,K49:BK5");
    let moves = "47-36, 5-46, 48-26, 46-5, 49-35, 5-46, 36-4, 46-5, 26-3, 5-46";
    assert_eq!(game.after(moves).draw(), None);
    assert_drawn_by_the_second("international", "W:WK47,K48,K49:BK5:E30", ["47-36", "5-46"]);
}

#[test]
fn two_pieces_or_one_with_a_king_have_5_moves_against_a_lone_king() {
    for fen in ["W:WK47,K48:BK3", "W:WK47,50:BK3", "W:WK47:BK3"] {
        assert_eq!(shuffle("international", fen), (10, Reason::EndgameLimit), "{fen}");
    }
    for variant in ["russian", "brazilian"] {
        for fen in ["W:WKc1,Ke1:BKd8", "W:WKc1,g1:BKd8", "W:WKc1:BKd8"] {
            assert_eq!(shuffle(variant, fen), (10, Reason::EndgameLimit), "{variant} {fen}");
        }
    }
}

#[test]
fn an_endgame_count_starts_when_its_material_first_stands() {
    let game = table("international", "W:W6,49,50:BK3").after("49-44, 3-9, 6-1");
    assert_eq!(game.fen(), "B:WK1,44,50:BK9");
    assert_eq!(game.after("9-3").fen(), "W:WK1,44,50:BK3:H1:E1");
    let fewer = table("international", "B:WK1,9,50:BK3:E30").after("3x14");
    assert_eq!(fewer.fen(), "W:WK1,50:BK14");
}

#[test]
fn a_man_move_or_a_second_king_does_not_restart_a_count_against_a_lone_king() {
    assert_drawn_by_the_second("international", "W:WK47,49,50:BK3:E30", ["49-44", "3-9"]);
    assert_drawn_by_the_second("international", "W:WK47,6:BK3:E8", ["6-1", "3-9"]);
}

#[test]
fn russian_and_brazilian_draw_after_15_king_moves_each() {
    for variant in ["russian", "brazilian"] {
        assert_eq!(shuffle(variant, "W:WKc1,Ke1:BKd8,Kf8"), (30, Reason::NoProgress));
    }
}

#[test]
fn russian_and_brazilian_give_three_or_more_kings_15_moves_against_one() {
    for variant in ["russian", "brazilian"] {
        assert_drawn_by_the_second(variant, "W:WKc1,Ke1,Kg1:BKd8:E28", ["c1-a3", "d8-h4"]);
        assert_drawn_by_the_second(variant, "W:WKc1,Ke1,Kg1,a3:BKd8:E28", ["a3-b4", "d8-h4"]);
        let two_kings = table(variant, "W:WKc1,Ke1,g1,a3:BKd8").after("a3-b4");
        assert_eq!(two_kings.fen(), "B:Wb4,Kc1,Ke1,g1:BKd8:M1");
    }
}

#[test]
fn russian_and_brazilian_give_unchanged_material_30_moves_or_with_six_or_seven_pieces_60() {
    for variant in ["russian", "brazilian"] {
        for (men, plies) in [("", 58), (",g1", 58), (",g1,e1", 118), (",g1,e1,a1", 118)] {
            let fen = format!("W:WKc1,a3{men}:BKd8,h8:M{plies}");
            assert_drawn_by_the_second(variant, &fen, ["a3-b4", "h8-g7"]);
        }
        let eight = table(variant, "W:WKc1,a3,g1,e1,a1:BKd8,h8,b8").after("a3-b4");
        assert!(!eight.fen().contains(":M"));
    }
}

#[test]
fn a_crowning_or_a_capture_restarts_the_count_of_unchanged_material() {
    assert_eq!(
        table("russian", "W:WKc1,a7:BKd8,h8:M59").after("a7-b8").fen(),
        "B:WKb8,Kc1:BKd8,h8"
    );
    let game = table("russian", "W:WKc1,a3:BKd8,h8,b4:M59").after("a3xc5");
    assert_eq!(game.fen(), "B:WKc1,c5:BKd8,h8");
}

#[test]
fn russian_and_brazilian_give_three_pieces_5_moves_against_a_king_on_the_long_diagonal() {
    for variant in ["russian", "brazilian"] {
        let moves = "a3-b4, h8-a1, b4-a5, a1-h8, a5-b6, h8-a1, b6-a7, a1-h8, h2-g3";
        let game = table(variant, "W:WKc1,a3,h2:BKh8").after(moves);
        assert_eq!(game.draw(), None);
        assert_eq!(game.after("h8-g7").draw(), Some(Reason::EndgameLimit));
        let leaves = table(variant, "B:WKc1,a3,h2:BKg7:D9").after("g7-f8");
        assert_eq!(leaves.fen(), "W:Wa3,Kc1,h2:BKf8:H1:M1");
    }
}

/// Article 7.2.7 asks only that the king is located there.
#[test]
fn a_russian_king_need_not_be_alone_on_the_long_diagonal() {
    let game = table("russian", "W:WKa1,b2,Kc1:BKh8:D9").after("c1-d2");
    assert_eq!(game.draw(), Some(Reason::EndgameLimit));
}

/// Article 7.2.4 counts from when "three kings (or more)" first stand against one.
#[test]
fn the_russian_count_for_three_kings_runs_through_a_man_move_and_the_loss_of_a_fourth_king() {
    let game = table("russian", "W:WKc1,Ke1,Kg1,h2:BKb8:E29").after("h2-g3");
    assert_eq!(game.draw(), Some(Reason::EndgameLimit));
    let game = table("russian", "B:WKc1,Ke1,Kg1,Kc7:BKb8:E20").after("b8xd6");
    assert_eq!(game.fen(), "W:WKc1,Ke1,Kg1:BKd6:E21");
}

#[test]
fn frisian_gives_two_kings_7_moves_against_one_and_counts_nothing_else() {
    assert_eq!(shuffle("frisian", "W:WK47,K48:BK3"), (14, Reason::EndgameLimit));
    assert_eq!(table("frisian", "W:WK47,K48:BK3,K4").after("47-42").fen(), "B:WK42,K48:BK3,K4");
}

#[test]
fn frisian_king_against_king_is_drawn_exactly_when_neither_can_force_a_capture() {
    let rules = rules("frisian");
    let pairs = (1..=50).flat_map(|w| (1..=50).filter(move |&b| b != w).map(move |b| (w, b)));
    let fens = pairs.flat_map(|(w, b)| ["W", "B"].map(|turn| format!("{turn}:WK{w}:BK{b}")));
    let positions: Vec<_> = fens.map(|fen| parse_position(&rules, &fen).unwrap()).collect();

    // Solves the ending backward from its captures, to any depth.
    let mut mover_wins = HashMap::new();
    loop {
        let solved = mover_wins.len();
        for at in &positions {
            let mut replies = Vec::new();
            rules.successors(at, &mut |_, next| {
                let is_over = rules.count_moves(next, 1) == 0;
                replies.push(if is_over { Some(false) } else { mover_wins.get(next).copied() });
            });
            if replies.contains(&Some(false)) || !replies.contains(&None) {
                mover_wins.insert(*at, replies.contains(&Some(false)));
            }
        }
        if mover_wins.len() == solved {
            break;
        }
    }
    assert!(mover_wins.values().any(|&wins| !wins) && mover_wins.len() < positions.len());
    for at in &positions {
        assert_eq!(rules.adjudicate(at, 1).is_none(), mover_wins.contains_key(at), "{at:?}");
    }
}

#[test]
fn turkish_is_drawn_at_one_piece_each() {
    let game = table("turkish", "W:WKa1:Ba4,h7");
    assert_eq!(game.draw(), None);
    assert_eq!(game.after("a1xa5").draw(), Some(Reason::InsufficientMaterial));
}

#[test]
fn a_counter_stops_at_its_limit_when_play_goes_on_past_the_draw() {
    let mut game = table("international", "W:WK47,K48:BK3:H255:E255");
    game.0.play_on().unwrap();
    assert_eq!(game.after("47-42").fen(), "B:WK42,K48:BK3:H255:E255");
}
