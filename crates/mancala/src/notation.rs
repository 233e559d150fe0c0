use std::fmt::Write;

use boardhouse_core::{
    Action, Board, BrokenRule, Cell, CellKind, Error, HopEffect, Layout, MovePath, Notation,
    Result, Seat, Stack, excerpt,
};

use crate::position::{MAX_PITS, MAX_SEEDS};
use crate::rules::Capture;
use crate::{Mancala, Position};

const PIT_IS_EMPTY: BrokenRule = BrokenRule::new("pit_is_empty", "that pit is empty");
const MUST_FEED: BrokenRule =
    BrokenRule::new("opponent_must_be_fed", "an opponent with no seeds must be fed");

/// A position as read from text, before it is checked against the rules.
pub(crate) struct Setup {
    pub pits: usize,
    pub seeds: u8,
    position: Position,
}

impl Setup {
    pub fn read(text: &str) -> Result<Setup> {
        let malformed = || {
            let text = excerpt(text);
            Error::Position(format!(
                "{text} is not like 4,4,4,4,4,4/0/4,4,4,4,4,4/0 0: \
                 each seat's pits and store, then the seat to move"
            ))
        };
        let (board, seat) = text.rsplit_once(char::is_whitespace).ok_or_else(malformed)?;
        let [row_0, store_0, row_1, store_1] = board.split('/').collect::<Vec<_>>()[..] else {
            return Err(malformed());
        };
        let seat = match seat {
            "0" => Seat::Zero,
            "1" => Seat::One,
            _ => return refuse(format!("the seat to move is 0 or 1, not {}", excerpt(seat))),
        };
        let sides = [read_side(row_0, store_0)?, read_side(row_1, store_1)?];
        let [pits, other_pits] = sides.each_ref().map(|side| side.len() - 1);
        if pits != other_pits {
            return refuse(format!("seat 0 has {pits} pits, but seat 1 has {other_pits}"));
        }
        if pits > MAX_PITS {
            return refuse(format!("a side has at most {MAX_PITS} pits, not {pits}"));
        }
        let seeds: u32 = sides.iter().flatten().copied().map(u32::from).sum();
        let Ok(seeds) = u8::try_from(seeds) else {
            return refuse(format!("a game has at most {MAX_SEEDS} seeds, not {seeds}"));
        };
        let sides = sides.map(|side| std::array::from_fn(|cell| *side.get(cell).unwrap_or(&0)));
        Ok(Setup { pits, seeds, position: Position { sides, seat } })
    }
}

fn read_side(row: &str, store: &str) -> Result<Vec<u8>> {
    let count = |text: &str| {
        text.trim().parse().or_else(|_| {
            refuse(format!("{} is not a number of seeds from 0 to {MAX_SEEDS}", excerpt(text)))
        })
    };
    row.split(',').chain([store]).map(count).collect()
}

fn refuse<T>(cause: String) -> Result<T> {
    Err(Error::Position(cause))
}

impl Mancala {
    /// Whether sowing `pit` captures nothing only because it would take all the opponent's seeds.
    pub fn is_grand_slam(&self, at: &Position, pit: usize) -> bool {
        let mut after = *at;
        let sowing = self.sow(&mut after, pit);
        let reached = sowing.last_cell.checked_sub(self.own_cells());
        self.play.capture == Capture::TwosAndThrees
            && sowing.seeds_taken == 0
            && reached.is_some_and(|pit| matches!(after.sides[at.seat.other()][pit], 2 | 3))
    }

    fn cell_name(&self, seat: Seat, cell: usize) -> String {
        if cell == self.pits { format!("{seat}/store") } else { format!("{seat}/{}", cell + 1) }
    }

    /// Where each seed of the mover's `pit` falls, counted in sowing order from its first pit.
    fn cells_sown(&self, at: &Position, pit: usize) -> impl Iterator<Item = usize> {
        let passed = (0..self.own_cells() + self.pits).cycle().skip(pit + 1);
        let sown = passed.filter(move |&cell| self.play.sows_emptied_pit || cell != pit);
        sown.take(at.sides[at.seat][pit].into())
    }
}

impl Notation for Mancala {
    const MOVE_NOTATIONS: &[&str] = &["standard"];
    const POSITION_NOTATIONS: &[&str] = &["standard"];

    fn explain(&self) -> String {
        self.in_words()
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        let Setup { pits, seeds, mut position } = Setup::read(text)?;
        if pits != self.pits {
            return refuse(format!("it has {pits} pits a side, but this game has {}", self.pits));
        }
        if seeds > self.max_seeds {
            return refuse(format!(
                "it has {seeds} seeds, but seeds_per_pit allows {}",
                self.max_seeds
            ));
        }
        self.sweep_if_finished(&mut position);
        Ok(position)
    }

    fn write_position(&self, at: &Position, _notation: &str) -> String {
        let [side_0, side_1] = at.sides.map(|side| {
            let row: Vec<_> = side[..self.pits].iter().map(u8::to_string).collect();
            format!("{}/{}", row.join(","), side[self.pits])
        });
        format!("{side_0}/{side_1} {}", at.seat)
    }

    fn read_move(&self, at: &Position, text: &str) -> Result<Vec<Action>> {
        let number = text.parse().ok().filter(|number| (1..=self.pits).contains(number));
        let Some(pit) = number.map(|number| number - 1) else {
            let cause = format!("a move is the number of a pit, from 1 to {}", self.pits);
            return Err(Error::unreadable_move(text, cause));
        };
        if at.sides[at.seat][pit] == 0 {
            return Err(Error::illegal_move(text, PIT_IS_EMPTY));
        }
        if self.playable_pits(at) >> pit & 1 == 0 {
            return Err(Error::illegal_move(text, MUST_FEED));
        }
        Ok(vec![pit as Action])
    }

    fn write_move(&self, _at: &Position, actions: &[Action], _notation: &str, out: &mut String) {
        write!(out, "{}", actions[0] + 1).expect("a string accepts any text");
    }

    fn empty_board(&self) -> Board {
        let pits = self.pits as u8;
        let mut cells = Vec::new();
        for seat in Seat::BOTH {
            for index in 0..=pits {
                let kind = if index == pits { CellKind::Store } else { CellKind::Pit };
                let column = [index + 1, pits - index][seat];
                let mut cell =
                    Cell::new(self.cell_name(seat, index.into()), kind, column, seat as u8);
                cell.owner = Some(seat);
                cells.push(cell);
            }
        }
        Board::new(Layout::Pits, pits + 2, 2, cells)
    }

    fn fill_board(&self, at: &Position, board: &mut Board) {
        let counts = at.sides.iter().flat_map(|side| &side[..=self.pits]);
        for (cell, &count) in board.cells.iter_mut().zip(counts) {
            cell.stack = Stack::of(count, "seed", None);
        }
    }

    fn path(&self, at: &Position, actions: &[Action]) -> MovePath {
        let (mover, pit) = (at.seat, usize::from(actions[0]));
        let sowing = self.sow(&mut { *at }, pit);
        let name = |cell: usize| match cell.checked_sub(self.own_cells()) {
            Some(pit) => self.cell_name(mover.other(), pit),
            None => self.cell_name(mover, cell),
        };
        let takes_last_seed = sowing.seeds_taken > 0 && sowing.last_cell < self.pits;
        let own = takes_last_seed.then_some(sowing.last_cell);
        let taken = (0..self.pits).filter(|pit| sowing.taken_pits >> pit & 1 == 1);
        let captured = own.into_iter().chain(taken.map(|pit| self.own_cells() + pit));
        let mut effect = HopEffect::capturing(captured.map(name));
        effect.sown = self.cells_sown(at, pit).map(name).collect();
        let mut path = MovePath::default();
        path.push(name(pit), name(sowing.last_cell), effect);
        path
    }
}
