//! Timed games, each from an address of its own, on a quiet server and beside each flood.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use boardhouse_server::proto::game_service_client::GameServiceClient;
use boardhouse_server::proto::{self, CreateGameResponse};
use futures_util::future::join_all;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tonic::Code;
use tonic::transport::Channel;

use crate::floods::{self, Flood, Tally};
use crate::server::connect_from;

const GAMES: u8 = 50;
/// Of those, so many are against level 3.
const BOT_GAMES: u8 = 5;
const MOVE_PERIOD: Duration = Duration::from_millis(100);
const ROUND: Duration = Duration::from_secs(8);
/// How long a flood runs before the games begin, and they may go on after their round.
const MARGIN: Duration = Duration::from_secs(1);
const CLOCK: proto::TimeControl = proto::TimeControl {
    initial: Some(prost_types::Duration { seconds: 3, nanos: 0 }),
    increment: None,
    // A client that plays a bot takes one period to see its turn, and another to move.
    delay: Some(prost_types::Duration { seconds: 0, nanos: 200_000_000 }),
};

#[derive(Default)]
struct Outcome {
    latencies: Vec<Duration>,
    lost_on_time: usize,
    /// Clients that were refused, or not answered.
    failed: usize,
}

impl Outcome {
    fn p99(&mut self) -> f64 {
        self.latencies.sort();
        let found = self.latencies.get(self.latencies.len() * 99 / 100);
        found.map_or(f64::NAN, |latency| latency.as_secs_f64() * 1e3)
    }
}

pub async fn report(at: SocketAddr) -> Result<()> {
    let moves = Arc::new(floods::long_game()?);
    println!("| Flood | Taken | Refused | Moves | Lost on time | Failed | p99, ms | Of quiet |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    // The first round opens the database's connections, and is not counted.
    round(at, MARGIN).await;
    let mut quiet = round(at, ROUND).await;
    let usual = quiet.p99();
    let print = |name: &str, tally: &Tally, outcome: &mut Outcome| {
        let (p99, Tally { taken, refused, .. }) = (outcome.p99(), tally);
        let Outcome { latencies, lost_on_time, failed } = outcome;
        let counts =
            format!("{taken:?} | {refused:?} | {} | {lost_on_time} | {failed}", latencies.len());
        println!("| {name} | {counts} | {p99:.1} | {:.1} |", p99 / usual);
    };
    print("None", &Tally::default(), &mut quiet);
    for flood in Flood::ALL {
        let (stop, moves) = (CancellationToken::new(), moves.clone());
        let tally = Arc::new(Tally::default());
        let (stopped, counted) = (stop.clone(), tally.clone());
        let flooding = thread::spawn(move || {
            // It stands for another machine.
            #[cfg(target_os = "linux")]
            rustix::process::nice(10)?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime
                .block_on(stopped.run_until_cancelled(flood.run(at, &moves, &counted)))
                .transpose()?;
            anyhow::Ok(())
        });
        sleep(MARGIN).await;
        drop(timeout(3 * ROUND, tally.growing.lock()).await);
        let mut outcome = round(at, ROUND).await;
        stop.cancel();
        flooding.join().map_err(|_| anyhow!("a flood panicked"))??;
        print(flood.name(), &tally, &mut outcome);
    }
    Ok(())
}

async fn round(at: SocketAddr, length: Duration) -> Outcome {
    let end = Instant::now() + length;
    let client = async |number: u8| {
        let mut outcome = Outcome::default();
        sleep(MOVE_PERIOD * number.into() / GAMES.into()).await;
        let played = timeout(length + 5 * MARGIN, play(at, number, end, &mut outcome)).await;
        outcome.failed = usize::from(!matches!(played, Ok(Ok(()))));
        outcome
    };
    let mut all = Outcome::default();
    for one in join_all((0..GAMES).map(client)).await {
        all.latencies.extend(one.latencies);
        all.lost_on_time += one.lost_on_time;
        all.failed += one.failed;
    }
    all
}

/// Plays one game after another until the `end`.
async fn play(at: SocketAddr, number: u8, end: Instant, outcome: &mut Outcome) -> Result<()> {
    let mut games =
        GameServiceClient::new(connect_from(Ipv4Addr::new(127, 0, 1, number + 1), at).await?);
    let opponent =
        proto::Player { bot_level: if number < BOT_GAMES { 3 } else { 0 }, ..Default::default() };
    let request = proto::CreateGameRequest {
        variant: "chess".into(),
        players: vec![proto::Player::default(), opponent],
        time_control: Some(CLOCK),
        ..Default::default()
    };
    while Instant::now() < end {
        let created = games.create_game(request.clone()).await?.into_inner();
        let game = play_out(&mut games, created, end, &mut outcome.latencies).await?;
        outcome.lost_on_time += usize::from(game.outcome.is_some_and(|it| it.reason == "timeout"));
    }
    Ok(())
}

/// Resigns at the `end`, and gives the finished game.
async fn play_out(
    games: &mut GameServiceClient<Channel>,
    CreateGameResponse { game, seat_tokens, .. }: CreateGameResponse,
    end: Instant,
    latencies: &mut Vec<Duration>,
) -> Result<proto::Game> {
    let mut game = game.context("no game")?;
    let mut ticks = interval(MOVE_PERIOD);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
    while let Some(seat) = game.seat {
        ticks.tick().await;
        let (game_id, seat_token) = (game.id.clone(), seat_tokens[seat as usize].clone());
        let read = proto::GetGameRequest { game_id: game_id.clone(), ..Default::default() };
        let changed = if seat_token.is_empty() {
            Ok(None)
        } else if Instant::now() >= end {
            let request = proto::ResignRequest { game_id, seat_token, ..Default::default() };
            games.resign(request).await.map(|reply| reply.into_inner().game)
        } else {
            let request =
                proto::ListLegalMovesRequest { game_id: game_id.clone(), ..Default::default() };
            let moves = games.list_legal_moves(request).await?.into_inner().moves;
            let chosen = moves.get(latencies.len() * 7919 % moves.len().max(1));
            let r#move = chosen.map(|it| it.text.clone()).unwrap_or_default();
            let request =
                proto::MakeMoveRequest { game_id, seat_token, r#move, ..Default::default() };
            let sent = Instant::now();
            let reply = games.make_move(request).await;
            latencies.push(sent.elapsed());
            reply.map(|reply| reply.into_inner().game)
        };
        game = match changed {
            Ok(Some(game)) => game,
            Err(refusal) if refusal.code() != Code::FailedPrecondition => {
                return Err(refusal.into());
            }
            _ => games.get_game(read).await?.into_inner().game.context("no game")?,
        };
    }
    Ok(game)
}
