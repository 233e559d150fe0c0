//! Each variant's rules in short, for a newcomer. docs/rules.md has the whole of the rules.

use boardhouse_core::Brief;

const MANCALA_AIM: &str = "Gather the most seeds in your store, which is at your right. A move \
    lifts all the seeds from one of your pits, and sows them one by one, anticlockwise.";
const KALAH_SOWING: &str = "Seeds fall into every pit and your own store, but not the other store.";
const KALAH_END: &str =
    "Play ends when either row is empty. Each player then stores what is left on their side.";

pub const PLAYTIVE: Brief = Brief {
    title: "Playtive mancala",
    rules: &[
        MANCALA_AIM,
        KALAH_SOWING,
        "A last seed in an empty pit of your own goes to your store, with any seeds opposite.",
        KALAH_END,
    ],
};

pub const KALAH: Brief = Brief {
    title: "Kalah",
    rules: &[
        MANCALA_AIM,
        KALAH_SOWING,
        "A last seed in your store earns another move. A last seed in an empty pit of your \
         own, with seeds opposite, goes to your store with them.",
        KALAH_END,
    ],
};

pub const OWARE: Brief = Brief {
    title: "Oware",
    rules: &[
        MANCALA_AIM,
        "Sowing passes over both stores, and the pit that you emptied.",
        "A last seed that makes two or three on the other side captures them, and so on \
         backward while the pits hold two or three. A move that would capture everything \
         captures nothing.",
        "An opponent with no seeds must be fed; if you cannot, you take the rest. More than \
         half of the seeds wins. When a position repeats, each takes their own row.",
    ],
};
