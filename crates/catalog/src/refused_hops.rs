//! Why a piece that a person points to cannot move. Each family's reader of moves knows the rules,
//! so the hop is written as a move and read.

use boardhouse_core::{BrokenRule, Cell, CellKind, Error, MoveKind, Seat};

use crate::Game;

const NO_SUCH_HOP: BrokenRule =
    BrokenRule::new("no_such_hop", "no legal move goes on with that hop");
const SEVERAL_HOPS: BrokenRule =
    BrokenRule::new("takes_several_hops", "pick each place on the way there");
const NO_MOVE: BrokenRule = BrokenRule::new("piece_has_no_move", "that piece has nowhere to go");
const NOT_OWN_PIT: BrokenRule =
    BrokenRule::new("not_own_pit", "only the pits on one's own side are sown");

const UNFINISHED: &str = "capture_must_be_finished";
/// How the names begin of the rules that keep a piece from moving at all, the most telling first.
/// The others only say how pieces move.
const HINDRANCES: [&str; 19] = [
    "no_piece_there",
    "opponents_piece",
    "not_in_pocket",
    "dice_must_be_rolled",
    "double_must_be_answered",
    "no_checker_there",
    "bar_must_be_entered_first",
    "must_capture_",
    "king_must_land_to_go_on",
    "capture_is_compulsory",
    UNFINISHED,
    "king_moved_too_often",
    "king_would_be_in_check",
    "check_is_forbidden",
    "own_king_would_explode",
    "both_dice_must_be_played",
    "higher_die_must_be_played",
    "point_is_",
    "all_checkers_must_be_home",
];

impl Game {
    /// The rule against a hop that is not among [`Game::next_hops`]. Without `to`, it is the rule
    /// that keeps the piece on `from` from moving at all.
    pub fn rule_against_hop(&self, from: &str, to: Option<&str>) -> BrokenRule {
        let board = self.board();
        let (Some(seat), Some(from)) = (self.seat(), board.cell(from)) else { return NO_SUCH_HOP };
        let name = |cell| written(cell, seat);
        let hindrance = |route: &str| {
            let onward = board.cells.iter().filter_map(name).map(|to| format!("{route}-{to}"));
            let ranked = onward.filter_map(|text| self.rule_against(&text)).filter_map(|rule| {
                Some((HINDRANCES.iter().position(|it| rule.name.starts_with(it))?, rule))
            });
            ranked.min_by_key(|&(rank, _)| rank).map(|(_, rule)| rule)
        };
        let is_huff_due = self.next_hops().iter().all(|hop| hop.kind == MoveKind::Huff);
        let rule = match (from.kind, name(from), to) {
            (CellKind::Pit | CellKind::Store, None, _) => Some(NOT_OWN_PIT),
            (_, None, _) => Some(NO_MOVE),
            (CellKind::Pit, Some(pit), _) => self.rule_against(&pit),
            (_, Some(from), None) if is_huff_due => self.rule_against(&format!("huff {from}")),
            (_, Some(from), None) => Some(hindrance(&from).unwrap_or(NO_MOVE)),
            (_, Some(from), Some(to)) => board.cell(to).and_then(name).and_then(|to| {
                let route = format!("{from}-{to}");
                match self.rule_against(&route)? {
                    // The first jump of a capture is refused for what is wrong with the whole.
                    rule if rule.name == UNFINISHED => hindrance(&route).or(Some(rule)),
                    rule => Some(rule),
                }
            }),
        };
        rule.unwrap_or(NO_SUCH_HOP)
    }

    fn rule_against(&self, text: &str) -> Option<BrokenRule> {
        match self.describe_move(text) {
            Err(Error::IllegalMove { rule, .. }) => Some(rule),
            Err(Error::AmbiguousMove { .. }) => Some(SEVERAL_HOPS),
            Ok(whole) if whole.actions.len() > 1 => Some(SEVERAL_HOPS),
            _ => None,
        }
    }
}

/// A cell as `mover` writes it in a move, unless no move of that seat can name it.
fn written(cell: &Cell, mover: Seat) -> Option<String> {
    match (cell.kind, cell.name.split_once('/')) {
        (CellKind::Store, _) => None,
        (CellKind::Point, _) if mover == Seat::One => {
            Some((25 - cell.name.parse::<u8>().ok()?).to_string())
        }
        (CellKind::Pocket, Some((_, piece))) if cell.owner == Some(mover) => {
            Some(format!("{}@", if piece == "knight" { "n" } else { &piece[..1] }))
        }
        (_, Some((_, own_name))) => (cell.owner == Some(mover)).then(|| own_name.into()),
        (_, None) => Some(cell.name.clone()),
    }
}
