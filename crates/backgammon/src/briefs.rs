//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_core::Brief;

const BACKGAMMON_AIM: &str = "Bring your checkers round to your home board, and be the \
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

pub const BACKGAMMON: Brief = Brief {
    title: "Backgammon",
    rules: &[BACKGAMMON_AIM, BACKGAMMON_MOVES, BACKGAMMON_HITS, BEARING_OFF, CUBE],
};

pub const PLAYTIVE: Brief = Brief {
    title: "Playtive backgammon",
    rules: &[
        BACKGAMMON_AIM,
        BACKGAMMON_MOVES,
        "A point that holds five of your own checkers is closed to a sixth.",
        BACKGAMMON_HITS,
        BEARING_OFF,
        CUBE,
    ],
};

pub const NACKGAMMON: Brief = Brief {
    title: "Nackgammon",
    rules: &[
        "This is backgammon with two more checkers at the back, on the 23-point.",
        BACKGAMMON_AIM,
        BACKGAMMON_MOVES,
        BACKGAMMON_HITS,
        BEARING_OFF,
        CUBE,
    ],
};

pub const HYPERGAMMON: Brief = Brief {
    title: "Hypergammon",
    rules: &[
        "This is backgammon with three checkers a side, which start on the points 24, 23 and 22.",
        BACKGAMMON_AIM,
        BACKGAMMON_MOVES,
        BACKGAMMON_HITS,
        BEARING_OFF,
        CUBE,
    ],
};
