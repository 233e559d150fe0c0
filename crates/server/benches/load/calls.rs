//! The load: clients that each wait for one reply before their next call.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use boardhouse::search::Agent;
use boardhouse_server::proto::game_service_client::GameServiceClient;
use boardhouse_server::proto::{self, WatchGameResponse};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tonic::Streaming;
use tonic::transport::Channel;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::server::Server;

pub const GAMES: usize = 64;
const WATCHES_PER_CONNECTION: usize = 10;
const CALLS_PER_ROUND: usize = 150;
/// Moves played before a round, so that lists are those of a middle game.
const OPENING: usize = 12;
const MOVES_PER_STORED_GAME: usize = 2;

#[derive(Clone, Copy)]
pub enum Call {
    Health,
    ListLegalMoves,
    ListLegalMovesAfresh,
    MakeMove,
}

impl Call {
    pub const ALL: [Call; 4] =
        [Call::Health, Call::ListLegalMoves, Call::ListLegalMovesAfresh, Call::MakeMove];

    pub fn name(self) -> &'static str {
        match self {
            Call::Health => "Health check",
            Call::ListLegalMoves => "ListLegalMoves, asked before",
            Call::ListLegalMovesAfresh => "ListLegalMoves, worked out afresh",
            Call::MakeMove => "MakeMove, durable",
        }
    }
}

/// The moves of seeded random games that outlast a round.
pub struct Scripts(Vec<Vec<String>>);

impl Scripts {
    pub fn new() -> Result<Scripts> {
        let (mut agent, mut scripts) = (Agent::new("random", &[("seed", "0")])?, Vec::new());
        while scripts.len() < GAMES {
            let mut game = boardhouse::Game::new("chess")?;
            for _ in 0..OPENING + CALLS_PER_ROUND {
                if !game.is_over() {
                    game.play(&agent.choose(&game)?)?;
                }
            }
            if !game.is_over() {
                scripts.push(game.moves());
            }
        }
        Ok(Scripts(scripts))
    }
}

/// The client of one game.
struct Client {
    games: GameServiceClient<Channel>,
    health: HealthClient<Channel>,
    id: String,
    tokens: Vec<String>,
    script: std::vec::IntoIter<String>,
    version: i32,
}

impl Client {
    /// Creates a game and plays the script's first `moves`.
    async fn new(channel: &Channel, script: &[String], moves: usize) -> Result<Client> {
        let mut games = GameServiceClient::new(channel.clone());
        let request = proto::CreateGameRequest { variant: "chess".into(), ..Default::default() };
        let created = games.create_game(request).await?.into_inner();
        let mut client = Client {
            games,
            health: HealthClient::new(channel.clone()),
            id: created.game.context("no game")?.id,
            tokens: created.seat_tokens,
            script: Vec::from(script).into_iter(),
            version: 0,
        };
        client.repeat(Call::MakeMove, moves).await?;
        Ok(client)
    }

    /// Makes a call several times, and gives each one's latency.
    async fn repeat(&mut self, call: Call, times: usize) -> Result<Vec<Duration>> {
        let mut latencies = Vec::with_capacity(times);
        for _ in 0..times {
            let started = Instant::now();
            match call {
                Call::Health => drop(self.health.check(HealthCheckRequest::default()).await?),
                Call::ListLegalMoves => self.list_moves("").await?,
                // Only the list for an empty `notation` is kept.
                Call::ListLegalMovesAfresh => self.list_moves("uci").await?,
                Call::MakeMove => self.make_move().await?,
            }
            latencies.push(started.elapsed());
        }
        Ok(latencies)
    }

    async fn list_moves(&mut self, notation: &str) -> Result<()> {
        let (game_id, notation) = (self.id.clone(), notation.into());
        let list = self.games.list_legal_moves(proto::ListLegalMovesRequest { game_id, notation });
        ensure!(!list.await?.get_ref().moves.is_empty(), "no moves were listed");
        Ok(())
    }

    async fn make_move(&mut self) -> Result<()> {
        let request = proto::MakeMoveRequest {
            game_id: self.id.clone(),
            seat_token: self.tokens[self.version as usize % 2].clone(),
            r#move: self.script.next().context("the script has run out")?,
            expected_version: Some(self.version),
            request_id: format!("move {}", self.version),
            ..Default::default()
        };
        let reply = self.games.make_move(request).await?.into_inner();
        self.version = reply.game.context("no game")?.version;
        Ok(())
    }
}

pub struct Round {
    pub elapsed: Duration,
    pub latencies: Vec<Duration>,
}

/// Times one kind of call on new games.
pub async fn round(channels: &[Channel], scripts: &Scripts, call: Call) -> Result<Round> {
    let seated = channels.iter().cycle().zip(&scripts.0);
    let clients = try_join_all(seated.map(|(at, script)| Client::new(at, script, OPENING))).await?;
    let started = Instant::now();
    let play = |mut client: Client| {
        tokio::spawn(async move { client.repeat(call, CALLS_PER_ROUND).await })
    };
    let latencies = try_join_all(clients.into_iter().map(play)).await?;
    let elapsed = started.elapsed();
    Ok(Round { elapsed, latencies: latencies.into_iter().collect::<Result<Vec<_>>>()?.concat() })
}

/// Watches that have each received their snapshot.
pub async fn open_watches(
    server: &Server,
    count: usize,
) -> Result<Vec<Streaming<WatchGameResponse>>> {
    // The usual limit on open files is 1,024, of which the server needs a few itself.
    let channels = server.connect(count.div_ceil(WATCHES_PER_CONNECTION).min(800)).await?;
    let watch = async |channel| {
        let Client { mut games, id: game_id, .. } = Client::new(channel, &[], 0).await?;
        let request = proto::WatchGameRequest { game_id, after_version: None };
        let mut messages = games.watch_game(request).await?.into_inner();
        messages.message().await?.context("no snapshot")?;
        Ok(messages)
    };
    let opening = stream::iter(channels.iter().cycle().take(count)).map(watch);
    opening.buffer_unordered(GAMES).try_collect().await
}

pub async fn store_games(channels: &[Channel], scripts: &Scripts, count: usize) -> Result<()> {
    let games = channels.iter().cycle().zip(scripts.0.iter().cycle()).take(count);
    let store = async |(channel, script): (_, &Vec<String>)| {
        Client::new(channel, &script[..MOVES_PER_STORED_GAME], MOVES_PER_STORED_GAME)
            .await
            .map(drop)
    };
    stream::iter(games).map(store).buffer_unordered(4 * GAMES).try_collect().await
}
