//! Kalah's published margins, within the default budget.

use boardhouse::search::Solver;
use boardhouse::{Error, Game};

fn kalah(pits: u32, seeds: u32, empty_capture: bool) -> Game {
    let builder = Game::builder("kalah").option("pits", pits).option("seeds_per_pit", seeds);
    builder.option("empty_capture", empty_capture).build().unwrap()
}

/// Irving, Donkers and Uiterwijk, "Solving Kalah", ICGA Journal 23(3), 2000. Kalah(6,3) is
/// in the Python tests, which run an optimised build.
#[test]
fn kalah_with_empty_capture_has_irvings_margins() {
    for (pits, seeds, margin) in [(4, 3, 8), (5, 3, 8), (6, 1, 2), (6, 2, 10)] {
        assert_eq!(
            Solver::default().solve(&kalah(pits, seeds, true)),
            Ok(margin),
            "Kalah({pits},{seeds})"
        );
    }
}

/// <https://github.com/jakesellison/kalah>
#[test]
fn kalah_4_3_without_empty_capture_is_won_by_six() {
    assert_eq!(Solver::default().solve(&kalah(4, 3, false)), Ok(6));
}

/// Computed by Mark Rawlings. The margin with empty capture is in the Python tests.
#[test]
#[ignore = "takes most of a minute"]
fn deep_kalah_6_4_without_empty_capture_is_won_by_eight() {
    assert_eq!(Solver::default().solve(&kalah(6, 4, false)), Ok(8));
}

#[test]
fn the_margin_is_that_of_the_seat_to_act_and_counts_the_stores() {
    // Seat 1's only move empties its side, so the stores end 7 + 2 against 1 + 1.
    let game = Game::builder("kalah").position("2,0,0/7/0,0,1/1 1").build().unwrap();
    assert_eq!(Solver::default().solve(&game), Ok(-7));
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_cause() {
    for variant in ["chess", "oware"] {
        let refusal = Solver::default().solve(&Game::new(variant).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("cannot be solved"), "{refusal}");
    }
    let mut over = kalah(1, 1, false);
    over.play("1").unwrap();
    assert!(matches!(Solver::default().solve(&over), Err(Error::GameOver(_))));
    let within_1000 = Solver::default().nodes(1000).solve(&kalah(6, 4, false));
    assert!(matches!(within_1000, Err(Error::Limit(_))));
}
