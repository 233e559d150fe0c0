//! Agreement with cozy-chess, an independent move generator.

use boardhouse_chess::Chess;
use boardhouse_core::{Dice, Game, Random, Reason, parse_position};
use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, Move};

use crate::support::{Asking, rules};

fn assert_same_position(game: &Game<Chess>, board: &Board) {
    let fen = format!("{board:#}");
    assert_eq!(parse_position(game.rules(), &fen).as_ref(), Ok(game.state().position()), "{fen}");
    // Our reader has had no part in this comparison.
    assert_eq!(game.fen().split(' ').next(), fen.split(' ').next());
}

fn play_beside_cozy(variant: &str, number: u32, seed: u64) {
    let chess960 = variant == "chess960";
    let options = if chess960 { format!("start={number}") } else { String::new() };
    let mut game = Game::new(rules(variant, &options), None, 0, Dice::Auto);
    let (mut board, mut random) = (Board::chess960_startpos(number), Random::new(seed));
    loop {
        assert_same_position(&game, &board);
        let mut moves: Vec<(String, Move)> = Vec::new();
        board.generate_moves(|of_piece| {
            let standard = |legal| display_uci_move(&board, legal).to_string();
            let uci = |legal: Move| if chess960 { legal.to_string() } else { standard(legal) };
            moves.extend(of_piece.into_iter().map(|legal| (uci(legal), legal)));
            false
        });
        if let Some((_, reason)) = game.ending() {
            let in_check = !board.checkers().is_empty();
            assert_eq!(reason == Reason::Checkmate, moves.is_empty() && in_check);
            assert_eq!(reason == Reason::Stalemate, moves.is_empty() && !in_check);
            return;
        }
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        assert!(game.moves("uci").iter().eq(moves.iter().map(|(uci, _)| uci)), "{board:#}");

        let (uci, chosen) = &moves[random.below(moves.len())];
        let san = display_san_move(&board, *chosen).to_string();
        assert!(game.moves("san").contains(&san), "{san} at {board:#}");
        assert_eq!(game.uci(&san), *uci);
        game.play(uci).unwrap();
        board.play(*chosen);
    }
}

#[test]
fn random_games_of_chess_agree_move_by_move() {
    for seed in 0..15 {
        play_beside_cozy("chess", 518, seed);
    }
}

#[test]
fn random_games_of_chess960_agree_move_by_move() {
    for number in (0..960).step_by(61) {
        play_beside_cozy("chess960", number, number.into());
    }
}

#[test]
#[ignore = "plays two thousand games"]
fn deep_random_games_agree_move_by_move() {
    for number in 0..960 {
        play_beside_cozy("chess", 518, number.into());
        play_beside_cozy("chess960", number, number.into());
    }
}

#[test]
fn all_960_start_positions_have_scharnagls_numbers() {
    for number in 0..960 {
        let game = Game::new(rules("chess960", &format!("start={number}")), None, 0, Dice::Auto);
        assert_same_position(&game, &Board::chess960_startpos(number));
    }
}
