//! What each request of a stream does.

use std::sync::Arc;

use boardhouse::{Action, Batch, BatchBuilder, Change, Dtype, Illegal};
use parking_lot::Mutex;

use super::arrays::{self, read_integers, read_rows};
use super::games::StreamBatch;
use super::quota::{BatchQuota, MemoryBudget, Resource};
use super::replies;
use crate::bots::Bots;
use crate::failure::{Failure, Result};
use crate::proto::reset_batch::Scope;
use crate::proto::run_request::Command;
use crate::proto::run_response::Result as Answer;
use crate::proto::{self, ElementType, MaskFormat, RunRequest, RunResponse, StartBatch};
use crate::shares::Share;

/// So many actions and their `rows` fit in a request.
const MAX_ROWS: usize = 1 << 16;
/// A reply is copied on an async thread, which more would hold up.
const MAX_REPLY_MIB: usize = 64;
/// One reply waits for the stream, and the encoder, hyper and HTTP/2 may each hold another.
const REPLIES_HELD: usize = 4;
/// A game's state and the start of its log, roughly.
const GAME_BYTES: usize = 2048;
const ACTIONS_IN_GAME_BYTES: usize = 128;
/// A row keeps the logs of its game and of its last, and either may have twice the room that it needs.
const LOG_BYTES_PER_ACTION: usize = 4 * size_of::<Action>();
/// Logs grow slowly, and measuring them visits every row.
const REQUESTS_PER_MEASUREMENT: usize = 8;

pub struct BatchSession {
    bots: Arc<Bots>,
    max_steps: u32,
    quota: Arc<BatchQuota>,
    reply_budget: Arc<Mutex<MemoryBudget>>,
    open: Option<OpenBatch>,
}

struct OpenBatch {
    games: StreamBatch,
    masks: MaskFormat,
    _shares: [Share; 2],
    requests: usize,
    /// By row. A log keeps the room of the longest game that it has held.
    longest_logs: Vec<usize>,
    log_budget: MemoryBudget,
}

impl BatchSession {
    pub fn new(bots: Arc<Bots>, max_steps: u32, quota: Arc<BatchQuota>) -> BatchSession {
        BatchSession { bots, max_steps, quota, reply_budget: Arc::default(), open: None }
    }

    /// Replies that the client has not read outlive the batch, so they need this for longer.
    pub fn reply_budget(&self) -> Arc<Mutex<MemoryBudget>> {
        self.reply_budget.clone()
    }

    /// The reply, or the failure that ends the stream.
    pub fn answer(&mut self, request: RunRequest) -> Result<RunResponse> {
        let Some(mut open) = self.open.take() else {
            let Some(Command::Start(start)) = request.command else {
                return Err(Failure::bad_argument("the first request must be start"));
            };
            let open = self.start(start)?;
            let (step, spec) = (open.step(), replies::spec(open.games.batch().spec()));
            self.open = Some(open);
            return Ok(RunResponse { result: Some(step), spec: Some(spec) });
        };
        open.reserve_for_logs(&self.quota)?;
        let answer = match self.carry_out(request.command, &mut open) {
            Ok(answer) => answer,
            Err(Failure::Internal) => return Err(Failure::Internal),
            Err(refusal) => Answer::Refusal(proto::Refusal {
                reason: refusal.reason().into(),
                message: refusal.to_string(),
            }),
        };
        self.open = Some(open);
        Ok(RunResponse { result: Some(answer), spec: None })
    }

    fn start(&self, start: StartBatch) -> Result<OpenBatch> {
        let size = start.size as usize;
        if size > MAX_ROWS {
            return Err(Failure::too_large(format!(
                "a batch has up to {MAX_ROWS} rows, not {size}"
            )));
        }
        let masks = MaskFormat::try_from(start.mask_format)
            .map_err(|_| Failure::bad_argument("this server knows no such mask_format"))?;
        // One row shows what all will take, before they take it.
        let (held, sent) = bytes_of_row(&self.builder(&start, 1)?.build()?, masks);
        self.reserve_for_reply(size * sent)?;
        let _shares = [
            self.quota.take(Resource::Rows, size)?,
            self.quota.take(Resource::Kibibytes, (size * held).div_ceil(1024))?,
        ];
        let batch = self.builder(&start, size)?.build()?;
        // A reset keeps untouched games, and deals their seats.
        let first = match start.opponent {
            Some(_) => Change::Reset { rows: None },
            None => Change::Nothing,
        };
        let mut games = StreamBatch::new(batch, start.opponent, &self.bots)?;
        games.change(first)?;
        let (longest_logs, log_budget) = (vec![0; size], MemoryBudget::default());
        let mut open = OpenBatch { games, masks, _shares, requests: 0, longest_logs, log_budget };
        open.reserve_for_logs(&self.quota).map(|()| open)
    }

    fn builder(&self, start: &StartBatch, size: usize) -> Result<BatchBuilder> {
        let dtype = match ElementType::try_from(start.observation_type) {
            Ok(ElementType::Unspecified | ElementType::Uint8) => Dtype::Uint8,
            Ok(ElementType::Float32) => Dtype::Float32,
            _ => return Err(Failure::bad_argument("observation_type must be UINT8 or FLOAT32")),
        };
        // A row keeps its game's actions, so a game without end would take memory without end.
        let (most, max_steps) = (self.max_steps, start.max_steps.unwrap_or(self.max_steps));
        if max_steps > most {
            return Err(Failure::too_large(format!("max_steps is at most {most} on this server")));
        }
        let mut builder = Batch::builder(&start.variant, size)
            .threads(1)
            .dtype(dtype)
            .history(start.history.unwrap_or(1) as usize)
            .max_steps(max_steps)
            .illegal(if start.illegal_forfeits { Illegal::Forfeit } else { Illegal::Raise })
            .positions(start.positions.clone())
            .opening_moves(start.opening_moves)
            .opening_cube(start.opening_cube.unwrap_or(true));
        if let Some(seed) = start.seed {
            builder = builder.seed(seed);
        }
        Ok(start.options.iter().fold(builder, |builder, (name, value)| builder.option(name, value)))
    }

    fn carry_out(&self, command: Option<Command>, open: &mut OpenBatch) -> Result<Answer> {
        let games = &mut open.games;
        match command.ok_or_else(|| Failure::bad_argument("the request has no known command"))? {
            Command::Start(_) => Err(Failure::not_now("this stream already has its batch")),
            Command::Step(step) => {
                let actions = read_integers("actions", step.actions)?;
                let rows = step.rows.map(read_rows).transpose()?;
                games.change(Change::Step { actions: &actions, rows: rows.as_deref() })
            }
            Command::Reset(reset) => match reset.scope {
                None => games.change(Change::Reset { rows: None }),
                Some(Scope::Rows(rows)) => {
                    games.change(Change::Reset { rows: Some(&read_rows(rows)?) })
                }
                Some(Scope::Seed(seed)) => games.change(Change::Reseed { seed }),
            },
            Command::Observe(_) => games.change(Change::Nothing),
            Command::PlayListed(play) => {
                games.change(Change::PlayListed { places: &read_integers("places", play.places)? })
            }
            Command::SetOpponent(set) => {
                // On a copy, so that a refusal changes nothing.
                let mut changed =
                    StreamBatch::new(games.batch().clone(), set.opponent, &self.bots)?;
                changed.change(Change::Nothing).map(|()| *games = changed)
            }
            Command::ObserveMoves(_) => return self.observe_moves(games.batch()),
            Command::GetGame(proto::GetRowGame { row, ended }) => {
                let (batch, row) = (games.batch(), row as usize);
                let game = if ended { batch.final_game(row)? } else { Some(batch.game(row)?) };
                let game = game.map(replies::game).unwrap_or_default();
                self.reserve_for_reply(prost::Message::encoded_len(&game))?;
                return Ok(Answer::Game(game));
            }
        }?;
        Ok(open.step())
    }

    fn observe_moves(&self, batch: &Batch) -> Result<Answer> {
        let shape = batch.spec().observation_shape();
        let bytes = shape.iter().product::<usize>() * batch.settings().dtype.bytes();
        self.reserve_for_reply(bytes * batch.count_moves((MAX_REPLY_MIB << 20) / bytes)?)?;
        let (observations, offsets) = batch.move_observations()?;
        Ok(Answer::Moves(proto::MoveObservations {
            observations: Some(arrays::observations(&observations, shape)),
            offsets: Some(arrays::indices(offsets)),
        }))
    }

    fn reserve_for_reply(&self, bytes: usize) -> Result<()> {
        if bytes > MAX_REPLY_MIB << 20 {
            return Err(Failure::too_large(format!(
                "a reply could take over {MAX_REPLY_MIB} MiB; use a smaller batch"
            )));
        }
        self.reply_budget.lock().grow_to(bytes * REPLIES_HELD, &self.quota)
    }
}

impl OpenBatch {
    fn reserve_for_logs(&mut self, quota: &BatchQuota) -> Result<()> {
        if self.requests.is_multiple_of(REQUESTS_PER_MEASUREMENT) {
            let mut actions = 0;
            for (longest, length) in
                self.longest_logs.iter_mut().zip(self.games.batch().log_lengths())
            {
                *longest = length.max(*longest);
                actions += longest.saturating_sub(ACTIONS_IN_GAME_BYTES);
            }
            self.log_budget.grow_to(actions * LOG_BYTES_PER_ACTION, quota)?;
        }
        self.requests += 1;
        Ok(())
    }

    fn step(&self) -> Answer {
        Answer::Step(replies::step(self.games.batch(), self.masks))
    }
}

/// What a row takes in the batch, and in a reply, in a step that ends its game.
fn bytes_of_row(batch: &Batch, masks: MaskFormat) -> (usize, usize) {
    /// Real positions have far fewer legal actions than fit in this.
    const LIST_BYTES: usize = 512;
    const SMALL_FIELDS_BYTES: usize = 64;
    let entries: usize = batch.observation_shape().iter().product();
    let both_last_observations = 2 * entries;
    let rest =
        entries * batch.settings().dtype.bytes() + both_last_observations + SMALL_FIELDS_BYTES;
    let mask = batch.spec().num_actions();
    let sent_mask = if masks == MaskFormat::Lists { LIST_BYTES.min(2 * mask) } else { mask };
    (GAME_BYTES + rest + mask, rest + sent_mask)
}
