//! The JSON that the database holds. Every later release must read it: add fields with defaults,
//! and never rename or reuse one. It holds text and never action numbers, and each event holds the
//! whole state after it, so that a game opens without being replayed under today's rules.

use std::collections::BTreeMap;

use boardhouse::{LegalMove, Outcome, Reason, Seat};
use serde::{Deserialize, Serialize};

use super::{BotLevel, Clock, TimeControl};
use crate::secrets::Digest;
use crate::time::Millis;

/// What is fixed when a game is created.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub variant: String,
    /// Defaults included, so that a changed default leaves the game alone.
    pub options: BTreeMap<String, String>,
    /// Before any roll.
    pub start_position: String,
    pub players: [Player; 2],
    pub time_control: Option<TimeControl>,
    pub token_hashes: [Digest; 2],
    pub dice_secret: Option<Digest>,
    pub create_time: Millis,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_level: Option<BotLevel>,
}

/// One thing that happened, and the state that it left.
#[derive(Serialize, Deserialize)]
pub struct Event {
    pub version: i32,
    pub kind: EventKind,
    pub time: Millis,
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
    pub state: State,
}

impl Event {
    pub(super) fn new(version: i32, kind: EventKind, time: Millis, state: State) -> Event {
        let (seat, played, value, rolls, fingerprint) = (None, None, None, Vec::new(), None);
        Event { version, kind, time, seat, played, value, rolls, fingerprint, state }
    }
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
}

impl From<LegalMove> for PlayedMove {
    fn from(legal: LegalMove) -> PlayedMove {
        PlayedMove {
            text: legal.text,
            path: legal.path.hops.into_iter().map(|hop| (hop.from, hop.to)).collect(),
            captures: legal.path.captures,
            promotion: legal.path.promotion.map(str::to_owned),
        }
    }
}

/// Where a game stands.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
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
    /// Whose offer awaits an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw_offer: Option<Seat>,
    /// Who has offered a draw since the last move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent_offers: Vec<Seat>,
}

impl State {
    pub fn move_count(&self) -> i32 {
        self.move_counts.iter().sum()
    }
}
