//! Random cubeless games on one thread, ours and the bkgm crate's in alternating rounds.
//!
//! A play is: roll, list every distinct resulting position, and pick one. bkgm gets the allocator
//! that its own benchmarks use. Run with `cargo bench -p boardhouse-backgammon`.

use std::hint::black_box;
use std::time::Instant;

use bkgm::{ClassicRules, GameState, State as _, legal_positions_with};
use boardhouse_backgammon::{Backgammon, VARIANTS};
use boardhouse_core::{List, Observe, Random, Rules, State, Stepping, Turn};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: u64 = 2_001;
/// Rounds are short, so that other work on the machine spoils few of them and spares the median.
const GAMES: usize = 10;

/// What one round did.
#[derive(Default)]
struct Work {
    turns: u64,
    listed: u64,
}

fn our_plays(rules: &Backgammon, random: &mut Random) -> Work {
    let (mut work, mut outcomes, mut results) = (Work::default(), List::new(), Vec::new());
    for _ in 0..GAMES {
        let mut at = rules.start(0);
        while rules.expand(&at, &mut outcomes) == Turn::Chance {
            let roll = rules.draw_chance(&at, &outcomes, random);
            rules.apply(&mut at, roll);
            results.clear();
            rules.successors(&at, &mut |_, result| results.push(*result));
            at = random.pick(black_box(&results));
            work = Work { turns: work.turns + 1, listed: work.listed + results.len() as u64 };
        }
    }
    work
}

fn bkgm_plays(random: &mut Random) -> Work {
    let mut work = Work::default();
    for _ in 0..GAMES {
        let mut at = bkgm::BACKGAMMON;
        while at.game_state() == GameState::Ongoing {
            let throw = random.below(36);
            let dice = bkgm::Dice::new(throw / 6 + 1, throw % 6 + 1);
            let results = legal_positions_with::<ClassicRules, 15>(at, &dice);
            at = random.pick(black_box(&results));
            work = Work { turns: work.turns + 1, listed: work.listed + results.len() as u64 };
        }
    }
    work
}

/// As a batch steps: one die, any roll that falls due, the next actions and an observation.
fn our_steps(rules: &Backgammon, random: &mut Random) -> Work {
    let mut work = Work::default();
    let mut observation = rules.observation_high();
    for _ in 0..GAMES {
        let mut state = State::new(rules, rules.start(0));
        loop {
            let action = match state.turn() {
                Turn::Over(_) => break,
                Turn::Chance => state.draw_chance(rules, random),
                Turn::Seat(seat) => {
                    rules.observe(state.position(), seat, 1, black_box(&mut observation));
                    let listed = work.listed + state.actions().len() as u64;
                    work = Work { turns: work.turns + 1, listed };
                    random.pick(state.actions())
                }
            };
            state.advance(rules, action);
        }
    }
    work
}

/// Millions of turns a second, and the choices listed per turn.
fn time(round: impl FnOnce() -> Work) -> [f64; 2] {
    let started = Instant::now();
    let work = round();
    let turns = work.turns as f64;
    [turns / started.elapsed().as_secs_f64() / 1e6, work.listed as f64 / turns]
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let rules = VARIANTS[0].rules("cube=false").expect("the option is valid");
    let round = |seed| {
        [
            time(|| our_plays(&rules, &mut Random::new(seed))),
            time(|| bkgm_plays(&mut Random::new(seed))),
            time(|| our_steps(&rules, &mut Random::new(seed))),
        ]
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let names = ["boardhouse, whole plays", "bkgm, whole plays", "boardhouse, observed steps"];
    for (index, name) in names.into_iter().enumerate() {
        let [rate, listed] = [0, 1].map(|at| median(rounds.iter().map(|round| round[index][at])));
        println!("{name:<28}{rate:6.2} M/s, {listed:4.1} choices each");
    }
    let ratio = median(rounds.iter().map(|[ours, theirs, _]| ours[0] / theirs[0]));
    println!("whole plays against bkgm    {ratio:6.2}x");
}
