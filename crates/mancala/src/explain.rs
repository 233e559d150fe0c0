//! The rules in words, written from the rule set so that they follow every option.

use crate::Mancala;
use crate::rules::{Capture, Ending};

impl Mancala {
    pub(crate) fn in_words(&self) -> String {
        let (pits, seeds, play) = (self.pits, self.seeds_per_pit, self.play);
        let stores = match play.sows_own_store {
            true => "then your store, then the opponent's pits from 1 up, but never their store",
            false => "then the opponent's pits from 1 up, but never a store",
        };
        let lap = if play.sows_emptied_pit { "" } else { " Sowing skips the pit that it emptied." };
        let again = if play.extra_turn { "earns another move" } else { "earns nothing more" };
        let again = match play.sows_own_store {
            true => format!(" A last seed in your store {again}."),
            false => String::new(),
        };
        let capture = match play.capture {
            Capture::Opposite { even_if_empty: true } => {
                "A last seed in an empty pit of yours goes to your store, with any seeds opposite."
            }
            Capture::Opposite { even_if_empty: false } => {
                "If the last seed lands in an empty pit of yours and there are seeds opposite, it \
                 and they go to your store."
            }
            Capture::TwosAndThrees => {
                "If the last seed makes 2 or 3 in a pit of the opponent's, they go to your store, \
                 and so on backward while the opponent's pits hold 2 or 3. A move that would take \
                 all of the opponent's seeds takes none."
            }
        };
        let ending = match play.ending {
            Ending::EitherSideEmpty => {
                "When either side's pits are all empty, each player stores the seeds on their own \
                 side, and the fuller store wins."
            }
            Ending::Starvation => {
                "If the opponent has no seeds you must give them some; if no move can, you take \
                 the rest. More than half of the seeds wins. When a position repeats, each player \
                 stores the seeds on their own side, and the fuller store wins."
            }
        };
        format!(
            "The game is mancala. Each player has a store and {pits} pits, which start with \
             {seeds} seeds each. A move takes all seeds from one of your pits and sows them one by \
             one, round and round: into your higher pits, {stores}.{lap}{again} {capture} \
             {ending}\n\n\
             On the board, seat 0 has the lower row and the right store, and seat 1 the upper row \
             and the left store. The position is also given as seat 0's pits from 1 up and its \
             store, the same for seat 1, and the seat to move.\n\n\
             Write a move as the number of your pit, from 1 to {pits}, such as 1."
        )
    }
}
