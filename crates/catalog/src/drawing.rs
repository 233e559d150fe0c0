//! Games as text and as pictures.

use std::fmt;

use boardhouse_core::{List, Rules, Turn};
use boardhouse_drawing::{Scene, Status};

use crate::{Game, Seat};

/// Looking at a game.
impl Game {
    /// The board as a self-contained SVG document, with the last move, the dice and whose turn it
    /// is. Seat 0 is at the bottom.
    pub fn svg(&self) -> String {
        self.scene().svg()
    }

    /// The text that [`Display`](fmt::Display) gives, but with `seat` at the bottom.
    pub fn diagram(&self, seat: Seat) -> String {
        self.scene().seen_by(seat).text()
    }

    fn scene(&self) -> Scene {
        let status = by_family!(&self.inner, game => match game.state().turn() {
            Turn::Seat(seat) if self.is_mid_move() => Status::MidMove(seat),
            Turn::Seat(seat) => Status::ToMove(seat),
            Turn::Chance => Status::ToRoll(roller(game)),
            Turn::Over(outcome) => Status::Over(outcome),
        });
        Scene::new(self.board(), by_family!(&self.inner, game => game.last_path()), status)
    }
}

/// The board in ASCII with the variant's coordinates, and whose turn it is. It is meant for people,
/// and may change between releases: programs read [`Game::board`].
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.scene().text())
    }
}

/// The seat that plays the roll that is due, unless the roll itself decides that.
fn roller<R: Rules>(game: &boardhouse_core::Game<R>) -> Option<Seat> {
    let mut turns = game.state().actions().iter().map(|&roll| {
        let mut after = *game.state().position();
        game.rules().apply(&mut after, roll);
        game.rules().expand(&after, &mut List::new())
    });
    let Some(first @ Turn::Seat(seat)) = turns.next() else { return None };
    turns.all(|turn| turn == first).then_some(seat)
}
