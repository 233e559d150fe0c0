//! FEN with pockets and checks. Lichess writes them as `/Pn` and `+1+0`, and WinBoard and engines as
//! `[Pn]` and `2+3`. Both forms are read.

use boardhouse_chess::notation::fen::{
    COLOURS, fields, in_case_of, read_fields, refuse_back_rank_pawns, require_kings, write_fen_with,
};
use boardhouse_chess::position::Role;
use boardhouse_chess::refuse;
use boardhouse_chess::square::{Set, flip, has_several, rank_set};
use boardhouse_core::{Result, Seat, excerpt};

use crate::ending::CHECKS_TO_WIN;
use crate::position::Board;
use crate::{Kind, POCKET_ROLES, Position};

/// The most pieces on the board and in the pockets together. It keeps each count within a byte.
const MOST_PIECES: usize = 64;

pub fn read(kind: Kind, text: &str) -> Result<Position> {
    let (mut fields, unmarked) = (fields(text), &mut String::new());
    let (mut ranks, mut pockets, mut checks) = ("", "", [0; 2]);
    match (kind, &mut fields[..]) {
        (Kind::Crazyhouse, [placement, ..]) => {
            (ranks, pockets) = split_pockets(placement);
            *unmarked = ranks.replace('~', "");
            *placement = unmarked;
        }
        (Kind::ThreeCheck, _) => {
            if let Some(index) = fields.iter().skip(4).position(|field| field.contains('+')) {
                checks = read_checks(fields.remove(4 + index))?;
            }
        }
        // Some programs leave the rights of the usual start where nobody may castle.
        (Kind::Antichess, [_, _, rights, ..]) if rights.chars().all(|it| "KQkq".contains(it)) => {
            *rights = "-";
        }
        _ => {}
    }
    let mut board = read_fields(&fields, false, |pieces| check_pieces(kind, pieces))?;
    if matches!(kind, Kind::Antichess | Kind::RacingKings)
        && board.our_castling | board.their_castling != 0
    {
        refuse!(
            "this variant has no castling, but the FEN gives the rights {}",
            excerpt(fields[2])
        );
    }
    kind.settle_kings(&mut board);
    kind.settle_en_passant(&mut board);
    if kind.is_check(&board.turned()) {
        refuse!("{} is in check, but is not to move", COLOURS[board.mover.other()]);
    }
    if kind == Kind::RacingKings && board.is_check() {
        refuse!("{} is in check, which no move may give", COLOURS[board.mover]);
    }
    let (promoted, pockets) = (read_promoted(ranks, &board)?, read_pockets(pockets, &board)?);
    Ok(Position { board, promoted, pockets, checks })
}

/// White is to move in `board`.
fn check_pieces(kind: Kind, board: &Board) -> Result<()> {
    let (kings, mut pawns) = (board.pieces(Role::King), board.pawns);
    match kind {
        Kind::Antichess if board.occupied() == 0 => refuse!("the board is empty"),
        Kind::Antichess => {}
        Kind::Atomic if kings != 0 && !has_several(kings) => {}
        Kind::Horde if kings & board.ours != 0 => refuse!("White is the horde, and has no king"),
        Kind::Horde => {
            require_kings(board, &[Seat::One])?;
            pawns &= !(board.ours & rank_set(0));
        }
        Kind::RacingKings if pawns != 0 => refuse!("this variant has no pawns"),
        _ => require_kings(board, &Seat::BOTH)?,
    }
    refuse_back_rank_pawns(pawns)
}

fn split_pockets(placement: &str) -> (&str, &str) {
    let in_brackets = placement.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let as_ninth_rank = placement.rsplit_once('/').filter(|_| placement.matches('/').count() == 8);
    in_brackets.or(as_ninth_rank).unwrap_or((placement, ""))
}

fn read_pockets(text: &str, board: &Board) -> Result<[[u8; 5]; 2]> {
    let (letters, mut pockets) = (if text == "-" { "" } else { text }, [[0; 5]; 2]);
    if board.occupied().count_ones() as usize + letters.len() > MOST_PIECES {
        refuse!("the board and the pockets hold at most {MOST_PIECES} pieces together");
    }
    for letter in letters.chars() {
        let role = u8::try_from(letter).ok().and_then(Role::from_letter);
        let Some(role) = role.filter(|role| POCKET_ROLES.contains(role)) else {
            refuse!("a pocket holds the pieces PNBRQ or pnbrq, not {letter:?}");
        };
        pockets[usize::from(letter.is_lowercase())][role as usize] += 1;
    }
    Ok(pockets)
}

/// The squares of the pieces that `~` follows, as the mover sees them. The `ranks` are well formed.
fn read_promoted(ranks: &str, board: &Board) -> Result<Set> {
    // The text runs from a8 to h1, so its count of squares is Black's number for a square.
    let (mut promoted, mut passed, mut last): (Set, _, _) = (0, 0, '/');
    for symbol in ranks.chars() {
        match symbol {
            '~' if "NBRQnbrq".contains(last) => promoted |= 1 << (passed - 1),
            '~' => refuse!("~ marks a promoted piece, so it cannot follow {last:?}"),
            '/' => {}
            _ => passed += symbol.to_digit(10).unwrap_or(1),
        }
        last = symbol;
    }
    let promoted = if board.mover == Seat::One { promoted } else { flip(promoted) };
    let castling_rooks = Set::from(board.our_castling) | flip(board.their_castling.into());
    if promoted & castling_rooks != 0 {
        refuse!("a promoted rook has no right to castle");
    }
    Ok(promoted)
}

/// The checks that each seat has given.
fn read_checks(text: &str) -> Result<[u8; 2]> {
    let checks = match *text.as_bytes() {
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white - b'0', black - b'0'],
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [b'3' - white, b'3' - black],
        _ => refuse!(
            "checks are those given, as in +1+0, or those still needed, as in 2+3, each from 0 to \
             3, not {}",
            excerpt(text)
        ),
    };
    if checks == [CHECKS_TO_WIN; 2] {
        refuse!("only one side can have given three checks");
    }
    Ok(checks)
}

pub fn write(kind: Kind, at: &Position, is_winboard: bool) -> String {
    let promoted = if at.board.mover == Seat::Zero { at.promoted } else { flip(at.promoted) };
    let fen = write_fen_with(&at.board, promoted);
    let mut fields: Vec<_> = fen.split(' ').map(str::to_owned).collect();
    let [white, black] = at.checks;
    match (kind, is_winboard) {
        (Kind::Crazyhouse, false) => fields[0] += &format!("/{}", pockets(at)),
        (Kind::Crazyhouse, true) => fields[0] += &format!("[{}]", pockets(at)),
        (Kind::ThreeCheck, false) => fields.push(format!("+{white}+{black}")),
        (Kind::ThreeCheck, true) => {
            fields.insert(4, format!("{}+{}", CHECKS_TO_WIN - white, CHECKS_TO_WIN - black));
        }
        _ => {}
    }
    fields.join(" ")
}

fn pockets(at: &Position) -> String {
    let mut letters = String::new();
    for seat in Seat::BOTH {
        for (role, count) in POCKET_ROLES.into_iter().zip(at.pockets[seat]) {
            letters.extend(std::iter::repeat_n(in_case_of(seat, role.letter()), count.into()));
        }
    }
    letters
}
