//! One place in a batch, in which game follows game.

use boardhouse_core::{Action, List, Progress, Random, State, Stepping, Turn};

use crate::{Room, Timeline};

/// The branches of a seed, kept apart so that no stream tells anything of another.
mod stream {
    pub const GAMES: u64 = 0;
    pub const RANDOM_ACTIONS: u64 = 1;
    /// Branch 0 of a game's seed picks its opening position.
    pub const OPENING_MOVES: u64 = 1;
}

/// What picks the random actions of a batch with this seed, once so many have been `drawn`.
#[inline]
pub fn random_action_stream(seed: u64, drawn: u64) -> Random {
    Random::after(Random::branch(seed, stream::RANDOM_ACTIONS).next_u64(), drawn)
}

/// The settings of a batch that its rows need.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RowSettings {
    /// The number of rows.
    pub size: usize,
    /// The entries that show one position.
    pub frame: usize,
    /// How many such frames an observation stacks.
    pub history: u32,
    /// The number of actions after which a game is cut short, or 0.
    pub max_steps: u32,
    /// How many random moves open each game.
    pub opening_moves: u32,
    /// Whether those moves neither raise nor concede the stakes.
    pub openings_keep_stakes: bool,
}

/// Where a game begins.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Start<P> {
    /// Its first position.
    pub position: P,
    /// The part of [`Plan::first_actions`] that it has had already, as its start and end.
    pub actions: [usize; 2],
}

/// What all rows share.
pub struct Plan<'a, R: Stepping> {
    /// The rules.
    pub rules: &'a R,
    /// The root of all randomness.
    pub seed: u64,
    /// How games run.
    pub settings: &'a RowSettings,
    /// They are dealt round the rows in turn. With none, games begin as the variant does.
    pub starts: &'a [Start<R::Position>],
    /// The actions and rolls of all `starts`.
    pub first_actions: &'a [Action],
}

impl<R: Stepping> Plan<'_, R> {
    /// The seed, starting position and first actions of a row's game. They depend on no other row,
    /// so results are the same on any number of threads.
    pub fn origin(&self, row: usize, game_number: u64) -> (u64, R::Position, &[Action]) {
        let games = Random::branch(self.seed, stream::GAMES).next_u64();
        let of_row = Random::branch(games, row as u64).next_u64();
        let seed = Random::branch(of_row, game_number).next_u64();
        let turn = game_number.wrapping_mul(self.settings.size as u64).wrapping_add(row as u64);
        match turn.checked_rem(self.starts.len() as u64).map(|index| &self.starts[index as usize]) {
            Some(&Start { position, actions: [from, to] }) => {
                (seed, position, &self.first_actions[from..to])
            }
            None => (seed, self.rules.opening(seed), &[]),
        }
    }
}

/// A game in progress. Between steps a seat is always to act.
#[derive(Debug)]
#[cfg_attr(feature = "std", derive(Clone))]
pub struct Row<R: Stepping> {
    /// Where the game stands.
    pub now: Timeline<R>,
    /// How many games this row has had before.
    pub game_number: u64,
    /// Every action and chance outcome since the starting position. A fixed room holds none.
    pub log: List<Action>,
    /// The actions taken since the opening moves.
    pub steps: u32,
    dice: Random,
}

impl<R: Stepping> Row<R> {
    /// A row that is yet to be [started](Row::start).
    pub fn new(rules: &R, history: u32, room: &mut impl Room) -> Row<R> {
        let (now, log) = (Timeline::new(rules, history, room), room.list(0));
        Row { now, game_number: 0, log, steps: 0, dice: Random::new(0) }
    }

    /// The position and its legal actions.
    #[inline]
    pub fn state(&self) -> &State<R> {
        &self.now.state
    }

    /// Goes to the `start` of the game with this seed, before any roll or opening move.
    pub fn rewind(&mut self, rules: &R, seed: u64, start: R::Position) {
        self.now.state.jump(rules, start, Progress::Irreversible);
        self.now.past.clear();
        self.log.clear();
        self.dice = Random::new(seed);
    }

    /// Starts the row's game with this number.
    pub fn start(&mut self, plan: &Plan<'_, R>, index: usize, game_number: u64) {
        let (seed, start, first_actions) = plan.origin(index, game_number);
        let mut random = Random::branch(seed, stream::OPENING_MOVES);
        // An opening that ends the game is tried again, shorter.
        let mut moves = plan.settings.opening_moves;
        loop {
            self.rewind(plan.rules, seed, start);
            for &action in first_actions {
                self.record(plan, action);
            }
            self.roll_if_due(plan.rules);
            // Only a state that has overflowed can have ended here.
            if self.state().actions().is_empty() {
                break;
            }
            match self.open(plan, moves, &mut random) {
                Ok(()) => break,
                Err(survived) => moves = survived.min(moves - 1),
            }
        }
        (self.game_number, self.steps) = (game_number, 0);
    }

    /// Plays random moves. If one ends the game, says how many came before it.
    fn open(&mut self, plan: &Plan<'_, R>, moves: u32, random: &mut Random) -> Result<(), u32> {
        let mut played = 0;
        while played < moves {
            let action = (plan.rules.stakes_keeping_action(self.state().position()))
                .filter(|_| plan.settings.openings_keep_stakes)
                .unwrap_or_else(|| random.pick(self.state().actions()));
            let progress = self.act(plan, action);
            if let Turn::Over(_) = self.state().turn() {
                return Err(played);
            }
            played += u32::from(progress != Progress::MidMove);
        }
        Ok(())
    }

    /// Takes a legal action, and rolls any dice that follow it.
    #[inline]
    pub fn act(&mut self, plan: &Plan<'_, R>, action: Action) -> Progress {
        let progress = self.record(plan, action);
        self.steps = self.steps.saturating_add(1);
        self.roll_if_due(plan.rules);
        progress
    }

    /// Ends the game against the seat to act, for an illegal action.
    pub fn forfeit(&mut self, rules: &R) {
        let outcome = rules.forfeit(self.state().position(), self.now.seat());
        self.now.state.end(outcome);
    }

    /// Applies a listed action or chance outcome, and nothing after it.
    #[inline(always)]
    pub fn record(&mut self, plan: &Plan<'_, R>, action: Action) -> Progress {
        if self.state().turn() == Turn::Chance {
            self.dice.next_u64();
        }
        self.log.push(action);
        self.now.advance(plan.rules, plan.settings.history, action)
    }

    #[inline]
    fn roll_if_due(&mut self, rules: &R) {
        while rules.has_chance() && self.state().turn() == Turn::Chance {
            let outcome = self.now.state.draw_chance(rules, &mut self.dice);
            self.log.push(outcome);
            self.now.state.advance(rules, outcome);
        }
    }

    /// Whether the game is over or has reached the step cap.
    #[inline]
    pub fn has_ended(&self, plan: &Plan<'_, R>) -> bool {
        matches!(self.state().turn(), Turn::Over(_))
            || (1..=self.steps).contains(&plan.settings.max_steps)
    }
}
