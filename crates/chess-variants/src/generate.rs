//! The legal actions: those of chess's generator, less what a variant forbids and with what it adds.

use boardhouse_chess::action::Move;
use boardhouse_chess::castling::Wing;
use boardhouse_chess::generate::Threats;
use boardhouse_chess::list::ActionList;
use boardhouse_chess::position::Role;
use boardhouse_chess::square::{Set, Square, rank_set, squares};
use boardhouse_chess::{attacks, dispatch};
use boardhouse_core::{Action, List};

use crate::laws::{can_capture, gives_check};
use crate::position::Board;
use crate::{Kind, POCKET_ROLES, Play, Position};

impl Kind {
    /// Appends the legal actions of a position in which no goal has been reached.
    pub(crate) fn generate(self, at: &Position, out: &mut List<Action>) {
        let (board, room) = (&at.board, &mut ActionList::new());
        match self {
            Kind::KingOfTheHill | Kind::ThreeCheck => {
                out.extend_from_slice(dispatch::legal_actions(board, false, room));
            }
            Kind::Crazyhouse => {
                out.extend_from_slice(dispatch::legal_actions(board, false, room));
                drops(at, out);
            }
            Kind::RacingKings => {
                let actions = dispatch::legal_actions(board, false, room);
                push_if(actions, out, |from, to| !gives_check(board, from, to));
            }
            Kind::Antichess => {
                let allowed = if can_capture(board) { board.theirs } else { !board.occupied() };
                out.extend_from_slice(dispatch::actions_within(
                    board,
                    &Threats::NONE,
                    allowed,
                    room,
                ));
                if board.pawns & board.ours & rank_set(6) != 0 {
                    promotions_to_king(board, out);
                }
                for from in squares(board.pieces(Role::King) & board.ours) {
                    for to in squares(attacks::king(from) & allowed) {
                        out.push(Move::new(from, to).action());
                    }
                }
                self.en_passant(board, out);
            }
            Kind::Horde => {
                let has_king = self.guards_king(board);
                let threats = if has_king { Threats::to_our_king(board) } else { Threats::NONE };
                let allowed = threats.evasions(board);
                out.extend_from_slice(dispatch::actions_within(board, &threats, allowed, room));
                if has_king {
                    self.king_moves(board, out);
                }
                self.en_passant(board, out);
            }
            Kind::Atomic => {
                let kings_touch = board.our_king.is_in(attacks::king(board.their_king));
                let threats = if kings_touch { Threats::NONE } else { Threats::to_our_king(board) };
                let quiet = threats.evasions(board) & !board.theirs;
                out.extend_from_slice(dispatch::actions_within(board, &threats, quiet, room));
                // A blast can lift a check or open a line, so each capture is tried out.
                let captures = dispatch::actions_within(board, &Threats::NONE, board.theirs, room);
                push_if(captures, out, |from, to| self.broken_rule(board, from, to).is_none());
                self.king_moves(board, out);
                self.en_passant(board, out);
            }
        }
    }

    /// Where their king is missing or cannot capture, which chess's generator does not foresee.
    fn king_moves(self, board: &Board, out: &mut List<Action>) {
        for to in squares(attacks::king(board.our_king) & !board.ours) {
            if self.broken_rule(board, board.our_king, to).is_none() {
                out.push(Move::new(board.our_king, to).action());
            }
        }
        for wing in [Wing::King, Wing::Queen] {
            if let Ok(castling) = self.castle(board, wing) {
                out.push(castling.action());
            }
        }
    }

    fn en_passant(self, board: &Board, out: &mut List<Action>) {
        for from in squares(self.en_passant_capturers(board)) {
            out.push(Move::new(from, Square::lowest(board.en_passant())).action());
        }
    }
}

#[inline]
fn push_if(actions: &[Action], out: &mut List<Action>, keeps: impl Fn(Square, Square) -> bool) {
    for &action in actions {
        let Move { from, to, .. } = Move::of(action);
        if keeps(from, to) {
            out.push(action);
        }
    }
}

/// Adds one for each promotion to a queen in `out`.
fn promotions_to_king(board: &Board, out: &mut List<Action>) {
    for index in 0..out.len() {
        let listed = Move::of(out[index]);
        if board.promotion(listed) == Some(Role::Queen) {
            out.push(Play::Move(Move { promotion: Role::King, ..listed }).action());
        }
    }
}

fn drops(at: &Position, out: &mut List<Action>) {
    let (board, pocket) = (&at.board, at.pockets[at.board.mover]);
    let free = Threats::to_our_king(board).evasions(board) & !board.theirs;
    for role in POCKET_ROLES.into_iter().filter(|&role| pocket[role as usize] > 0) {
        for to in squares(free & drop_ranks(role)) {
            out.push(Play::Drop(role, to).action());
        }
    }
}

/// The ranks on which a piece may be dropped.
#[inline]
pub(crate) fn drop_ranks(role: Role) -> Set {
    if role == Role::Pawn { !(rank_set(0) | rank_set(7)) } else { Set::MAX }
}
