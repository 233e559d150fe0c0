//! What holds for every variant, through the public interface.

use boardhouse::{Batch, Error, Game, variant, variants};
use proptest::prelude::{ProptestConfig, any, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

#[test]
fn names_ignore_case_and_underscores_and_include_aliases() {
    for (name, id) in [
        (" Draughts_English", "draughts-english"),
        ("checkers", "draughts-english"),
        ("draughts-playtive-322143", "draughts-english"),
        ("KALAH", "mancala-kalah"),
        ("oware", "mancala-oware"),
    ] {
        assert_eq!(variant(name).unwrap().id(), id);
    }
}

#[test]
fn a_bare_family_lists_its_variants_with_their_differences() {
    for family in ["draughts", "mancala"] {
        let Err(Error::Variant(message)) = variant(family) else { panic!("{family} was accepted") };
        for known in variants() {
            let line = format!("{}: {}", known.id(), known.summary());
            assert_eq!(message.contains(&line), known.family() == family, "{message}");
        }
    }
}

/// Replaces part of `text` by `patch`, at a place that `choice` picks.
fn damaged(text: &str, choice: usize, patch: &str) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    let start = choice % (characters.len() + 1);
    let end = (start + choice / 1000 % 3).min(characters.len());
    characters.splice(start..end, patch.chars());
    characters.into_iter().collect()
}

fn play_randomly(game: &mut Game, choices: &[usize]) {
    for choice in choices {
        let moves = game.legal_moves();
        if !moves.is_empty() {
            game.play(&moves[choice % moves.len()]).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_text_is_refused_or_can_be_played_on(
        choices in any::<[usize; 12]>(),
        patch in "[0-9a-hKkWB,:/x é-]{0,3}",
    ) {
        let id = variants()[choices[0] % variants().len()].id();
        let mut game = Game::builder(id).seed(choices[1] as u64).build().unwrap();
        play_randomly(&mut game, &choices);

        let position = damaged(&game.position(), choices[2], &patch);
        if let Ok(mut accepted) = Game::builder(id).position(&position).seed(0).build() {
            play_randomly(&mut accepted, &choices);
        }
        let saved = String::from_utf8(game.to_bytes()).unwrap();
        if let Ok(mut accepted) = Game::from_bytes(damaged(&saved, choices[3], &patch).as_bytes()) {
            play_randomly(&mut accepted, &choices);
        }
        if let Some(text) = game.legal_moves().first()
            && game.play(&damaged(text, choices[4], &patch)).is_err()
        {
            prop_assert_eq!(game.to_bytes(), saved.as_bytes());
        }
    }

    #[test]
    fn a_damaged_batch_is_refused_or_can_be_stepped(
        choices in any::<[usize; 2]>(),
        patch in "[0-9,-]{0,2}",
    ) {
        let id = variants()[choices[0] % variants().len()].id();
        let builder = Batch::builder(id, 2).seed(0).history(2).max_steps(3).opening_moves(2);
        let saved = String::from_utf8(builder.build().unwrap().to_bytes().unwrap()).unwrap();
        if let Ok(mut batch) = Batch::from_bytes(damaged(&saved, choices[1], &patch).as_bytes()) {
            let actions = batch.random_actions();
            prop_assert_eq!(batch.step(&actions, None).unwrap().seat.len(), 2);
        }
    }
}
