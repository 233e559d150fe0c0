//! Reading agrees with the list of moves, and no text panics.

use std::collections::BTreeSet;

use boardhouse_chess::square::{Set, squares};
use boardhouse_chess_variants::{ChessVariant, VARIANTS};
use boardhouse_core::{Game, Random};

use crate::{game, try_game};

/// Visits one position in sixteen of a few random games of each variant, with the variant's name.
fn each_sample(mut visit: impl FnMut(&str, &Game<ChessVariant>, &mut Random)) {
    for (name, seed) in VARIANTS.iter().flat_map(|it| (0..3).map(|seed| (it.info.aliases[0], seed)))
    {
        let (mut game, mut random) = (game(name, "start", ""), Random::new(seed));
        while game.outcome().is_none() {
            if random.below(16) == 0 {
                visit(name, &game, &mut random);
            }
            game.step(random.pick(game.state().actions()).into()).unwrap();
        }
    }
}

#[test]
fn the_moves_that_are_read_are_exactly_those_listed() {
    let origins = squares(Set::MAX).map(|it| it.name()).chain(["P@", "N@", "B@", "R@", "Q@", "K@"]);
    let mut texts = Vec::new();
    for (from, to) in origins.flat_map(|from| squares(Set::MAX).map(move |to| (from, to.name()))) {
        let promotions =
            if to.ends_with(['1', '8']) { &["", "q", "r", "b", "n", "k"][..] } else { &[""] };
        texts.extend(promotions.iter().map(|piece| format!("{from}{to}{piece}")));
    }
    each_sample(|_, game, _| {
        let read: BTreeSet<_> =
            texts.iter().flat_map(|text| game.read_move(text)).flatten().collect();
        assert_eq!(read, game.legal_actions().into_iter().collect(), "{:?}", game.position(None));
    });
}

#[test]
fn a_damaged_fen_is_refused_or_can_be_played_on() {
    let symbols: Vec<_> = "PNBRQKpnbrqk12348/[]~+- wé".chars().collect();
    let mut accepted = 0;
    each_sample(|name, game, random| {
        for _ in 0..200 {
            let mut fen: Vec<_> = game.position(None).unwrap().chars().collect();
            for _ in 0..=random.below(3) {
                let (place, symbol) =
                    (random.below(fen.len()), symbols[random.below(symbols.len())]);
                fen.splice(place..place + random.below(2), [symbol]);
            }
            let Ok(mut game) = try_game(name, &String::from_iter(fen)) else { continue };
            accepted += 1;
            for _ in 0..8 {
                let again = try_game(name, &game.position(None).unwrap()).unwrap();
                assert_eq!(again.state().position(), game.state().position());
                if game.outcome().is_none() {
                    game.step(random.pick(game.state().actions()).into()).unwrap();
                }
            }
        }
    });
    assert!(accepted > 100);
}
