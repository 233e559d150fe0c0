//! The value of a game, move by move.

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 200.0;
/// Room for the labels, left of and below the plot.
const MARGIN: f64 = 44.0;

/// An SVG document that plots seat 0's value after each move. Moves with a mark get a dot.
pub fn value_plot(moves: &[(f64, &'static str)]) -> String {
    // Backgammon's values can lie far beyond 1.
    let top = moves.iter().fold(1.0, |top: f64, (value, _)| top.max(value.abs()));
    let x = |number: usize| MARGIN + WIDTH * number as f64 / moves.len().max(1) as f64;
    let y = |value: f64| 12.0 + HEIGHT / 2.0 * (1.0 - value / top);
    let (mut outline, mut dots) = (format!("M{MARGIN} {}", y(0.0)), String::new());
    for (&(value, mark), number) in moves.iter().zip(1..) {
        let (x, y) = (x(number), y(value));
        outline += &format!("L{x:.1} {y:.1}");
        if !mark.is_empty() {
            dots += &format!(
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="#c0392b"><title>move {number}{mark}</title></circle>"##
            );
        }
    }
    let label = |x: f64, y: f64, anchor, text: String| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
    };
    let values =
        [top, 0.0, -top].map(|it| label(MARGIN - 6.0, y(it) + 4.0, "end", format!("{it:.2}")));
    let numbers = (0..=moves.len()).step_by(moves.len().div_ceil(80).max(1) * 10);
    let numbers: String =
        numbers.map(|it| label(x(it), HEIGHT + 28.0, "middle", it.to_string())).collect();
    let caption = label(
        MARGIN + WIDTH / 2.0,
        HEIGHT + 46.0,
        "middle",
        "Seat 0's value after each move".into(),
    );
    let (width, height, middle, values) =
        (WIDTH + MARGIN + 16.0, HEIGHT + MARGIN + 12.0, y(0.0), values.concat());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="12">
<rect width="{width}" height="{height}" fill="#fff"/>
<path d="M{MARGIN} 12v{HEIGHT}M{MARGIN} {middle}h{WIDTH}" stroke="#999"/>
<path d="{outline}V{middle}Z" fill="#3d6e9e" fill-opacity="0.25"/>
<path d="{outline}" fill="none" stroke="#3d6e9e" stroke-width="2"/>
{dots}{values}{numbers}{caption}
</svg>
"##
    )
}
