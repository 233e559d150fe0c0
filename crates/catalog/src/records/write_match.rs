//! Lays a backgammon game out as a match file.

use boardhouse_records::Tags;
use boardhouse_records::mat::{Act, Entry, Match, MatchGame};

use super::annotated::history;
use super::read_match::{VARIATION, score, stake};
use super::{Record, facts};
use crate::{Game, HistoryEntry, OptionValue, Outcome, Result, Seat};

pub fn write(record: &Record, comments: &[String]) -> Match {
    let game = &record.game;
    let length = game.board().score.map_or(0, |score| score.match_length.into());
    let mut scribe = Scribe::new(game.restart(), length);
    for entry in history(game) {
        scribe.follow(&entry).expect("the game has been played before");
    }
    let forfeit = game.outcome().filter(|_| !scribe.game.is_over());
    if let Some(outcome) = forfeit {
        scribe.forfeit(outcome);
    }

    let mut tags = record.tags.clone();
    state_rules(game, length, &mut tags);
    if game.is_over() {
        facts::state_termination(forfeit.map(|outcome| outcome.reason), &mut tags);
    }
    let needs_result = forfeit.is_some() || (!game.is_over() && record.verdict.is_some());
    tags.set_or_remove(facts::RESULT, needs_result.then(|| record.result()));
    let (start, usual) = (game.start_position(), usual_start(game));
    tags.set_or_remove(facts::POSITION, (start != usual).then_some(&*start));
    scribe.games[0].setup = setup(&start).filter(|stated| Some(stated) != setup(&usual).as_ref());

    let players = record.players().map(|name| name.unwrap_or("?").to_owned());
    Match { tags, comments: comments.to_vec(), line: 1, length, players, games: scribe.games }
}

fn usual_start(game: &Game) -> String {
    use boardhouse_core::{Dice, Game};
    by_family!(&game.inner, game => {
        let usual = Game::new(game.rules().clone(), None, 0, Dice::Manual);
        usual.start_position(None).expect("every variant has a default notation")
    })
}

/// The board and cube of an XGID as `Set Pos` has them, which is how gnubg and XG learn of them.
fn setup(xgid: &str) -> Option<String> {
    let mut fields = xgid.strip_prefix("XGID=")?.split(':');
    let (board, level, owner) = (fields.next()?, fields.next()?, fields.next()?);
    Some(format!("{board}/{}{level}", if owner == "1" { "-" } else { "" }))
}

/// States the variant and its options in XG's tags, where it has one for them.
fn state_rules(game: &Game, length: u32, tags: &mut Tags) {
    let id = game.spec().variant().id();
    tags.set(VARIATION, if id == game.spec().variant().family() { "Backgammon" } else { id });
    let options = game.spec().options();
    let word = |wanted| {
        options.iter().find(|(name, _)| *name == wanted).map(|(_, value)| match value {
            OptionValue::Flag(flag) => if *flag { "On" } else { "Off" }.to_owned(),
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
    stated.push("match_length");
    facts::state_options(game.spec(), &stated, tags);
}

/// Plays a game again, and notes what a match file shows of it.
struct Scribe {
    game: Game,
    length: u32,
    games: Vec<MatchGame>,
    /// Whether the last of `games` has been won.
    is_between_games: bool,
}

impl Scribe {
    fn new(game: Game, length: u32) -> Scribe {
        let games = vec![MatchGame { score: score(&game), ..MatchGame::default() }];
        let mut scribe = Scribe { game, length, games, is_between_games: false };
        scribe.note_dice();
        scribe
    }

    fn note(&mut self, seat: Seat, act: Act) {
        self.current().entries.push(Entry { line: 1, seat, act });
    }

    fn current(&mut self) -> &mut MatchGame {
        self.games.last_mut().expect("there is a game from the start")
    }

    fn note_dice(&mut self) {
        if let (Some(seat), &[high, low, ..]) = (self.game.seat(), &self.game.board().dice[..]) {
            self.note(seat, Act::Roll { dice: [high, low], play: None });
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
                actions.iter().try_for_each(|&action| self.game.step(action))?;
            }
            HistoryEntry::Resignation { seat, value } => self.game.resign(*seat, *value)?,
            _ => {}
        }
        let (before, after) = (self.current().score, score(&self.game));
        if let Some(winner) = Seat::BOTH.into_iter().find(|&seat| after[seat] > before[seat]) {
            let ends_match = self.length > 0 && self.game.is_over();
            self.note(winner, Act::Win { points: after[winner] - before[winner], ends_match });
            self.is_between_games = true;
        }
        Ok(())
    }

    fn note_move(&mut self, seat: Seat, text: &str) {
        let stake = stake(&self.game);
        match text {
            "roll" => {}
            "double" => self.note(seat, Act::Double(Some(2 * stake))),
            "beaver" => self.note(seat, Act::Beaver(Some(4 * stake))),
            "take" => self.note(seat, Act::Take),
            "drop" => self.note(seat, Act::Drop),
            _ => {
                if let Some(Entry { act: Act::Roll { play, .. }, .. }) =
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
        self.note(winner, Act::Win { points, ends_match });
    }
}
