//! House rules, and Lidraughts' variants.

use boardhouse_core::{Notation, Observe, Reason, Seat, Stepping, parse_position};
use boardhouse_draughts::VARIANTS;

use crate::table::{rules, table};

#[test]
fn lidraughts_variants_are_values_of_the_options() {
    for (variant, options) in [
        ("antidraughts", "international goal=lose_all"),
        ("breakthrough", "international goal=first_king"),
        ("frysk", "frisian rows=1"),
    ] {
        assert_eq!(*rules(variant).rules, *rules(options).rules);
    }
}

#[test]
fn the_rows_fill_from_the_back_but_for_the_empty_turkish_one() {
    assert_eq!(table("frysk", "start").fen(), "W:W46,47,48,49,50:B1,2,3,4,5");
    assert_eq!(table("english rows=1", "start").fen(), "B:W29,30,31,32:B1,2,3,4");
    let turkish = "W:Wa2,b2,c2,d2,e2,f2,g2,h2:Ba7,b7,c7,d7,e7,f7,g7,h7";
    assert_eq!(table("turkish rows=1", "start").fen(), table("turkish", turkish).fen());
}

#[test]
fn in_antidraughts_a_side_without_a_piece_or_a_move_wins() {
    let bare = table("antidraughts", "W:W33:B28").after("33x22");
    assert_eq!(bare.win(), Some((Seat::One, Reason::NoPieces)));
    let blocked = table("antidraughts", "W:W36:B31,27");
    assert_eq!(blocked.win(), Some((Seat::Zero, Reason::NoMoves)));
}

#[test]
fn in_breakthrough_a_king_wins_but_passing_the_far_row_does_not() {
    let crowned = table("breakthrough", "W:W6:B20").after("6-1");
    assert_eq!((crowned.win(), crowned.moves()), (Some((Seat::Zero, Reason::FirstKing)), vec![]));
    assert_eq!(table("breakthrough", "W:W11:B7,8,36").after("11x2x13").0.outcome(), None);
    let passing = table("breakthrough crowned_in_passing=true", "W:W11:B7,8,36");
    assert_eq!(passing.after_action("11x2").0.outcome(), None);
    assert_eq!(passing.after("11x2x13").win(), Some((Seat::Zero, Reason::FirstKing)));
    let error = parse_position(&rules("breakthrough"), "W:WK1:BK50").unwrap_err();
    assert!(error.to_string().contains("both sides have a king"), "{error}");
}

#[test]
fn a_first_king_that_is_huffed_does_not_win() {
    let game = table("playtive goal=first_king", "W:Wa1,c7:Bb2,h6");
    assert_eq!(game.after("c7-d8 huff a1").win(), Some((Seat::Zero, Reason::FirstKing)));
    let game = table("playtive goal=first_king,men_capture_backward=true", "W:Wa1,c7:Bd6");
    assert_eq!(game.after("c7-d8 huff d8").0.outcome(), None);
}

#[test]
fn an_italian_man_that_is_crowned_in_passing_may_go_on_to_take_a_king() {
    let fen = "W:W10:B6,K7";
    assert_eq!(table("italian", fen).moves(), ["10x3"]);
    assert_eq!(table("italian crowned_in_passing=true", fen).moves(), ["10x3x12"]);
}

#[test]
fn frisian_men_that_may_not_capture_backward_still_capture_sideways() {
    let game = table("frisian men_capture_backward=false", "W:W28:B27,38");
    assert_eq!(game.moves(), ["28x26"]);
    assert_eq!(game.refusal("28x48"), "men_cannot_capture_backward");
}

#[test]
fn twenty_short_kings_have_all_their_steps() {
    // Sixteen have four steps, and the four on the edge two.
    let fen = "W:WK6-10,K16-20,K26-30,K36-40:BK50";
    assert_eq!(table("international flying_kings=false", fen).moves().len(), 16 * 4 + 4 * 2);
}

#[test]
fn other_goals_and_shorter_kings_lift_the_limits_that_presume_the_usual_ones() {
    let walk = "47-42, 4-9, 42-48, 9-3, 48-43, 3-8, 43-49, 8-2, 49-44, 2-7";
    assert_eq!(table("international", "W:WK47:BK4").after(walk).draw(), Some(Reason::EndgameLimit));
    for variant in ["antidraughts", "international flying_kings=false"] {
        assert_eq!(table(variant, "W:WK47:BK4").after(walk).draw(), None);
    }
    let near_the_limit = |variant| table(variant, "W:WK47,46:BK4,5:H49").after("47-42").draw();
    assert_eq!(near_the_limit("international flying_kings=false"), Some(Reason::NoProgress));
    assert_eq!(near_the_limit("antidraughts"), None);
    let twice = "47-42, 4-9, 42-47, 9-4, 47-42, 4-9, 42-47, 9-4";
    assert_eq!(table("antidraughts", "W:WK47:BK4").after(twice).draw(), Some(Reason::Repetition));
    assert_eq!(table("turkish goal=lose_all", "W:Wa2:Bh7").draw(), None);
}

#[test]
fn only_the_kings_reach_and_huffing_change_the_encoding() {
    let encoding = |variant| (rules(variant).num_actions(), rules(variant).observation_high());
    let changed = "russian men_capture_backward=false,king_landing=adjacent,rows=2,\
                   capture_priority=italian,crowned_in_passing=false,goal=lose_all";
    assert_eq!(encoding(changed), encoding("russian"));
    assert_eq!(encoding("english flying_kings=true"), encoding("pool"));
}

#[test]
fn a_combination_without_sense_is_refused_by_its_options_names() {
    for (id, options, names) in [
        ("english", "king_landing=adjacent", ["king_landing", "flying_kings"]),
        ("italian", "missed_capture=huff", ["missed_capture", "capture_priority"]),
        ("playtive", "goal=lose_all", ["goal", "missed_capture"]),
        ("turkish", "rows=3", ["rows", "1 to 2"]),
    ] {
        let variant = VARIANTS.iter().find(|it| it.info.id.ends_with(id)).unwrap();
        let error = variant.rules(options).unwrap_err().to_string();
        assert!(names.iter().all(|name| error.contains(name)), "{error}");
    }
}

#[test]
fn the_rules_in_words_follow_each_option() {
    for (options, words) in [
        ("men_capture_backward=true", "Men also capture backward"),
        ("flying_kings=true", "any number of free squares"),
        ("flying_kings=true,king_landing=adjacent", "lands right behind"),
        ("missed_capture=huff", "must huff"),
        ("capture_priority=most_pieces", "takes the most pieces"),
        ("crowned_in_passing=true", "goes on as a king"),
        ("goal=lose_all", "no piece or no move wins"),
        ("goal=first_king", "with a king wins"),
    ] {
        assert!(!rules("english").explain().contains(words), "{words}");
        assert!(rules(&format!("english {options}")).explain().contains(words), "{words}");
    }
    assert!(!rules("antidraughts").explain().contains("moves each"));
}
