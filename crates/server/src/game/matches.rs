//! The end of one game within a backgammon match, which the rules pass over in one step.

use boardhouse::{Board, Dice, Game, Reason, Seat};

use super::stored::FinishedGame;
use super::{Event, GameSetup, builder};
use crate::failure::Result;

impl GameSetup {
    pub(super) fn is_match(&self) -> bool {
        self.options.get("match_length").is_some_and(|length| length != "0")
    }

    /// Makes a change to `game`, which is the move `text` or else a resignation, and says how that
    /// ended a game of the match, if it did.
    pub(super) fn follow_match(
        &self,
        game: &mut Game,
        text: Option<&str>,
        change: impl FnOnce(&mut Game) -> boardhouse::Result<()>,
    ) -> Result<Option<FinishedGame>> {
        let score = |game: &Game| game.board().score.map_or([0; 2], |score| score.points);
        let before = self.is_match().then(|| (game.position(), score(game)));
        change(game)?;
        let Some((position, before)) = before else { return Ok(None) };
        let after = score(game);
        let Some(winner) = Seat::BOTH.into_iter().find(|&seat| after[seat] > before[seat]) else {
            return Ok(None);
        };
        let (single, reason) = last_of_game(&self.variant, &position, text)?;
        let points = after[winner] - before[winner];
        Ok(Some(FinishedGame { winner, points, reason, position: single.position() }))
    }

    /// The last board of a game that has ended, with the score as it is after `event`.
    pub fn final_board(&self, finished: &FinishedGame, event: &Event) -> Result<Board> {
        let mut board = money_game(&self.variant, &finished.position)?.board();
        let whole = builder(&self.variant, &self.options).seed(0).position(&event.state.position);
        board.score = whole.build()?.board().score;
        Ok(board)
    }
}

/// Where the move `text`, or else a resignation, ends a game of a match, and for what reason. The
/// same move ends a money game, which keeps its last position.
pub fn last_of_game(variant: &str, before: &str, text: Option<&str>) -> Result<(Game, Reason)> {
    let mut single = money_game(variant, &without_match(before))?;
    text.map(|text| single.play(text)).transpose()?;
    let reason = single.outcome().map_or(Reason::Resignation, |outcome| outcome.reason);
    Ok((single, reason))
}

fn money_game(variant: &str, position: &str) -> Result<Game> {
    Ok(Game::builder(variant).dice(Dice::Manual).seed(0).position(position).build()?)
}

/// An XGID with its two scores, its Crawford flag and its match length set to 0.
fn without_match(xgid: &str) -> String {
    let fields = xgid.split(':').enumerate();
    let fields = fields.map(|(index, field)| if (5..=8).contains(&index) { "0" } else { field });
    fields.collect::<Vec<_>>().join(":")
}
