//! A batch on the server beside a local one. Each step waits for its reply.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use boardhouse::Batch;
use boardhouse_server::proto::batch_step::Mask;
use boardhouse_server::proto::environment_service_client::EnvironmentServiceClient;
use boardhouse_server::proto::run_request::Command;
use boardhouse_server::proto::{self, ElementType, MaskFormat, RunRequest, run_response};
use futures_util::stream;
use tokio::sync::mpsc;
use tonic::Streaming;
use tonic::transport::Channel;

const GAMES: usize = 1024;
const STEPS_PER_ROUND: usize = 500;
const ROUNDS: usize = 9;

pub async fn compare(channel: Channel, variant: &str) -> Result<()> {
    let mut local = Batch::builder(variant, GAMES).threads(1).seed(0).build()?;
    let start =
        proto::StartBatch { variant: variant.into(), size: GAMES as u32, ..Default::default() };
    let mut remote = RandomBatch::start(channel, start).await?;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let began = Instant::now();
        for _ in 0..STEPS_PER_ROUND {
            let actions = local.random_actions();
            local.step(&actions, None)?;
        }
        let (local_time, began) = (began.elapsed(), Instant::now());
        for _ in 0..STEPS_PER_ROUND {
            remote.step().await?;
        }
        rounds.push((local_time.div_duration_f64(began.elapsed()), began.elapsed()));
    }
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (share, time) = rounds[ROUNDS / 2];
    let rate = (GAMES * STEPS_PER_ROUND) as f64 / time.as_secs_f64();
    println!("{variant}: {rate:.0} steps a second, {share:.2} of a local batch");
    Ok(())
}

/// A batch on the server, which is stepped with random actions.
pub struct RandomBatch {
    requests: mpsc::UnboundedSender<RunRequest>,
    replies: Streaming<proto::RunResponse>,
    drawn: u64,
}

impl RandomBatch {
    pub async fn start(channel: Channel, start: proto::StartBatch) -> Result<RandomBatch> {
        let (requests, mut queued) = mpsc::unbounded_channel();
        let start =
            proto::StartBatch { seed: Some(0), mask_format: MaskFormat::Lists.into(), ..start };
        requests.send(RunRequest { command: Some(Command::Start(start)) })?;
        let mut client =
            EnvironmentServiceClient::new(channel).max_decoding_message_size(usize::MAX);
        let replies = client.run(stream::poll_fn(move |context| queued.poll_recv(context))).await?;
        Ok(RandomBatch { requests, replies: replies.into_inner(), drawn: 0 })
    }

    /// Waits for the last request's reply, and sends the next.
    pub async fn step(&mut self) -> Result<()> {
        let legal = next_lists(&mut self.replies).await?;
        let actions = Some(random_actions(&legal, &mut self.drawn));
        let command = Some(Command::Step(proto::StepBatch { actions, rows: None }));
        self.requests.send(RunRequest { command }).context("no stream")
    }
}

async fn next_lists(replies: &mut Streaming<proto::RunResponse>) -> Result<[Vec<u8>; 2]> {
    match replies.message().await?.and_then(|reply| reply.result) {
        Some(run_response::Result::Step(proto::BatchStep {
            mask: Some(Mask::LegalActions(lists)),
            ..
        })) => Ok([lists.actions, lists.offsets].map(|array| array.unwrap_or_default().data)),
        other => bail!("the server sent no step, but {other:?}"),
    }
}

fn random_actions([actions, offsets]: &[Vec<u8>; 2], drawn: &mut u64) -> proto::Array {
    let choose = |ends: &[[u8; 4]]| {
        let [first, end] = [ends[0], ends[1]].map(|bytes| u32::from_le_bytes(bytes) as usize);
        *drawn = drawn.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        actions.as_chunks::<2>().0[first + (*drawn >> 33) as usize % (end - first)]
    };
    let data = offsets.as_chunks().0.windows(2).flat_map(choose).collect();
    proto::Array { r#type: ElementType::Uint16.into(), shape: Vec::new(), data }
}
