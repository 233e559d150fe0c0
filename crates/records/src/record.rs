//! A game with its tags and annotations.

use boardhouse_core::{
    Colour, Dice, Error, Game, HistoryEntry, Notation, Options, RecordForm, Result, Seat,
    VariantInfo, parse_position,
};

use crate::game_tags::{result_of, result_to_write};
use crate::pgn::{GameText, Token};
use crate::words::GameResult;
use crate::{Tags, identify};

pub(crate) const MATCH_PLAYER_TAGS: [&str; 2] = ["Player 1", "Player 2"];
const PLAIN_PLAYER_TAGS: [&str; 2] = ["P1", "P2"];

/// A game, or a backgammon match, with its tags and annotations.
#[derive(Clone, Debug)]
pub struct Record<R: Notation> {
    pub variant: &'static VariantInfo,
    pub options: Options,
    pub game: Game<R>,
    /// The tags and the movetext. That of a match is its comments alone.
    pub source: GameText,
    /// The names above the columns of a match.
    pub(crate) columns: [String; 2],
    pub result: Option<GameResult>,
}

impl<R: Notation> Record<R> {
    /// A record with no text yet.
    pub fn new(variant: &'static VariantInfo, options: Options, game: Game<R>) -> Record<R> {
        let (source, columns) = Default::default();
        Record { variant, options, game, source, columns, result: None }
    }

    /// Fills a new record from its game and these tags. It is then good only for writing.
    pub fn with_history(mut self, given: &[(&str, &str)]) -> Result<Record<R>> {
        let is_match = self.variant.record == RecordForm::Mat;
        Tags::check_count(given.len()).map_err(Error::Limit)?;
        for &(name, value) in given {
            Tags::check_name(name, is_match).map_err(Error::Argument)?;
            self.source.tags.set(name, value);
        }
        self.result = result_to_write(self.game.outcome(), &self.source.tags)?;
        if !is_match {
            self.add_history();
        }
        Ok(self)
    }

    pub fn players(&self) -> [Option<&str>; 2] {
        let tagged = Seat::BOTH.map(|seat| {
            let names = [MATCH_PLAYER_TAGS[seat], self.colour_tag(seat), PLAIN_PLAYER_TAGS[seat]];
            names.into_iter().find_map(|name| self.source.tags.known(name))
        });
        // A column's title counts, as XG may list the players the other way round. But it cannot
        // hold every character, so a tag that has the same letters gives the name in full.
        let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
        Seat::BOTH.map(|seat| match &*self.columns[seat] {
            "" => tagged[seat],
            title => (tagged[seat].filter(|name| letters(name) == letters(title)))
                .or(Some(title).filter(|&title| title != "?")),
        })
    }

    pub(crate) fn swaps_colours(&self) -> bool {
        identify::swaps_colours(self.variant, &self.source.tags)
    }

    pub(crate) fn colour_tag(&self, seat: Seat) -> &'static str {
        colour_tag(&self.game, if self.swaps_colours() { seat.other() } else { seat })
    }

    /// The comment before the first move, or all comments of a match.
    pub fn comment(&self) -> String {
        let (form, tokens) = (self.variant.record, self.source.tokens().map(|(token, _)| token));
        let opening = tokens.take_while(|token| token.into_move(form).is_none());
        let comments: Vec<_> = opening.filter_map(Token::into_comment).collect();
        comments.join(if form == RecordForm::Mat { "\n" } else { " " })
    }

    pub fn returns(&self) -> Option<[i32; 2]> {
        let stated = match self.result? {
            GameResult::Win(seat) => [[1, -1], [-1, 1]][seat],
            GameResult::Draw => [0, 0],
        };
        let played = self.game.outcome().filter(|&outcome| result_of(outcome) == self.result);
        Some(played.map_or(stated, |outcome| outcome.returns()))
    }

    /// A game with the same rules and start, in which nothing has happened yet.
    pub(crate) fn restart(&self) -> Game<R> {
        Game::new(self.game.rules().clone(), Some(*self.game.start()), 0, Dice::Manual)
    }

    pub(crate) fn history(&self) -> Vec<HistoryEntry> {
        self.game.history(None).expect("there is a default notation")
    }
}

/// The tag that names `seat`'s player in this format, such as `White`.
pub fn player_tag<R: Notation>(game: &Game<R>, form: RecordForm, seat: Seat) -> &'static str {
    match form {
        RecordForm::Pgn { .. } | RecordForm::Pdn { .. } => colour_tag(game, seat),
        RecordForm::Mat => MATCH_PLAYER_TAGS[seat],
        RecordForm::Tagged => PLAIN_PLAYER_TAGS[seat],
    }
}

fn colour_tag<R: Notation>(game: &Game<R>, seat: Seat) -> &'static str {
    let colours = game.rules().board(game.state().position()).colours;
    if colours[seat] == Colour::Light { "White" } else { "Black" }
}

/// A game with manual dice, from this position or else from the usual start.
pub(crate) fn begin<R: Notation>(rules: R, position: Option<&str>) -> Result<Game<R>> {
    let start = position.map(|text| parse_position(&rules, text)).transpose()?;
    Ok(Game::new(rules, start, 0, Dice::Manual))
}
