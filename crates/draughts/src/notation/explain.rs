//! The rules in words, written from the rule set so that they follow every option.

use boardhouse_core::Colour;

use crate::draws::{Endgame, Material, OneAgainstOne};
use crate::geometry::Grid;
use crate::priority::Criterion;
use crate::rule_set::{Goal, King, Naming, RuleSet};

impl RuleSet {
    pub(super) fn in_words(&self) -> String {
        [self.moving(), self.capturing(), self.ending(), self.writing()].join("\n\n")
    }

    fn moving(&self) -> String {
        let board = match self.grid {
            Grid::Eight | Grid::MirroredEight => "the dark squares of an 8x8 board",
            Grid::Ten => "the dark squares of a 10x10 board",
            Grid::AllEight => "all squares of an 8x8 board",
        };
        let (step, lines) = match self.grid {
            Grid::AllEight => ("forward or sideways", "along a row or a column"),
            _ => ("diagonally forward", "along a diagonal"),
        };
        let (bottom, top) = match self.first {
            Colour::Light => ("White", "Black"),
            Colour::Dark => ("Black", "White"),
        };
        let reach = if self.kings_fly() { "any number of free squares" } else { "one square" };
        let men = self.grid.most_pieces() / u32::from(self.grid.most_rows()) * u32::from(self.rows);
        let mut text = format!(
            "The game is draughts on {board}, with {men} men a side. {bottom} moves up the board \
             and {top} moves down. A man moves one square {step}, and becomes a king when its move \
             ends on the far row. A king moves {reach} {lines}, in any direction."
        );
        if let run @ 1.. = self.longest_king_run {
            text += &format!(
                " While its side has men, one king may make at most {run} moves in a row without \
                 capturing."
            );
        }
        text
    }

    fn capturing(&self) -> String {
        let sentences = [
            "A piece captures by jumping over an enemy piece to the free square behind it, and \
             jumps on in the same move while it can.",
            match self.men_capture_backward {
                true => "Men also capture backward.",
                false => "Men do not capture backward.",
            },
            if self.men_capture_kings { "" } else { "A man cannot capture a king." },
            if self.orthogonal_captures {
                "Pieces also capture along rows and columns."
            } else {
                ""
            },
            match self.king {
                King::Short => "",
                King::Flying => {
                    "A king captures from any distance and lands on any free square beyond, but \
                     on one from which it can capture again if there is one."
                }
                King::FlyingWithShortLanding => {
                    "A king captures from any distance, and lands right behind the piece."
                }
            },
            match self.crowned_in_passing {
                true => "A man that reaches the far row in mid-capture goes on as a king.",
                false => "",
            },
            match self.removed_in_passing {
                true => "A jumped piece leaves at once, but a capture may not turn straight back.",
                false => "Jumped pieces stay until the move ends, and cannot be jumped twice.",
            },
            match self.huffing {
                true => {
                    "A player who passes up a capture, or stops one early, must huff: in the same \
                     move they remove one of their own pieces that could have captured."
                }
                false => "Capturing is compulsory.",
            },
            &match self.priority.criteria() {
                [] => "Any of several captures may be chosen.".to_owned(),
                criteria => {
                    let ranks: Vec<_> = criteria.iter().map(Criterion::in_words).collect();
                    let ranks = ranks.join("; among equals, one that ");
                    format!("Of several captures you must choose one that {ranks}.")
                }
            },
        ];
        sentences.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn ending(&self) -> String {
        let goal = match self.goal {
            Goal::CaptureAll => "A side with no piece or no move loses.",
            Goal::LoseAll => {
                "The goal is to lose everything: a side with no piece or no move wins."
            }
            Goal::FirstKing => {
                "The first side to end a move with a king wins. A side with no piece or no move \
                 loses."
            }
        };
        let draws = &self.draws;
        let mut grounds = vec![format!("when a position has occurred {} times", draws.occurrences)];
        if self.limits_king_moves() {
            let moves = draws.king_moves;
            grounds.push(format!("after {moves} moves each with no capture and no man's move"));
        }
        if self.limits_endgames() {
            grounds.extend(draws.endgames.iter().map(Endgame::in_words));
            grounds.extend(match draws.one_against_one {
                OneAgainstOne::PlayedOn => None,
                OneAgainstOne::Drawn => Some("when each side has one piece".into()),
                OneAgainstOne::KingsDrawUnlessTrapped => {
                    Some("with one king each, unless one can force a capture".into())
                }
            });
        }
        format!("{goal} The game is drawn {}.", grounds.join("; "))
    }

    fn writing(&self) -> String {
        let [from, step, first, second] = match (self.grid, self.naming) {
            (Grid::AllEight, _) => ["c3", "c4", "c5", "e5"],
            (_, Naming::Algebraic) => ["c3", "d4", "e5", "c7"],
            (Grid::Ten, _) => ["32", "28", "23", "12"],
            _ => ["10", "14", "19", "26"],
        };
        let numbers = match self.naming {
            Naming::Algebraic => "",
            _ => " The second diagram numbers the squares.",
        };
        let huff = match self.huffing {
            true => format!(
                " Add a huff with the square on which the piece then stands: {from}-{step} huff \
                 {second}."
            ),
            false => String::new(),
        };
        format!(
            "On the board, w and b are White's and Black's men, and W and B their kings.{numbers} \
             The position is also given as the side to move and each side's squares, with K before \
             a king.\n\n\
             Write a step as {from}-{step}, and a capture with every square on which it lands, as \
             {from}x{first} or {from}x{first}x{second}.{huff}"
        )
    }
}

impl Criterion {
    fn in_words(&self) -> &'static str {
        match self {
            Criterion::MostPieces => "takes the most pieces",
            Criterion::MostValue => {
                "takes the most value, where n kings are worth more than 2n - 1 men and less than 2n"
            }
            Criterion::WithKing => "is made by a king",
            Criterion::MostKings => "takes the most kings",
            Criterion::KingsEarliest => "takes kings earliest",
        }
    }
}

impl Endgame {
    fn in_words(&self) -> String {
        let pieces = |few, many| match few == many {
            true => format!("{few} pieces"),
            false => format!("{few} to {many} pieces"),
        };
        let material = match self.material {
            Material::LoneKingAgainstPieces(few, many) => {
                format!("a lone king against {} with a king", pieces(few, many))
            }
            Material::LoneKingAgainstKings(few) => {
                format!("a lone king against {few} or more kings")
            }
            Material::LoneKingAgainstOnlyKings(count) => {
                format!("a lone king against just {count} kings")
            }
            Material::LoneKingOnLongDiagonal(count) => {
                format!("a lone king on the long diagonal against {count} pieces with a king")
            }
            Material::Unchanged(few, many) => {
                format!(
                    "{} in all, kings on both sides and no capture or crowning",
                    pieces(few, many)
                )
            }
        };
        format!("after {} moves each with {material}", self.moves)
    }
}
