//! Actions and planes are as the manual describes them.

use boardhouse_core::{Notation, Observe, Random, Seat, Stepping};

use crate::table::{Table, rule_sets, rules, table};

fn planes(game: &Table, seat: Seat) -> Vec<Vec<u8>> {
    let (rules, state) = (game.0.rules(), game.0.state());
    let mut out = vec![0; rules.observation_high().len()];
    rules.observe(state.position(), seat, state.occurrences(), &mut out);
    out.chunks(rules.observation_shape()[1].pow(2)).map(<[u8]>::to_vec).collect()
}

/// The entries of a plane that are not zero, with their values.
fn marks(plane: &[u8]) -> Vec<(usize, u8)> {
    plane.iter().copied().enumerate().filter(|&(_, value)| value > 0).collect()
}

#[test]
fn each_variant_has_its_documented_sizes() {
    for (variant, actions, shape) in [
        ("playtive", 312, [10, 8, 8]),
        ("playtive missed_capture=illegal", 280, [9, 8, 8]),
        ("english", 170, [9, 8, 8]),
        ("italian", 170, [9, 8, 8]),
        ("pool", 280, [9, 8, 8]),
        ("spanish", 280, [9, 8, 8]),
        ("czech", 280, [9, 8, 8]),
        ("russian", 280, [12, 8, 8]),
        ("brazilian", 280, [12, 8, 8]),
        ("international", 570, [10, 10, 10]),
        ("frisian", 970, [10, 10, 10]),
        ("turkish", 896, [9, 8, 8]),
    ] {
        let rules = rules(variant);
        assert_eq!((rules.num_actions(), rules.observation_shape()), (actions, shape.to_vec()));
    }
}

#[test]
fn hops_and_pieces_are_numbered_as_each_seat_sees_the_board() {
    for variant in rule_sets(30) {
        let (mut game, mut random) = (table(&variant, "start"), Random::new(1));
        let rules = rules(&variant);
        let size = rules.observation_shape()[1];
        let entry = |seat, column, row| {
            let entry = usize::from(row) * size + usize::from(column);
            if seat == Seat::Zero { entry } else { size * size - 1 - entry }
        };
        let cells = rules.board(&rules.start(0)).cells;
        let mut squares: Vec<_> =
            cells.iter().map(|c| entry(Seat::Zero, c.column, c.row)).collect();
        squares.sort_unstable();
        let is_hop = |&(from, to): &(usize, usize)| {
            let (rows, columns) =
                ((from / size).abs_diff(to / size), (from % size).abs_diff(to % size));
            let (is_diagonal, is_straight) = (rows == columns, rows == 0 || columns == 0);
            let reach = if rules.rules.kings_fly() { size } else { 2 };
            match variant.split(' ').next().unwrap() {
                _ if from == to => false,
                // Along a row or a column, every second square is played on.
                "frisian" | "frysk" if is_straight => rows + columns <= 2 * reach,
                "turkish" => is_straight && rows + columns <= reach,
                _ => is_diagonal && rows <= reach,
            }
        };
        let pairs = squares.iter().flat_map(|&from| squares.iter().map(move |&to| (from, to)));
        let actions: Vec<_> =
            pairs.filter(is_hop).chain(squares.iter().map(|&at| (at, at))).collect();

        while let Some(mover) = game.0.seat() {
            let (at, legal) = (game.0.state().position(), game.0.legal_actions());
            let board = rules.board(at);
            let named =
                |name: &str| board.cell(name).map(|c| entry(mover, c.column, c.row)).unwrap();
            for &action in &legal {
                let path = rules.path(at, &[action]);
                let hop = path.hops.first().map(|hop| (named(&hop.from), named(&hop.to)));
                let huff = || (named(&path.captures[0]), named(&path.captures[0]));
                assert_eq!(actions[usize::from(action)], hop.unwrap_or_else(huff), "{variant}");
            }
            for seat in Seat::BOTH.into_iter().filter(|_| !game.0.state().is_mid_move()) {
                let mut expected = vec![vec![0; size * size]; 4];
                for (cell, stack) in board.cells.iter().filter_map(|c| Some((c, c.stack?))) {
                    let plane = 2 * usize::from(stack.seat != Some(seat))
                        + usize::from(stack.piece != "man");
                    expected[plane][entry(seat, cell.column, cell.row)] = 1;
                }
                assert_eq!(planes(&game, seat)[..4], expected, "{variant}");
            }
            game.0.step(random.pick(&legal).into()).unwrap();
        }
    }
}

#[test]
fn a_capture_in_progress_shows_the_jumper_and_the_jumped_apart_from_the_rest() {
    let game = table("russian", "W:Wa1:Bb2,d4").after_action("a1xc3");
    let own: Vec<_> = planes(&game, Seat::Zero)[..6].iter().map(|plane| marks(plane)).collect();
    assert_eq!(own, [vec![(18, 1)], vec![], vec![(27, 1)], vec![], vec![(18, 1)], vec![(9, 1)]]);
    assert_eq!(marks(&planes(&game, Seat::One)[5]), [(54, 1)]);
}

#[test]
fn whole_planes_show_the_turn_the_repetitions_and_the_counters() {
    let game =
        table("russian", "W:WKc1,Ke1,Kg1:BKh8:H1:E2:M3:D4").after("c1-a3, h8-g7, a3-c1, g7-h8");
    assert_eq!(planes(&game, Seat::Zero)[6..], [1, 1, 5, 6, 7, 8].map(|value| vec![value; 64]));
    assert_eq!(planes(&game, Seat::One)[6], [0; 64]);
}

#[test]
fn the_last_plane_shows_who_may_be_huffed() {
    let game = table("playtive", "W:Wc3,e3:Bd4").after_action("c3-b4");
    assert_eq!(marks(&planes(&game, Seat::Zero)[9]), [(20, 1), (25, 1)]);
}

#[test]
fn the_last_plane_shows_how_often_each_frisian_king_has_moved() {
    let game = table("frisian", "W:WK46,50:BK4,1:R46=2:R4=3");
    assert_eq!(marks(&planes(&game, Seat::Zero)[9]), [(0, 2), (97, 3)]);
    assert_eq!(marks(&planes(&game, Seat::One)[9]), [(2, 3), (99, 2)]);
}
