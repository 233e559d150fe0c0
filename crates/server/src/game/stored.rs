//! The JSON that the database holds. Every later release must read it: add fields with defaults,
//! and never rename or reuse one. It holds text and never action numbers, and each event holds the
//! whole state after it, so that a game opens without being replayed under today's rules.

use std::collections::BTreeMap;

use boardhouse::{HopEffect, LegalMove, MoveKind, Outcome, Reason, Seat};
use serde::{Deserialize, Serialize};

use super::{Bot, Clock, TimeControl};
use crate::secrets::{Digest, PlayerId};
use crate::time::{Millis, Moment};

/// What is fixed when a game is created.
#[derive(Serialize, Deserialize)]
pub struct GameSetup {
    pub variant: String,
    /// Defaults included, so that a changed default leaves the game alone.
    pub options: BTreeMap<String, String>,
    /// Before any roll.
    pub start_position: String,
    /// As they were at creation. [`GameState::occupants`] has any changes.
    pub players: [Player; 2],
    pub time_control: Option<TimeControl>,
    /// An open seat has the hash of its invitation here.
    pub token_hashes: [Digest; 2],
    pub dice_secret: Option<Digest>,
    pub create_time: Millis,
    /// The clock time at which the game expires if a seat is still open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub join_deadline: Option<Millis>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub auto_pass: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbid_takebacks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_end: Option<RecordEnd>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Where the record with which a game was created left off.
#[derive(Serialize, Deserialize)]
pub struct RecordEnd {
    /// The version that CreateGame gave.
    pub version: i32,
    pub position: String,
    pub move_counts: [i32; 2],
}

/// Its JSON also goes into fingerprints, so a field that is not set must stay out of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    pub bot: Option<Bot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
}

/// Who has a seat after a join, or after its token was replaced.
#[derive(Clone, Serialize, Deserialize)]
pub struct Occupant {
    pub player: Player,
    pub token_hash: Digest,
}

/// One thing that happened, and the state that it left.
#[derive(Serialize, Deserialize)]
pub struct Event {
    pub version: i32,
    pub kind: EventKind,
    pub time: Millis,
    /// All downtime until then. Only a game with a deadline notes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub downtime: Millis,
    /// Who acted, or ran out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub played: Option<PlayedMove>,
    /// What a resignation conceded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Vec<u8>>,
    /// Of the request that caused it, if that had an id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Digest>,
    /// Whether the server made the move for the seat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_record: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeback: Option<Takeback>,
    pub state: GameState,
}

impl Event {
    pub(super) fn new(version: i32, kind: EventKind, now: Moment, state: GameState) -> Event {
        Event {
            version,
            kind,
            time: now.time,
            downtime: now.downtime,
            seat: None,
            played: None,
            value: None,
            rolls: Vec::new(),
            fingerprint: None,
            automatic: false,
            from_record: false,
            takeback: None,
            state,
        }
    }

    pub(super) fn clock_time(&self) -> Millis {
        self.time - self.downtime
    }
}

/// Where a takeback went back to.
#[derive(Serialize, Deserialize)]
pub struct Takeback {
    /// The last version that still stands.
    pub version: i32,
    /// The repetition window there, oldest first, which the log's latest events no longer give.
    pub earlier_positions: Vec<String>,
}

/// How one game of a match ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct FinishedGame {
    pub winner: Seat,
    pub points: u16,
    pub reason: Reason,
    /// As that of a money game, since a match's has already gone on to the next game.
    pub position: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Created,
    Moved,
    Resigned,
    DrawOffered,
    DrawAccepted,
    DrawDeclined,
    DrawClaimed,
    Aborted,
    TimedOut,
    Expired,
    Joined,
    TakebackOffered,
    TakebackAccepted,
    TakebackDeclined,
    Resumed,
    Adjudicated,
    TokenReplaced,
}

impl EventKind {
    pub fn name(self) -> &'static str {
        match self {
            EventKind::Created => "created",
            EventKind::Moved => "moved",
            EventKind::Resigned => "resigned",
            EventKind::DrawOffered => "draw_offered",
            EventKind::DrawAccepted => "draw_accepted",
            EventKind::DrawDeclined => "draw_declined",
            EventKind::DrawClaimed => "draw_claimed",
            EventKind::Aborted => "aborted",
            EventKind::TimedOut => "timed_out",
            EventKind::Expired => "expired",
            EventKind::Joined => "joined",
            EventKind::TakebackOffered => "takeback_offered",
            EventKind::TakebackAccepted => "takeback_accepted",
            EventKind::TakebackDeclined => "takeback_declined",
            EventKind::Resumed => "resumed",
            EventKind::Adjudicated => "adjudicated",
            EventKind::TokenReplaced => "token_replaced",
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayedMove {
    pub text: String,
    /// Each hop's two cells.
    pub path: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promotion: Option<String>,
    #[serde(default, skip_serializing_if = "is_ordinary")]
    pub kind: MoveKind,
    /// By hop. A hop that has no entry has no effect.
    #[serde(default, skip_serializing_if = "are_default")]
    pub effects: Vec<HopEffect>,
}

fn are_default(effects: &[HopEffect]) -> bool {
    effects.iter().all(is_default)
}

fn is_ordinary(kind: &MoveKind) -> bool {
    *kind == MoveKind::Ordinary
}

impl From<LegalMove> for PlayedMove {
    fn from(legal: LegalMove) -> PlayedMove {
        PlayedMove {
            text: legal.text,
            path: legal.path.hops.into_iter().map(|hop| (hop.from, hop.to)).collect(),
            captures: legal.path.captures,
            promotion: legal.path.promotion.map(str::to_owned),
            kind: legal.path.kind,
            effects: legal.path.effects,
        }
    }
}

/// Where a game stands.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GameState {
    pub position: String,
    /// How many positions before this one still count for repetition.
    pub repetition_window: usize,
    /// Who is to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// How many moves each seat has made.
    pub move_counts: [i32; 2],
    pub roll_count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimable_draw: Option<Reason>,
    /// Whose offer of a draw awaits an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw_offer: Option<Seat>,
    /// Who has offered a draw since the last move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent_offers: Vec<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takeback_offer: Option<Seat>,
    /// Who has asked for a takeback since the last move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent_takeback_offers: Vec<Seat>,
    /// These count towards the limit on moves, which bounds the log.
    #[serde(skip_serializing_if = "is_default")]
    pub moves_taken_back: i32,
    /// Left out when it is the event's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<PlayedMove>,
    /// The pass that the server is to make for the seat to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_pass: Option<String>,
    /// Kept until the next move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_game: Option<FinishedGame>,
    #[serde(skip_serializing_if = "is_unchanged")]
    pub occupants: [Option<Occupant>; 2],
}

fn is_unchanged(occupants: &[Option<Occupant>; 2]) -> bool {
    occupants.iter().all(Option::is_none)
}

impl GameState {
    pub fn move_count(&self) -> i32 {
        self.move_counts.iter().sum()
    }
}
