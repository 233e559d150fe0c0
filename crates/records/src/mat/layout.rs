//! From a [`Match`] to the lines of its file.

use std::fmt;

use boardhouse_core::Seat;

use super::parse::quoted_pair;
use super::{Match, MatchAction, MatchEntry};
use crate::tags::{one_line, write_tag};

/// Wide enough for four checkers, so that two spaces always part the columns, as gnubg needs.
const COLUMN_WIDTH: usize = 36;
/// After a shorter row, gnubg reads the right column of the row before it a second time.
const SHORTEST_ROW: usize = 16;

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags = String::new();
        for (name, value) in self.source.tags.iter() {
            tags.push_str("; ");
            write_tag(name, value, &mut tags);
        }
        f.write_str(&tags)?;
        for comment in self.source.tokens().filter_map(|(token, _)| token.into_comment()) {
            let comment = one_line(comment).trim().to_owned();
            // A second marker keeps a comment from being read as a tag.
            let marker = if quoted_pair(&comment).is_some() { "; ;" } else { ";" };
            writeln!(f, "{marker} {comment}")?;
        }
        write!(f, "\n {} point match\n", self.length)?;
        let names = self.players.each_ref().map(|name| column_title(name));
        for (index, game) in self.games.iter().enumerate() {
            let [left, right] =
                [0, 1].map(|seat| format!("{} : {}", names[seat], game.score[seat]));
            write!(f, "\n Game {}\n {left:1$}  {right}\n", index + 1, COLUMN_WIDTH + 2)?;
            if let Some(setup) = &game.setup {
                writeln!(f, "; Set Pos={setup}")?;
            }
            write_rows(&game.entries, f)?;
        }
        Ok(())
    }
}

/// A name that no reader takes for a score, a comment or the start of another match.
fn column_title(name: &str) -> String {
    let name = one_line(name).replace([':', '"'], " ");
    let name =
        name.trim_start_matches(|c: char| c.is_whitespace() || ";#\u{feff}".contains(c)).trim_end();
    match name {
        "" => "?".to_owned(),
        _ if super::match_length(name).is_some() => format!("({name})"),
        _ => name.to_owned(),
    }
}

fn write_rows(mut entries: &[MatchEntry], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let is_win = |entry: &MatchEntry| matches!(entry.act, MatchAction::Win { .. });
    let mut number = 0;
    while let Some(first) = entries.first() {
        let shares_row = |next: &&MatchEntry| {
            (first.seat, next.seat) == (Seat::Zero, Seat::One)
                && (!is_win(next) || first.act == MatchAction::Drop)
        };
        let row = entries.split_off(..1 + usize::from(entries.get(1).filter(shares_row).is_some()));
        let mut columns = [String::new(), String::new()];
        for entry in row.into_iter().flatten() {
            columns[entry.seat] = entry.act.to_string();
        }
        number += 1;
        let label = if is_win(first) { String::new() } else { format!("{number})") };
        let [left, right] = columns;
        let row = format!("{label:>4} {left:0$}  {right}", COLUMN_WIDTH - 2);
        writeln!(f, "{:SHORTEST_ROW$}", row.trim_end())?;
    }
    Ok(())
}

impl fmt::Display for MatchAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = |stake: &Option<u32>| stake.map(|n| format!(" => {n}")).unwrap_or_default();
        match self {
            MatchAction::Roll { dice: [first, second], play } => {
                write!(f, "{first}{second}: {}", play.as_deref().unwrap_or("????"))
            }
            MatchAction::Double(stake) => write!(f, " Doubles{}", to(stake)),
            MatchAction::Beaver(stake) => write!(f, " Beavers{}", to(stake)),
            MatchAction::Take => f.write_str(" Takes"),
            MatchAction::Drop => f.write_str(" Drops"),
            MatchAction::Win { points, ends_match } => {
                let plural = if *points == 1 { "" } else { "s" };
                let rest = if *ends_match { " and the match" } else { "" };
                write!(f, " Wins {points} point{plural}{rest}")
            }
        }
    }
}
