//! Short ways to set up a game and to ask about it.

use boardhouse_chess::{Chess, VARIANTS};
use boardhouse_core::{Dice, Error, Game, Observe, Reason, Seat, Stepping, parse_position};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn rules(variant: &str, options: &str) -> Chess {
    VARIANTS.iter().find(|known| known.info.id == variant).unwrap().rules(options).unwrap()
}

pub fn game(rules: Chess, fen: &str) -> Game<Chess> {
    let at = parse_position(&rules, fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
    Game::new(rules, Some(at), 0, Dice::Auto)
}

pub fn chess(fen: &str) -> Game<Chess> {
    game(rules("chess", ""), fen)
}

pub fn chess960(fen: &str) -> Game<Chess> {
    game(rules("chess960", ""), fen)
}

/// Standard chess in which draws must be claimed.
pub fn claiming(fen: &str) -> Game<Chess> {
    game(rules("chess", "draws=claim"), fen)
}

pub trait Asking: Sized {
    /// The game after these moves, which spaces separate.
    fn after(&self, moves: &str) -> Self;
    fn fen(&self) -> String;
    /// The legal moves in a notation, sorted.
    fn moves(&self, notation: &str) -> Vec<String>;
    /// The squares that the piece on `from` can go to, sorted and separated by spaces.
    fn targets(&self, from: &str) -> String;
    /// The move that `text` is read as, in UCI.
    fn uci(&self, text: &str) -> String;
    /// The name of the rule that forbids a move.
    fn broken_rule(&self, text: &str) -> &'static str;
    /// The winner, if any, and the reason, once the game is over.
    fn ending(&self) -> Option<(Option<Seat>, Reason)>;
    fn planes(&self, seat: Seat) -> Vec<[u8; 64]>;
}

impl Asking for Game<Chess> {
    fn after(&self, moves: &str) -> Game<Chess> {
        let mut game = self.clone();
        for text in moves.split_whitespace() {
            game.play(text).unwrap_or_else(|error| panic!("{}: {error}", game.fen()));
        }
        game
    }

    fn fen(&self) -> String {
        self.position(None).unwrap()
    }

    fn moves(&self, notation: &str) -> Vec<String> {
        let mut moves = Vec::new();
        self.each_legal_move(Some(notation), |text, _| moves.push(text.to_owned())).unwrap();
        moves.sort();
        moves
    }

    fn targets(&self, from: &str) -> String {
        let moves = self.moves("uci");
        moves.iter().filter_map(|uci| uci.strip_prefix(from)).collect::<Vec<_>>().join(" ")
    }

    fn uci(&self, text: &str) -> String {
        self.write_move(&self.read_move(text).unwrap_or_else(|error| panic!("{error}")))
    }

    fn broken_rule(&self, text: &str) -> &'static str {
        match self.read_move(text) {
            Err(Error::IllegalMove { rule, .. }) => rule.name,
            other => panic!("{text} gave {other:?}"),
        }
    }

    fn ending(&self) -> Option<(Option<Seat>, Reason)> {
        self.outcome().map(|outcome| (outcome.winner, outcome.reason))
    }

    fn planes(&self, seat: Seat) -> Vec<[u8; 64]> {
        let mut out = vec![0; self.rules().observation_high().len()];
        self.rules().observe(self.state().position(), seat, self.state().occurrences(), &mut out);
        out.as_chunks().0.to_vec()
    }
}

/// The row and column of each entry of a plane that is not zero.
pub fn marked(plane: &[u8; 64]) -> Vec<(usize, usize)> {
    (0..64).filter(|&index| plane[index] != 0).map(|index| (index / 8, index % 8)).collect()
}
