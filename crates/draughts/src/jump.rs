//! How pieces jump, whatever the priority among captures.

use crate::geometry::{Direction, Side, Square, Squares, bit, each, has_several};
use crate::position::Stage;
use crate::rule_set::King;
use crate::stepping::Source;
use crate::{Draughts, Position};

/// A piece in the air: all that decides how its capture can go on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jumper {
    pub square: Square,
    pub is_king: bool,
    /// The pieces that it may still take.
    pub prey: Squares,
    /// The kings that it may take only once it is crowned.
    pub spared: Squares,
    /// Where it may pass and land, its own square included.
    pub empty: Squares,
    /// The jumped pieces that block it.
    pub jumped: Squares,
}

impl Position {
    /// Shows a jump from `from` on the board, and leaves the move open.
    #[inline]
    pub(crate) fn put_down(&mut self, from: Square, landed: &Jumper) {
        let to = bit(landed.square);
        self.pieces[self.seat] ^= bit(from) | to;
        self.pieces[self.seat.other()] &= !landed.jumped;
        self.kings &= !landed.empty;
        self.kings |= if landed.is_king { to } else { 0 };
        (self.marked, self.stage) = (landed.jumped, Stage::Capturing(landed.square));
    }
}

impl<R: Source> Draughts<R> {
    #[inline]
    pub fn side(&self, at: &Position) -> &Side {
        &self.geometry.sides[at.seat]
    }

    /// The pieces of the seat to act that can begin a capture.
    #[inline]
    pub fn capturers(&self, at: &Position) -> Squares {
        let (side, empty) = (self.side(at), at.empty());
        let attackers = |way: &Direction, prey| way.behind(prey & way.behind(empty));
        let prey = self.prey_of_men(at);
        let ways = self.ways_of_men(side);
        let mut found = at.own() & ways.iter().fold(0, |all, way| all | attackers(way, prey));
        let kings = at.kings_of(at.seat);
        if kings != 0 {
            for way in &side.directions[..self.rules.king_captures()] {
                let mut front = attackers(way, at.enemy());
                found |= front & kings;
                while self.rules.kings_fly() && front & empty != 0 {
                    front = way.behind(front & empty);
                    found |= front & kings;
                }
            }
        }
        found
    }

    #[inline]
    fn prey_of_men(&self, at: &Position) -> Squares {
        if self.rules.men_capture_kings { at.enemy() } else { at.enemy() & !at.kings }
    }

    /// Lifts the mover's piece from `square`.
    #[inline]
    pub(crate) fn jumper(&self, at: &Position, square: Square) -> Jumper {
        let is_king = at.kings & bit(square) != 0;
        let prey = if is_king { at.enemy() } else { self.prey_of_men(at) };
        let (spared, empty) = (at.enemy() ^ prey, at.empty() | bit(square));
        Jumper { square, is_king, prey, spared, empty, jumped: at.marked }
    }

    #[inline]
    pub(crate) fn ways<'a>(&self, side: &'a Side, jumper: &Jumper) -> &'a [Direction] {
        if jumper.is_king {
            &side.directions[..self.rules.king_captures()]
        } else {
            self.ways_of_men(side)
        }
    }

    /// The directions in which a man captures.
    #[inline]
    pub(crate) fn ways_of_men<'a>(&self, side: &'a Side) -> &'a [Direction] {
        match (self.rules.men_capture_backward, self.rules.orthogonal_captures) {
            (true, _) => &side.directions[..self.rules.king_captures()],
            (false, true) => &side.onward,
            (false, false) => &side.directions[..self.rules.man_steps()],
        }
    }

    /// The piece that can be jumped this way, if any.
    #[inline]
    fn victim(&self, jumper: &Jumper, way: Direction) -> Squares {
        let mut next = way.ahead(bit(jumper.square));
        if self.rules.kings_fly() && jumper.is_king {
            while next & jumper.empty != 0 {
                next = way.ahead(next);
            }
        }
        next & jumper.prey & way.behind(jumper.empty)
    }

    #[inline]
    pub(crate) fn can_jump(&self, side: &Side, jumper: &Jumper) -> bool {
        self.ways(side, jumper).iter().fold(0, |all, &way| all | self.victim(jumper, way)) != 0
    }

    /// Visits each piece that can be jumped, with the free squares within reach behind it.
    #[inline]
    pub(crate) fn each_jump(
        &self,
        side: &Side,
        jumper: &Jumper,
        mut visit: impl FnMut(Squares, Squares),
    ) {
        for &way in self.ways(side, jumper) {
            if let Some((victim, landings)) = self.jump_along(jumper, way) {
                visit(victim, landings);
            }
        }
    }

    /// The piece that can be jumped this way, with the free squares within reach behind it.
    #[inline]
    pub(crate) fn jump_along(&self, jumper: &Jumper, way: Direction) -> Option<(Squares, Squares)> {
        let lands_far = self.rules.king == King::Flying && jumper.is_king;
        match self.victim(jumper, way) {
            0 => None,
            victim if lands_far => Some((victim, way.slide(victim, jumper.empty))),
            victim => Some((victim, way.ahead(victim))),
        }
    }

    /// The piece after it has jumped `victim`.
    #[inline]
    pub(crate) fn land(&self, side: &Side, jumper: &Jumper, victim: Squares, to: Square) -> Jumper {
        let gone = if self.rules.removed_in_passing { jumper.jumped } else { 0 };
        let crowned = self.rules.crowned_in_passing && bit(to) & side.far_row != 0;
        let spared = if crowned || self.rules.men_capture_kings { 0 } else { jumper.spared };
        let exposed = if crowned { jumper.spared } else { 0 };
        Jumper {
            square: to,
            is_king: jumper.is_king || crowned,
            prey: jumper.prey ^ victim | exposed,
            spared,
            empty: jumper.empty | gone,
            jumped: jumper.jumped ^ gone | victim,
        }
    }

    /// A king must land where it can capture again, if there is such a square.
    #[inline]
    pub(crate) fn allowed_landings(
        &self,
        side: &Side,
        jumper: &Jumper,
        victim: Squares,
        landings: Squares,
    ) -> Squares {
        if !has_several(landings) {
            return landings;
        }
        let onward = each(landings)
            .filter(|&to| self.can_jump(side, &self.land(side, jumper, victim, to)))
            .fold(0, |all, to| all | bit(to));
        if onward == 0 { landings } else { onward }
    }
}
