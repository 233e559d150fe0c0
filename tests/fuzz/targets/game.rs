//! Variant names, options, positions and moves.
//!
//! The input is a variant's name, the lines that build a game, a blank line, and a call on each line.

#![no_main]

use boardhouse::{Dice, Game, GameBuilder, Result, Seat};
use boardhouse_fuzz::{Choices, use_game};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (head, calls) = input.split_once("\n\n").unwrap_or((input, ""));
    let (variant, choices) = head.split_once('\n').unwrap_or((head, ""));
    let builder = choices.lines().fold(Game::builder(variant).seed(0), choose);
    let Ok(mut game) = builder.build() else { return };
    for line in calls.lines() {
        let before = game.to_bytes();
        if call(&mut game, line).is_err() {
            assert_eq!(game.to_bytes(), before);
        }
    }
    use_game(game, &mut Choices::new(input));
});

fn choose(builder: GameBuilder, line: &str) -> GameBuilder {
    match line.split_once(' ').unwrap_or((line, "")) {
        ("position", text) => builder.position(text),
        ("earlier", texts) => builder.earlier_positions(texts.split('|').map(Into::into).collect()),
        ("manual", _) => builder.dice(Dice::Manual),
        (name, value) => builder.option(name, value),
    }
}

fn call(game: &mut Game, line: &str) -> Result<()> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let digits: Vec<_> = rest.bytes().map(|byte| byte.wrapping_sub(b'0')).collect();
    let seat = Seat::BOTH[usize::from(digits.first() == Some(&1))];
    match word {
        "step" => game.step(rest.parse().or_else(|_| game.text_to_action(rest).map(i64::from))?),
        "roll" => game.roll(&digits),
        "undo" => game.undo(),
        "resign" => game.resign(seat, digits.get(1).copied()),
        "time" => game.time_out(seat),
        "claim" => game.claim_draw(),
        "agree" => game.agree_draw(),
        _ => game.play(line),
    }
}
