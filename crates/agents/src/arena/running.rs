//! One game of a match, while it is played.

use boardhouse_catalog::records::{Annotation, Record};
use boardhouse_catalog::{Game, by_family};
use boardhouse_core::{Error, Playable, Random, Result, Seat, Stepping};
use boardhouse_search::random_move;

use crate::rating::Played;
use crate::{Remarks, Usage};

/// What a function answers to give up.
pub(super) const RESIGN: &str = "resign";
/// A game that is this long can never end, and counts as a draw.
const MAX_MOVES: u32 = 100_000;
/// For all comments of a game, so that its record stays within what a reader accepts.
const MAX_COMMENT_BYTES: usize = 4 << 20;

pub(crate) struct RunningGame {
    pub game: Game,
    /// Its place in the match, from 0.
    pub(super) index: usize,
    /// The seeds of the agents' choices.
    pub(super) choices: Random,
    dice: u64,
    moves: u32,
    forfeit: Option<String>,
    usage: [Usage; 2],
    /// Each with the number of moves that the players had made before it.
    comments: Vec<(u32, String)>,
}

impl RunningGame {
    /// Plays the opening. Both games of a pair are given the same `game` and `of_pair`.
    pub(super) fn begin(
        index: usize,
        mut game: Game,
        opening_moves: u32,
        mut of_pair: Random,
    ) -> Result<RunningGame> {
        let dice = of_pair.next_u64();
        by_family!(game.inner_mut(), game => open(game, opening_moves, &mut of_pair, dice))?;
        game.roll_from(dice);
        let choices = Random::branch(of_pair.next_u64(), index as u64);
        let (moves, forfeit, usage, comments) = Default::default();
        Ok(RunningGame { game, index, choices, dice, moves, forfeit, usage, comments })
    }

    fn first_seat(&self) -> Seat {
        Seat::BOTH[self.index % 2]
    }

    /// 0 for the first player and 1 for the second, unless the game has ended.
    pub(super) fn side_to_act(&self) -> Option<usize> {
        let seat = self.game.seat().filter(|_| self.moves < MAX_MOVES)?;
        Some(usize::from(seat != self.first_seat()))
    }

    /// Acts on what the player of `side` has chosen and said.
    pub(super) fn follow(
        &mut self,
        side: usize,
        chosen: Result<String>,
        remarks: Remarks,
    ) -> Result<()> {
        self.usage[side] += remarks.usage;
        if !remarks.comment.is_empty() {
            self.comments.push((self.moves, remarks.comment));
        }
        let seat = if side == 0 { self.first_seat() } else { self.first_seat().other() };
        match chosen {
            Err(Error::Forfeit(cause)) => {
                self.forfeit = Some(cause);
                forfeit(&mut self.game, seat)
            }
            Ok(text) if text == RESIGN => {
                // Where points count, giving up must not save a gammon.
                let value =
                    (self.game.spec().max_return() > 1).then(|| self.game.value_at_risk(seat));
                self.game.resign(seat, value)
            }
            chosen => {
                self.game.play(&chosen?)?;
                self.game.roll_from(self.dice);
                self.moves += 1;
                Ok(())
            }
        }
    }

    pub(super) fn summary(&self) -> Played {
        let number = self.index + 1;
        Played {
            first_seat: self.first_seat(),
            points: self.game.outcome().map_or(0, |outcome| outcome.returns()[self.first_seat()]),
            fingerprint: fingerprint(&self.game),
            forfeit: self.forfeit.as_ref().map(|cause| format!("game {number}: {cause}").into()),
            usage: (self.usage != <[Usage; 2]>::default()).then(|| Box::new(self.usage)),
        }
    }

    /// With the names of the first and the second player, and what they said as comments.
    pub fn record(&self, names: [&str; 2]) -> Result<Record> {
        let seats = [self.first_seat(), self.first_seat().other()];
        let mut tags: Vec<_> =
            seats.map(|it| self.game.player_tag(it)).into_iter().zip(names).collect();
        tags.extend(self.forfeit.as_deref().map(|cause| ("Forfeit", cause)));
        let record = self.game.record(&tags)?;
        if self.comments.is_empty() {
            return Ok(record);
        }
        let Some(last) = record.moves().len().checked_sub(1) else { return Ok(record) };
        let opening = self.game.moves().len() - self.moves as usize;
        let share = MAX_COMMENT_BYTES / self.comments.len();
        let mut annotations: Vec<Annotation> = Vec::new();
        for (moves, comment) in &self.comments {
            // The answer is at the end of a reply, so that is the part to keep.
            let kept = &comment[comment.ceil_char_boundary(comment.len().saturating_sub(share))..];
            // Replies that led to no move follow the last one.
            let index = last.min(opening + *moves as usize);
            match annotations.last_mut().filter(|it| it.index == index) {
                Some(earlier) => earlier.comment += &format!("\n{kept}"),
                None => {
                    annotations.push(Annotation { index, comment: kept.into(), nags: Vec::new() })
                }
            }
        }
        record.with_annotations(&annotations)
    }
}

/// Ends a game as a loss for `seat`, of the most that is at stake.
#[doc(hidden)]
pub fn forfeit(game: &mut Game, seat: Seat) -> Result<()> {
    by_family!(game.inner_mut(), game => game.end(game.rules().forfeit(game.state().position(), seat)))
}

/// A hash of a game's moves, rolls and last position.
pub(crate) fn fingerprint(game: &Game) -> u64 {
    let actions = by_family!(game.inner(), game => game.as_actions().1);
    let mix = |hash: u64, action| Random::new(hash ^ u64::from(action)).next_u64();
    actions.into_iter().fold(game.key(), mix)
}

/// Plays random moves that leave the stakes alone, and stops short of one that would end the game.
fn open<R: Playable>(
    game: &mut boardhouse_core::Game<R>,
    moves: u32,
    random: &mut Random,
    dice: u64,
) -> Result<()> {
    for _ in 0..moves {
        game.roll_from(dice);
        let (rules, state) = (game.rules(), game.state());
        let actions = (rules.stakes_keeping_action(state.position()))
            .map_or_else(|| random_move(rules, state, random), |action| vec![action]);
        game.play_unchecked(&actions);
        if game.outcome().is_some() {
            return game.undo();
        }
    }
    Ok(())
}
