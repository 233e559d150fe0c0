//! The tests of the variants, in one binary so that they link once. tests/oracles compares random
//! games with python-chess's.

mod any_text;
mod fen;
mod rules;

use boardhouse_chess_variants::{ChessVariant, VARIANTS};
use boardhouse_core::{Dice, Game, Result, contract, parse_position, perft};

/// A game of the variant with this alias, from a FEN or else from `start`.
fn try_game(name: &str, fen: &str) -> Result<Game<ChessVariant>> {
    let variant = VARIANTS.iter().find(|it| it.info.aliases.contains(&name)).unwrap();
    let rules = variant.rules("")?;
    let start = (fen != "start").then(|| parse_position(&rules, fen)).transpose()?;
    Ok(Game::new(rules, start, 0, Dice::Auto))
}

/// The game after these moves, which spaces separate.
fn game(name: &str, fen: &str, moves: &str) -> Game<ChessVariant> {
    let mut game = try_game(name, fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    for text in moves.split_whitespace() {
        game.play(text).unwrap_or_else(|error| panic!("{fen}, {moves}: {error}"));
    }
    game
}

#[test]
fn every_variant_keeps_the_contract() {
    for variant in VARIANTS {
        contract::check(&variant.rules("draws=claim").unwrap(), 2);
    }
}

#[test]
fn perft_equals_the_published_counts() {
    for row in include_str!("perft.tsv").lines().skip(1) {
        let [name, fen, depth, nodes, _source] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        let game = game(name, fen, "");
        let count = perft(game.rules(), game.state().position(), depth.parse().unwrap());
        assert_eq!(count.unwrap().to_string(), nodes, "{row}");
    }
}
