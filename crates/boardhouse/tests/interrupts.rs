//! Long calls ask whether to stop all along their way, and leave things usable when told to.

use boardhouse::records::{ReadOptions, Record};
use boardhouse::search::Agent;
use boardhouse::{Batch, Change, Error, Game, Result, interruptible};

/// Interrupts a call at its first question, at its last and halfway, and says how many it asks.
fn questions<T>(call: impl Fn() -> Result<T>) -> usize {
    let mut total = 0;
    let never = || {
        total += 1;
        false
    };
    assert!(interruptible(never, &call).is_ok());
    for answered in [0, total / 2, total - 1] {
        let mut answers = 0..answered;
        assert_eq!(
            interruptible(|| answers.next().is_none(), &call).err(),
            Some(Error::Interrupted)
        );
    }
    total
}

fn batch(variant: &str, size: usize, threads: usize) -> Batch {
    Batch::builder(variant, size).seed(0).threads(threads).opening_moves(4).build().unwrap()
}

#[test]
fn where_positions_can_be_slow_only_a_few_pass_between_questions() {
    for variant in ["draughts-frisian", "draughts-turkish"] {
        let (batch, game) = (batch(variant, 400, 1), Game::new(variant).unwrap());
        let (actions, places) = (batch.clone().random_actions(), vec![0; 400]);
        for change in [
            Change::Reset { rows: None },
            Change::Reseed { seed: 1 },
            Change::Step { actions: &actions, rows: None },
            Change::PlayListed { places: &places },
        ] {
            let asked = questions(|| batch.clone().change(change).map(drop));
            assert!(asked >= 100, "{change:?}");
        }
        assert!(questions(|| batch.move_observations()) >= 100);
        assert!(questions(|| game.perft(3)) as u64 >= game.perft(2).unwrap());
        let agent: Agent = "alphabeta:nodes=400,seed=0".parse().unwrap();
        assert!(questions(|| agent.clone().choose(&game)) >= 100);
    }
}

#[test]
fn an_interrupted_step_leaves_each_row_before_or_after_its_action() {
    for threads in [1, 2] {
        let mut before = batch("chess", 2000, threads);
        let actions = before.random_actions();
        before.observe().unwrap();
        let moves = |batch: &Batch, row| batch.game(row).unwrap().moves();
        // Were the caller's thread slow to start, the other could finish alone, so it may take
        // several tries to cut a step short.
        let try_to_cut = || {
            let (mut cut, mut answers) = (before.clone(), 0..2);
            let step = || cut.step(&actions, None).map(drop);
            let result = interruptible(|| answers.next().is_none(), step);
            let reached: Vec<_> =
                (0..2000).map(|row| moves(&cut, row) != moves(&before, row)).collect();
            assert!(reached.contains(&true));
            reached.contains(&false).then_some((result, cut, reached))
        };
        let (result, mut cut, reached) = (0..100).find_map(|_| try_to_cut()).unwrap();
        assert_eq!(result, Err(Error::Interrupted));
        before.step(&actions, Some(&reached)).unwrap();
        assert!(cut.observe() == before.observe() && cut.to_bytes() == before.to_bytes());
    }
}

#[test]
fn a_call_that_cannot_fail_runs_to_its_end_and_an_outer_stop_reaches_inner_work() {
    let game = Game::new("chess").unwrap();
    assert_eq!(interruptible(|| true, || Ok(game.to_bytes())), Ok(game.to_bytes()));
    assert_eq!(
        interruptible(|| true, || interruptible(|| false, || game.perft(4))),
        Err(Error::Interrupted)
    );
    assert_eq!(game.perft(2), Ok(400));
}

#[test]
fn the_json_of_a_batch_is_written_and_read_in_pieces() {
    let saved = batch("kalah", 1, 1).to_bytes().unwrap();
    let padded = [&saved[..], &[b' '; 1 << 20]].concat();
    assert!(questions(|| Batch::from_bytes(&padded)) >= 16);
    let damaged = [&padded[..], b"?"].concat();
    assert_eq!(
        interruptible(|| true, || Batch::from_bytes(&damaged)).err(),
        Some(Error::Interrupted)
    );

    let positions = vec![Game::new("kalah").unwrap().position(); 40_000];
    let large = Batch::builder("kalah", 1).positions(positions).build().unwrap();
    assert!(questions(|| large.to_bytes()) >= 16);
}

#[test]
fn a_records_variations_are_replayed_between_questions() {
    let text = format!("[GameType \"40\"]\n\n1. 32-28 {}*", "(1. 33-28) ".repeat(400));
    let record: Record = ReadOptions::new().read(text.as_bytes(), "").next().unwrap().unwrap();
    assert!(questions(|| record.try_text()) >= 100);
    assert!(questions(|| record.annotated_moves()) >= 100);
    assert!(questions(|| record.to_bytes()) >= 100);
    let saved = record.to_bytes().unwrap();
    assert!(questions(|| Record::from_bytes(&saved)) >= 100);
}
