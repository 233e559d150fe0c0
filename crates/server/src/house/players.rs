//! Players, and what is handed to those who take a seat: keys and tokens.

use std::sync::Arc;

use boardhouse::Seat;

use super::{GameChange, Guard, House};
use crate::failure::{Failure, Result};
use crate::game::{Command, Credential, Occupant, Player, Snapshot};
use crate::secrets::{Digest, GameId, PLAYER_KEY_PREFIX, PlayerId, Receipt, Secret};

/// What a player takes in the database, roughly.
const PLAYER_BYTES: usize = 400;

impl House {
    /// A new player's id and key, or those that this request id got before.
    pub async fn create_player(&self, name: &str, request_id: &str) -> Result<(PlayerId, String)> {
        let secret = Secret::new(request_id)?;
        let id = secret.player_id();
        let key = secret.player_key("first", id);
        match self.storage.allow_creation() {
            Ok(()) => {
                self.store.add_player(id, name, Digest::of(&key)).await?;
                self.storage.charge(PLAYER_BYTES);
            }
            Err(refusal) if self.store.player_name(id).await.is_err() => return Err(refusal),
            Err(_) => {}
        }
        if self.store.player_name(id).await? != name {
            return Err(Failure::RequestIdReused);
        }
        Ok((id, key))
    }

    pub async fn replace_key(&self, id: PlayerId, request_id: &str) -> Result<String> {
        self.store.player_name(id).await?;
        let key = Secret::new(request_id)?.player_key("replacement", id);
        self.store.replace_key(id, Digest::of(&key)).await?;
        self.player_signals.wake([id]);
        tracing::info!(player = %id, "key replaced");
        Ok(key)
    }

    /// It is never cached, so that a replaced key stops working on every replica at once.
    pub async fn player_with_key(&self, key: &str) -> Result<PlayerId> {
        self.store.player_with_key(Digest::of(key.trim())).await
    }

    /// What a seat's token or a player's key stands for.
    pub async fn credential(&self, token_or_key: &str) -> Result<Credential> {
        let secret = token_or_key.trim();
        if secret.starts_with(PLAYER_KEY_PREFIX) {
            return self.player_with_key(secret).await.map(Credential::Player);
        }
        Ok(Credential::Token(Digest::of(secret)))
    }

    /// Checks a player's id, and shows the player's own name unless another is given.
    pub(super) async fn fill_in_name(&self, player: &mut Player) -> Result<()> {
        if let Some(id) = player.id {
            player.name.get_or_insert(self.store.player_name(id).await?);
        }
        Ok(())
    }

    /// Seats `player` by an invitation. Gives the game, the seat and its token.
    pub async fn join(
        self: &Arc<Self>,
        id: GameId,
        invitation: &str,
        mut player: Player,
        request_id: &str,
    ) -> Result<(Arc<Snapshot>, Seat, String)> {
        self.fill_in_name(&mut player).await?;
        let secret = Secret::new(request_id)?;
        let token = |seat| secret.later_seat_token("join", id, seat);
        let invitation = Credential::Invitation(Digest::of(invitation.trim()));
        let join_as = |seat| {
            let command =
                Command::Join(seat, Occupant { player, token_hash: Digest::of(token(seat)) });
            let receipt = Receipt::new(request_id, "join", &command);
            GameChange { command, guard: Guard::default(), receipt }
        };
        let joined = self.act(id, async { Ok(invitation) }, join_as).await?;
        let seat = joined.seat_of(invitation)?;
        Ok((joined, seat, token(seat)))
    }

    pub async fn replace_token(
        self: &Arc<Self>,
        id: GameId,
        seat: Seat,
        request_id: &str,
    ) -> Result<(Arc<Snapshot>, String)> {
        let token = Secret::new(request_id)?.later_seat_token("replacement", id, seat);
        let command = Command::ReplaceToken(seat, Digest::of(&token));
        let receipt = Receipt::new(request_id, "replace token", &command);
        Ok((
            self.change(id, GameChange { command, guard: Guard::default(), receipt }).await?,
            token,
        ))
    }
}
