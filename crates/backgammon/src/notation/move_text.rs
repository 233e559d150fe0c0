//! The syntax of a move, apart from any position.

use boardhouse_core::{Action, Error, Result, excerpt};

use crate::action::{BEAVER, DOUBLE, DROP, NO_MOVE, ROLL, TAKE};
use crate::checkers::{BAR, OFF};

/// The moves that are words. We write the first spelling, and read them all.
pub const WORDS: [(Action, &[&str]); 6] = [
    (NO_MOVE, &["no move", "", "cannot move", "can't move", "cant move", "no play", "no moves"]),
    (ROLL, &["roll", "rolls", "no double", "no redouble"]),
    (DOUBLE, &["double", "doubles", "redouble", "redoubles"]),
    (TAKE, &["take", "takes", "accept", "accepts"]),
    (DROP, &["drop", "drops", "pass", "passes", "reject", "rejects"]),
    (BEAVER, &["beaver", "beavers", "raccoon", "raccoons"]),
];

/// A checker's way between two written slots, by one die or several.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: u8,
    pub to: u8,
    /// Whether the text marks a hit at its end.
    pub starred: bool,
}

/// What a move's text says.
pub enum Written {
    Word(Action),
    Legs(Vec<Leg>),
}

/// Reads a move, and the roll that may stand before it as in `65: 24/13`.
pub fn parse(text: &str) -> Result<(Option<[u8; 2]>, Written)> {
    let lower = text.to_lowercase().replace('\u{2019}', "'");
    let (roll, rest) = match *lower.as_bytes() {
        [first @ b'1'..=b'6', second @ b'1'..=b'6', b':', ..] => {
            (Some([first - b'0', second - b'0']), &lower[3..])
        }
        _ => (None, lower.as_str()),
    };
    let is_separator = |c: char| c.is_whitespace() || c == ',';
    let tokens: Vec<_> = rest.split(is_separator).filter(|token| !token.is_empty()).collect();
    let spaced = tokens.join(" ");
    let word = spaced.trim_matches(['(', ')', '.']);
    if let Some(&(action, _)) = WORDS.iter().find(|(_, spellings)| spellings.contains(&word)) {
        return Ok((roll, Written::Word(action)));
    }
    let mut legs = Vec::new();
    for chain in close_gaps(&tokens).split(' ') {
        read_chain(chain, &mut legs).ok_or_else(|| {
            let cause = format!(
                "{} is not like 24/18, bar/22*, 6/off or 8/4(2), with points from 1 to 24, \
                 nor one of roll, double, take, drop, beaver and no move",
                excerpt(chain)
            );
            Error::unreadable_move(text, cause)
        })?;
    }
    Ok((roll, Written::Legs(legs)))
}

/// Joins the tokens with spaces, except within a chain such as `8 / 4 * (2)`.
fn close_gaps(tokens: &[&str]) -> String {
    let mut text = String::new();
    for token in tokens {
        let goes_on =
            text.ends_with(['/', '-', '(']) || token.starts_with(['/', '-', '*', '(', ')']);
        if !goes_on && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token);
    }
    text
}

/// Appends the legs of a chain such as `24/18*/13(2)`.
fn read_chain(chain: &str, legs: &mut Vec<Leg>) -> Option<()> {
    let (slots, times, last_starred) = match chain.split_once('(') {
        Some((slots, count)) => {
            let (count, after) = count.split_once(')')?;
            let times = count.parse().ok().filter(|times| (1..=4).contains(times))?;
            matches!(after, "" | "*").then_some((slots, times, after == "*"))?
        }
        None => (chain, 1, false),
    };
    let stops: Vec<_> = slots.split(['/', '-']).collect();
    for _ in 0..times {
        for (index, pair) in stops.windows(2).enumerate() {
            let starred = pair[1].ends_with('*') || (last_starred && index + 2 == stops.len());
            legs.push(Leg { from: read_slot(pair[0])?, to: read_slot(pair[1])?, starred });
        }
    }
    (stops.len() > 1).then_some(())
}

fn read_slot(text: &str) -> Option<u8> {
    match text.trim_end_matches('*') {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&slot| slot <= BAR),
    }
}
