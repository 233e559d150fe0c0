//! The files of the browser board, which is a client of the service like any other.
//!
//! This crate is internal. The public interface is the page that `boardhouse serve` shows.

/// What every file is sent with. The page may load and call only its own server, cannot be framed,
/// and has no way to turn text into markup.
pub const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // The modules of two releases must never meet in one page.
    ("cache-control", "no-cache"),
];

/// One file of the page.
pub struct File {
    /// Where it is served.
    pub path: &'static str,
    /// Its media type.
    pub content_type: &'static str,
    /// Its text.
    pub body: String,
}

macro_rules! embedded {
    ($content_type:literal: $($path:literal,)*) => {
        [$(File {
            path: $path,
            content_type: $content_type,
            body: compact(include_str!(concat!("../static", $path))),
        }),*]
    };
}

/// A script or a style sheet without its indentation and the comments that begin a line, which are
/// a quarter of it. Every line keeps its number. No string in the page spans lines.
fn compact(source: &str) -> String {
    let mut is_in_comment = false;
    let compact_line = |line: &str| {
        let mut code = line.trim_start();
        if is_in_comment || code.starts_with("/*") {
            let rest = code.split_once("*/").map(|(_, rest)| rest);
            (is_in_comment, code) = (rest.is_none(), rest.unwrap_or_default());
        }
        format!("{}\n", if code.starts_with("//") { "" } else { code })
    };
    source.lines().map(compact_line).collect()
}

/// Every file of the page.
pub fn files() -> Vec<File> {
    let page = include_str!("../static/index.html")
        .replace("<!-- shapes -->", &boardhouse_drawing::shape_definitions());
    let mut files = vec![
        File { path: "/", content_type: "text/html; charset=utf-8", body: page },
        File { path: "/icon.svg", content_type: "image/svg+xml", body: boardhouse_drawing::icon() },
    ];
    files.extend(embedded! { "text/css; charset=utf-8":
        "/css/base.css",
        "/css/board.css",
        "/css/engine.css",
        "/css/lobby.css",
        "/css/phone.css",
        "/css/table.css",
    });
    files.extend(embedded! { "text/javascript; charset=utf-8":
        "/js/board/picture.js",
        "/js/board/pits.js",
        "/js/board/points.js",
        "/js/board/shapes.js",
        "/js/board/squares.js",
        "/js/board/stages.js",
        "/js/board/surface.js",
        "/js/buttons.js",
        "/js/dom.js",
        "/js/draft.js",
        "/js/engine.js",
        "/js/game-index.js",
        "/js/hosted.js",
        "/js/join.js",
        "/js/leaving.js",
        "/js/lobby.js",
        "/js/main.js",
        "/js/move-list.js",
        "/js/new-game.js",
        "/js/news.js",
        "/js/notices.js",
        "/js/offers.js",
        "/js/open.js",
        "/js/option-fields.js",
        "/js/play.js",
        "/js/player-bar.js",
        "/js/rematch.js",
        "/js/service.js",
        "/js/status.js",
        "/js/steps.js",
        "/js/storage.js",
        "/js/study.js",
        "/js/table.js",
        "/js/taps.js",
        "/js/words.js",
    });
    files
}
