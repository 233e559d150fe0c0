//! The handcrafted evaluation, in centipawns. Its weights are not tuned.

use std::ops::{Add, AddAssign, Mul, Sub};

use boardhouse_chess::action::Move;
use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{
    DARK_SQUARES, Set, Square, beside, file_set, has_several, per_square, rank_set, squares,
};
use multiversion::multiversion;

use super::sets::{below, count, only_if, whole_files};

/// What something is worth in the middlegame and in the endgame.
#[derive(Clone, Copy)]
struct Score(i32, i32);

const TEMPO: i32 = 10;
/// By role, apart from the king.
const MATERIAL: [Score; 5] =
    [Score(90, 110), Score(320, 300), Score(330, 320), Score(470, 540), Score(980, 980)];
const BISHOP_PAIR: Score = Score(25, 50);
const ROOK_WITHOUT_OWN_PAWN_ON_FILE: Score = Score(20, 8);
const DOUBLED_PAWN: Score = Score(-10, -22);
const ISOLATED_PAWN: Score = Score(-12, -12);
const PAWN_BEFORE_KING: Score = Score(12, 0);
/// By rank.
const PASSED_PAWN: [i32; 8] = [0, 5, 10, 20, 40, 70, 115, 0];
/// For each square that a piece attacks and no pawn denies it.
const KNIGHT_MOBILITY: Score = Score(4, 4);
const BISHOP_MOBILITY: Score = Score(4, 4);
const ROOK_MOBILITY: Score = Score(2, 4);
const QUEEN_MOBILITY: Score = Score(1, 2);
/// The [`phase`] of the start position.
pub const FULL_PHASE: i32 = 24;

/// By square and role.
static PLACEMENT: [[Score; 6]; 64] = per_square!(|square| placement(square));

/// The most valuable victim first, and for each the least valuable attacker.
pub fn mvv_lva(at: &Position, legal @ Move { from, to, .. }: Move) -> i32 {
    let mut gain = 0;
    if let Some(victim) = squares(at.victim(from, to)).next().and_then(|on| at.role_at(on)) {
        gain += MATERIAL[victim as usize].0;
    }
    if at.promotion(legal).is_some() {
        gain += MATERIAL[Role::Queen as usize].0 - MATERIAL[Role::Pawn as usize].0;
    }
    if gain == 0 { 0 } else { gain - at.role_at(from).map_or(0, |role| role as i32) }
}

/// Their pieces that are worth more than `least`.
#[inline]
pub fn worth_more(at: &Position, least: i32) -> Set {
    let sets = Role::ALL.into_iter().zip(MATERIAL);
    at.theirs & sets.fold(0, |all, (role, worth)| all | only_if(worth.0 > least, at.pieces(role)))
}

/// The score for the side to move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn evaluate(at: &Position) -> i32 {
    let turned = at.turned();
    let lead = tapered(our_score(at) - our_score(&turned), phase(at));
    let value = if lead >= 0 {
        with_mating_chances(at, lead)
    } else {
        -with_mating_chances(&turned, -lead)
    };
    value + TEMPO
}

/// The mover's lead in a given phase, for variants in which little material can still win.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn lead(at: &Position, phase: i32) -> i32 {
    tapered(our_score(at) - our_score(&at.turned()), phase)
}

#[inline(always)]
fn tapered(Score(middlegame, endgame): Score, phase: i32) -> i32 {
    (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
}

/// How far the game is from a pawn ending.
#[inline(always)]
pub fn phase(at: &Position) -> i32 {
    weight_of_pieces(at, at.occupied()).min(FULL_PHASE)
}

/// Counts 1 for a minor piece, 2 for a rook and 4 for a queen.
#[inline(always)]
fn weight_of_pieces(at: &Position, side: Set) -> i32 {
    count(side & (at.knights | at.diagonal_sliders))
        + 2 * count(side & at.straight_sliders)
        + count(side & at.pieces(Role::Queen))
}

/// Shrinks our `lead` where it is too small to mate, and adds mop-up terms where it is enough.
#[inline(always)]
fn with_mating_chances(at: &Position, lead: i32) -> i32 {
    let (our_pieces, their_pieces) =
        (weight_of_pieces(at, at.ours), weight_of_pieces(at, at.theirs));
    let only_knights = at.ours & (at.diagonal_sliders | at.straight_sliders) == 0;
    let too_little = our_pieces - their_pieces < 2 || only_knights && our_pieces == 2;
    if at.ours & at.pawns == 0 && too_little {
        return lead / 8;
    }
    if at.theirs & at.pawns == 0 && our_pieces - their_pieces >= 2 {
        // Mate needs their king at the edge and ours close by.
        let (ours, theirs) = (at.our_king, at.their_king);
        let apart = ours.file().abs_diff(theirs.file()) + ours.rank().abs_diff(theirs.rank());
        let bishops = at.pieces(Role::Bishop) & at.ours;
        let cornered = match (our_pieces, count(bishops), at.pawns) {
            // Bishop and knight mate only in a corner of the bishop's colour.
            (2, 1, 0) if bishops & DARK_SQUARES != 0 => {
                60 * (theirs.file() + theirs.rank()).abs_diff(7) as i32
            }
            (2, 1, 0) => 60 * theirs.file().abs_diff(theirs.rank()) as i32,
            _ => 0,
        };
        return lead + cornered + 15 * (6 - centrality(theirs)) + 10 * (14 - i32::from(apart));
    }
    lead
}

#[inline(always)]
fn our_score(at: &Position) -> Score {
    let (king, our_pawns) = (at.our_king, at.pawns & at.ours);
    let shelter = attacks::king(king) & !rank_set(king.rank());
    pawn_score(at)
        + piece_score(at)
        + PLACEMENT[king.index()][Role::King as usize]
        + PAWN_BEFORE_KING
            * (count(our_pawns & shelter) + count(our_pawns & (shelter | shelter << 8)))
}

#[inline(always)]
fn pawn_score(at: &Position) -> Score {
    let (ours, theirs) = (at.pawns & at.ours, at.pawns & at.theirs);
    let mut score = MATERIAL[Role::Pawn as usize] * count(ours)
        + DOUBLED_PAWN * count(ours & below(ours))
        + ISOLATED_PAWN * count(ours & !beside(whole_files(ours)));
    for pawn in squares(ours) {
        score += PLACEMENT[pawn.index()][Role::Pawn as usize];
    }
    for pawn in squares(ours & !below(at.pawns | beside(theirs))) {
        let (bonus, ahead) = (PASSED_PAWN[pawn.rank() as usize], Square::lowest(pawn.bit() << 8));
        let escort =
            i32::from(at.their_king.distance(ahead)) - i32::from(at.our_king.distance(ahead));
        score += Score(bonus / 2, bonus + bonus * escort / 8);
    }
    score
}

#[inline(always)]
fn piece_score(at: &Position) -> Score {
    let (occupied, our_pawns) = (at.occupied(), at.pawns & at.ours);
    let open = !at.ours & !attacks::pawns_down(at.pawns & at.theirs);
    let near_their_king = attacks::king(at.their_king);
    let (mut score, mut pressure) = (Score(0, 0), 0);
    // A macro, because a closure might not be inlined into the code for the detected CPU.
    macro_rules! add_pieces {
        ($role:expr, $mobility:expr, |$from:ident| $attacks:expr) => {
            for $from in squares(at.pieces($role) & at.ours) {
                let attacked = $attacks;
                score += MATERIAL[$role as usize]
                    + PLACEMENT[$from.index()][$role as usize]
                    + $mobility * count(attacked & open);
                pressure += count(attacked & near_their_king);
            }
        };
    }
    add_pieces!(Role::Knight, KNIGHT_MOBILITY, |from| attacks::knight(from));
    add_pieces!(Role::Bishop, BISHOP_MOBILITY, |from| attacks::diagonal(from, occupied));
    add_pieces!(Role::Rook, ROOK_MOBILITY, |from| attacks::straight(from, occupied));
    add_pieces!(Role::Queen, QUEEN_MOBILITY, |from| attacks::diagonal(from, occupied)
        | attacks::straight(from, occupied));

    let rooks = at.pieces(Role::Rook) & at.ours;
    score
        + ROOK_WITHOUT_OWN_PAWN_ON_FILE * count(rooks & !whole_files(our_pawns))
        + BISHOP_PAIR * i32::from(has_several(at.pieces(Role::Bishop) & at.ours))
        // The danger to a king grows faster than the number of attacks near it.
        + Score((3 * pressure * pressure).min(250), 0)
}

/// What each role gains by standing on `square`.
const fn placement(square: Square) -> [Score; 6] {
    const KING_BY_FILE: [i32; 8] = [15, 30, 20, -10, -5, -5, 30, 15];
    const PAWN_BY_FILE: [i32; 8] = [0, 0, 4, 11, 11, 3, 0, 0];
    const PAWN_BY_RANK: [i32; 8] = [0, 0, 1, 2, 3, 3, 3, 0];
    let (file, rank, centre) = (square.file() as usize, square.rank() as i32, centrality(square));
    let undeveloped = if rank == 0 { 12 } else { 0 };
    let seventh_rank = if rank == 6 { 18 } else { 0 };
    let central_file = if square.is_in(file_set(3) | file_set(4)) { 8 } else { 0 };
    [
        Score(PAWN_BY_FILE[file] * PAWN_BY_RANK[rank as usize], 3 * (rank - 1)),
        Score(8 * (centre - 4) - undeveloped, 7 * (centre - 4)),
        Score(3 * (centre - 4) - undeveloped, 3 * (centre - 4)),
        Score(seventh_rank + central_file, seventh_rank),
        Score(0, 5 * (centre - 3)),
        Score(KING_BY_FILE[file] - 25 * rank, 11 * (centre - 3)),
    ]
}

/// From 0 in the corners to 6 in the centre.
#[inline(always)]
const fn centrality(square: Square) -> i32 {
    const FROM_EDGE: [i32; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    FROM_EDGE[square.file() as usize] + FROM_EDGE[square.rank() as usize]
}

impl Add for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Score {
    #[inline(always)]
    fn add_assign(&mut self, other: Score) {
        *self = *self + other;
    }
}

impl Sub for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, other: Score) -> Score {
        Score(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn mul(self, times: i32) -> Score {
        Score(self.0 * times, self.1 * times)
    }
}
