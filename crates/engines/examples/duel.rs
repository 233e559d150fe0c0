//! Plays the engine against itself with one thing taken away, to show what that thing gains.
//!
//!     cargo run --release --example duel -- chess null_move

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardhouse_core::{Random, Rules, Seat, State, Turn, Variant};
use boardhouse_engines::{Evaluated, Setup};
use boardhouse_search::{AlphaBeta, Evaluator, Expectimax, Limits, Searcher, random_move};
use clap::Parser;

/// A longer game is a draw. Turkish men can step sideways for thousands of moves.
const MOST_MOVES: usize = 1000;

/// Plays pairs of games from random openings, on one thread.
#[derive(Parser)]
struct Args {
    /// The variant's id
    variant: String,
    /// What the second player lacks: `learning`, `own_weights`, a field of `Techniques` or, with
    /// dice, `pruning`
    lacking: String,
    /// The first player's weights, in place of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Those that the second player has if it lacks `own_weights`
    #[arg(long)]
    other_weights: Option<PathBuf>,
    #[arg(long, default_value_t = 200)]
    pairs: u64,
    /// For each move
    #[arg(long, default_value_t = 1.0)]
    milliseconds: f64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match args.variant.split('-').next() {
        Some("chess" | "chess960") => set_up(boardhouse_chess::VARIANTS, "", &args),
        Some("draughts") => set_up(boardhouse_draughts::VARIANTS, "", &args),
        Some("mancala") => set_up(boardhouse_mancala::VARIANTS, "", &args),
        _ => set_up(boardhouse_backgammon::VARIANTS, "cube=false", &args),
    }
}

fn set_up<R: Evaluated>(variants: &[Variant<R>], options: &str, args: &Args) -> Result<()> {
    let variant = variants.iter().find(|variant| variant.info.id == args.variant);
    let rules = variant.context("no variant has that id")?.rules(options)?;
    let learned = |path: &Option<PathBuf>| -> Result<R::Learned> {
        let weights = path.as_ref().map(fs::read).transpose()?;
        Ok(rules.learned(Setup { weights: weights.as_deref(), ..Setup::of(&args.variant) })?)
    };
    let (first, mut changed) = (learned(&args.weights)?, R::TECHNIQUES);
    // One that the family does without is switched on instead.
    *match args.lacking.as_str() {
        "learning" => return duel(&rules, first, rules.plain(), changed, args),
        "own_weights" => return duel(&rules, first, learned(&args.other_weights)?, changed, args),
        "pruning" if rules.has_chance() => {
            return duel(&rules, first.clone(), first, changed, args);
        }
        other if rules.has_chance() => bail!("there is no technique {other} with dice"),
        "memory" => &mut changed.memory,
        "history" => &mut changed.history,
        "aspiration" => &mut changed.aspiration,
        "reductions" => &mut changed.reductions,
        "extensions" => &mut changed.extensions,
        "null_move" => &mut changed.null_move,
        "standing_lead" => &mut changed.standing_lead,
        "futility" => &mut changed.futility,
        other => bail!("there is no technique {other}"),
    } ^= true;
    duel(&rules, first.clone(), first, changed, args)
}

fn duel<R: Evaluated>(
    rules: &R,
    first: impl Evaluator<R>,
    second: impl Evaluator<R>,
    techniques: boardhouse_search::Techniques,
    args: &Args,
) -> Result<()> {
    let limits = Limits::new().time(Duration::try_from_secs_f64(args.milliseconds / 1000.0)?);
    let returns = if rules.has_chance() {
        let first = Expectimax { evaluator: first, is_selective: true };
        let second = Expectimax { evaluator: second, is_selective: args.lacking != "pruning" };
        play(rules, (first, second), limits, args.pairs)?
    } else {
        let first = AlphaBeta::new(first, R::TECHNIQUES, 16 << 20);
        play(rules, (first, AlphaBeta::new(second, techniques, 16 << 20)), limits, args.pairs)?
    };
    let pairs = returns.len() as f64;
    let mean = returns.iter().sum::<f64>() / pairs;
    let variance = returns.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (pairs - 1.0);
    let margin = 1.96 * (variance / pairs).sqrt();
    print!("{} against itself without {}, {} games: ", args.variant, args.lacking, 2.0 * pairs);
    match rules.has_chance() {
        true => println!("{mean:+.3} ± {margin:.3} points a game"),
        false => println!("{:.1}% ± {:.1}", 50.0 + 50.0 * mean, 50.0 * margin),
    }
    Ok(())
}

/// The first player's mean return in each pair of games, which share their opening and dice.
fn play<R: Rules>(
    rules: &R,
    players: (impl Searcher<R>, impl Searcher<R>),
    limits: Limits,
    pairs: u64,
) -> Result<Vec<f64>> {
    let game = |seed, seat_of_first: Seat| -> Result<f64> {
        let (mut players, mut random, mut ties) =
            (players.clone(), Random::new(seed), Random::new(seed));
        let mut state = State::new(rules, rules.start(seed));
        let mut opening_moves = if rules.has_chance() { 0 } else { 4 };
        for _ in 0..MOST_MOVES {
            let actions = match state.turn() {
                Turn::Over(outcome) => return Ok(outcome.returns()[seat_of_first].into()),
                Turn::Chance => vec![state.draw_chance(rules, &mut random)],
                Turn::Seat(_)
                    if opening_moves > 0 || rules.count_moves(state.position(), 1) == 1 =>
                {
                    opening_moves -= 1;
                    random_move(rules, &state, &mut ties)
                }
                Turn::Seat(seat) if seat == seat_of_first => {
                    players.0.search(rules, &state, &limits, &mut ties)?.lines.swap_remove(0).moves
                }
                Turn::Seat(_) => {
                    players.1.search(rules, &state, &limits, &mut ties)?.lines.swap_remove(0).moves
                }
            };
            for action in actions {
                state.advance(rules, action);
                if !state.is_mid_move() {
                    break;
                }
            }
        }
        Ok(0.0)
    };
    (0..pairs).map(|seed| Ok((game(seed, Seat::Zero)? + game(seed, Seat::One)?) / 2.0)).collect()
}
