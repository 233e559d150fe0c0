//! What a search by depth asks about positions.

use boardhouse_core::{Action, Rules, Seat};

/// What a return of 1 scores in a game with dice, where results are averaged with estimates.
pub const POINT: i32 = 10_000;

/// The largest evaluation in a game without dice.
pub const MAX_EVAL: i32 = 20_000;

/// How a game ends with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableResult {
    /// There is none in a draw.
    pub winner: Option<Seat>,
    /// To the win, in any measure that falls with best play.
    pub distance: u8,
}

/// Judges positions. It may hold weights and tables, and what it worked out for the last position.
/// Each thread of a search gets a clone.
pub trait Evaluator<R: Rules>: Clone + Send {
    /// How good an unfinished position is for `seat`; the other seat gets the negative. With dice
    /// that is the expected return times [`POINT`]. Without, it is within [`MAX_EVAL`], and a pawn,
    /// a man or a seed is worth about 100.
    fn evaluate(&mut self, rules: &R, at: &R::Position, seat: Seat) -> i32;

    /// Whether [`Evaluator::evaluate`] is slow, and depends on nothing but the repetition key.
    fn is_worth_caching(&self) -> bool {
        false
    }

    /// The result of an unfinished position between moves, if an endgame table holds it.
    fn probe(&self, _rules: &R, _at: &R::Position) -> Option<TableResult> {
        None
    }

    /// The score, over 100, at which a game without dice is won three times as often as it is lost.
    fn clear_lead(&self) -> f64 {
        crate::CLEAR_LEAD
    }

    /// How early to try a legal action. Those above zero, such as captures, are *tactical*: the
    /// quiescence search follows them, so they must run out.
    fn tactical_score(&self, _rules: &R, _at: &R::Position, _action: Action) -> i32 {
        0
    }

    /// For delta pruning: how much an action may gain beyond its tactical score, if there is a bound.
    fn delta_margin(&self, _at: &R::Position) -> Option<i32> {
        None
    }

    /// Where the seat to act can stand pat, may list the few legal actions among which are all with
    /// a tactical score above `least`. It says whether it did; if not, every action is scored.
    fn list_tactical(&self, _at: &R::Position, _least: i32, _out: &mut Vec<Action>) -> bool {
        false
    }

    /// How much earlier to try each action that is not tactical: from about -3 for one that looks
    /// like a blunder to 3 for one that looks needed.
    fn quiet_scores(&self, _at: &R::Position) -> impl Fn(Action) -> i32 {
        |_| 0
    }

    /// Whether the seat to act has quiet moves, so that [`Evaluator::evaluate`] is a fair lower
    /// bound. It cannot stand pat when in check or bound to capture.
    fn can_stand_pat(&self, _rules: &R, _at: &R::Position) -> bool {
        true
    }

    /// The position if the seat to act passed, where some move is nearly always better than that.
    fn null_move(&self, _rules: &R, _at: &R::Position) -> Option<R::Position> {
        None
    }
}
