//! What a game is played for: the cube, gammons and the match score.

use boardhouse_core::{BrokenRule, Outcome, Reason, Seat};

use crate::broken;
use crate::checkers::{BAR, HOME, OFF};
use crate::position::{Cube, Phase};
use crate::{Backgammon, Position};

impl Backgammon {
    #[inline]
    pub fn is_match(&self) -> bool {
        self.match_length > 0
    }

    #[inline]
    pub fn has_cube(&self) -> bool {
        self.max_cube_level > 0
    }

    /// The points that `seat` still needs to win the match; 0 in a money game.
    #[inline]
    pub fn away(&self, at: &Position, seat: Seat) -> u16 {
        self.match_length.saturating_sub(at.score[seat])
    }

    /// The rule, if any, that keeps the seat on roll from doubling before its roll.
    #[inline]
    pub fn bar_to_doubling(&self, at: &Position) -> Option<BrokenRule> {
        if !self.has_cube() {
            Some(broken::NO_CUBE)
        } else if at.crawford {
            Some(broken::CRAWFORD_GAME)
        } else if at.cube.is_owned_by(at.seat.other()) {
            Some(broken::OPPONENT_OWNS_CUBE)
        } else if at.cube.level >= self.max_cube_level {
            Some(broken::CUBE_AT_LIMIT)
        } else if self.is_match() && at.cube.value() >= self.away(at, at.seat) {
            Some(broken::DEAD_CUBE)
        } else {
            None
        }
    }

    /// The rule, if any, that forbids a beaver of the double on offer, or a raccoon of the beaver.
    #[inline]
    pub(crate) fn bar_to_beavering(&self, at: &Position) -> Option<BrokenRule> {
        if !self.beavers {
            Some(broken::NO_BEAVERS)
        } else if at.phase == Phase::Beavered && !self.raccoons {
            Some(broken::NO_RACCOONS)
        } else if at.cube.level + 2 > self.max_cube_level {
            Some(broken::CUBE_AT_LIMIT)
        } else {
            None
        }
    }

    /// Puts `seat` on roll.
    #[inline]
    pub(crate) fn begin_turn(&self, at: &mut Position, seat: Seat) {
        at.seat = seat;
        at.phase =
            if self.bar_to_doubling(at).is_none() { Phase::MayDouble } else { Phase::Rolling };
    }

    /// What a win of this value counts for. The Jacoby rule wants the cube turned before a gammon does.
    pub(crate) fn counted_value(&self, at: &Position, value: u8) -> u8 {
        if self.jacoby && self.has_cube() && at.cube.owner().is_none() { 1 } else { value }
    }

    pub fn points(&self, at: &Position, value: u8) -> u16 {
        at.cube.value() * u16::from(self.counted_value(at, value))
    }

    /// Ends the game because the seat on roll has borne off its last checker.
    #[cold]
    pub(crate) fn win_by_bearing_off(&self, at: &mut Position) {
        if self.is_match() {
            self.score_game(at, at.seat, value_of_loss(at, at.seat.other()));
        } else {
            at.phase = Phase::BorneOff;
        }
    }

    /// Ends the game because `winner`'s double or beaver was refused.
    pub(crate) fn win_by_drop(&self, at: &mut Position, winner: Seat) {
        if self.is_match() {
            self.score_game(at, winner, 1);
        } else {
            (at.seat, at.phase) = (winner, Phase::Dropped);
        }
    }

    /// Scores one game of a match, and sets up the next unless the match is won.
    pub(crate) fn score_game(&self, at: &mut Position, winner: Seat, value: u8) {
        let at_match_point =
            |at: &Position| Seat::BOTH.iter().any(|&seat| self.away(at, seat) == 1);
        let was_at_match_point = at_match_point(at);
        at.score[winner] += self.points(at, value);
        if self.away(at, winner) == 0 {
            (at.seat, at.phase, at.crawford) = (winner, Phase::MatchWon, false);
        } else {
            let crawford = self.crawford && at_match_point(at) && !was_at_match_point;
            *at = self.new_game(at.score, crawford);
        }
    }

    #[inline]
    pub fn new_game(&self, score: [u16; 2], crawford: bool) -> Position {
        let (seat, phase, cube) = (Seat::Zero, Phase::Opening, Cube::CENTRED);
        Position { checkers: self.opening, seat, phase, cube, score, crawford }
    }

    /// The outcome of a money game whose last checker is off.
    pub(crate) fn borne_off_outcome(&self, at: &Position) -> Outcome {
        let value = self.counted_value(at, value_of_loss(at, at.seat.other()));
        let reason = match value {
            1 => Reason::BorneOff,
            2 => Reason::Gammon,
            _ => Reason::Backgammon,
        };
        Outcome::win_of(self.points(at, value), at.seat, reason)
    }
}

/// 1, 2 or 3, if `loser` were to lose with its checkers where they are.
pub(crate) fn value_of_loss(at: &Position, loser: Seat) -> u8 {
    if at.checkers.count(loser, OFF) > 0 {
        1
    } else if at.checkers.rearmost(loser) < BAR - HOME {
        2
    } else {
        3
    }
}

/// The most that `loser` can lose by, from any checkers that play can lead to.
pub fn worst_loss(at: &Position, loser: Seat) -> u8 {
    match value_of_loss(at, loser) {
        2 if at.checkers.in_contact() => 3,
        value => value,
    }
}
