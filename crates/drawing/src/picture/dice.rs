//! Dice and the doubling cube.

use svg::Node;
use svg::node::element::{Group, Rectangle};

use super::palette::{self, Paint};
use super::shapes::{Point, at, bold, circle, outlined, rectangle};

pub const SIZE: f32 = 54.;

fn face(fill: &str, outline: &str) -> Rectangle {
    outlined(rectangle((-SIZE / 2., -SIZE / 2.), SIZE, SIZE, fill).set("rx", 11), outline, 2.)
}

pub fn die(centre: Point, value: u8, paint: &Paint) -> Group {
    const STEP: f32 = 14.;
    let mut group = at(centre).set("data-die", value).add(face(paint.body, paint.outline));
    let spot = |x, y| circle((x, y), 5., paint.ink);
    if value % 2 == 1 {
        group.append(spot(0., 0.));
    }
    // The other spots come in opposite pairs.
    for (x, y) in [(STEP, -STEP), (STEP, STEP), (STEP, 0.)].into_iter().take((value / 2).into()) {
        group.append(spot(x, y));
        group.append(spot(-x, -y));
    }
    group
}

pub fn cube(centre: Point, value: u32) -> Group {
    let digits = value.to_string();
    let size = (68. / digits.len() as f32).min(32.);
    at(centre).set("data-cube", value).add(face(palette::GOLD, palette::RECESS)).add(bold(
        (0., 0.),
        size,
        palette::RECESS,
        &digits,
    ))
}
