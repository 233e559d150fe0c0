//! eXtreme Gammon's XGID, whose bottom player is seat 0:
//! `XGID=board:cube:owner:turn:dice:score:score:rules:length:limit`.
//!
//! It has no text for three of our positions, so we add some: the turn `0` when nobody is on roll,
//! the dice `N` once a seat has chosen not to double, and the dice `P` once a double was passed.

use boardhouse_core::{Result, Seat, excerpt};

use super::settings::Settings;
use super::setup::{Setup, refuse};
use crate::checkers::{BAR, Counts, OFF};
use crate::dice::Dice;
use crate::position::{Cube, Phase};
use crate::variants::HIGHEST_CUBE_LEVEL;
use crate::{Backgammon, Position};

const BOARD_LENGTH: usize = 26;
/// The bits of the rules field. The first means the Crawford game in a match.
const JACOBY_OR_CRAWFORD: u16 = 1;
const BEAVERS: u16 = 2;

/// `None` if the text does not look like an XGID at all.
pub fn read(text: &str) -> Option<Result<Setup>> {
    let labelled = text.get(..4).is_some_and(|label| label.eq_ignore_ascii_case("xgid"));
    let body = if labelled { text[4..].trim_start_matches(['=', ':', ' ']) } else { text };
    let fields: Vec<_> = body.split(':').map(str::trim).collect();
    (labelled || fields[0].contains('-') && !text.contains('/')).then(|| read_fields(&fields))
}

fn read_fields(fields: &[&str]) -> Result<Setup> {
    let (board, level, owner, turn, dice, first, second, flags, length, limit) = match *fields {
        [board] => return read_board(board).map(Setup::of),
        [a, b, c, d, e, f, g, h, i] => (a, b, c, d, e, f, g, h, i, None),
        [a, b, c, d, e, f, g, h, i, limit] => (a, b, c, d, e, f, g, h, i, Some(limit)),
        _ => return refuse(format!("an XGID has 10 fields, not {}", fields.len())),
    };
    let counts = read_board(board)?;
    let read_level = |name, text| number(name, text, HIGHEST_CUBE_LEVEL.into()).map(|n| n as u8);
    let mut cube = Cube::new(read_level("cube", level)?, side("cube owner", owner)?);
    let (seat, phase) = match (side("turn", turn)?, read_dice(dice)?) {
        (Some(seat), phase) => (seat, phase),
        (None, Phase::MayDouble) => (Seat::Zero, Phase::Opening),
        (None, _) => return refuse("the XGID has dice or a double, but it is nobody's turn"),
    };
    if turns_taken(phase) > 0 {
        if cube.is_owned_by(seat.other()) {
            return refuse("the cube cannot have been offered: the other seat owns it");
        }
        cube = Cube::new(cube.level + turns_taken(phase), Some(seat.other()));
    }
    let score = [number("score", first, u16::MAX)?, number("score", second, u16::MAX)?];
    let length = number("match length", length, u16::MAX)?;
    let (flags, is_money) = (number("rules", flags, JACOBY_OR_CRAWFORD | BEAVERS)?, length == 0);
    let limit = limit.map(|text| read_level("cube limit", text)).transpose()?;
    let cube_in_play = cube.level > 0 || matches!(phase, Phase::Doubled | Phase::Dropped);
    let settings = Settings {
        match_length: Some(length),
        // A limit of 0 beside a cube in play is a field left blank.
        max_cube_level: limit.filter(|&limit| limit > 0 || !cube_in_play),
        crawford_game: !is_money && flags & JACOBY_OR_CRAWFORD != 0,
        jacoby: is_money.then_some(flags & JACOBY_OR_CRAWFORD != 0),
        likely_jacoby: false,
        beavers: is_money.then_some(flags & BEAVERS != 0),
    };
    Ok(Setup { counts: Some(counts), seat, phase, cube, score, settings })
}

/// Character `n` is seat 0's slot `n` in capitals, or seat 1's slot `25 - n` in small letters.
fn read_board(text: &str) -> Result<[Counts; 2]> {
    let length = text.chars().count();
    if length != BOARD_LENGTH {
        return refuse(format!("the board of an XGID has {BOARD_LENGTH} characters, not {length}"));
    }
    let mut counts = [[0; 26]; 2];
    for (index, letter) in (0..).zip(text.chars()) {
        let (seat, slot, count) = match letter {
            '-' => continue,
            'A'..='Z' => (Seat::Zero, index, letter as u8 - b'A' + 1),
            'a'..='z' => (Seat::One, BAR - index, letter as u8 - b'a' + 1),
            _ => return refuse(format!("the board of an XGID has letters and -, not {letter:?}")),
        };
        if slot == OFF {
            return refuse(format!("seat {seat} has checkers on the other seat's bar"));
        }
        counts[seat][usize::from(slot)] = count;
    }
    Ok(counts)
}

fn read_dice(text: &str) -> Result<Phase> {
    match *text.to_ascii_uppercase().as_bytes() {
        [b'0', b'0'] | [b'0'] => Ok(Phase::MayDouble),
        [first @ b'1'..=b'6', second @ b'1'..=b'6'] => {
            Ok(Phase::Moving(Dice::rolled([first - b'0', second - b'0'])))
        }
        [b'D'] => Ok(Phase::Doubled),
        [b'B'] => Ok(Phase::Beavered),
        [b'N'] => Ok(Phase::Rolling),
        [b'P'] => Ok(Phase::Dropped),
        [b'R'] => Ok(Phase::Raccooned),
        _ => refuse(format!(
            "the dice of an XGID are two digits from 1 to 6, 00, D, B or R, not {}",
            excerpt(text)
        )),
    }
}

fn number(name: &str, text: &str, max: u16) -> Result<u16> {
    match text.parse() {
        Ok(number) if number <= max => Ok(number),
        _ => refuse(format!("the {name} field of an XGID is 0 to {max}, not {}", excerpt(text))),
    }
}

fn side(name: &str, text: &str) -> Result<Option<Seat>> {
    match text {
        "1" => Ok(Some(Seat::Zero)),
        "0" => Ok(None),
        "-1" => Ok(Some(Seat::One)),
        _ => refuse(format!("the {name} field of an XGID is 1, 0 or -1, not {}", excerpt(text))),
    }
}

pub fn write(rules: &Backgammon, at: &Position) -> String {
    let side = |seat: Option<Seat>| seat.map_or(0, |seat| [1, -1][seat]);
    let (board, cube) = (write_board(at), shown_cube(at));
    let on_roll = !matches!(at.phase, Phase::Opening | Phase::MatchWon);
    let (level, owner, turn) = (cube.level, side(cube.owner()), side(on_roll.then_some(at.seat)));
    let dice = match at.phase {
        Phase::Moving(dice) => &format!("{}{}", dice.high, dice.low),
        Phase::Rolling if rules.bar_to_doubling(at).is_none() => "N",
        Phase::Doubled => "D",
        Phase::Beavered => "B",
        Phase::Raccooned => "R",
        Phase::Dropped => "P",
        _ => "00",
    };
    let flags = u16::from(at.crawford || rules.jacoby) * JACOBY_OR_CRAWFORD
        + u16::from(rules.beavers) * BEAVERS;
    let ([first, second], length, limit) = (at.score, rules.match_length, rules.max_cube_level);
    format!("XGID={board}:{level}:{owner}:{turn}:{dice}:{first}:{second}:{flags}:{length}:{limit}")
}

impl Position {
    /// The board and cube as the `Set Pos` line of XG's match files has them.
    pub fn set_pos(&self) -> String {
        let cube = shown_cube(self);
        let sign = if cube.is_owned_by(Seat::Zero) { "-" } else { "" };
        format!("{}/{sign}{}", write_board(self), cube.level)
    }
}

fn write_board(at: &Position) -> String {
    let count = |seat, slot| if slot == OFF { 0 } else { at.checkers.count(seat, slot) };
    let letter = |index: u8| match (count(Seat::Zero, index), count(Seat::One, BAR - index)) {
        (0, 0) => '-',
        (0, count) => char::from(b'a' + count - 1),
        (count, _) => char::from(b'A' + count - 1),
    };
    (0..=BAR).map(letter).collect()
}

/// How often the cube has been turned since the double that is still being answered.
fn turns_taken(phase: Phase) -> u8 {
    u8::from(phase == Phase::Beavered) + 2 * u8::from(phase == Phase::Raccooned)
}

/// While a beaver or a raccoon is on offer, XG shows the cube as it was before the double.
fn shown_cube(at: &Position) -> Cube {
    let level = at.cube.level - turns_taken(at.phase);
    if level == at.cube.level { at.cube } else { Cube::new(level, (level > 0).then_some(at.seat)) }
}
