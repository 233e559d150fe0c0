//! A position as its text gives it, and the checks that make it a [`Position`].

use boardhouse_core::{Error, Result, Seat, excerpt};

use super::settings::Settings;
use super::{gnu, xgid};
use crate::checkers::{BAR, Checkers, Counts, OFF};
use crate::position::{Cube, Phase};
use crate::{Backgammon, Position};

/// A position that has been read, but not checked.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The checkers in play. The rest are off. `None` stands for the variant's opening.
    pub counts: Option<[Counts; 2]>,
    pub seat: Seat,
    /// `MayDouble` stands for the start of any turn, and `Opening` also for the end of a match.
    pub phase: Phase,
    pub cube: Cube,
    pub score: [u16; 2],
    pub settings: Settings,
}

pub fn refuse<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Position(cause.into()))
}

impl Backgammon {
    /// The position before a game's opening roll, if these rules allow this score.
    pub fn opening_at(&self, score: [u16; 2], crawford_game: bool) -> Result<Position> {
        let (phase, settings) = (Phase::Opening, Settings { crawford_game, ..Settings::default() });
        Setup { counts: None, seat: Seat::Zero, phase, cube: Cube::CENTRED, score, settings }
            .validate(self)
    }
}

impl Setup {
    /// These checkers at the start of seat 0's turn, with nothing else said.
    pub fn of(counts: [Counts; 2]) -> Setup {
        let (seat, phase, cube) = (Seat::Zero, Phase::MayDouble, Cube::CENTRED);
        Setup {
            counts: Some(counts),
            seat,
            phase,
            cube,
            score: [0, 0],
            settings: Settings::default(),
        }
    }

    /// Reads either notation.
    pub fn read(text: &str) -> Result<Setup> {
        xgid::read(text).or_else(|| gnu::read(text)).unwrap_or_else(|| {
            refuse(format!(
                "{} is neither an XGID, such as XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10, \
                 nor a GNU ID, such as 4HPwATDgc/ABMA:cAkAAAAAAAAE",
                excerpt(text)
            ))
        })
    }

    pub fn validate(&self, rules: &Backgammon) -> Result<Position> {
        self.settings.check_against(rules)?;
        let Setup { seat, phase, cube, score, .. } = *self;
        let (checkers, crawford) = (self.checkers(rules)?, self.settings.crawford_game);
        let mut at = Position { checkers, seat, phase, cube, score, crawford };
        check_cube(rules, &at)?;
        if let Some(winner) = match_winner(rules, &at)? {
            return Ok(Position { seat: winner, phase: Phase::MatchWon, crawford: false, ..at });
        }
        check_crawford(rules, &at)?;
        if let Some(winner) = Seat::BOTH.into_iter().find(|&seat| checkers.all_off(seat)) {
            if rules.is_match() {
                return refuse(format!("seat {winner} has no checkers, but the match goes on"));
            }
            return Ok(Position { seat: winner, phase: Phase::BorneOff, ..at });
        }
        let is_stuck =
            |seat| (1..=6).all(|die| checkers.seen_by(seat, rules.point_limit).sources(die) == 0);
        if Seat::BOTH.into_iter().all(is_stuck) {
            return refuse("neither seat can ever move");
        }
        check_offer(rules, &at)?;
        match phase {
            Phase::Opening => at.seat = Seat::Zero,
            Phase::MayDouble => rules.begin_turn(&mut at, seat),
            _ => {}
        }
        Ok(at)
    }

    fn checkers(&self, rules: &Backgammon) -> Result<Checkers> {
        let Some(mut counts) = self.counts else { return Ok(rules.opening) };
        let most = rules.checkers_per_seat;
        for seat in Seat::BOTH {
            let total: u32 = counts[seat].iter().map(|&count| u32::from(count)).sum();
            if total > most.into() {
                return refuse(format!("seat {seat} has {total} checkers, more than {most}"));
            }
            counts[seat][usize::from(OFF)] = most - total as u8;
        }
        let checkers = Checkers::new(counts, rules.point_limit);
        for (seat, point) in (1..BAR).flat_map(|point| Seat::BOTH.map(|seat| (seat, point))) {
            let (count, limit) = (checkers.count(seat, point), rules.point_limit);
            if count > 0 && checkers.opponents_on(seat, point) > 0 {
                return refuse(format!("both seats have checkers on seat {seat}'s point {point}"));
            }
            if count > limit {
                return refuse(format!(
                    "seat {seat} has {count} checkers on its point {point}, which holds {limit}"
                ));
            }
        }
        if Seat::BOTH.into_iter().all(|seat| checkers.all_off(seat)) {
            return refuse("there are no checkers on the board");
        }
        Ok(checkers)
    }
}

fn check_cube(rules: &Backgammon, at: &Position) -> Result<()> {
    let value = 1_u32 << at.cube.level;
    match at.cube.owner() {
        _ if at.cube.level > 0 && !rules.has_cube() => {
            refuse(format!("the cube shows {value}, but this game is played without it"))
        }
        _ if at.cube.level > rules.max_cube_level => {
            refuse(format!("the cube shows {value}, above max_cube {}", 1 << rules.max_cube_level))
        }
        Some(owner) if value == 1 => refuse(format!("seat {owner} owns a cube that shows 1")),
        // In a money game, automatic doubles raise a centred cube.
        None if value > 1 && rules.is_match() => {
            refuse(format!("the cube shows {value} in a match, but nobody owns it"))
        }
        _ => Ok(()),
    }
}

fn match_winner(rules: &Backgammon, at: &Position) -> Result<Option<Seat>> {
    let has_won = |seat| rules.is_match() && rules.away(at, seat) == 0;
    let Some(winner) = Seat::BOTH.into_iter().find(|&seat| has_won(seat)) else { return Ok(None) };
    let ([first, second], length) = (at.score, rules.match_length);
    let last_game_at_least = at.score[winner] - (length - 1);
    if has_won(winner.other()) || last_game_at_least > rules.points(at, 3) {
        return refuse(format!("the score {first}-{second} is impossible in a match to {length}"));
    }
    if at.phase != Phase::Opening {
        return refuse(format!("the score {first}-{second} has ended a match to {length}"));
    }
    Ok(Some(winner))
}

fn check_crawford(rules: &Backgammon, at: &Position) -> Result<()> {
    if at.crawford && Seat::BOTH.into_iter().all(|seat| rules.away(at, seat) != 1) {
        return refuse("it is the Crawford game, but no score is one point short of the match");
    }
    if at.crawford && at.cube.level > 0 {
        return refuse("the cube has been turned in the Crawford game");
    }
    Ok(())
}

/// Checks that a double or beaver on offer, or just dropped, could have been made.
fn check_offer(rules: &Backgammon, at: &Position) -> Result<()> {
    let broken_rule = match at.phase {
        Phase::Dropped if rules.is_match() => {
            return refuse("a dropped double is part of the score in a match");
        }
        // A dropped raccoon leaves the cube with the loser.
        Phase::Dropped if rules.raccoons && at.cube.level >= 2 => None,
        Phase::Doubled | Phase::Dropped => rules.bar_to_doubling(at),
        Phase::Beavered | Phase::Raccooned => {
            let cube = Cube::new(at.cube.level - 1, at.cube.owner());
            let phase = if at.phase == Phase::Beavered { Phase::Doubled } else { Phase::Beavered };
            rules.bar_to_beavering(&Position { cube, phase, ..*at })
        }
        _ => None,
    };
    match broken_rule {
        Some(rule) => refuse(format!("the cube cannot have been offered: {}", rule.explanation)),
        None => Ok(()),
    }
}
