//! The saved bytes of games, batches and records, which pickles hold.

#![no_main]

use boardhouse::records::Record;
use boardhouse::{Batch, Game};
use boardhouse_fuzz::{Choices, use_batch, use_game, use_record};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut choices = Choices::new(input);
    if let Ok(game) = Game::from_bytes(input) {
        use_game(game, &mut choices);
    }
    if let Ok(batch) = Batch::from_bytes(input) {
        use_batch(batch, &mut choices);
    }
    if let Ok(record) = Record::from_bytes(input) {
        use_record(record, &mut choices);
    }
});
