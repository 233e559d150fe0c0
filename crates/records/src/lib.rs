//! Files of games: their syntax, and their replay through the rules.
//!
//! Bytes are unpacked and transcoded (`input`), split into `lines`, and handed by the [`Reader`] to
//! the parser of whichever format the next game is in. What that gives is replayed into a [`Record`],
//! which can be written again. `pgn` is generic over the rules, and `epd` gives it games with no
//! moves; `mat` is backgammon's. [`ReadAhead`] gives parts of a long file to other threads.
//!
//! This crate is internal. The public interface is the `boardhouse` crate.

#![allow(missing_docs, reason = "the catalog documents what it makes public")]

mod ahead;
mod annotated;
mod epd;
mod error;
mod game_tags;
mod identify;
mod input;
mod lines;
pub mod mat;
pub mod pgn;
mod reader;
mod record;
mod scan;
mod tags;
mod training;
mod unread_formats;
mod words;

pub use ahead::ReadAhead;
pub use annotated::{AnnotatedMove, Annotation};
pub use error::RecordError;
pub use identify::candidates;
pub use input::Charset;
pub use pgn::Style;
pub use reader::{Filter, Parsed, Reader};
pub use record::{Record, player_tag};
pub use tags::Tags;
pub use training::{Choice, TrainingRows};
pub use words::GameResult;

/// The most text in one game or match, and so in one line.
const MAX_RECORD_BYTES: usize = 8 << 20;
/// The most moves in the main line of one game, or in one match.
const MAX_MOVES: usize = 50_000;
/// The most tags of one game.
pub const MAX_TAGS: usize = 1000;
/// The deepest nesting of variations.
const MAX_DEPTH: usize = 255;
