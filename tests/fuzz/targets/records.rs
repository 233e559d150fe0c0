//! Files of games, in every format, packing and character set.

#![no_main]

use boardhouse::records::ReadOptions;
use boardhouse::variants;
use boardhouse_fuzz::{Choices, use_record};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut choices = Choices::new(input);
    let named = ReadOptions::new().variant(choices.pick(&variants()).unwrap().id()).unwrap();
    let named = named
        .charset(choices.pick(&["utf-8", "utf-8", "windows-1251", "shift_jis"]).unwrap())
        .unwrap();
    for options in [ReadOptions::new(), named] {
        // A small packed file may hold any number of games.
        for record in options.read(input, "input").take(4).flatten() {
            use_record(record, &mut choices);
        }
    }
});
