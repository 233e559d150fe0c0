//! Lays a backgammon game out as a match file.

use boardhouse_backgammon::position::Phase;
use boardhouse_core::{HistoryEntry, Notation, OptionValue, Outcome, Result, Seat, Stepping};

use super::read::{Game, Record, score, stake};
use super::{Match, MatchAction, MatchEntry, MatchGame, VARIATION};
use crate::words::GameResult;
use crate::{Tags, game_tags};

impl Record {
    pub fn match_text(&self) -> String {
        let (game, rules, opening) = (&self.game, self.game.rules(), self.restart());
        let (start, usual) = (*opening.state().position(), rules.start(0));
        let length = rules.match_length.into();
        let mut writer = MatchWriter::new(opening, length);
        for entry in self.history() {
            writer.follow(&entry).expect("the game has been played before");
        }
        let forfeit = game.outcome().filter(|_| writer.game.outcome().is_none());
        if let Some(outcome) = forfeit {
            writer.forfeit(outcome);
        }

        let mut source = self.source.clone();
        let (tags, is_over) = (&mut source.tags, game.outcome().is_some());
        self.set_rules_tags(length, tags);
        if is_over {
            game_tags::set_termination_tags(forfeit.map(|outcome| outcome.reason), tags);
        }
        let needs_result = forfeit.is_some() || (!is_over && self.result.is_some());
        tags.set_or_remove(game_tags::RESULT, needs_result.then(|| GameResult::code(self.result)));
        let position = (start != usual).then(|| rules.write_position(&start, "xgid"));
        tags.set_or_remove(game_tags::POSITION, position.as_deref());
        // gnubg and XG learn of the start from this line, and not from the tag.
        writer.games[0].setup = Some(start.set_pos()).filter(|stated| *stated != usual.set_pos());

        let players = self.players().map(|name| name.unwrap_or("?").to_owned());
        Match { source, length, players, games: writer.games }.to_string()
    }

    /// States the variant and its options in XG's tags, where it has one for them.
    fn set_rules_tags(&self, length: u32, tags: &mut Tags) {
        tags.set(VARIATION, self.game.rules().variation().as_deref().unwrap_or(self.variant.id));
        let word = |wanted| {
            self.options.get(wanted).map(|value| match value {
                OptionValue::Flag(flag) => if flag { "On" } else { "Off" }.to_owned(),
                other => other.to_string(),
            })
        };
        let xg_tags = [
            ("Crawford", "crawford", length > 0 || word("crawford").as_deref() == Some("Off")),
            ("Jacoby", "jacoby", length == 0),
            ("Beaver", "beavers", length == 0),
            ("CubeLimit", "max_cube", true),
        ];
        for (tag, option, applies) in xg_tags {
            tags.set_or_remove(tag, word(option).filter(|_| applies).as_deref());
        }
        let mut stated = xg_tags.map(|(_, option, _)| option).to_vec();
        stated.extend(["match_length", "checkers"]);
        game_tags::set_options_tags(self, &stated, tags);
    }
}

/// Plays a game again, and notes what a match file shows of it.
struct MatchWriter {
    game: Game,
    length: u32,
    games: Vec<MatchGame>,
    /// Whether the last of `games` has been won.
    is_between_games: bool,
}

impl MatchWriter {
    fn new(game: Game, length: u32) -> MatchWriter {
        let games = vec![MatchGame { score: score(&game), ..MatchGame::default() }];
        let mut writer = MatchWriter { game, length, games, is_between_games: false };
        writer.note_dice();
        writer
    }

    fn note(&mut self, seat: Seat, act: MatchAction) {
        self.current().entries.push(MatchEntry { line: 1, seat, act });
    }

    fn current(&mut self) -> &mut MatchGame {
        self.games.last_mut().expect("there is a game from the start")
    }

    fn note_dice(&mut self) {
        let at = *self.game.state().position();
        if let Phase::Moving(dice) = at.phase {
            self.note(at.seat, MatchAction::Roll { dice: [dice.high, dice.low], play: None });
        }
    }

    fn begin_game_if_due(&mut self) {
        if std::mem::take(&mut self.is_between_games) {
            self.games.push(MatchGame { score: score(&self.game), ..MatchGame::default() });
        }
    }

    fn follow(&mut self, entry: &HistoryEntry) -> Result<()> {
        if matches!(entry, HistoryEntry::Resignation { value: None, .. }) && self.length > 0 {
            return Ok(());
        }
        self.begin_game_if_due();
        match entry {
            HistoryEntry::Roll { dice } => {
                self.game.roll(dice)?;
                self.note_dice();
            }
            HistoryEntry::Move { seat, text, actions } => {
                self.note_move(*seat, text);
                self.game.play_unchecked(actions);
            }
            HistoryEntry::Resignation { seat, value } => self.game.resign(*seat, *value)?,
        }
        let (before, after) = (self.current().score, score(&self.game));
        if let Some(winner) = Seat::BOTH.into_iter().find(|&seat| after[seat] > before[seat]) {
            let ends_match = self.length > 0 && self.game.outcome().is_some();
            self.note(
                winner,
                MatchAction::Win { points: after[winner] - before[winner], ends_match },
            );
            self.is_between_games = true;
        }
        Ok(())
    }

    fn note_move(&mut self, seat: Seat, text: &str) {
        let stake = stake(&self.game);
        match text {
            "roll" => {}
            "double" => self.note(seat, MatchAction::Double(Some(2 * stake))),
            "beaver" | "raccoon" => self.note(seat, MatchAction::Beaver(Some(4 * stake))),
            "take" => self.note(seat, MatchAction::Take),
            "drop" => self.note(seat, MatchAction::Drop),
            _ => {
                if let Some(MatchEntry { act: MatchAction::Roll { play, .. }, .. }) =
                    self.current().entries.last_mut()
                {
                    *play = Some(if text == "no move" { "" } else { text }.to_owned());
                }
            }
        }
    }

    /// Notes an end that no play made, as the win of all that was still needed.
    fn forfeit(&mut self, outcome: Outcome) {
        let Some(winner) = outcome.winner else { return };
        self.begin_game_if_due();
        let ends_match = self.length > 0;
        let needed = self.length.saturating_sub(score(&self.game)[winner]);
        let points = if ends_match { needed } else { outcome.points.into() };
        self.note(winner, MatchAction::Win { points, ends_match });
    }
}
