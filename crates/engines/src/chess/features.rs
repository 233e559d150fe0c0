//! The handcrafted features of the network: mobility, threats, passed pawns and the like.
//!
//! A network could work these out from the pieces' squares, but only from far more games.

use boardhouse_chess::attacks;
use boardhouse_chess::position::{Position, Role};
use boardhouse_chess::square::{
    DARK_SQUARES, FILE_A, Set, Square, beside, flip, rank_set, squares,
};
use multiversion::multiversion;

use super::attack_map::{AttackMap, attack_map, ring};
use super::counts::Counts;
use super::sets::{above, below, count, from_rank, only_if, whole_files};

pub const WORDS: usize = 4;
pub type Handcrafted = [u64; WORDS];

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const FAR_HALF: Set = from_rank(4);
const WINGS: [Set; 2] = [FILE_A * 0b0000_0111, FILE_A * 0b1110_0000];

/// The features of the mover, and those of the other seat, which is the mover in `turned`.
#[inline(always)]
pub fn of_both(at: &Position, turned: &Position) -> [Handcrafted; 2] {
    let (ours, theirs) = (attack_map(at), attack_map(turned));
    [of_mover(at, &ours, &theirs), of_mover(turned, &theirs, &ours)]
}

// A copy for each seat would be too much code for the processor's cache.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
fn of_mover(at: &Position, attacked: &AttackMap, other: &AttackMap) -> Handcrafted {
    let (guarded, twice_guarded) = (flip(other.once), flip(other.twice));
    let side = Side { at, attacked, guarded, twice_guarded, pawn_guarded: flip(other.by_role[0]) };
    let mut words: [Counts; WORDS] = Default::default();
    side.pieces(&mut words[0]);
    side.pawns(&mut words[1]);
    side.own_king(&mut words[1]);
    side.passed_pawns(&mut words[2]);
    side.threats(&mut words[2]);
    side.checks(&mut words[3]);
    side.king_attack(&mut words[3]);
    words.map(Counts::word)
}

/// The side to move in a position, with what it and the other side attack.
struct Side<'a> {
    at: &'a Position,
    attacked: &'a AttackMap,
    /// By the other seat.
    guarded: Set,
    twice_guarded: Set,
    pawn_guarded: Set,
}

impl Side<'_> {
    #[inline(always)]
    fn pieces(&self, counts: &mut Counts) {
        let Side { at, attacked, .. } = self;
        let (pawns, their_pawns) = (at.pawns & at.ours, at.pawns & at.theirs);
        let [knights, bishops, rooks, queens] = PIECES.map(|role| at.pieces(role) & at.ours);
        counts.around(1, 2, count(knights));
        counts.around(1, 2, count(bishops));
        counts.around(1, 2, count(rooks));
        counts.up_to(2, queens);
        // Against what so many pieces usually have, in steps of two or four moves.
        let [_, knight_moves, bishop_moves, rook_moves, queen_moves] = attacked.mobility;
        counts.around(2, 5, (knight_moves - 5 * count(knights) + 5) >> 1);
        counts.around(3, 7, (bishop_moves - 6 * count(bishops) + 7) >> 1);
        counts.around(4, 8, (rook_moves - 7 * count(rooks) + 9) >> 1);
        counts.around(2, 5, (queen_moves - 12 * count(queens) + 10) >> 2);
        for pieces in [knights, bishops, rooks, queens] {
            counts.any(pieces & attacked.immobile);
        }
        counts.up_to(2, rooks & !whole_files(pawns));
        counts.up_to(2, rooks & !whole_files(at.pawns));

        let [by_pawns, by_knights, ..] = attacked.by_role;
        let outposts = by_pawns & !beside(below(their_pawns)) & from_rank(3);
        counts.any(knights & outposts);
        counts.any(bishops & outposts);
        counts.any(by_knights & outposts & !at.ours);
        counts.up_to(2, (knights | bishops) & at.pawns >> 8);

        let colour_of_lone_bishop = match (bishops & DARK_SQUARES, bishops & !DARK_SQUARES) {
            (1.., 0) => DARK_SQUARES,
            (0, 1..) => !DARK_SQUARES,
            _ => 0,
        };
        let is_unopposed = at.pieces(Role::Bishop) & at.theirs & colour_of_lone_bishop == 0;
        counts.up_to(5, pawns & colour_of_lone_bishop);
        counts.up_to(3, pawns & colour_of_lone_bishop & their_pawns >> 8);
        counts.any(only_if(is_unopposed, colour_of_lone_bishop));
        counts.around(1, 7, count(attacked.once & FAR_HALF & !self.guarded) / 2);
    }

    #[inline(always)]
    fn pawns(&self, counts: &mut Counts) {
        let (ours, theirs) = (self.at.pawns & self.at.ours, self.at.pawns & self.at.theirs);
        let (supported, abreast) = (ours & attacks::pawns_up(ours), ours & beside(ours));
        let (doubled, isolated) = (ours & below(ours), ours & !beside(whole_files(ours)));
        let rearmost = ours & !beside(ours | above(ours));
        let backward = rearmost & !isolated & (self.pawn_guarded | theirs) >> 8;
        counts.around(5, 8, count(ours));
        counts.up_to(3, doubled);
        counts.up_to(4, isolated);
        counts.up_to(2, backward);
        counts.up_to(3, (isolated | backward) & !below(theirs));
        counts.around(1, 4, count(supported));
        counts.around(1, 3, count(abreast) / 2);
        counts.around(1, 5, count(ours & theirs >> 8));
        for rank in 3..=6 {
            counts.up_to(2, (supported | abreast) & rank_set(rank));
        }
        counts.any(only_if(ours & WINGS[0] != 0, ours & WINGS[1]));
    }

    /// Its shelter, the pawns that storm it, those that it may win, and its room.
    #[inline(always)]
    fn own_king(&self, counts: &mut Counts) {
        let (ours, theirs) = (self.at.pawns & self.at.ours, self.at.pawns & self.at.theirs);
        let king = self.at.our_king;
        let row = ring(king) & rank_set(king.rank());
        counts.around(2, 3, count(ours & (row | row << 8)));
        counts.around(2, 3, count(ours & (row | row << 8 | row << 16)));
        counts.up_to(3, row & !whole_files(ours & from_rank(king.rank())));
        counts.up_to(2, row & !whole_files(theirs));
        counts.any(king.bit() & !whole_files(ours));
        counts.up_to(2, theirs & (row << 8 | row << 16));
        counts.up_to(2, theirs & (row << 24 | row << 32) & !(ours << 8));
        let near = attacks::king(king) | king.bit();
        let wide = near | beside(near);
        counts.up_to(3, theirs & (wide | wide << 8 | wide >> 8) & !self.pawn_guarded);
        counts.around(2, 4, count(near & !self.guarded) / 2);
    }

    #[inline(always)]
    fn passed_pawns(&self, counts: &mut Counts) {
        let at = self.at;
        let (ours, theirs) = (at.pawns & at.ours, at.pawns & at.theirs);
        let passed = ours & !below(at.pawns | beside(theirs));
        let connected = attacks::pawns_up(ours) | beside(ours);
        let candidates = ours & !passed & !below(at.pawns) & connected;
        let foremost = |pawns: Set| Square::from_index((pawns | 1).ilog2() as usize);
        let (leader, top_rank) = (foremost(passed), |pawns| i32::from(foremost(pawns).rank()));
        counts.around(0, 6, top_rank(passed));
        counts.around(0, 5, top_rank(passed & !leader.bit()));
        counts.around(0, 4, top_rank(passed & self.open_to_pawns() >> 8) - 2);
        counts.around(0, 4, top_rank(passed & !below(at.theirs | self.guarded)) - 2);
        counts.around(0, 4, top_rank(passed & connected) - 2);
        counts.around(0, 2, top_rank(candidates) - 2);

        let (stop, is_far) = (Square::from_index((leader.index() + 8) % 64), leader.rank() >= 3);
        for king in [at.our_king, at.their_king] {
            counts.around(2, 5, if is_far { i32::from(king.distance(stop)) - 1 } else { 2 });
        }
        let chase = at.their_king.distance(Square::new(leader.file(), 7));
        let is_race = passed != 0 && at.theirs & !at.pawns == at.their_king.bit();
        counts.around(0, 2, if is_race { i32::from(chase + leader.rank()) - 7 } else { 0 });
    }

    #[inline(always)]
    fn threats(&self, counts: &mut Counts) {
        let Side { at, attacked, .. } = self;
        let [by_pawns, by_knights, by_bishops, by_rooks, _] = attacked.by_role;
        let by_minors = by_knights | by_bishops;
        let (pawns, pieces) = (at.theirs & at.pawns, at.theirs & !at.pawns & !at.their_king.bit());
        let hanging = attacked.once & !self.guarded;
        let weak = attacked.once & !self.pawn_guarded & (attacked.twice | !self.twice_guarded);
        let advanced = (at.pawns & at.ours) << 8 & self.open_to_pawns() & !self.pawn_guarded;
        counts.up_to(2, pieces & by_pawns);
        counts.up_to(2, pieces & at.straight_sliders & by_minors);
        counts.up_to(2, pieces & !at.straight_sliders & by_minors);
        counts.any(pieces & at.pieces(Role::Queen) & (by_minors | by_rooks | by_pawns));
        counts.up_to(2, pieces & hanging);
        counts.up_to(2, pieces & weak);
        counts.up_to(2, pawns & hanging);
        counts.up_to(3, pawns & weak);
        counts.up_to(2, pawns & weak & attacked.twice & !self.twice_guarded);
        counts.up_to(2, pieces & attacks::pawns_up(advanced));
        counts.up_to(2, pieces & !self.guarded);
    }

    #[inline(always)]
    fn checks(&self, counts: &mut Counts) {
        let Side { at, attacked, .. } = self;
        let safe = !self.guarded | self.barely_guarded() & attacked.twice;
        let diagonal = attacks::diagonal(at.their_king, at.occupied());
        let straight = attacks::straight(at.their_king, at.occupied());
        let [_, by_knights, by_bishops, by_rooks, by_queens] = attacked.by_role;
        for checks in [
            by_knights & attacks::knight(at.their_king),
            by_bishops & diagonal,
            by_rooks & straight,
            by_queens & (diagonal | straight),
        ] {
            counts.up_to(2, checks & !at.ours & safe);
            counts.any(checks & !at.ours & !safe);
        }
    }

    /// What else attacks the other king, and what defends it.
    #[inline(always)]
    fn king_attack(&self, counts: &mut Counts) {
        let Side { at, attacked, .. } = self;
        let (king, queens) = (at.their_king, at.pieces(Role::Queen) & at.ours);
        let (ring, has_queen) = (ring(king), queens != 0);
        counts.up_to(4, only_if(has_queen, attacked.king_attackers));
        counts.up_to(3, only_if(!has_queen, attacked.king_attackers));
        counts.any(attacked.king_attackers & queens);
        counts.around(0, 8, (attacked.pressure + 1) / 2);
        counts.up_to(5, only_if(has_queen, ring & self.barely_guarded()));
        counts.up_to(3, ring & attacked.twice);
        counts.up_to(2, ring & attacked.by_role[Role::Pawn as usize]);
        let flank = whole_files(ring) & from_rank(3);
        counts.around(2, 6, count(flank & attacked.once) / 2);
        counts.around(1, 3, count(at.theirs & !at.pawns & flank & FAR_HALF) - 1);
        counts.around(2, 4, count(ring & self.twice_guarded) / 2);
        counts.up_to(2, at.their_castling.into());

        let snipers = attacks::diagonal_lines(king) & at.diagonal_sliders
            | attacks::straight_lines(king) & at.straight_sliders;
        let mut blockers = 0;
        for sniper in squares(snipers & at.ours) {
            let between = attacks::between(king, sniper) & at.occupied();
            blockers |= only_if(between.is_power_of_two(), between);
        }
        let (pinned, discoverers) = (blockers & at.theirs, blockers & at.ours);
        counts.any(pinned & at.pawns);
        counts.up_to(2, pinned & !at.pawns);
        counts.any(discoverers & !at.pawns);
        counts.any(pinned & !at.pawns & attacked.twice);
        let distance = if has_queen { Square::lowest(queens).distance(king) } else { 7 };
        counts.around(0, 4, 6 - i32::from(distance));
    }

    /// The empty squares on which a pawn would not simply be taken.
    #[inline(always)]
    fn open_to_pawns(&self) -> Set {
        !self.at.occupied() & (!self.guarded | self.attacked.once)
    }

    /// The squares that we attack, and that at most their king guards.
    #[inline(always)]
    fn barely_guarded(&self) -> Set {
        self.attacked.once
            & !self.twice_guarded
            & (!self.guarded | attacks::king(self.at.their_king))
    }
}
