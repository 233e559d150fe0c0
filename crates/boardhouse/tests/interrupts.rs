//! Long calls ask whether to stop all along their way, and leave things usable when told to.

use boardhouse::binding::{self, Change, Stop};
use boardhouse::records::{ReadOptions, Record};
use boardhouse::search::Agent;
use boardhouse::{Batch, Error, Game, Result};

/// Interrupts a call at its first question, at its last and halfway, and says how many it asks.
fn questions<T>(call: impl Fn(Stop<'_>) -> Result<T>) -> usize {
    let mut total = 0;
    let mut never = || {
        total += 1;
        false
    };
    assert!(call(&mut never).is_ok());
    for answered in [0, total / 2, total - 1] {
        let mut answers = 0..answered;
        assert_eq!(call(&mut || answers.next().is_none()).err(), Some(Error::Interrupted));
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
            let asked =
                questions(|stop| binding::change(&mut batch.clone(), change, stop).map(drop));
            assert!(asked >= 100, "{change:?}");
        }
        assert!(questions(|stop| binding::move_observations(&batch, stop)) >= 100);
        assert!(questions(|stop| game.perft_until(3, stop)) as u64 >= game.perft(2).unwrap());
        let agent: Agent = "alphabeta:nodes=400,seed=0".parse().unwrap();
        assert!(questions(|stop| agent.clone().choose_until(&game, stop)) >= 100);
    }
}

#[test]
fn an_interrupted_step_leaves_each_row_before_or_after_its_action() {
    for threads in [1, 2] {
        let mut before = batch("chess", 2000, threads);
        let actions = before.random_actions();
        before.observe().unwrap();
        let (mut cut, mut answers) = (before.clone(), 0..2);
        let step = Change::Step { actions: &actions, rows: None };
        // Were the caller's thread slow to start, the other could finish alone.
        let result = binding::change(&mut cut, step, &mut || answers.next().is_none()).err();
        assert!(result == Some(Error::Interrupted) || threads > 1);

        let moves = |batch: &Batch, row| batch.game(row).unwrap().moves();
        let reached: Vec<_> =
            (0..2000).map(|row| moves(&cut, row) != moves(&before, row)).collect();
        assert!(reached.contains(&true) && reached.contains(&false) == result.is_some());
        before.step(&actions, Some(&reached)).unwrap();
        assert!(cut.observe() == before.observe() && cut.to_bytes() == before.to_bytes());
    }
}

#[test]
fn the_json_of_a_batch_is_written_and_read_in_pieces() {
    let saved = batch("kalah", 1, 1).to_bytes();
    let padded = [&saved[..], &[b' '; 1 << 20]].concat();
    assert!(questions(|stop| binding::restore_batch(&padded, stop)) >= 16);
    let damaged = [&padded[..], b"?"].concat();
    assert_eq!(binding::restore_batch(&damaged, &mut || true).err(), Some(Error::Interrupted));

    let positions = vec![Game::new("kalah").unwrap().position(); 40_000];
    let large = Batch::builder("kalah", 1).positions(positions).build().unwrap();
    assert!(questions(|stop| binding::save_batch(&large, stop)) >= 16);
}

#[test]
fn a_records_variations_are_replayed_between_questions() {
    let text = format!("[GameType \"40\"]\n\n1. 32-28 {}*", "(1. 33-28) ".repeat(400));
    let record: Record = ReadOptions::new().read(text.as_bytes(), "").next().unwrap().unwrap();
    assert!(questions(|stop| binding::record_text(&record, stop)) >= 100);
    assert!(questions(|stop| binding::annotated_moves(&record, stop)) >= 100);
    assert!(questions(|stop| binding::save_record(&record, stop)) >= 100);
    assert!(questions(|stop| binding::restore_record(&record.to_bytes().unwrap(), stop)) >= 100);
}
