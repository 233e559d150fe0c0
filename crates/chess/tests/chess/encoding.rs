//! Action numbers and planes.

use boardhouse_core::{Observe, Seat, Stepping};

use crate::support::{Asking, START, chess, chess960, claiming, marked};

/// `INIT_LEGAL_ACTION_MASK` in Pgx 2.6's `_src/games/chess.py`.
const PGX_OPENING: [u16; 20] = [
    89, 90, 652, 656, 673, 674, 1257, 1258, 1841, 1842, 2425, 2426, 3009, 3010, 3572, 3576, 3593,
    3594, 4177, 4178,
];

#[test]
fn the_opening_actions_are_pgxs_for_both_seats() {
    assert_eq!(chess(START).rules().num_actions(), 4672);
    assert_eq!(chess(START).legal_actions(), PGX_OPENING);
    assert_eq!(chess(START).after("e4").legal_actions(), PGX_OPENING);
    assert_eq!(chess(START).text_to_action("e2e4"), Ok(2426));
    assert_eq!(chess(START).after("e4").text_to_action("g8f6"), Ok(3572));
}

/// The kinds of move are from the diagram in the same file.
#[test]
fn each_direction_and_promotion_has_pgxs_kind_of_move() {
    let game = chess("2n1n3/1k1P4/8/8/3Q4/8/8/4K2R w K - 0 1");
    let (d4, d7, e1) = (27, 30, 32);
    for (uci, square, kind) in [
        ("d4d1", d4, 13),
        ("d4d6", d4, 17),
        ("d4a4", d4, 27),
        ("d4h4", d4, 33),
        ("d4a1", d4, 41),
        ("d4h8", d4, 47),
        ("d4c5", d4, 57),
        ("d4g1", d4, 60),
        ("d7d8q", d7, 16),
        ("d7d8r", d7, 0),
        ("d7e8b", d7, 4),
        ("d7c8n", d7, 8),
        ("e1g1", e1, 31),
    ] {
        assert_eq!(game.text_to_action(uci), Ok(73 * square + kind), "{uci}");
    }
}

#[test]
fn chess960_castling_is_the_kings_slide_onto_its_rook() {
    let game = chess960("4k3/8/8/8/8/8/8/1R2K2R w KQ - 0 1");
    assert_eq!(game.text_to_action("O-O"), Ok(73 * 32 + 32));
    assert_eq!(game.text_to_action("O-O-O"), Ok(73 * 32 + 27));
}

#[test]
fn the_castling_plane_marks_the_rooks_that_may_castle() {
    let game = chess960("rr2k2r/8/8/8/8/8/8/R3K1RR w Gbh - 0 1");
    assert_eq!(game.rules().observation_shape(), [18, 8, 8]);
    assert_eq!(marked(&game.planes(Seat::Zero)[12]), [(0, 6), (7, 1), (7, 7)]);
    assert_eq!(marked(&game.planes(Seat::One)[12]), [(0, 1), (0, 7), (7, 6)]);
}

#[test]
fn the_last_planes_hold_the_turn_the_colour_the_repetitions_and_the_clock() {
    let game = claiming(START).after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3");
    assert_eq!(game.planes(Seat::Zero)[14..], [0, 0, 2, 9].map(|number| [number; 64]));
    assert_eq!(game.planes(Seat::One)[14..], [1, 1, 2, 9].map(|number| [number; 64]));
    assert_eq!(chess("4k3/8/8/8/8/8/P7/4K3 w - - 999 1").planes(Seat::Zero)[17], [150; 64]);
}
