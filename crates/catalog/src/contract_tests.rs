//! The contract suite, over the whole catalog.

use std::fmt::Write;

use boardhouse_core::{Playable, Progress, Random, Seat, State, Stepping, Turn, contract};

use crate::{Game, spec, variants};

#[test]
fn every_variant_keeps_the_contract() {
    for variant in variants() {
        by_family!(spec(variant.id(), &[]).unwrap().rules(), rules => contract::check(rules, 2));
    }
}

#[test]
fn stepping_allocates_nothing_once_warm() {
    fn allocations_in_a_second_run<R: Playable>(rules: &R) -> u64 {
        let mut state = State::new(rules, rules.start(0));
        let mut observation = rules.observation_high();
        let mut run = || {
            let mut random = Random::new(0);
            state.jump(rules, rules.start(0), Progress::Irreversible);
            for _ in 0..5000 {
                rules.observe(state.position(), Seat::Zero, state.occurrences(), &mut observation);
                match state.turn() {
                    Turn::Over(_) => state.jump(rules, rules.start(0), Progress::Irreversible),
                    _ => _ = state.advance(rules, random.pick(state.actions())),
                }
            }
        };
        run();
        allocation_counter::measure(run).count_total
    }
    for variant in variants() {
        let spec = spec(variant.id(), &[]).unwrap();
        let count = by_family!(spec.rules(), rules => allocations_in_a_second_run(rules));
        assert_eq!(count, 0, "{}", variant.id());
    }
}

/// A network trained on encoding 1 must keep working, and a seed must keep its dice. These digests
/// are our own output: they pin the encodings, and prove no rule.
#[test]
fn recorded_playthroughs_pin_encoding_1() {
    // With the cube, random games of backgammon end in a drop long before the bear-off.
    let extra = [("backgammon", "cube", "false"), ("backgammon", "match_length", "5")];
    let defaults = variants().into_iter().map(|variant| (variant.id(), "encoding", "1"));
    let mut table = String::new();
    for (id, option, value) in defaults.chain(extra) {
        let builder = Game::builder(id).option("encoding", 1).option(option, value);
        let (mut digest, mut steps) = (crc32fast::Hasher::new(), 0);
        for seed in 0..4 {
            let mut random = Random::new(seed);
            let mut game = builder.clone().seed(seed).build().unwrap();
            while !game.is_over() {
                let actions = game.legal_actions();
                actions.iter().for_each(|action| digest.update(&action.to_le_bytes()));
                game.step(random.pick(&actions)).unwrap();
                Seat::BOTH.iter().for_each(|&seat| digest.update(&game.observation(Some(seat))));
                steps += 1;
            }
        }
        writeln!(table, "{id}\t{option}={value}\t{steps}\t{:08x}", digest.finalize()).unwrap();
    }
    assert!(table == include_str!("../tests/encoding-1.tsv"), "the playthroughs are now:\n{table}");
}

#[test]
fn a_board_that_is_filled_again_keeps_nothing_of_the_last_position() {
    for variant in variants() {
        let mut game = Game::builder(variant.id()).seed(0).build().unwrap();
        let (mut random, mut board) = (Random::new(0), game.board());
        while !game.is_over() {
            game.step(random.pick(&game.legal_actions())).unwrap();
            game.fill_board(&mut board);
            assert_eq!(board, game.board(), "{}", variant.id());
        }
    }
}

#[test]
fn games_get_a_fresh_seed_wherever_it_matters() {
    for variant in variants() {
        let spec = spec(variant.id(), &[]).unwrap();
        let has_many_starts = by_family!(spec.rules(), rules => {
            (1..20).any(|seed| rules.opening(seed) != rules.opening(0))
        });
        assert_eq!(spec.is_random(), has_many_starts || spec.has_dice(), "{}", variant.id());
    }
}
