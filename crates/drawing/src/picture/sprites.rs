//! The pieces by themselves, for a page that lays out its own board.

use boardhouse_core::Colour;
use svg::node::element::Definitions;
use svg::{Document, Node};

use super::palette::{self, paint};
use super::shapes::{at, outlined, rectangle};
use super::{dice, pieces, pits};

/// An SVG `defs` element with every shape, each drawn around the origin to fit 100 units, and a die
/// to fit 54. Their ids are like `light-pawn`, `dark-checker`, `dark-borne-off`, `light-die-6` and
/// `seed-0`.
pub fn shape_definitions() -> String {
    const ORIGIN: (f32, f32) = (0., 0.);
    let mut shapes = Vec::new();
    for colour in [Colour::Light, Colour::Dark] {
        let (paint, id) = (paint(Some(colour)), |name: &str| format!("{}-{name}", colour.name()));
        shapes.extend(pieces::names().map(|name| (id(name), pieces::piece(name, Some(colour)))));
        shapes.push((id("checker"), pieces::checker(ORIGIN, 47., &paint)));
        let edge = rectangle((-44., -11.), 88., 22., paint.body).set("rx", 7);
        shapes.push((id("borne-off"), at(ORIGIN).add(outlined(edge, paint.groove, 2.))));
        let die = |value| (id(&format!("die-{value}")), dice::die(ORIGIN, value, &paint));
        shapes.extend((1..=6).map(die));
    }
    for (index, colour) in pits::SEEDS.into_iter().enumerate() {
        shapes.push((format!("seed-{index}"), pits::seed(ORIGIN, 40., colour)));
    }
    let mut definitions = Definitions::new();
    for (id, shape) in shapes {
        let shape = shape.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        definitions.append(shape.set("id", id));
    }
    definitions.to_string()
}

/// A small square picture that stands for boardhouse, as an SVG document.
pub fn icon() -> String {
    Document::new()
        .set("viewBox", "-52 -52 104 104")
        .set("stroke-linejoin", "round")
        .add(rectangle((-52., -52.), 104., 104., palette::TEAL).set("rx", 24))
        .add(pieces::piece("knight", Some(Colour::Light)))
        .to_string()
}
