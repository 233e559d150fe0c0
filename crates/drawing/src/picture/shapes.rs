//! The plain shapes from which boards are made.

use svg::Node;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};

use super::palette;

/// From the left and from the top.
pub type Point = (f32, f32);

/// Smaller differences than tenths cannot be seen. Rounding keeps the file short and the same on every machine.
fn rounded(length: f32) -> f32 {
    (length * 10.).round() / 10.
}

fn pair((x, y): Point) -> String {
    format!("{} {}", rounded(x), rounded(y))
}

/// A group whose origin is this point.
pub fn at(origin: Point) -> Group {
    Group::new().set("transform", format!("translate({})", pair(origin)))
}

pub fn rectangle((left, top): Point, width: f32, height: f32, fill: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", rounded(left)).set("y", rounded(top));
    corner.set("width", width).set("height", height).set("fill", fill)
}

pub fn circle((x, y): Point, radius: f32, fill: &str) -> Circle {
    let centre = Circle::new().set("cx", rounded(x)).set("cy", rounded(y));
    centre.set("r", rounded(radius)).set("fill", fill)
}

pub fn ring(centre: Point, radius: f32, colour: &str, width: f32) -> Circle {
    outlined(circle(centre, radius, "none"), colour, width)
}

pub fn path(data: &str, fill: &str) -> Path {
    Path::new().set("d", data).set("fill", fill)
}

pub fn line(data: &str, colour: &str, width: f32) -> Path {
    outlined(path(data, "none"), colour, width)
}

pub fn polygon(corners: &[Point], fill: &str) -> Path {
    let corners: Vec<_> = corners.iter().copied().map(pair).collect();
    path(&format!("M{}z", corners.join(" ")), fill)
}

pub fn outlined<Shape: Node>(mut shape: Shape, colour: &str, width: f32) -> Shape {
    shape.assign("stroke", colour);
    shape.assign("stroke-width", rounded(width));
    shape
}

/// Words centred on a point.
pub fn text((x, y): Point, size: f32, fill: &str, words: &str) -> Text {
    // Not every renderer knows `dominant-baseline`.
    let baseline = y + 0.36 * size;
    let placed = Text::new(words).set("x", rounded(x)).set("y", rounded(baseline));
    placed.set("font-size", rounded(size)).set("fill", fill)
}

pub fn bold(centre: Point, size: f32, fill: &str, words: &str) -> Text {
    text(centre, size, fill, words).set("font-weight", "bold")
}

pub fn coordinate(centre: Point, words: &str) -> Text {
    text(centre, 22., palette::LABEL, words)
}

/// One hop of the last move, bent towards `via`. It ends `gap` before its target, so as not to
/// hide the piece there.
pub fn arrow(from: Point, via: Point, to: Point, gap: f32) -> Group {
    const BARB: f32 = 13.;
    const HEAD: f32 = 24.;
    let distance = (to.0 - via.0).hypot(to.1 - via.1).max(1.);
    let (dx, dy) = ((to.0 - via.0) / distance, (to.1 - via.1) / distance);
    let before =
        |back: f32, aside: f32| (to.0 - back * dx - aside * dy, to.1 - back * dy + aside * dx);
    let shaft = format!("M{}Q{} {}", pair(from), pair(via), pair(before(gap + HEAD, 0.)));
    let head = [before(gap, 0.), before(gap + HEAD, BARB), before(gap + HEAD, -BARB)];
    (Group::new().set("opacity", 0.8).set("data-mark", "hop"))
        .add(line(&shaft, palette::ARROW, 7.))
        .add(polygon(&head, palette::ARROW))
}

/// Where a captured piece stood.
pub fn cross((x, y): Point) -> Path {
    let data = format!("M{}l30 30m0-30l-30 30", pair((x - 15., y - 15.)));
    line(&data, palette::CAPTURE, 8.).set("data-mark", "capture")
}

/// Around the piece that captured by landing on its victim.
pub fn capture_ring(centre: Point, radius: f32) -> Circle {
    ring(centre, radius, palette::CAPTURE, 5.).set("data-mark", "capture")
}
