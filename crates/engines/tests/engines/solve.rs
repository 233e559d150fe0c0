//! The solver, against published margins and against plain minimax.

use boardhouse_batch::Workers;
use boardhouse_core::interrupt::interruptible;
use boardhouse_core::{
    Error, List, Notation, Random, Result, Seat, State, Stepping, Turn, parse_position,
};
use boardhouse_engines::SolveBudget;
use boardhouse_mancala::{Mancala, Position, VARIANTS};

const AMPLE: SolveBudget = SolveBudget { nodes: u64::MAX, bytes: 1 << 26 };

fn solve(rules: &Mancala, at: &Position, seat: Seat, budget: SolveBudget) -> Result<i32> {
    boardhouse_engines::solve(rules, at, seat, budget, &Workers::new(Some(3))?)
}

fn rules(id: &str, options: &str) -> Mancala {
    VARIANTS.iter().find(|variant| variant.info.id == id).unwrap().rules(options).unwrap()
}

/// Seat 0's final margin, by trying every line and reading the stores from the position's text.
fn minimax(rules: &Mancala, at: &Position) -> i32 {
    let mut actions = List::new();
    let turn = rules.expand(at, &mut actions);
    let margins = actions.iter().map(|&action| {
        let mut next = *at;
        rules.apply(&mut next, action);
        minimax(rules, &next)
    });
    match turn {
        Turn::Seat(Seat::Zero) => margins.max().unwrap(),
        Turn::Seat(Seat::One) => margins.min().unwrap(),
        _ => {
            let text = rules.write_position(at, Mancala::POSITION_NOTATIONS[0]);
            let fields: Vec<_> = text.split(['/', ' ']).collect();
            fields[1].parse::<i32>().unwrap() - fields[3].parse::<i32>().unwrap()
        }
    }
}

#[test]
fn every_position_of_random_games_has_the_margin_that_minimax_finds() {
    let mut random = Random::new(0);
    for id in ["mancala-kalah", "mancala-playtive"] {
        for options in
            ["pits=3,seeds_per_pit=2", "pits=2,seeds_per_pit=5", "pits=4,seeds_per_pit=1"]
        {
            let rules = rules(id, options);
            for _ in 0..5 {
                let mut state = State::new(&rules, rules.start(0));
                while !state.actions().is_empty() {
                    state.advance(&rules, random.pick(state.actions()));
                    let (at, expected) = (state.position(), minimax(&rules, state.position()));
                    assert_eq!(solve(&rules, at, Seat::Zero, AMPLE), Ok(expected));
                    assert_eq!(solve(&rules, at, Seat::One, AMPLE), Ok(-expected));
                }
            }
        }
    }
}

#[test]
fn a_position_with_too_many_seeds_for_a_key_is_still_exact() {
    let rules = rules("mancala-kalah", "pits=1,seeds_per_pit=127");
    for text in ["127/0/127/0 0", "100/3/61/0 1", "64/0/1/9 0"] {
        let at = parse_position(&rules, text).unwrap();
        assert_eq!(solve(&rules, &at, Seat::Zero, AMPLE), Ok(minimax(&rules, &at)));
    }
}

#[test]
fn a_table_that_overflows_costs_time_but_not_exactness() {
    // Irving, Donkers and Uiterwijk 2000: Kalah(4,3) is won by 8.
    let rules = rules("mancala-kalah", "pits=4,seeds_per_pit=3,empty_capture=true");
    let budget = SolveBudget { bytes: 0, ..AMPLE };
    assert_eq!(solve(&rules, &rules.start(0), Seat::Zero, budget), Ok(8));
}

#[test]
fn the_search_ends_when_its_nodes_run_out_or_it_is_told_to() {
    let rules = rules("mancala-kalah", "pits=15,seeds_per_pit=8");
    let within = |nodes, stops| {
        let budget = SolveBudget { nodes, ..AMPLE };
        interruptible(|| stops, || solve(&rules, &rules.start(0), Seat::Zero, budget))
    };
    assert!(matches!(within(50_000, false), Err(Error::Limit(_))));
    assert_eq!(within(u64::MAX, true), Err(Error::Interrupted));
}
