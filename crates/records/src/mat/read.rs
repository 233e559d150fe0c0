//! Replays a backgammon match, and checks each game's score against the file's.

use boardhouse_backgammon::position::Phase;
use boardhouse_backgammon::{Backgammon, VARIANTS};
use boardhouse_core::{
    Dice, Error, Notation, Reason, Seat, Stepping, Turn, VariantInfo, interrupt,
};

use super::{Match, MatchAction, MatchEntry, MatchGame, VARIATION, split_variation};
use crate::record::begin;
use crate::words::GameResult;
use crate::{RecordError, game_tags};

pub type Game = boardhouse_core::Game<Backgammon>;
pub type Record = crate::Record<Backgammon>;
type Variant = &'static boardhouse_core::Variant<Backgammon>;

pub fn read(text: Match, info: &VariantInfo) -> Result<Record, RecordError> {
    let variant = VARIANTS.iter().find(|it| it.info.id == info.id).expect("it is backgammon");
    let as_money = || replay_any_rule(&Match { length: 0, ..text.clone() }, variant).ok();
    let mut record = replay_any_rule(&text, variant)
        .or_else(|error| may_be_galaxy_money_game(&text).then(as_money).flatten().ok_or(error))?;
    record.result = record.game.outcome().map_or(stated_result(&text), game_tags::result_of);
    Ok(Record { source: text.source, columns: text.players, ..record })
}

/// Backgammon Galaxy exports a money game as a match to 16 that ends after one game. Only
/// play that no match allows, such as a gammon that scores 1, tells it from an unfinished one.
fn may_be_galaxy_money_game(text: &Match) -> bool {
    let [first, rest @ ..] = &text.games[..] else { return false };
    let is_won =
        matches!(first.entries.last(), Some(MatchEntry { act: MatchAction::Win { .. }, .. }));
    text.length == 16
        && first.score == [0, 0]
        && is_won
        && rest.iter().all(|game| game.entries.is_empty())
}

/// Where a file does not say whether the Jacoby rule applied, only a gammon's points can show it.
fn replay_any_rule(text: &Match, variant: Variant) -> Result<Record, RecordError> {
    let may_be_jacoby = text.length == 0 && text.source.tags.known("Jacoby").is_none();
    replay(text, variant, false).or_else(|error| {
        may_be_jacoby.then(|| replay(text, variant, true).ok()).flatten().ok_or(error)
    })
}

fn stated_result(text: &Match) -> Option<GameResult> {
    text.source.tags.known(game_tags::RESULT).and_then(GameResult::read)
}

fn replay(text: &Match, variant: Variant, jacoby: bool) -> Result<Record, RecordError> {
    let mut record = start(text, variant, jacoby).map_err(RecordError::on(text.source.line))?;
    let game = &mut record.game;
    let mut replay = MatchReplay { before: score(game), game, ply: 0, after_beaver: false };
    let mut games = text.games.clone();
    // With a reason for the end, the last win is the forfeit itself and no resigned game.
    let (reason, result) = (game_tags::termination(&text.source.tags), stated_result(text));
    let is_forfeit = |entry: &mut MatchEntry| {
        reason.is_some()
            && result == Some(GameResult::Win(entry.seat))
            && matches!(entry.act, MatchAction::Win { ends_match, .. } if ends_match || text.length == 0)
    };
    let forfeit = games.last_mut().and_then(|game| game.entries.pop_if(is_forfeit));
    for (index, game) in games.iter().enumerate() {
        if index > 0 {
            replay.begin(game).map_err(RecordError::on(game.line))?;
        }
        replay.replay(game)?;
    }
    if let Some(reason) = reason {
        let points = match forfeit.map(|entry| entry.act) {
            Some(MatchAction::Win { points, .. }) if text.length == 0 => {
                points.try_into().unwrap_or(u16::MAX)
            }
            _ => 1,
        };
        let points = points.min(replay.game.rules().max_return());
        game_tags::end(replay.game, reason, result, points)
            .map_err(RecordError::on(text.source.line))?;
    }
    Ok(record)
}

fn start(text: &Match, variant: Variant, jacoby: bool) -> Result<Record, Error> {
    let flag = |tag| {
        let word = text.source.tags.known(tag)?.to_ascii_lowercase();
        Some(matches!(&*word, "on" | "true" | "yes" | "1"))
    };
    let mut options = game_tags::options(&text.source.tags);
    let states_raccoons = options.iter().any(|(name, _)| name == "raccoons");
    let mut set = |name: &str, value: String| options.push((name.to_owned(), value));
    set("match_length", text.length.to_string());
    if let Some((_, Some(checkers))) = text.source.tags.known(VARIATION).map(split_variation) {
        set("checkers", checkers.to_owned());
    }
    if let Some(limit) = text.source.tags.known("CubeLimit").filter(|&limit| limit != "0") {
        let (name, value) = if limit == "1" { ("cube", "false") } else { ("max_cube", limit) };
        set(name, value.to_owned());
    }
    set("crawford", flag("Crawford").unwrap_or(true).to_string());
    if text.length == 0 {
        let redoubles = text.games.iter().map(MatchGame::redoubles).max().unwrap_or(0);
        let beavers = flag("Beaver").unwrap_or(redoubles > 0);
        set("jacoby", flag("Jacoby").unwrap_or(jacoby).to_string());
        set("beavers", beavers.to_string());
        if beavers && redoubles > 1 && !states_raccoons {
            set("raccoons", "true".into());
        }
    }
    let position = text.source.tags.known(game_tags::POSITION);
    let (rules, options) = variant.configure(&options, position)?;
    let Some(first) = text.games.first().filter(|_| position.is_none()) else {
        return Ok(Record::new(&variant.info, options, begin(rules, position)?));
    };
    if first.setup.is_some() {
        return Err(Error::Position(NO_SETUPS.into()));
    }
    let score = if text.length == 0 { [0, 0] } else { first.score };
    // Where the file begins in mid-match, only a double shows that the Crawford game has been played.
    let is_crawford = flag("Crawford") != Some(false)
        && score.iter().filter(|&&points| Some(points) == text.length.checked_sub(1)).count() == 1
        && !first.entries.iter().any(|entry| matches!(entry.act, MatchAction::Double(_)));
    let start = rules.opening_at(score.map(|n| n.try_into().unwrap_or(u16::MAX)), is_crawford)?;
    Ok(Record::new(&variant.info, options, Game::new(rules, Some(start), 0, Dice::Manual)))
}

const NO_SETUPS: &str = "a game that is set up with \"Set Pos\" needs a Position tag";

/// The points of each seat so far.
pub fn score(game: &Game) -> [u32; 2] {
    if game.rules().is_match() {
        return game.state().position().score.map(u32::from);
    }
    game.outcome().map_or([0; 2], |end| end.returns().map(|n| n.max(0).unsigned_abs()))
}

/// The stake of the current game, before any double on offer.
pub fn stake(game: &Game) -> u32 {
    game.state().position().cube.value().into()
}

/// Plays the entries of a match, and checks each against the rules.
struct MatchReplay<'a> {
    game: &'a mut Game,
    /// The score when the current game began.
    before: [u32; 2],
    ply: usize,
    after_beaver: bool,
}

impl MatchReplay<'_> {
    fn has_ended(&self) -> bool {
        self.game.outcome().is_some() || score(self.game) != self.before
    }

    fn begin(&mut self, next: &MatchGame) -> Result<(), String> {
        if self.game.outcome().is_some() && next.entries.is_empty() {
            return Ok(());
        }
        let ([left, right], [stated_left, stated_right]) = (score(self.game), next.score);
        if !self.has_ended() {
            Err("the game before this one has no end".into())
        } else if next.score != [left, right] {
            Err(format!(
                "the score is given as {stated_left}-{stated_right}, but play makes it {left}-{right}"
            ))
        } else if next.setup.is_some() {
            Err(NO_SETUPS.into())
        } else {
            self.before = next.score;
            Ok(())
        }
    }

    fn replay(&mut self, game: &MatchGame) -> Result<(), RecordError> {
        for (index, entry) in game.entries.iter().enumerate() {
            interrupt::check().map_err(RecordError::on(entry.line))?;
            if let MatchAction::Win { points, ends_match } = entry.act {
                self.settle(entry.seat, points, ends_match).map_err(RecordError::on(entry.line))?;
                continue;
            }
            self.ply += 1;
            let next = game.entries.get(index + 1);
            let is_last = next.is_none_or(|next| matches!(next.act, MatchAction::Win { .. }));
            self.act(entry, is_last).map_err(|cause| {
                RecordError::new(entry.line, cause).in_move(self.ply, entry.act.to_string().trim())
            })?;
        }
        Ok(())
    }

    fn act(&mut self, entry: &MatchEntry, is_last: bool) -> Result<(), Error> {
        if self.has_ended() {
            return Err(Error::State("this comes after the end of the game".into()));
        }
        let after_beaver = std::mem::take(&mut self.after_beaver);
        let is_offered = self.game.state().position().phase.has_offer();
        let (word, stated) = match entry.act {
            MatchAction::Roll { dice, ref play } => {
                // JellyFish does not write the take of a beaver.
                if after_beaver {
                    self.game.play("take")?;
                }
                return self.roll(entry.seat, dice, play.as_deref(), is_last);
            }
            // gnubg writes a beaver as a second double, and a raccoon as a second beaver.
            MatchAction::Double(stated) if !is_offered => ("double", stated),
            MatchAction::Double(stated) | MatchAction::Beaver(stated) => ("beaver", stated),
            MatchAction::Take => ("take", None),
            MatchAction::Drop | MatchAction::Win { .. } => ("drop", None),
        };
        if self.game.state().turn() == Turn::Chance {
            let cause = format!("seat {} may not {word} here", entry.seat);
            return Err(Error::State(cause));
        }
        self.check_turn(entry.seat)?;
        self.game.play(word)?;
        self.after_beaver = word == "beaver";
        let offered = 2 * stake(self.game);
        match stated.filter(|&stated| stated != offered) {
            Some(stated) => Err(Error::State(format!("the cube goes to {offered}, not {stated}"))),
            None => Ok(()),
        }
    }

    fn roll(
        &mut self,
        seat: Seat,
        dice: [u8; 2],
        play: Option<&str>,
        is_last: bool,
    ) -> Result<(), Error> {
        let (high, low) = (dice[0].max(dice[1]), dice[0].min(dice[1]));
        // A game from a position may begin with its dice already rolled.
        if let Phase::Moving(shown) = self.game.state().position().phase {
            if self.ply > 1 || (shown.high, shown.low) != (high, low) {
                return Err(Error::State("the roll before this one was not played".into()));
            }
        } else {
            if self.game.state().turn() != Turn::Chance {
                self.check_turn(seat)?;
                self.game.play("roll")?;
            }
            self.game.roll(&[[high, low], [low, high]][seat])?;
        }
        self.check_turn(seat)?;
        match play {
            // Nothing after playable dice means that the player resigned on seeing them.
            Some("") => {
                self.game.play("no move").or_else(|cause| is_last.then_some(()).ok_or(cause))
            }
            Some(play) => self.game.play(play).or_else(|error| {
                let read = self.game.rules().read_recorded_move(self.game.state().position(), play);
                read.map(|actions| self.game.play_unchecked(&actions)).or(Err(error))
            }),
            None => Ok(()),
        }
    }

    fn check_turn(&self, seat: Seat) -> Result<(), Error> {
        if self.game.seat() == Some(seat) {
            return Ok(());
        }
        let column = ["left", "right"][seat];
        Err(Error::State(format!("it is not the turn of the player in the {column} column")))
    }

    /// Checks a win against the play, or takes it as the other seat's resignation.
    fn settle(&mut self, winner: Seat, points: u32, ends_match: bool) -> Result<(), Error> {
        let length = Some(u32::from(self.game.rules().match_length)).filter(|&length| length > 0);
        // Some programs count points beyond the length of the match, and some do not.
        let capped = |total: u32| length.map_or(total, |length| total.min(length));
        let stated = capped(self.before[winner].saturating_add(points));
        if !self.has_ended() {
            match u8::try_from(points.div_ceil(stake(self.game))) {
                Ok(value @ 1..=3) => self.game.resign(winner.other(), Some(value))?,
                _ if length.is_some() && (ends_match || length == Some(stated)) => {
                    return self.game.resign(winner.other(), None);
                }
                _ => {
                    return Err(Error::State(format!("this game cannot be worth {points} points")));
                }
            }
        }
        let total = score(self.game)[winner];
        if capped(total) != stated {
            let (column, gained) = (["left", "right"][winner], total - self.before[winner]);
            return Err(Error::State(format!(
                "the player in the {column} column is given {points} points, but play gives {gained}"
            )));
        }
        if ends_match && self.game.outcome().is_none() {
            game_tags::end(self.game, Reason::Resignation, Some(GameResult::Win(winner)), 1)?;
        }
        Ok(())
    }
}
