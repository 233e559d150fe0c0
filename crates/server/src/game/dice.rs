//! Dice that follow from a game's secret. docs/service.md publishes this derivation, and stored
//! games depend on it: it can never change.

use boardhouse::Game;

use crate::failure::{Failure, Result};
use crate::secrets::Digest;

/// Bytes from here up are skipped, so that every face is equally likely.
const FIRST_UNFAIR_BYTE: u8 = 252;
/// A throw is refused only if it is an opening double, so this many never are in a row.
const MAX_THROWS: usize = 100;

/// The endless faces from which roll `number` is taken.
fn faces(secret: &Digest, number: u32) -> impl Iterator<Item = u8> {
    (0u32..)
        .flat_map(move |block| Digest::keyed(&secret.0, format!("{number}:{block}")).0)
        .filter(|&byte| byte < FIRST_UNFAIR_BYTE)
        .map(|byte| byte % 6 + 1)
}

/// Makes roll `number`, which is due in `game`: the first throw that the rules allow.
pub fn roll(game: &mut Game, secret: &Digest, number: u32) -> Result<Vec<u8>> {
    let dice_per_roll = game.possible_rolls().first().map_or(0, |roll| roll.dice.len());
    let mut faces = faces(secret, number);
    std::iter::repeat_with(|| faces.by_ref().take(dice_per_roll).collect::<Vec<_>>())
        .take(MAX_THROWS)
        .find(|dice| game.roll(dice).is_ok())
        .ok_or_else(|| Failure::internal("the rules refuse every roll"))
}

#[cfg(test)]
mod tests {
    use boardhouse::Dice;

    use super::*;

    /// The expected faces were worked out with Python's hmac module.
    #[test]
    fn rolls_follow_the_published_derivation() {
        let secret = Digest(std::array::from_fn(|byte| byte as u8));
        let first_faces = |number| faces(&secret, number).take(4).collect::<Vec<_>>();
        assert_eq!(first_faces(0), [4, 1, 5, 2]);
        // This one begins with a byte that is skipped.
        assert_eq!(first_faces(22), [2, 1, 3, 4]);

        let mut opening = Game::builder("backgammon").dice(Dice::Manual).build().unwrap();
        assert_eq!(first_faces(4), [6, 6, 1, 5]);
        assert_eq!(roll(&mut opening, &secret, 4).unwrap(), [1, 5]);
    }
}
