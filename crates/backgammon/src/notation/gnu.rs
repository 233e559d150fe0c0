//! GNU Backgammon's `PositionID:MatchID`: two strings of bits in Base64, the lowest bit first.
//!
//! Its player 1 sits at the bottom and is our seat 0, as when it reads an XGID itself.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use boardhouse_core::{Result, Seat, excerpt};

use super::settings::Settings;
use super::setup::{Setup, refuse};
use crate::checkers::{BAR, Counts};
use crate::dice::Dice;
use crate::position::{Cube, Phase};
use crate::{Backgammon, Position};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
const POSITION_ID_BYTES: usize = 10;
const MATCH_ID_BYTES: usize = 9;
/// The words that stand around the IDs where people copy them from.
const LABELS: [&str; 8] = ["", "gnu", "backgammon", "gnubg", "gnubgid", "position", "match", "id"];

/// A field of the Match ID: its lowest bit and its width.
type Field = (u32, u32);
const CUBE_LEVEL: Field = (0, 4);
const CUBE_OWNER: Field = (4, 2);
const ON_ROLL: Field = (6, 1);
const CRAWFORD: Field = (7, 1);
const STATE: Field = (8, 3);
const TO_ACT: Field = (11, 1);
const DOUBLED: Field = (12, 1);
const DICE: [Field; 2] = [(15, 3), (18, 3)];
const MATCH_LENGTH: Field = (21, 15);
/// By seat.
const SCORES: [Field; 2] = [(51, 15), (36, 15)];
/// A late addition, and so clear in all older IDs.
const NOT_JACOBY: Field = (66, 1);

const CENTRED: u16 = 3;
const NOT_STARTED: u16 = 0;
const PLAYING: u16 = 1;
const OVER: u16 = 2;
const RESIGNED: u16 = 3;
const DROPPED: u16 = 4;

/// `None` if the text does not look like a GNU ID at all.
pub fn read(text: &str) -> Option<Result<Setup>> {
    let is_label = |word: &str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ':' | '=' | ','));
    let mut ids: Vec<_> = words.filter(|word| !is_label(word)).collect();
    let position_id = ids.iter().position(|id| decode(id, POSITION_ID_BYTES).is_some())?;
    let board = decode(ids.remove(position_id), POSITION_ID_BYTES)?;
    match *ids {
        [] => Some(read_board(board, Seat::Zero).map(Setup::of)),
        [match_id] => Some(match decode(match_id, MATCH_ID_BYTES) {
            Some(bits) => read_match(board, bits),
            None => refuse(format!("a Match ID is 12 Base64 digits, not {}", excerpt(match_id))),
        }),
        _ => None,
    }
}

fn decode(id: &str, length: usize) -> Option<u128> {
    let bytes = BASE64.decode(id).ok().filter(|bytes| bytes.len() == length)?;
    Some(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
}

/// Each slot is a 1 for each checker and then a 0. The seat that is not on roll comes first.
fn read_board(mut bits: u128, on_roll: Seat) -> Result<[Counts; 2]> {
    let mut counts = [[0; 26]; 2];
    for seat in [on_roll.other(), on_roll] {
        for count in &mut counts[seat][1..] {
            *count = bits.trailing_ones() as u8;
            bits >>= *count + 1;
        }
    }
    if bits != 0 {
        return refuse("the Position ID has checkers beyond the last slot");
    }
    Ok(counts)
}

fn read_match(board: u128, bits: u128) -> Result<Setup> {
    let get = |(shift, width): Field| (bits >> shift) as u16 & ((1 << width) - 1);
    let seat_of = |player| if player == 1 { Seat::Zero } else { Seat::One };
    let (seat, is_money) = (seat_of(get(ON_ROLL)), get(MATCH_LENGTH) == 0);
    let owner = match get(CUBE_OWNER) {
        CENTRED => None,
        player @ (0 | 1) => Some(seat_of(player)),
        _ => return refuse("the Match ID has no valid cube owner"),
    };
    let cube = Cube::new(get(CUBE_LEVEL) as u8, owner);
    let score = SCORES.map(get);
    let counts = read_board(board, seat)?;
    let mut setup = Setup { seat, cube, score, ..Setup::of(counts) };

    setup.phase = match (get(STATE), DICE.map(|die| get(die) as u8)) {
        (OVER | RESIGNED | DROPPED, _) if !is_money => {
            // The score includes the game that has just ended.
            if score.iter().all(|&points| points < get(MATCH_LENGTH)) {
                (setup.counts, setup.cube) = (None, Cube::CENTRED);
            }
            Phase::Opening
        }
        (DROPPED, _) => Phase::Dropped,
        (OVER, _) if counts.contains(&[0; 26]) => Phase::BorneOff,
        (OVER | RESIGNED, _) => return refuse("the game has ended, and the Match ID hides how"),
        (5.., _) => return refuse("the Match ID has no valid game state"),
        (_, [0, 0]) if get(DOUBLED) == 1 => {
            match (owner == Some(seat.other()), get(TO_ACT) == get(ON_ROLL)) {
                (true, true) => Phase::Beavered,
                (true, false) if setup.cube.level >= 2 => Phase::Raccooned,
                _ => Phase::Doubled,
            }
        }
        (NOT_STARTED, [0, 0]) => Phase::Opening,
        (_, [0, 0]) => Phase::MayDouble,
        (_, roll @ [1..=6, 1..=6]) => Phase::Moving(Dice::rolled(roll)),
        (_, [first, second]) => {
            return refuse(format!("the dice cannot show {first} and {second}"));
        }
    };
    setup.settings = Settings {
        match_length: Some(get(MATCH_LENGTH)),
        max_cube_level: None,
        crawford_game: !is_money && get(CRAWFORD) == 1,
        jacoby: (is_money && get(NOT_JACOBY) == 1).then_some(false),
        likely_jacoby: is_money && get(NOT_JACOBY) == 0,
        beavers: (is_money && matches!(setup.phase, Phase::Beavered | Phase::Raccooned))
            .then_some(true),
    };
    Ok(setup)
}

pub fn write(rules: &Backgammon, at: &Position) -> String {
    let encode = |bits: u128, length| BASE64.encode(&bits.to_le_bytes()[..length]);
    let position_id = encode(board_bits(at), POSITION_ID_BYTES);
    format!("{position_id}:{}", encode(match_bits(rules, at), MATCH_ID_BYTES))
}

fn board_bits(at: &Position) -> u128 {
    let mut bits = 0;
    for seat in [at.seat, at.seat.other()] {
        for count in (1..=BAR).rev().map(|slot| at.checkers.count(seat, slot)) {
            bits = bits << (count + 1) | ((1 << count) - 1);
        }
    }
    bits
}

fn match_bits(rules: &Backgammon, at: &Position) -> u128 {
    let player = |seat| u16::from(seat == Seat::Zero);
    let state = match at.phase {
        Phase::Opening => NOT_STARTED,
        Phase::BorneOff | Phase::MatchWon => OVER,
        Phase::Dropped => DROPPED,
        _ => PLAYING,
    };
    let roll = if let Phase::Moving(dice) = at.phase { [dice.high, dice.low] } else { [0, 0] };
    let fields = [
        (CUBE_LEVEL, at.cube.level.into()),
        (CUBE_OWNER, at.cube.owner().map_or(CENTRED, player)),
        (ON_ROLL, player(at.seat)),
        (CRAWFORD, at.crawford.into()),
        (STATE, state),
        (TO_ACT, player(at.seat_to_act())),
        (DOUBLED, at.phase.has_offer().into()),
        (DICE[0], roll[0].into()),
        (DICE[1], roll[1].into()),
        (MATCH_LENGTH, rules.match_length),
        (SCORES[0], at.score[0]),
        (SCORES[1], at.score[1]),
        (NOT_JACOBY, (!rules.jacoby).into()),
    ];
    let place =
        |((shift, width), value): (Field, u16)| u128::from(value.min((1 << width) - 1)) << shift;
    fields.into_iter().map(place).sum()
}
