//! The planes that a network sees.

use boardhouse_core::Seat;

use crate::draws::Counter;
use crate::geometry::{Grid, Square, Squares, bit};
use crate::position::Stage;
use crate::stepping::Source;
use crate::{Draughts, Position};

/// The planes that show sets of squares in every variant, and the turn.
pub(crate) const FLAG_PLANES: usize = 7;

/// By seat: the eight bytes that show a row of eight bits from that seat's left to its right.
static ROWS_OF_EIGHT: [[[u8; 8]; 256]; 2] = {
    let mut rows = [[[0; 8]; 256]; 2];
    let mut index = 0;
    while index < 256 * 8 {
        let (bits, column) = (index / 8, index % 8);
        rows[0][bits][column] = (bits >> column & 1) as u8;
        rows[1][bits][7 - column] = rows[0][bits][column];
        index += 1;
    }
    rows
};

/// By a row's parity: the ten bytes that show its five played squares.
static ROWS_OF_TEN: [[[u8; 10]; 32]; 2] = {
    let mut rows = [[[0; 10]; 32]; 2];
    let mut index = 0;
    while index < 32 * 10 {
        let (bits, column) = (index / 10, index % 10);
        rows[column % 2][bits][column] = (bits >> (column / 2) & 1) as u8;
        index += 1;
    }
    rows
};

#[inline]
fn draw_eight(squares: Squares, seat: Seat, plane: &mut [u8; 64]) {
    let near_first = if seat == Seat::Zero { squares } else { squares.swap_bytes() };
    for (row, bits) in plane.as_chunks_mut().0.iter_mut().zip(near_first.to_le_bytes()) {
        *row = ROWS_OF_EIGHT[seat][usize::from(bits)];
    }
}

#[inline]
fn draw_ten(squares: Squares, seat: Seat, plane: &mut [u8; 100]) {
    let unused_bits = 63 - Grid::Ten.turned(Seat::One, 0);
    let turned = if seat == Seat::Zero { squares } else { squares.reverse_bits() >> unused_bits };
    for (index, row) in plane.as_chunks_mut().0.iter_mut().enumerate() {
        let bits = turned >> Grid::Ten.offset(index as i8 % 2, index as i8) & 0b11111;
        *row = ROWS_OF_TEN[index % 2][bits as usize];
    }
}

impl<R: Source> Draughts<R> {
    #[inline]
    pub(crate) fn write_observation(
        &self,
        at: &Position,
        seat: Seat,
        occurrences: u8,
        out: &mut [u8],
    ) {
        match self.rules.grid {
            Grid::Ten => self.write_planes(at, seat, occurrences, out, draw_ten),
            _ => self.write_planes(at, seat, occurrences, out, draw_eight),
        }
    }

    /// Writes planes of `N` bytes, of which `draw` shows a set of squares on one.
    #[inline]
    fn write_planes<const N: usize>(
        &self,
        at: &Position,
        seat: Seat,
        occurrences: u8,
        out: &mut [u8],
        draw: impl Fn(Squares, Seat, &mut [u8; N]),
    ) {
        let draw = |squares, plane: &mut [u8; N]| draw(squares, seat, plane);
        let (common, rest) = out.as_chunks_mut::<N>().0.split_at_mut(FLAG_PLANES + 1);
        draw(at.men_of(seat), &mut common[0]);
        draw(at.kings_of(seat), &mut common[1]);
        draw(at.men_of(seat.other()), &mut common[2]);
        draw(at.kings_of(seat.other()), &mut common[3]);
        if let Stage::Capturing(square) = at.stage {
            draw(bit(square), &mut common[4]);
            draw(at.marked, &mut common[5]);
        } else {
            (common[4], common[5]) = ([0; N], [0; N]);
        }
        common[6] = [u8::from(at.seat == seat); N];
        common[7] = [occurrences.min(self.rules.draws.occurrences).saturating_sub(1); N];

        let mut rest = rest.iter_mut();
        for counter in Counter::ALL {
            if let Some(limit) = self.rules.draws.longest(counter)
                && let Some(plane) = rest.next()
            {
                *plane = [at.counts[counter].min(limit); N];
            }
        }
        if self.rules.huffing
            && let Some(plane) = rest.next()
        {
            draw(if at.stage == Stage::Huffing { at.marked } else { 0 }, plane);
        }
        if self.rules.longest_king_run > 0
            && let Some(plane) = rest.next()
        {
            *plane = [0; N];
            for run in at.runs.iter().filter(|run| run.moves > 0) {
                plane[entry(self.rules.grid, seat, run.square)] = run.moves;
            }
        }
    }
}

/// Where a square lies in `seat`'s planes.
#[inline]
fn entry(grid: Grid, seat: Seat, square: Square) -> usize {
    let (column, row) = grid.place(grid.turned(seat, square));
    usize::from(row * grid.size() + column)
}
