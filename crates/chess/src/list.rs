//! The two things that are made of generated moves: a list of actions, and a count.

use core::mem::MaybeUninit;

use boardhouse_core::Action;

use crate::action::{Move, UNDERPROMOTIONS, actions_from};
use crate::generate::{PawnStep, Sink, Threats, generate, generate_within};
use crate::position::Position;
use crate::square::{Set, Square, per_square, squares};

/// No position has more moves, however unreachable. Up to 25 pieces have at most 27 moves each.
/// More pieces leave at most 38 targets, each reached along 8 lines and by 8 leaps, and
/// underpromotions and castling add at most 68.
const MOST_MOVES: usize = 676;
/// The most actions that are written at once.
const BURST: usize = 8;

/// By [`PawnStep`] and target.
static PAWN_ACTIONS: [[Action; 64]; 4] = [
    per_square!(|to| pawn_action(to, (0, -1))),
    per_square!(|to| pawn_action(to, (0, -2))),
    per_square!(|to| pawn_action(to, (1, -1))),
    per_square!(|to| pawn_action(to, (-1, -1))),
];

const fn pawn_action(to: Square, way_back: (i8, i8)) -> Action {
    match to.offset(way_back) {
        Some(from) => actions_from(from)[to.index()],
        None => 0,
    }
}

/// Room on the stack for the legal actions of any position. Filling it with zeros would take a GPU
/// longer than listing the actions does.
pub struct ActionList([MaybeUninit<Action>; MOST_MOVES + BURST]);

impl ActionList {
    #[inline(always)]
    #[expect(clippy::new_without_default, reason = "it is only room")]
    pub fn new() -> ActionList {
        ActionList([MaybeUninit::uninit(); _])
    }

    /// Lists the legal actions.
    #[inline(always)]
    pub fn fill(&mut self, at: &Position, chess960: bool) -> &[Action] {
        let mut writer = Writer { list: self, len: 0 };
        generate(at, chess960, &mut writer);
        writer.written()
    }

    /// Lists what [`generate_within`] gives.
    #[inline(always)]
    pub fn fill_within(&mut self, at: &Position, threats: &Threats, allowed: Set) -> &[Action] {
        let mut writer = Writer { list: self, len: 0 };
        generate_within(at, threats, allowed, &mut writer);
        writer.written()
    }
}

struct Writer<'a> {
    list: &'a mut ActionList,
    len: usize,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    #[expect(unsafe_code, reason = "the room is not initialised")]
    fn written(self) -> &'a [Action] {
        // SAFETY: the writer has written every action that it has counted.
        unsafe { self.list.0[..self.len].assume_init_ref() }
    }

    /// Writes `N` actions at a time, wanted or not, and keeps the wanted ones. A loop that stopped
    /// at the last target would be mispredicted for nearly every piece.
    #[inline(always)]
    fn append<const N: usize>(&mut self, actions: &[Action; 64], mut targets: Set) {
        let mut next = self.len;
        self.len += targets.count_ones() as usize;
        loop {
            for slot in &mut self.list.0[next..][..N] {
                slot.write(actions[Square::lowest(targets).index()]);
                targets &= targets.wrapping_sub(1);
            }
            if targets == 0 {
                return;
            }
            next += N;
        }
    }
}

impl Sink for Writer<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Set) {
        self.append::<BURST>(actions_from(from), targets);
    }

    #[inline(always)]
    fn pawns(&mut self, step: PawnStep, targets: Set) {
        let actions = &PAWN_ACTIONS[step as usize];
        match step {
            PawnStep::Single => self.append::<BURST>(actions, targets),
            PawnStep::Double => self.append::<4>(actions, targets),
            PawnStep::CaptureLeft | PawnStep::CaptureRight => self.append::<2>(actions, targets),
        }
    }

    #[inline(always)]
    fn underpromotions(&mut self, step: PawnStep, targets: Set) {
        for to in squares(targets) {
            let queening = Move::of(PAWN_ACTIONS[step as usize][to.index()]);
            for promotion in UNDERPROMOTIONS {
                self.list.0[self.len].write(Move { promotion, ..queening }.action());
                self.len += 1;
            }
        }
    }
}

/// The number of legal moves.
#[inline(always)]
pub fn count(at: &Position, chess960: bool) -> u64 {
    let mut counter = Counter(0);
    generate(at, chess960, &mut counter);
    counter.0.into()
}

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _from: Square, targets: Set) {
        self.0 += targets.count_ones();
    }

    #[inline(always)]
    fn pawns(&mut self, _step: PawnStep, targets: Set) {
        self.0 += targets.count_ones();
    }

    #[inline(always)]
    fn underpromotions(&mut self, _step: PawnStep, targets: Set) {
        self.0 += UNDERPROMOTIONS.len() as u32 * targets.count_ones();
    }
}
