//! Writes PGN, PDN, and the format like them for mancala.

use boardhouse_core::{List, Notation, RecordForm, Result, Seat, Turn};

use super::movetext::{MovetextWriter, needs_line_comment};
use super::{Played, Token, export_tags, pdn};
use crate::words::{GameResult, is_result, plain_punctuation};
use crate::{Record, Tags, game_tags, identify};

/// Numbers of `GameType`.
const INTERNATIONAL: &str = "20";
const RUSSIAN: &str = "25";
/// Pool that White opens, in our numbering of the squares.
const POOL_BY_WHITE: &str = "23,W,8,8,N1,0";

/// What a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For other programs: as the format's standard has it.
    Standard,
    /// To be read back here. It keeps what the standards have no way to say: the route of an
    /// ambiguous capture, braces in PDN's comments, and the names of tags.
    Lossless,
}

impl<R: Notation> Record<R> {
    /// Notes the game's moves, and why it ended unless any reader can see that on the board.
    pub(crate) fn add_history(&mut self) {
        let turn = self.game.rules().expand(self.game.state().position(), &mut List::new());
        if let Some(outcome) = self.game.outcome().filter(|_| !matches!(turn, Turn::Over(_))) {
            game_tags::set_termination_tags(Some(outcome.reason), &mut self.source.tags);
        }
        // Moves are written from the game, so their tokens need no text.
        self.game.each_played(|_, _, _| self.source.push(Token::Move(""), 1));
    }

    /// The text of a record that is no match.
    pub fn pgn_text(&self, style: Style) -> Result<String> {
        let (form, mut tags) = (self.variant.record, self.source.tags.clone());
        let is_pgn = matches!(form, RecordForm::Pgn { .. });
        let is_pdn = matches!(form, RecordForm::Pdn { .. });
        self.set_result_tags(&mut tags);
        self.set_variant_tags(&mut tags);
        game_tags::set_options_tags(self, &[], &mut tags);
        let start = self.set_start_tags(&mut tags);
        let mut text = String::with_capacity(self.source.written_size());
        export_tags::write(tags, form, style, &mut text);
        text.push('\n');

        let fullmove = |fen: &String| fen.rsplit(' ').next()?.parse().ok();
        let number = start.as_ref().filter(|_| is_pgn).and_then(fullmove).unwrap_or(1);
        let mut moves = MovetextWriter::new(text, number);
        // After a FEN, PDN numbers White's moves, even in the variants that Black opens.
        let dark_opens = || self.colour_tag(Seat::Zero) == "Black";
        let numbered = if start.is_some() && dark_opens() { Seat::One } else { Seat::Zero };
        let is_standard_pdn = is_pdn && style == Style::Standard;
        let captures_with_colon =
            is_standard_pdn && identify::game_number(self.variant) == Some(RUSSIAN);
        let notation = if is_pgn { "san" } else { R::MOVE_NOTATIONS[0] };
        let rules = self.game.rules();
        let write_move = |Played { before, actions, .. }: Played<'_, R>, out: &mut String| {
            if actions.is_empty() {
                out.push_str("--");
            } else if is_standard_pdn {
                let text = (rules.recorded_move(before, actions))
                    .unwrap_or_else(|| rules.text_of_move(before, actions));
                out.extend(
                    text.chars().map(|c| if captures_with_colon && c == 'x' { ':' } else { c }),
                );
            } else {
                rules.write_move(before, actions, notation, out);
            }
        };
        self.each_token(|token, played| match token {
            Token::Move(_) | Token::Number(_) => {
                if let Some(played) = played {
                    moves.add_move(played.seat == numbered, |out| write_move(played, out));
                }
            }
            // PDN has only comments in braces, and no escape for one.
            Token::Comment(text) if is_standard_pdn && needs_line_comment(text) => {
                moves.add_comment(&text.replace('{', "(").replace('}', ")"));
            }
            Token::Comment(text) => moves.add_comment(text),
            Token::Nag(nag) => moves.add_word(&format!("${nag}")),
            Token::Open => moves.open_variation(),
            Token::Close => moves.close_variation(),
        })?;

        moves.add_word(if is_pdn { "*" } else { GameResult::code(self.result) });
        Ok(moves.finish())
    }

    fn set_result_tags(&self, tags: &mut Tags) {
        let counts_two_points = identify::game_number(self.variant) == Some(INTERNATIONAL);
        let code = match self.result.filter(|_| counts_two_points) {
            Some(GameResult::Win(seat)) => ["2-0", "0-2"][seat],
            Some(GameResult::Draw) => "1-1",
            None => GameResult::code(self.result),
        };
        // A forfeit such as `+/-`, or a score such as `12-10`, says more than the code does.
        let says_more = |stated: &&str| {
            !is_result(stated)
                && GameResult::read(stated) == self.result
                && !is_result(&plain_punctuation(stated).replace(' ', ""))
        };
        let stated =
            self.source.tags.known(game_tags::RESULT).or(self.source.terminator.as_deref());
        tags.set(game_tags::RESULT, code);
        if let Some(stated) = stated.filter(says_more) {
            // PGN allows no other code in its tag.
            let is_pgn = matches!(self.variant.record, RecordForm::Pgn { .. });
            tags.set(if is_pgn { "ResultDetails" } else { game_tags::RESULT }, stated);
        }
    }

    fn set_variant_tags(&self, tags: &mut Tags) {
        let (name, game_type) = match self.variant.record {
            RecordForm::Pgn { variant_tag, .. } => (variant_tag, None),
            _ if self.swaps_colours() => (None, Some(POOL_BY_WHITE)),
            RecordForm::Pdn { game_type: Some(game_type) } => (None, Some(game_type)),
            _ => (Some(self.variant.id), None),
        };
        // A tag that names no variant, such as `[Variant "From Position"]`, is the user's to keep.
        if name.is_some() || tags.known("Variant").is_some_and(identify::is_variant_name) {
            tags.set_or_remove("Variant", name);
        }
        if game_type.is_some() || tags.known("GameType").is_some_and(identify::is_game_type) {
            tags.set_or_remove("GameType", game_type);
        }
    }

    /// States the start, and returns it, unless it is the variant's only usual one.
    fn set_start_tags(&self, tags: &mut Tags) -> Option<String> {
        let (game, form) = (&self.game, self.variant.record);
        let notation = matches!(form, RecordForm::Pdn { .. }).then_some("pdn");
        let written =
            |at| game.rules().write_position(at, notation.unwrap_or(R::POSITION_NOTATIONS[0]));
        let (start, usual) = (game.start(), &game.rules().opening(0));
        let is_unusual = start != usual && written(start) != written(usual);
        let has_many_starts = matches!(form, RecordForm::Pgn { has_many_starts: true, .. });
        // Other programs know nothing of the options that change a start.
        let has_options = notation.is_some() && tags.known(game_tags::OPTIONS).is_some();
        let start = (has_many_starts || has_options || is_unusual)
            .then(|| written(start))
            .map(|start| if self.swaps_colours() { pdn::swap_colours(&start) } else { start });
        if form == RecordForm::Tagged {
            tags.set_or_remove(game_tags::POSITION, start.as_deref());
        } else {
            tags.set_or_remove("SetUp", start.as_ref().map(|_| "1"));
            tags.set_or_remove("FEN", start.as_deref());
        }
        start
    }
}
