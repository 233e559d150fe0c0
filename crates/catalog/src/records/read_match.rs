//! Replays a backgammon match, and holds each game's score against the file's.

use std::sync::Arc;

use boardhouse_core::{RecordForm, interrupt};
use boardhouse_records::mat::{Act, Entry, Match, MatchGame};
use boardhouse_records::{Fault, Verdict};

use super::record::Notes;
use super::{Record, facts, identify};
use crate::{Dice, Error, Game, Reason, Seat, Variant, variants};

pub const VARIATION: &str = "Variation";

pub fn read(text: Match, given: Option<&Variant>, file: Arc<str>) -> Result<Record, Fault> {
    let is_match_form = |variant: &Variant| variant.info().record == RecordForm::Mat;
    let refuse = |cause| Fault::new(text.line, cause);
    let variant = (identify::stated(&text.tags, VARIATION, given).map_err(refuse)?)
        .or_else(|| variants().into_iter().find(is_match_form))
        .filter(is_match_form)
        .ok_or_else(|| refuse("a match file holds nothing but backgammon".into()))?;

    // gnubg does not say whether the Jacoby rule applied, so only a gammon's points can show it.
    let may_be_jacoby = text.length == 0 && text.tags.known("Jacoby").is_none();
    let game = replay(&text, &variant, false).or_else(|fault| {
        may_be_jacoby.then(|| replay(&text, &variant, true).ok()).flatten().ok_or(fault)
    })?;
    let verdict = game.outcome().map_or_else(|| stated_verdict(&text), facts::verdict_of);
    let notes = Notes::Match { comments: text.comments, players: text.players };
    Ok(Record { file, line: text.line, tags: text.tags, notes, game, verdict })
}

fn stated_verdict(text: &Match) -> Option<Verdict> {
    text.tags.known(facts::RESULT).and_then(Verdict::read)
}

fn replay(text: &Match, variant: &Variant, jacoby: bool) -> Result<Game, Fault> {
    let game = start(text, variant, jacoby).map_err(|cause| Fault::new(text.line, cause))?;
    let mut table = Table { before: score(&game), game, ply: 0, after_beaver: false };
    let mut games = text.games.clone();
    // With a reason for the end, the last win is the forfeit itself and no resigned game.
    let (reason, verdict) = (facts::termination(&text.tags), stated_verdict(text));
    let is_forfeit = |entry: &mut Entry| {
        reason.is_some()
            && verdict == Some(Verdict::Win(entry.seat))
            && matches!(entry.act, Act::Win { ends_match, .. } if ends_match || text.length == 0)
    };
    let forfeit = games.last_mut().and_then(|game| game.entries.pop_if(is_forfeit));
    for (index, game) in games.iter().enumerate() {
        if index > 0 {
            table.begin(game).map_err(|cause| Fault::new(game.line, cause))?;
        }
        table.play_out(game)?;
    }
    if let Some(reason) = reason {
        let points = match forfeit.map(|entry| entry.act) {
            Some(Act::Win { points, .. }) if text.length == 0 => {
                points.try_into().unwrap_or(u16::MAX)
            }
            _ => 1,
        };
        let points = points.min(table.game.spec().max_return());
        facts::end(&mut table.game, reason, verdict, points)
            .map_err(|cause| Fault::new(text.line, cause))?;
    }
    Ok(table.game)
}

fn start(text: &Match, variant: &Variant, jacoby: bool) -> Result<Game, Error> {
    let flag = |tag| {
        let word = text.tags.known(tag)?.to_ascii_lowercase();
        Some(matches!(&*word, "on" | "true" | "yes" | "1"))
    };
    let has = |game: &MatchGame, is_wanted: fn(&Act) -> bool| {
        game.entries.iter().any(|entry| is_wanted(&entry.act))
    };
    let mut options = facts::options(&text.tags);
    let mut set = |name: &str, value: String| options.push((name.to_owned(), value));
    set("match_length", text.length.to_string());
    if let Some(limit) = text.tags.known("CubeLimit").filter(|&limit| limit != "0") {
        let (name, value) = if limit == "1" { ("cube", "false") } else { ("max_cube", limit) };
        set(name, value.to_owned());
    }
    set("crawford", flag("Crawford").unwrap_or(true).to_string());
    if text.length == 0 {
        let has_beaver = text.games.iter().any(|game| {
            let doubles = |pair: &[Entry]| pair.iter().all(|e| matches!(e.act, Act::Double(_)));
            has(game, |act| matches!(act, Act::Beaver(_))) || game.entries.windows(2).any(doubles)
        });
        set("jacoby", flag("Jacoby").unwrap_or(jacoby).to_string());
        set("beavers", flag("Beaver").unwrap_or(has_beaver).to_string());
    }
    let builder = Game::builder(variant.id()).seed(0).dice(Dice::Manual);
    let builder =
        options.iter().fold(builder, |builder, (name, value)| builder.option(name, value));
    if let Some(position) = text.tags.known(facts::POSITION) {
        return builder.position(position).build();
    }
    let game = builder.build()?;
    let Some(first) = text.games.first() else { return Ok(game) };
    if first.setup.is_some() {
        return Err(Error::Position(NO_SETUPS.into()));
    }
    if text.length == 0 || first.score == [0, 0] {
        return Ok(game);
    }
    // The file begins in mid-match. Only a double shows that the Crawford game has been played.
    let is_crawford = flag("Crawford") != Some(false)
        && first.score.iter().filter(|&&points| points == text.length - 1).count() == 1
        && !has(first, |act| matches!(act, Act::Double(_)));
    let mut fields: Vec<_> = game.position().split(':').map(str::to_owned).collect();
    let stated = [first.score[0], first.score[1], is_crawford.into()];
    fields.splice(XGID_SCORE_FIELD..XGID_SCORE_FIELD + 3, stated.map(|number| number.to_string()));
    builder.position(&fields.join(":")).build()
}

/// In an XGID, the two scores and the Crawford flag follow board, cube, owner, turn and dice.
const XGID_SCORE_FIELD: usize = 5;
const NO_SETUPS: &str = "a game that is set up with \"Set Pos\" needs a Position tag";

/// The points of each seat so far.
pub fn score(game: &Game) -> [u32; 2] {
    match game.board().score {
        Some(score) => score.points.map(u32::from),
        None => game.outcome().map_or([0; 2], |end| end.returns().map(|n| n.max(0).unsigned_abs())),
    }
}

/// The stake of the current game, before any double on offer.
pub fn stake(game: &Game) -> u32 {
    game.board().cube.map_or(1, |cube| cube.value.into())
}

struct Table {
    game: Game,
    /// The score when the current game began.
    before: [u32; 2],
    ply: usize,
    after_beaver: bool,
}

impl Table {
    fn has_ended(&self) -> bool {
        self.game.is_over() || score(&self.game) != self.before
    }

    fn begin(&mut self, next: &MatchGame) -> Result<(), String> {
        if self.game.is_over() && next.entries.is_empty() {
            return Ok(());
        }
        let ([left, right], [stated_left, stated_right]) = (score(&self.game), next.score);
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

    fn play_out(&mut self, game: &MatchGame) -> Result<(), Fault> {
        for (index, entry) in game.entries.iter().enumerate() {
            interrupt::check().map_err(|cause| Fault::new(entry.line, cause))?;
            if let Act::Win { points, ends_match } = entry.act {
                let settled = self.settle(entry.seat, points, ends_match);
                settled.map_err(|cause| Fault::new(entry.line, cause))?;
                continue;
            }
            self.ply += 1;
            let next = game.entries.get(index + 1);
            let is_last = next.is_none_or(|next| matches!(next.act, Act::Win { .. }));
            self.act(entry, is_last).map_err(|cause| {
                Fault::in_move(entry.line, self.ply, entry.act.to_string().trim(), cause)
            })?;
        }
        Ok(())
    }

    fn act(&mut self, entry: &Entry, is_last: bool) -> Result<(), Error> {
        if self.has_ended() {
            return Err(Error::State("this comes after the end of the game".into()));
        }
        let after_beaver = std::mem::take(&mut self.after_beaver);
        let is_offered = self.game.board().cube.is_some_and(|cube| cube.offered);
        let (word, stated) = match entry.act {
            Act::Roll { dice, ref play } => {
                // JellyFish takes a beaver without a word.
                if after_beaver {
                    self.game.play("take")?;
                }
                return self.roll(entry.seat, dice, play.as_deref(), is_last);
            }
            // gnubg writes a beaver as a second double.
            Act::Double(stated) if !is_offered => ("double", stated),
            Act::Double(stated) | Act::Beaver(stated) => ("beaver", stated),
            Act::Take => ("take", None),
            Act::Drop | Act::Win { .. } => ("drop", None),
        };
        if self.game.needs_roll() {
            let cause = format!("seat {} may not {word} here", entry.seat);
            return Err(Error::State(cause));
        }
        self.check_turn(entry.seat)?;
        self.game.play(word)?;
        self.after_beaver = word == "beaver";
        match stated.filter(|&stated| stated != 2 * stake(&self.game)) {
            Some(stated) => {
                let offered = 2 * stake(&self.game);
                Err(Error::State(format!("the cube goes to {offered}, not {stated}")))
            }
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
        let showing = self.game.board().dice;
        if !(self.ply == 1 && showing.starts_with(&[high, low])) {
            if !showing.is_empty() {
                return Err(Error::State("the roll before this one was not played".into()));
            }
            if !self.game.needs_roll() {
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
            Some(play) => self.game.play(play),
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
        let length = self.game.board().score.map(|score| u32::from(score.match_length));
        // Some programs count points beyond the length of the match, and some do not.
        let capped = |total: u32| length.map_or(total, |length| total.min(length));
        let stated = capped(self.before[winner].saturating_add(points));
        if !self.has_ended() {
            match u8::try_from(points.div_ceil(stake(&self.game))) {
                Ok(value @ 1..=3) => self.game.resign(winner.other(), Some(value))?,
                _ if length.is_some() && (ends_match || length == Some(stated)) => {
                    return self.game.resign(winner.other(), None);
                }
                _ => {
                    return Err(Error::State(format!("this game cannot be worth {points} points")));
                }
            }
        }
        let total = score(&self.game)[winner];
        if capped(total) != stated {
            let (column, gained) = (["left", "right"][winner], total - self.before[winner]);
            return Err(Error::State(format!(
                "the player in the {column} column is given {points} points, but play gives {gained}"
            )));
        }
        if ends_match && !self.game.is_over() {
            facts::end(&mut self.game, Reason::Resignation, Some(Verdict::Win(winner)), 1)?;
        }
        Ok(())
    }
}
