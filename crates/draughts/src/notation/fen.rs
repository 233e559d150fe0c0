//! Positions as PDN FEN, such as `W:W31-50:B1-20`, with optional fields for the counters.

use boardhouse_core::{Colour, Seat, excerpt};

use super::squares::read_number;
use crate::apply::Change;
use crate::draws::Counter;
use crate::geometry::{Square, bit, each};
use crate::position::KingRun;
use crate::rule_set::Goal;
use crate::{Draughts, Position};

/// The letter of each [`Counter`]'s field. `H` is as lidraughts writes it.
const COUNTER_LETTERS: [char; 4] = ['H', 'E', 'M', 'D'];
/// The letter of a king's run, as in `R34=2`.
const RUN_LETTER: char = 'R';
/// The letter of the move number that lidraughts writes, and that no rule needs.
const MOVE_NUMBER_LETTER: char = 'F';

const FORM: &str = "a draughts FEN is the side to move and each side's pieces, \
                    as in W:W31,32,K45:B1-3 or B:Wa1,Kc3:Bd4";

/// A field's letter in upper case, and what follows it.
type Field<'a> = (char, &'a str);

impl Draughts {
    fn letter_of(&self, seat: Seat) -> char {
        if self.rules.colours()[seat] == Colour::Light { 'W' } else { 'B' }
    }

    fn seat_of(&self, letter: char) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.letter_of(seat) == letter)
    }

    pub(super) fn write_pieces(&self, at: &Position) -> String {
        let mut text = String::from(self.letter_of(at.seat));
        for seat in ['W', 'B'].into_iter().filter_map(|letter| self.seat_of(letter)) {
            text.extend([':', self.letter_of(seat)]);
            let mut squares: Vec<_> = each(at.pieces[seat]).collect();
            squares.sort_unstable_by_key(|&square| self.place_in_order(square));
            for (index, square) in squares.into_iter().enumerate() {
                text.extend((index > 0).then_some(','));
                text.extend((at.kings & bit(square) != 0).then_some('K'));
                self.write_square(square, &mut text);
            }
        }
        text
    }

    pub(super) fn write_counters(&self, at: &Position, text: &mut String) {
        for (counter, letter) in Counter::ALL.into_iter().zip(COUNTER_LETTERS) {
            if at.counts[counter] > 0 {
                *text += &format!(":{letter}{}", at.counts[counter]);
            }
        }
        for run in at.runs.iter().filter(|run| run.moves > 0) {
            *text += &format!(":{RUN_LETTER}{}={}", self.name(run.square), run.moves);
        }
    }

    pub(super) fn read_fen(&self, text: &str) -> Result<Position, String> {
        let fields: Vec<_> = unwrap_tag(text).split(':').filter_map(split_letter).collect();
        let is_side = |(letter, _): &Field| self.seat_of(*letter).is_some();
        let (turn, sides, extras) = match &fields[..] {
            // Old versions of py-draughts wrote `W:` before the side to move.
            [('W' | 'B', ""), (turn, ""), one, other, extras @ ..] if is_side(other) => {
                (turn, [one, other], extras)
            }
            [(turn, ""), one, other, extras @ ..] => (turn, [one, other], extras),
            _ => return Err(format!("cannot read {}; {FORM}", excerpt(text))),
        };
        let seat = self.seat_of(*turn).ok_or_else(|| {
            format!("the side to move is W or B, not {}", excerpt(&turn.to_string()))
        })?;
        let mut at = Position::new([0; 2], 0, seat);
        for seat in Seat::BOTH {
            let letter = self.letter_of(seat);
            let (_, list) = (sides.iter().find(|(found, _)| *found == letter))
                .ok_or_else(|| format!("the pieces of {letter} are missing; {FORM}"))?;
            self.read_pieces(list, seat, &mut at)?;
            self.check_pieces(&at, seat)?;
        }
        if at.pieces == [0; 2] {
            return Err("the board is empty".into());
        }
        let has_king = |seat| at.kings_of(seat) != 0;
        if self.rules.goal == Goal::FirstKing && Seat::BOTH.into_iter().all(has_king) {
            return Err("both sides have a king, but the first king ends the game".into());
        }
        self.count_endgames(&mut at, Change::Material);
        for (index, &(letter, value)) in extras.iter().enumerate() {
            self.read_extra(letter, value, &mut at)?;
            if letter != RUN_LETTER && extras[..index].iter().any(|field| field.0 == letter) {
                return Err(format!("the field {letter} is given twice"));
            }
        }
        Ok(at)
    }

    fn read_pieces(&self, list: &str, seat: Seat, at: &mut Position) -> Result<(), String> {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let crowned = item.strip_prefix(['K', 'k']);
            for square in self.read_range(crowned.unwrap_or(item).trim())? {
                if at.empty() & bit(square) == 0 {
                    return Err(format!("square {} is given twice", self.name(square)));
                }
                at.pieces[seat] |= bit(square);
                at.kings |= if crowned.is_some() { bit(square) } else { 0 };
            }
        }
        Ok(())
    }

    /// Reads one square, or a range of numbers such as `31-50`.
    fn read_range(&self, text: &str) -> Result<Vec<Square>, String> {
        let Some((first, last)) = text.split_once('-') else {
            return Ok(vec![self.read_square(text)?]);
        };
        let squares = match (read_number(first.trim()), read_number(last.trim())) {
            (Some(first), Some(last)) if first <= last => {
                (first..=last).map(|number| self.numbered(number)).collect()
            }
            _ => None,
        };
        squares.ok_or_else(|| {
            let (text, last) = (excerpt(text), self.num_squares());
            format!("{text} is not an ascending range of squares within 1-{last}")
        })
    }

    fn check_pieces(&self, at: &Position, seat: Seat) -> Result<(), String> {
        let (side, letter) = (&self.geometry.sides[seat], self.letter_of(seat));
        // Play never adds a piece, so this also bounds the capture search in all that follows.
        let (count, most) = (at.pieces[seat].count_ones(), self.rules.grid.most_pieces());
        if count > most {
            return Err(format!("{letter} has {count} pieces; the limit on this board is {most}"));
        }
        match each(at.men_of(seat) & side.far_row).next().map(|square| self.name(square)) {
            Some(name) => Err(format!(
                "{letter} has an uncrowned man on {name}, on its far row; a king is written K{name}"
            )),
            None => Ok(()),
        }
    }

    fn read_extra(&self, letter: char, value: &str, at: &mut Position) -> Result<(), String> {
        let field = excerpt(&format!("{letter}{value}"));
        if letter == MOVE_NUMBER_LETTER && value.parse::<u32>().is_ok() {
            return Ok(());
        }
        if letter == RUN_LETTER {
            return self.read_run(value, at).map_err(|cause| format!("in {field}, {cause}"));
        }
        let Some(index) = COUNTER_LETTERS.iter().position(|&known| known == letter) else {
            return Err(format!(
                "cannot read the field {field}; only H, E, M, D, R and F, with a number, \
                 may follow the pieces"
            ));
        };
        let plies = read_number(value)
            .ok_or_else(|| format!("the count in {field} must be from 0 to 255"))?;
        match Counter::ALL[index] {
            counter if self.is_running(counter, at) => at.counts[counter] = plies,
            // Other programs write this one whether or not the variant has a use for it.
            Counter::KingMoves => {}
            _ if plies == 0 => {}
            _ => return Err(format!("{field} counts an endgame that is not on the board")),
        }
        Ok(())
    }

    fn read_run(&self, value: &str, at: &mut Position) -> Result<(), String> {
        let longest = (Some(self.rules.longest_king_run).filter(|&moves| moves > 0))
            .ok_or("a king's moves are counted, but this variant does not limit them")?;
        let (square, moves) = value.split_once('=').ok_or("a king's run is written as R34=2")?;
        let square = self.read_square(square.trim())?;
        let moves = (read_number(moves.trim()).filter(|moves| (1..=longest).contains(moves)))
            .ok_or_else(|| format!("a king's run is from 1 to {longest} moves"))?;
        let seat = (Seat::BOTH.into_iter())
            .find(|&seat| at.kings_of(seat) & bit(square) != 0 && at.men_of(seat) != 0)
            .ok_or("the square must hold a king whose side has men")?;
        if at.runs[seat].moves > 0 {
            return Err("a side is given a second run".into());
        }
        at.runs[seat] = KingRun { square, moves };
        Ok(())
    }
}

/// The value of a pasted `[FEN "..."]` tag, without the full stop that older files end it with.
fn unwrap_tag(text: &str) -> &str {
    let value = match text.split('"').collect::<Vec<_>>()[..] {
        ["" | "[FEN ", value, "" | "]"] => value,
        _ => text,
    };
    value.trim().trim_end_matches('.')
}

fn split_letter(field: &str) -> Option<Field<'_>> {
    let mut chars = field.trim().chars();
    Some((chars.next()?.to_ascii_uppercase(), chars.as_str().trim()))
}
