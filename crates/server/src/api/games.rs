//! GameService.

use std::sync::Arc;

use boardhouse::Seat;
use futures_util::stream::{self, BoxStream};
use tonic::{Request, Response, Status};

use super::move_lists::MoveLists;
use super::replies::timestamp;
use super::{Reply, export, requests};
use crate::failure::Result;
use crate::game::Command;
use crate::gate::Caller;
use crate::house::{Change, House};
use crate::proto::{self, game_service_server::GameService};
use crate::secrets::Receipt;
use crate::time;
use crate::workers::Lane;

pub struct Games {
    house: Arc<House>,
    move_lists: MoveLists,
    exports: Lane,
}

/// The fields that every call by a seat has.
struct SeatCall {
    game_id: String,
    seat_token: String,
    expected_version: Option<i32>,
    request_id: String,
}

macro_rules! seat_call {
    ($request:ident) => {
        SeatCall {
            game_id: $request.game_id,
            seat_token: $request.seat_token,
            expected_version: $request.expected_version,
            request_id: $request.request_id,
        }
    };
}

impl Games {
    pub fn new(house: Arc<House>) -> Games {
        Games { house, move_lists: MoveLists::new(), exports: Lane::new() }
    }

    async fn act(
        &self,
        call: SeatCall,
        command_by: impl FnOnce(Seat) -> Command,
    ) -> Result<Option<proto::Game>> {
        let (id, expected_version) = (requests::game_id(&call.game_id)?, call.expected_version);
        let request_id = requests::request_id(&call.request_id)?;
        let change_by = |seat| {
            let command = command_by(seat);
            let scope = format!("seat {seat}");
            let receipt = Receipt::new(request_id, &scope, &(&command, expected_version));
            Change { command, expected_version, receipt }
        };
        Ok(Some(self.house.act(id, &call.seat_token, change_by).await?.as_ref().into()))
    }
}

#[tonic::async_trait]
impl GameService for Games {
    type WatchGameStream = BoxStream<'static, Result<proto::WatchGameResponse, Status>>;

    async fn create_game(
        &self,
        request: Request<proto::CreateGameRequest>,
    ) -> Reply<proto::CreateGameResponse> {
        let request = request.into_inner();
        let request_id = requests::secret_request_id(&request.request_id)?.to_owned();
        let (snapshot, tokens) =
            self.house.create(requests::new_game(request)?, &request_id).await?;
        let seat_tokens = (tokens.into_iter().zip(&snapshot.setup.players))
            .map(|(token, player)| if player.bot_level.is_none() { token } else { String::new() })
            .collect();
        let game = Some(snapshot.as_ref().into());
        Ok(Response::new(proto::CreateGameResponse { game, seat_tokens }))
    }

    async fn get_game(
        &self,
        request: Request<proto::GetGameRequest>,
    ) -> Reply<proto::GetGameResponse> {
        let request = request.into_inner();
        let snapshot = self.house.read(requests::game_id(&request.game_id)?).await?;
        let game = Some(snapshot.as_ref().into());
        let mut reply = proto::GetGameResponse { game, ..Default::default() };
        if request.include_moves || request.include_events {
            let history = self.house.history(&snapshot).await?;
            if request.include_events {
                reply.events = history.iter().map(Into::into).collect();
            }
            if request.include_moves {
                let moves = history.into_iter().filter_map(|event| event.played);
                reply.moves = moves.map(|played| played.text).collect();
            }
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
        // One more than is asked for shows whether there is another page.
        let found = self.house.list(&filter, page_size + 1).await?;
        let (page, rest) = found.split_at(found.len().min(page_size as usize));
        let last = page.last().filter(|_| !rest.is_empty());
        Ok(Response::new(proto::ListGamesResponse {
            games: page.iter().map(Into::into).collect(),
            next_page_token: last.map(|last| last.id.to_string()).unwrap_or_default(),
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
        let game =
            self.act(seat_call!(request), |seat| Command::Move(seat, request.r#move)).await?;
        Ok(Response::new(proto::MakeMoveResponse { game }))
    }

    async fn watch_game(
        &self,
        request: Request<proto::WatchGameRequest>,
    ) -> Reply<Self::WatchGameStream> {
        let pass = Caller::of(&request)?.watch_pass()?;
        let request = request.into_inner();
        let id = requests::game_id(&request.game_id)?;
        let watch = self.house.watch(id, request.after_version).await?;
        let messages = stream::try_unfold((watch, pass), |(mut watch, pass)| async move {
            let sighting = watch.next().await?;
            Ok(sighting.map(|sighting| (sighting.into(), (watch, pass))))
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
        let snapshot = self.house.read(requests::game_id(&request.get_ref().game_id)?).await?;
        let history = self.house.history(&snapshot).await?;
        let write = move || export::record(&snapshot, &history);
        Ok(Response::new(self.exports.try_run(write).await?))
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
}
