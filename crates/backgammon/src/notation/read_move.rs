//! From what a move's text says to its actions, or to the rule that it breaks.

use boardhouse_core::{
    Action, BrokenRule, Error, List, Notation, Progress, Result, Rules, Stepping,
};

use super::move_text::{self, Leg, Written};
use crate::action::{BEAVER, DOUBLE, DROP, NO_MOVE, ROLL, Step, TAKE};
use crate::broken;
use crate::checkers::{BAR, Checkers, HOME, OFF};
use crate::dice::Dice;
use crate::position::Phase;
use crate::{Backgammon, Position};

pub fn read(rules: &Backgammon, at: &Position, text: &str) -> Result<Vec<Action>> {
    let illegal = |rule| Error::illegal_move(text, rule);
    let (roll, written) = move_text::parse(text)?;
    if let (Some(roll), Phase::Moving(dice)) = (roll, at.phase)
        && Dice::rolled(roll) != dice
    {
        return Err(illegal(broken::WRONG_DICE));
    }
    match (written, at.phase) {
        (Written::Word(BEAVER), Phase::Doubled) if text.to_lowercase().contains("raccoon") => {
            Err(illegal(broken::ANSWER_DUE))
        }
        (Written::Word(action), _) => {
            let legal = legal_actions(rules, at);
            // With no cube to refuse, "pass" can only mean the turn.
            let passes_turn = legal == [NO_MOVE] && text.eq_ignore_ascii_case("pass");
            if legal.contains(&action) {
                Ok(vec![action])
            } else if passes_turn {
                Ok(legal)
            } else {
                Err(illegal(rule_against_word(rules, at, action)))
            }
        }
        (Written::Legs(legs), Phase::Moving(dice)) => read_legs(rules, at, dice, legs, text),
        (Written::Legs(_), phase) if phase.has_offer() => Err(illegal(broken::ANSWER_DUE)),
        (Written::Legs(_), _) => Err(illegal(broken::NOT_ROLLED)),
    }
}

/// gnubg spells out `6/off` as `6/1 1/off` even where only the other order of the dice is legal.
pub fn read_by_its_ends(rules: &Backgammon, at: &Position, text: &str) -> Option<Vec<Action>> {
    let (Phase::Moving(dice), (_, Written::Legs(legs))) = (at.phase, move_text::parse(text).ok()?)
    else {
        return None;
    };
    let [first, last] = legs[..] else { return None };
    let is_one_checker = first.to == last.from && last.to == OFF;
    let whole = vec![Leg { from: first.from, ..last }];
    (is_one_checker && !at.checkers.is_blot(at.seat, first.to))
        .then(|| read_legs(rules, at, dice, whole, text).ok())?
}

fn legal_actions(rules: &Backgammon, at: &Position) -> Vec<Action> {
    let mut actions = List::new();
    rules.expand(at, &mut actions);
    actions.to_vec()
}

fn rule_against_word(rules: &Backgammon, at: &Position, action: Action) -> BrokenRule {
    match (at.phase, action) {
        (Phase::Doubled | Phase::Beavered, BEAVER) => {
            rules.bar_to_beavering(at).unwrap_or(broken::ANSWER_DUE)
        }
        (phase, _) if phase.has_offer() => broken::ANSWER_DUE,
        (_, TAKE | DROP | BEAVER) => broken::NO_DOUBLE,
        (_, DOUBLE) => rules.bar_to_doubling(at).unwrap_or(broken::DOUBLE_TOO_LATE),
        (Phase::Moving(_), ROLL) => broken::ALREADY_ROLLED,
        (Phase::Moving(_), _) => broken::MUST_MOVE,
        _ => broken::NOT_ROLLED,
    }
}

fn read_legs(
    rules: &Backgammon,
    at: &Position,
    dice: Dice,
    mut legs: Vec<Leg>,
    text: &str,
) -> Result<Vec<Action>> {
    if legs.iter().any(|leg| leg.to >= leg.from) {
        return Err(Error::illegal_move(text, broken::BACKWARD));
    }
    let fault = (0, broken::WRONG_DICE);
    let mut search = Search { rules, at, dice, path: Vec::new(), found: Vec::new(), fault };
    search.extend(&at.checkers, Some(dice), &mut legs);

    // Routes differ only in what they hit in passing. Standard notation names every such hit, so
    // the route with none is meant, unless a star promises a hit that no written point gives.
    let is_blot = |slot| at.checkers.is_blot(at.seat, slot);
    let hits_in_passing = |actions: &[Action]| {
        let mut landings = actions.iter().filter_map(|&action| Step::of(action)).map(Step::to);
        landings.any(|slot| is_blot(slot) && legs.iter().all(|leg| leg.to != slot))
    };
    let has_spare_star = legs.iter().any(|leg| leg.starred && !is_blot(leg.to));
    let mut routes: Vec<_> = search.found.into_iter().map(|(actions, _)| actions).collect();
    if !has_spare_star && routes.iter().any(|actions| !hits_in_passing(actions)) {
        routes.retain(|actions| !hits_in_passing(actions));
    }
    if routes.len() > 1 {
        let candidates = routes.iter().map(|route| rules.text_of_move(at, route)).collect();
        return Err(Error::AmbiguousMove { text: text.to_owned(), candidates });
    }
    routes.pop().ok_or_else(|| Error::illegal_move(text, search.fault.1))
}

/// Tries every way to spend the dice on the legs of a move.
struct Search<'a> {
    rules: &'a Backgammon,
    at: &'a Position,
    dice: Dice,
    path: Vec<Action>,
    /// One legal path for each distinct result.
    found: Vec<(Vec<Action>, Checkers)>,
    /// The rule that stopped the attempt that got the furthest, and after how many steps.
    fault: (usize, BrokenRule),
}

impl Search<'_> {
    /// Each leg's `from` is where its checker has got to.
    fn extend(&mut self, checkers: &Checkers, dice: Option<Dice>, legs: &mut [Leg]) {
        if legs.iter().all(|leg| leg.from == leg.to) {
            return self.finish(checkers);
        }
        self.fail(self.path.len(), broken::WRONG_DICE);
        // This also bounds the search.
        let unfinished = legs.iter().filter(|leg| leg.from != leg.to).count();
        let Some(dice) = dice.filter(|dice| unfinished <= dice.left.into()) else { return };
        let mover = checkers.seen_by(self.at.seat, self.rules.point_limit);
        for index in 0..legs.len() {
            let leg = legs[index];
            let awaits_checker = checkers.count(self.at.seat, leg.from) == 0
                && legs.iter().any(|other| other.to == leg.from && other.from != other.to);
            if leg.from == leg.to || awaits_checker {
                continue;
            }
            for die in dice.each().take(if dice.are_alike() { 1 } else { 2 }) {
                let step = Step { from: leg.from, die };
                if step.to() < leg.to {
                    continue;
                }
                if mover.sources(die) & 1 << step.from == 0 {
                    self.fail(self.path.len(), self.rule_against_step(checkers, step));
                    continue;
                }
                legs[index].from = step.to();
                self.path.push(step.action());
                let next = mover.after(step).seated(self.at.seat);
                self.extend(&next, dice.without(die), legs);
                self.path.pop();
                legs[index] = leg;
            }
        }
    }

    /// Each step of the path is possible by itself, and the text is used up.
    fn finish(&mut self, checkers: &Checkers) {
        if !self.is_whole_move() {
            // This outranks whatever stopped another route to the same points.
            self.fail(usize::MAX, self.rule_against_stopping());
        } else if self.found.iter().all(|(_, result)| result != checkers) {
            self.found.push((self.path.clone(), *checkers));
        }
    }

    fn fail(&mut self, steps: usize, rule: BrokenRule) {
        let rank = |(steps, rule)| (steps, rule != broken::WRONG_DICE);
        if rank((steps, rule)) > rank(self.fault) {
            self.fault = (steps, rule);
        }
    }

    fn is_whole_move(&self) -> bool {
        let (mut position, mut progress) = (*self.at, Progress::MidMove);
        for &action in &self.path {
            if !legal_actions(self.rules, &position).contains(&action) {
                return false;
            }
            progress = self.rules.apply(&mut position, action);
        }
        progress != Progress::MidMove
    }

    fn rule_against_stopping(&self) -> BrokenRule {
        let mut most_dice = 0;
        self.rules.successors(self.at, &mut |actions, _| most_dice = most_dice.max(actions.len()));
        match most_dice {
            _ if self.dice.are_alike() => broken::WHOLE_DOUBLE,
            1 => broken::HIGHER_DIE,
            _ => broken::BOTH_DICE,
        }
    }

    fn rule_against_step(&self, checkers: &Checkers, step: Step) -> BrokenRule {
        let seat = self.at.seat;
        if checkers.count(seat, step.from) == 0 {
            broken::NO_CHECKER
        } else if step.from != BAR && checkers.count(seat, BAR) > 0 {
            broken::BAR_FIRST
        } else if step.to() == OFF && checkers.rearmost(seat) > HOME {
            broken::NOT_ALL_HOME
        } else if step.to() == OFF {
            broken::HIGHER_CHECKER
        } else if checkers.opponents_on(seat, step.to()) > 1 {
            broken::POINT_BLOCKED
        } else {
            broken::POINT_FULL
        }
    }
}
