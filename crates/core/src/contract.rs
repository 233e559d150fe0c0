//! What every variant must satisfy, checked along seeded random games. A breach panics.

use std::collections::{HashMap, HashSet};

use crate::{
    Action, Board, Dice, Game, List, Playable, Progress, Random, Seat, State, Turn, parse_position,
    walk_action_paths,
};

/// No random game of any variant comes near this many actions.
const LONGEST_GAME: usize = 200_000;

/// Plays `games` random games and checks the contract at every position.
pub fn check<R: Playable>(rules: &R, games: u64) {
    let mut checker = Checker { rules, high: rules.observation_high(), seen: HashMap::new() };
    assert_eq!(checker.high.len(), rules.observation_shape().iter().product::<usize>());
    for seed in 0..games {
        checker.play_one_game(seed);
    }
}

struct Checker<'a, R> {
    rules: &'a R,
    high: Vec<u8>,
    /// The legal actions of each observation so far.
    seen: HashMap<Vec<u8>, Vec<Action>>,
}

impl<R: Playable> Checker<'_, R> {
    fn play_one_game(&mut self, seed: u64) {
        let mut random = Random::new(seed);
        let mut game = Game::new(self.rules.clone(), None, seed, Dice::Manual);
        let (mut trail, mut follower) = (Vec::new(), game.state().clone());
        let pieces_at_start = count_pieces(&self.rules.board(game.state().position()));
        loop {
            assert!(trail.len() < LONGEST_GAME, "the game does not end");
            self.check_position(&game);
            self.check_board(&game, pieces_at_start);
            let state = game.state().clone();
            match state.turn() {
                Turn::Over(_) => break,
                Turn::Chance => {
                    let outcome = state.draw_chance(self.rules, &mut random);
                    let dice = self.rules.dice_of(state.position(), outcome);
                    assert_eq!(self.rules.read_dice(state.position(), &dice), Ok(outcome));
                    game.roll(&dice).unwrap();
                }
                Turn::Seat(seat) => {
                    self.check_moves(&game);
                    let action = random.pick(state.actions());
                    game.step(action.into()).unwrap();
                    // A search reuses one state for sibling after sibling.
                    follower.follow(self.rules, &state, state.actions()[0]);
                    follower.follow(self.rules, &state, action);
                    assert_same(&follower, game.state());
                    follower.follow_unlisted(self.rules, &state, action);
                    follower.list(self.rules);
                    assert_same(&follower, game.state());
                    assert!(!game.state().is_mid_move() || game.seat() == Some(seat));
                }
            }
            trail.push(state);
        }
        let outcome = game.outcome().unwrap();
        assert_eq!(outcome.winner.is_some(), outcome.points > 0);
        assert!(outcome.points <= self.rules.max_return());
        assert!(outcome.winner.is_some() || self.rules.allows_draws());

        let restored = Game::restore(self.rules.clone(), &game.save()).unwrap();
        assert_same(restored.state(), game.state());
        assert_eq!(restored.history(None), game.history(None));
        for earlier in trail.iter().rev() {
            game.undo().unwrap();
            assert_same(game.state(), earlier);
        }
        assert!(game.undo().is_err());
    }

    fn check_position(&mut self, game: &Game<R>) {
        let (rules, state) = (self.rules, game.state());
        let at = state.position();
        let unique: HashSet<_> = state.actions().iter().collect();
        assert_eq!(unique.len(), state.actions().len(), "an action is listed twice at {at:?}");
        assert_eq!(unique.is_empty(), game.outcome().is_some(), "a dead end at {at:?}");
        assert!(game.legal_actions().iter().all(|&a| usize::from(a) < rules.num_actions()));
        assert!(state.turn() != Turn::Chance || rules.has_chance());

        if !state.is_mid_move() {
            let text = game.position(None).unwrap();
            assert_eq!(parse_position(rules, &text).as_ref(), Ok(at), "{text} does not read back");
        }
        for seat in Seat::BOTH {
            let [observation, over_ones] = [0, 255].map(|filler| {
                let mut out = vec![filler; self.high.len()];
                rules.observe(at, seat, state.occurrences(), &mut out);
                out
            });
            assert_eq!(observation, over_ones, "observe leaves bytes unwritten");
            assert!(observation.iter().zip(&self.high).all(|(value, high)| value <= high));
            if game.seat() == Some(seat) {
                let legal = game.legal_actions();
                let earlier = self.seen.entry(observation).or_insert_with(|| legal.clone());
                assert_eq!(*earlier, legal, "the observation hides a difference at {at:?}");
            }
        }
    }

    fn check_board(&self, game: &Game<R>, pieces_at_start: u32) {
        let board = self.rules.board(game.state().position());
        let names: HashSet<_> = board.cells.iter().map(|cell| &cell.name).collect();
        let places: HashSet<_> = board.cells.iter().map(|cell| (cell.column, cell.row)).collect();
        assert!(names.len() == board.cells.len() && places.len() == board.cells.len());
        assert!(places.iter().all(|&(column, row)| column < board.columns && row < board.rows));
        // Captured pieces leave a board of squares; seeds and checkers only change cells.
        match board.layout {
            crate::Layout::Squares => assert!(count_pieces(&board) <= pieces_at_start),
            _ => assert_eq!(count_pieces(&board), pieces_at_start),
        }
    }

    fn check_moves(&self, game: &Game<R>) {
        let (rules, at) = (self.rules, game.state().position());
        let mut by_actions = HashSet::new();
        walk_action_paths(rules, at, &mut |actions, result| {
            if by_actions.insert(*result) {
                let text = game.write_move(actions);
                assert_eq!(self.result_of(at, &game.read_move(&text).unwrap()), *result, "{text}");
            }
        });
        let mut listed = Vec::new();
        game.successors(|actions, result| {
            assert_eq!(self.result_of(at, actions), *result);
            listed.push(*result);
        });
        assert_eq!(by_actions, listed.iter().copied().collect(), "moves differ from actions");
        assert_eq!(rules.count_moves(at, 1), listed.len() as u64);

        let mut unpacked = Vec::new();
        if game.each_packed_move(|packed| unpacked.push(packed.to_le_bytes())) {
            let texts = game.describe_moves(None).unwrap().into_iter();
            let padded = texts.map(|legal| format!("{:\0<8}", legal.text).into_bytes());
            assert_eq!(padded.collect::<Vec<_>>(), unpacked);
        }

        let board = rules.board(at);
        for notation in R::MOVE_NOTATIONS {
            let moves = game.describe_moves(Some(notation)).unwrap();
            let texts: HashSet<_> = moves.iter().map(|legal| &legal.text).collect();
            assert_eq!(texts.len(), listed.len(), "two moves share a text at {at:?}");
            for (legal, result) in moves.iter().zip(&listed) {
                let read = game.read_move(&legal.text).unwrap();
                assert_eq!(self.result_of(at, &read), *result, "{}", legal.text);
                let hops = legal.path.hops.iter().flat_map(|hop| [&hop.from, &hop.to]);
                assert!(hops.chain(&legal.path.captures).all(|name| board.cell(name).is_some()));
            }
        }
        for &action in game.state().actions() {
            let text = game.action_to_text(action.into()).unwrap();
            assert_eq!(game.text_to_action(&text), Ok(action), "{text}");
        }
    }

    /// Plays a whole move, checking that each action is listed and only the last completes it.
    fn result_of(&self, at: &R::Position, actions: &[Action]) -> R::Position {
        let (mut position, mut legal) = (*at, List::new());
        for (index, &action) in actions.iter().enumerate() {
            self.rules.expand(&position, &mut legal);
            assert!(legal.contains(&action), "{actions:?} is not a legal path at {at:?}");
            let unfinished = self.rules.apply(&mut position, action) == Progress::MidMove;
            assert_eq!(unfinished, index + 1 < actions.len());
        }
        position
    }
}

fn count_pieces(board: &Board) -> u32 {
    let stacks = board.cells.iter().chain(&board.pockets).filter_map(|cell| cell.stack);
    stacks.map(|stack| u32::from(stack.count)).sum()
}

fn assert_same<R: Playable>(actual: &State<R>, expected: &State<R>) {
    assert_eq!(actual.position(), expected.position());
    assert_eq!(actual.turn(), expected.turn());
    assert_eq!(actual.actions(), expected.actions());
    assert_eq!(actual.keys(), expected.keys());
    assert_eq!(actual.occurrences(), expected.occurrences());
    assert_eq!(actual.is_mid_move(), expected.is_mid_move());
}
