//! Names the rule that an illegal move breaks.

use boardhouse_core::{BrokenRule, List, Progress};
use rustc_hash::FxHashSet;

use super::read_move::{Matched, Written};
use crate::geometry::{Square, bit, each, has_several, hops_along};
use crate::lookahead::Lookahead;
use crate::position::Stage;
use crate::priority::{Criterion, Priority, Weights, deciding};
use crate::rule_set::King;
use crate::{Draughts, Position};

macro_rules! rules {
    ($($constant:ident = $name:literal: $explanation:literal,)*) => {
        $(const $constant: BrokenRule = BrokenRule::new($name, $explanation);)*
    };
}

rules! {
    NO_PIECE = "no_piece_there": "there is no piece on the first square",
    OPPONENTS_PIECE = "opponents_piece": "the piece belongs to the opponent",
    OCCUPIED = "square_is_occupied": "a piece can only land on an empty square",
    OFF_LINE = "not_along_a_line": "pieces do not move or capture along that line",
    MEN_MOVE_FORWARD = "men_cannot_move_backward": "a man cannot move backward",
    MEN_CAPTURE_FORWARD = "men_cannot_capture_backward": "a man cannot capture backward",
    MEN_STEP = "men_move_one_square": "a man moves one square, or jumps a piece next to it",
    KINGS_STEP = "kings_move_one_square": "a king moves one square, or jumps a piece next to it",
    OWN_PIECE = "cannot_jump_own_piece": "a piece cannot jump one of its own side",
    TWO_PIECES = "cannot_jump_two_pieces": "each jump takes one piece and needs a free square behind it",
    JUMPED_ONCE = "cannot_jump_twice": "a capture cannot cross a piece that it has jumped",
    NO_REVERSAL = "cannot_turn_back": "a capture cannot turn straight back",
    KING_IS_SAFE = "men_cannot_capture_kings": "a man cannot capture a king",
    NOTHING_TO_CAPTURE = "nothing_to_capture": "there is no piece to jump on the way",
    LAND_ADJACENT = "king_must_land_adjacent": "a king lands right behind the piece that it jumps",
    LAND_TO_GO_ON = "king_must_land_to_go_on": "a king must land where it can capture again",
    COMPULSORY = "capture_is_compulsory": "capture is compulsory",
    UNFINISHED = "capture_must_be_finished": "a piece must go on capturing as long as it can",
    MOST_PIECES = "must_capture_most_pieces": "the capture of the most pieces must be chosen",
    MOST_VALUE = "must_capture_most_value": "the capture of the greatest value must be chosen",
    WITH_KING = "must_capture_with_king": "a king's capture comes before a man's",
    MOST_KINGS = "must_capture_most_kings": "of equal captures, the one of the most kings must be chosen",
    KINGS_FIRST = "must_capture_kings_first": "of equal captures, the one that takes kings earliest must be chosen",
    KING_RUN = "king_moved_too_often": "one king may make only three moves in a row without capturing while its side has men",
    HUFF_IS_DUE = "huff_is_due": "a capture was passed up, so a piece must be huffed",
    NO_HUFF = "no_huff_is_due": "a piece is huffed only when a capture is passed up, in a variant that allows that",
    WRONG_HUFF = "wrong_piece_huffed": "only a piece that could have captured is huffed, from where it now stands",
    NO_SUCH_CAPTURE = "no_such_capture": "no legal capture passes these squares",
}

/// The search for the capture that a text meant gives up after this many positions.
const MOST_POSITIONS: usize = 20_000;

/// A sequence of jumps that fits the text, with all rules of choice set aside.
struct Attempt {
    /// For each jump, whether it takes a king.
    kings_taken: Vec<bool>,
    is_finished: bool,
}

impl Draughts {
    /// Why no legal move fits.
    pub(super) fn broken_rule(&self, at: &Position, written: &Written) -> BrokenRule {
        if let Some(rule) = self.broken_huff_rule(at, written) {
            return rule;
        }
        let from = written.squares[0];
        if matches!(at.stage, Stage::Capturing(square) if square != from) {
            return UNFINISHED;
        }
        if at.own() & bit(from) == 0 {
            return if at.enemy() & bit(from) == 0 { NO_PIECE } else { OPPONENTS_PIECE };
        }
        match self.attempt(at, from, written, Matched::default(), &mut FxHashSet::default()) {
            Some(attempt) => self.broken_choice_rule(at, from, &attempt),
            None => self.broken_movement_rule(at, written),
        }
    }

    fn broken_huff_rule(&self, at: &Position, written: &Written) -> Option<BrokenRule> {
        if written.squares.is_empty() {
            let is_due = self.rules.huffing && at.stage != Stage::Start;
            return Some(if is_due { WRONG_HUFF } else { NO_HUFF });
        }
        if at.stage == Stage::Huffing {
            return Some(HUFF_IS_DUE);
        }
        written.huffed?;
        let without_huff = Written { squares: written.squares.clone(), huffed: None, ..*written };
        let last_action = self.closest_moves(at, &without_huff).pop()?.pop()?;
        Some(if usize::from(last_action) < self.geometry.num_hops { NO_HUFF } else { WRONG_HUFF })
    }

    /// Looks for jumps from `from` that fit the text, and prefers those that cannot go on.
    fn attempt(
        &self,
        at: &Position,
        from: Square,
        written: &Written,
        so_far: Matched,
        seen: &mut FxHashSet<(Position, Matched)>,
    ) -> Option<Attempt> {
        let (side, mut jumps, mut found) = (self.side(at), Vec::new(), None);
        self.each_jump(side, &self.jumper(at, from), |victim, landings| {
            jumps.extend(each(landings).map(|to| (victim & at.kings != 0, to)));
        });
        for (takes_king, to) in jumps {
            let (action, mut next) = (side.hop(from, to), *at);
            let matched = written.follow(so_far, side.act(action))?;
            let is_finished = self.play(&mut next, action) != Progress::MidMove;
            let rest = if written.is_traced_by(matched) {
                Some(Attempt { kings_taken: Vec::new(), is_finished })
            } else if !is_finished && seen.len() < MOST_POSITIONS && seen.insert((next, matched)) {
                self.attempt(&next, to, written, matched, seen)
            } else {
                None
            };
            if let Some(mut attempt) = rest {
                attempt.kings_taken.insert(0, takes_king);
                if attempt.is_finished {
                    return Some(attempt);
                }
                found = Some(attempt);
            }
        }
        found
    }

    fn broken_choice_rule(&self, at: &Position, from: Square, attempt: &Attempt) -> BrokenRule {
        if !attempt.is_finished && !self.rules.huffing {
            return UNFINISHED;
        }
        if self.rules.priority == Priority::Free {
            return LAND_TO_GO_ON;
        }
        let weights = Weights::of(self.rules.priority);
        let jumps = attempt.kings_taken.iter().rev();
        let rank = weights.piece(at.kings & bit(from) != 0)
            + jumps.fold(0, |rest, &takes_king| weights.jump(takes_king, rest));
        let (mut actions, mut lookahead) = (List::new(), Lookahead::new(self));
        self.list_actions(at, &mut actions);
        let best = actions.iter().map(|&action| lookahead.rank(at, action)).max().unwrap_or(rank);
        match deciding(self.rules.priority, rank, best) {
            Some(Criterion::MostPieces) => MOST_PIECES,
            Some(Criterion::MostValue) => MOST_VALUE,
            Some(Criterion::WithKing) => WITH_KING,
            Some(Criterion::MostKings) => MOST_KINGS,
            Some(Criterion::KingsEarliest) => KINGS_FIRST,
            None => LAND_TO_GO_ON,
        }
    }

    /// Takes the squares as a full path, and blames its first impossible hop.
    fn broken_movement_rule(&self, at: &Position, written: &Written) -> BrokenRule {
        let is_capture = written.captures || written.squares.len() > 2;
        let (side, mut now) = (self.side(at), *at);
        for &[from, to] in written.squares.array_windows() {
            if let Some(rule) = self.broken_hop_rule(&now, from, to, is_capture) {
                // From a piece that can capture, two distant squares are a short form.
                let may_be_short = is_capture && [OFF_LINE, NOTHING_TO_CAPTURE].contains(&rule);
                let can_capture = self.capturers(at) & bit(written.squares[0]) != 0;
                return if may_be_short && can_capture { NO_SUCH_CAPTURE } else { rule };
            }
            let victim = self.victim_of(&now, side.hop(from, to));
            if victim == 0 {
                return match at.stage {
                    Stage::Start if self.capturers(at) != 0 && !self.rules.huffing => COMPULSORY,
                    Stage::Start => KING_RUN,
                    _ => UNFINISHED,
                };
            }
            now.put_down(from, &self.land(side, &self.jumper(&now, from), victim, to));
        }
        NO_SUCH_CAPTURE
    }

    fn broken_hop_rule(
        &self,
        at: &Position,
        from: Square,
        to: Square,
        must_jump: bool,
    ) -> Option<BrokenRule> {
        let side = self.side(at);
        let mut ways = side.directions[..self.rules.king_captures()].iter().enumerate();
        let Some((way, hop)) = ways.find_map(|(index, &way)| {
            Some((index, hops_along(way, from).find(|hop| hop.to == to)?))
        }) else {
            return Some(OFF_LINE);
        };
        let (is_king, victims) = (at.kings & bit(from) != 0, hop.between & at.enemy());
        let (jumps, beyond_victim) = (victims != 0, side.directions[way].ahead(victims));
        let is_long = hop.between != victims;
        let checks = [
            (
                at.marked & (hop.between | bit(to)) != 0 && self.rules.removed_in_passing,
                NO_REVERSAL,
            ),
            (at.empty() & bit(to) == 0, OCCUPIED),
            (hop.between & at.marked != 0, JUMPED_ONCE),
            (hop.between & at.own() != 0, OWN_PIECE),
            (has_several(victims), TWO_PIECES),
            (!jumps && must_jump, NOTHING_TO_CAPTURE),
            (!jumps && way >= 4, OFF_LINE),
            (!is_king && !jumps && way >= self.rules.man_steps(), MEN_MOVE_FORWARD),
            (
                !is_king && !self.ways_of_men(side).contains(&side.directions[way]),
                MEN_CAPTURE_FORWARD,
            ),
            (!is_king && is_long, MEN_STEP),
            (!is_king && victims & at.kings != 0 && !self.rules.men_capture_kings, KING_IS_SAFE),
            (is_long && !self.rules.kings_fly(), KINGS_STEP),
            (jumps && beyond_victim != bit(to) && self.rules.king != King::Flying, LAND_ADJACENT),
        ];
        checks.into_iter().find_map(|(is_broken, rule)| is_broken.then_some(rule))
    }
}
