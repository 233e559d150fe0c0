//! The exact results of positions with few pieces.
//!
//! A result depends on the draw counter. So an entry holds who wins if the counter stands at zero,
//! and how far it rises with best play before a move resets it or ends the game.
//!
//! A piece is a *code* as its own seat sees it: first the kings, and then the men from the far row
//! back. A side is a set of codes, and a position is the ranks of two sets.

use boardhouse_core::{Action, List, Poll, Progress, Result, Rules, Seat, Stepping};
use boardhouse_draughts::geometry::{Square, Squares, bit, each};
use boardhouse_draughts::{Draughts, Position};
use boardhouse_search::TableResult;

use crate::combinations::{advance, count, rank};

/// The codes of one side's pieces, ascending.
type Codes = [u8; 3];

/// The result for the seat to act. Any other is `LOST` or `WON`, plus twice the counter's rise.
type Entry = u8;
const DRAWN: Entry = 0;
const CANNOT_MOVE: Entry = 1;
const LOST: Entry = 2;
const WON: Entry = 3;

/// The results of all positions of one variant with up to so many pieces, and at most four.
pub struct Endings {
    most_pieces: usize,
    /// By code, for seat 0.
    squares: Vec<Square>,
    /// By square, for seat 0: the code of a king there.
    kings: [u8; 64],
    /// By the pieces of the seat to act and of the other: their first entry.
    starts: [[usize; 4]; 4],
    pub(super) entries: Vec<Entry>,
}

impl Endings {
    /// A table in which everything is drawn.
    pub(super) fn blank(rules: &Draughts, most_pieces: usize) -> Endings {
        let mut squares: Vec<_> = each(rules.geometry.squares).collect();
        squares.reverse();
        let mut kings = [0; 64];
        (0..).zip(&squares).for_each(|(code, &square)| kings[usize::from(square)] = code);
        squares.extend_from_within(..);
        let (mut starts, mut size) = ([[0; 4]; 4], 0);
        for (own, other) in (1..4).flat_map(|own| (1..4).map(move |other| (own, other))) {
            if own + other <= most_pieces {
                starts[own][other] = size;
                size += count(squares.len() as u8, own) * count(squares.len() as u8, other);
            }
        }
        Endings { most_pieces, squares, kings, starts, entries: vec![DRAWN; size] }
    }

    /// Computes the table for rules in which kings and men move along diagonals, without huffing.
    pub fn compute(rules: &Draughts, most_pieces: usize) -> Result<Endings> {
        let mut endings = Endings::blank(rules, most_pieces);
        // A capture leads to a part that is already done.
        for sizes in [[1, 1], [2, 1], [2, 2], [3, 1]] {
            if sizes[0] + sizes[1] <= most_pieces {
                endings.settle(rules, sizes)?;
            }
        }
        Ok(endings)
    }

    /// The result of a position between moves that is not over, with its counter as it stands.
    #[inline]
    pub fn look_up(&self, rules: &Draughts, at: &Position) -> Option<TableResult> {
        if (at.pieces[0] | at.pieces[1]).count_ones() as usize > self.most_pieces {
            return None;
        }
        let (entry, (plies, limit)) = (self.entry(rules, at), rules.deciding_count(at)?);
        let rise = entry.saturating_sub(LOST) / 2;
        let winner = if entry >= WON && entry % 2 == 1 { at.seat } else { at.seat.other() };
        let is_decided = entry != DRAWN && rise < limit.saturating_sub(plies);
        // A move that has just reset the counter has made progress.
        let distance = if plies == 0 { 0 } else { rise.saturating_add(1) };
        Some(TableResult { winner: is_decided.then_some(winner), distance })
    }

    fn entry(&self, rules: &Draughts, at: &Position) -> Entry {
        let [own, other] = [at.seat, at.seat.other()].map(|seat| self.side(rules, at, seat));
        if own.0 == 0 { CANNOT_MOVE } else { self.entries[self.index(own, other)] }
    }

    /// The size and the rank of a seat's set.
    fn side(&self, rules: &Draughts, at: &Position, seat: Seat) -> (usize, usize) {
        let (mut codes, size) = (Codes::default(), at.pieces[seat].count_ones() as usize);
        for (code, square) in codes.iter_mut().zip(each(at.pieces[seat])) {
            let as_man = if at.kings & bit(square) == 0 { self.squares.len() as u8 / 2 } else { 0 };
            *code = self.kings[usize::from(rules.rules.grid.turned(seat, square))] + as_man;
        }
        codes[..size].sort_unstable();
        (size, rank(codes[..size].iter().copied()))
    }

    fn index(&self, own: (usize, usize), other: (usize, usize)) -> usize {
        // The larger side varies slowest, so that its seat's moves stay in the cache.
        let (major, minor) = if own.0 >= other.0 { (own, other) } else { (other, own) };
        self.starts[own.0][other.0] + major.1 * count(self.squares.len() as u8, minor.0) + minor.1
    }

    /// Judges the positions with sides of these sizes again and again, until none changes.
    ///
    /// Wins only ever appear and get shorter, so this ends at the true results.
    fn settle(&mut self, rules: &Draughts, sizes: [usize; 2]) -> Result<()> {
        let [larger, smaller] = sizes.map(|size| self.sets(rules, size));
        let (mut is_judged, mut poll) = (vec![false; self.entries.len()], Poll::new(rules));
        let (mut has_changed, mut actions) = (true, List::new());
        while std::mem::take(&mut has_changed) {
            for (a, b) in larger.iter().flat_map(|a| smaller.iter().map(move |b| (a, b))) {
                for (own, other) in [(a, b), (b, a)] {
                    let index = self.index(own.id, other.id);
                    if std::mem::replace(&mut is_judged[index], true) {
                        continue;
                    }
                    poll.count(1)?;
                    let pieces = [own.pieces[0], other.pieces[1]];
                    if pieces[0] & pieces[1] != 0 {
                        continue;
                    }
                    let at = rules.set_up(pieces, own.kings[0] | other.kings[1]);
                    let entry = self.judge(rules, &at, &mut actions);
                    if std::mem::replace(&mut self.entries[index], entry) != entry {
                        has_changed = true;
                        for &earlier in &other.earlier {
                            is_judged[self.index((other.id.0, earlier as usize), own.id)] = false;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A position's entry, by those of its successors.
    fn judge(&self, rules: &Draughts, at: &Position, actions: &mut List<Action>) -> Entry {
        let (mut quickest_win, mut slowest_loss, mut can_draw) = (None, None, false);
        let mut weigh = |next: &Position| {
            let entry = self.entry(rules, next);
            let (plies, limit) = rules.deciding_count(next).expect("counters begin together");
            let rise = if entry < LOST || plies == 0 { 0 } else { (entry - LOST) / 2 + 1 };
            if entry == DRAWN || rise >= limit {
                can_draw = true;
            } else if entry == CANNOT_MOVE || entry.is_multiple_of(2) {
                quickest_win = Some(rise.min(quickest_win.unwrap_or(rise)));
            } else {
                slowest_loss = slowest_loss.max(Some(rise));
            }
        };
        rules.expand(at, actions);
        for &action in &*actions {
            let mut next = *at;
            match rules.apply(&mut next, action) {
                Progress::MidMove => rules.successors(&next, &mut |_, next| weigh(next)),
                _ => weigh(&next),
            }
        }
        match (quickest_win, can_draw, slowest_loss) {
            (Some(rise), ..) => WON + 2 * rise,
            (None, true, _) => DRAWN,
            (None, false, Some(rise)) => LOST + 2 * rise,
            (None, false, None) => CANNOT_MOVE,
        }
    }

    /// Every possible side with so many pieces, by rank. A man's move leads to an earlier one.
    fn sets(&self, rules: &Draughts, size: usize) -> Vec<Set> {
        let (side, kings) = (&rules.geometry.sides[0], self.squares.len() as u8 / 2);
        let square = |code: u8| self.squares[usize::from(code)];
        let origins = |code: u8| {
            let to = bit(square(code));
            let as_man = side.directions[..2].iter().fold(0, |all, way| all | way.behind(to));
            let as_king = side.directions[..4].iter().fold(0, |all, way| {
                all | if rules.rules.kings_fly() {
                    way.slide(to, Squares::MAX)
                } else {
                    way.ahead(to)
                }
            });
            let as_man = if code >= kings || to & side.far_row != 0 { as_man } else { 0 };
            let code_on = |square| self.kings[usize::from(square)];
            (each(as_man).map(move |from| code_on(from) + kings))
                .chain(each(if code < kings { as_king } else { 0 }).map(code_on))
        };
        let (mut sets, mut members) = (Vec::new(), [0, 1, 2]);
        for place in 0..count(2 * kings, size) {
            let codes = &members[..size];
            let on_board = |limit: u8| {
                let chosen =
                    || codes.iter().filter(|&&code| code < limit).map(|&code| square(code));
                Seat::BOTH.map(|seat| {
                    chosen().fold(0, |all, it| all | bit(rules.rules.grid.turned(seat, it)))
                })
            };
            let mut set = Set {
                id: (size, place),
                pieces: on_board(2 * kings),
                kings: on_board(kings),
                earlier: Vec::new(),
            };
            for (nth, origin) in
                (0..size).flat_map(|nth| origins(codes[nth]).map(move |it| (nth, it)))
            {
                if !codes.contains(&origin) {
                    let mut earlier = members;
                    earlier[nth] = origin;
                    earlier[..size].sort_unstable();
                    set.earlier.push(rank(earlier[..size].iter().copied()) as u32);
                }
            }
            let has_man_on_far_row = set.pieces[0] & !set.kings[0] & side.far_row != 0;
            if set.pieces[0].count_ones() as usize == size && !has_man_on_far_row {
                sets.push(set);
            }
            advance(&mut members[..size]);
        }
        sets
    }
}

/// One side's pieces.
struct Set {
    /// Its size and rank.
    id: (usize, usize),
    /// By the seat that has them.
    pieces: [Squares; 2],
    kings: [Squares; 2],
    /// The ranks of the sets from which a step could lead here.
    earlier: Vec<u32>,
}
