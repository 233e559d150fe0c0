//! The words around a board: who is who, whose turn it is, and how the game ended.

use boardhouse_core::{Colour, Layout, Outcome, Reason, Seat, Stack};

use crate::{Scene, Status};

impl Scene {
    /// `White (seat 0)`, or `Seat 0` where the pieces have no colour.
    pub(crate) fn player(&self, seat: Seat) -> String {
        match self.board.layout {
            Layout::Pits => format!("Seat {seat}"),
            _ => format!("{} (seat {seat})", colour_name(self.board.colours[seat])),
        }
    }

    /// Whose turn it is, or the outcome.
    pub(crate) fn caption(&self) -> String {
        let (seat, task) = match self.status {
            Status::Over(outcome) => return self.verdict(outcome),
            Status::ToRoll(None) => return "The opening roll is due".into(),
            Status::ToRoll(Some(seat)) => (seat, "roll"),
            Status::MidMove(seat) => (seat, "finish the move"),
            Status::ToMove(seat) => match self.board.cube {
                Some(cube) if cube.offered => (seat, "take or drop"),
                Some(_) if self.board.dice.is_empty() => (seat, "roll or double"),
                _ => (seat, "move"),
            },
        };
        format!("{} to {task}", self.player(seat))
    }

    fn verdict(&self, outcome: Outcome) -> String {
        let cause = cause(outcome.reason);
        match (outcome.winner.map(|seat| self.player(seat)), outcome.points) {
            (Some(winner), ..=1) => format!("{winner} wins: {cause}"),
            (Some(winner), points) => format!("{winner} wins {points} points: {cause}"),
            _ if matches!(outcome.reason, Reason::Aborted | Reason::Expired) => {
                format!("No result: {cause}")
            }
            _ => format!("Draw: {cause}"),
        }
    }

    /// A seat's pip count and score, where the game has them.
    pub(crate) fn standing(&self, seat: Seat) -> Vec<String> {
        let pips = self.board.pips.map(|pips| match pips[seat] {
            1 => "1 pip".into(),
            pips => format!("{pips} pips"),
        });
        let score = (self.board.score)
            .map(|score| format!("score {} of {}", score.points[seat], score.match_length));
        pips.into_iter().chain(score).collect()
    }

    /// What a seat has in its pocket, or how many checks it has given, where the game has those.
    pub(crate) fn holdings(&self, seat: Seat) -> Option<String> {
        let player = self.player(seat);
        if let Some(checks) = self.board.checks {
            return Some(format!("{player} has given {}", counted(checks[seat], "check")));
        }
        let pocket = self.board.pockets.iter().filter(|cell| cell.owner == Some(seat));
        let name = |stack: Stack| counted(stack.count, stack.piece);
        let pieces: Vec<_> = pocket.filter_map(|cell| cell.stack.map(name)).collect();
        let pieces = if pieces.is_empty() { "nothing".into() } else { pieces.join(", ") };
        (!self.board.pockets.is_empty()).then(|| format!("{player} holds {pieces}"))
    }

    pub(crate) fn is_crawford(&self) -> bool {
        self.board.score.is_some_and(|score| score.crawford)
    }
}

pub(crate) fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Light => "White",
        Colour::Dark => "Black",
    }
}

fn counted(count: u8, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn cause(reason: Reason) -> String {
    match reason {
        Reason::NoPieces => "no pieces left".into(),
        Reason::NoMoves => "no moves left".into(),
        Reason::EmptySide => "a side is empty".into(),
        Reason::Majority => "most of the seeds".into(),
        Reason::KingOnHill => "king on the hill".into(),
        Reason::EighthRank => "eighth rank reached".into(),
        Reason::Dropped => "double dropped".into(),
        _ => reason.name().replace('_', " "),
    }
}

/// The letter of a piece, in upper case.
pub(crate) fn initial(piece: &str) -> char {
    if piece == "knight" { 'N' } else { piece.chars().next().unwrap_or('?').to_ascii_uppercase() }
}
