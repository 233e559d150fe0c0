//! Why a call fails, and the status that says so.

use std::collections::HashMap;
use std::time::Duration;

use boardhouse::{Error, Reason, Seat};
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::secrets::GameId;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Rules(#[from] Error),
    #[error("{0}")]
    BadArgument(String),
    #[error("{0}")]
    BadRecord(String),
    #[error("{0}")]
    UnknownBot(String),
    #[error("{0}")]
    IllegalAction(String),
    #[error("this request_id was used before, for a different request")]
    RequestIdReused,
    #[error("no game has this id")]
    GameNotFound,
    #[error("no player has this id")]
    PlayerNotFound,
    #[error("this is not a player's key, or it has been replaced")]
    BadPlayerKey,
    #[error("this is not an invitation to this game")]
    BadInvitation,
    #[error("this invitation has been used, and its seat is taken")]
    SeatTaken,
    #[error("send a valid API key as the metadata \"authorization: Bearer KEY\"")]
    BadApiKey,
    #[error(
        "seat_token is not the token of a seat in this game, nor the key of one of its players"
    )]
    BadSeatToken,
    #[error("only the operator may do this, with an API key")]
    OperatorOnly,
    #[error("this server does not allow calls from pages of this origin; see --allow-origin")]
    OriginNotAllowed,
    #[error("the game is at version {current}, not {expected}")]
    StaleVersion { expected: i32, current: i32 },
    #[error("the game's move count is {current}, not {expected}")]
    StaleMoveCount { expected: i32, current: i32 },
    #[error("it is seat {0}'s turn")]
    NotYourTurn(Seat),
    #[error("play could still cost this seat {0} times the stake, so it cannot resign for less")]
    ResignationTooLow(u8),
    #[error("too many calls; slow down")]
    RateLimited,
    #[error("an address without a key may store {0} MiB a day; try again later")]
    StorageQuota(f64),
    #[error("too many open watches")]
    TooManyWatches,
    #[error("{0}")]
    TooManyBatches(String),
    #[error("the client sent or read nothing for {}, so its batch is gone", humantime::Duration::from(*.0))]
    BatchIdle(Duration),
    #[error("the server is too busy; try again later")]
    Busy,
    #[error("the message is larger than {0} bytes")]
    MessageTooLarge(usize),
    #[error("the deadline passed; a change may still be made, so retry with the same request_id")]
    DeadlineExceeded,
    /// The cause is logged where it arises; clients have no use for it.
    #[error("the database is unavailable; try again with the same request_id")]
    DatabaseUnavailable,
    /// The cause may quote an address, so it is only logged.
    #[error("the bot's model cannot be reached; try again")]
    BotUnavailable,
    #[error("the server is shutting down; try again")]
    ShuttingDown,
    #[error("what is stored of this is damaged; the server's log has the cause")]
    Damaged,
    #[error("internal error; the server's log has the cause")]
    Internal,
}

impl Failure {
    pub fn bad_argument(cause: impl Into<String>) -> Failure {
        Failure::BadArgument(cause.into())
    }

    pub fn too_large(cause: String) -> Failure {
        Error::Limit(cause).into()
    }

    pub fn not_now(cause: &str) -> Failure {
        Error::State(cause.into()).into()
    }

    pub fn game_over(reason: Reason) -> Failure {
        Error::GameOver(reason).into()
    }

    pub fn one_player_in_both_seats() -> Failure {
        Failure::bad_argument("a player cannot hold both seats of a game")
    }

    pub fn bad_cursor() -> Failure {
        Failure::bad_argument("cursor is not one that WatchGames gave for this player")
    }

    /// Logs that what is stored of a game makes no sense.
    pub fn damaged(game: GameId, cause: impl std::fmt::Display) -> Failure {
        tracing::error!(%game, %cause, "a game is damaged");
        Failure::Damaged
    }

    /// Names the game in the log, if its query has met damage.
    pub fn of_game(self, game: GameId) -> Failure {
        match self {
            Failure::Damaged => Failure::damaged(game, "the database cannot read it"),
            other => other,
        }
    }

    /// Logs a fault of the server's own.
    pub fn internal(cause: impl std::fmt::Display) -> Failure {
        tracing::error!(%cause, "internal error");
        Failure::Internal
    }

    pub fn reason(&self) -> &'static str {
        self.code_and_reason().1
    }

    fn code_and_reason(&self) -> (Code, &'static str) {
        match self {
            Failure::Rules(error) => code_and_reason_of(error),
            Failure::BadArgument(_) => (Code::InvalidArgument, "BAD_ARGUMENT"),
            Failure::BadRecord(_) => (Code::InvalidArgument, "BAD_RECORD"),
            Failure::UnknownBot(_) => (Code::InvalidArgument, "UNKNOWN_BOT"),
            Failure::IllegalAction(_) => (Code::FailedPrecondition, "ILLEGAL_ACTION"),
            Failure::RequestIdReused => (Code::InvalidArgument, "REQUEST_ID_REUSED"),
            Failure::GameNotFound => (Code::NotFound, "GAME_NOT_FOUND"),
            Failure::PlayerNotFound => (Code::NotFound, "PLAYER_NOT_FOUND"),
            Failure::BadPlayerKey => (Code::PermissionDenied, "BAD_PLAYER_KEY"),
            Failure::BadInvitation => (Code::PermissionDenied, "BAD_INVITATION"),
            Failure::SeatTaken => (Code::FailedPrecondition, "SEAT_TAKEN"),
            Failure::BadApiKey => (Code::Unauthenticated, "BAD_API_KEY"),
            Failure::BadSeatToken => (Code::PermissionDenied, "BAD_SEAT_TOKEN"),
            Failure::OperatorOnly => (Code::PermissionDenied, "OPERATOR_ONLY"),
            Failure::OriginNotAllowed => (Code::PermissionDenied, "ORIGIN_NOT_ALLOWED"),
            Failure::StaleVersion { .. } => (Code::Aborted, "STALE_VERSION"),
            Failure::StaleMoveCount { .. } => (Code::Aborted, "STALE_MOVE_COUNT"),
            Failure::NotYourTurn(_) => (Code::FailedPrecondition, "NOT_YOUR_TURN"),
            Failure::ResignationTooLow(_) => (Code::FailedPrecondition, "RESIGNATION_TOO_LOW"),
            Failure::RateLimited => (Code::ResourceExhausted, "RATE_LIMITED"),
            Failure::StorageQuota(_) => (Code::ResourceExhausted, "STORAGE_QUOTA"),
            Failure::TooManyWatches => (Code::ResourceExhausted, "TOO_MANY_WATCHES"),
            Failure::TooManyBatches(_) => (Code::ResourceExhausted, "TOO_MANY_BATCHES"),
            Failure::BatchIdle(_) => (Code::DeadlineExceeded, "BATCH_IDLE"),
            Failure::Busy => (Code::ResourceExhausted, "BUSY"),
            Failure::MessageTooLarge(_) => (Code::ResourceExhausted, "TOO_LARGE"),
            Failure::DeadlineExceeded => (Code::DeadlineExceeded, "DEADLINE_EXCEEDED"),
            Failure::DatabaseUnavailable => (Code::Unavailable, "DATABASE_UNAVAILABLE"),
            Failure::BotUnavailable => (Code::Unavailable, "BOT_UNAVAILABLE"),
            Failure::ShuttingDown => (Code::Unavailable, "SHUTTING_DOWN"),
            Failure::Damaged => (Code::DataLoss, "GAME_DAMAGED"),
            Failure::Internal => (Code::Internal, "INTERNAL"),
        }
    }

    /// The one fact, if any, that a program needs beside the reason.
    fn metadata(&self) -> Option<(&'static str, String)> {
        Some(match self {
            Failure::Rules(Error::IllegalMove { rule, .. }) => ("rule", rule.name.into()),
            Failure::Rules(Error::AmbiguousMove { candidates, .. }) => {
                ("candidates", shortened(candidates.join(",")))
            }
            Failure::StaleVersion { current, .. } => ("version", current.to_string()),
            Failure::StaleMoveCount { current, .. } => ("move_count", current.to_string()),
            Failure::ResignationTooLow(value) => ("value", value.to_string()),
            _ => return None,
        })
    }
}

fn code_and_reason_of(error: &Error) -> (Code, &'static str) {
    match error {
        Error::Variant(_) => (Code::InvalidArgument, "UNKNOWN_VARIANT"),
        Error::Option(_) => (Code::InvalidArgument, "BAD_OPTION"),
        Error::Position(_) => (Code::InvalidArgument, "BAD_POSITION"),
        Error::UnreadableMove { .. } => (Code::InvalidArgument, "UNREADABLE_MOVE"),
        Error::AmbiguousMove { .. } => (Code::InvalidArgument, "AMBIGUOUS_MOVE"),
        Error::IllegalMove { .. } => (Code::FailedPrecondition, "ILLEGAL_MOVE"),
        Error::GameOver(_) => (Code::FailedPrecondition, "GAME_OVER"),
        Error::State(_) => (Code::FailedPrecondition, "NOT_NOW"),
        Error::Limit(_) => (Code::ResourceExhausted, "TOO_LARGE"),
        _ => (Code::InvalidArgument, "BAD_ARGUMENT"),
    }
}

/// A status travels in headers, escaped and twice over, and clients drop headers above 8 KiB.
fn shortened(mut text: String) -> String {
    const MAX_BYTES: usize = 1000;
    if text.len() > MAX_BYTES {
        text.truncate(text.floor_char_boundary(MAX_BYTES));
        text.push_str("...");
    }
    text
}

impl From<Failure> for Status {
    fn from(failure: Failure) -> Status {
        let (code, reason) = failure.code_and_reason();
        let metadata: HashMap<_, _> =
            failure.metadata().into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let details = ErrorDetails::with_error_info(reason, "boardhouse", metadata);
        Status::with_error_details(code, shortened(failure.to_string()), details)
    }
}
