//! The best captures of one piece, in a time that no position can stretch.
//!
//! Where jumped pieces stay until the move ends, the free squares never change. A capture in
//! progress is then a set of victims and a square, and all the squares of a set fit one word. So
//! two passes over at most 2^20 sets settle what a search needs billions of routes for.

use rustc_hash::FxHashMap;

use crate::Draughts;
use crate::geometry::{Side, Squares, bit, each};
use crate::jump::Jumper;
use crate::priority::Rank;
use crate::stepping::Source;

/// One way over a piece: from any square `before` it to any square `behind` it.
struct Crossing {
    before: Squares,
    behind: Squares,
}

/// A piece that can be jumped from somewhere.
struct Victim {
    piece: Squares,
    crossings: Vec<Crossing>,
}

/// Every state on the way through the best captures that follow from one state.
pub(crate) struct Survey {
    /// The free squares, which tell one jumper from another.
    free: Squares,
    /// By the prey that is left: where the jumper may stand, and the rank still to be gained.
    on_course: FxHashMap<Squares, (Squares, Rank)>,
}

impl Survey {
    /// `worth` gives the rank of taking a set of pieces. It must grow with each piece.
    pub fn new<R: Source>(
        draughts: &Draughts<R>,
        side: &Side,
        jumper: &Jumper,
        worth: impl Fn(Squares) -> Rank,
    ) -> Survey {
        let victims = victims(draughts, side, jumper);
        // A set has a bit for each victim, so every jump leads to a higher number.
        let all = (1 << victims.len()) - 1;
        let members = |set: usize| each(set as u64).map(|n| (1 << n, &victims[usize::from(n)]));
        let pieces = |set| members(set).fold(0, |pieces, (_, victim)| pieces | victim.piece);

        // Forward: where the jumper can stand after taking exactly each set.
        let (mut squares, mut best) = (vec![0; all + 1], 0);
        squares[0] = bit(jumper.square);
        for set in 0..=all {
            let here = squares[set];
            if here != 0 {
                best = best.max(worth(pieces(set)));
                for (member, victim) in members(all ^ set) {
                    squares[set | member] |= victim.across(here, |way| (way.before, way.behind));
                }
            }
        }

        // Backward: keeps the squares from which a best capture can be finished.
        let mut on_course = FxHashMap::default();
        for set in (0..=all).rev() {
            if squares[set] == 0 {
                continue;
            }
            let (taken, mut sources) = (pieces(set), 0);
            for (member, victim) in members(all ^ set) {
                sources |= victim.across(squares[set | member], |way| (way.behind, way.before));
            }
            let rest = best - worth(taken);
            squares[set] &= if rest == 0 { !0 } else { sources };
            if squares[set] != 0 {
                on_course.insert(jumper.prey ^ taken, (squares[set], rest));
            }
        }
        Survey { free: jumper.empty, on_course }
    }

    /// The rank that the jumper can still gain, if it is on its way through a best capture.
    pub fn rest(&self, jumper: &Jumper) -> Option<Rank> {
        let &(squares, rest) = self.on_course.get(&jumper.prey)?;
        (jumper.empty == self.free && squares & bit(jumper.square) != 0).then_some(rest)
    }
}

impl Victim {
    /// Where the crossings lead from `squares`, given each one's near and far side.
    #[inline]
    fn across(&self, squares: Squares, sides: impl Fn(&Crossing) -> (Squares, Squares)) -> Squares {
        let reached = |(near, far)| if squares & near != 0 { far } else { 0 };
        self.crossings.iter().map(sides).map(reached).fold(0, |all, far| all | far)
    }
}

fn victims<R: Source>(draughts: &Draughts<R>, side: &Side, jumper: &Jumper) -> Vec<Victim> {
    let unexamined = |square| Victim { piece: bit(square), crossings: Vec::new() };
    let mut victims: Vec<_> = each(jumper.prey).map(unexamined).collect();
    for square in each(jumper.empty & draughts.geometry.squares) {
        draughts.each_jump(side, &Jumper { square, ..*jumper }, |piece, behind| {
            let earlier = jumper.prey & (piece - 1);
            let crossings = &mut victims[earlier.count_ones() as usize].crossings;
            match crossings.iter_mut().find(|crossing| crossing.behind == behind) {
                Some(crossing) => crossing.before |= bit(square),
                None => crossings.push(Crossing { before: bit(square), behind }),
            }
        });
    }
    victims.retain(|victim| !victim.crossings.is_empty());
    victims
}
