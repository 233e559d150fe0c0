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

pub use self::quota::BatchQuota;
use self::quota::{Claim, Resource};
use self::session::BatchSession;
use crate::bots::Bots;
use crate::failure::{Failure, Result};
use crate::gate::Caller;
use crate::methods::MAX_UPLOAD_BYTES;
use crate::proto::environment_service_server::EnvironmentService;
use crate::proto::{RunRequest, RunResponse};
use crate::settings::Settings;
use crate::transport::Retained;

pub struct EnvironmentApi {
    bots: Arc<Bots>,
    max_steps: u32,
    idle_timeout: Duration,
    open: Gauge,
}

impl EnvironmentApi {
    pub fn new(settings: &Settings, bots: Arc<Bots>, open: Gauge) -> EnvironmentApi {
        let max_steps = settings.max_moves.unsigned_abs();
        EnvironmentApi { bots, max_steps, idle_timeout: settings.batch_timeout, open }
    }
}

#[tonic::async_trait]
impl EnvironmentService for EnvironmentApi {
    type RunStream = BoxStream<'static, Result<RunResponse, Status>>;

    async fn run(
        &self,
        request: Request<Streaming<RunRequest>>,
    ) -> Result<Response<Self::RunStream>, Status> {
        let quotas = Caller::of(&request)?.batch_quotas();
        let place = Claim::of(&quotas, Resource::Batches, 1)?;
        let session = BatchSession::new(self.bots.clone(), self.max_steps, quotas);
        Retained::keep(&request, session.reply_budget());

        let (sender, mut replies) = mpsc::channel(1);
        let (ended, end) = oneshot::channel();
        let talk = converse(session, request.into_inner(), sender, self.idle_timeout);
        let (talk, runtime, open) =
            (talk.instrument(Span::current()), Handle::current(), self.open.clone());
        let work = move || {
            yield_to_hosted_games();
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

/// Lowers this thread's priority. Other systems would lower the whole process's.
fn yield_to_hosted_games() {
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::nice(10) {
        tracing::debug!(%cause, "cannot lower a batch's priority");
    }
}
