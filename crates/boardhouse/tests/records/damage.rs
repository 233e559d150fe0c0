//! No damage to a file panics or costs another game, and whatever is accepted is a sound record.

use boardhouse::records::{RecordError, training_batches};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::proptest;
use proptest::sample::{Index, select};

use crate::{assert_stable, config, read};

const SAMPLES: [&str; 7] = [
    "[Event \"A\"]\n[Result \"0-1\"]\n\n{Start} 1. f3 $2 e5 (1... -- 2. e4) 2. g4 {[%clk 0:01:00]} Qh4# 0-1\n",
    "[FEN \"4k3/8/8/8/8/8/8/1R3K2 w B - 0 9\"]\n[Termination \"time forfeit\"]\n\n9. O-O-O Ke7 1-0\n",
    "[GameType \"21\"]\n[FEN \"B:W14,15,22,23,28:B10\"]\n\n1... 10x26 2. 15-11 (2. 28-24) 26-30 1-1\n",
    "[Variant \"draughts-playtive\"]\n\n1. c3-d4 f6-e5 2. a3-b4 huff d4 *\n",
    "[Variant \"kalah\"]\n[VariantOptions \"pits=4\"]\n\n1. 1 2. 2 4 *\n",
    "; [Crawford \"On\"]\n 3 point match\n Game 1\n A : 0    B : 1\n  1) 31: 8/5 6/5    Doubles => 2\n  \
     2)  Drops         Wins 1 point\n Game 2\n A : 0    B : 2\n  1) 65: 24/13\n      Wins 2 points\n",
    " 0 point match\n Game 1\n A : 0    B : 0\n  1) 31: 8/5 6/5    Doubles => 2\n  \
     2)  Beavers => 4    42: 8/4 6/4\n      Wins 8 points\n",
];

#[rustfmt::skip]
const SCRAPS: [&str; 40] = [
    "", "", " ", "\n", "\n\n", "\r", "\t", "{", "}", "(", ")", "[", "]", "\"", "\\", ";", "%", "$", "*",
    ".", ":", "-", "x", "0", "1", "2", "6", "65535", "4294967295", "é", "½", "\u{feff}", " -- ", " 1-0 ",
    " huff ", " Takes ", " Wins 1 point", " and the match", "\n Game 2\n", "\n[Result \"1-0\"]\n",
];

fn damaged_sample() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4_usize, select(&SCRAPS[..]));
    (select(&SAMPLES[..]), vec(edit, 1..4)).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, length, scrap) in edits {
            let from = place.index(bytes.len());
            bytes.splice(from..bytes.len().min(from + length), scrap.bytes());
        }
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

fn assert_sound(bytes: &[u8]) {
    const NEXT: &str = "\n*\n\n[Event \"next\"]\n\n1. e4 *\n";
    for record in read(bytes).into_iter().flatten() {
        assert_stable(&record);
        for batch in training_batches([Ok::<_, RecordError>(record)], 4).unwrap() {
            let batch = batch.unwrap();
            let masks = batch.action_mask.chunks(batch.spec.num_actions());
            assert!(masks.zip(&batch.action).all(|(mask, &action)| mask[usize::from(action)]));
        }
    }
    let joined = read(&[b"\n\n\n\n", bytes, NEXT.as_bytes()].concat());
    let last = joined.last().unwrap().as_ref().unwrap();
    assert_eq!((last.tag("Event"), last.moves()), (Some("next"), vec!["e2e4".into()]));
}

#[test]
fn the_samples_are_sound() {
    for sample in SAMPLES {
        assert_stable(&crate::read_one(sample));
    }
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn a_damaged_file_is_read_soundly(text in damaged_sample()) {
        assert_sound(text.as_bytes());
    }

    #[test]
    fn any_bytes_are_read_soundly(bytes in vec(any::<u8>(), 0..60)) {
        assert_sound(&bytes);
    }
}

proptest! {
    #![proptest_config(config(100_000))]

    #[test]
    #[ignore = "takes minutes"]
    fn deep_damage_is_read_soundly(text in damaged_sample()) {
        assert_sound(text.as_bytes());
    }
}
