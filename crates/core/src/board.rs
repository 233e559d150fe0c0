//! A position in a form that can be drawn without parsing any notation.

use serde::{Deserialize, Serialize};

use crate::{Action, Colour, Seat};

/// A position as cells and pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The kind of board.
    pub layout: Layout,
    /// The width of the grid on which the cells lie.
    pub columns: u8,
    /// Its height.
    pub rows: u8,
    /// Every place of the grid where pieces may lie, empty ones included.
    pub cells: Vec<Cell>,
    /// The colour of each seat's pieces or side.
    pub colours: [Colour; 2],
    /// The dice still to be played; a double shows up to four.
    pub dice: Vec<u8>,
    /// The doubling cube, if one is in use.
    pub cube: Option<Cube>,
    /// The score, in a match.
    pub score: Option<Score>,
    /// Each seat's pip count, in a race game.
    pub pips: Option<[u16; 2]>,
    /// The cell of the king that is in check, if one is.
    pub check: Option<String>,
    /// In crazyhouse, a cell beside the grid for each seat and kind of piece that it may drop.
    pub pockets: Vec<Cell>,
    /// In three-check, the checks that each seat has given.
    pub checks: Option<[u8; 2]>,
    /// The cells that a king wins by reaching.
    pub goal: Vec<String>,
}

impl Board {
    /// A board with no dice, cube or score, on which seat 0 is light.
    #[doc(hidden)]
    pub fn new(layout: Layout, columns: u8, rows: u8, cells: Vec<Cell>) -> Board {
        let colours = [Colour::Light, Colour::Dark];
        let (dice, cube, score, pips, check, pockets, checks, goal) = Default::default();
        Board {
            layout,
            columns,
            rows,
            cells,
            colours,
            dice,
            cube,
            score,
            pips,
            check,
            pockets,
            checks,
            goal,
        }
    }

    /// The cell with this name, which may be a pocket's.
    pub fn cell(&self, name: &str) -> Option<&Cell> {
        self.cells.iter().chain(&self.pockets).find(|cell| cell.name == name)
    }
}

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Squares, as in chess and draughts. Squares that are never played on have no cell.
    Squares,
    /// Two rows of pits, with a store in the first and the last column.
    Pits,
    /// Two rows of twelve points. The bar is column 6, and borne-off checkers lie in column 13.
    Points,
}

impl Layout {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            Layout::Squares => "squares",
            Layout::Pits => "pits",
            Layout::Points => "points",
        }
    }
}

/// One place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Unique on the board: `e4`, `23`, or with its owner's seat, `0/3`, `1/store`, `0/bar`, `1/rook`.
    pub name: String,
    /// What it is.
    pub kind: CellKind,
    /// From the left, as seat 0 sees the board.
    pub column: u8,
    /// From seat 0's edge.
    pub row: u8,
    /// Whose pit, store, bar, tray or pocket it is.
    pub owner: Option<Seat>,
    /// What lies there.
    pub stack: Option<Stack>,
}

impl Cell {
    /// An empty cell that belongs to nobody.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, kind: CellKind, column: u8, row: u8) -> Cell {
        Cell { name: name.into(), kind, column, row, owner: None, stack: None }
    }
}

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// A light square.
    LightSquare,
    /// A dark square.
    DarkSquare,
    /// A mancala pit.
    Pit,
    /// A mancala store.
    Store,
    /// A backgammon point, named by its number from seat 0's side.
    Point,
    /// Where one seat's hit checkers wait.
    Bar,
    /// Where one seat's borne-off checkers lie.
    Off,
    /// Where one seat keeps pieces of one kind to drop. Its row is the seat, and its column counts
    /// from pawn to queen.
    Pocket,
}

impl CellKind {
    /// Its name in snake case.
    pub const fn name(self) -> &'static str {
        match self {
            CellKind::LightSquare => "light_square",
            CellKind::DarkSquare => "dark_square",
            CellKind::Pit => "pit",
            CellKind::Store => "store",
            CellKind::Point => "point",
            CellKind::Bar => "bar",
            CellKind::Off => "off",
            CellKind::Pocket => "pocket",
        }
    }
}

/// One or more like pieces in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    /// Whose they are. Seeds belong to nobody.
    pub seat: Option<Seat>,
    /// `pawn`, `knight`, `bishop`, `rook`, `queen` or `king` in chess; `man` or `crowned` in
    /// draughts; `seed`; `checker`.
    pub piece: &'static str,
    /// How many, at least one.
    pub count: u8,
}

impl Stack {
    /// `count` pieces, or nothing if that is zero.
    #[doc(hidden)]
    pub fn of(count: u8, piece: &'static str, seat: Option<Seat>) -> Option<Stack> {
        (count > 0).then_some(Stack { seat, piece, count })
    }
}

/// The doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    /// The current stake, before any double on offer.
    pub value: u16,
    /// Who may double next; `None` while either may.
    pub owner: Option<Seat>,
    /// Whether a double awaits its answer.
    pub offered: bool,
}

/// The state of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The points won so far, by seat.
    pub points: [u16; 2],
    /// The points that win the match.
    pub match_length: u16,
    /// Whether this is the Crawford game.
    pub crawford: bool,
}

/// A move on the board, in cell names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MovePath {
    /// Each displacement in order: a jump, a checker's die, the king and then the rook in
    /// castling, or a sowing from its pit to its last seed.
    pub hops: Vec<Hop>,
    /// The cells whose pieces are captured, hit or huffed.
    pub captures: Vec<String>,
    /// The piece that the mover becomes.
    pub promotion: Option<&'static str>,
    /// What sort of move it is.
    pub kind: MoveKind,
    /// For each of the hops, what it uses and does on its way.
    pub effects: Vec<HopEffect>,
}

impl MovePath {
    /// Adds a hop.
    #[doc(hidden)]
    pub fn push(&mut self, from: String, to: String, effect: HopEffect) {
        self.hops.push(Hop { from, to });
        self.captures.extend_from_slice(&effect.captures);
        self.effects.push(effect);
    }
}

/// What sort of move a move is, or a hop is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveKind {
    /// Pieces step, jump or are sown.
    #[default]
    Ordinary,
    /// The king and a rook move together.
    Castling,
    /// The mover gives up a piece for passing up a capture.
    Huff,
    /// Nothing moves: the roll cannot be played, or a record has a null move.
    Pass,
    /// A decision about the doubling cube: `roll`, `double`, `take`, `drop`, `beaver` or `raccoon`.
    Cube,
    /// A piece goes from a pocket to a square.
    Drop,
    /// A capture in atomic chess: the piece that moves leaves the board with all that it captures.
    Explosion,
}

/// One displacement within a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The cell left.
    pub from: String,
    /// The cell reached.
    pub to: String,
}

/// What one hop uses and does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HopEffect {
    /// The die that it plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<u8>,
    /// The cells whose pieces it captures or hits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub captures: Vec<String>,
    /// The cell into which each seed falls, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sown: Vec<String>,
}

impl HopEffect {
    /// A hop that captures on these cells, if there are any.
    #[doc(hidden)]
    pub fn capturing(cells: impl IntoIterator<Item = String>) -> HopEffect {
        HopEffect { captures: cells.into_iter().collect(), ..HopEffect::default() }
    }
}

/// One way to begin or continue a move: a legal action as a person points to it on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextHop {
    /// The action to take.
    pub action: Action,
    /// The action's text, unlike that of any other here.
    pub text: String,
    /// What sort of move it makes.
    pub kind: MoveKind,
    /// The cell of the piece that is moved or huffed. A pass or a cube decision has none.
    pub from: Option<String>,
    /// Where the piece is put. Castling is the king's hop, and in Chess960 leads onto the rook.
    pub to: Option<String>,
    /// What it uses and does.
    pub effect: HopEffect,
    /// The piece that the mover becomes.
    pub promotion: Option<&'static str>,
}

impl NextHop {
    /// The hop of an action with this text, which by itself takes this path.
    #[doc(hidden)]
    pub fn new(action: Action, text: String, path: MovePath) -> NextHop {
        let MovePath { hops, captures, promotion, kind, effects } = path;
        let (from, to) = hops.into_iter().next().map(|hop| (hop.from, hop.to)).unzip();
        let from = from.or(captures.first().cloned());
        let effect = effects.into_iter().next().unwrap_or(HopEffect::capturing(captures));
        NextHop { action, text, kind, from, to, effect, promotion }
    }
}
