//! Short ways to set up a game and to ask about it.

use boardhouse_backgammon::{Backgammon, VARIANTS};
use boardhouse_core::{Dice, Error, Game, Reason, Result, Seat, parse_position};

pub const STANDARD: usize = 0;
pub const PLAYTIVE: usize = 1;
pub const START: &str = "-b----E-C---eE---c-e----B-";
pub const BAR: usize = 25;

/// A game with manual dice. `options` is like `cube=false,match_length=3`.
pub fn try_game(variant: usize, options: &str, position: Option<&str>) -> Result<Game<Backgammon>> {
    let pairs = options.split(',').filter_map(|pair| pair.split_once('='));
    let given: Vec<_> = pairs.map(|(name, value)| (name.into(), value.into())).collect();
    let (rules, _) = VARIANTS[variant].configure(&given, position)?;
    let start = position.map(|text| parse_position(&rules, text)).transpose()?;
    Ok(Game::new(rules, start, 0, Dice::Manual))
}

pub fn new_game(options: &str) -> Game<Backgammon> {
    try_game(STANDARD, options, None).unwrap()
}

pub fn game_at(position: &str) -> Game<Backgammon> {
    try_game(STANDARD, "", Some(position)).unwrap()
}

/// The start board, with the XGID's other fields as given.
pub fn start_with(fields: &str) -> Game<Backgammon> {
    game_at(&format!("XGID={START}:{fields}"))
}

/// The board of an XGID. Both lists are (point, checkers), with points counted from seat 0's side,
/// so that seat 0's bar is 25 and seat 1's is 0.
pub fn board(own: &[(usize, u8)], others: &[(usize, u8)]) -> String {
    let mut letters = ['-'; 26];
    for (checkers, first) in [(own, b'A'), (others, b'a')] {
        for &(point, count) in checkers {
            letters[point] = char::from(first + count - 1);
        }
    }
    letters.iter().collect()
}

/// A money game in which seat 0 is to play `roll`.
pub fn to_play(roll: u8, own: &[(usize, u8)], others: &[(usize, u8)]) -> Game<Backgammon> {
    game_at(&format!("XGID={}:0:0:1:{roll}:0:0:0:0:10", board(own, others)))
}

/// The legal moves, sorted.
pub fn moves(game: &Game<Backgammon>) -> Vec<String> {
    let mut texts = Vec::new();
    game.each_legal_move(None, |text, _| texts.push(text.to_owned())).unwrap();
    texts.sort();
    texts
}

/// The texts of the legal actions, sorted.
pub fn steps(game: &Game<Backgammon>) -> Vec<String> {
    let text = |action: u16| game.action_to_text(action.into()).unwrap();
    let mut texts: Vec<_> = game.legal_actions().into_iter().map(text).collect();
    texts.sort();
    texts
}

/// Plays moves, and rolls written as two digits. Every position on the way must read back.
pub fn play(game: &mut Game<Backgammon>, events: &[&str]) {
    for event in events {
        match *event.as_bytes() {
            [first @ b'1'..=b'6', second] => game.roll(&[first - b'0', second - b'0']).unwrap(),
            _ => game.play(event).unwrap(),
        }
        assert_reads_back(game);
    }
}

pub fn assert_reads_back(game: &Game<Backgammon>) {
    let text = xgid(game);
    assert_eq!(parse_position(game.rules(), &text).as_ref(), Ok(game.state().position()), "{text}");
}

pub fn xgid(game: &Game<Backgammon>) -> String {
    game.position(None).unwrap()
}

/// The XGID without its label and board.
pub fn fields(game: &Game<Backgammon>) -> String {
    xgid(game).split_once(':').unwrap().1.to_owned()
}

/// The name of the rule that refuses a move.
#[track_caller]
pub fn broken_rule(game: &Game<Backgammon>, text: &str) -> &'static str {
    match game.read_move(text) {
        Err(Error::IllegalMove { rule, .. }) => rule.name,
        other => panic!("{text} gave {other:?}"),
    }
}

#[track_caller]
pub fn result(game: &Game<Backgammon>) -> (Seat, u16, Reason) {
    let outcome = game.outcome().expect("the game is over");
    (outcome.winner.unwrap(), outcome.points, outcome.reason)
}
