//! Mancala against its rulebooks, independent counts, and faults reported in other programs.

mod kalah;
mod oware;
mod playtive;
mod text;

use boardhouse_core::{Dice, Game, contract, parse_position, perft};
use boardhouse_mancala::{Mancala, VARIANTS};

/// A game of the variant that `name` ends, with options written `name=value,name=value`.
fn try_game(
    name: &str,
    options: &str,
    position: Option<&str>,
) -> boardhouse_core::Result<Game<Mancala>> {
    let variant = VARIANTS.iter().find(|variant| variant.info.id.ends_with(name)).unwrap();
    let pairs = options.split(',').filter_map(|pair| pair.split_once('='));
    let given: Vec<_> = pairs.map(|(name, value)| (name.into(), value.into())).collect();
    let (rules, _) = variant.configure(&given, position)?;
    let start = position.map(|text| parse_position(&rules, text)).transpose()?;
    Ok(Game::new(rules, start, 0, Dice::Auto))
}

fn game(name: &str, options: &str, position: Option<&str>) -> Game<Mancala> {
    try_game(name, options, position).unwrap()
}

/// The game after these moves, separated by spaces.
fn played(name: &str, position: &str, moves: &str) -> Game<Mancala> {
    let mut game = game(name, "", Some(position));
    moves.split(' ').for_each(|text| game.play(text).unwrap());
    game
}

fn after(name: &str, position: &str, moves: &str) -> String {
    played(name, position, moves).position(None).unwrap()
}

#[test]
fn perft_equals_the_independent_counts() {
    let rows = include_str!("perft.tsv").lines().filter(|line| !line.starts_with('#'));
    for row in rows {
        let [variant, options, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("malformed row {row}");
        };
        let game = game(variant, options, None);
        let count = perft(game.rules(), game.state().position(), depth.parse().unwrap());
        assert_eq!(count, Ok(nodes.parse().unwrap()), "{row}");
    }
}

#[test]
fn the_contract_holds_from_the_smallest_board_to_the_largest() {
    let sizes =
        ["", "pits=1,seeds_per_pit=1", "pits=1,seeds_per_pit=127", "pits=15,seeds_per_pit=8"];
    for variant in VARIANTS {
        for options in sizes.into_iter().chain(["pits=2,seeds_per_pit=9,first=1"]) {
            contract::check(&variant.rules(options).unwrap(), 10);
        }
    }
}
