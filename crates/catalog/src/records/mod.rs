//! Reading and writing files of games: PGN, PDN and backgammon matches.
//!
//! ```
//! use boardhouse::Game;
//! use boardhouse::records::{ReadOptions, write_records};
//!
//! let mut game = Game::new("chess")?;
//! game.play("e4")?;
//! let mut file = Vec::new();
//! write_records(&mut file, [game.record(&[("White", "Ann")])?])?;
//!
//! for record in ReadOptions::new().read(&file[..], "games.pgn") {
//!     let record = record?;
//!     assert_eq!(record.tag("White"), Some("Ann"));
//!     assert_eq!(record.moves(), ["e2e4"]);
//!     assert_eq!(record.replay().position(), game.position());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reader;
mod record;
mod training;

#[doc(hidden)]
pub use boardhouse_records::pgn::without_stale_rights;
pub use boardhouse_records::{AnnotatedMove, Annotation, RecordError, Tags};
pub use reader::{ReadOptions, Records, read_records};
pub use record::{Record, write_records};
pub use training::{TrainingBatch, TrainingBatches, training_batches};
