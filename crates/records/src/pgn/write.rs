//! Writes PGN, PDN, and the format like them for mancala.

use boardhouse_core::{Dice, Game, HistoryEntry, Notation, RecordForm, Result, Seat, Turn};

use super::Token;
use super::movetext::MovetextWriter;
use crate::record::colour_tag;
use crate::words::GameResult;
use crate::{Record, Tags, game_tags, identify};

/// The tags that the format's standard asks of every game, with its words for "unknown".
pub fn roster(form: RecordForm) -> Tags {
    const SEVEN_TAGS: [(&str, &str); 7] = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "?"),
        ("Black", "?"),
        (game_tags::RESULT, "*"),
    ];
    let tags = SEVEN_TAGS.iter().filter(|_| matches!(form, RecordForm::Pgn { .. }));
    Tags(tags.map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
}

impl<R: Notation> Record<R> {
    /// Notes the game's moves, and why it ended unless any reader can see that on the board.
    pub(crate) fn add_history(&mut self) {
        let turn = self.game.rules().expand(self.game.state().position(), &mut Vec::new());
        if let Some(outcome) = self.game.outcome().filter(|_| !matches!(turn, Turn::Over(_))) {
            game_tags::set_termination_tags(Some(outcome.reason), &mut self.source.tags);
        }
        for entry in self.history() {
            if let HistoryEntry::Move { text, .. } = entry {
                self.source.push(Token::Move(&text), 1);
            }
        }
    }

    /// The text of a record that is no match.
    pub fn pgn_text(&self) -> Result<String> {
        let (form, mut tags) = (self.variant.record, self.source.tags.clone());
        let code = self.result_code();
        // A code such as `+/-` or `4-6` says more than ours, so it stays in the tag.
        let stated = tags.known(game_tags::RESULT).map(GameResult::read);
        if stated != Some(self.result) || tags.get(game_tags::RESULT).is_some_and(is_plain_code) {
            tags.set(game_tags::RESULT, code);
        }
        self.set_variant_tags(&mut tags);
        game_tags::set_options_tags(self, &[], &mut tags);
        let start = self.set_start_tags(&mut tags);

        let is_pgn = matches!(form, RecordForm::Pgn { .. });
        let fullmove = |fen: &String| fen.rsplit(' ').next()?.parse().ok();
        let mut moves =
            MovetextWriter::new(start.as_ref().filter(|_| is_pgn).and_then(fullmove).unwrap_or(1));
        // After a FEN, PDN numbers White's moves, even in the variants that Black opens.
        let dark_opens = colour_tag(&self.game, Seat::Zero) == "Black";
        let numbered = if dark_opens && start.is_some() { Seat::One } else { Seat::Zero };
        let notation = if is_pgn { "san" } else { R::MOVE_NOTATIONS[0] };
        self.each_token(notation, |token, seat| match token {
            Token::Move(text) => moves.add_move(text, seat == numbered),
            Token::Comment(text) => moves.add_comment(text),
            Token::Nag(nag) => moves.add_word(&format!("${nag}")),
            Token::Open => moves.open_variation(),
            Token::Close => moves.close_variation(),
            Token::Number(_) => {}
        })?;

        moves.add_word(code);
        let mut text = tags.to_text() + "\n";
        moves.write(&mut text);
        Ok(text)
    }

    fn result_code(&self) -> &'static str {
        match self.result.filter(|_| identify::counts_two_points(self.variant)) {
            Some(GameResult::Win(seat)) => ["2-0", "0-2"][seat],
            Some(GameResult::Draw) => "1-1",
            None => GameResult::code(self.result),
        }
    }

    fn set_variant_tags(&self, tags: &mut Tags) {
        let (name, game_type) = match self.variant.record {
            RecordForm::Pgn { variant_tag } => (variant_tag, None),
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
        let usual = Game::new(game.rules().clone(), None, 0, Dice::Manual);
        let [start, usual] =
            [game, &usual].map(|game| game.start_position(notation).expect("PDN has its notation"));
        let has_many_starts = matches!(form, RecordForm::Pgn { variant_tag: Some(_) });
        let start = (has_many_starts || start != usual).then_some(start);
        if form == RecordForm::Tagged {
            tags.set_or_remove(game_tags::POSITION, start.as_deref());
        } else {
            tags.set_or_remove("SetUp", start.as_ref().map(|_| "1"));
            tags.set_or_remove("FEN", start.as_deref());
        }
        start
    }
}

fn is_plain_code(code: &str) -> bool {
    !code.is_ascii() || code.contains(['1', '2']) && !code.contains(|c| ('3'..='9').contains(&c))
}
