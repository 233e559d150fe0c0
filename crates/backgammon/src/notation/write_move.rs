//! Moves in standard notation: `bar/22* 13/7*/1 8/4(2)`.

use std::cmp::Reverse;

use boardhouse_core::Action;

use super::move_text::WORDS;
use crate::Position;
use crate::action::{BEAVER, Step};
use crate::checkers::{BAR, OFF, Slots};
use crate::position::Phase;

/// The way of one checker.
#[derive(Clone, Copy, Default)]
struct Chain {
    from: u8,
    to: u8,
    /// The points between them on which it hits.
    hits_in_passing: Slots,
}

pub fn write(at: &Position, actions: &[Action], out: &mut String) {
    if at.phase == Phase::Beavered && actions == [BEAVER] {
        return out.push_str("raccoon");
    }
    if let Some((_, spellings)) = WORDS.iter().find(|(word, _)| actions == [*word]) {
        return out.push_str(spellings[0]);
    }
    // Sorting makes the text independent of the order of play.
    let mut steps = [None; 4];
    steps.iter_mut().zip(actions).for_each(|(step, &action)| *step = Step::of(action));
    steps.sort_unstable_by_key(|step| step.map(|step| Reverse((step.from, step.die))));

    let (mut chains, mut count) = ([Chain::default(); 4], 0);
    let mut blots: Slots = 0;
    for step in steps.into_iter().flatten() {
        blots |= Slots::from(at.checkers.is_blot(at.seat, step.to())) << step.to();
        let arrived = chains[..count].iter_mut().find(|chain| chain.to == step.from);
        // No checker passes through a full point: one leaves it first, and another takes its place.
        if let Some(chain) = arrived.filter(|_| at.checkers.closed(at.seat) & 1 << step.from == 0) {
            chain.hits_in_passing |= blots & 1 << step.from;
            chain.to = step.to();
        } else {
            chains[count] = Chain { from: step.from, to: step.to(), hits_in_passing: 0 };
            count += 1;
        }
    }
    chains[..count].sort_unstable_by_key(|chain| Reverse((chain.from, chain.to)));

    let like_chains = chains[..count].chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
    for (index, like) in like_chains.enumerate() {
        if index > 0 {
            out.push(' ');
        }
        write_slot(like[0].from, out);
        let Chain { from, to, hits_in_passing } = like[0];
        for slot in (to..from).rev().filter(|&slot| slot == to || hits_in_passing & 1 << slot != 0)
        {
            out.push('/');
            write_slot(slot, out);
            if blots & 1 << slot != 0 {
                blots ^= 1 << slot;
                out.push('*');
            }
        }
        if like.len() > 1 {
            out.extend(['(', digit(like.len() as u8), ')']);
        }
    }
}

/// Where either die bears a checker off, the step with the higher one names it: `2/off with 6`.
pub fn write_action(at: &Position, action: Action) -> String {
    let mut text = String::new();
    write(at, &[action], &mut text);
    if let (Some(step), Phase::Moving(dice)) = (Step::of(action), at.phase)
        && step.from <= dice.low
        && step.die > dice.low
    {
        text.push_str(" with ");
        text.push(digit(step.die));
    }
    text
}

fn write_slot(slot: u8, out: &mut String) {
    match slot {
        BAR => out.push_str("bar"),
        OFF => out.push_str("off"),
        1..=9 => out.push(digit(slot)),
        _ => out.extend([digit(slot / 10), digit(slot % 10)]),
    }
}

fn digit(number: u8) -> char {
    char::from(b'0' + number)
}
