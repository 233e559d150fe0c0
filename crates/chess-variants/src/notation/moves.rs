//! Moves as UCI and SAN. All but drops are read and written by chess's code.

use boardhouse_chess::action::Move;
use boardhouse_chess::broken_rules::KING_WOULD_BE_IN_CHECK;
use boardhouse_chess::castling::Wing;
use boardhouse_chess::notation::{Laws, pattern, read_move, write};
use boardhouse_chess::position::Role;
use boardhouse_chess::square::Square;
use boardhouse_core::{BrokenRule, Error, List, Outcome, Result, Stepping, Turn};

use crate::generate::drop_ranks;
use crate::position::Board;
use crate::{ChessVariant, Kind, Play, Position};

const NOT_IN_POCKET: BrokenRule =
    BrokenRule::new("not_in_pocket", "the player has no such piece to drop");
const DROP_ON_A_PIECE: BrokenRule =
    BrokenRule::new("drop_on_a_piece", "a piece is dropped only on an empty square");
const PAWN_DROPPED_ON_BACK_RANK: BrokenRule =
    BrokenRule::new("pawn_dropped_on_back_rank", "no pawn is dropped on the first or last rank");

pub fn read(rules: &ChessVariant, at: &Position, text: &str) -> Result<Play> {
    let board = &at.board;
    if rules.kind != Kind::Crazyhouse || !text.contains('@') {
        return read_move(&Context { rules, at }, board, text).map(Play::Move);
    }
    let Some((role, to)) = parse_drop(text) else {
        return Err(Error::unreadable_move(text, "write a drop as N@f3, or as P@e4 for a pawn"));
    };
    let to = board.orient(to);
    let rule = if at.pockets[board.mover].get(role as usize).is_none_or(|&count| count == 0) {
        NOT_IN_POCKET
    } else if to.is_in(board.occupied()) {
        DROP_ON_A_PIECE
    } else if !to.is_in(drop_ranks(role)) {
        PAWN_DROPPED_ON_BACK_RANK
    } else if board.attackers(board.our_king, board.occupied() | to.bit()) != 0 {
        KING_WOULD_BE_IN_CHECK
    } else {
        return Ok(Play::Drop(role, to));
    };
    Err(Error::illegal_move(text, rule))
}

fn parse_drop(text: &str) -> Option<(Role, Square)> {
    let symbols: Vec<_> = text.chars().filter_map(pattern::symbol).collect();
    match symbols[..] {
        [b'@', file, rank] => Some(Role::Pawn).zip(Square::from_ascii(file, rank)),
        [letter, b'@', file, rank] => Role::from_letter(letter).zip(Square::from_ascii(file, rank)),
        _ => None,
    }
}

pub fn write(rules: &ChessVariant, at: &Position, play: Play, is_san: bool, out: &mut String) {
    let context = Context { rules, at };
    match play {
        Play::Move(legal) if is_san => write::san(&context, &at.board, legal, out),
        Play::Move(legal) => write::uci(&at.board, legal, out),
        Play::Drop(role, to) => {
            out.extend([role.letter(), '@']);
            out.push_str(at.board.orient(to).name());
            out.extend(is_san.then(|| context.mark_of(play)).flatten());
        }
    }
}

/// The whole position of which chess's code sees the board.
struct Context<'a> {
    rules: &'a ChessVariant,
    at: &'a Position,
}

impl Context<'_> {
    /// Lichess writes `#` after any move that decides the game, whoever wins by it.
    fn mark_of(&self, play: Play) -> Option<char> {
        let (kind, next) = (self.rules.kind, self.rules.kind.after(self.at, play));
        let may_win =
            kind.goal(&next).is_some() || kind.without_moves(&next.board).winner.is_some();
        match may_win.then(|| self.rules.expand(&next, &mut List::new())) {
            Some(Turn::Over(Outcome { winner: Some(_), .. })) => Some('#'),
            _ => kind.is_check(&next.board).then_some('+'),
        }
    }
}

impl Laws for Context<'_> {
    fn broken_rule(&self, board: &Board, from: Square, to: Square) -> Option<BrokenRule> {
        self.rules.kind.broken_rule(board, from, to)
    }

    fn castle(&self, board: &Board, wing: Wing) -> Result<Move, BrokenRule> {
        self.rules.kind.castle(board, wing)
    }

    fn promotes_to_king(&self) -> bool {
        self.rules.kind == Kind::Antichess
    }

    fn mark(&self, _: &Board, legal: Move) -> Option<char> {
        self.mark_of(Play::Move(legal))
    }
}
