//! Who has each seat, and who may act for it.

use boardhouse::Seat;

use super::command::Draft;
use super::{EventKind, GameSetup, GameState, Occupant, Player, Snapshot};
use crate::failure::{Failure, Result};
use crate::secrets::{Digest, PlayerId};

/// What a caller has shown. Tokens and invitations are held as their hashes.
#[derive(Clone, Copy)]
pub enum Credential {
    Token(Digest),
    Invitation(Digest),
    /// A player whose key has been checked.
    Player(PlayerId),
}

impl Player {
    pub const MAX_NAME_BYTES: usize = 100;

    pub fn allows_name(name: &str) -> bool {
        name.len() <= Player::MAX_NAME_BYTES && !name.contains(char::is_control)
    }

    pub fn is_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn has_token(&self) -> bool {
        !self.is_bot() && !self.open && self.id.is_none()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.has_token() && self.name.is_none()
    }
}

impl GameSetup {
    /// Whether a seat is still open.
    pub(super) fn is_waiting(&self, state: &GameState) -> bool {
        Seat::BOTH
            .into_iter()
            .any(|seat| self.players[seat].open && state.occupants[seat].is_none())
    }
}

impl Snapshot {
    pub fn player(&self, seat: Seat) -> &Player {
        let occupant = self.state().occupants[seat].as_ref();
        occupant.map_or(&self.setup.players[seat], |occupant| &occupant.player)
    }

    /// The ids of the players who hold seats.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> {
        Seat::BOTH.into_iter().filter_map(|seat| self.player(seat).id)
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.setup.is_waiting(self.state())
    }

    /// The seat that a credential stands for. An invitation still names its seat after its use.
    pub fn seat_of(&self, credential: Credential) -> Result<Seat> {
        let fits = |&seat: &Seat| {
            let first_hash = self.setup.token_hashes[seat];
            match credential {
                Credential::Token(hash) => {
                    let occupant = self.state().occupants[seat].as_ref();
                    let current = occupant.map_or(first_hash, |occupant| occupant.token_hash);
                    self.player(seat).has_token() && hash == current
                }
                Credential::Invitation(hash) => self.setup.players[seat].open && hash == first_hash,
                Credential::Player(id) => self.player(seat).id == Some(id),
            }
        };
        Seat::BOTH.into_iter().find(fits).ok_or(match credential {
            Credential::Invitation(_) => Failure::BadInvitation,
            Credential::Token(_) | Credential::Player(_) => Failure::BadSeatToken,
        })
    }
}

impl Draft {
    pub fn join(&mut self, base: &Snapshot, seat: Seat, mut new: Occupant) -> Result<EventKind> {
        if !base.player(seat).open {
            return Err(Failure::SeatTaken);
        }
        if new.player.id.is_some() && new.player.id == base.player(seat.other()).id {
            return Err(Failure::one_player_in_both_seats());
        }
        new.player.name = new.player.name.or_else(|| base.player(seat).name.clone());
        self.event.state.occupants[seat] = Some(new);
        Ok(EventKind::Joined)
    }

    pub fn replace_token(
        &mut self,
        base: &Snapshot,
        seat: Seat,
        token_hash: Digest,
    ) -> Result<EventKind> {
        let player = base.player(seat).clone();
        if !player.has_token() {
            return Err(Failure::not_now(
                "this seat has no token: it is open, or a bot's or a player's",
            ));
        }
        self.event.state.occupants[seat] = Some(Occupant { player, token_hash });
        Ok(EventKind::TokenReplaced)
    }
}
