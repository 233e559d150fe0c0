//! The yardstick: a bitboard generator that knows English draughts and nothing else.

use boardhouse_core::{
    Action, List, Outcome, Progress, Reason, Rules, Seat, Stepping, Turn, hash_words,
};

const NOT_A_FILE: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H_FILE: u64 = 0x7f7f_7f7f_7f7f_7f7f;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;
/// For each direction, the squares with a neighbour that way, and the rotation that reaches it.
const WAYS: [(u64, u32); 4] =
    [(NOT_A_FILE >> 8, 7), (NOT_H_FILE >> 8, 9), (NOT_H_FILE << 8, 57), (NOT_A_FILE << 8, 55)];
/// An action is its origin, plus 64 times its direction, plus this if it jumps.
const JUMP: Action = 256;

#[derive(Clone, Debug)]
pub struct EnglishOnly;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    own: u64,
    enemy: u64,
    kings: u64,
    /// The piece in mid-capture, or else all squares.
    movable: u64,
    seat: Seat,
    king_moves: u8,
}

fn behind(squares: u64, way: usize) -> u64 {
    squares.rotate_right(WAYS[way].1) & WAYS[way].0
}

impl Position {
    /// By direction, the pieces that can step or jump.
    fn movers(&self, jump: bool) -> [u64; 4] {
        std::array::from_fn(|way| {
            let is_forward = (way < 2) == (self.seat == Seat::Zero);
            let next_to_empty = behind(!(self.own | self.enemy), way);
            let open = if jump { behind(self.enemy & next_to_empty, way) } else { next_to_empty };
            open & self.own & self.movable & if is_forward { !0 } else { self.kings }
        })
    }

    fn can_jump(&self) -> bool {
        self.movers(true).iter().fold(0, |all, pieces| all | pieces) != 0
    }
}

impl Rules for EnglishOnly {}

impl Stepping for EnglishOnly {
    type Position = Position;

    fn start(&self, _entropy: u64) -> Position {
        let (own, seat) = (0x0055_aa55_u64, Seat::Zero);
        Position { own, enemy: own.reverse_bits(), kings: 0, movable: !0, seat, king_moves: 0 }
    }

    fn num_actions(&self) -> usize {
        2 * usize::from(JUMP)
    }

    fn expand(&self, at: &Position, out: &mut List<Action>) -> Turn {
        out.clear();
        let (kind, movers) =
            if at.can_jump() { (JUMP, at.movers(true)) } else { (0, at.movers(false)) };
        for (way, mut pieces) in (0..).zip(movers) {
            while pieces != 0 {
                out.push(kind + 64 * way + pieces.trailing_zeros() as Action);
                pieces &= pieces - 1;
            }
        }
        if out.is_empty() {
            return Turn::Over(Outcome::win(at.seat.other(), Reason::NoMoves));
        }
        Turn::Seat(at.seat)
    }

    fn apply(&self, at: &mut Position, action: Action) -> Progress {
        let (from, rotation) = (1_u64 << (action % 64), WAYS[usize::from(action / 64 % 4)].1);
        let (mut to, jumps) = (from.rotate_left(rotation), action >= JUMP);
        if jumps {
            at.enemy ^= to;
            at.kings &= !to;
            to = to.rotate_left(rotation);
        }
        let is_king = at.kings & from != 0;
        at.own ^= from | to;
        at.kings ^= if is_king { from | to } else { 0 };
        at.movable = to;
        if jumps && at.can_jump() {
            return Progress::MidMove;
        }
        let is_reversible = is_king && !jumps;
        *at = Position {
            own: at.enemy,
            enemy: at.own,
            kings: at.kings | to & END_ROWS,
            movable: !0,
            seat: at.seat.other(),
            king_moves: if is_reversible { at.king_moves + 1 } else { 0 },
        };
        if is_reversible { Progress::Reversible } else { Progress::Irreversible }
    }

    /// The benchmark observes nothing.
    fn observe(&self, _at: &Position, _seat: Seat, _occurrences: u8, _out: &mut [u8]) {}

    fn repetition_key(&self, at: &Position) -> Option<u64> {
        Some(hash_words([at.own, at.enemy, at.kings]) ^ at.seat.index() as u64)
    }

    fn adjudicate(&self, at: &Position, occurrences: u8) -> Option<Outcome> {
        let repetition = (occurrences >= 3).then_some(Reason::Repetition);
        repetition.or((at.king_moves >= 80).then_some(Reason::NoProgress)).map(Outcome::draw)
    }
}
