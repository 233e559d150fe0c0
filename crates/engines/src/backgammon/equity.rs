//! From chances to equity with the cube, after Rick Janowski's "Take-Points in Money Games".
//!
//! With a *dead* cube, equity is linear in the chance to win. With a fully *live* one, each seat
//! doubles at the very moment when the other must drop. Real equity is a blend of the two. Only
//! the payoffs differ between money and matches.

use boardhouse_core::Seat;

use boardhouse_backgammon::checkers::{HOME, OFF};
use boardhouse_backgammon::position::{Cube, Phase};
use boardhouse_backgammon::stakes::worst_loss;
use boardhouse_backgammon::{Backgammon, Position};

/// The share of the live cube in the blend.
const EFFICIENCY_IN_CONTACT: f32 = 0.68;
const EFFICIENCY_IN_A_RACE: f32 = 0.6;

/// How a game without a cube would end, from the side of the seat on roll.
#[derive(Clone, Copy)]
pub struct Chances {
    pub win: f32,
    /// The average numbers of gammons and of backgammons per win, for the seat on roll and for
    /// the other. A backgammon is also a gammon.
    pub bonus_rates: [[f32; 2]; 2],
}

impl Chances {
    /// From what a network says of the seat that has just moved, without a cube: the logits of its
    /// chances to win, to win a gammon or more, to win a backgammon, to lose a gammon or more, and
    /// to lose a backgammon.
    pub fn of_logits(at: &Position, logits: [f32; 5]) -> Chances {
        let (on_roll, waiting) = (at.seat, at.seat.other());
        // Huge weights can overflow into a logit that is not a number.
        let sigmoid = |logit: f32| if logit.is_nan() { 0.5 } else { 1.0 / (1.0 + (-logit).exp()) };
        let [loss, lose_gammon, lose_backgammon, gammon, backgammon] = logits.map(sigmoid);

        // The outputs are estimated apart, and may claim what the board rules out.
        let rates = |loser: Seat, wins: f32, gammons: f32, backgammons: f32| {
            let rate = |share: f32, value| {
                let is_possible = wins > 0.0 && worst_loss(at, loser) >= value;
                if is_possible { (share / wins).min(1.0) } else { 0.0 }
            };
            [rate(gammons, 2), rate(backgammons.min(gammons), 3)]
        };
        let bonus_rates = [
            rates(waiting, 1.0 - loss, gammon, backgammon),
            rates(on_roll, loss, lose_gammon, lose_backgammon),
        ];
        Chances { win: 1.0 - loss, bonus_rates }
    }
}

/// Seat 0's equity before the opening roll.
pub fn before_a_game(rules: &Backgammon, at: &Position, payoff: impl Fn(Seat, u32) -> f32) -> f32 {
    let even = Chances { win: 0.5, bonus_rates: [[0.27, 0.012]; 2] };
    let model = Model::new(rules, at, even, payoff);
    // Against a seat at match point, a double costs nothing and comes at once.
    let doubles_at_once = |&seat: &Seat| {
        rules.away(at, seat.other()) == 1
            && rules.bar_to_doubling(&Position { seat, ..*at }).is_none()
    };
    let Some(trailer) = Seat::BOTH.into_iter().find(doubles_at_once) else {
        return model.holding(at.cube);
    };
    let (taken, cash) =
        (model.holding(at.cube.turned_to(trailer.other())), model.cash(trailer, at.cube));
    if trailer == Seat::Zero { taken.min(cash) } else { taken.max(-cash) }
}

/// A chance to win, and the equity that goes with it.
type Point = (f32, f32);

/// Prices one position under any cube. `payoff` says what winning so many points is worth to a seat.
pub struct Model<'a, P> {
    rules: &'a Backgammon,
    at: &'a Position,
    chances: Chances,
    payoff: P,
}

impl<'a, P: Fn(Seat, u32) -> f32> Model<'a, P> {
    pub fn new(rules: &'a Backgammon, at: &'a Position, chances: Chances, payoff: P) -> Self {
        Model { rules, at, chances, payoff }
    }

    /// What `seat` gets if its double from `cube` is dropped.
    pub fn cash(&self, seat: Seat, cube: Cube) -> f32 {
        (self.payoff)(seat, cube.value().into())
    }

    /// The equity of the seat on roll, if it rolls with the cube like this.
    pub fn holding(&self, cube: Cube) -> f32 {
        let (seat, chance) = (self.at.seat, self.chances.win);
        let (lost, won) = (mirrored(self.win(seat.other(), cube)), self.win(seat, cube));
        let doubled_out = self.cash_point(seat.other(), cube).map_or(lost, mirrored);
        let cashed = self.cash_point(seat, cube).unwrap_or(won);
        let live = if chance < doubled_out.0 {
            on_line(lost, doubled_out, chance)
        } else if chance <= cashed.0 {
            on_line(doubled_out, cashed, chance)
        } else {
            on_line(cashed, won, chance)
        };
        let dead = on_line(lost, won, chance);
        dead + self.efficiency() * (live - dead)
    }

    fn efficiency(&self) -> f32 {
        let checkers = &self.at.checkers;
        let is_nearly_off = |seat| {
            checkers.count(seat, OFF) + 2 >= self.rules.checkers_per_seat
                && checkers.rearmost(seat) <= HOME
        };
        if checkers.in_contact() || self.at.phase == Phase::Opening {
            EFFICIENCY_IN_CONTACT
        } else if Seat::BOTH.into_iter().all(is_nearly_off) {
            // The next roll as good as decides the game, so no later double will be of use.
            0.0
        } else {
            EFFICIENCY_IN_A_RACE
        }
    }

    /// `seat`'s equity when it is certain to win the game.
    fn win(&self, seat: Seat, cube: Cube) -> Point {
        let at = Position { cube, ..*self.at };
        let [single, gammon, backgammon] =
            [1, 2, 3].map(|value| (self.payoff)(seat, self.rules.points(&at, value).into()));
        let [gammons, backgammons] = self.chances.bonus_rates[usize::from(seat != at.seat)];
        (1.0, single + gammons * (gammon - single) + backgammons * (backgammon - gammon))
    }

    /// Where the opponent would as soon drop `seat`'s double as take it, if `seat` may double.
    fn cash_point(&self, seat: Seat, cube: Cube) -> Option<Point> {
        if self.rules.bar_to_doubling(&Position { seat, cube, ..*self.at }).is_some() {
            return None;
        }
        let (taker, taken) = (seat.other(), cube.turned_to(seat.other()));
        let worst =
            mirrored(self.cash_point(taker, taken).unwrap_or_else(|| self.win(taker, taken)));
        let (best, cash) = (self.win(seat, taken), self.cash(seat, cube));
        let chance = on_line((worst.1, worst.0), (best.1, best.0), cash);
        Some((chance.clamp(0.0, 1.0), cash))
    }
}

/// The same point from the other seat's side.
fn mirrored((chance, equity): Point) -> Point {
    (1.0 - chance, -equity)
}

fn on_line(from: (f32, f32), to: (f32, f32), x: f32) -> f32 {
    if to.0 <= from.0 { to.1 } else { from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0) }
}
