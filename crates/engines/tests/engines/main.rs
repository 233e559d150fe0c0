//! Each family's evaluation and solver.

mod backgammon;
mod chess;
mod draughts;
mod endings;
mod solve;

use std::sync::LazyLock;

use boardhouse_core::{Dice, Game, Random, Seat, State, Stepping, Turn, Variant, parse_position};
use boardhouse_engines::{Evaluated, Knowledge};
use boardhouse_search::Evaluator;

/// A game of the variant whose id ends so, from a position or else from `start`.
fn game_at<R: Evaluated>(variants: &[Variant<R>], id: &str, position: &str) -> Game<R> {
    let variant = variants.iter().find(|variant| variant.info.id.ends_with(id)).unwrap();
    let position = (position != "start").then_some(position);
    let (rules, _) = variant.configure(&[], position).unwrap();
    let start = position.map(|text| parse_position(&rules, text).unwrap());
    Game::new(rules, start, 0, Dice::Manual)
}

fn plain<R: Evaluated>(rules: &R) -> impl Evaluator<R> {
    static NOTHING: LazyLock<Knowledge> = LazyLock::new(Knowledge::default);
    rules.evaluator(&NOTHING).unwrap()
}

fn of_engine<R: Evaluated>(rules: &R, variant: &'static str) -> Knowledge {
    Knowledge::of_engine(rules, variant, None, false).unwrap()
}

fn value_for<R: Evaluated>(seat: Seat, game: &Game<R>) -> i32 {
    plain(game.rules()).evaluate(game.rules(), game.state().position(), seat)
}

fn tactical_score<R: Evaluated>(game: &Game<R>, text: &str) -> i32 {
    let action = game.text_to_action(text).unwrap();
    plain(game.rules()).tactical_score(game.rules(), game.state().position(), action)
}

fn can_stand_pat<R: Evaluated>(game: &Game<R>) -> bool {
    plain(game.rules()).can_stand_pat(game.rules(), game.state().position())
}

#[test]
fn along_random_games_every_value_is_bounded_and_the_negative_of_the_other_seats() {
    fn check<R: Evaluated>(variants: &[Variant<R>]) {
        for (variant, seed) in variants.iter().flat_map(|variant| [(variant, 0), (variant, 1)]) {
            let (rules, mut random) = (variant.rules("").unwrap(), Random::new(seed));
            let limit = 20_000 * i32::from(Stepping::max_return(&rules));
            let mut state = State::new(&rules, rules.start(seed));
            let knowledge = of_engine(&rules, variant.info.id);
            let fresh = || rules.evaluator(&knowledge).unwrap();
            let (mut plain, mut learned) = (plain(&rules), fresh());
            while !matches!(state.turn(), Turn::Over(_)) {
                let at = state.position();
                let values = Seat::BOTH.map(|seat| learned.evaluate(&rules, at, seat));
                for [zero, one] in [Seat::BOTH.map(|seat| plain.evaluate(&rules, at, seat)), values]
                {
                    assert!(zero.abs() <= limit && one == -zero, "{at:?}");
                }
                // What a network has read before must not matter.
                assert_eq!(fresh().evaluate(&rules, at, Seat::Zero), values[0]);
                state.advance(&rules, random.pick(state.actions()));
            }
        }
    }
    check(boardhouse_chess::VARIANTS);
    check(boardhouse_chess_variants::VARIANTS);
    check(boardhouse_draughts::VARIANTS);
    check(boardhouse_mancala::VARIANTS);
    check(boardhouse_backgammon::VARIANTS);
}
