//! What the search is told.

use boardhouse_core::{Evaluate, Rules, Seat};

use crate::table::{Table, every_rule_set, rules, table};

fn value(variant: &str, fen: &str) -> i32 {
    let game = table(variant, fen).0;
    game.rules().evaluate(game.state().position(), Seat::Zero)
}

fn is_urgent(game: &Table, text: &str) -> bool {
    game.0.rules().urgency(game.0.state().position(), game.0.text_to_action(text).unwrap()) > 0
}

fn can_stand_pat(game: &Table) -> bool {
    game.0.rules().can_stand_pat(game.0.state().position())
}

#[test]
fn the_start_is_level() {
    for rules in every_rule_set().iter().map(|variant| rules(variant)) {
        assert_eq!(rules.evaluate(&rules.start(0), Seat::Zero), 0, "{rules:?}");
    }
}

#[test]
fn a_flying_king_is_worth_more_than_two_men_and_a_short_one_less() {
    assert!(value("pool", "B:W21,28:BK5") > 0);
    assert!(value("english", "B:W21,28:BK5") < 0);
    assert!(value("english", "B:W21:BK5") > 0);
}

#[test]
fn the_side_ahead_gains_by_trading() {
    assert!(value("international", "W:W46-48:B4-5") > value("international", "W:W41-48:B4-10"));
}

#[test]
fn captures_and_what_they_entail_are_urgent_and_rule_out_standing_pat() {
    let game = table("playtive", "W:Wa1,g1:Bb2,d4,h8");
    assert!(is_urgent(&game, "a1xc3") && !is_urgent(&game, "g1-h2") && !can_stand_pat(&game));
    let (jumping, huffing) = (game.after_action("a1xc3"), game.after_action("g1-h2"));
    assert!(is_urgent(&jumping, "c3xe5") && !can_stand_pat(&jumping));
    assert!(is_urgent(&huffing, "huff a1") && !can_stand_pat(&huffing));
    assert!(can_stand_pat(&table("playtive", "start")));
}
