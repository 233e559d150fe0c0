//! What the fuzzers do with whatever a parser has accepted: they use it as a program would.

use std::hash::{DefaultHasher, Hash, Hasher};

use boardhouse::records::{ReadOptions, Record, RecordError, training_batches};
use boardhouse::search::{Agent, Solver};
use boardhouse::{Batch, Game, Seat};

/// Choices that follow from the input alone, so that a finding can be repeated.
#[derive(Debug)]
pub struct Choices(DefaultHasher);

impl Choices {
    /// The choices for this input.
    pub fn new(input: impl Hash) -> Choices {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        Choices(hasher)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        self.0.write_u8(0);
        items.get((self.0.finish() as usize).checked_rem(items.len())?)
    }
}

/// Rolls, plays a move or takes an action, unless the game is over.
pub fn advance(game: &mut Game, choices: &mut Choices) {
    if let Some(roll) = choices.pick(&game.possible_rolls()) {
        game.roll(&roll.dice).unwrap();
    } else if game.is_over() {
        assert!(game.legal_moves().is_empty() && game.legal_actions().is_empty());
    } else if choices.pick(&[true, false]) == Some(&true) {
        game.play(choices.pick(&game.legal_moves()).unwrap()).unwrap();
    } else {
        let action = *choices.pick(&game.legal_actions()).unwrap();
        assert_eq!(game.text_to_action(&game.action_to_text(action).unwrap()).unwrap(), action);
        game.step(action).unwrap();
    }
}

/// Looks at a game in every way, plays on, and takes that back.
pub fn use_game(mut game: Game, choices: &mut Choices) {
    look_at(&game);
    search(&game, choices);
    let (position, actions) = (game.position(), game.legal_actions());
    let mut calls = 0;
    while calls < 6 && !game.is_over() {
        advance(&mut game, choices);
        calls += 1;
    }
    store(&game);
    (0..calls).for_each(|_| game.undo().unwrap());
    assert_eq!((game.position(), game.legal_actions()), (position, actions));
    if game.undo().is_ok() {
        advance(&mut game, choices);
        store(&game);
    }
}

fn look_at(game: &Game) {
    let high = game.spec().observation_high();
    for seat in Seat::BOTH {
        assert!(game.observation(Some(seat)).iter().zip(&high).all(|(entry, high)| entry <= high));
        let _ = (game.diagram(seat), game.value_at_risk(seat));
    }
    let moves = game.describe_moves(None).unwrap();
    assert_eq!(game.move_observations().len(), moves.len() * high.len());
    let _ = (game.svg(), game.action_mask(), game.claimable_draw());
    let _ = (game.describe_moves(Some("san")), game.position_in("gnu"));
}

fn search(game: &Game, choices: &mut Choices) {
    let names = ["random", "mcts:simulations=1", "alphabeta:nodes=20", "td"];
    let agent: Agent = choices.pick(&names).unwrap().parse().unwrap();
    if let Ok(chosen) = agent.with_seed(0).choose(game) {
        game.clone().play(&chosen).unwrap();
    }
    let _ = Solver::default().nodes(20).megabytes(0).solve(game);
}

/// Writes a game in each of its forms, and reads them back.
fn store(game: &Game) {
    let saved = game.to_bytes();
    assert_eq!(Game::from_bytes(&saved).unwrap().to_bytes(), saved);

    let mut builder = Game::builder(game.spec().variant().id()).seed(0);
    for (name, value) in game.spec().options() {
        builder = builder.option(name, value);
    }
    builder.position(&game.position()).build().unwrap();

    if let Ok(record) = game.record(&[]) {
        // A match file shows the choice not to double only by the dice that follow it.
        let shown = |moves: Vec<String>| moves.into_iter().filter(|text| text != "roll");
        assert!(shown(record.moves()).eq(shown(game.moves())), "{record}");
    }
}

/// Reads all of a record, writes it in each of its forms, and plays on from its end.
pub fn use_record(record: Record, choices: &mut Choices) {
    let _ = (record.players(), record.comment(), record.returns());
    for annotated in record.annotated_moves().unwrap() {
        annotated.clock();
    }
    let text = record.to_string();
    let reread = ReadOptions::new().read(text.as_bytes(), "copy").next().unwrap().unwrap();
    let essence = |it: &Record| (it.moves().len(), it.replay().board(), it.result());
    assert_eq!(essence(&reread), essence(&record), "{text}");
    // PDN does not say by which of its routes a capture went.
    assert!(record.extension() == "pdn" || reread.moves() == record.moves(), "{text}");
    let restored = Record::from_bytes(&record.to_bytes().unwrap()).unwrap();
    assert_eq!((restored.tags(), restored.moves()), (record.tags(), record.moves()));
    use_game(record.replay(), choices);
    for batch in training_batches([Ok::<_, RecordError>(record)], 16).unwrap() {
        batch.unwrap();
    }
}

/// Steps a batch in every way, saves it, and plays on from one of its games.
pub fn use_batch(mut batch: Batch, choices: &mut Choices) {
    batch.observe().unwrap();
    let _ = batch.final_game(0);
    use_game(batch.game(batch.size() - 1).unwrap(), choices);
    let actions = batch.random_actions();
    batch.step(&actions, None).unwrap();
    batch.move_observations().unwrap();
    batch.play_listed(&vec![0; batch.size()]).unwrap();
    let _ = batch.step(&actions, None);
    let saved = batch.to_bytes().unwrap();
    assert_eq!(Batch::from_bytes(&saved).unwrap().to_bytes().unwrap(), saved);
    batch.reset(None).unwrap();
}
