//! What only callers in Rust can get wrong about a guided search.

use boardhouse::search::{Leaves, Search};
use boardhouse::{Batch, Error, Result};

fn answer_zeros(leaves: &mut Leaves<'_>) -> Result<()> {
    leaves.answer(&vec![0.0; leaves.count() * 6], &vec![0.0; leaves.count()])
}

#[test]
fn leaves_are_answered_exactly_once_and_in_full() {
    let batch = Batch::builder("kalah", 3).build().unwrap();
    let mut search = Search::new("puct", &[("seed", "0")]).unwrap();
    let mut refusal = |evaluate: fn(&mut Leaves<'_>) -> Result<()>| {
        search.run(&batch, None, evaluate).unwrap_err().to_string()
    };
    assert!(refusal(|_| Ok(())).contains("without answering"));
    assert!(refusal(|leaves| leaves.answer(&[0.0; 6], &[0.0])).contains("need 3 x 6 logits"));
    assert!(refusal(|leaves| answer_zeros(leaves).and(answer_zeros(leaves))).contains("already"));
    assert_eq!(search.seed(), 0);
    assert_eq!(search.run(&batch, None, answer_zeros).unwrap().actions.len(), 3);
}

#[test]
fn the_callers_own_error_comes_back() {
    let batch = Batch::builder("kalah", 1).build().unwrap();
    let fail = |_: &mut Leaves<'_>| Err::<(), Box<dyn std::error::Error>>("no device".into());
    let error = Search::new("gumbel", &[]).unwrap().run(&batch, None, fail).unwrap_err();
    assert_eq!((error.to_string().as_str(), error.is::<Error>()), ("no device", false));
}
