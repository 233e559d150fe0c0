//! EnvironmentService: each stream owns a batch, and a thread that steps it.
//!
//! A step against a bot may take minutes. With a thread for each stream the system shares the cores
//! among them, so that no queue lets a slow stream hold up the others.

mod arrays;
mod games;
mod quota;
mod replies;
mod session;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use prometheus_client::metrics::gauge::Gauge;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tonic::{Request, Response, Status, Streaming};
use tracing::{Instrument, Span};

use self::quota::{BatchQuota, Resource};
use self::session::BatchSession;
use crate::bots::Bots;
use crate::client::Client;
use crate::failure::{Failure, Result};
use crate::methods::MAX_UPLOAD_BYTES;
use crate::proto::environment_service_server::EnvironmentService;
use crate::proto::{RunRequest, RunResponse};
use crate::settings::Settings;
use crate::transport::Retained;
use crate::workers;

const NICENESS: i32 = 10;

pub struct EnvironmentApi {
    bots: Arc<Bots>,
    quota: Arc<BatchQuota>,
    max_steps: u32,
    idle_timeout: Duration,
    open: Gauge,
}

impl EnvironmentApi {
    pub fn new(settings: &Settings, bots: Arc<Bots>, open: Gauge) -> EnvironmentApi {
        let max_steps = settings.max_moves.unsigned_abs();
        let quota = Arc::new(BatchQuota::new(settings));
        EnvironmentApi { bots, quota, max_steps, idle_timeout: settings.batch_timeout, open }
    }
}

#[tonic::async_trait]
impl EnvironmentService for EnvironmentApi {
    type RunStream = BoxStream<'static, Result<RunResponse, Status>>;

    async fn run(
        &self,
        request: Request<Streaming<RunRequest>>,
    ) -> Result<Response<Self::RunStream>, Status> {
        let place = self.quota.take(Resource::Batches, 1)?;
        let session = BatchSession::new(self.bots.clone(), self.max_steps, self.quota.clone());
        Retained::keep(&request, session.reply_budget());

        let (sender, mut replies) = mpsc::channel(1);
        let (ended, end) = oneshot::channel();
        let talk = converse(session, request.into_inner(), sender, self.idle_timeout);
        let (talk, runtime, open) = (
            Client::current().scope(talk.instrument(Span::current())),
            Handle::current(),
            self.open.clone(),
        );
        let work = move || {
            workers::lower_priority(NICENESS);
            open.inc();
            let result = runtime.block_on(talk);
            drop(place);
            open.dec();
            let _ = ended.send(result);
        };
        thread::Builder::new().name("batch".into()).spawn(work).map_err(|_| Failure::Busy)?;

        let replies = stream::poll_fn(move |context| replies.poll_recv(context)).map(Ok);
        let status = stream::once(end).filter_map(async |result| {
            result.unwrap_or_else(|panic| Err(Failure::internal(panic).into())).err().map(Err)
        });
        Ok(Response::new(replies.chain(status).boxed()))
    }
}

/// Answers requests until the client ends the stream, disconnects or sends nothing. A request is read
/// only once there is room for its reply, so a client that does not read soon cannot send.
async fn converse(
    mut session: BatchSession,
    mut requests: Streaming<RunRequest>,
    replies: mpsc::Sender<RunResponse>,
    idle_timeout: Duration,
) -> Result<(), Status> {
    loop {
        let turn = async {
            let Ok(room) = replies.reserve().await else { return Ok(None) };
            tokio::select! {
                biased;
                request = requests.message() => request.map(|request| Some((room, request?))),
                () = replies.closed() => Ok(None),
            }
        };
        let turn =
            timeout(idle_timeout, turn).await.map_err(|_| Failure::BatchIdle(idle_timeout))?;
        let Some((room, request)) = turn.map_err(unreadable)? else { return Ok(()) };
        let answer = || Ok(session.answer(request));
        let Ok(reply) = boardhouse::interruptible(|| replies.is_closed(), answer) else {
            return Ok(());
        };
        room.send(reply?);
    }
}

fn unreadable(status: Status) -> Status {
    crate::gate::unreadable(&status, MAX_UPLOAD_BYTES).map_or(status, Status::from)
}
