//! An agent that boardhouse does not know plays wherever its own do.

use boardhouse::search::{Agent, Arena, Limits, Strategy, Versus};
use boardhouse::{Batch, Error, Game, Result, Seat};

/// Plays mancala for the fullest store after one move.
struct Greedy;

impl Strategy for Greedy {
    fn choose(&mut self, game: &Game, _: &Limits, _seed: u64) -> Result<String> {
        let (store, length) = (game.spec().num_actions(), game.spec().observation_shape()[0]);
        let after = game.move_observations();
        let stores = after.chunks(length).map(|seen| (seen[store], seen[length - 1]));
        Ok(stores.zip(game.legal_moves()).max().unwrap().1)
    }
}

fn greedy() -> Agent {
    Agent::custom("greedy", |spec| match spec.variant().family() {
        "mancala" => Ok(Greedy),
        _ => Err(Error::Argument("greedy plays only mancala".into())),
    })
}

#[test]
fn it_beats_random_play_in_the_arena_and_is_refused_for_another_family() {
    let random = Agent::new("random", &[]).unwrap();
    let arena = |variant| Arena::new(Game::builder(variant)).games(100).seed(0);
    assert!(arena("kalah").run(&greedy(), &random).unwrap().score_interval.0 > 0.7);
    let refusal = arena("chess").run(&greedy(), &random).unwrap_err();
    assert_eq!(refusal.to_string(), "greedy plays only mancala");
}

#[test]
fn as_a_batchs_opponent_it_beats_a_learner_that_plays_the_first_legal_action() {
    let batch = Batch::builder("kalah", 16).opening_moves(2).seed(0).build().unwrap();
    let mut versus = Versus::new(batch, greedy(), &Seat::BOTH).unwrap();
    let mut step = versus.observe().unwrap().clone();
    let mut returns = Vec::new();
    while returns.len() < 100 {
        let seats = step.seat.clone();
        assert!(seats.contains(&0) && seats.contains(&1));
        let first_legal = |mask: &[bool]| mask.iter().position(|&legal| legal).unwrap() as i64;
        let actions: Vec<_> = step.action_mask.chunks(6).map(first_legal).collect();
        step = versus.step(&actions, None).unwrap().clone();
        for row in step.endings.iter().map(|ending| ending.row) {
            let outcome = versus.batch().final_game(row).unwrap().unwrap().outcome().unwrap();
            assert_eq!(step.rewards[row], outcome.returns().map(|points| points as f32));
            returns.push(step.rewards[row][seats[row] as usize]);
        }
    }
    assert!(returns.iter().sum::<f32>() < -0.5 * returns.len() as f32, "{returns:?}");
}

#[test]
fn its_strategy_lives_from_move_to_move_and_sees_no_future_dice() {
    struct Cheat {
        moves_made: usize,
    }
    impl Strategy for Cheat {
        fn choose(&mut self, game: &Game, _: &Limits, _seed: u64) -> Result<String> {
            let (mut ahead, chosen) = (game.clone(), game.legal_moves().remove(0));
            ahead.play(&chosen)?;
            self.moves_made += 1;
            match (ahead.needs_roll(), self.moves_made) {
                (true, ..=2) => Ok(chosen),
                (hidden, count) => Err(Error::State(format!("{hidden} {count}"))),
            }
        }
    }
    let mut agent = Agent::custom("cheat", |_| Ok(Cheat { moves_made: 0 }));
    let batch = Batch::builder("backgammon", 1).option("cube", false).build().unwrap();
    assert!(agent.actions(&batch, None).is_ok() && agent.actions(&batch, None).is_ok());
    assert_eq!(agent.actions(&batch, None), Err(Error::State("true 3".into())));
    assert!(agent.clone().actions(&batch, None).is_ok());
}
