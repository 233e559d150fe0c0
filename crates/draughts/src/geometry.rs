//! Boards as bitboards: their squares, their directions and the numbering of hops.

use boardhouse_core::{Action, Seat};

use crate::rule_set::RuleSet;

/// The number of a square's bit. Bits ascend row by row from seat 0's bottom left corner.
pub type Square = u8;
/// A set of squares.
pub type Squares = u64;

#[inline]
pub fn bit(square: Square) -> Squares {
    1 << (square % 64)
}

/// The members of a set, ascending.
#[inline]
pub fn each(mut squares: Squares) -> impl Iterator<Item = Square> + Clone {
    core::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as Square)?;
        squares &= squares - 1;
        Some(square)
    })
}

#[inline]
pub(crate) fn has_several(squares: Squares) -> bool {
    squares & squares.wrapping_sub(1) != 0
}

/// A board's size and the squares that are played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Grid {
    /// 8x8, the squares of the bottom left corner's colour.
    Eight,
    /// 8x8, the squares of the bottom right corner's colour.
    MirroredEight,
    /// 10x10, the squares of the bottom left corner's colour.
    Ten,
    /// 8x8, every square, with pieces that move along rows and columns.
    AllEight,
}

/// Steps as (columns, rows) for seat 0, in an order that puts a man's directions first.
const DIAGONALS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
const ORTHOGONALS: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

impl Grid {
    /// The number of rows, and of columns.
    #[inline]
    pub fn size(self) -> u8 {
        if self == Grid::Ten { 10 } else { 8 }
    }

    /// The square at a place as seat 0 sees it, if that is played on.
    pub fn square_at(self, column: i8, row: i8) -> Option<Square> {
        let inside = [column, row].iter().all(|n| (0..self.size() as i8).contains(n));
        let played = match self {
            Grid::Eight | Grid::Ten => (column ^ row) & 1 == 0,
            Grid::MirroredEight => (column ^ row) & 1 == 1,
            Grid::AllEight => true,
        };
        (inside && played).then(|| self.offset(column, row) as Square)
    }

    /// A square's column and row, as seat 0 sees it.
    #[inline]
    pub fn place(self, square: Square) -> (u8, u8) {
        match self {
            Grid::Ten => (2 * square % 11, 2 * square / 11),
            _ => (square % 8, square / 8),
        }
    }

    /// The square that lies for `seat` where `square` lies for seat 0.
    #[inline]
    pub fn turned(self, seat: Seat, square: Square) -> Square {
        let last = self.size() as i8 - 1;
        if seat == Seat::Zero { square } else { self.offset(last, last) as Square - square }
    }

    /// How many bits apart two squares are. An unplayed eleventh column makes that the same all
    /// over the 10x10 board, whose hundred squares would not fit a word.
    #[inline]
    pub fn offset(self, columns: i8, rows: i8) -> i8 {
        if self == Grid::Ten { (11 * rows + columns) / 2 } else { 8 * rows + columns }
    }

    /// The played squares whose column and row pass a test.
    pub fn squares_where(self, test: impl Fn(i8, i8) -> bool) -> Squares {
        let size = self.size() as i8;
        (0..size)
            .flat_map(|row| (0..size).map(move |column| (column, row)))
            .filter(|&(column, row)| test(column, row))
            .filter_map(|(column, row)| self.square_at(column, row))
            .fold(0, |squares, square| squares | bit(square))
    }

    /// The most rows of men that a side can start with.
    pub const fn most_rows(self) -> u8 {
        match self {
            Grid::Eight | Grid::MirroredEight => 3,
            Grid::Ten => 4,
            Grid::AllEight => 2,
        }
    }

    /// The pieces in those rows. No side ever has more, which bounds the search for captures.
    #[inline]
    pub fn most_pieces(self) -> u32 {
        let in_a_row = if self == Grid::AllEight { self.size() } else { self.size() / 2 };
        (self.most_rows() * in_a_row).into()
    }

    /// The four directions of movement, then the four in which only Frisian pieces capture.
    fn steps(self) -> [(i8, i8); 8] {
        let moves = if self == Grid::AllEight { ORTHOGONALS } else { DIAGONALS };
        let over_one = ORTHOGONALS.map(|(columns, rows)| (2 * columns, 2 * rows));
        core::array::from_fn(|index| if index < 4 { moves[index] } else { over_one[index - 4] })
    }
}

/// One way along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Direction {
    /// The squares that have a neighbour this way.
    sources: Squares,
    /// The distance to that neighbour in bits, modulo 64.
    rotation: u32,
}

impl Direction {
    fn new(grid: Grid, columns: i8, rows: i8) -> Direction {
        Direction {
            sources: grid.squares_where(|c, r| grid.square_at(c + columns, r + rows).is_some()),
            rotation: grid.offset(columns, rows).rem_euclid(64) as u32,
        }
    }

    /// The squares one step on from these.
    #[inline]
    pub fn ahead(self, squares: Squares) -> Squares {
        (squares & self.sources).rotate_left(self.rotation)
    }

    /// The squares from which one step reaches these.
    #[inline]
    pub fn behind(self, squares: Squares) -> Squares {
        squares.rotate_right(self.rotation) & self.sources
    }

    /// The neighbour of a square that has one.
    #[inline]
    pub fn next(self, square: Square) -> Square {
        (square + self.rotation as u8) % 64
    }

    /// The unbroken run of `empty` squares that follows `from`.
    #[inline]
    pub fn slide(self, from: Squares, empty: Squares) -> Squares {
        let (mut run, mut front) = (0, self.ahead(from) & empty);
        while front != 0 {
            run |= front;
            front = self.ahead(front) & empty;
        }
        run
    }
}

/// A step or a jump.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Hop {
    pub from: Square,
    pub to: Square,
    /// The squares that it passes over.
    pub between: Squares,
}

/// What an action does.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Hop(Hop),
    /// Removes the mover's own piece from this square.
    Huff(Square),
}

/// More than the hops and huffs of any board.
const MOST_ACTS: usize = 1024;

/// The board as one seat plays on it.
#[derive(Clone)]
#[repr(C)]
pub struct Side {
    pub directions: [Direction; 8],
    /// Those that do not lead backward, where pieces capture in all eight.
    pub onward: [Direction; 5],
    /// The rows from this seat's edge on; a smaller board leaves the last ones empty.
    pub rows: [Squares; 10],
    pub far_row: Squares,
    /// By square: the action of a step in each of the first four directions, where there is one.
    pub steps: [[Action; 4]; 64],
    /// By action: every hop in order of origin and then target, and then every huff, as a hop in place.
    acts: [Hop; MOST_ACTS],
    num_hops: usize,
    /// By origin and target. A huff has the same square for both.
    actions: [[Action; 64]; 64],
}

impl Side {
    fn new(rules: &RuleSet, seat: Seat) -> Side {
        let grid = rules.grid;
        let (sign, edge) = if seat == Seat::Zero { (1, 0) } else { (-1, grid.size() as i8 - 1) };
        let directions = grid.steps().map(|(c, r)| Direction::new(grid, sign * c, sign * r));
        let rows = core::array::from_fn(|n| grid.squares_where(|_, r| r == edge + sign * n as i8));

        let squares = || each(grid.squares_where(|_, _| true)).map(|at| grid.turned(seat, at));
        let lines = &directions[..rules.king_captures()];
        let reach = if rules.kings_fly() { usize::MAX } else { 2 };
        let hops = squares()
            .flat_map(|from| lines.iter().flat_map(move |&way| hops_along(way, from).take(reach)));
        let num_hops = hops.clone().count();
        let huff = |square| Hop { from: square, to: square, between: 0 };
        let (mut acts, all) = ([huff(0); MOST_ACTS], hops.chain(squares().map(huff)));
        let count = acts.iter_mut().zip(all).map(|(slot, act)| *slot = act).count();
        acts[..num_hops]
            .sort_unstable_by_key(|hop| [hop.from, hop.to].map(|at| grid.turned(seat, at)));

        let mut actions = [[Action::MAX; 64]; 64];
        for (action, &Hop { from, to, .. }) in (0..).zip(&acts[..count]) {
            actions[usize::from(from)][usize::from(to)] = action;
        }
        let step = |from: usize, way: usize| {
            actions[from][usize::from(directions[way].next(from as Square))]
        };
        let steps = core::array::from_fn(|from| core::array::from_fn(|way| step(from, way)));
        let far_row = rows[usize::from(grid.size()) - 1];
        let onward = [0, 1, 4, 5, 6].map(|way| directions[way]);
        Side { directions, onward, rows, far_row, steps, acts, num_hops, actions }
    }

    #[inline]
    pub fn act(&self, action: Action) -> Act {
        let hop = self.acts[usize::from(action) % MOST_ACTS];
        if hop.from == hop.to { Act::Huff(hop.from) } else { Act::Hop(hop) }
    }

    /// The action of a hop, or `Action::MAX` if there is no such hop.
    #[inline]
    pub fn hop(&self, from: Square, to: Square) -> Action {
        self.actions[usize::from(from % 64)][usize::from(to % 64)]
    }

    #[inline]
    pub fn huff(&self, square: Square) -> Action {
        self.hop(square, square)
    }
}

impl Act {
    /// Where it starts and ends.
    #[inline]
    pub fn ends(self) -> (Square, Square) {
        match self {
            Act::Hop(hop) => (hop.from, hop.to),
            Act::Huff(square) => (square, square),
        }
    }
}

/// The hops from a square to the edge of an empty board, shortest first.
pub(crate) fn hops_along(way: Direction, from: Square) -> impl Iterator<Item = Hop> + Clone {
    let (mut to, mut passed) = (from, 0);
    core::iter::from_fn(move || {
        to = each(way.ahead(bit(to))).next()?;
        let hop = Hop { from, to, between: passed };
        passed |= bit(to);
        Some(hop)
    })
}

/// The tables of a board.
#[derive(Clone)]
#[repr(C)]
pub struct Geometry {
    pub squares: Squares,
    /// The diagonal from corner to corner.
    pub long_diagonal: Squares,
    /// The squares at least two away from every edge.
    pub centre: Squares,
    pub num_hops: usize,
    pub sides: [Side; 2],
}

impl Geometry {
    pub fn new(rules: &RuleSet) -> Geometry {
        let (grid, last) = (rules.grid, rules.grid.size() as i8 - 1);
        let sides = Seat::BOTH.map(|seat| Side::new(rules, seat));
        Geometry {
            squares: grid.squares_where(|_, _| true),
            long_diagonal: grid.squares_where(|column, row| column == row || column + row == last),
            centre: grid.squares_where(|c, r| c.min(r) >= 2 && c.max(r) <= last - 2),
            num_hops: sides[0].num_hops,
            sides,
        }
    }
}
