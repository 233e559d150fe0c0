//! RulesService.

use std::sync::Arc;

use boardhouse::search::Agent;
use tokio_util::sync::CancellationToken;
use tonic::{Request, Response};

use super::{Reply, analysis, hops, positions, read_record, requests};
use crate::bots::{Bots, NamedBot};
use crate::failure::Result;
use crate::proto::{self, rules_service_server::RulesService};
use crate::workers::JobQueue;

pub struct RulesApi {
    bots: Arc<Bots>,
    inspections: JobQueue,
    /// For what may take seconds, so that a click on a board never waits behind it.
    searches: JobQueue,
}

impl RulesApi {
    pub fn new(bots: Arc<Bots>) -> RulesApi {
        RulesApi { bots, inspections: JobQueue::new(), searches: JobQueue::new() }
    }

    async fn inspect<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        Ok(Response::new(self.inspections.require_room()?.run(job).await?))
    }

    /// Runs a long job, which stops if the client stops waiting.
    async fn search<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Bots) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let (bots, abandoned) = (self.bots.clone(), CancellationToken::new());
        let _waiting = abandoned.clone().drop_guard();
        let job =
            move || boardhouse::interruptible(|| abandoned.is_cancelled(), || Ok(job(&bots)))?;
        Ok(Response::new(self.searches.require_room()?.run(job).await?))
    }
}

#[tonic::async_trait]
impl RulesService for RulesApi {
    async fn list_variants(
        &self,
        _: Request<proto::ListVariantsRequest>,
    ) -> Reply<proto::ListVariantsResponse> {
        let variants = boardhouse::variants().iter().map(Into::into).collect();
        Ok(Response::new(proto::ListVariantsResponse { variants }))
    }

    async fn inspect_position(
        &self,
        request: Request<proto::InspectPositionRequest>,
    ) -> Reply<proto::InspectPositionResponse> {
        self.inspect(|| positions::inspect(request.into_inner())).await
    }

    async fn list_next_hops(
        &self,
        request: Request<proto::ListNextHopsRequest>,
    ) -> Reply<proto::ListNextHopsResponse> {
        self.inspect(|| hops::list_next(request.into_inner())).await
    }

    async fn list_bots(
        &self,
        request: Request<proto::ListBotsRequest>,
    ) -> Reply<proto::ListBotsResponse> {
        let bots = self.bots.clone();
        self.inspect(move || list_bots(&bots, request.into_inner())).await
    }

    async fn suggest_move(
        &self,
        request: Request<proto::SuggestMoveRequest>,
    ) -> Reply<proto::SuggestMoveResponse> {
        self.search(|bots| analysis::suggest(bots, request.into_inner())).await
    }

    async fn analyse_position(
        &self,
        request: Request<proto::AnalysePositionRequest>,
    ) -> Reply<proto::AnalysePositionResponse> {
        self.search(|bots| analysis::analyse(bots, request.into_inner())).await
    }

    async fn read_record(
        &self,
        request: Request<proto::ReadRecordRequest>,
    ) -> Reply<proto::ReadRecordResponse> {
        self.search(|_| read_record::read(request.into_inner())).await
    }

    async fn list_records(
        &self,
        request: Request<proto::ListRecordsRequest>,
    ) -> Reply<proto::ListRecordsResponse> {
        self.search(|_| read_record::list(request.into_inner())).await
    }
}

fn list_bots(bots: &Bots, request: proto::ListBotsRequest) -> Result<proto::ListBotsResponse> {
    let mut listed: Vec<&NamedBot> = bots.all().collect();
    if !request.variant.trim().is_empty() {
        let start = requests::start(request.variant, request.options, String::new());
        let game = start.builder().seed(0).build()?;
        listed.retain(|bot| bot.check(game.spec()).is_ok());
    }
    Ok(proto::ListBotsResponse {
        bots: listed.iter().map(|bot| proto::Bot { name: bot.name().into() }).collect(),
        max_bot_level: Agent::MAX_LEVEL as i32,
    })
}
