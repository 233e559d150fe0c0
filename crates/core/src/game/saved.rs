//! A game as data, for pickles.

use serde::{Deserialize, Serialize};

use super::{Dice, Event, Game};
use crate::{Notation, Poll, Result, parse_position};

/// All of a [`Game`] but its rules. Users store this, so fields may be added but never changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<String>,
    start: String,
    seed: u64,
    dice: Dice,
    /// What happened before the user's first call: the opening roll.
    opening: Vec<Event>,
    /// The events of each call that `undo` can take back.
    calls: Vec<Vec<Event>>,
}

impl SavedGame {
    /// The starting position, which may settle some of the rules' options.
    pub fn start(&self) -> &str {
        &self.start
    }
}

impl<R: Notation> Game<R> {
    /// The game as data.
    pub fn save(&self) -> SavedGame {
        let write = |position| self.rules.text_of_position(position);
        let mut opening = Vec::new();
        let mut calls: Vec<Vec<Event>> = Vec::new();
        for frame in self.frames.iter() {
            if frame.begins_call {
                calls.push(Vec::new());
            }
            calls.last_mut().unwrap_or(&mut opening).push(frame.event);
        }
        let (earlier, start) = (self.earlier.iter().map(write).collect(), write(&self.start));
        SavedGame { earlier, start, seed: self.seed, dice: self.dice, opening, calls }
    }

    /// Replays saved data, checking every event.
    pub fn restore(rules: R, saved: &SavedGame) -> Result<Game<R>> {
        let mut poll = Poll::new(&rules);
        let mut read = |text: &String| poll.count(1).and_then(|()| parse_position(&rules, text));
        let earlier = saved.earlier.iter().map(&mut read).collect::<Result<_>>()?;
        let start = read(&saved.start)?;
        let mut game = Game::unrolled(rules, earlier, start, saved.seed, saved.dice);
        let opening = saved.opening.iter().map(|&event| (event, false));
        let calls = saved.calls.iter().flat_map(|call| call.iter().enumerate());
        for (event, begins_call) in opening.chain(calls.map(|(index, &event)| (event, index == 0)))
        {
            poll.count(1)?;
            game.redo_stored(event, begins_call)?;
        }
        game.roll_if_due();
        Ok(game)
    }
}
