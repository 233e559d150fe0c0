//! gnubg's SGF: a game tree for each game of a match, in which White is seat 0.

mod setup;
mod tree;

use boardhouse_core::{Seat, excerpt};

use setup::SETUP;
pub(crate) use tree::{GameTree, begins_game};
use tree::{Property, check_limits};

use super::{Match, MatchAction, MatchEntry, MatchGame, VARIATION};
use crate::lines::Lines;
use crate::tags::one_line;
use crate::{MAX_RECORD_BYTES, RecordError, game_tags};

/// The properties that become tags as they are.
const TAGS: [(&str, &str); 4] =
    [("EV", "Event"), ("PC", "Site"), ("RO", "Round"), ("AN", "Annotator")];
const MOVED_BY_HAND: &str = "the checkers or the cube are set by hand after the start";

/// Reads a match or a money game. `next` holds a tree that has been read ahead.
pub(crate) fn read(
    lines: &mut Lines<'_>,
    next: &mut Option<GameTree>,
) -> Result<Match, RecordError> {
    let first = next.take().unwrap_or_else(|| GameTree::read(lines));
    let (mut whole, mut size, mut count) = (first.to_match(), first.size, first.properties.len());
    let is_match = first.number("length") > 0;
    while is_match && skip_to_game(lines) {
        let tree = GameTree::read(lines);
        if tree.number("game") == 0 || tree.score() == [0, 0] {
            *next = Some(tree);
            break;
        }
        (size, count) = (size + tree.size, count + tree.properties.len());
        whole = whole.and_then(|mut whole| {
            check_limits(size, count, tree.line)?;
            if let Some(setup) = tree.properties.iter().find(|it| SETUP.contains(&it.name)) {
                return Err(RecordError::new(setup.line, MOVED_BY_HAND));
            }
            tree.add_game(&mut whole)?;
            Ok(whole)
        });
    }
    whole
}

fn skip_to_game(lines: &mut Lines<'_>) -> bool {
    while lines.advance() {
        let text = lines.text().trim_start();
        let is_blank = text.strip_prefix('(').unwrap_or(text).trim_start().is_empty();
        if !is_blank || lines.size() > MAX_RECORD_BYTES {
            let found = begins_game(text);
            lines.hold(0);
            return found;
        }
    }
    false
}

impl GameTree {
    /// A number of the match information, such as `MI[length:7]`.
    fn number(&self, key: &str) -> u32 {
        let read = |value: &str| value.strip_prefix(key)?.strip_prefix(':')?.parse().ok();
        self.values("MI").find_map(read).unwrap_or(0)
    }

    fn score(&self) -> [u32; 2] {
        [self.number("ws"), self.number("bs")]
    }

    fn has_rule(&self, rule: &str) -> bool {
        self.values("RU").any(|rules| rules.split(':').any(|it| it == rule))
    }

    /// The match that begins with this game.
    fn to_match(&self) -> Result<Match, RecordError> {
        let mut text = Match { length: self.number("length"), ..Match::default() };
        text.source.line = self.line;
        text.players =
            ["PW", "PB"].map(|name| one_line(self.values(name).next().unwrap_or("")).trim().into());
        self.add_game(&mut text)?;
        let tags = &mut text.source.tags;
        for (name, tag) in TAGS {
            tags.set_or_remove(tag, self.values(name).next());
        }
        let date = self.values("DT").next().map(|date| date.replace('-', "."));
        tags.set_or_remove("EventDate", date.as_deref());
        let rule = if text.length == 0 { "Jacoby" } else { "Crawford" };
        tags.set(rule, if self.has_rule(rule) { "On" } else { "Off" });
        tags.set_or_remove("CubeLimit", self.has_rule("NoCube").then_some("1"));
        let mut rules = self.values("RU").flat_map(|rules| rules.split(':'));
        tags.set_or_remove(VARIATION, rules.find(|rule| rule.contains("gammon")));
        if self.properties.iter().any(|it| SETUP.contains(&it.name)) {
            let xgid = setup::xgid(self, &text.games[0]).map_err(RecordError::on(self.line))?;
            tags.set(game_tags::POSITION, &xgid);
        }
        Ok(text.with_player_tags())
    }

    fn add_game(&self, text: &mut Match) -> Result<(), RecordError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        if self.values("GM").next() != Some("6") {
            return Err(RecordError::new(self.line, "this is SGF of another game than backgammon"));
        }
        let (mut entries, mut on_roll, mut rolled) = (Vec::new(), Seat::Zero, None);
        let (mut win, mut has_moves) = (None, false);
        for &Property { name, ref value, line } in &self.properties {
            let unreadable =
                || RecordError::new(line, format!("cannot read {name}[{}]", excerpt(value)));
            let entry = |seat, act| MatchEntry { line, seat, act };
            match name {
                "W" | "B" => {
                    let seat = seat_of(name).ok_or_else(unreadable)?;
                    entries.push(entry(seat, read_act(value, seat).ok_or_else(unreadable)?));
                    (rolled, has_moves) = (None, true);
                }
                "PL" => on_roll = seat_of(value).ok_or_else(unreadable)?,
                // Dice that are played come again with their move.
                "DI" => {
                    let dice = read_dice(value).ok_or_else(unreadable)?;
                    rolled = Some(entry(on_roll, MatchAction::Roll { dice, play: None }));
                }
                "RE" => win = read_result(value).map(|(seat, act)| entry(seat, act)),
                "C" | "GC" => text.source.push_comment(&one_line(value), line),
                _ if SETUP.contains(&name) && has_moves => {
                    return Err(RecordError::new(line, MOVED_BY_HAND));
                }
                _ => {}
            }
        }
        entries.extend(rolled.into_iter().chain(win));
        text.games.push(MatchGame { line: self.line, score: self.score(), setup: None, entries });
        Ok(())
    }
}

fn seat_of(colour: &str) -> Option<Seat> {
    match colour {
        "W" | "w" => Some(Seat::Zero),
        "B" | "b" => Some(Seat::One),
        _ => None,
    }
}

/// A point as `seat` counts it, with 25 for the bar and 0 for off. `a` is White's first point.
fn slot(letter: u8, seat: Seat) -> Option<u8> {
    match letter {
        b'a'..=b'x' => Some([letter - b'a' + 1, 24 - (letter - b'a')][seat]),
        b'y' => Some(25),
        b'z' => Some(0),
        _ => None,
    }
}

fn read_dice(text: &str) -> Option<[u8; 2]> {
    let &[one @ b'0'..=b'9', other @ b'0'..=b'9', ..] = text.as_bytes() else { return None };
    Some([one - b'0', other - b'0'])
}

/// Reads a word for the cube, or the dice and two letters for each step, as in `31hefe`.
fn read_act(text: &str, seat: Seat) -> Option<MatchAction> {
    Some(match text {
        "double" => MatchAction::Double(None),
        "take" => MatchAction::Take,
        "drop" => MatchAction::Drop,
        _ => {
            let dice = read_dice(text).filter(|_| text.len() <= 10)?;
            let step = |pair: &[u8]| {
                Some(format!("{}/{}", slot(pair[0], seat)?, slot(*pair.get(1)?, seat)?))
            };
            let steps: Option<Vec<_>> = text.as_bytes()[2..].chunks(2).map(step).collect();
            MatchAction::Roll { dice, play: Some(steps?.join(" ")) }
        }
    })
}

/// Reads `W+2`, or `W+2R` after a resignation.
fn read_result(text: &str) -> Option<(Seat, MatchAction)> {
    let (winner, points) = text.split_once('+')?;
    let points = points.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Some((seat_of(winner)?, MatchAction::Win { points, ends_match: false }))
}
