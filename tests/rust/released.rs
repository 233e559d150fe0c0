//! Every item that the released crate offered, used with its exact signature, fields, cases and
//! traits. This compiles as long as programs written against a release do. Lines may only be added.
//!
//! It is in place of cargo-semver-checks, which cannot see what a crate re-exports from another.

#![allow(dead_code, clippy::all)]

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{Index, IndexMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;

use boardhouse::records::{
    AnnotatedMove, ReadOptions, Record, RecordError, Records, TrainingBatch, TrainingBatches,
    read_records, training_batches, write_records,
};
use boardhouse::search::{Agent, Arena, Decisions, Leaves, Player, Search, Solver, Tally};
use boardhouse::{
    Action, Batch, BatchBuilder, Board, BrokenRule, Cell, CellKind, Colour, Cube, Dice, Dtype,
    Ending, Error, Game, GameBuilder, HistoryEntry, Hop, Illegal, Layout, LegalMove, MovePath,
    Observations, OptionKind, OptionSpec, OptionValue, Outcome, Reason, Result, Roll, Score, Seat,
    Spec, Stack, Step, Variant, spec, variant, variants,
};

trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! has {
    ($type:ty: $($traits:tt)*) => {
        const _: () = {
            const fn check<T: $($traits)*>() {}
            check::<$type>()
        };
    };
}

#[rustfmt::skip]
mod release_0_1_0 {
use super::*;

fn same_action(a: Action) -> u16 { a }
const _: () = {
    const MAX_LEVEL: u32 = Agent::MAX_LEVEL;
    fn new_(a: &str, b: &[(&str, &str)]) -> Result<Agent> { Agent::new(a, b) }
    fn bot_(a: u32) -> Result<Agent> { Agent::bot(a) }
    fn td_(a: &[u8]) -> Result<Agent> { Agent::td(a) }
    fn weights_(a: &Agent) -> Option<&[u8]> { Agent::weights(a) }
    fn with_seed_(a: Agent, b: u64) -> Agent { Agent::with_seed(a, b) }
    fn name_(a: &Agent) -> &str { Agent::name(a) }
    fn options_(a: &Agent) -> &[(String, String)] { Agent::options(a) }
    fn seed_(a: &Agent) -> u64 { Agent::seed(a) }
    fn choose_(a: &mut Agent, b: &Game) -> Result<String> { Agent::choose(a, b) }
    fn choose_until_(a: &mut Agent, b: &Game, c: impl FnMut() -> bool) -> Result<String> { Agent::choose_until(a, b, c) }
    fn actions_(a: &mut Agent, b: &Batch, c: Option<&[bool]>) -> Result<Vec<i64>> { Agent::actions(a, b, c) }
    fn actions_until_(a: &mut Agent, b: &Batch, c: Option<&[bool]>, d: impl FnMut() -> bool) -> Result<Vec<i64>> { Agent::actions_until(a, b, c, d) }
    has!(Player<'static>: From<&'static Agent>);
    has!(Agent: Clone + Debug + FromStr<Err = Error> + Display + Plain);
};
const _: () = {
    fn fields(a: AnnotatedMove) { let AnnotatedMove { seat, text, comment_before, comment, nags, variations, .. } = a; let _: (Seat, String, String, String, Vec<u16>, Vec<Vec<AnnotatedMove>>,) = (seat, text, comment_before, comment, nags, variations,); }
    fn clock_(a: &AnnotatedMove) -> Option<f64> { AnnotatedMove::clock(a) }
    has!(AnnotatedMove: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn new_(a: GameBuilder) -> Arena { Arena::new(a) }
    fn games_(a: Arena, b: u32) -> Arena { Arena::games(a, b) }
    fn opening_moves_(a: Arena, b: u32) -> Arena { Arena::opening_moves(a, b) }
    fn seed_(a: Arena, b: u64) -> Arena { Arena::seed(a, b) }
    fn threads_(a: Arena, b: usize) -> Arena { Arena::threads(a, b) }
    fn run_<'a>(a: &Arena, b: impl Into<Player<'a>>, c: impl Into<Player<'a>>) -> Result<Tally> { Arena::run(a, b, c) }
    fn run_until_<'a>(a: &Arena, b: impl Into<Player<'a>>, c: impl Into<Player<'a>>, d: impl FnMut(u32) -> bool) -> Result<Tally> { Arena::run_until(a, b, c, d) }
    has!(Arena: Clone + Debug + Plain);
};
const _: () = {
    fn builder_(a: &str, b: usize) -> BatchBuilder { Batch::builder(a, b) }
    fn spec_(a: &Batch) -> &Spec { Batch::spec(a) }
    fn size_(a: &Batch) -> usize { Batch::size(a) }
    fn observation_shape_(a: &Batch) -> Vec<usize> { Batch::observation_shape(a) }
    fn observe_(a: &mut Batch) -> Result<&Step> { Batch::observe(a) }
    fn reset_<'s>(a: &'s mut Batch, b: Option<&[bool]>) -> Result<&'s Step> { Batch::reset(a, b) }
    fn reseed_(a: &mut Batch, b: u64) -> Result<&Step> { Batch::reseed(a, b) }
    fn step_<'s>(a: &'s mut Batch, b: &[i64], c: Option<&[bool]>) -> Result<&'s Step> { Batch::step(a, b, c) }
    fn random_actions_(a: &mut Batch) -> Vec<i64> { Batch::random_actions(a) }
    fn move_observations_(a: &Batch) -> Result<(Observations, Vec<usize>)> { Batch::move_observations(a) }
    fn play_listed_<'s>(a: &'s mut Batch, b: &[i64]) -> Result<&'s Step> { Batch::play_listed(a, b) }
    fn game_(a: &Batch, b: usize) -> Result<Game> { Batch::game(a, b) }
    fn final_game_(a: &Batch, b: usize) -> Result<Option<Game>> { Batch::final_game(a, b) }
    fn to_bytes_(a: &Batch) -> Vec<u8> { Batch::to_bytes(a) }
    fn from_bytes_(a: &[u8]) -> Result<Batch> { Batch::from_bytes(a) }
    has!(Batch: Clone + Debug + Plain);
};
const _: () = {
    fn option_(a: BatchBuilder, b: &str, c: impl ToString) -> BatchBuilder { BatchBuilder::option(a, b, c) }
    fn seed_(a: BatchBuilder, b: u64) -> BatchBuilder { BatchBuilder::seed(a, b) }
    fn threads_(a: BatchBuilder, b: usize) -> BatchBuilder { BatchBuilder::threads(a, b) }
    fn dtype_(a: BatchBuilder, b: Dtype) -> BatchBuilder { BatchBuilder::dtype(a, b) }
    fn history_(a: BatchBuilder, b: usize) -> BatchBuilder { BatchBuilder::history(a, b) }
    fn max_steps_(a: BatchBuilder, b: u32) -> BatchBuilder { BatchBuilder::max_steps(a, b) }
    fn illegal_(a: BatchBuilder, b: Illegal) -> BatchBuilder { BatchBuilder::illegal(a, b) }
    fn positions_(a: BatchBuilder, b: Vec<String>) -> BatchBuilder { BatchBuilder::positions(a, b) }
    fn opening_moves_(a: BatchBuilder, b: u32) -> BatchBuilder { BatchBuilder::opening_moves(a, b) }
    fn build_(a: &BatchBuilder) -> Result<Batch> { BatchBuilder::build(a) }
    has!(BatchBuilder: Clone + Debug + Plain);
};
const _: () = {
    fn fields(a: Board) { let Board { layout, columns, rows, cells, colours, dice, cube, score, pips, .. } = a; let _: (Layout, u8, u8, Vec<Cell>, [Colour; 2], Vec<u8>, Option<Cube>, Option<Score>, Option<[u16; 2]>,) = (layout, columns, rows, cells, colours, dice, cube, score, pips,); }
    fn cell_<'s>(a: &'s Board, b: &str) -> Option<&'s Cell> { Board::cell(a, b) }
    has!(Board: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: BrokenRule) { let BrokenRule { name, explanation, .. } = a; let _: (&'static str, &'static str,) = (name, explanation,); }
    has!(BrokenRule: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Cell) { let Cell { name, kind, column, row, owner, stack, .. } = a; let _: (String, CellKind, u8, u8, Option<Seat>, Option<Stack>,) = (name, kind, column, row, owner, stack,); }
    has!(Cell: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    const _: () = assert!(CellKind::LightSquare as usize == 0 && CellKind::DarkSquare as usize == 1 && CellKind::Pit as usize == 2 && CellKind::Store as usize == 3 && CellKind::Point as usize == 4 && CellKind::Bar as usize == 5 && CellKind::Off as usize == 6);
    fn cases(a: CellKind) { match a {
        CellKind::LightSquare | CellKind::DarkSquare | CellKind::Pit | CellKind::Store | CellKind::Point | CellKind::Bar | CellKind::Off => {}
        _ => {}
    } }
    const fn name_(a: CellKind) -> &'static str { CellKind::name(a) }
    has!(CellKind: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    const _: () = assert!(Colour::Light as usize == 0 && Colour::Dark as usize == 1);
    fn cases(a: Colour) { match a {
        Colour::Light | Colour::Dark => {}
    } }
    const fn name_(a: Colour) -> &'static str { Colour::name(a) }
    has!(Colour: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Cube) { let Cube { value, owner, offered } = a; let _: (u16, Option<Seat>, bool,) = (value, owner, offered,); }
    has!(Cube: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Decisions) { let Decisions { actions, policy, value, .. } = a; let _: (Vec<i64>, Vec<f32>, Vec<f32>,) = (actions, policy, value,); }
    has!(Decisions: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    const _: () = assert!(Dice::Auto as usize == 0 && Dice::Manual as usize == 1);
    fn cases(a: Dice) { match a {
        Dice::Auto | Dice::Manual => {}
    } }
    has!(Dice: Clone + Copy + Debug + Default + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned + Plain);
};
const _: () = {
    const _: () = assert!(Dtype::Uint8 as usize == 0 && Dtype::Float32 as usize == 1);
    fn cases(a: Dtype) { match a {
        Dtype::Uint8 | Dtype::Float32 => {}
    } }
    has!(Dtype: Clone + Copy + Debug + Default + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned + Plain);
};
const _: () = {
    fn fields(a: Ending) { let Ending { row, outcome, seat, observations, .. } = a; let _: (usize, Option<Outcome>, Option<Seat>, Vec<u8>,) = (row, outcome, seat, observations,); }
    has!(Ending: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    fn cases(a: Error) { match a {
        Error::Variant(a) => { let _: (String,) = (a,); }
        Error::Option(a) => { let _: (String,) = (a,); }
        Error::Position(a) => { let _: (String,) = (a,); }
        Error::UnreadableMove { text, cause } => { let _: (String, String,) = (text, cause,); }
        Error::IllegalMove { text, rule } => { let _: (String, BrokenRule,) = (text, rule,); }
        Error::AmbiguousMove { text, candidates } => { let _: (String, Vec<String>,) = (text, candidates,); }
        Error::IllegalAction(a) => { let _: (String,) = (a,); }
        Error::GameOver(a) => { let _: (Reason,) = (a,); }
        Error::State(a) => { let _: (String,) = (a,); }
        Error::Argument(a) => { let _: (String,) = (a,); }
        Error::Limit(a) => { let _: (String,) = (a,); }
        Error::Restore(a) => { let _: (String,) = (a,); }
        Error::Interrupted => {}
        _ => {}
    } }
    has!(Error: Clone + Debug + PartialEq + Eq + std::error::Error + Display + Plain);
};
const _: () = {
    fn svg_(a: &Game) -> String { Game::svg(a) }
    fn diagram_(a: &Game, b: Seat) -> String { Game::diagram(a, b) }
    fn new_(a: &str) -> Result<Game> { Game::new(a) }
    fn builder_(a: &str) -> GameBuilder { Game::builder(a) }
    fn spec_(a: &Game) -> &Spec { Game::spec(a) }
    fn to_bytes_(a: &Game) -> Vec<u8> { Game::to_bytes(a) }
    fn from_bytes_(a: &[u8]) -> Result<Game> { Game::from_bytes(a) }
    fn position_(a: &Game) -> String { Game::position(a) }
    fn position_in_(a: &Game, b: &str) -> Result<String> { Game::position_in(a, b) }
    fn start_position_(a: &Game) -> String { Game::start_position(a) }
    fn board_(a: &Game) -> Board { Game::board(a) }
    fn seat_(a: &Game) -> Option<Seat> { Game::seat(a) }
    fn is_mid_move_(a: &Game) -> bool { Game::is_mid_move(a) }
    fn needs_roll_(a: &Game) -> bool { Game::needs_roll(a) }
    fn is_over_(a: &Game) -> bool { Game::is_over(a) }
    fn outcome_(a: &Game) -> Option<Outcome> { Game::outcome(a) }
    fn moves_(a: &Game) -> Vec<String> { Game::moves(a) }
    fn history_(a: &Game, b: Option<&str>) -> Result<Vec<HistoryEntry>> { Game::history(a, b) }
    fn repetition_window_(a: &Game) -> usize { Game::repetition_window(a) }
    fn legal_moves_(a: &Game) -> Vec<String> { Game::legal_moves(a) }
    fn each_legal_move_(a: &Game, b: Option<&str>, c: impl FnMut(&str)) -> Result<()> { Game::each_legal_move(a, b, c) }
    fn describe_moves_(a: &Game, b: Option<&str>) -> Result<Vec<LegalMove>> { Game::describe_moves(a, b) }
    fn describe_move_(a: &Game, b: &str) -> Result<LegalMove> { Game::describe_move(a, b) }
    fn play_(a: &mut Game, b: &str) -> Result<()> { Game::play(a, b) }
    fn undo_(a: &mut Game) -> Result<()> { Game::undo(a) }
    fn possible_rolls_(a: &Game) -> Vec<Roll> { Game::possible_rolls(a) }
    fn roll_(a: &mut Game, b: &[u8]) -> Result<()> { Game::roll(a, b) }
    fn perft_(a: &Game, b: u32) -> Result<u64> { Game::perft(a, b) }
    fn perft_until_(a: &Game, b: u32, c: impl FnMut() -> bool) -> Result<u64> { Game::perft_until(a, b, c) }
    fn legal_actions_(a: &Game) -> Vec<Action> { Game::legal_actions(a) }
    fn action_mask_(a: &Game) -> Vec<bool> { Game::action_mask(a) }
    fn step_(a: &mut Game, b: impl Into<i64>) -> Result<()> { Game::step(a, b) }
    fn action_to_text_(a: &Game, b: impl Into<i64>) -> Result<String> { Game::action_to_text(a, b) }
    fn text_to_action_(a: &Game, b: &str) -> Result<Action> { Game::text_to_action(a, b) }
    fn observation_(a: &Game, b: Option<Seat>) -> Vec<u8> { Game::observation(a, b) }
    fn move_observations_(a: &Game) -> Vec<u8> { Game::move_observations(a) }
    fn resign_(a: &mut Game, b: Seat, c: Option<u8>) -> Result<()> { Game::resign(a, b, c) }
    fn value_at_risk_(a: &Game, b: Seat) -> u8 { Game::value_at_risk(a, b) }
    fn claimable_draw_(a: &Game) -> Option<Reason> { Game::claimable_draw(a) }
    fn claim_draw_(a: &mut Game) -> Result<()> { Game::claim_draw(a) }
    fn agree_draw_(a: &mut Game) -> Result<()> { Game::agree_draw(a) }
    fn time_out_(a: &mut Game, b: Seat) -> Result<()> { Game::time_out(a, b) }
    fn adjudicate_(a: &mut Game, b: Outcome) -> Result<()> { Game::adjudicate(a, b) }
    fn record_(a: &Game, b: &[(&str, &str)]) -> Result<Record> { Game::record(a, b) }
    fn player_tag_(a: &Game, b: Seat) -> &'static str { Game::player_tag(a, b) }
    has!(Game: Display + Clone + Debug + Plain);
};
const _: () = {
    fn option_(a: GameBuilder, b: &str, c: impl ToString) -> GameBuilder { GameBuilder::option(a, b, c) }
    fn position_(a: GameBuilder, b: &str) -> GameBuilder { GameBuilder::position(a, b) }
    fn earlier_positions_(a: GameBuilder, b: Vec<String>) -> GameBuilder { GameBuilder::earlier_positions(a, b) }
    fn seed_(a: GameBuilder, b: u64) -> GameBuilder { GameBuilder::seed(a, b) }
    fn dice_(a: GameBuilder, b: Dice) -> GameBuilder { GameBuilder::dice(a, b) }
    fn build_(a: &GameBuilder) -> Result<Game> { GameBuilder::build(a) }
    has!(GameBuilder: Clone + Debug + Plain);
};
const _: () = {
    fn cases(a: HistoryEntry) { match a {
        HistoryEntry::Move { seat, text, actions } => { let _: (Seat, String, Vec<Action>,) = (seat, text, actions,); }
        HistoryEntry::Roll { dice } => { let _: (Vec<u8>,) = (dice,); }
        HistoryEntry::Resignation { seat, value } => { let _: (Seat, Option<u8>,) = (seat, value,); }
        _ => {}
    } }
    has!(HistoryEntry: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Hop) { let Hop { from, to } = a; let _: (String, String,) = (from, to,); }
    has!(Hop: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    const _: () = assert!(Illegal::Raise as usize == 0 && Illegal::Forfeit as usize == 1);
    fn cases(a: Illegal) { match a {
        Illegal::Raise | Illegal::Forfeit => {}
        _ => {}
    } }
    has!(Illegal: Clone + Copy + Debug + Default + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned + Plain);
};
const _: () = {
    const _: () = assert!(Layout::Squares as usize == 0 && Layout::Pits as usize == 1 && Layout::Points as usize == 2);
    fn cases(a: Layout) { match a {
        Layout::Squares | Layout::Pits | Layout::Points => {}
        _ => {}
    } }
    const fn name_(a: Layout) -> &'static str { Layout::name(a) }
    has!(Layout: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Leaves<'_>) { let Leaves { observation, action_mask, .. } = a; let _: (Observations, Vec<bool>,) = (observation, action_mask,); }
    fn count_(a: &Leaves<'_>) -> usize { Leaves::count(a) }
    fn answer_(a: &mut Leaves<'_>, b: &[f32], c: &[f32]) -> Result<()> { Leaves::answer(a, b, c) }
    has!(Leaves<'static>: Send + Unpin);
};
const _: () = {
    fn fields(a: LegalMove) { let LegalMove { text, actions, path, .. } = a; let _: (String, Vec<Action>, MovePath,) = (text, actions, path,); }
    has!(LegalMove: Clone + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: MovePath) { let MovePath { hops, captures, promotion, .. } = a; let _: (Vec<Hop>, Vec<String>, Option<&'static str>,) = (hops, captures, promotion,); }
    has!(MovePath: Clone + Debug + Default + PartialEq + Eq + Plain);
};
const _: () = {
    fn cases(a: Observations) { match a {
        Observations::Uint8(a) => { let _: (Vec<u8>,) = (a,); }
        Observations::Float32(a) => { let _: (Vec<f32>,) = (a,); }
    } }
    has!(Observations: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    fn cases(a: OptionKind) { match a {
        OptionKind::Integer { min, max } => { let _: (u32, u32,) = (min, max,); }
        OptionKind::Choice(a) => { let _: (&'static [&'static str],) = (a,); }
        OptionKind::Flag => {}
        _ => {}
    } }
    has!(OptionKind: Clone + Copy + Debug + PartialEq + Eq + Display + Plain);
};
const _: () = {
    fn fields(a: OptionSpec) { let OptionSpec { name, description, kind, default, .. } = a; let _: (&'static str, &'static str, OptionKind, Option<OptionValue>,) = (name, description, kind, default,); }
    has!(OptionSpec: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn cases(a: OptionValue) { match a {
        OptionValue::Flag(a) => { let _: (bool,) = (a,); }
        OptionValue::Integer(a) => { let _: (u32,) = (a,); }
        OptionValue::Choice(a) => { let _: (&'static str,) = (a,); }
        _ => {}
    } }
    has!(OptionValue: Clone + Copy + Debug + PartialEq + Eq + Hash + Display + Plain);
};
const _: () = {
    fn fields(a: Outcome) { let Outcome { winner, points, reason, .. } = a; let _: (Option<Seat>, u16, Reason,) = (winner, points, reason,); }
    const fn win_(a: Seat, b: Reason) -> Outcome { Outcome::win(a, b) }
    const fn win_of_(a: u16, b: Seat, c: Reason) -> Outcome { Outcome::win_of(a, b, c) }
    const fn draw_(a: Reason) -> Outcome { Outcome::draw(a) }
    fn returns_(a: &Outcome) -> [i32; 2] { Outcome::returns(a) }
    has!(Outcome: Clone + Copy + Debug + PartialEq + Eq + Hash + serde::Serialize + serde::de::DeserializeOwned + Plain);
};
const _: () = {
    fn cases(a: Player<'_>) { match a {
        Player::Agent(a) => { let _: (&Agent,) = (a,); }
        Player::Function(a) => { let _: (&mut dyn FnMut(&Game) -> Result<String>,) = (a,); }
        _ => {}
    } }
    has!(Player<'static>: Unpin + From<&'static Agent>);
};
const _: () = {
    fn new_<'a>() -> ReadOptions<'a> { ReadOptions::new() }
    fn variant_<'a>(a: ReadOptions<'a>, b: &str) -> Result<ReadOptions<'a>> { ReadOptions::variant(a, b) }
    fn charset_<'a>(a: ReadOptions<'a>, b: &str) -> Result<ReadOptions<'a>> { ReadOptions::charset(a, b) }
    fn stop_<'a>(a: ReadOptions<'a>, b: impl FnMut() -> bool + Send + 'a) -> ReadOptions<'a> { ReadOptions::stop(a, b) }
    fn open_<'a>(a: ReadOptions<'a>, b: impl AsRef<Path>) -> io::Result<Records<'a>> { ReadOptions::open(a, b) }
    fn read_<'a>(a: ReadOptions<'a>, b: impl io::Read + Send + 'a, c: &str) -> Records<'a> { ReadOptions::read(a, b, c) }
    has!(ReadOptions<'static>: Send + Unpin + Default + Debug);
};
const _: () = {
    const _: () = assert!(Reason::Checkmate as usize == 0 && Reason::Stalemate as usize == 1 && Reason::InsufficientMaterial as usize == 2 && Reason::Repetition as usize == 3 && Reason::NoProgress as usize == 4 && Reason::EndgameLimit as usize == 5 && Reason::NoPieces as usize == 6 && Reason::NoMoves as usize == 7 && Reason::EmptySide as usize == 8 && Reason::Majority as usize == 9 && Reason::BorneOff as usize == 10 && Reason::Gammon as usize == 11 && Reason::Backgammon as usize == 12 && Reason::Dropped as usize == 13 && Reason::MatchWon as usize == 14 && Reason::Resignation as usize == 15 && Reason::Agreement as usize == 16 && Reason::Timeout as usize == 17 && Reason::Forfeit as usize == 18 && Reason::Aborted as usize == 19 && Reason::Expired as usize == 20);
    fn cases(a: Reason) { match a {
        Reason::Checkmate | Reason::Stalemate | Reason::InsufficientMaterial | Reason::Repetition | Reason::NoProgress | Reason::EndgameLimit | Reason::NoPieces | Reason::NoMoves | Reason::EmptySide | Reason::Majority | Reason::BorneOff | Reason::Gammon | Reason::Backgammon | Reason::Dropped | Reason::MatchWon | Reason::Resignation | Reason::Agreement | Reason::Timeout | Reason::Forfeit | Reason::Aborted | Reason::Expired => {}
        _ => {}
    } }
    const ALL: &[Reason] = Reason::ALL;
    const fn name_(a: Reason) -> &'static str { Reason::name(a) }
    fn from_name_(a: &str) -> Option<Reason> { Reason::from_name(a) }
    has!(Reason: Clone + Copy + Debug + PartialEq + Eq + Hash + serde::Serialize + serde::de::DeserializeOwned + Display + Plain);
};
const _: () = {
    fn spec_(a: &Record) -> &Spec { Record::spec(a) }
    fn tags_(a: &Record) -> &[(String, String)] { Record::tags(a) }
    fn tag_<'s>(a: &'s Record, b: &str) -> Option<&'s str> { Record::tag(a, b) }
    fn players_(a: &Record) -> [Option<&str>; 2] { Record::players(a) }
    fn moves_(a: &Record) -> Vec<String> { Record::moves(a) }
    fn annotated_moves_(a: &Record) -> Vec<AnnotatedMove> { Record::annotated_moves(a) }
    fn comment_(a: &Record) -> String { Record::comment(a) }
    fn result_(a: &Record) -> &'static str { Record::result(a) }
    fn returns_(a: &Record) -> Option<[i32; 2]> { Record::returns(a) }
    fn replay_(a: &Record) -> Game { Record::replay(a) }
    fn line_(a: &Record) -> u64 { Record::line(a) }
    fn extension_(a: &Record) -> &'static str { Record::extension(a) }
    fn to_bytes_(a: &Record) -> Result<Vec<u8>> { Record::to_bytes(a) }
    fn from_bytes_(a: &[u8]) -> Result<Record> { Record::from_bytes(a) }
    has!(Record: Clone + Debug + Display + Plain);
};
const _: () = {
    fn fields(a: RecordError) { let RecordError { file, line, ply, move_text, cause, .. } = a; let _: (String, u64, Option<usize>, Option<String>, String,) = (file, line, ply, move_text, cause,); }
    has!(RecordError: Clone + Debug + PartialEq + Eq + Display + std::error::Error + Plain);
};
const _: () = {
    has!(Records<'static>: Send + Unpin + Iterator<Item = Result<Record, RecordError>> + Debug);
};
fn same_result(a: Result<u8>) -> std::result::Result<u8, Error> { a }
const _: () = {
    fn fields(a: Roll) { let Roll { dice, probability, .. } = a; let _: (Vec<u8>, f64,) = (dice, probability,); }
    has!(Roll: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    fn fields(a: Score) { let Score { points, match_length, crawford } = a; let _: ([u16; 2], u16, bool,) = (points, match_length, crawford,); }
    has!(Score: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn new_(a: &str, b: &[(&str, &str)]) -> Result<Search> { Search::new(a, b) }
    fn seed_(a: &Search) -> u64 { Search::seed(a) }
    fn run_<E: From<Error>>(a: &mut Search, b: &Batch, c: Option<&[bool]>, d: impl FnMut(&mut Leaves<'_>) -> Result<(), E>) -> Result<Decisions, E> { Search::run(a, b, c, d) }
    fn choose_<E: From<Error>>(a: &mut Search, b: &Game, c: impl FnMut(&mut Leaves<'_>) -> Result<(), E>) -> Result<String, E> { Search::choose(a, b, c) }
    has!(Search: Clone + Debug + Plain);
};
const _: () = {
    const _: () = assert!(Seat::Zero as usize == 0 && Seat::One as usize == 1);
    fn cases(a: Seat) { match a {
        Seat::Zero | Seat::One => {}
    } }
    const BOTH: [Seat; 2] = Seat::BOTH;
    const fn other_(a: Seat) -> Seat { Seat::other(a) }
    const fn index_(a: Seat) -> usize { Seat::index(a) }
    has!([u8; 2]: Index<Seat, Output = u8>);
    has!([u8; 2]: IndexMut<Seat>);
    has!(i64: From<Seat>);
    has!(Seat: Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + serde::Serialize + serde::de::DeserializeOwned + TryFrom<i64, Error = Error> + Display + Plain);
};
const _: () = {
    fn nodes_(a: Solver, b: u64) -> Solver { Solver::nodes(a, b) }
    fn megabytes_(a: Solver, b: usize) -> Solver { Solver::megabytes(a, b) }
    fn solve_(a: &Solver, b: &Game) -> Result<i32> { Solver::solve(a, b) }
    fn solve_until_(a: &Solver, b: &Game, c: impl FnMut() -> bool) -> Result<i32> { Solver::solve_until(a, b, c) }
    has!(Solver: Clone + Copy + Debug + Default + Plain);
};
const _: () = {
    fn variant_(a: &Spec) -> &Variant { Spec::variant(a) }
    fn options_(a: &Spec) -> Vec<(&'static str, OptionValue)> { Spec::options(a) }
    fn encoding_(a: &Spec) -> u32 { Spec::encoding(a) }
    fn num_actions_(a: &Spec) -> usize { Spec::num_actions(a) }
    fn observation_shape_(a: &Spec) -> &[usize] { Spec::observation_shape(a) }
    fn observation_high_(a: &Spec) -> Vec<u8> { Spec::observation_high(a) }
    fn max_return_(a: &Spec) -> u16 { Spec::max_return(a) }
    fn has_dice_(a: &Spec) -> bool { Spec::has_dice(a) }
    fn has_draws_(a: &Spec) -> bool { Spec::has_draws(a) }
    has!(Spec: Clone + Debug + PartialEq + Eq + Hash + Plain);
};
const _: () = {
    fn fields(a: Stack) { let Stack { seat, piece, count, .. } = a; let _: (Option<Seat>, &'static str, u8,) = (seat, piece, count,); }
    has!(Stack: Clone + Copy + Debug + PartialEq + Eq + Plain);
};
const _: () = {
    fn fields(a: Step) { let Step { observation, action_mask, seat, rewards, terminated, truncated, endings, .. } = a; let _: (Observations, Vec<bool>, Vec<i8>, Vec<[f32; 2]>, Vec<bool>, Vec<bool>, Vec<Ending>,) = (observation, action_mask, seat, rewards, terminated, truncated, endings,); }
    has!(Step: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    fn fields(a: Tally) { let Tally { wins, draws, losses, score, score_interval, score_by_seat, elo, elo_interval, mean_return, .. } = a; let _: (u32, u32, u32, f64, (f64, f64), [f64; 2], f64, (f64, f64), f64,) = (wins, draws, losses, score, score_interval, score_by_seat, elo, elo_interval, mean_return,); }
    has!(Tally: Clone + Debug + PartialEq + Plain);
};
const _: () = {
    fn fields(a: TrainingBatch) { let TrainingBatch { spec, observation, action_mask, action, seat, final_return, .. } = a; let _: (Spec, Vec<u8>, Vec<bool>, Vec<Action>, Vec<Seat>, Vec<f32>,) = (spec, observation, action_mask, action, seat, final_return,); }
    has!(TrainingBatch: Clone + Debug + Plain);
};
const _: () = {
    has!(TrainingBatches<std::vec::IntoIter<Result<Record, RecordError>>>: Debug + Iterator<Item = Result<TrainingBatch, RecordError>> + Plain);
};
const _: () = {
    fn id_(a: &Variant) -> &'static str { Variant::id(a) }
    fn aliases_(a: &Variant) -> &'static [&'static str] { Variant::aliases(a) }
    fn family_(a: &Variant) -> &'static str { Variant::family(a) }
    fn summary_(a: &Variant) -> &'static str { Variant::summary(a) }
    fn options_(a: &Variant) -> &'static [OptionSpec] { Variant::options(a) }
    has!(Variant: Clone + Debug + PartialEq + Eq + Hash + Plain);
};
fn read_records_(a: impl AsRef<Path>) -> io::Result<Records<'static>> { read_records(a) }
fn spec_(a: &str, b: &[(&str, &str)]) -> Result<Spec> { spec(a, b) }
fn training_batches_<I: IntoIterator>(a: I, b: usize) -> Result<TrainingBatches<I::IntoIter>> { training_batches(a, b) }
fn variant_(a: &str) -> Result<Variant> { variant(a) }
fn variants_() -> Vec<Variant> { variants() }
fn write_records_(a: impl io::Write, b: impl IntoIterator<Item = impl Borrow<Record>>) -> io::Result<usize> { write_records(a, b) }
}
