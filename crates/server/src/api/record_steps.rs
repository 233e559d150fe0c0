//! A record's main line and its variations, as steps.

use boardhouse::records::{AnnotatedMove, Record};
use boardhouse::{Error, Game, Seat};

use super::board::seat;
use super::positions;
use crate::failure::Result;
use crate::game::last_of_game;
use crate::proto;

/// Keeps the reply below the 4 MiB that gRPC clients accept.
const MAX_MOVES: usize = 10_000;

pub struct RecordSteps<'a> {
    record: &'a Record,
    moves_left: usize,
    pub main_line: Vec<proto::Step>,
    pub variations: Vec<proto::Variation>,
}

impl RecordSteps<'_> {
    pub fn of(record: &Record, with_variations: bool) -> Result<RecordSteps<'_>> {
        let (main_line, variations) = Default::default();
        let mut all = RecordSteps { record, moves_left: MAX_MOVES, main_line, variations };
        let moves = record.annotated_moves()?;
        let mut steps = all.annotated(&record.replay(), &moves)?;
        steps[0].comment = record.comment();
        all.add_finished_games(&mut steps)?;
        if with_variations {
            all.add_variations(None, &steps, &moves)?;
        }
        Ok(RecordSteps { main_line: steps, ..all })
    }

    fn annotated(&mut self, game: &Game, moves: &[AnnotatedMove]) -> Result<Vec<proto::Step>> {
        self.moves_left = (self.moves_left.checked_sub(moves.len()))
            .ok_or_else(|| Error::Limit(format!("the game has over {MAX_MOVES} moves")))?;
        let mut steps = positions::steps(game, game.spec().move_notations().last().copied())?;
        for (step, annotated) in steps.iter_mut().filter(|step| step.r#move.is_some()).zip(moves) {
            step.comment = annotated.comment.clone();
            step.nags = annotated.nags.iter().map(|&nag| nag.into()).collect();
        }
        Ok(steps)
    }

    /// Only a match has steps without a move, and it has no variations.
    fn add_variations(
        &mut self,
        parent: Option<i32>,
        steps: &[proto::Step],
        moves: &[AnnotatedMove],
    ) -> Result<()> {
        for ((after_step, start), replaced) in (0..).zip(steps).zip(moves) {
            for line in &replaced.variations {
                let mut game = self.game_at(&start.position)?;
                for AnnotatedMove { text, .. } in line {
                    game.play_on();
                    if text == "--" { game.play_null_move() } else { game.play(text) }?;
                }
                let mut steps = self.annotated(&game, line)?;
                steps[0].comment = line[0].comment_before.clone();
                let own = self.variations.len() as i32;
                self.variations.push(proto::Variation { parent, after_step, steps: steps.clone() });
                self.add_variations(Some(own), &steps, line)?;
            }
        }
        Ok(())
    }

    fn add_finished_games(&self, steps: &mut [proto::Step]) -> Result<()> {
        let score_at = |step: &proto::Step| self.game_at(&step.position).map(|it| it.board().score);
        let Some(mut before) = score_at(&steps[0])? else { return Ok(()) };
        for index in 1..steps.len() {
            let after = score_at(&steps[index])?.unwrap_or(before);
            let has_scored = |&seat: &Seat| after.points[seat] > before.points[seat];
            if let Some(winner) = Seat::BOTH.into_iter().find(has_scored) {
                let text = steps[index].r#move.as_ref().map(|it| it.text.as_str());
                let variant = self.record.spec().variant().id();
                let (game, reason) = last_of_game(variant, &steps[index - 1].position, text)?;
                let board = boardhouse::Board { score: Some(after), ..game.board() };
                steps[index].finished_game = Some(proto::FinishedGame {
                    winner: seat(winner),
                    points: (after.points[winner] - before.points[winner]).into(),
                    reason: reason.name().into(),
                    board: Some(board.into()),
                });
            }
            before = after;
        }
        Ok(())
    }

    fn game_at(&self, position: &str) -> Result<Game> {
        let spec = self.record.spec();
        let plain = Game::builder(spec.variant().id()).dice(boardhouse::Dice::Manual).seed(0);
        let builder =
            spec.options().into_iter().fold(plain, |it, (name, value)| it.option(name, value));
        Ok(builder.position(position).build()?)
    }
}
