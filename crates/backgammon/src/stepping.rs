//! The order of play: whose turn it is, and what each action does.

use boardhouse_core::{Action, List, Outcome, Progress, Random, Reason, Seat, Stepping, Turn};

use crate::Position;
use crate::action::{BEAVER, DOUBLE, DROP, NUM_ACTIONS, ROLL, Step, TAKE};
use crate::checkers::{Checkers, Mover};
use crate::dice::{self, Dice, OPENING_OUTCOMES, ROLL_OUTCOMES, ROLLS, THROWS};
use crate::position::Phase;
use crate::stakes::worst_loss;

/// The rules of a backgammon variant, with its options.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Backgammon {
    /// The most checkers that a point holds.
    pub point_limit: u8,
    /// How many checkers each seat has.
    pub checkers_per_seat: u8,
    /// The checkers at the start of each game.
    pub(crate) opening: Checkers,
    /// How often the stake can be doubled; 0 without a cube.
    pub(crate) max_cube_level: u8,
    /// 0 for a money game.
    pub match_length: u16,
    pub crawford: bool,
    pub(crate) jacoby: bool,
    pub(crate) beavers: bool,
    pub(crate) raccoons: bool,
}

impl Backgammon {
    #[inline]
    pub(crate) fn mover(&self, at: &Position) -> Mover {
        at.checkers.seen_by(at.seat, self.point_limit)
    }

    #[inline]
    fn play_step(&self, at: &mut Position, dice: Dice, step: Step) -> Progress {
        let mover = self.mover(at).after(step);
        at.checkers = mover.seated(at.seat);
        match dice.without(step.die) {
            Some(rest) if mover.sources(rest.high) != 0 => {
                at.phase = Phase::Moving(rest);
                return Progress::MidMove;
            }
            _ if mover.all_off() => self.win_by_bearing_off(at),
            _ => self.begin_turn(at, at.seat.other()),
        }
        Progress::Irreversible
    }

    /// The actions of the seat that is to make a cube decision; none in any other phase.
    #[inline]
    pub(crate) fn cube_actions(&self, at: &Position) -> &'static [Action] {
        match at.phase {
            Phase::MayDouble => &[ROLL, DOUBLE],
            Phase::Doubled | Phase::Beavered if self.bar_to_beavering(at).is_none() => {
                &[TAKE, DROP, BEAVER]
            }
            Phase::Doubled | Phase::Beavered | Phase::Raccooned => &[TAKE, DROP],
            _ => &[],
        }
    }

    pub(crate) fn apply_cube_action(&self, at: &mut Position, action: Action) {
        let (doubler, taker) = (at.seat, at.seat.other());
        match action {
            ROLL => at.phase = Phase::Rolling,
            DOUBLE => at.phase = Phase::Doubled,
            // Whoever beavers keeps the cube, so it ends up on the same side either way.
            TAKE => (at.cube, at.phase) = (at.cube.turned_to(taker), Phase::Rolling),
            BEAVER => {
                at.cube = at.cube.turned_to(taker);
                at.phase =
                    if at.phase == Phase::Doubled { Phase::Beavered } else { Phase::Raccooned };
            }
            _ if at.phase == Phase::Beavered => self.win_by_drop(at, taker),
            _ => self.win_by_drop(at, doubler),
        }
    }

    /// The outcome when `loser` loses everything: the match, or a money game of this value.
    pub(crate) fn total_loss(
        &self,
        at: &Position,
        loser: Seat,
        value: u8,
        reason: Reason,
    ) -> Outcome {
        let points = if self.is_match() { 1 } else { self.points(at, value) };
        Outcome::win_of(points, loser.other(), reason)
    }
}

impl Stepping for Backgammon {
    type Position = Position;

    #[inline]
    fn start(&self, _entropy: u64) -> Position {
        self.new_game([0, 0], false)
    }

    fn num_actions(&self) -> usize {
        NUM_ACTIONS
    }

    /// Fifteen checkers by two dice, or the opening rolls.
    fn most_actions(&self) -> usize {
        30
    }

    fn max_return(&self) -> u16 {
        if self.is_match() { 1 } else { 3 << self.max_cube_level }
    }

    #[inline]
    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.clear();
        match at.phase {
            Phase::Moving(dice) => {
                self.mover(at).list_steps(dice, out);
                Turn::Seat(at.seat)
            }
            Phase::Rolling => {
                out.extend(ROLL_OUTCOMES);
                Turn::Chance
            }
            Phase::Opening => {
                out.extend(OPENING_OUTCOMES);
                Turn::Chance
            }
            Phase::MayDouble | Phase::Doubled | Phase::Beavered | Phase::Raccooned => {
                out.extend_from_slice(self.cube_actions(at));
                Turn::Seat(at.seat_to_act())
            }
            Phase::BorneOff => Turn::Over(self.borne_off_outcome(at)),
            Phase::Dropped => {
                Turn::Over(Outcome::win_of(at.cube.value(), at.seat, Reason::Dropped))
            }
            Phase::MatchWon => Turn::Over(Outcome::win(at.seat, Reason::MatchWon)),
        }
    }

    #[inline]
    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        match at.phase {
            Phase::Moving(dice) => match Step::of(action) {
                Some(step) => return self.play_step(at, dice, step),
                None => self.begin_turn(at, at.seat.other()),
            },
            Phase::Rolling => at.phase = Phase::Moving(Dice::rolled(ROLLS[usize::from(action)])),
            Phase::Opening => {
                let roll = dice::opening_roll(action);
                at.seat = if roll[0] > roll[1] { Seat::Zero } else { Seat::One };
                at.phase = Phase::Moving(Dice::rolled(roll));
            }
            _ => self.apply_cube_action(at, action),
        }
        Progress::Irreversible
    }

    #[inline]
    fn observe(&self, at: &Position, seat: Seat, _occurrences: u8, out: &mut [u8]) {
        self.write_observation(at, seat, out);
    }

    fn has_chance(&self) -> bool {
        true
    }

    #[inline]
    fn chance_weight(&self, at: &Position, outcome: Action) -> u32 {
        if at.phase == Phase::Opening { 1 } else { dice::weight(ROLLS[usize::from(outcome)]) }
    }

    #[inline]
    fn draw_chance(&self, at: &Position, _outcomes: &[Action], random: &mut Random) -> Action {
        if at.phase == Phase::Opening {
            random.below(OPENING_OUTCOMES.len()) as Action
        } else {
            random.pick(&THROWS)
        }
    }

    /// `roll` or `take`.
    #[inline]
    fn stakes_keeping_action(&self, at: &Position) -> Option<Action> {
        self.cube_actions(at).first().copied()
    }

    fn forfeit(&self, at: &Position, seat: Seat) -> Outcome {
        self.total_loss(at, seat, worst_loss(at, seat), Reason::Forfeit)
    }
}
