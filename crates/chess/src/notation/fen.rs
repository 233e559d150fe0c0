//! FEN (section 16.1 of the PGN standard), with X-FEN's and Shredder's castling rights.

use std::fmt::Write;

use boardhouse_core::{Result, Seat, excerpt};

use crate::castling::Wing;
use crate::position::{Position, Role};
use crate::square::{Set, Square, rank_set, read_file, squares};

pub const COLOURS: [&str; 2] = ["White", "Black"];

/// Returns the refusal of a position.
#[macro_export]
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err(boardhouse_core::Error::Position(format!($($cause)*)))
    };
}

pub fn read_fen(text: &str, chess960: bool) -> Result<Position> {
    let mut at = read_fields(&fields(text), chess960, |pieces| {
        require_kings(pieces, &Seat::BOTH)?;
        refuse_back_rank_pawns(pieces.pawns)
    })?;
    if at.turned().is_check() {
        refuse!("{} is in check, but is not to move", COLOURS[at.mover.other()]);
    }
    if at.en_passant_capturers() == 0 {
        at.en_passant_file = 0;
    }
    Ok(at)
}

pub fn fields(text: &str) -> Vec<&str> {
    // Opening books end a line as EPD ends an operation.
    text.trim_end().trim_end_matches(';').split_whitespace().collect()
}

/// Reads a FEN whose pieces `check` accepts, with White to move. The caller judges what follows
/// from checks, and whether the capture en passant is legal.
pub fn read_fields(
    fields: &[&str],
    chess960: bool,
    check: impl FnOnce(&Position) -> Result<()>,
) -> Result<Position> {
    let (4..=6, &[placement, mover, castling, en_passant, ref counters @ ..]) =
        (fields.len(), fields)
    else {
        refuse!(
            "a FEN has four to six fields (pieces, side to move, castling, en passant, halfmove \
             clock, move number), but {} has {}",
            excerpt(&fields.join(" ")),
            fields.len()
        );
    };
    let mut at = read_placement(placement)?;
    check(&at)?;
    read_castling(&mut at, castling, chess960)?;
    at = at.seen_by(match mover {
        "w" | "W" => Seat::Zero,
        "b" | "B" => Seat::One,
        _ => refuse!("the side to move is w or b, not {}", excerpt(mover)),
    });
    read_en_passant(&mut at, en_passant)?;
    at.halfmove_clock = read_counter(counters.first(), "halfmove clock")?;
    // Many programs write the first move's number as 0.
    at.move_number = read_counter(counters.get(1), "move number")?.max(1);
    Ok(at)
}

/// Refuses a position in which one of these seats has not exactly one king.
pub fn require_kings(at: &Position, seats: &[Seat]) -> Result<()> {
    for &seat in seats {
        let side = if seat == at.mover { at.ours } else { at.theirs };
        let count = (side & at.pieces(Role::King)).count_ones();
        if count != 1 {
            refuse!("{} has {count} kings instead of one", COLOURS[seat]);
        }
    }
    Ok(())
}

/// The `pawns` are as White sees them.
pub fn refuse_back_rank_pawns(pawns: Set) -> Result<()> {
    match squares(pawns & (rank_set(0) | rank_set(7))).next() {
        Some(pawn) => refuse!("the pawn on {} stands on a back rank", pawn.name()),
        None => Ok(()),
    }
}

/// The pieces, with White to move.
fn read_placement(text: &str) -> Result<Position> {
    let rows: Vec<_> = text.split('/').collect();
    if rows.len() != 8 {
        refuse!("the board has 8 ranks separated by /, but {} has {}", excerpt(text), rows.len());
    }
    let (mut sides, mut roles): ([Set; 2], [Set; 6]) = Default::default();
    for (rank, row) in (0..8).rev().zip(rows) {
        let mut width = 0;
        for symbol in row.chars() {
            if let Some(empty @ 1..=8) = symbol.to_digit(10) {
                width += empty;
                continue;
            }
            let Some(role) = u8::try_from(symbol).ok().and_then(Role::from_letter) else {
                refuse!("{symbol:?} is neither a piece (PNBRQK, pnbrqk) nor a digit from 1 to 8");
            };
            if width < 8 {
                let square = Square::new(width as u8, rank).bit();
                roles[role as usize] |= square;
                sides[usize::from(symbol.is_lowercase())] |= square;
            }
            width += 1;
        }
        if width != 8 {
            refuse!("rank {} has {width} squares instead of 8: {}", rank + 1, excerpt(row));
        }
    }

    let kings = sides.map(|side| side & roles[Role::King as usize]);
    let mut at = Position::with_kings(Square::lowest(kings[0]), Square::lowest(kings[1]));
    [at.ours, at.theirs] = sides;
    for (role, squares) in Role::ALL.into_iter().zip(roles) {
        at.assign(squares, role);
    }
    Ok(at)
}

/// Grants the rights in `text`. White is to move in `at`.
fn read_castling(at: &mut Position, text: &str, chess960: bool) -> Result<()> {
    for letter in text.chars().filter(|&letter| letter != '-') {
        if letter.is_uppercase() {
            at.our_castling |= read_right(at, letter, chess960)?;
        } else {
            at.their_castling |= read_right(&at.turned(), letter, chess960)?;
        }
    }
    Ok(())
}

/// The file, as a bit, of the mover's rook that `letter` lets castle.
fn read_right(at: &Position, letter: char, chess960: bool) -> Result<u8> {
    let (king, colour) = (at.our_king, COLOURS[at.mover]);
    let rook = match letter.to_ascii_lowercase() {
        'k' => outermost_rook(at, Wing::King),
        'q' => outermost_rook(at, Wing::Queen),
        file @ 'a'..='h' => squares(back_rank_rooks(at)).find(|rook| rook.file_letter() == file),
        _ => refuse!("castling rights are -, or letters from KQkq or of files, not {letter:?}"),
    };
    let Some(rook) = rook.filter(|_| king.is_in(at.pieces(Role::King) & at.ours & rank_set(0)))
    else {
        refuse!("the castling right {letter} needs {colour}'s king and that rook on the back rank");
    };
    let is_standard = king.file() == 4 && matches!(rook.file(), 0 | 7);
    if !is_standard && !chess960 {
        refuse!(
            "the castling right {letter} needs {colour}'s king on the e-file and that rook in its \
             corner, unless the variant is chess960"
        );
    }
    if Set::from(at.our_castling) & Wing::of(rook, king).squares(king) & !rook.bit() != 0 {
        refuse!("{colour} has two castling rights on one side of the king");
    }
    Ok(rook.bit() as u8)
}

fn back_rank_rooks(at: &Position) -> Set {
    at.pieces(Role::Rook) & at.ours & rank_set(0)
}

/// The rook that X-FEN means by `K` or `Q`.
fn outermost_rook(at: &Position, wing: Wing) -> Option<Square> {
    let rooks = squares(back_rank_rooks(at) & wing.squares(at.our_king));
    if wing == Wing::King { rooks.max() } else { rooks.min() }
}

/// Keeps the square only if a pawn can just have passed it.
fn read_en_passant(at: &mut Position, text: &str) -> Result<()> {
    let rank = at.orient(Square::new(0, 5)).rank_digit();
    let file = match *text.as_bytes() {
        [b'-'] => return Ok(()),
        [file, digit] if char::from(digit) == rank => read_file(file),
        _ => None,
    };
    let Some(file) = file else {
        let (colour, text) = (COLOURS[at.mover], excerpt(text));
        refuse!("with {colour} to move, en passant is - or a square on rank {rank}, not {text}");
    };
    let passed = Square::new(file, 5).bit();
    if passed >> 8 & at.pawns & at.theirs != 0 && (passed | passed << 8) & at.occupied() == 0 {
        at.en_passant_file = 1 << file;
    }
    Ok(())
}

fn read_counter(text: Option<&&str>, name: &str) -> Result<u32> {
    let Some(text) = text else { return Ok(0) };
    match text.parse() {
        Ok(count) => Ok(count),
        Err(_) => refuse!("the {name} is a number from 0 to {}, not {}", u32::MAX, excerpt(text)),
    }
}

pub fn write_fen(at: &Position) -> String {
    write_fen_with(at, 0)
}

/// A FEN with `~` after the pieces on the `promoted` squares, which are as White sees them.
pub fn write_fen_with(at: &Position, promoted: Set) -> String {
    let mut out = String::with_capacity(96);
    write_placement(&at.seen_by(Seat::Zero), promoted, &mut out);
    out.push_str([" w ", " b "][at.mover]);
    for seat in Seat::BOTH {
        write_rights(&at.seen_by(seat), &mut out);
    }
    if at.our_castling | at.their_castling == 0 {
        out.push('-');
    }
    let en_passant = squares(at.en_passant()).next().map_or("-", |to| at.orient(to).name());
    write!(out, " {en_passant} {} {}", at.halfmove_clock, at.move_number)
        .expect("a String takes any text");
    out
}

/// White is to move in `at`.
fn write_placement(at: &Position, promoted: Set, out: &mut String) {
    let push_gap =
        |gap: u8, out: &mut String| out.extend((gap > 0).then(|| char::from(b'0' + gap)));
    for rank in (0..8).rev() {
        let mut next_file = 0;
        for square in squares(at.occupied() & rank_set(rank)) {
            push_gap(square.file() - next_file, out);
            let seat = if square.is_in(at.ours) { Seat::Zero } else { Seat::One };
            out.extend(at.role_at(square).map(|role| in_case_of(seat, role.letter())));
            out.extend(square.is_in(promoted).then_some('~'));
            next_file = square.file() + 1;
        }
        push_gap(8 - next_file, out);
        if rank > 0 {
            out.push('/');
        }
    }
}

/// The mover's rights as X-FEN has them: a file's letter only where `K` or `Q` would mislead.
fn write_rights(at: &Position, out: &mut String) {
    for (wing, letter) in [(Wing::King, 'K'), (Wing::Queen, 'Q')] {
        for rook in squares(Set::from(at.our_castling) & wing.squares(at.our_king)) {
            let is_outermost = outermost_rook(at, wing) == Some(rook);
            out.push(in_case_of(at.mover, if is_outermost { letter } else { rook.file_letter() }));
        }
    }
}

pub fn in_case_of(seat: Seat, letter: char) -> char {
    if seat == Seat::Zero { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}
