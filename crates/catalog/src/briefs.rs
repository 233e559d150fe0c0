//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_core::Notation;

use crate::Variant;

impl Variant {
    /// What people call it, such as `English draughts`.
    pub fn title(&self) -> &'static str {
        self.brief().0
    }

    /// Its rules in a few short paragraphs, for the default options.
    pub fn rules_in_brief(&self) -> &'static [&'static str] {
        self.brief().1
    }

    fn brief(&self) -> (&'static str, &'static [&'static str]) {
        let known = BRIEFS.iter().find(|(id, ..)| *id == self.id());
        known.map_or((self.id(), &[]), |&(_, title, rules)| (title, rules))
    }
}

impl crate::Spec {
    /// The ways to write a move. The first is the default, and the last is the one in records.
    pub fn move_notations(&self) -> &'static [&'static str] {
        fn of<R: Notation>(_: &R) -> &'static [&'static str] {
            R::MOVE_NOTATIONS
        }
        by_family!(self.rules(), rules => of(rules))
    }
}

const CHESS_AIM: &str = "Checkmate the other king: attack it so that no move can save it. White \
    moves first, and no move may leave one's own king attacked.";
const CHESS_PIECES: &str = "The king steps one square. The rook moves along ranks and files, the \
    bishop along diagonals, and the queen along both. The knight leaps two squares one way and \
    one the other. A piece captures by taking the place of another.";
const CHESS_PAWNS: &str = "A pawn steps forward, or two squares on its first move, and captures \
    diagonally. It may capture a pawn that has just passed it by a double step. On the last rank \
    it becomes a queen, rook, bishop or knight.";
const CASTLING: &str = "In castling, a king and a rook that have not moved go to the files g and \
    f, or c and d. Their way must be clear, and the king may not leave, cross or reach an \
    attacked square.";
const CHESS_DRAWS: &str = "The game is drawn by stalemate, by too little material, when a position \
    comes up three times, or after fifty moves each without a capture or a pawn's move.";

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
const DRAUGHTS_DRAWS: &str =
    "The game is drawn when a position keeps coming up, or after many moves without progress.";

const MANCALA_AIM: &str = "Gather the most seeds in your store, which is at your right. A move \
    lifts all the seeds from one of your pits, and sows them one by one, anticlockwise.";
const KALAH_SOWING: &str = "Seeds fall into every pit and your own store, but not the other store.";
const KALAH_END: &str =
    "Play ends when either row is empty. Each player then stores what is left on their side.";

const BACKGAMMON_AIM: &str = "Bring your fifteen checkers round to your home board, and be the \
    first to bear them all off. Each throws one die, and the higher begins with both.";
const BACKGAMMON_MOVES: &str = "Each die moves one checker that many points, and a double is played \
    four times. A point with two or more of the other side's checkers is closed. You must play \
    both dice if you can, or else the higher.";
const BACKGAMMON_HITS: &str = "Landing on a lone checker hits it to the bar. It must enter again \
    before its owner moves any other.";
const BEARING_OFF: &str = "With all your checkers home, a die bears one off from its point, or \
    from the highest point if the die is higher still. A win counts double if the loser has \
    borne off nothing, and triple if they also have a checker on the bar or in your home.";
const CUBE: &str = "Before rolling you may double the stake. The other player drops and loses the \
    old stake, or takes and alone may double next.";

/// Each variant's id, title and rules.
const BRIEFS: &[(&str, &str, &[&str])] = &[
    ("chess", "Chess", &[CHESS_AIM, CHESS_PIECES, CHESS_PAWNS, CASTLING, CHESS_DRAWS]),
    (
        "chess960",
        "Chess960",
        &[
            "This is chess from one of 960 arrangements of the back rank, the same for both \
             sides. To castle, move the king onto the rook.",
            CHESS_AIM,
            CHESS_PIECES,
            CHESS_PAWNS,
            CASTLING,
            CHESS_DRAWS,
        ],
    ),
    (
        "draughts-playtive",
        "Playtive draughts",
        &[
            DRAUGHTS_AIM,
            FORWARD_JUMPS,
            FLYING_KINGS,
            "You may pass up a capture, or stop one early. You must then huff: remove one of \
             your own pieces that could have captured.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-english",
        "English draughts",
        &[DRAUGHTS_AIM, FORWARD_JUMPS, SHORT_KINGS, FREE_CHOICE, DRAUGHTS_DRAWS],
    ),
    (
        "draughts-international",
        "International draughts",
        &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, MOST_PIECES, DRAUGHTS_DRAWS],
    ),
    (
        "draughts-russian",
        "Russian draughts",
        &[
            DRAUGHTS_AIM,
            ANY_JUMPS,
            FLYING_KINGS,
            "Capturing is compulsory, but any capture may be chosen. A man that touches the far \
             row while capturing is crowned at once, and jumps on as a king.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-brazilian",
        "Brazilian draughts",
        &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, MOST_PIECES, DRAUGHTS_DRAWS],
    ),
    (
        "draughts-pool",
        "Pool checkers",
        &[DRAUGHTS_AIM, ANY_JUMPS, FLYING_KINGS, FREE_CHOICE, DRAUGHTS_DRAWS],
    ),
    (
        "draughts-italian",
        "Italian draughts",
        &[
            DRAUGHTS_AIM,
            FORWARD_JUMPS,
            "A king steps one square and captures, forward or backward. Men cannot capture kings.",
            "Capturing is compulsory. Take the most pieces; among equals, capture with a king, \
             then take the most kings, then take kings earliest.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-spanish",
        "Spanish draughts",
        &[
            DRAUGHTS_AIM,
            FORWARD_JUMPS,
            FLYING_KINGS,
            "Capturing is compulsory. Take the most pieces, and among equals the most kings.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-czech",
        "Czech draughts",
        &[
            DRAUGHTS_AIM,
            FORWARD_JUMPS,
            FLYING_KINGS,
            "Capturing is compulsory, and with a king if one can capture.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-frisian",
        "Frisian draughts",
        &[
            DRAUGHTS_AIM,
            ANY_JUMPS,
            FLYING_KINGS,
            "Captures also run along rows and columns. The greatest value must be taken, where a \
             king is worth just under two men; among equals, with a king.",
            "While its side has men, one king may make at most three moves in a row without \
             capturing.",
            DRAUGHTS_DRAWS,
        ],
    ),
    (
        "draughts-turkish",
        "Turkish draughts",
        &[
            "Capture all of the other side's pieces, or leave them without a move. A man steps \
             and captures forward or sideways, and is crowned king on the far row.",
            "A piece captures by jumping over another, which leaves at once. It jumps on while \
             it can, but may not turn straight back.",
            "A king moves and captures at any distance along rows and columns.",
            MOST_PIECES,
            "The game is drawn with one piece each, when a position keeps coming up, or after \
             many moves without progress.",
        ],
    ),
    (
        "mancala-playtive",
        "Playtive mancala",
        &[
            MANCALA_AIM,
            KALAH_SOWING,
            "A last seed in an empty pit of your own goes to your store, with any seeds opposite.",
            KALAH_END,
        ],
    ),
    (
        "mancala-kalah",
        "Kalah",
        &[
            MANCALA_AIM,
            KALAH_SOWING,
            "A last seed in your store earns another move. A last seed in an empty pit of your \
             own, with seeds opposite, goes to your store with them.",
            KALAH_END,
        ],
    ),
    (
        "mancala-oware",
        "Oware",
        &[
            MANCALA_AIM,
            "Sowing passes over both stores, and the pit that you emptied.",
            "A last seed that makes two or three on the other side captures them, and so on \
             backward while the pits hold two or three. A move that would capture everything \
             captures nothing.",
            "An opponent with no seeds must be fed; if you cannot, you take the rest. More than \
             half of the seeds wins. When a position repeats, each takes their own row.",
        ],
    ),
    (
        "backgammon",
        "Backgammon",
        &[BACKGAMMON_AIM, BACKGAMMON_MOVES, BACKGAMMON_HITS, BEARING_OFF, CUBE],
    ),
    (
        "backgammon-playtive",
        "Playtive backgammon",
        &[
            BACKGAMMON_AIM,
            BACKGAMMON_MOVES,
            "A point that holds five of your own checkers is closed to a sixth.",
            BACKGAMMON_HITS,
            BEARING_OFF,
            CUBE,
        ],
    ),
];
