use crate::Seat;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "std", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// The winning seat, or `None` for a draw.
    pub winner: Option<Seat>,
    /// What the winner gains and the loser pays: 1, more in a backgammon money game, 0 in a draw.
    pub points: u16,
    /// The rule or act that ended the game.
    pub reason: Reason,
}

impl Outcome {
    /// A win worth one point.
    pub const fn win(winner: Seat, reason: Reason) -> Outcome {
        Outcome::win_of(1, winner, reason)
    }

    /// A win worth `points`.
    pub const fn win_of(points: u16, winner: Seat, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), points, reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, points: 0, reason }
    }

    /// What each seat gains, by seat. The two sum to zero.
    #[inline]
    pub fn returns(&self) -> [i32; 2] {
        let points = i32::from(self.points);
        match self.winner {
            Some(Seat::Zero) => [points, -points],
            Some(Seat::One) => [-points, points],
            None => [0, 0],
        }
    }
}

macro_rules! reasons {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// Why a game ended.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "std", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Reason {
            $($(#[$doc])* #[cfg_attr(feature = "std", serde(rename = $name))] $variant,)*
        }

        impl Reason {
            /// Every reason.
            pub const ALL: &[Reason] = &[$(Reason::$variant),*];

            /// The name that Python, the service and stored games use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Reason::$variant => $name,)*
                }
            }

            /// The reason with this name.
            pub fn from_name(name: &str) -> Option<Reason> {
                Reason::ALL.iter().copied().find(|reason| reason.name() == name)
            }
        }
    };
}

reasons! {
    /// Chess: the king cannot escape check.
    Checkmate = "checkmate",
    /// Chess: no legal move, and no check.
    Stalemate = "stalemate",
    /// Too little is left on the board to win with.
    InsufficientMaterial = "insufficient_material",
    /// The same position came up too often.
    Repetition = "repetition",
    /// Too many moves without a capture or a pawn's or man's move.
    NoProgress = "no_progress",
    /// Draughts: an endgame was not won within its allowance of moves.
    EndgameLimit = "endgame_limit",
    /// A side has no piece left. It loses, unless that is the goal.
    NoPieces = "no_pieces",
    /// Draughts and antichess: a side cannot move. It loses, unless the goal is to lose everything.
    NoMoves = "no_moves",
    /// Mancala: a side ran out of seeds, and the stores were compared.
    EmptySide = "empty_side",
    /// Oware: the winner holds more than half of the seeds.
    Majority = "majority",
    /// Backgammon: the winner bore off first.
    BorneOff = "borne_off",
    /// Backgammon: the loser had borne off nothing.
    Gammon = "gammon",
    /// Backgammon: a gammon with a checker still on the bar or in the winner's home.
    Backgammon = "backgammon",
    /// Backgammon: the loser refused a double.
    Dropped = "dropped",
    /// Backgammon: the winner reached the match length.
    MatchWon = "match_won",
    /// The loser resigned.
    Resignation = "resignation",
    /// The players agreed to a draw.
    Agreement = "agreement",
    /// A clock ran out.
    Timeout = "timeout",
    /// The loser chose an illegal action where that forfeits.
    Forfeit = "forfeit",
    /// The game was called off without a result.
    Aborted = "aborted",
    /// A hosted game lay idle for too long.
    Expired = "expired",
    /// An arbiter decided the result.
    Adjudication = "adjudication",
    /// Draughts with that goal: the winner made the first king.
    FirstKing = "first_king",
    /// King of the Hill: the winner's king reached the centre.
    KingOnHill = "king_on_hill",
    /// Three-check: the winner gave the third check.
    ThreeChecks = "three_checks",
    /// Racing Kings: the winner's king reached the eighth rank, or in a draw both did.
    EighthRank = "eighth_rank",
    /// Atomic chess: the loser's king was blown up.
    KingExploded = "king_exploded",
}

impl core::fmt::Display for Reason {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.name())
    }
}
