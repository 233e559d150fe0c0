//! Checker play against two independent generators: the bkgm crate, and a slow and obvious one.

use std::collections::{BTreeSet, HashSet};

use bkgm::{ClassicRules, State as _, legal_positions_with};
use boardhouse_backgammon::{Backgammon, Position, VARIANTS};
use boardhouse_core::{Action, List, Notation, Progress, Random, Rules, Seat, Stepping, Turn};

use crate::support::{BAR, PLAYTIVE, STANDARD};

/// The mover's points and bar, with its checkers positive. Slot 0 is the opponent's bar.
type Points = [i8; 26];

fn points(rules: &Backgammon, at: &Position, mover: Seat) -> Points {
    let text = rules.write_position(at, "xgid");
    let mut points: Points =
        std::array::from_fn(|slot| match text.as_bytes()["XGID=".len() + slot] {
            b'-' => 0,
            letter @ b'A'..=b'Z' => (letter - b'A' + 1) as i8,
            letter => -((letter - b'a' + 1) as i8),
        });
    if mover == Seat::One {
        points.reverse();
        points = points.map(|count| -count);
    }
    points
}

/// Every position that one-die actions lead to.
fn results_of_actions(rules: &Backgammon, at: &Position) -> HashSet<Position> {
    let (mut results, mut actions) = (HashSet::new(), List::new());
    let mut unfinished = HashSet::from([*at]);
    while !unfinished.is_empty() {
        for at in std::mem::take(&mut unfinished) {
            rules.expand(&at, &mut actions);
            for &action in &actions {
                let mut next = at;
                match rules.apply(&mut next, action) {
                    Progress::MidMove => unfinished.insert(next),
                    _ => results.insert(next),
                };
            }
        }
    }
    results
}

/// The results of the whole moves, sorted, once it is checked that actions give the same.
fn our_results(rules: &Backgammon, at: &Position, mover: Seat) -> Vec<Points> {
    let mut listed = Vec::new();
    rules.successors(at, &mut |_, result| listed.push(*result));
    assert_eq!(results_of_actions(rules, at), listed.iter().copied().collect(), "{at:?}");
    let mut results: Vec<_> = listed.iter().map(|result| points(rules, result, mover)).collect();
    results.sort_unstable();
    results
}

#[test]
fn plays_equal_those_of_bkgm_in_100_000_positions() {
    let rules = VARIANTS[STANDARD].rules("cube=false").unwrap();
    let (mut random, mut actions) = (Random::new(1), List::new());
    let (mut compared, mut on_the_bar, mut bearing_off) = (0, 0, 0);
    let mut at = rules.start(0);
    while compared < 100_000 {
        if rules.expand(&at, &mut actions) != Turn::Chance {
            at = rules.start(0);
            continue;
        }
        let roll = rules.draw_chance(&at, &actions, &mut random);
        let dice = rules.dice_of(&at, roll);
        rules.apply(&mut at, roll);
        let Turn::Seat(mover) = rules.expand(&at, &mut actions) else { panic!("no move is due") };

        let before = points(&rules, &at, mover);
        let theirs = legal_positions_with::<ClassicRules, 15>(
            before.try_into().unwrap(),
            &bkgm::Dice::new(dice[0].into(), dice[1].into()),
        );
        let theirs: BTreeSet<Points> = theirs.iter().map(|result| result.flip().into()).collect();
        assert_eq!(our_results(&rules, &at, mover), Vec::from_iter(theirs), "{before:?} {dice:?}");

        compared += 1;
        on_the_bar += i32::from(before[BAR] > 0);
        bearing_off += i32::from(before[7..].iter().all(|&count| count <= 0));
        while rules.apply(&mut at, random.pick(&actions)) == Progress::MidMove {
            rules.expand(&at, &mut actions);
        }
    }
    assert!(on_the_bar > 10_000 && bearing_off > 5_000, "{on_the_bar} {bearing_off}");
}

/// The rules as a rulebook words them.
struct Reference {
    point_limit: i8,
}

/// The (slot, die) of each step, and where they lead.
type Play = (Vec<(usize, usize)>, Points);

impl Reference {
    fn step(&self, mut points: Points, from: usize, die: usize) -> Option<Points> {
        let has_checker_above = |slot: usize| points[slot + 1..].iter().any(|&count| count > 0);
        if points[from] <= 0 || (points[BAR] > 0 && from != BAR) {
            return None;
        }
        if from <= die {
            if has_checker_above(6) || (from < die && has_checker_above(from)) {
                return None;
            }
        } else {
            match points[from - die] {
                count if count < -1 || count >= self.point_limit => return None,
                -1 => (points[from - die], points[0]) = (1, points[0] - 1),
                _ => points[from - die] += 1,
            }
        }
        points[from] -= 1;
        Some(points)
    }

    /// Plays the dice in this order, in every way, for as long as they can be played.
    fn extend(&self, play: Play, dice: &[usize], plays: &mut Vec<Play>) {
        let before = plays.len();
        if let [die, rest @ ..] = dice {
            for from in 1..=BAR {
                if let Some(next) = self.step(play.1, from, *die) {
                    self.extend(([&play.0[..], &[(from, *die)]].concat(), next), rest, plays);
                }
            }
        }
        if plays.len() == before {
            plays.push(play);
        }
    }

    fn legal_plays(&self, points: Points, dice: &[usize]) -> Vec<Play> {
        let mut plays = Vec::new();
        self.extend((Vec::new(), points), dice, &mut plays);
        if let &[high, low] = dice {
            self.extend((Vec::new(), points), &[low, high], &mut plays);
        }
        // More dice are more pips, and so is the higher die alone.
        let pips = |(steps, _): &Play| steps.iter().map(|(_, die)| die).sum::<usize>();
        let longest = plays.iter().max_by_key(|play| pips(play)).unwrap().clone();
        // The last checker may come off with fewer, if the result is the same.
        let is_won = longest.1.iter().all(|&count| count <= 0);
        plays.retain(|play| pips(play) == pips(&longest) || (is_won && play.1 == longest.1));
        plays
    }

    /// Plays one random move, comparing the actions and the ways to finish before each step.
    fn check_move(&self, rules: &Backgammon, at: &mut Position, random: &mut Random) {
        const NO_MOVE: Action = 150;
        let mut actions = List::new();
        while let Turn::Seat(mover) = rules.expand(at, &mut actions) {
            let dice: Vec<_> = rules.board(at).dice.into_iter().map(usize::from).collect();
            let before = points(rules, at, mover);
            let plays = self.legal_plays(before, &dice);
            let number = |&(from, die): &(usize, usize)| (6 * (from - 1) + die - 1) as Action;
            let first_steps = plays.iter().map(|(steps, _)| steps.first().map_or(NO_MOVE, number));
            actions.sort_unstable();
            assert_eq!(*actions, sorted(first_steps), "{before:?} {dice:?}");
            let results = sorted(plays.iter().map(|&(_, result)| result));
            assert_eq!(our_results(rules, at, mover), results, "{before:?} {dice:?}");
            check_texts(rules, at);
            rules.apply(at, random.pick(&actions));
        }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    Vec::from_iter(items.collect::<BTreeSet<_>>())
}

fn check_texts(rules: &Backgammon, at: &Position) {
    rules.successors(at, &mut |actions, result| {
        let (mut text, mut replayed) = (String::new(), *at);
        rules.write_move(at, actions, "standard", &mut text);
        for action in rules.read_move(at, &text).unwrap_or_else(|e| panic!("{e} at {at:?}")) {
            rules.apply(&mut replayed, action);
        }
        assert_eq!(replayed, *result, "{text}");
    });
}

/// A few stacks near each other, so that blocks, full points and the last checkers are common.
fn cramped_position(random: &mut Random) -> String {
    let mut letters = ['-'; 26];
    let lowest = random.pick(&[1, 1, 1, 5, 16]);
    let span = random.pick(&[6, 8, 10]);
    letters[12] = 'a';
    for first in [b'a', b'A'] {
        let mut left = 1 + random.below(14) as u8;
        while left > 0 {
            let (slot, count) =
                (lowest + random.below(span), random.pick(&[1, 1, 2, 4, 5]).min(left));
            if slot != BAR || first == b'A' {
                letters[slot] = char::from(first + count - 1);
            }
            left -= count;
        }
    }
    let (board, dice) = (String::from_iter(letters), [0; 2].map(|_| 1 + random.below(6)));
    format!("XGID={board}:0:0:1:{}{}:0:0:0:0:0", dice[0], dice[1])
}

fn check_against_the_reference(games: usize, cramped_positions: usize) {
    for (variant, point_limit) in [(STANDARD, 15), (PLAYTIVE, 5)] {
        let (rules, reference) =
            (VARIANTS[variant].rules("cube=false").unwrap(), Reference { point_limit });
        let (mut random, mut outcomes) = (Random::new(2), List::new());
        for _ in 0..games {
            let mut at = rules.start(0);
            while rules.expand(&at, &mut outcomes) == Turn::Chance {
                rules.apply(&mut at, random.pick(&outcomes));
                reference.check_move(&rules, &mut at, &mut random);
            }
        }
        for _ in 0..cramped_positions {
            let mut at = rules.read_position(&cramped_position(&mut random)).unwrap();
            reference.check_move(&rules, &mut at, &mut random);
        }
    }
}

#[test]
fn actions_and_plays_of_both_variants_equal_those_of_the_obvious_generator() {
    check_against_the_reference(20, 15_000);
}

#[test]
#[ignore = "takes a minute"]
fn deep_comparison_with_the_obvious_generator() {
    check_against_the_reference(1_000, 500_000);
}
