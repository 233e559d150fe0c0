//! PGN read, replayed, filtered and written, beside pgn-reader with shakmaty on one thread:
//! `cargo bench -p boardhouse-peers -- [FILE]...`. Without files, it makes random games.
//!
//! The rivals take turns, because a machine's speed drifts, and each keeps its best time.

use std::fmt::Write;
use std::hint::black_box;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use boardhouse_catalog::Game;
use boardhouse_catalog::records::{ReadOptions, Record, Records, write_records};
use boardhouse_core::Random;
use pgn_reader::shakmaty::fen::Fen;
use pgn_reader::shakmaty::{CastlingMode, Chess, EnPassantMode, Position};
use pgn_reader::{RawTag, Reader, SanPlus, Visitor};

const ROUNDS: usize = 5;
const TURN: Duration = Duration::from_millis(30);
const GAMES: usize = 5000;
/// The filter keeps the games in which White's rating ends in these digits.
const KEPT: &str = "00";

fn main() {
    let paths = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut files: Vec<_> = paths.map(|path| (std::fs::read(&path).unwrap(), path)).collect();
    if files.is_empty() {
        files.push((random_games(GAMES, true), "Lichess's tags and clocks".into()));
        files.push((random_games(GAMES, false), "the roster and moves alone".into()));
        files.push((random_games(1, true), "one game".into()));
    }
    for (bytes, name) in &files {
        let records: Vec<_> = ours(bytes, Some(1)).flatten().collect();
        let fen = |end: Chess| Fen::from_position(&end, EnPassantMode::Legal).to_string();
        let ends = records.iter().map(|record| record.replay().position());
        assert!(ends.eq(theirs(bytes, false).map(fen)), "the last positions differ");
        let is_kept = |tags: &boardhouse_catalog::records::Tags| {
            tags.get("WhiteElo").is_some_and(|rating| rating.ends_with(KEPT))
        };
        let count = |records: Records<'_>| records.flatten().map(black_box).count();
        let write =
            |records: &[Record]| write_records(black_box(std::io::sink()), records).unwrap();
        println!("{name}: {} games, {} bytes", records.len(), bytes.len());
        race(
            bytes.len(),
            &[
                ("pgn-reader", &|| theirs(bytes, false).map(black_box).count()),
                ("one thread", &|| count(ours(bytes, Some(1)))),
                ("all cores", &|| count(ours(bytes, None))),
                ("written, one thread", &|| write(&records)),
            ],
        );
        race(
            bytes.len(),
            &[
                ("1% kept, pgn-reader", &|| theirs(bytes, true).map(black_box).count()),
                ("1% kept", &|| count(ours(bytes, None).filter_by_tags(is_kept))),
            ],
        );
    }
}

/// Prints each rival's rate, and its ratio to the first. They give the same number of games.
fn race(bytes: usize, rivals: &[(&str, &dyn Fn() -> usize)]) {
    let (games, mut best) = (rivals[0].1(), vec![0.0_f64; rivals.len()]);
    for _ in 0..ROUNDS {
        for ((_, run), best) in rivals.iter().zip(&mut best) {
            let (began, mut runs) = (Instant::now(), 0);
            while began.elapsed() < TURN {
                assert_eq!(run(), games);
                runs += 1;
            }
            *best = best.max((runs * bytes) as f64 / began.elapsed().as_secs_f64() / 1e6);
        }
    }
    for ((name, _), rate) in rivals.iter().zip(&best) {
        println!("  {name:<20} {rate:>6.0} MB/s {:>6.2}x", rate / best[0]);
    }
}

fn ours(bytes: &[u8], threads: Option<usize>) -> Records<'_> {
    let options = threads.map_or(Ok(ReadOptions::new()), |count| ReadOptions::new().threads(count));
    options.unwrap().never_waits(true).read(bytes, "")
}

/// The last position of each legal game.
fn theirs(bytes: &[u8], filters: bool) -> impl Iterator<Item = Chess> {
    let mut reader = Reader::new(bytes);
    std::iter::from_fn(move || reader.read_game(&mut LastPosition { filters }).unwrap()).flatten()
}

/// Keeps no tags, moves or comments, applies no draw rule, and skips variations.
struct LastPosition {
    filters: bool,
}

type Flow<T = ()> = ControlFlow<Option<Chess>, T>;

impl Visitor for LastPosition {
    /// The start, and whether the game is kept.
    type Tags = (Option<Chess>, bool);
    type Movetext = Chess;
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> Flow<Self::Tags> {
        Continue((None, !self.filters))
    }

    fn tag(&mut self, (start, is_kept): &mut Self::Tags, name: &[u8], value: RawTag<'_>) -> Flow {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            *start = fen.and_then(|fen| fen.into_position(CastlingMode::Standard).ok());
        }
        *is_kept |= name == b"WhiteElo" && value.as_bytes().ends_with(KEPT.as_bytes());
        Continue(())
    }

    fn begin_movetext(&mut self, (start, is_kept): Self::Tags) -> Flow<Chess> {
        if is_kept { Continue(start.unwrap_or_default()) } else { Break(None) }
    }

    fn san(&mut self, at: &mut Chess, written: SanPlus) -> Flow {
        let Ok(legal) = written.san.to_move(at) else { return Break(None) };
        at.play_unchecked(legal);
        Continue(())
    }

    fn end_game(&mut self, end: Chess) -> Option<Chess> {
        Some(end)
    }
}

/// Random games of a usual length.
fn random_games(count: usize, as_lichess: bool) -> Vec<u8> {
    const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
    const MORE: &str = "UTCDate UTCTime BlackElo WhiteRatingDiff BlackRatingDiff ECO Opening \
        TimeControl WhiteTitle";
    let (mut random, mut text) = (Random::branch(0, 0), String::new());
    for _ in 0..count {
        for name in ROSTER.into_iter().chain(MORE.split(' ').filter(|_| as_lichess)) {
            let digits = 3 + random.below(16);
            writeln!(text, "[{name} \"{:0digits$}\"]", random.below(1000)).unwrap();
        }
        writeln!(text, "[WhiteElo \"{}\"]\n[Result \"*\"]\n", 800 + random.below(2000)).unwrap();
        let mut game = Game::new("chess").unwrap();
        for ply in 0..20 + random.below(100) {
            let mut moves = Vec::new();
            game.each_legal_move(Some("san"), |san| moves.push(san.to_owned())).unwrap();
            let Some(san) = moves.get(random.below(moves.len().max(1))) else { break };
            game.play(san).unwrap();
            if ply % 2 == 0 || as_lichess {
                write!(text, "{}{} ", ply / 2 + 1, [".", "..."][ply % 2]).unwrap();
            }
            text += san;
            if as_lichess {
                write!(text, " {{ [%clk 0:0{}:{:02}] }}", random.below(5), random.below(60))
                    .unwrap();
            }
            text.push(if ply % 14 == 13 && !as_lichess { '\n' } else { ' ' });
        }
        text += "*\n\n";
    }
    text.into_bytes()
}
