//! What the search is told.

use boardhouse_core::{Game, Seat};
use boardhouse_draughts::{Draughts, VARIANTS};
use boardhouse_engines::Evaluated;

use crate::{can_stand_pat, game_at, tactical_score, value_for};

fn value(variant: &str, fen: &str) -> i32 {
    value_for(Seat::Zero, &game_at(VARIANTS, variant, fen))
}

fn is_tactical(game: &Game<Draughts>, text: &str) -> bool {
    tactical_score(game, text) > 0
}

fn after_action(game: &Game<Draughts>, text: &str) -> Game<Draughts> {
    let mut next = game.clone();
    next.step(game.text_to_action(text).unwrap().into()).unwrap();
    next
}

#[test]
fn the_start_is_level() {
    let house_rules =
        ["men_capture_backward=true", "king_landing=adjacent", "missed_capture=illegal"];
    let others = house_rules.map(|options| VARIANTS[0].rules(options).unwrap());
    for rules in VARIANTS.iter().map(|variant| variant.rules("").unwrap()).chain(others) {
        let game = Game::new(rules, None, 0, boardhouse_core::Dice::Auto);
        assert_eq!(value_for(Seat::Zero, &game), 0, "{:?}", game.rules());
    }
}

#[test]
fn a_flying_king_is_worth_more_than_two_men_and_a_short_one_less() {
    assert!(value("pool", "B:W21,28:BK5") > 0);
    assert!(value("english", "B:W21,28:BK5") < 0);
    assert!(value("english", "B:W21:BK5") > 0);
}

#[test]
fn in_antidraughts_the_side_with_less_is_ahead() {
    assert!(value("antidraughts", "W:W31-33:B11-20") > 0);
    assert!(value("antidraughts", "W:WK46,K47:BK4") < 0);
}

#[test]
fn the_side_ahead_gains_by_trading() {
    assert!(value("international", "W:W46-48:B4-5") > value("international", "W:W41-48:B4-10"));
}

#[test]
fn captures_and_what_they_entail_are_tactical_and_rule_out_standing_pat() {
    let game = game_at(VARIANTS, "playtive", "W:Wa1,g1:Bb2,d4,h8");
    assert!(is_tactical(&game, "a1xc3") && !is_tactical(&game, "g1-h2") && !can_stand_pat(&game));
    let (jumping, huffing) = (after_action(&game, "a1xc3"), after_action(&game, "g1-h2"));
    assert!(is_tactical(&jumping, "c3xe5") && !can_stand_pat(&jumping));
    assert!(is_tactical(&huffing, "huff a1") && !can_stand_pat(&huffing));
    assert!(can_stand_pat(&game_at(VARIANTS, "playtive", "start")));
}

#[test]
fn the_weights_are_those_of_the_nearest_variant_with_the_same_goal_and_kings() {
    let weights = |id: &'static str, options| {
        let variant = VARIANTS.iter().find(|it| it.info.id == id).unwrap();
        variant.rules(options).unwrap().weights_name(id)
    };
    for variant in VARIANTS {
        assert_eq!(weights(variant.info.id, ""), Some(variant.info.id));
    }
    let pool = "flying_kings=true,men_capture_backward=true";
    assert_eq!(weights("draughts-english", pool), Some("draughts-pool"));
    assert_eq!(weights("draughts-international", "goal=lose_all"), Some("draughts-antidraughts"));
    assert_eq!(weights("draughts-english", "goal=lose_all"), None);
    assert_eq!(weights("draughts-international", "flying_kings=false"), None);
}
