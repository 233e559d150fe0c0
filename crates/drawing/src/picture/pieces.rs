//! The pieces. Each is drawn around the origin, to fit a square of 100 units.

use svg::Node;
use svg::node::element::Group;

use super::palette::{self, Paint};
use super::shapes::{Point, at, bold, circle, line, outlined, path, ring};
use crate::words::initial;

/// A chess piece, as path data in a box from 0 to 100.
struct Figure {
    name: &'static str,
    /// Solid parts, back to front.
    parts: &'static [&'static str],
    /// Lines drawn on them.
    marks: &'static str,
}

const FOOT: &str = "M24 87v-4q0-7 7-7h38q7 0 7 7v4z";
const BAND: &str = "M33 68h34a4 4 0 0 1 0 8H33a4 4 0 0 1 0-8z";

const FIGURES: [Figure; 6] = [
    Figure {
        name: "pawn",
        parts: &[
            "M36 77C42 69 44 61 44 52H56C56 61 58 69 64 77z",
            "M38.5 35a11.5 11.5 0 1 1 23 0a11.5 11.5 0 1 1-23 0z",
            "M40 45h20a3.5 3.5 0 0 1 0 7H40a3.5 3.5 0 0 1 0-7z",
            "M29 87v-4q0-7 7-7h28q7 0 7 7v4z",
        ],
        marks: "",
    },
    Figure {
        name: "knight",
        parts: &[
            "M32 77C31 64 45 60 48 46C44 50 40 51 36 52C33 54 32 59 27 59C22 58 17 55 17 50\
             C17 46 24 39 28 31C30 27 33 24 37 22L37 11L47 19C70 19 79 44 70 77z",
            FOOT,
        ],
        marks: "M35 35l3-2M23.5 50l.5-.5M53 27C65 32 68 48 64 68",
    },
    Figure {
        name: "bishop",
        parts: &[
            "M35 77C41 72 43 67 43 61H57C57 67 59 72 65 77z",
            "M50 19C59 26 67 35 67 44C67 50 64 54 60 57H40C36 54 33 50 33 44C33 35 41 26 50 19z",
            "M45.5 15.5a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0z",
            "M38 56h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
            FOOT,
        ],
        marks: "M56 33L48 45",
    },
    Figure {
        name: "rook",
        parts: &[
            "M33 70L37 40H63L67 70z",
            "M28 18h10v8h7v-8h10v8h7v-8h10v16l-8 7H36l-8-7z",
            BAND,
            FOOT,
        ],
        marks: "",
    },
    Figure {
        name: "queen",
        parts: &[
            "M33 69L18 33L35 50L33 23L45 47L50 18L55 47L67 23L65 50L82 33L67 69z",
            "M13 30a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0zM28 20a4.5 4.5 0 1 1 9 0\
             a4.5 4.5 0 1 1-9 0zM45.5 15a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0z\
             M63 20a4.5 4.5 0 1 1 9 0a4.5 4.5 0 1 1-9 0zM78 30a4.5 4.5 0 1 1 9 0\
             a4.5 4.5 0 1 1-9 0z",
            BAND,
            FOOT,
        ],
        marks: "M38 61Q50 57 62 61",
    },
    Figure {
        name: "king",
        parts: &[
            "M46.5 8h7v7h7v7h-7v14h-7V22h-7v-7h7z",
            "M34 69C31 60 21 55 21 45C21 38 26 34 33 34C37 34 40 35 42 37C43 33 46 31 50 31\
             C54 31 57 33 58 37C60 35 63 34 67 34C74 34 79 38 79 45C79 55 69 60 66 69z",
            BAND,
            FOOT,
        ],
        marks: "M42 43Q43 52 46 61M58 43Q57 52 54 61",
    },
];

const CROWN: &str = "M-15 7l-4-18 11 8 8-13 8 13 11-8-4 18zM-15 11h30v4h-30z";

/// The pieces that have a drawing of their own.
pub fn names() -> impl Iterator<Item = &'static str> {
    FIGURES.iter().map(|figure| figure.name).chain(["man", "crowned"])
}

/// A piece on a square. One that has no drawing of its own is a disc with its initial.
pub fn piece(name: &str, paint: &Paint) -> Group {
    let drawing = match (FIGURES.iter().find(|figure| figure.name == name), name) {
        (Some(figure), _) => chessman(figure, paint),
        (_, "man") => draughtsman(paint).add(ring((0., -3.), 14., paint.groove, 2.5)),
        (_, "crowned") => draughtsman(paint).add(at((0., -4.)).add(path(CROWN, paint.crown))),
        _ => draughtsman(paint).add(bold((0., -3.), 34., paint.ink, &initial(name).to_string())),
    };
    drawing.set("data-piece", name)
}

fn chessman(figure: &Figure, paint: &Paint) -> Group {
    let mut group = outlined(at((-50., -50.)), paint.outline, 3.);
    for part in figure.parts {
        group.append(path(part, paint.body));
    }
    if !figure.marks.is_empty() {
        group.append(line(figure.marks, paint.ink, 2.8));
    }
    group
}

/// A thick disc, seen a little from the front.
fn draughtsman(paint: &Paint) -> Group {
    const RADIUS: f32 = 36.;
    Group::new()
        .add(circle((1., 7.), RADIUS + 1., palette::SHADOW).set("opacity", 0.25))
        .add(outlined(circle((0., 3.), RADIUS, paint.groove), paint.outline, 2.5))
        .add(outlined(circle((0., -3.), RADIUS, paint.body), paint.outline, 2.5))
        .add(ring((0., -3.), 27., paint.groove, 2.5))
}

/// A backgammon checker.
pub fn checker(centre: Point, radius: f32, paint: &Paint) -> Group {
    at(centre)
        .set("data-piece", "checker")
        .add(outlined(circle((0., 0.), radius - 1., paint.body), paint.outline, 2.))
        .add(ring((0., 0.), 0.7 * radius, paint.groove, 2.))
}
