//! Everything that writes: creating, changing and deleting games.

use std::sync::Arc;
use std::time::Duration;

use boardhouse::Seat;

use super::commits::{Timing, first_result, to_the_end};
use super::{CachedGame, GameChange, House, LiveGame};
use crate::failure::{Failure, Result};
use crate::game::{Credential, NewEvents, NewGame, Player, Snapshot};
use crate::secrets::{Digest, GameId, Receipt, Secret};
use crate::store::RecordPage;
use crate::time::{self, Arrival, millis};
use crate::workers;

const USUAL_WAIT_FOR_PLAYERS: Duration = Duration::from_secs(24 * 60 * 60);

impl House {
    /// A new game and each seat's token or invitation, or those that this request id got before.
    pub async fn create(
        self: &Arc<Self>,
        mut new: NewGame,
        request_id: &str,
    ) -> Result<(Arc<Snapshot>, [String; 2])> {
        let receipt = Receipt::new(request_id, "create", &new);
        for player in &mut new.players {
            self.fill_in_name(player).await?;
        }
        let usual = self.expire_after.unwrap_or(Duration::MAX).min(USUAL_WAIT_FOR_PLAYERS);
        let has_open_seat = new.players.iter().any(|player| player.open);
        new.join_within = has_open_seat.then(|| new.join_within.unwrap_or(millis(usual)));
        if new.players.iter().any(Player::is_bot) {
            self.bot_queues.refuse_flood()?;
        }

        let secret = Secret::new(request_id)?;
        let tokens = |id| Seat::BOTH.map(|seat| secret.seat_token(id, seat));
        let id = GameId::new(time::now())?;
        let (snapshot, record) = self.begin(new, id, tokens(id).map(Digest::of)).await?;
        let snapshot = (self.exclusively(id, move |house, game| async move {
            let refusal = match house.storage.allow_creation() {
                Ok(()) => match house.append(&game, snapshot, record, receipt).await? {
                    Some(created) => return Ok(created),
                    None => Failure::GameNotFound,
                },
                Err(refusal) => refusal,
            };
            let Some(receipt) = receipt else { return Err(refusal) };
            let first = house.store.game_created_by(receipt.key).await?;
            first_result(first.ok_or(refusal)?, receipt).await
        }))
        .await?;
        let tokens = tokens(snapshot.id);
        Ok((snapshot, tokens))
    }

    /// A new game's first version, and the events that its record gives before that.
    async fn begin(
        &self,
        new: NewGame,
        id: GameId,
        token_hashes: [Digest; 2],
    ) -> Result<(Snapshot, Vec<RecordPage>)> {
        let (bots, max_moves, is_long) = (self.bots.clone(), self.max_moves, new.record.is_some());
        let prepare = async {
            let now = self.now(new.time_control.is_some() || new.join_within.is_some()).await?;
            Ok(move || {
                let NewEvents { earlier, snapshot } =
                    new.create(id, token_hashes, now, max_moves)?;
                for bot in new.players.iter().filter_map(|player| player.bot.as_ref()) {
                    bots.find(bot, snapshot.game.spec())?;
                }
                Ok((snapshot, RecordPage::pack(&earlier)?))
            })
        };
        if is_long {
            self.records.run_after(prepare).await
        } else {
            workers::run(prepare.await?).await
        }
    }

    /// Makes the change that `change_by` gives for the seat that `credential` stands for.
    pub async fn act(
        self: &Arc<Self>,
        id: GameId,
        credential: impl Future<Output = Result<Credential>>,
        change_by: impl FnOnce(Seat) -> GameChange,
    ) -> Result<Arc<Snapshot>> {
        let (game, timing) = (self.live.get(id), Timing::Arrived(self.store.arrival()));
        let identify = async {
            let credential = credential.await?;
            let seat = match self.cached(&game).await?.seat_of(credential) {
                Ok(seat) => seat,
                // Another replica may have seated the caller, or deleted the game.
                Err(_) => self.current(&game).await?.seat_of(credential)?,
            };
            Ok::<_, Failure>((credential, change_by(seat)))
        };
        // The call takes its place in line at once, and leaves it if the caller has no seat.
        let line_up = async { Ok(game.writing.clone().lock_owned().await) };
        let (writing, (credential, change)) = tokio::try_join!(line_up, identify)?;
        let house = self.clone();
        to_the_end(
            writing,
            async move { house.commit(&game, change, Some(credential), timing).await },
        )
        .await
    }

    /// Makes a change for the operator, or for the server itself.
    pub async fn change(self: &Arc<Self>, id: GameId, change: GameChange) -> Result<Arc<Snapshot>> {
        self.change_with(id, change, Timing::Arrived(self.store.arrival())).await
    }

    pub(super) async fn change_with(
        self: &Arc<Self>,
        id: GameId,
        change: GameChange,
        timing: Timing,
    ) -> Result<Arc<Snapshot>> {
        self.exclusively(id, |house, game| async move {
            house.commit(&game, change, None, timing).await
        })
        .await
    }

    /// Commits any pass, flag fall or expiry that was due by then.
    pub(super) async fn enforce(self: &Arc<Self>, id: GameId, by: Arrival) -> Result<()> {
        self.exclusively(id, |house, game| async move {
            let current = house.current(&game).await?;
            house.commit_what_is_due(&game, current, Timing::Arrived(by)).await.map(drop)
        })
        .await
    }

    pub async fn delete(
        self: &Arc<Self>,
        id: GameId,
        expected_version: Option<i32>,
        receipt: Option<Receipt>,
    ) -> Result<()> {
        self.exclusively(id, move |house, game| async move {
            let (store, key) = (&house.store, receipt.map(|receipt| receipt.key));
            if let Some(players) = store.delete(id, expected_version, key).await? {
                game.learn(CachedGame::Gone);
                house.player_signals.wake(players);
                tracing::info!(game = %id, "game deleted");
                return Ok(());
            }
            if let Some(key) = key
                && store.was_deleted_by(id, key).await?
            {
                return Ok(());
            }
            Err(match (expected_version, store.versions(&[id]).await?.get(&id)) {
                (Some(expected), Some(&current)) => Failure::StaleVersion { expected, current },
                _ => Failure::GameNotFound,
            })
        })
        .await
    }

    async fn exclusively<T, F>(
        self: &Arc<Self>,
        id: GameId,
        write: impl FnOnce(Arc<House>, Arc<LiveGame>) -> F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let game = self.live.get(id);
        to_the_end(game.writing.clone().lock_owned().await, write(self.clone(), game)).await
    }
}
