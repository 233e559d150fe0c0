//! Captures as PDN 3.0 wants them written (restrictions 8 and 9).

use boardhouse_core::{Action, Notation};

use crate::geometry::{Act, Hop, Square, each};
use crate::{Draughts, Position};

impl Draughts {
    /// A capture of several pieces: by its ends, or in full if those fit another move too. There is
    /// none for a route that the ends would not lead back to, which is written as it was played.
    pub(super) fn recorded_capture(&self, at: &Position, actions: &[Action]) -> Option<String> {
        let (mut after, mut jumps) = (*at, Vec::new());
        for &action in actions {
            if let Act::Hop(hop) = self.side(at).act(action) {
                jumps.push((hop, each(hop.between & after.enemy()).next()?));
            }
            self.play(&mut after, action);
        }
        let [(first, _), .., (last, _)] = jumps[..] else { return None };
        let full = self.text_of_move(at, actions);
        let huff = full.find(' ').map_or("", |start| &full[start..]);
        let write = |landings: &[Square]| {
            let squares = [&[first.from], landings, &[last.to]].concat();
            squares.iter().map(|&square| self.name(square)).collect::<Vec<_>>().join("x") + huff
        };
        let short = write(&[]);
        let is_same_move = |route: &Vec<Action>| {
            let mut result = *at;
            route.iter().for_each(|&action| _ = self.play(&mut result, action));
            result == after
        };
        if let Some(route) = self.find_move(at, &short).ok().filter(is_same_move) {
            return (route == actions).then_some(short);
        }
        let landing = |pair: &[(Hop, Square)]| self.landing(pair[0].0, pair[0].1, pair[1].0);
        Some(write(&jumps.windows(2).map(landing).collect::<Vec<_>>()))
    }

    /// Where a jump over `victim` is said to end: right behind it, unless the capture turns.
    fn landing(&self, hop: Hop, victim: Square, next: Hop) -> Square {
        let grid = self.rules.grid;
        let place = |square| <[u8; 2]>::from(grid.place(square)).map(|n| n as i8);
        let direction =
            |hop: Hop| [0, 1].map(|axis| (place(hop.to)[axis] - place(hop.from)[axis]).signum());
        let ([column, row], [right, up]) = (place(victim), direction(hop));
        // Along a Frisian row or column, only every second square is played on.
        let behind =
            (1..=2).find_map(|steps| grid.square_at(column + steps * right, row + steps * up));
        behind.filter(|_| direction(hop) == direction(next)).unwrap_or(hop.to)
    }
}
