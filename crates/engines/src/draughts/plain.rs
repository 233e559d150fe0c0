//! The handcrafted evaluation.

use boardhouse_core::{Action, Seat};
use boardhouse_draughts::draws::Counter;
use boardhouse_draughts::geometry::{Act, Squares, bit, each};
use boardhouse_draughts::position::Stage;
use boardhouse_draughts::rule_set::Goal;
use boardhouse_draughts::{Draughts, Position};
use multiversion::multiversion;

use super::other_goals::{losing, racing};

const MAN: i32 = 100;
const SHORT_KING: i32 = 140;
const FLYING_KING: i32 = 300;
/// For a man that is 1, 2, 3 and more rows short of its crown.
pub const NEAR_CROWN: [i32; 6] = [24, 14, 8, 5, 3, 1];
/// For a man that keeps the enemy from crowning.
const BACK_ROW: i32 = 9;
const CENTRE: i32 = 4;
/// For a man with a friend behind it, which cannot be jumped that way.
const SUPPORTED: i32 = 2;
/// For a flying king on the long diagonal, which few men can cross.
const LONG_DIAGONAL: i32 = 12;

#[inline(always)]
pub fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn evaluate(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    match game.rules.goal {
        Goal::CaptureAll => capturing(game, at, seat),
        Goal::LoseAll => losing(game, at, seat) - losing(game, at, seat.other()),
        Goal::FirstKing => racing(game, at, seat) - racing(game, at, seat.other()),
    }
}

#[inline(always)]
fn capturing(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    let (zero, one) = (material(game, at, Seat::Zero), material(game, at, Seat::One));
    let lead = zero - one;
    // A lead counts for more as the board empties, so the side ahead trades.
    let mut score = lead + lead * 4 * MAN / (zero + one + 4 * MAN);
    score += placement(game, at, Seat::Zero) - placement(game, at, Seat::One);
    if !game.rules.kings_fly() && lead != 0 {
        let leader = if lead > 0 { Seat::Zero } else { Seat::One };
        score -= lead.signum() * 2 * distance_to_enemy(game, at, leader);
    }
    // And for less as a draw draws near, so the side ahead makes progress.
    if let Some(limit) = game.rules.draws.longest(Counter::KingMoves) {
        score -=
            score * i32::from(at.counts[Counter::KingMoves].min(limit)) / (2 * i32::from(limit));
    }
    // These are the endgames that the rules cut short because they can rarely be won.
    if game.is_running(Counter::LoneKing, at) {
        score /= 4;
    }
    if seat == Seat::Zero { score } else { -score }
}

#[inline(always)]
pub fn tactical_score(game: &Draughts, at: &Position, action: Action) -> i32 {
    let side = game.side(at);
    let value = |piece| if piece & at.kings != 0 { king_value(game) } else { MAN };
    match side.act(action) {
        Act::Hop(hop) => match hop.between & at.enemy() {
            0 if bit(hop.from) & at.kings == 0 && bit(hop.to) & side.far_row != 0 => {
                king_value(game) - MAN
            }
            0 => 0,
            victim => FLYING_KING + value(victim),
        },
        // A huff that is due has no alternative, and the cheapest piece goes first.
        Act::Huff(square) if at.stage == Stage::Huffing => 1 + FLYING_KING - value(bit(square)),
        Act::Huff(_) => 0,
    }
}

fn king_value(game: &Draughts) -> i32 {
    if game.rules.kings_fly() { FLYING_KING } else { SHORT_KING }
}

/// Less one if a huff is due.
#[inline(always)]
pub fn men(at: &Position, seat: Seat) -> i32 {
    count(at.men_of(seat)) - i32::from(at.stage == Stage::Huffing && at.seat == seat)
}

#[inline(always)]
fn material(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    MAN * men(at, seat) + king_value(game) * count(at.kings_of(seat))
}

#[inline(always)]
fn placement(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    let (side, men) = (&game.geometry.sides[seat], at.men_of(seat));
    let far_row = usize::from(game.rules.grid.size()) - 1;
    let advanced = side.rows[..far_row].iter().rev().zip(NEAR_CROWN);
    let mut score = advanced.map(|(row, bonus)| bonus * count(men & row)).sum::<i32>();
    if at.men_of(seat.other()) != 0 {
        score += BACK_ROW * count(men & side.rows[0]);
    }
    for way in &side.directions[..2] {
        score += SUPPORTED * count(men & way.ahead(at.pieces[seat]));
    }
    if game.rules.kings_fly() && at.kings_of(seat) & game.geometry.long_diagonal != 0 {
        score += LONG_DIAGONAL;
    }
    score + CENTRE * count(at.pieces[seat] & game.geometry.centre)
}

/// How far `seat`'s kings are from the nearest enemy piece. Short kings must walk up to win.
fn distance_to_enemy(game: &Draughts, at: &Position, seat: Seat) -> i32 {
    let place = |square| game.rules.grid.place(square);
    let nearest = |(column, row): (u8, u8)| {
        let enemies = each(at.pieces[seat.other()]).map(place);
        enemies.map(|(c, r)| c.abs_diff(column).max(r.abs_diff(row))).min()
    };
    each(at.kings_of(seat)).map(place).filter_map(nearest).map(i32::from).sum()
}
