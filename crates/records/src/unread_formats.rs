//! Names the formats that people have and that are not read, and says how to convert them.

const BY_FIRST_BYTES: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"Rar!\x1a", "a rar archive; unpack it first"),
    (b"BZh", "compressed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "compressed with xz; unpack it first"),
    (b"\xff\xfe\0\0", "in UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32; save it as UTF-8"),
    (b"RGMH", "in eXtreme Gammon's binary format; export the match as text"),
    (b"Scid.", "a Scid database; export it as PGN"),
    (b"%PDF-", "a PDF document; copy its games into a text file"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
];

const BY_EXTENSION: [(&[&str], &str); 3] = [
    (&["cbh", "cbg", "cbv", "2cbh", "2cbg", "ctg"], "a ChessBase database; export it as PGN"),
    (&["si4", "sg4", "si5", "sg5"], "a Scid database; export it as PGN"),
    (&["bgf"], "in BGBlitz's format; export it as a match file"),
];

const BY_TEXT: [(&str, &str); 4] = [
    ("GNU Backgammon", "gnubg's analysis text; save the match as .sgf"),
    ("XGID=", "a backgammon position; give its XGID as a game's position"),
    ("<!DOCTYPE", "a web page; download its games as text"),
    ("<html", "a web page; download its games as text"),
];

pub fn by_first_bytes(head: &[u8]) -> Option<&'static str> {
    BY_FIRST_BYTES.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, format)| format)
}

pub fn by_file_name(name: &str) -> Option<&'static str> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    BY_EXTENSION.iter().find(|(known, _)| known.contains(&&*extension)).map(|&(_, format)| format)
}

/// For a line of a file in which no game was found.
pub fn by_line(line: &str) -> Option<&'static str> {
    let begins =
        |mark: &str| line.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    BY_TEXT.iter().find(|(mark, _)| begins(mark)).map(|&(_, format)| format)
}
