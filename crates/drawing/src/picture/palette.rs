//! The colours.

use boardhouse_core::Colour;

pub const FRAME: &str = "#3b2a21";
pub const RECESS: &str = "#271b15";
/// Coordinates, on the frame.
pub const LABEL: &str = "#c9ad8a";
pub const IVORY: &str = "#fbf4e4";
pub const SHADOW: &str = "#1c110a";

pub const MAPLE: &str = "#eedcb9";
pub const WALNUT: &str = "#b1835a";
pub const TEAL: &str = "#4f8a83";
pub const BAR: &str = "#6b4a33";

pub const GOLD: &str = "#f4c430";
/// A light and a dark square that the last move visited.
pub const LIT_MAPLE: &str = "#f3d77f";
pub const LIT_WALNUT: &str = "#d4a646";
pub const ARROW: &str = "#17526b";
pub const CAPTURE: &str = "#c62f24";

/// The colours of one side's pieces.
pub struct Paint {
    pub body: &'static str,
    pub outline: &'static str,
    /// Turned grooves, which only hint at a shape.
    pub groove: &'static str,
    /// Marks that must be read, such as a number or a knight's eye.
    pub ink: &'static str,
    pub crown: &'static str,
}

/// Pieces that belong to nobody are light.
pub fn paint(colour: Option<Colour>) -> Paint {
    if colour == Some(Colour::Dark) {
        let (body, outline, groove) = ("#3a3538", "#120e0f", "#6d6569");
        Paint { body, outline, groove, ink: "#e6dccb", crown: "#efc04a" }
    } else {
        let (body, outline, groove) = (IVORY, "#3d2c20", "#d3c2a0");
        Paint { body, outline, groove, ink: outline, crown: "#b47d12" }
    }
}
