//! What a search may spend, and what it finds.

use std::time::Duration;

use crate::MAX_DEPTH;

/// The lead, in pawns, men or seeds, that is taken to win three times as often as it loses.
pub const CLEAR_LEAD: f64 = 1.5;

/// What one search may spend. It ends at the first limit that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    /// How many of the best moves get a line.
    pub lines: usize,
    /// The most time.
    pub time: Option<Duration>,
    /// The most positions, or for a search by simulations the most of those.
    pub nodes: Option<u64>,
    /// The most whole moves to look ahead, for a search by depth.
    pub depth: Option<u8>,
    /// For alpha-beta: the number of own moves within which no forced win may be overlooked.
    pub mate: Option<u8>,
    /// Whether they take the place of an agent's usual effort. Limits in its spec hold either way.
    pub replace_usual: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::new()
    }
}

impl Limits {
    /// One line, and no limit but the agent's own.
    pub const fn new() -> Limits {
        Limits { lines: 1, time: None, nodes: None, depth: None, mate: None, replace_usual: false }
    }

    /// Asks for so many lines, and at least one.
    pub fn lines(self, lines: usize) -> Limits {
        Limits { lines: lines.max(1), ..self }
    }

    /// Allows at most this time.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(self.time.map_or(time, |own| own.min(time))), ..self }
    }

    /// Allows at most so many nodes.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }

    /// Allows at most this depth.
    pub fn depth(self, depth: u8) -> Limits {
        Limits { depth: Some(self.depth.map_or(depth, |own| own.min(depth))), ..self }
    }

    /// Asks for a forced win in so many moves. The search ends once it has one, or knows of none.
    pub fn mate(self, moves: u8) -> Limits {
        // A selective search to this depth finds most wins much sooner than the exhaustive one.
        Limits { mate: Some(moves), ..self }.depth(moves.saturating_mul(4).clamp(1, MAX_DEPTH))
    }

    /// Lets an agent whose spec names no limit go beyond its usual effort, up to these.
    pub fn replace_usual(self) -> Limits {
        Limits { replace_usual: true, ..self }
    }

    /// Whether there is a limit at all.
    pub fn is_bounded(&self) -> bool {
        self.time.is_some() || self.nodes.is_some() || self.depth.is_some()
    }

    /// Allows one move's share of a clock, which has this time `left` and gains `increment` a move.
    pub fn clock(self, left: Duration, increment: Duration) -> Limits {
        // What it takes for a move to arrive, on a busy machine.
        const RESERVE: Duration = Duration::from_millis(50);
        let usable = left.saturating_sub(RESERVE);
        self.time((usable / 25).saturating_add(increment / 4 * 3).min(usable / 3))
    }

    /// These limits, and `other`'s where they are tighter.
    pub fn within(self, other: &Limits) -> Limits {
        let limits = other.time.map_or(self, |time| self.time(time));
        let limits = other.nodes.map_or(limits, |nodes| limits.nodes(nodes));
        other.depth.map_or(limits, |depth| limits.depth(depth))
    }
}

/// What a search found. Inside a search, its lines are made of actions instead of moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M = String> {
    /// The best moves, best first.
    pub lines: Vec<Line<M>>,
    /// The positions that it visited, or its simulations.
    pub nodes: u64,
    /// How many whole moves it looked ahead; 0 for a search by simulations.
    pub depth: u32,
}

/// One move, and what is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<M = String> {
    /// The move, and then the best play of both seats, up to any roll of the dice.
    pub moves: Vec<M>,
    /// The expected return of the seat to act, divided by the variant's largest.
    pub value: f64,
    /// That seat's lead in the family's own unit: pawns, men, seeds or points of equity.
    pub score: Option<f64>,
    /// Whether `value` is certain.
    pub proven: bool,
    /// The nodes that were spent on the move.
    pub visits: u64,
    /// How much less the move is worth than the best, in expected return: points, in a money game.
    pub loss: f64,
    /// For a proven line, how many moves of both seats end the game, this one included.
    pub moves_to_end: Option<u32>,
}

impl<M> Analysis<M> {
    /// An analysis with these lines, which reports no effort.
    pub fn new(lines: Vec<Line<M>>) -> Analysis<M> {
        Analysis { lines, nodes: 0, depth: 0 }
    }

    /// The same with the moves of each line in another form.
    #[doc(hidden)]
    pub fn rewritten<N>(&self, rewrite: impl Fn(&Line<M>) -> Vec<N>) -> Analysis<N> {
        let line = |line: &Line<M>| {
            let Line { value, score, proven, visits, loss, moves_to_end, .. } = *line;
            Line { moves: rewrite(line), value, score, proven, visits, loss, moves_to_end }
        };
        Analysis {
            lines: self.lines.iter().map(line).collect(),
            nodes: self.nodes,
            depth: self.depth,
        }
    }
}

impl<M> Line<M> {
    /// A line of which nothing more is known.
    pub fn new(moves: Vec<M>, value: f64) -> Line<M> {
        Line { moves, value, score: None, proven: false, visits: 0, loss: 0.0, moves_to_end: None }
    }

    /// A line that leads by `score`, where a `clear_lead` wins three times as often as it loses.
    #[doc(hidden)]
    pub fn leading_by(moves: Vec<M>, score: f64, clear_lead: f64) -> Line<M> {
        Line {
            score: Some(score),
            ..Line::new(moves, (score / clear_lead * 0.5_f64.atanh()).tanh())
        }
    }

    /// The same line, with the nodes that were spent on it.
    #[must_use]
    pub fn with_visits(self, visits: u64) -> Line<M> {
        Line { visits, ..self }
    }

    /// Its worth in a few characters: the score if there is one, or else the value.
    #[doc(hidden)]
    pub fn verdict(&self) -> String {
        match self.score {
            _ if self.proven && self.value > 0.0 => "wins".into(),
            _ if self.proven && self.value < 0.0 => "loses".into(),
            _ if self.proven => "draws".into(),
            Some(score) => format!("{score:+.2}"),
            None => format!("value {:+.2}", self.value),
        }
    }

    /// Its score, or one in pawns or men that would have its value.
    #[doc(hidden)]
    pub fn lead(&self) -> f64 {
        self.score.unwrap_or(self.value.clamp(-0.999, 0.999).atanh() / 0.5_f64.atanh() * CLEAR_LEAD)
    }

    /// A line whose `value` is certain.
    #[doc(hidden)]
    pub fn proven(moves: Vec<M>, value: f64) -> Line<M> {
        Line { proven: true, ..Line::new(moves, value) }
    }
}
