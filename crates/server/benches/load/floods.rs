//! What one address can do to a server, each for as long as it is left to.

use std::convert::Infallible;
use std::future::pending;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use boardhouse::Game;
use boardhouse_server::proto::environment_service_client::EnvironmentServiceClient;
use boardhouse_server::proto::game_service_client::GameServiceClient;
use boardhouse_server::proto::rules_service_client::RulesServiceClient;
use boardhouse_server::proto::{self, RunRequest};
use futures_util::future::join_all;
use futures_util::stream;
use tokio::net::TcpSocket;
use tonic::Status;

use crate::batches::RandomBatch;
use crate::server::connect_from;

const SOURCE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
const RECORD_MOVES: usize = 2000;
/// Without it the flood's own process would take a core from the server.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub enum Flood {
    Records,
    Analyses,
    Inspections,
    Exports,
    IdleBatches,
    LongBatch,
    Sockets,
    /// Last, since its games outlast it.
    Bots,
}

/// How much of a flood the server has taken and refused.
#[derive(Default)]
pub struct Tally {
    pub taken: AtomicUsize,
    pub refused: AtomicUsize,
    /// Locked until a flood that keeps things has made them all.
    pub growing: tokio::sync::Mutex<()>,
}

impl Tally {
    fn count<T, E>(&self, result: Result<T, E>) -> Option<T> {
        (if result.is_ok() { &self.taken } else { &self.refused }).fetch_add(1, Ordering::Relaxed);
        result.ok()
    }

    /// Keeps so many calls under way.
    async fn repeat<T>(&self, count: usize, call: impl AsyncFn() -> Result<T, Status>) {
        let one = async || loop {
            if self.count(call().await).is_none() {
                tokio::time::sleep(PAUSE_AFTER_REFUSAL).await;
            }
        };
        join_all((0..count).map(|_| one())).await;
    }

    /// Makes so many things, and keeps them.
    async fn hold<T, E>(&self, count: usize, make: impl AsyncFn() -> Result<T, E>) {
        let (mut held, growing) = (Vec::new(), self.growing.lock().await);
        for _ in 0..count {
            held.extend(self.count(make().await));
        }
        drop(growing);
        pending().await
    }
}

impl Flood {
    pub const ALL: [Flood; 8] = {
        use Flood::*;
        [Records, Analyses, Inspections, Exports, IdleBatches, LongBatch, Sockets, Bots]
    };

    pub fn name(self) -> &'static str {
        match self {
            Flood::Records => "90 CreateGame calls with 2,000 moves",
            Flood::Analyses => "65 AnalysePosition calls",
            Flood::Inspections => "63 InspectPosition calls with 2,000 moves",
            Flood::Exports => "63 exports of 2,000 moves",
            Flood::IdleBatches => "64 idle batches",
            Flood::LongBatch => "A batch of 2,048 backgammon matches",
            Flood::Sockets => "1,100 silent sockets",
            Flood::Bots => "90 games against level 8",
        }
    }

    pub async fn run(self, at: SocketAddr, moves: &[String], tally: &Tally) -> Result<Infallible> {
        let channel = connect_from(SOURCE, at).await?;
        let games = || GameServiceClient::new(channel.clone());
        let rules = || RulesServiceClient::new(channel.clone());
        let new_game = proto::CreateGameRequest { variant: "chess".into(), ..Default::default() };
        let from_record = proto::CreateGameRequest { record: moves.join(" "), ..new_game.clone() };
        match self {
            Flood::Records => {
                tally.repeat(90, async || games().create_game(from_record.clone()).await).await;
            }
            Flood::Analyses => {
                let variant = new_game.variant;
                let request = proto::AnalysePositionRequest { variant, ..Default::default() };
                tally.repeat(65, async || rules().analyse_position(request.clone()).await).await;
            }
            Flood::Inspections => {
                let request = proto::InspectPositionRequest {
                    variant: new_game.variant,
                    moves: moves.into(),
                    include_steps: true,
                    ..Default::default()
                };
                tally.repeat(63, async || rules().inspect_position(request.clone()).await).await;
            }
            Flood::Exports => {
                let created = games().create_game(from_record).await?.into_inner();
                let game_id = created.game.context("no game")?.id;
                let request = proto::ExportGameRequest { game_id, ..Default::default() };
                tally.repeat(63, async || games().export_game(request.clone()).await).await;
            }
            Flood::IdleBatches => {
                let client = || EnvironmentServiceClient::new(channel.clone());
                tally.hold(64, async || client().run(stream::pending::<RunRequest>()).await).await;
            }
            Flood::LongBatch => {
                let start = proto::StartBatch {
                    variant: "backgammon".into(),
                    options: [("match_length".into(), "63".into())].into(),
                    size: 2048,
                    ..Default::default()
                };
                let mut batch = RandomBatch::start(channel, start).await?;
                while tally.count(batch.step().await).is_some() {}
            }
            Flood::Sockets => {
                let open = async || {
                    let socket = TcpSocket::new_v4()?;
                    socket.bind((SOURCE, 0).into())?;
                    socket.connect(at).await
                };
                tally.hold(1100, open).await;
            }
            Flood::Bots => {
                let bot = proto::Player { bot_level: 8, ..Default::default() };
                let request =
                    proto::CreateGameRequest { players: vec![bot, Default::default()], ..new_game };
                tally.hold(90, async || games().create_game(request.clone()).await).await;
            }
        }
        pending().await
    }
}

/// A game of chess that saves its pawn moves and captures for when a draw is near.
pub fn long_game() -> Result<Vec<String>> {
    let mut game = Game::new("chess")?;
    let quiet_moves = |game: &Game| game.position().split(' ').nth(4)?.parse::<u32>().ok();
    for ply in 0..RECORD_MOVES {
        let is_urgent = quiet_moves(&game) > Some(90);
        let mut moves = game.legal_moves();
        let turn = ply * 7919 % moves.len().max(1);
        moves.rotate_left(turn);
        let rank = |text: &&String| {
            let mut next = game.clone();
            (
                next.play(text).is_err() || next.is_over(),
                (quiet_moves(&next) == Some(0)) != is_urgent,
            )
        };
        let best = moves.iter().find(|text| rank(text) == (false, false));
        game.play(best.or(moves.iter().min_by_key(rank)).context("the long game has ended")?)?;
    }
    Ok(game.moves())
}
