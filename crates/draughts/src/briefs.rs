//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_core::Brief;

const DRAUGHTS_AIM: &str = "Capture all of the other side's pieces, or leave them without a move. \
    A man steps diagonally forward, and is crowned king when its move ends on the far row.";
const FORWARD_JUMPS: &str = "A piece captures by jumping over another to a free square behind it, \
    and jumps on while it can. Men capture forward only.";
const ANY_JUMPS: &str = "A piece captures by jumping over another to a free square behind it, and \
    jumps on while it can. Men capture backward too.";
const SHORT_KINGS: &str = "A king steps one square and captures, forward or backward.";
const FLYING_KINGS: &str = "A king flies: it moves any distance along a diagonal, and captures a \
    piece at any distance, landing anywhere behind it.";
const FREE_CHOICE: &str = "Capturing is compulsory, but any capture may be chosen.";
const MOST_PIECES: &str = "Capturing is compulsory, and the most pieces must be taken.";
const FRISIAN_CAPTURES: &str = "Captures also run along rows and columns. The greatest value must \
    be taken, where a king is worth just under two men; among equals, with a king.";
const KING_RUNS: &str =
    "While its side has men, one king may make at most three moves in a row without capturing.";
const DRAUGHTS_DRAWS: &str =
    "The game is drawn when a position keeps coming up, or after many moves without progress.";

pub const PLAYTIVE: Brief = Brief {
    title: "Playtive draughts",
    rules: &[
        DRAUGHTS_AIM,
        FORWARD_JUMPS,
        FLYING_KINGS,
        "You may pass up a capture, or stop one early. You must then huff: remove one of \
         your own pieces that could have captured.",
        DRAUGHTS_DRAWS,
    ],
};

pub const ENGLISH: Brief = Brief {
    title: "English draughts",
    rules: &[DRAUGHTS_AIM, FORWARD_JUMPS, SHORT_KINGS, FREE_CHOICE, DRAUGHTS_DRAWS],
};

pub const INTERNATIONAL: Brief = Brief {
    title: "International draughts",
    rules: &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, MOST_PIECES, DRAUGHTS_DRAWS],
};

pub const RUSSIAN: Brief = Brief {
    title: "Russian draughts",
    rules: &[
        DRAUGHTS_AIM,
        ANY_JUMPS,
        FLYING_KINGS,
        "Capturing is compulsory, but any capture may be chosen. A man that touches the far \
         row while capturing is crowned at once, and jumps on as a king.",
        DRAUGHTS_DRAWS,
    ],
};

pub const BRAZILIAN: Brief = Brief {
    title: "Brazilian draughts",
    rules: &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, MOST_PIECES, DRAUGHTS_DRAWS],
};

pub const POOL: Brief = Brief {
    title: "Pool checkers",
    rules: &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, FREE_CHOICE, DRAUGHTS_DRAWS],
};

pub const ITALIAN: Brief = Brief {
    title: "Italian draughts",
    rules: &[
        DRAUGHTS_AIM,
        FORWARD_JUMPS,
        "A king steps one square and captures, forward or backward. Men cannot capture kings.",
        "Capturing is compulsory. Take the most pieces; among equals, capture with a king, \
         then take the most kings, then take kings earliest.",
        DRAUGHTS_DRAWS,
    ],
};

pub const SPANISH: Brief = Brief {
    title: "Spanish draughts",
    rules: &[
        DRAUGHTS_AIM,
        FORWARD_JUMPS,
        FLYING_KINGS,
        "Capturing is compulsory. Take the most pieces, and among equals the most kings.",
        DRAUGHTS_DRAWS,
    ],
};

pub const CZECH: Brief = Brief {
    title: "Czech draughts",
    rules: &[
        DRAUGHTS_AIM,
        FORWARD_JUMPS,
        FLYING_KINGS,
        "Capturing is compulsory, and with a king if one can capture.",
        DRAUGHTS_DRAWS,
    ],
};

pub const FRISIAN: Brief = Brief {
    title: "Frisian draughts",
    rules: &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, FRISIAN_CAPTURES, KING_RUNS, DRAUGHTS_DRAWS],
};

pub const TURKISH: Brief = Brief {
    title: "Turkish draughts",
    rules: &[
        "Capture all of the other side's pieces, or leave them without a move. A man steps \
         and captures forward or sideways, and is crowned king on the far row.",
        "A piece captures by jumping over another, which leaves at once. It jumps on while \
         it can, but may not turn straight back.",
        "A king moves and captures at any distance along rows and columns.",
        MOST_PIECES,
        "The game is drawn with one piece each, when a position keeps coming up, or after \
         many moves without progress.",
    ],
};

pub const ANTIDRAUGHTS: Brief = Brief {
    title: "Antidraughts",
    rules: &[
        "Lose all of your pieces, or be left without a move. A man steps diagonally forward, and \
         is crowned king when its move ends on the far row.",
        ANY_JUMPS,
        FLYING_KINGS,
        MOST_PIECES,
        "The game is drawn when a position comes up three times.",
    ],
};

pub const BREAKTHROUGH: Brief = Brief {
    title: "Breakthrough",
    rules: &[
        "Be the first to end a move on the far row, and so to make a king. A man steps diagonally \
         forward. A side with no piece or no move loses.",
        ANY_JUMPS,
        MOST_PIECES,
    ],
};

pub const FRYSK: Brief = Brief {
    title: "Frysk!",
    rules: &[
        "This is Frisian draughts with five men a side.",
        DRAUGHTS_AIM,
        ANY_JUMPS,
        FLYING_KINGS,
        FRISIAN_CAPTURES,
        KING_RUNS,
        DRAUGHTS_DRAWS,
    ],
};
