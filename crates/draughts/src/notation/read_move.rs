//! Finds the legal move that a text means.

use boardhouse_core::{Action, Error, Notation, Result};

use crate::geometry::{Act, Square, bit};
use crate::rule_set::Naming;
use crate::walk::Walk;
use crate::{Draughts, Position};

/// A move as it was written, before it is held against the position.
pub(super) struct Written {
    /// The origin, any landings on the way, and the end. None for a huff by itself.
    pub squares: Vec<Square>,
    /// Whether `x` or `:` says that it captures. A dash says nothing, since files use it for both.
    pub captures: bool,
    pub huffed: Option<Square>,
}

/// How much of the written move a route has matched.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Matched {
    hops: u8,
    /// How many of the written squares, the last one aside, the route has left in order.
    left: u8,
    end: Option<Square>,
    huffed: Option<Square>,
}

/// How closely a text fits a move; the closest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    HuffLeftOut,
    LandingsLeftOut,
}

impl Written {
    /// Takes a route one act further, unless that already rules it out.
    pub fn follow(&self, mut so_far: Matched, act: Act) -> Option<Matched> {
        match act {
            Act::Hop(hop) => {
                let (_, on_the_way) = self.squares.split_last()?;
                so_far.left +=
                    u8::from(on_the_way.get(usize::from(so_far.left)) == Some(&hop.from));
                (so_far.hops, so_far.end) = (so_far.hops + 1, Some(hop.to));
                (so_far.left > 0).then_some(so_far)
            }
            Act::Huff(square) => Some(Matched { huffed: Some(square), ..so_far }),
        }
    }

    /// Whether a route passes the written squares and ends on the last.
    pub fn is_traced_by(&self, route: Matched) -> bool {
        route.end == self.squares.last().copied()
            && usize::from(route.left) == self.squares.len().saturating_sub(1)
    }

    fn fit(&self, route: Matched) -> Option<Fit> {
        if !self.is_traced_by(route) || self.huffed.is_some_and(|_| self.huffed != route.huffed) {
            None
        } else if route.hops > route.left {
            Some(Fit::LandingsLeftOut)
        } else if route.huffed != self.huffed {
            Some(Fit::HuffLeftOut)
        } else {
            Some(Fit::Exact)
        }
    }
}

impl Draughts {
    pub(super) fn find_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        let readings =
            self.readings(at, text).map_err(|cause| Error::unreadable_move(text, cause))?;
        let mut found: Vec<_> = readings.iter().flat_map(|it| self.closest_moves(at, it)).collect();
        match found.len() {
            0 => Err(Error::illegal_move(text, self.broken_rule(at, &readings[0]))),
            1 => Ok(found.remove(0)),
            _ => {
                let candidates = found.iter().map(|route| self.text_of_move(at, route)).collect();
                Err(Error::AmbiguousMove { text: text.to_owned(), candidates })
            }
        }
    }

    /// What a text may mean: one move, unless it is Russian shorthand such as `cd4` or `c:e5`, which
    /// leaves out the rank of the first square. The likeliest comes first.
    fn readings(&self, at: &Position, text: &str) -> Result<Vec<Written>, String> {
        let ([b'a'..=b'h', b'a'..=b'h', b'1'..=b'8', ..]
        | [b'a'..=b'h', b'-' | b'x' | b':', b'a'..=b'h', ..]) = text.as_bytes()
        else {
            return Ok(vec![self.parse_move(text)?]);
        };
        let (file, rest) = text.split_at(1);
        let on_rank = |rank| self.parse_move(&format!("{file}{rank}{rest}")).ok();
        let mut readings: Vec<_> = (1..=8).filter_map(on_rank).collect();
        readings.sort_by_key(|it| {
            let [from, to] = [it.squares[0], it.squares[1]];
            let rows = self.rules.grid.place(from).1.abs_diff(self.rules.grid.place(to).1);
            (at.own() & bit(from) == 0, rows)
        });
        if readings.is_empty() { Err(self.form()) } else { Ok(readings) }
    }

    /// The legal moves that fit best, one for each result.
    pub(super) fn closest_moves(&self, at: &Position, written: &Written) -> Vec<Vec<Action>> {
        let (mut closest, mut moves, mut results) = (Fit::LandingsLeftOut, Vec::new(), Vec::new());
        let follow = |so_far, act| written.follow(so_far, act);
        Walk::new(self).each_route(
            at,
            Matched::default(),
            &follow,
            &mut |route, result, matched| {
                let Some(fit) = written.fit(matched) else { return };
                if written.captures && self.victim_of(at, route[0]) == 0 {
                    return;
                }
                if fit < closest {
                    closest = fit;
                    moves.clear();
                    results.clear();
                }
                if fit == closest && !results.contains(result) {
                    moves.push(route.to_vec());
                    results.push(*result);
                }
            },
        );
        moves
    }

    fn parse_move(&self, text: &str) -> Result<Written, String> {
        let text = text.to_ascii_lowercase();
        let (path, huffed) = match text.split_once("huff") {
            Some((path, square)) => (path.trim(), Some(self.read_square(square.trim())?)),
            None => (text.as_str(), None),
        };
        let mut written = Written { squares: Vec::new(), captures: false, huffed };
        let mut rest = path;
        while !rest.is_empty() {
            if !written.squares.is_empty() {
                let after_capture_mark = rest.strip_prefix(['x', ':', '×']);
                written.captures |= after_capture_mark.is_some();
                rest = after_capture_mark.or(rest.strip_prefix(['-', '–'])).unwrap_or(rest);
            }
            let (square, after) = split_square(rest.trim_start()).ok_or_else(|| self.form())?;
            written.squares.push(self.read_square(square)?);
            rest = after.trim_start();
        }
        match (written.squares.len(), huffed) {
            (0, Some(_)) | (2.., _) => Ok(written),
            _ => Err(self.form()),
        }
    }

    fn form(&self) -> String {
        let (example, huff) = match self.rules.naming {
            Naming::Algebraic => ("c3-d4 or c3xe5xc7", ", and then perhaps as in huff c3"),
            _ => ("11-15 or 11x18x25", ", and then perhaps as in huff 15"),
        };
        let huff = if self.rules.huffing { huff } else { "" };
        format!("a move is written by its squares, as in {example}{huff}")
    }
}

/// Splits off digits, with the letter before them if there is one.
fn split_square(text: &str) -> Option<(&str, &str)> {
    let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < digits.len()).then(|| text.split_at(text.len() - rest.len()))
}
