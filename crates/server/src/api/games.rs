//! GameService.

use std::sync::Arc;

use boardhouse::Seat;
use futures_util::stream::{self, BoxStream};
use tonic::{Request, Response, Status};

use super::move_lists::MoveLists;
use super::replies::{self, timestamp};
use super::{Reply, export, requests};
use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::game::{Command, Player, Snapshot, standing};
use crate::gate::Caller;
use crate::house::{GameChange, Guard, House};
use crate::proto::{self, game_service_server::GameService};
use crate::secrets::{PlayerId, Receipt};
use crate::time;
use crate::workers::JobQueue;

pub struct GameApi {
    house: Arc<House>,
    move_lists: MoveLists,
    /// For replies that are made of a game's whole history.
    histories: JobQueue,
}

/// The fields that every call by a seat has.
struct SeatCall {
    game_id: String,
    seat_token: String,
    guard: Guard,
    request_id: String,
}

macro_rules! seat_call {
    ($request:ident) => {
        SeatCall {
            game_id: $request.game_id,
            seat_token: $request.seat_token,
            guard: Guard::version($request.expected_version),
            request_id: $request.request_id,
        }
    };
}

impl GameApi {
    pub fn new(house: Arc<House>) -> GameApi {
        GameApi { house, move_lists: MoveLists::new(), histories: JobQueue::new() }
    }

    async fn act(
        &self,
        call: SeatCall,
        command_by: impl FnOnce(Seat) -> Command,
    ) -> Result<Option<proto::Game>> {
        let (id, guard) = (requests::game_id(&call.game_id)?, call.guard);
        let request_id = requests::request_id(&call.request_id)?;
        let credential = self.house.credential(&call.seat_token);
        let change_by = |seat| {
            let command = command_by(seat);
            let scope = format!("seat {seat}");
            // Stored fingerprints of calls without a move count have no place for one.
            let receipt = match guard.move_count {
                None => Receipt::new(request_id, &scope, &(&command, guard.version)),
                Some(count) => Receipt::new(request_id, &scope, &(&command, guard.version, count)),
            };
            GameChange { command, guard, receipt }
        };
        Ok(self.shown(&*self.house.act(id, credential, change_by).await?))
    }

    fn shown(&self, snapshot: &Snapshot) -> Option<proto::Game> {
        Some(replies::game(snapshot, self.house.store().downtime()))
    }

    /// The player whose key this is, if one is given.
    async fn player(&self, key: String) -> Result<Option<PlayerId>> {
        match requests::given(key) {
            Some(key) => self.house.player_with_key(&key).await.map(Some),
            None => Ok(None),
        }
    }
}

#[tonic::async_trait]
impl GameService for GameApi {
    type WatchGameStream = BoxStream<'static, Result<proto::WatchGameResponse, Status>>;
    type WatchGamesStream = BoxStream<'static, Result<proto::WatchGamesResponse, Status>>;

    async fn create_game(
        &self,
        request: Request<proto::CreateGameRequest>,
    ) -> Reply<proto::CreateGameResponse> {
        let as_operator = Caller::of(&request)?.require_operator();
        let request = request.into_inner();
        let request_id = requests::secret_request_id(&request.request_id)?.to_owned();
        let own_id = self.player(request.player_key.clone()).await?;
        let new = requests::new_game(request)?;
        // Anybody else could make a player lose on time, or keep the bots busy for ever.
        let seats_another =
            new.players.iter().any(|player| player.id.is_some() && player.id != own_id);
        if seats_another || new.players.iter().all(Player::is_bot) {
            as_operator?;
        }
        let (snapshot, secrets) = self.house.create(new, &request_id).await?;
        let secrets_of = |applies: fn(&Player) -> bool| {
            let secret = |seat| applies(snapshot.player(seat)).then(|| secrets[seat].clone());
            Seat::BOTH.map(|seat| secret(seat).unwrap_or_default()).into()
        };
        Ok(Response::new(proto::CreateGameResponse {
            game: self.shown(&snapshot),
            seat_tokens: secrets_of(Player::has_token),
            invitations: secrets_of(|player| player.open),
        }))
    }

    async fn join_game(
        &self,
        request: Request<proto::JoinGameRequest>,
    ) -> Reply<proto::JoinGameResponse> {
        let request = request.into_inner();
        let id = requests::game_id(&request.game_id)?;
        let request_id = requests::secret_request_id(&request.request_id)?;
        let name = requests::player_name(request.name)?;
        let player =
            Player { name, id: self.player(request.player_key).await?, ..Player::default() };
        let (snapshot, seat, token) =
            self.house.join(id, &request.invitation, player, request_id).await?;
        Ok(Response::new(proto::JoinGameResponse {
            game: self.shown(&snapshot),
            seat: super::board::seat(seat),
            seat_token: if snapshot.player(seat).has_token() { token } else { String::new() },
        }))
    }

    async fn get_game(
        &self,
        request: Request<proto::GetGameRequest>,
    ) -> Reply<proto::GetGameResponse> {
        let request = request.into_inner();
        let snapshot = self.house.read(requests::game_id(&request.game_id)?).await?;
        let mut reply =
            proto::GetGameResponse { game: self.shown(&snapshot), ..Default::default() };
        if request.include_moves || request.include_events {
            let read_history = async {
                let history = self.house.history(&snapshot).await?;
                Ok(move || {
                    if request.include_events {
                        let events =
                            history.iter().map(|event| replies::event(&snapshot.setup, event));
                        reply.events = events.collect();
                    }
                    if request.include_moves {
                        let moves = standing(&history)
                            .into_iter()
                            .filter_map(|event| event.played.as_ref());
                        reply.moves = moves.map(|played| played.text.clone()).collect();
                    }
                    Ok(reply)
                })
            };
            reply = self.histories.run_after(read_history).await?;
        }
        reply.server_time = Some(timestamp(time::now()));
        Ok(Response::new(reply))
    }

    async fn list_games(
        &self,
        request: Request<proto::ListGamesRequest>,
    ) -> Reply<proto::ListGamesResponse> {
        Caller::of(&request)?.require_operator()?;
        let (filter, page_size) = requests::listing(request.into_inner())?;
        let page = self.house.list(&filter, page_size).await?;
        Ok(Response::new(proto::ListGamesResponse {
            games: page.games.iter().filter_map(|game| self.shown(game)).collect(),
            next_page_token: page.continues_after.map(|id| id.to_string()).unwrap_or_default(),
            damaged_game_ids: page.damaged.iter().map(ToString::to_string).collect(),
        }))
    }

    async fn list_legal_moves(
        &self,
        request: Request<proto::ListLegalMovesRequest>,
    ) -> Reply<proto::ListLegalMovesResponse> {
        let request = request.into_inner();
        let snapshot = self.house.read(requests::game_id(&request.game_id)?).await?;
        Ok(Response::new(self.move_lists.get(snapshot, request.notation).await?))
    }

    async fn make_move(
        &self,
        request: Request<proto::MakeMoveRequest>,
    ) -> Reply<proto::MakeMoveResponse> {
        let request = request.into_inner();
        let mut call = seat_call!(request);
        call.guard.move_count = request.expected_move_count;
        let game = self.act(call, |seat| Command::Move(seat, request.r#move)).await?;
        Ok(Response::new(proto::MakeMoveResponse { game }))
    }

    async fn watch_game(
        &self,
        request: Request<proto::WatchGameRequest>,
    ) -> Reply<Self::WatchGameStream> {
        let slot = Caller::of(&request)?.watch_slot()?;
        let request = request.into_inner();
        let id = requests::game_id(&request.game_id)?;
        let watch = self.house.watch(id, request.after_version).await?;
        let (client, state) = (Client::current(), (watch, slot, self.house.clone()));
        let messages = stream::try_unfold(state, move |(mut watch, slot, house)| async move {
            let update = client.scope(watch.next()).await?;
            let downtime = house.store().downtime();
            Ok(update.map(|update| (replies::update(update, downtime), (watch, slot, house))))
        });
        Ok(Response::new(Box::pin(messages)))
    }

    async fn resign(&self, request: Request<proto::ResignRequest>) -> Reply<proto::ResignResponse> {
        let request = request.into_inner();
        let value = request.value.map(requests::resignation_value).transpose()?;
        let game = self.act(seat_call!(request), |seat| Command::Resign(seat, value)).await?;
        Ok(Response::new(proto::ResignResponse { game }))
    }

    async fn offer_draw(
        &self,
        request: Request<proto::OfferDrawRequest>,
    ) -> Reply<proto::OfferDrawResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::OfferDraw).await?;
        Ok(Response::new(proto::OfferDrawResponse { game }))
    }

    async fn accept_draw(
        &self,
        request: Request<proto::AcceptDrawRequest>,
    ) -> Reply<proto::AcceptDrawResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::AcceptDraw).await?;
        Ok(Response::new(proto::AcceptDrawResponse { game }))
    }

    async fn decline_draw(
        &self,
        request: Request<proto::DeclineDrawRequest>,
    ) -> Reply<proto::DeclineDrawResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::DeclineDraw).await?;
        Ok(Response::new(proto::DeclineDrawResponse { game }))
    }

    async fn claim_draw(
        &self,
        request: Request<proto::ClaimDrawRequest>,
    ) -> Reply<proto::ClaimDrawResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::ClaimDraw).await?;
        Ok(Response::new(proto::ClaimDrawResponse { game }))
    }

    async fn offer_takeback(
        &self,
        request: Request<proto::OfferTakebackRequest>,
    ) -> Reply<proto::OfferTakebackResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::OfferTakeback).await?;
        Ok(Response::new(proto::OfferTakebackResponse { game }))
    }

    async fn accept_takeback(
        &self,
        request: Request<proto::AcceptTakebackRequest>,
    ) -> Reply<proto::AcceptTakebackResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::AcceptTakeback).await?;
        Ok(Response::new(proto::AcceptTakebackResponse { game }))
    }

    async fn decline_takeback(
        &self,
        request: Request<proto::DeclineTakebackRequest>,
    ) -> Reply<proto::DeclineTakebackResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::DeclineTakeback).await?;
        Ok(Response::new(proto::DeclineTakebackResponse { game }))
    }

    async fn abort_game(
        &self,
        request: Request<proto::AbortGameRequest>,
    ) -> Reply<proto::AbortGameResponse> {
        let request = request.into_inner();
        let game = self.act(seat_call!(request), Command::Abort).await?;
        Ok(Response::new(proto::AbortGameResponse { game }))
    }

    async fn export_game(
        &self,
        request: Request<proto::ExportGameRequest>,
    ) -> Reply<proto::ExportGameResponse> {
        let request = request.into_inner();
        let snapshot = self.house.read(requests::game_id(&request.game_id)?).await?;
        let read_history = async {
            let history = self.house.history(&snapshot).await?;
            Ok(move || export::record(&snapshot, &history, &request.tags))
        };
        Ok(Response::new(self.histories.require_room()?.run_after(read_history).await?))
    }

    async fn delete_game(
        &self,
        request: Request<proto::DeleteGameRequest>,
    ) -> Reply<proto::DeleteGameResponse> {
        Caller::of(&request)?.require_operator()?;
        let request = request.into_inner();
        let (id, version) = (requests::game_id(&request.game_id)?, request.expected_version);
        let receipt = Receipt::new(requests::request_id(&request.request_id)?, "delete", &version);
        self.house.delete(id, version, receipt).await?;
        Ok(Response::new(proto::DeleteGameResponse {}))
    }

    async fn adjudicate_game(
        &self,
        request: Request<proto::AdjudicateGameRequest>,
    ) -> Reply<proto::AdjudicateGameResponse> {
        Caller::of(&request)?.require_operator()?;
        let request = request.into_inner();
        let (id, version) = (requests::game_id(&request.game_id)?, request.expected_version);
        let command = Command::Adjudicate(requests::decision(&request)?);
        let request_id = requests::request_id(&request.request_id)?;
        let receipt = Receipt::new(request_id, "adjudicate", &(&command, version));
        let change = GameChange { command, guard: Guard::version(version), receipt };
        let game = self.shown(&*self.house.change(id, change).await?);
        Ok(Response::new(proto::AdjudicateGameResponse { game }))
    }

    async fn replace_seat_token(
        &self,
        request: Request<proto::ReplaceSeatTokenRequest>,
    ) -> Reply<proto::ReplaceSeatTokenResponse> {
        Caller::of(&request)?.require_operator()?;
        let request = request.into_inner();
        let (id, seat) =
            (requests::game_id(&request.game_id)?, requests::seat("seat", request.seat)?);
        let request_id = requests::secret_request_id(&request.request_id)?;
        let (snapshot, seat_token) = self.house.replace_token(id, seat, request_id).await?;
        Ok(Response::new(proto::ReplaceSeatTokenResponse {
            game: self.shown(&snapshot),
            seat_token,
        }))
    }

    async fn create_player(
        &self,
        request: Request<proto::CreatePlayerRequest>,
    ) -> Reply<proto::CreatePlayerResponse> {
        let request = request.into_inner();
        let request_id = requests::secret_request_id(&request.request_id)?;
        let name = requests::player_name(request.name)?
            .ok_or_else(|| Failure::bad_argument("a player needs a name"))?;
        let (id, key) = self.house.create_player(&name, request_id).await?;
        let player = Some(proto::Player { id: id.to_string(), name, ..Default::default() });
        Ok(Response::new(proto::CreatePlayerResponse { player, key }))
    }

    async fn replace_player_key(
        &self,
        request: Request<proto::ReplacePlayerKeyRequest>,
    ) -> Reply<proto::ReplacePlayerKeyResponse> {
        Caller::of(&request)?.require_operator()?;
        let request = request.into_inner();
        let id = requests::player_id(&request.player_id)?;
        let key =
            self.house.replace_key(id, requests::secret_request_id(&request.request_id)?).await?;
        Ok(Response::new(proto::ReplacePlayerKeyResponse { key }))
    }

    async fn watch_games(
        &self,
        request: Request<proto::WatchGamesRequest>,
    ) -> Reply<Self::WatchGamesStream> {
        let slot = Caller::of(&request)?.watch_slot()?;
        let request = request.into_inner();
        let after = requests::cursor(request.cursor)?;
        let watch = self.house.watch_player(&request.player_key, after).await?;
        let (client, state) = (Client::current(), (watch, slot, self.house.clone()));
        let messages = stream::try_unfold(state, move |(mut watch, slot, house)| {
            client.scope(async move {
                let update = watch.next().await?;
                let message = replies::player_update(update, house.store().downtime()).await?;
                Ok(Some((message, (watch, slot, house))))
            })
        });
        Ok(Response::new(Box::pin(messages)))
    }
}
