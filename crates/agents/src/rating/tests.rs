use boardhouse_core::{Random, Seat};

use super::fit::Estimate;
use super::{ELO, Evidence, Fit, Played, Tally, expected_score};

/// Games that all differ.
fn played(returns: &[i32]) -> Vec<Played> {
    let played = |(index, &points): (usize, &i32)| Played {
        first_seat: Seat::BOTH[index % 2],
        points,
        fingerprint: Random::new(index as u64).next_u64(),
        forfeit: None,
        usage: None,
    };
    returns.iter().enumerate().map(played).collect()
}

fn tally(returns: &[i32]) -> Tally {
    super::tally(&played(returns))
}

/// The ratings, and the players whose mean is their zero.
fn rate(players: usize, results: &[([usize; 2], Vec<i32>)]) -> (Vec<Estimate>, Vec<usize>) {
    let evidence: Vec<_> = results.iter().map(|(_, it)| Evidence::of(&played(it))).collect();
    let matches: Vec<_> = results.iter().map(|it| it.0).zip(&evidence).collect();
    let fit = Fit::new(players, &matches);
    let zero = fit.main_group();
    ((0..players).map(|player| fit.estimate(player, &zero)).collect(), zero)
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let result = tally(&[1, 0, 4, 0]);
    assert_eq!((result.wins, result.draws, result.losses), (2, 2, 0));
    assert_eq!((result.score, result.score_by_seat), (0.75, [1.0, 0.5]));
    assert_eq!((result.elo.round(), result.mean_return), (191.0, 1.25));
}

#[test]
fn a_sweep_is_bounded_only_by_the_score_that_gives_it_one_time_in_twenty() {
    let result = tally(&[1; 20]);
    assert_eq!((result.elo, result.elo_interval.1), (f64::INFINITY, f64::INFINITY));
    assert!((result.score_interval.0.powi(20) - 0.05).abs() < 1e-4);
    assert_eq!(result.score_interval.1, 1.0);
}

#[test]
fn in_a_chain_of_sweeps_the_middle_player_is_zero() {
    let results = [[0, 1], [0, 2], [1, 2]].map(|players| (players, vec![1; 20]));
    let (ratings, zero) = rate(3, &results);
    assert_eq!((zero, ratings[0].0, ratings[2].0), (vec![1], f64::INFINITY, f64::NEG_INFINITY));
    let alone = tally(&[1; 20]).elo_interval.0;
    assert!((ratings[0].1.0 - alone).abs() < 1.0 && (ratings[2].1.1 + alone).abs() < 1.0);
}

/// How games come about, given the expected score.
#[derive(Clone, Copy, Debug)]
enum Games {
    Decisive,
    /// Two in three games between equals are drawn.
    Drawish,
    /// In half of the pairs between equals, the opening gives one game to each.
    OpeningDecides,
}

impl Games {
    fn play(self, lead: f64, games: usize, random: &mut Random) -> Vec<i32> {
        let score = expected_score(lead / ELO);
        let mut chance = |it: f64| (random.below(1 << 30) as f64) < it * f64::from(1 << 30);
        let level = match self {
            Games::Decisive => 0.0,
            Games::Drawish => 4.0 / 3.0 * score.min(1.0 - score),
            Games::OpeningDecides => 2.0 * score * (1.0 - score),
        };
        let rest = (score - level / 2.0) / (1.0 - level);
        let mut pair = || match self {
            Games::OpeningDecides if chance(level) => [1, -1],
            Games::Drawish => {
                [(); 2].map(|()| if chance(level) { 0 } else { 2 * i32::from(chance(rest)) - 1 })
            }
            _ => [(); 2].map(|()| 2 * i32::from(chance(rest)) - 1),
        };
        (0..games / 2).flat_map(|_| pair()).collect()
    }
}

const KINDS: [Games; 3] = [Games::Decisive, Games::Drawish, Games::OpeningDecides];

fn assert_coverage(held: impl Iterator<Item = bool>, games: usize, case: impl std::fmt::Debug) {
    let (hits, all) = held.fold((0, 0), |(hits, all), it| (hits + u32::from(it), all + 1));
    let percent = 100.0 * f64::from(hits) / f64::from(all);
    println!("{percent:.1}% in {games} games of {case:?}");
    // A few games cannot show that level results are the rule, so their intervals may be too wide.
    assert!(percent >= 92.0 && (percent <= 99.0 || games <= 30));
}

#[test]
fn the_interval_of_a_match_holds_the_true_lead_in_92_to_99_of_100_cases() {
    let mut random = Random::new(0);
    for kind in KINDS {
        for (lead, games) in
            [(0, 10), (0, 30), (200, 30), (400, 30), (0, 200), (600, 200), (920, 200), (920, 1000)]
        {
            let holds = |_| {
                let (low, high) = tally(&kind.play(lead.into(), games, &mut random)).elo_interval;
                (low..=high).contains(&lead.into())
            };
            assert_coverage((0..2000).map(holds), games, (kind, lead));
        }
    }
}

#[test]
fn the_intervals_of_a_tournament_hold_the_true_ratings_in_92_to_99_of_100_cases() {
    let mut random = Random::new(0);
    for kind in KINDS {
        for (truth, games, is_gauntlet) in [
            (&[0.0, 30.0, 60.0, 100.0][..], 30, false),
            (&[0.0, 300.0, 500.0, 800.0, 1200.0], 30, false),
            (&[0.0, 300.0, 500.0, 800.0, 1200.0], 200, false),
            (&[0.0, 920.0, 1000.0, 1050.0], 100, false),
            (&[0.0, 100.0, 900.0, 1000.0], 30, false),
            (&[0.0, 100.0, 200.0, 300.0, 400.0, 500.0], 4, false),
            (&[0.0, -700.0, -100.0, 200.0], 50, true),
        ] {
            let players = truth.len();
            let holds = |_| {
                let firsts = 0..if is_gauntlet { 1 } else { players };
                let results: Vec<_> = (firsts.flat_map(|a| (a + 1..players).map(move |b| [a, b])))
                    .map(|[a, b]| ([a, b], kind.play(truth[a] - truth[b], games, &mut random)))
                    .collect();
                let (ratings, zero) = rate(players, &results);
                let mean = zero.iter().map(|&it| truth[it]).sum::<f64>() / zero.len() as f64;
                let holds = move |((_, (low, high)), truth): (Estimate, &f64)| {
                    (low..=high).contains(&(truth - mean))
                };
                ratings.into_iter().zip(truth).map(holds)
            };
            assert_coverage((0..300).flat_map(holds), games, (kind, truth));
        }
    }
}
