//! The rules in words, written from the rule set so that they follow every option.

use boardhouse_core::Seat;

use crate::Backgammon;
use crate::checkers::BAR;

impl Backgammon {
    pub(super) fn in_words(&self) -> String {
        let limit = match self.point_limit {
            limit @ ..15 => format!(
                " A point that holds {limit} of your own checkers is closed to you, even in passing."
            ),
            _ => String::new(),
        };
        let stakes = match self.match_length {
            0 => "This is a single game, for its points.".to_owned(),
            length => format!("This is a match to {length} points."),
        };
        let stacks = (1..BAR).rev().map(|point| (self.opening.count(Seat::Zero, point), point));
        let stacks = stacks.filter(|&(count, _)| count > 0);
        let start: Vec<_> = stacks.map(|(count, point)| format!("{count} on {point}")).collect();
        let start = start.join(", ");
        format!(
            "The game is backgammon, and each side's checkers start like this: {start}. You move \
             your checkers from point 24 towards point 1, one die at a time, and a double counts \
             four times. A point with two or more enemy checkers is closed.{limit} \
             Landing on a lone enemy checker sends it to the bar, from which it \
             must enter before any other of its side moves. You must play both dice if you can, or \
             else the higher. Once all your checkers are on points 1 to 6 you bear them off, and a \
             die above your highest point bears off from that point. The first to bear off all \
             wins 1 point; 2 if the loser has borne off none; and 3 if the loser then also has a \
             checker on the bar or in the winner's home. {stakes}{}\n\n\
             On the board, the points are numbered from your side. The position is also given as \
             an XGID.\n\n\
             Write all steps of a move together, such as 24/18 13/11, bar/22 6/2, 6/off 5/off or \
             8/4(2) 6/2(2). If the dice cannot be played, write: no move",
            self.cube_in_words()
        )
    }

    fn cube_in_words(&self) -> String {
        if self.max_cube_level == 0 {
            return " There is no doubling cube.".into();
        }
        let mut text = format!(
            "\n\nThe doubling cube multiplies the points, up to {} times. Before you roll, unless \
             the opponent owns the cube, your move is roll or double. A double is answered with \
             take, which accepts it and owns the cube, or drop, which loses the undoubled stake.",
            1_u32 << self.max_cube_level
        );
        let is_match = self.match_length > 0;
        let extras = [
            (
                is_match && self.crawford,
                " Nobody may double in the game after a player first comes within one point of \
                 winning.",
            ),
            (!is_match && self.jacoby, " A win is 1 point until the cube has been turned."),
            (self.beavers, " The answer beaver takes, redoubles at once and keeps the cube."),
            (self.raccoons, " The answer raccoon redoubles a beaver."),
        ];
        text.extend(extras.into_iter().filter_map(|(applies, words)| applies.then_some(words)));
        text
    }
}
