//! Self-play. A position's target blends the estimates that followed it, up to the result: TD(λ).

use boardhouse_backgammon::Backgammon;
use boardhouse_chess::Chess;
use boardhouse_core::{Outcome, Random, Rules, Seat, State, Stepping, Turn};
use boardhouse_draughts::Draughts;
use boardhouse_engines::{Corrected, MAX_OUTPUTS, Nnue, NnueInput, Studied, Weights};
use boardhouse_mancala::Mancala;
use boardhouse_search::{AlphaBeta, Evaluator, Limits, Searcher, random_move};

/// Without dice, a game opens with up to so many random moves, and has one in so many later.
const OPENING_MOVES: usize = 12;
const MOVES_PER_RANDOM_MOVE: usize = 40;
/// A game is taken to be won at this score, and drawn after so many moves that change nothing.
const DECISIVE: f64 = 10.0;
const IDLE_MOVES: usize = 30;
/// Beyond this score a game has little left to teach.
const ONE_SIDED: f64 = 2.5;

/// How games without dice are played.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For each move.
    pub nodes: u64,
    /// After about how many moves a one-sided game is broken off, if it is.
    pub patience: Option<usize>,
}

/// A seat's chances: to win; and in backgammon, as the network's outputs have them.
type Chances = [f32; MAX_OUTPUTS];

pub struct Sample<R: Rules> {
    pub position: R::Position,
    /// What the network's output is added to.
    pub plain_logit: f32,
    /// For the seat of the position's view.
    pub targets: Chances,
}

/// Rules for which weights can be learned.
pub trait Pupil: NnueInput {
    const OPTIONS: &str = "";

    /// Plays whole games until they have given so many samples.
    fn self_play(
        &self,
        weights: Weights,
        effort: Effort,
        samples: usize,
        random: &mut Random,
    ) -> Vec<Sample<Self>>;
}

macro_rules! by_search {
    ($($rules:ty),*) => {$(
        impl Pupil for $rules {
            fn self_play(&self, weights: Weights, effort: Effort, wanted: usize, random: &mut Random) -> Vec<Sample<Self>> {
                let (evaluator, mut samples) = (Corrected::new(self, Some(weights), Default::default()), Vec::new());
                while samples.len() < wanted {
                    searched_game(self, evaluator.clone(), effort, random, &mut samples);
                }
                samples
            }
        }
    )*};
}

by_search!(Chess, Draughts, Mancala);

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

fn searched_game<R: Studied>(
    rules: &R,
    evaluator: Corrected<R>,
    Effort { nodes, patience }: Effort,
    random: &mut Random,
    samples: &mut Vec<Sample<R>>,
) {
    const LAMBDA: f32 = 0.85;
    let (mut plain, mut search) =
        (rules.plain(), AlphaBeta::new(evaluator, R::TECHNIQUES, 1 << 20));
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
            let found = search.search(rules, &state, &Limits::new().nodes(nodes), random);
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
            let stops_early = lead > ONE_SIDED && patience.is_some_and(|it| random.below(it) == 0);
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
            plain_logit: plain.evaluate(rules, &position, seat) as f32 / R::SCORE_OF_LOGIT,
            targets: for_seat(seat, later),
        }));
    }
}

impl Pupil for Backgammon {
    const OPTIONS: &str = "cube=false";

    /// Each seat makes the play that looks best, since the dice do the exploring.
    fn self_play(
        &self,
        weights: Weights,
        _: Effort,
        wanted: usize,
        random: &mut Random,
    ) -> Vec<Sample<Self>> {
        const LAMBDA: f32 = 0.5;
        let (mut network, mut samples) = (Nnue::new(weights), Vec::<Sample<Self>>::new());
        while samples.len() < wanted {
            let (mut state, first) = (State::new(self, self.start(0)), samples.len());
            let mut later = loop {
                match state.turn() {
                    Turn::Over(outcome) => break result(outcome),
                    Turn::Chance => _ = state.advance(self, state.draw_chance(self, random)),
                    Turn::Seat(_) => {
                        let (position, targets) = best_play(self, &mut network, state.position());
                        state.jump(self, position, boardhouse_core::Progress::Irreversible);
                        if state.turn() == Turn::Chance {
                            samples.push(Sample { position, plain_logit: 0.0, targets });
                        }
                    }
                }
            };
            for Sample { position, targets, .. } in samples[first..].iter_mut().rev() {
                let mover = position.seat.other();
                let estimate = std::mem::replace(targets, for_seat(mover, later));
                later = blend(for_seat(mover, estimate), later, LAMBDA);
            }
        }
        samples
    }
}

/// The position that the play with the highest equity leaves, and the mover's chances there.
fn best_play(
    rules: &Backgammon,
    network: &mut Nnue<Backgammon>,
    at: &boardhouse_backgammon::Position,
) -> (boardhouse_backgammon::Position, Chances) {
    let mut best = (f32::MIN, *at, Chances::default());
    rules.successors(at, &mut |_, next| {
        let chances @ [win, a, b, c, d] =
            network.read(rules, next).expect("it reads all").1.map(sigmoid);
        let equity =
            if next.checkers.all_off(at.seat) { f32::MAX } else { 2.0 * win + a + b - c - d };
        if equity > best.0 {
            best = (equity, *next, chances);
        }
    });
    (best.1, best.2)
}
