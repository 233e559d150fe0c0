//! The pieces by themselves, for a page that lays out its own board.

use boardhouse_core::Colour;
use svg::node::element::{Definitions, LinearGradient, Stop};
use svg::{Document, Node};

use super::palette::{self, Paint, paint};
use super::shapes::{at, circle, outlined, rectangle};
use super::{dice, pieces, pits};

/// For each colour, a gradient in place of its flat paint, and that gradient's lit and shaded end.
/// Gradients need ids, which a page may have and a picture may not.
const LIT_BODIES: [(Colour, &str, [&str; 2]); 2] = [
    (Colour::Light, "url(#light-body)", ["#fffef9", "#eadcbf"]),
    (Colour::Dark, "url(#dark-body)", ["#575155", "#262224"]),
];

/// An SVG `defs` element with every shape, each drawn around the origin to fit 100 units. Their ids
/// are like `light-pawn`, `dark-checker`, `dark-borne-off`, `light-die-6` and `seed-0`.
pub fn shape_definitions() -> String {
    const ORIGIN: (f32, f32) = (0., 0.);
    let (mut definitions, mut shapes) = (Definitions::new(), Vec::new());
    for (colour, body, sheen) in LIT_BODIES {
        let id = |name: &str| format!("{}-{name}", colour.name());
        definitions.append(gradient(&id("body"), sheen));
        let paint = Paint { body, ..paint(Some(colour)) };
        shapes.extend(pieces::names().map(|name| (id(name), pieces::piece(name, &paint))));
        let shadow = circle((1., 4.), 47., palette::SHADOW).set("opacity", 0.3);
        shapes.push((
            id("checker"),
            at(ORIGIN).add(shadow).add(pieces::checker(ORIGIN, 47., &paint)),
        ));
        let edge = rectangle((-44., -11.), 88., 22., paint.body).set("rx", 7);
        shapes.push((id("borne-off"), at(ORIGIN).add(outlined(edge, paint.groove, 2.))));
        let die = |value| dice::die(ORIGIN, value, &paint).set("transform", "scale(1.4)");
        shapes.extend((1..=6).map(|value| (id(&format!("die-{value}")), die(value))));
    }
    for (index, colour) in pits::SEEDS.into_iter().enumerate() {
        shapes.push((format!("seed-{index}"), pits::seed(ORIGIN, 40., colour)));
    }
    for (id, shape) in shapes {
        let shape = shape.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        definitions.append(shape.set("id", id));
    }
    definitions.to_string()
}

/// Light from the upper left.
fn gradient(id: &str, [lit, shaded]: [&str; 2]) -> LinearGradient {
    let stop = |offset, colour| Stop::new().set("offset", offset).set("stop-color", colour);
    LinearGradient::new().set("id", id).set("y2", 0.5).add(stop(0.15, lit)).add(stop(1., shaded))
}

/// A small square picture that stands for boardhouse, as an SVG document.
pub fn icon() -> String {
    Document::new()
        .set("viewBox", "-52 -52 104 104")
        .set("stroke-linejoin", "round")
        .add(rectangle((-52., -52.), 104., 104., palette::TEAL).set("rx", 24))
        .add(pieces::piece("knight", &paint(Some(Colour::Light))))
        .to_string()
}
