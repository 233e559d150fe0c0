//! What the Python package needs beyond the public interface: calls that Ctrl-C can stop, and arrays
//! and texts without copies. Nothing here is public, and any release may change it.

pub use boardhouse_batch::Change;
pub use boardhouse_core::Stop;

use crate::records::{AnnotatedMove, Record};
use crate::search::Leaves;
use crate::{Batch, BatchBuilder, Game, Observations, Result, Step};

pub fn restore_game(bytes: &[u8], stop: Stop<'_>) -> Result<Game> {
    Game::from_bytes_until(bytes, stop)
}

/// Visits each legal move's text as the bytes of a number, or says that the game has no such form.
pub fn each_packed_move(game: &Game, visit: impl FnMut(u64)) -> bool {
    by_family!(&game.inner, game => game.each_packed_move(visit))
}

pub fn build_batch(builder: &BatchBuilder, stop: Stop<'_>) -> Result<Batch> {
    builder.build_until(stop)
}

pub fn save_batch(batch: &Batch, stop: Stop<'_>) -> Result<Vec<u8>> {
    batch.to_bytes_until(stop)
}

pub fn restore_batch(bytes: &[u8], stop: Stop<'_>) -> Result<Batch> {
    Batch::from_bytes_until(bytes, stop)
}

pub fn change<'a>(batch: &'a mut Batch, change: Change<'_>, stop: Stop<'_>) -> Result<&'a Step> {
    batch.change(change, stop)
}

/// [`change`] without the observations and masks, for players that do not read them.
pub fn change_unseen(batch: &mut Batch, change: Change<'_>, stop: Stop<'_>) -> Result<Step> {
    by_family!(&mut batch.inner, batch => batch.change_unseen(change, stop))
}

/// Gives away the arrays that the last change wrote.
pub fn take_step(batch: &mut Batch) -> Step {
    by_family!(&mut batch.inner, batch => batch.take_step())
}

/// Has the next change written into these arrays.
pub fn reuse_step(batch: &mut Batch, step: Step) {
    by_family!(&mut batch.inner, batch => batch.reuse_step(step));
}

pub fn move_observations(batch: &Batch, stop: Stop<'_>) -> Result<(Observations, Vec<usize>)> {
    batch.move_observations_until(stop)
}

/// After an interruption, the search must be given up.
pub fn answer(
    leaves: &mut Leaves<'_>,
    logits: &[f32],
    values: &[f32],
    stop: Stop<'_>,
) -> Result<()> {
    leaves.answer_until(logits, values, stop)
}

pub fn record_game(game: &Game, tags: &[(&str, &str)], stop: Stop<'_>) -> Result<Record> {
    game.record_until(tags, stop)
}

pub fn record_text(record: &Record, stop: Stop<'_>) -> Result<String> {
    record.text_until(stop)
}

pub fn annotated_moves(record: &Record, stop: Stop<'_>) -> Result<Vec<AnnotatedMove>> {
    record.annotated_moves_until(stop)
}

pub fn save_record(record: &Record, stop: Stop<'_>) -> Result<Vec<u8>> {
    record.to_bytes_until(stop)
}

pub fn restore_record(bytes: &[u8], stop: Stop<'_>) -> Result<Record> {
    Record::from_bytes_until(bytes, stop)
}
