//! What a drawing shows, and the coordinates that text and pictures share.

use boardhouse_core::{Board, Cell, CellKind, Colour, Layout, MovePath, Outcome, Seat};

/// Everything that a drawing shows.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) board: Board,
    /// Empty if there is none.
    pub(crate) last_move: MovePath,
    pub(crate) status: Status,
    /// The seat whose edge is row 0, which is drawn at the bottom.
    pub(crate) near: Seat,
}

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A seat's move.
    ToMove(Seat),
    /// The rest of a seat's move.
    MidMove(Seat),
    /// A seat's dice, or the opening roll, which is nobody's.
    ToRoll(Option<Seat>),
    /// Nothing.
    Over(Outcome),
}

impl Scene {
    /// A board as seat 0 sees it.
    pub fn new(board: Board, last_move: Option<MovePath>, status: Status) -> Scene {
        // In a match, the move that wins a game is followed by a fresh board.
        let was_cleared = |name: &str| {
            board.cell(name).is_some_and(|cell| cell.kind == CellKind::Off && cell.stack.is_none())
        };
        let last_move = last_move.filter(|path| !path.hops.iter().any(|hop| was_cleared(&hop.to)));
        Scene { board, last_move: last_move.unwrap_or_default(), status, near: Seat::Zero }
    }

    /// The same scene with `seat` at the bottom.
    #[must_use]
    pub fn seen_by(mut self, seat: Seat) -> Scene {
        if seat != self.near {
            let Board { layout, columns, rows, .. } = self.board;
            for cell in &mut self.board.cells {
                cell.row = rows - 1 - cell.row;
                // Both seats bear off to the right, so a board of points is mirrored, not turned.
                if layout != Layout::Points {
                    cell.column = columns - 1 - cell.column;
                }
            }
            self.near = seat;
        }
        self
    }

    /// The seat whose turn it is.
    pub(crate) fn mover(&self) -> Option<Seat> {
        match self.status {
            Status::ToMove(seat) | Status::MidMove(seat) => Some(seat),
            Status::ToRoll(seat) => seat,
            Status::Over(_) => None,
        }
    }

    pub(crate) fn colour(&self, seat: Option<Seat>) -> Option<Colour> {
        seat.map(|seat| self.board.colours[seat])
    }

    /// Whether the last move left or reached this cell.
    pub(crate) fn was_visited(&self, cell: &Cell) -> bool {
        self.last_move.hops.iter().any(|hop| hop.from == cell.name || hop.to == cell.name)
    }

    pub(crate) fn was_captured(&self, cell: &Cell) -> bool {
        self.last_move.captures.contains(&cell.name)
    }

    /// The names of the columns and of the rows, if each square is named by both, as `e4` is.
    pub(crate) fn files_and_ranks(&self) -> Option<(Vec<&str>, Vec<&str>)> {
        let mut files = vec![""; self.board.columns.into()];
        let mut ranks = vec![""; self.board.rows.into()];
        for cell in &self.board.cells {
            let digits = cell.name.find(|c: char| c.is_ascii_digit()).filter(|&start| start > 0)?;
            (files[usize::from(cell.column)], ranks[usize::from(cell.row)]) =
                cell.name.split_at(digits);
        }
        Some((files, ranks))
    }

    /// What the mover calls a pit or a point when writing a move. Other cells have no label.
    pub(crate) fn label(&self, cell: &Cell) -> String {
        const POINTS: u8 = 24;
        match (cell.kind, cell.name.parse::<u8>()) {
            (CellKind::Point, Ok(point)) if self.mover().unwrap_or(self.near) == Seat::One => {
                (POINTS + 1 - point).to_string()
            }
            (CellKind::Point | CellKind::Pit, _) => {
                cell.name.split_once('/').map_or(&*cell.name, |(_owner, number)| number).to_owned()
            }
            _ => String::new(),
        }
    }

    /// How many checkers `seat` has borne off.
    pub(crate) fn borne_off(&self, seat: Seat) -> u8 {
        let is_tray = |cell: &&Cell| cell.kind == CellKind::Off && cell.owner == Some(seat);
        self.board.cells.iter().find(is_tray).map_or(0, count)
    }
}

/// How many pieces lie in a cell.
pub(crate) fn count(cell: &Cell) -> u8 {
    cell.stack.map_or(0, |stack| stack.count)
}
