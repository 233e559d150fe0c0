//! The position of an SGF game that does not begin at the usual start.

use boardhouse_core::Seat;

use super::{GameTree, seat_of, slot};
use crate::mat::{MatchAction, MatchGame};

/// The properties that place the checkers and the cube.
pub const SETUP: [&str; 5] = ["AE", "AW", "AB", "CV", "CP"];

/// The position from which `game` is set up.
pub fn xgid(tree: &GameTree, game: &MatchGame) -> Result<String, &'static str> {
    let cube = tree.values("CV").last().map_or(Some(1), |value| value.parse::<u32>().ok());
    let level = cube.filter(|cube| cube.is_power_of_two()).ok_or("the cube is no power of two")?;
    let side = |seat: Option<Seat>| seat.map_or(0, |seat| [1, -1][seat]);
    let last_seat = |name| tree.values(name).last().and_then(seat_of);
    let first = game.entries.first().filter(|entry| !matches!(entry.act, MatchAction::Win { .. }));
    let (owner, turn) = (side(last_seat("CP")), side(first.map(|it| it.seat).or(last_seat("PL"))));
    let dice = match first.map(|entry| &entry.act) {
        Some(MatchAction::Roll { dice: [one, other], .. }) => format!("{one}{other}"),
        _ => "00".into(),
    };
    let ([white, black], length) = (tree.score(), tree.number("length"));
    let rule = tree.has_rule(if length == 0 { "Jacoby" } else { "CrawfordGame" });
    let flags = u8::from(rule) + 2 * u8::from(length == 0 && game.redoubles() > 0);
    let (board, level) = (board(tree)?, level.ilog2());
    Ok(format!("XGID={board}:{level}:{owner}:{turn}:{dice}:{white}:{black}:{flags}:{length}"))
}

/// An XGID's board, which runs from Black's bar over White's points to White's bar.
fn board(tree: &GameTree) -> Result<String, &'static str> {
    if tree.values("AE").ne(["a:y"]) {
        return Err("a position is read only if it is set up once, on a cleared board");
    }
    let mut counts = [[0_u8; 2]; 26];
    for (name, seat) in [("AW", Seat::Zero), ("AB", Seat::One)] {
        for value in tree.values(name) {
            let slot = match *value.as_bytes() {
                [letter] => slot(letter, seat).filter(|&slot| slot > 0),
                _ => None,
            };
            let slot = usize::from(slot.ok_or("a checker is set up on no point")?);
            let count = &mut counts[[slot, 25 - slot][seat]][seat];
            *count = (*count + 1).min(26);
        }
    }
    let letter = |counts: [u8; 2]| match counts {
        [0, 0] => Ok('-'),
        [count, 0] => Ok(char::from(b'A' + count - 1)),
        [0, count] => Ok(char::from(b'a' + count - 1)),
        _ => Err("both players have checkers on one point"),
    };
    counts.into_iter().map(letter).collect()
}
