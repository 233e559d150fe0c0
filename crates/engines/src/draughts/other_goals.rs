//! The handcrafted evaluations for the goals in which kings are not worth having.

use boardhouse_core::Seat;
use boardhouse_draughts::{Draughts, Position};

use super::plain::{NEAR_CROWN, count, men};

/// What a seat's pieces are worth where it wins by losing them.
pub fn losing(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    const MAN: i32 = -30;
    const KING: i32 = -80;
    /// A side with few moves to spare is made to capture.
    const FREE_STEP: i32 = 10;
    const ROW_ADVANCED: i32 = -10;
    let (side, own) = (&game.geometry.sides[seat], at.men_of(seat));
    let empty = !(at.pieces[0] | at.pieces[1]);
    let steps = side.directions[..game.rules.man_steps()].iter().map(|way| way.ahead(own) & empty);
    MAN * count(own)
        + KING * count(at.kings_of(seat))
        + FREE_STEP * steps.map(count).sum::<i32>()
        + ROW_ADVANCED * rows_advanced(game, at, seat)
}

/// What a seat's men are worth where the first king wins.
pub fn racing(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    const MAN: i32 = 100;
    const ROW_ADVANCED: i32 = 2;
    /// Times [`NEAR_CROWN`], for the foremost man alone.
    const LEADER: i32 = 5;
    /// For a man on the back row and on the next, which stop the enemy's leader.
    const GUARDS: [i32; 2] = [30, 15];
    const CENTRE: i32 = 4;
    let (side, own) = (&game.geometry.sides[seat], at.men_of(seat));
    let from_the_front = side.rows[..usize::from(game.rules.grid.size()) - 1].iter().rev();
    let leader = from_the_front.zip(NEAR_CROWN).find(|(row, _)| own & *row != 0);
    let guards = side.rows.iter().zip(GUARDS).map(|(row, bonus)| bonus * count(own & row));
    MAN * men(at, seat)
        + ROW_ADVANCED * rows_advanced(game, at, seat)
        + leader.map_or(0, |(_, bonus)| LEADER * bonus)
        + guards.sum::<i32>()
        + CENTRE * count(own & game.geometry.centre)
}

fn rows_advanced(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    let rows = (0..).zip(game.geometry.sides[seat].rows);
    rows.map(|(number, row)| number * count(at.men_of(seat) & row)).sum()
}
