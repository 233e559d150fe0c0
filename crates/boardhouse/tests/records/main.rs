//! Records through the public crate. The Python tests have the formats in detail, and the oracles.

mod damage;
mod round_trip;

use boardhouse::records::{ReadOptions, Record, RecordError};
use boardhouse::{Game, GameBuilder};
use boardhouse_core::Random;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() }
}

fn read(bytes: &[u8]) -> Vec<Result<Record, RecordError>> {
    ReadOptions::new().read(bytes, "test").collect()
}

fn read_one(text: &str) -> Record {
    match <[_; 1]>::try_from(read(text.as_bytes())) {
        Ok([Ok(record)]) => record,
        other => panic!("{text}\ngives {other:?}"),
    }
}

fn random_game(builder: GameBuilder, seed: u64, plies: usize) -> Game {
    let (mut game, mut random) = (builder.seed(seed).build().unwrap(), Random::branch(seed, 1));
    for _ in 0..plies {
        let moves = game.legal_moves();
        if !moves.is_empty() {
            game.play(&moves[random.below(moves.len())]).unwrap();
        }
    }
    game
}

/// Asserts that a record's text reads back as the same game, and is then written alike.
fn assert_stable(record: &Record) {
    let text = record.to_string();
    let copy = read_one(&text);
    let essence = |record: &Record| {
        let game = record.replay();
        (game.position(), game.outcome(), record.returns(), record.annotated_moves())
    };
    assert_eq!(essence(&copy), essence(record), "{text}");
    assert_eq!(copy.to_string(), text);
}

#[test]
fn a_filter_also_holds_for_what_threads_have_read_ahead() {
    let game = |round| format!("[Round \"{round}\"]\n\n1. e4 e5 *\n\n");
    let text: String = (0..4000).map(game).collect();
    let options = ReadOptions::new().threads(2).unwrap().never_waits(true);
    let mut records = options.read(text.as_bytes(), "test");
    assert_eq!(records.nth(2000).unwrap().unwrap().tag("Round"), Some("2000"));
    let kept = records.filter_by_tags(|tags| tags.get("round").unwrap().ends_with('0'));
    let rounds: Vec<i32> =
        kept.map(|it| it.unwrap().tag("Round").unwrap().parse().unwrap()).collect();
    assert_eq!(rounds, Vec::from_iter((2010..4000).step_by(10)));
}
