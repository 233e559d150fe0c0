//! Boards as SVG.
//!
//! A picture has no ids, classes or style sheets and refers to nothing outside itself, so any
//! number of them can share a page. Each cell's pieces are one group, named by `data-cell`.

mod dice;
mod holdings;
mod palette;
mod pieces;
mod pits;
mod points;
mod shapes;
mod sprites;
mod squares;

use boardhouse_core::{Cell, Layout};
use svg::Document;
use svg::node::element::{Group, Title};

use self::shapes::{Point, at, rectangle, text};
pub use self::sprites::{icon, shape_definitions};
use crate::Scene;
use crate::words::colour_name;

/// Pixels for each unit of the drawing, unless the page says otherwise.
const PIXELS_PER_UNIT: f32 = 0.5;
const CAPTION_HEIGHT: f32 = 52.;
const CAPTION_SIZE: f32 = 26.;

/// A board with its coordinates, which the frame goes behind.
struct Drawing {
    width: f32,
    height: f32,
    content: Group,
}

impl Scene {
    /// A self-contained SVG document.
    pub fn svg(&self) -> String {
        let Drawing { width, height: board_height, content } = match self.board.layout {
            Layout::Pits => pits::draw(self),
            Layout::Points => points::draw(self),
            _ => squares::draw(self),
        };
        let height = board_height + CAPTION_HEIGHT;
        let caption = self.caption();
        // No usual font's letters average over 0.6 of its size.
        let size = CAPTION_SIZE.min((width / (0.6 * caption.len() as f32)).floor());
        let caption_place = (width / 2., board_height + 20.);
        Document::new()
            .set("viewBox", (0., 0., width, height))
            .set("width", (width * PIXELS_PER_UNIT).round())
            .set("height", (height * PIXELS_PER_UNIT).round())
            .set("role", "img")
            .set("font-family", "'Helvetica Neue', Helvetica, Arial, sans-serif")
            .set("text-anchor", "middle")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .add(Title::new(&caption))
            .add(rectangle((0., 0.), width, height, palette::FRAME).set("rx", 20))
            .add(content)
            .add(text(caption_place, size, palette::IVORY, &caption))
            .to_string()
    }

    /// The group for a cell's pieces, with its origin at `place` and a tooltip that names them.
    fn cell_group(&self, cell: &Cell, place: Point) -> Group {
        let contents = cell.stack.map_or("empty".into(), |stack| {
            let colour = self.colour(stack.seat).map(|colour| colour_name(colour).to_lowercase());
            let colour = colour.map_or(String::new(), |colour| colour + " ");
            let plural = if stack.count == 1 { "" } else { "s" };
            format!("{} {colour}{}{plural}", stack.count, stack.piece)
        });
        at(place).set("data-cell", &*cell.name).add(Title::new(contents))
    }
}
