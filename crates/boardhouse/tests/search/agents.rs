//! The built-in agents, over the whole catalog.

use boardhouse::search::{Agent, Solver};
use boardhouse::{Batch, Error, Game, interruptible, variants};

const SMALL: [&str; 4] = ["random", "mcts:simulations=3", "alphabeta:nodes=150", "bot:level=2"];

fn agent(text: &str) -> Agent {
    text.parse::<Agent>().unwrap().with_seed(0)
}

fn at(variant: &str, position: &str) -> Game {
    Game::builder(variant).position(position).seed(0).build().unwrap()
}

#[test]
fn every_agent_chooses_a_listed_move_in_every_variant_also_in_mid_move() {
    for variant in variants() {
        for text in SMALL {
            let (mut player, mut walker) = (agent(text), agent("random"));
            let mut batch = Batch::builder(variant.id(), 1).seed(0).build().unwrap();
            for step in 0..60 {
                let game = batch.game(0).unwrap();
                if step % 15 == 0 || game.is_mid_move() && step % 3 == 0 {
                    let chosen = player.choose(&game).unwrap();
                    assert!(game.legal_moves().contains(&chosen), "{text}: {chosen} in {game:?}");
                }
                batch.step(&walker.actions(&batch, None).unwrap(), None).unwrap();
            }
        }
    }
}

#[test]
fn a_seed_fixes_the_choices_and_a_clone_goes_on_alike() {
    let game = Game::new("kalah").unwrap();
    let choices = |mut agent: Agent| (0..20).map(|_| agent.choose(&game).unwrap()).collect();
    for text in ["random", "mcts:simulations=10", "bot:level=1"] {
        let first: Vec<_> = choices(agent(text));
        assert_eq!(first, choices(agent(text)));
        assert_ne!(first, choices(agent(text).with_seed(1)));
        let mut used = agent(text);
        used.choose(&game).unwrap();
        assert_eq!(first[1..], choices(used.clone())[..19]);
    }
}

#[test]
fn a_batch_gets_the_same_actions_on_any_number_of_threads() {
    let rows: Vec<_> = (0..12).map(|row| row % 4 != 0).collect();
    for text in SMALL {
        let actions = |threads, rows| {
            let batch = Batch::builder("kalah", 12).seed(3).opening_moves(5).threads(threads);
            agent(text).actions(&batch.build().unwrap(), rows).unwrap()
        };
        let all = actions(1, None);
        assert_eq!(all, actions(3, None));
        let some = all.iter().zip(&rows).map(|(&action, &wanted)| if wanted { action } else { 0 });
        assert_eq!(actions(2, Some(&rows)), some.collect::<Vec<_>>());
    }
}

#[test]
fn searches_keep_the_solved_result_through_extra_turns_for_either_seat() {
    // The result for the mover after a move, whoever is then to act.
    let result_of = |game: &Game, text: &str| {
        let (mover, mut next) = (game.seat().unwrap(), game.clone());
        next.play(text).unwrap();
        match next.outcome() {
            Some(outcome) => outcome.returns()[mover].signum(),
            None => {
                Solver::default().solve(&next).unwrap().signum()
                    * if next.seat() == Some(mover) { 1 } else { -1 }
            }
        }
    };
    let batch = Batch::builder("kalah", 60).option("pits", 3).option("seeds_per_pit", 2);
    let mut decisive = [0; 2];
    for opening_moves in [2, 3, 4] {
        let batch = batch.clone().opening_moves(opening_moves).seed(0).build().unwrap();
        for game in (0..batch.size()).map(|row| batch.game(row).unwrap()) {
            let best = Solver::default().solve(&game).unwrap().signum();
            if game.legal_moves().iter().all(|text| result_of(&game, text) == best) {
                continue;
            }
            decisive[game.seat().unwrap()] += 1;
            for text in ["alphabeta:depth=40", "mcts:simulations=5000"] {
                let chosen = agent(text).choose(&game).unwrap();
                assert_eq!(result_of(&game, &chosen), best, "{text} at {}", game.position());
            }
        }
    }
    assert!(decisive.iter().all(|&count| count >= 10), "{decisive:?}");
}

#[test]
fn mcts_finds_morphys_mate_in_two() {
    let game = at("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    assert_eq!(agent("mcts:simulations=1500").choose(&game).unwrap(), "a1a6");
}

#[test]
fn alphabeta_sees_a_recapture_beyond_its_depth() {
    let game = at("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1");
    assert_ne!(agent("alphabeta:depth=1").choose(&game).unwrap(), "d1d5");
}

#[test]
fn alphabeta_repeats_a_position_for_the_third_time_when_it_is_losing() {
    let mut game = at("chess", "7k/8/8/8/8/8/q7/6NK b - - 0 1");
    for text in ["a2a3", "g1f3", "a3a2", "f3g1", "a2a3", "g1f3", "a3a2"] {
        game.play(text).unwrap();
    }
    assert_eq!(agent("alphabeta:depth=2").choose(&game).unwrap(), "f3g1");
}

#[test]
fn an_endless_search_can_be_stopped_and_then_nothing_has_changed() {
    let game = Game::new("chess").unwrap();
    for text in ["alphabeta:depth=64", "mcts:simulations=1000000000"] {
        let (mut player, mut asked) = (agent(text), 0);
        let after_a_while = || {
            asked += 1;
            asked > 3
        };
        assert_eq!(interruptible(after_a_while, || player.choose(&game)), Err(Error::Interrupted));
        for threads in [1, 2] {
            let batch = Batch::builder("chess", 3).threads(threads).build().unwrap();
            assert_eq!(
                interruptible(|| true, || player.actions(&batch, None)),
                Err(Error::Interrupted)
            );
        }
        assert_eq!(player.seed(), 0);
    }
}

#[test]
fn the_smallest_limits_still_give_a_move() {
    let game = Game::new("chess").unwrap();
    for text in ["alphabeta:nodes=1", "alphabeta:seconds=0.001", "mcts:seconds=0.001"] {
        assert!(game.legal_moves().contains(&agent(text).choose(&game).unwrap()));
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let game = at("chess", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1");
    assert!(matches!(agent("random").choose(&game), Err(Error::GameOver(_))));
}

#[test]
fn an_agent_is_read_as_people_type_it_and_written_back() {
    let read: Agent = " MCTS : Simulations = 50, seed=7, ".parse().unwrap();
    assert_eq!((read.to_string().as_str(), read.seed()), ("mcts:simulations=50", 7));
    for (text, cause) in [
        ("minimax", "the agents are random, mcts"),
        ("mcts:depth=3", "its options are simulations, seconds, exploration, seed"),
        ("mcts:simulations=0", "a whole number from 1 to"),
        ("mcts:seconds=nan", "a number from 0.001 to"),
        ("mcts:1000", "write it like"),
        ("alphabeta:depth=3,depth=4", "two values"),
        ("alphabeta:depth=99999999999999999999", "from 1 to 64"),
        ("bot:level=9", "from 1 to 8"),
    ] {
        let refusal = text.parse::<Agent>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}
