//! Self-play. A position's target blends the estimates that followed it, up to the result: TD(λ).

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};

use boardhouse_batch::Workers;
use boardhouse_core::{Outcome, Progress, Random, Result, Rules, Seat, State, Turn};
use boardhouse_engines::{Evaluated, Knowledge, MAX_OUTPUTS, Nnue, Weights, score_of_logit};
use boardhouse_search::{AlphaBeta, Evaluator, Limits, Threads, random_move};

use crate::Args;

/// Without dice, a game opens with up to so many random moves, and has one in so many later.
const OPENING_MOVES: usize = 12;
const MOVES_PER_RANDOM_MOVE: usize = 40;
/// A game is taken to be won at this score, and drawn after so many moves that change nothing.
const DECISIVE: f64 = 10.0;
const IDLE_MOVES: usize = 30;
/// Beyond this score a game may be stopped early, and its last estimate taken as the result.
const ONE_SIDED: f64 = 2.5;

/// A seat's chances: to win; and in backgammon, as the network's outputs have them.
type Chances = [f32; MAX_OUTPUTS];

pub struct Sample<R: Rules> {
    pub position: R::Position,
    /// What the network's output is added to.
    pub plain_logit: f32,
    /// For the seat of the position's input.
    pub targets: Chances,
}

/// Plays whole games until they have given so many samples. Each game has a seed of its own, so the
/// threads do not change the result.
pub fn self_play<R: Evaluated>(
    rules: &R,
    weights: Weights,
    args: &Args,
    (wanted, seed): (usize, u64),
    workers: &Workers,
) -> Result<Vec<Sample<R>>> {
    let (weights, count) = (Arc::new(weights), AtomicUsize::new(0));
    let (finished, games) = mpsc::channel();
    workers.try_for_each((0..).take_while(|_| count.load(Relaxed) < wanted), |number| {
        let (random, mut samples) = (&mut Random::branch(seed, number), Vec::new());
        match rules.has_chance() {
            true => greedy_game(rules, Nnue::new(weights.clone()), random, &mut samples),
            false => searched_game(rules, weights.clone(), args, random, &mut samples),
        }
        count.fetch_add(samples.len(), Relaxed);
        finished.send((number, samples)).expect("the games are received below");
        Ok(())
    })?;
    let mut samples = Vec::new();
    for game in games.try_iter().collect::<BTreeMap<_, _>>().into_values() {
        if samples.len() < wanted {
            samples.extend(game);
        }
    }
    Ok(samples)
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Seat 0's chances as `seat`'s, or the other way round.
fn for_seat(seat: Seat, chances @ [win, a, b, c, d]: Chances) -> Chances {
    if seat == Seat::Zero { chances } else { [1.0 - win, c, d, a, b] }
}

fn result(outcome: Outcome) -> Chances {
    let points = outcome.returns()[Seat::Zero];
    let [a, b, c, d] = [points >= 2, points >= 3, points <= -2, points <= -3].map(f32::from);
    [0.5 + 0.5 * points.signum() as f32, a, b, c, d]
}

fn blend(estimate: Chances, later: Chances, lambda: f32) -> Chances {
    std::array::from_fn(|index| estimate[index] + lambda * (later[index] - estimate[index]))
}

fn searched_game<R: Evaluated>(
    rules: &R,
    weights: Arc<Weights>,
    &Args { nodes, patience, .. }: &Args,
    random: &mut Random,
    samples: &mut Vec<Sample<R>>,
) {
    const LAMBDA: f32 = 0.85;
    let nothing = Knowledge::default();
    let learned = Knowledge { weights: Some(weights), ..Knowledge::default() };
    let evaluator = |knowledge| rules.evaluator(knowledge).expect("it makes no table");
    let (mut plain, mut search) =
        (evaluator(&nothing), AlphaBeta::new(rules.techniques(), 1 << 20, Threads::default()));
    let mut state = State::new(rules, rules.start(random.next_u64()));
    let (mut opening_moves, mut steps) = (2 + random.below(OPENING_MOVES - 1), Vec::new());
    let mut later = loop {
        let (at, seat) = match state.turn() {
            Turn::Seat(seat) if state.keys().len() <= IDLE_MOVES => (*state.position(), seat),
            Turn::Over(outcome) => break result(outcome),
            _ => break [0.5; MAX_OUTPUTS],
        };
        let mut actions = random_move(rules, &state, random);
        if opening_moves > 0 {
            opening_moves -= 1;
        } else if rules.count_moves(&at, 1) > 1 {
            let found = search.search(
                rules,
                evaluator(&learned),
                &state,
                &Limits::new().nodes(nodes),
                random,
            );
            let line = found.expect("nothing interrupts it").lines.swap_remove(0);
            let estimate = for_seat(seat, [(0.5 + 0.5 * line.value) as f32; MAX_OUTPUTS]);
            // A search evaluates a position only once nothing tactical is left to do there.
            let is_quiet = plain.can_stand_pat(rules, &at)
                && plain.tactical_score(rules, &at, line.moves[0]) <= 0;
            let explores = random.below(MOVES_PER_RANDOM_MOVE) == 0;
            steps.push((
                (is_quiet && rules.nnue_input(&at).is_some()).then_some(at),
                seat,
                estimate,
                explores,
            ));
            let lead = line.score.map_or(f64::INFINITY, f64::abs);
            let stops_early =
                lead > ONE_SIDED && patience.is_some_and(|it| random.below(it.get()) == 0);
            if lead > DECISIVE || stops_early {
                break estimate;
            }
            actions = if explores { actions } else { line.moves };
        }
        for action in actions {
            state.advance(rules, action);
            if !state.is_mid_move() {
                break;
            }
        }
    };
    for (position, seat, estimate, explores) in steps.into_iter().rev() {
        later = blend(estimate, later, if explores { 0.0 } else { LAMBDA });
        samples.extend(position.map(|position| Sample {
            position,
            plain_logit: plain.evaluate(rules, &position, seat) as f32
                / score_of_logit(plain.clear_lead()),
            targets: for_seat(seat, later),
        }));
    }
}

/// Each seat makes the play that looks best, since the dice do the exploring. The stakes are never
/// raised. The network's outputs must be for the seat that has just moved.
fn greedy_game<R: Evaluated>(
    rules: &R,
    mut network: Nnue<R>,
    random: &mut Random,
    samples: &mut Vec<Sample<R>>,
) {
    const LAMBDA: f32 = 0.5;
    let (mut state, mut steps) = (State::new(rules, rules.start(0)), Vec::new());
    let mut later = loop {
        match (state.turn(), rules.stakes_keeping_action(state.position())) {
            (Turn::Over(outcome), _) => break result(outcome),
            (Turn::Chance, _) => _ = state.advance(rules, state.draw_chance(rules, random)),
            (Turn::Seat(_), Some(action)) => _ = state.advance(rules, action),
            (Turn::Seat(mover), None) => {
                let (at, mut best) = (*state.position(), (f32::MIN, None, *state.position()));
                rules.successors(&at, &mut |_, next| {
                    state.jump(rules, *next, Progress::Irreversible);
                    let chances = (!matches!(state.turn(), Turn::Over(_)))
                        .then(|| network.read(rules, next).expect("it reads all").1.map(sigmoid));
                    let equity =
                        chances.map_or(f32::MAX, |[win, a, b, c, d]| 2.0 * win + a + b - c - d);
                    if equity > best.0 {
                        best = (equity, chances, *next);
                    }
                });
                state.jump(rules, best.2, Progress::Irreversible);
                steps.extend(best.1.map(|estimate| (best.2, mover, estimate)));
            }
        }
    };
    for (position, mover, estimate) in steps.into_iter().rev() {
        samples.push(Sample { position, plain_logit: 0.0, targets: for_seat(mover, later) });
        later = blend(for_seat(mover, estimate), later, LAMBDA);
    }
}
