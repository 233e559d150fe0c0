//! SAN as files have it, read without a branch on its form, which no processor could predict.

use std::hint::select_unpredictable;

use boardhouse_core::Seat;
use multiversion::multiversion;

use super::read::reaching;
use crate::action::Move;
use crate::position::{Position, Role};
use crate::square::{Set, Square, file_set, flip, rank_set};

/// For each byte, the role that it names as a capital, and the squares that it leaves to come from.
static SYMBOLS: [(Role, Set); 256] = {
    let (mut symbols, mut index) = ([(Role::Pawn, 0); 256], 0);
    while index < 8 {
        symbols[(b'a' + index) as usize].1 = file_set(index);
        symbols[(b'1' + index) as usize].1 = rank_set(index);
        index += 1;
    }
    symbols[b'x' as usize].1 = Set::MAX;
    let mut role = Role::Knight as usize;
    while role < Role::ALL.len() {
        symbols[b"PNBRQK"[role] as usize] = (Role::ALL[role], Set::MAX);
        role += 1;
    }
    symbols
};

/// The move that [`read_move`](super::read_move) finds, if the text is like `e4`, `exd5`, `Nf3+` or
/// `Rdxe1` and only one piece can go there. Anything else is left to that.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn find(at: &Position, text: &str) -> Option<Move> {
    let text = text.as_bytes();
    let last = *text.last()?;
    let square = text.len().checked_sub(2 + usize::from((last == b'+') | (last == b'#')))?;
    let (file, rank) = (text[square].wrapping_sub(b'a'), text[square + 1].wrapping_sub(b'1'));
    let (role, by_first) = SYMBOLS[usize::from(text[0])];
    let (second_role, by_second) = SYMBOLS[usize::from(text[1])];
    let captures = text[square.saturating_sub(1)] == b'x';
    // The symbols before the square, but for an `x`.
    let named = square - usize::from(captures & (square > 0));
    // In `bb3`, the letter is a bishop's.
    let leaves_file = (b'a'..=b'h').contains(&text[0]) & (text[0] != text[square]);
    let is_usual = select_unpredictable(
        role == Role::Pawn,
        (square == 0) | (named == 1) & leaves_file,
        (named == 1) | (named == 2) & (second_role == Role::Pawn),
    );
    if !is_usual | (file > 7) | (rank > 7) {
        return None;
    }
    let from = by_first & select_unpredictable(named == 2, by_second, Set::MAX);
    let is_black = at.mover == Seat::One;
    let from = select_unpredictable(is_black, flip(from), from);
    let to = Square::new(file, rank ^ (7 * u8::from(is_black)));
    let pieces = Role::ALL.map(|role| at.pieces(role))[role as usize] & at.ours & from;
    let able = pieces & reaching(at, to, at.occupied());
    let promotes = (role == Role::Pawn) & (to.rank() == 7);
    let from = Square::lowest(able);
    if !able.is_power_of_two() | promotes | to.is_in(at.ours) || !at.is_safe(from, to) {
        return None;
    }
    Some(Move::new(from, to))
}

#[cfg(test)]
mod tests {
    use boardhouse_core::{Dice, Game, Random};

    use super::*;
    use crate::VARIANTS;
    use crate::notation::read_move;

    #[test]
    fn it_finds_most_moves_and_none_but_those_of_the_full_reader() {
        let (mut random, mut found, mut listed) = (Random::branch(0, 0), 0, 0);
        for seed in 0..40 {
            let rules = VARIANTS[seed % 2].rules("").unwrap();
            let mut game = Game::new(rules, None, seed as u64, Dice::Manual);
            while game.seat().is_some() {
                let (chess, at) = (game.rules(), game.state().position());
                let check = |text: &str, _: &[_]| {
                    let mut changed = text.as_bytes().to_vec();
                    let symbols = b"abcdefghBNRQKPx12345678+";
                    let (place, symbol) = (random.below(text.len()), random.below(symbols.len()));
                    changed.splice(place..place + random.below(2), [symbols[symbol]]);
                    for text in [text, &text[1..], str::from_utf8(&changed).unwrap()] {
                        let quick = find(at, text).map(Move::action);
                        let full = read_move(chess, at, text).ok().map(Move::action);
                        assert!(quick.is_none() || quick == full, "{text} in {at:?}");
                    }
                    (found, listed) = (found + find(at, text).iter().len(), listed + 1);
                };
                game.each_legal_move(Some("san"), check).unwrap();
                let legal = game.state().actions();
                game.play_unchecked(&[legal[random.below(legal.len())]]);
            }
        }
        assert!(100 * found > 95 * listed, "{found} of {listed}");
    }
}
