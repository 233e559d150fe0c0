//! The tables of endings, against searches that know nothing but the rules.

use std::collections::HashMap;

use boardhouse_core::{Random, Rules, Seat, State, Stepping, Turn};
use boardhouse_engines::{DraughtsEndings, Evaluated, bear_off_value};
use boardhouse_search::Evaluator;

use crate::game_at;

/// Seat 0's return with best play. The draw counters are part of a position, so this ends.
fn minimax<R: Rules>(rules: &R, at: R::Position, known: &mut HashMap<R::Position, i32>) -> i32 {
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let mut values = Vec::new();
    let value = match State::new(rules, at).turn() {
        Turn::Over(outcome) => outcome.returns()[Seat::Zero],
        turn => {
            rules.successors(&at, &mut |_, next| values.push(minimax(rules, *next, known)));
            let sign = if turn == Turn::Seat(Seat::Zero) { 1 } else { -1 };
            sign * values.into_iter().map(|value| sign * value).max().unwrap()
        }
    };
    *known.entry(at).or_insert(value)
}

fn for_seat_0(winner: Option<Seat>) -> i32 {
    winner.map_or(0, |seat| if seat == Seat::Zero { 1 } else { -1 })
}

#[test]
fn draughts_of_three_pieces_ends_as_minimax_says_wherever_the_counter_stands() {
    for (variant, starts) in [
        ("english", ["B:WK1:BK22,K30:H40", "W:W21,22:B9"]),
        ("international", ["W:W11,K28:BK45", "B:W7:B36,40"]),
    ] {
        let rules = game_at(boardhouse_draughts::VARIANTS, variant, "start").rules().clone();
        let (endings, mut known) = (DraughtsEndings::compute(&rules, 3).unwrap(), HashMap::new());
        for start in starts {
            let game = game_at(boardhouse_draughts::VARIANTS, variant, start);
            minimax(&rules, *game.state().position(), &mut known);
        }
        let mut counts = [0; 3];
        for (at, &value) in &known {
            if State::new(&rules, *at).turn().seat().is_some() {
                assert_eq!(
                    for_seat_0(endings.look_up(&rules, at).unwrap().winner),
                    value,
                    "{at:?}"
                );
                counts[(value + 1) as usize] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}

#[test]
fn kalah_with_few_seeds_ends_as_minimax_says() {
    let mut random = Random::new(0);
    for variant in &boardhouse_mancala::VARIANTS[..2] {
        let rules = variant.rules("seeds_per_pit=2").unwrap();
        let knowledge = crate::of_engine(&rules, variant.info.id);
        let (engine, mut checked) = (rules.evaluator(&knowledge).unwrap(), 0);
        for _ in 0..20 {
            let (mut state, mut known) = (State::new(&rules, rules.start(0)), HashMap::new());
            while !state.actions().is_empty() {
                if let Some(result) = engine.probe(&rules, state.position()) {
                    assert_eq!(
                        for_seat_0(result.winner),
                        minimax(&rules, *state.position(), &mut known)
                    );
                    checked += 1;
                }
                state.advance(&rules, random.pick(state.actions()));
            }
        }
        assert!(checked > 50, "{checked}");
    }
}

/// The first three follow from counting rolls. The last is from gnubg 1.07's one-sided table.
#[test]
fn bear_offs_have_their_known_chances() {
    for (board, chance) in [
        ("------A-----------------a-", 27.0 / 36.0),
        ("--A--A------------------a-", 19.0 / 36.0),
        ("-C----------------------b-", 6.0 / 36.0),
        ("--AACDD------------dd-b-a-", 0.358),
    ] {
        let position = format!("XGID={board}:0:0:1:00:0:0:0:0:0");
        let game = game_at(boardhouse_backgammon::VARIANTS, "backgammon", &position);
        let value = bear_off_value(game.rules(), game.state().position()).unwrap();
        assert!((0.5 + value / 2.0 - chance).abs() < 6e-4, "{board}: {value}");
    }
}
