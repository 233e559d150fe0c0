//! One game of any variant.

mod builder;

use boardhouse_batch::MAX_HISTORY;
use boardhouse_core::interrupt::uninterrupted;
use boardhouse_core::{Notation, Rules, SavedGame, Turn, check_range};

pub use builder::GameBuilder;
pub use builder::seed_or_fresh;

use crate::families::{ByFamily, Games};
use crate::{
    Action, Board, Error, HistoryEntry, LegalMove, Outcome, Reason, Result, Roll, Seat, Spec, saved,
};

/// A variant, a position and its history. A refused call changes nothing.
///
/// A *move* is what a player writes down. An *action* is one step of it, from a fixed integer
/// space. In mid-move, the legal moves are the ways to finish. Where a `notation` is optional,
/// `None` is the variant's default; chess also has `"san"`.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) spec: Spec,
    pub(crate) inner: ByFamily<Games>,
}

const DEFAULT_NOTATION: &str = "every variant has a default notation";

/// Making and keeping a game.
impl Game {
    /// A game from the standard start, with default options.
    pub fn new(variant: &str) -> Result<Game> {
        Game::builder(variant).build()
    }

    /// Begins a game with options, a position, a seed or manual dice.
    pub fn builder(variant: &str) -> GameBuilder {
        GameBuilder::new(variant)
    }

    /// The variant and its options.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The whole game, future dice included, in a form that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let content = by_family!(&self.inner, game => game.save());
        uninterrupted(|| saved::write(&self.spec, content)).expect("nothing has interrupted it")
    }

    /// Restores what [`Game::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Game> {
        let saved = saved::read::<SavedGame>(bytes)?;
        let spec = saved.spec(Some(saved.content.start()))?;
        let inner = by_family!(spec.rules(), rules, wrap => {
            wrap!(boardhouse_core::Game::restore(rules.clone(), &saved.content).map_err(Error::while_restoring)?)
        });
        Ok(Game { spec, inner })
    }
}

/// Where the game stands.
impl Game {
    /// The position as text. In mid-move it is that of the move's start.
    pub fn position(&self) -> String {
        by_family!(&self.inner, game => game.position(None)).expect(DEFAULT_NOTATION)
    }

    /// [`Game::position`] in another notation, such as `"gnu"` in backgammon.
    pub fn position_in(&self, notation: &str) -> Result<String> {
        by_family!(&self.inner, game => game.position(Some(notation)))
    }

    /// The position from which the game began.
    pub fn start_position(&self) -> String {
        by_family!(&self.inner, game => game.start_position(None)).expect(DEFAULT_NOTATION)
    }

    /// The position as cells and pieces.
    pub fn board(&self) -> Board {
        by_family!(&self.inner, game => game.rules().board(game.state().position()))
    }

    /// The seat to act; `None` when a manual roll is due or the game is over.
    pub fn seat(&self) -> Option<Seat> {
        by_family!(&self.inner, game => game.seat())
    }

    /// Whether the seat to act has begun a move and must finish it.
    pub fn is_mid_move(&self) -> bool {
        by_family!(&self.inner, game => game.seat().is_some() && game.state().is_mid_move())
    }

    /// Whether the game waits for [`Game::roll`].
    pub fn needs_roll(&self) -> bool {
        by_family!(&self.inner, game => game.state().turn() == Turn::Chance)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        by_family!(&self.inner, game => game.outcome())
    }

    /// The moves so far.
    pub fn moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.each_move(|text| moves.push(text.to_owned()));
        moves
    }

    /// Every finished move, roll and resignation, in order.
    pub fn history(&self, notation: Option<&str>) -> Result<Vec<HistoryEntry>> {
        by_family!(&self.inner, game => game.history(notation))
    }

    /// How many positions before the current one still count for repetition.
    pub fn repetition_window(&self) -> usize {
        by_family!(&self.inner, game => game.repetition_window())
    }
}

/// Playing by whole moves.
impl Game {
    /// The legal moves, one for each distinct result.
    pub fn legal_moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.each_legal_move(None, |text| moves.push(text.to_owned())).expect(DEFAULT_NOTATION);
        moves
    }

    /// Visits [`Game::legal_moves`] in a chosen notation, without collecting them.
    pub fn each_legal_move(
        &self,
        notation: Option<&str>,
        mut visit: impl FnMut(&str),
    ) -> Result<()> {
        by_family!(&self.inner, game => game.each_legal_move(notation, |text, _| visit(text)))
    }

    /// [`Game::legal_moves`], each with its actions and its path on the board.
    pub fn describe_moves(&self, notation: Option<&str>) -> Result<Vec<LegalMove>> {
        by_family!(&self.inner, game => game.describe_moves(notation))
    }

    /// Reads a legal move as a person would type it, without playing it.
    pub fn describe_move(&self, text: &str) -> Result<LegalMove> {
        by_family!(&self.inner, game => game.describe_move(text))
    }

    /// Plays a move, given in any of the variant's notations.
    pub fn play(&mut self, text: &str) -> Result<()> {
        by_family!(&mut self.inner, game => game.play(text))
    }

    /// Takes back the last call that changed the game. Automatic dice will fall as they did.
    pub fn undo(&mut self) -> Result<()> {
        by_family!(&mut self.inner, game => game.undo())
    }

    /// The rolls that are possible now, if one is due.
    pub fn possible_rolls(&self) -> Vec<Roll> {
        by_family!(&self.inner, game => game.possible_rolls())
    }

    /// Sets the dice, in a game with [`Dice::Manual`](crate::Dice::Manual). In an opening roll the
    /// first die is seat 0's.
    pub fn roll(&mut self, dice: &[u8]) -> Result<()> {
        by_family!(&mut self.inner, game => game.roll(dice))
    }

    /// Counts the sequences of `depth` whole moves, ignoring draw rules. Each distinct roll counts
    /// once.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        by_family!(&self.inner, game => {
            boardhouse_core::perft(game.rules(), game.state().position(), depth)
        })
    }
}

/// Playing by actions, as a network does.
impl Game {
    /// The legal actions, ascending.
    pub fn legal_actions(&self) -> Vec<Action> {
        by_family!(&self.inner, game => game.legal_actions())
    }

    /// For each action, whether it is legal.
    pub fn action_mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.spec.num_actions()];
        for action in self.legal_actions() {
            mask[usize::from(action)] = true;
        }
        mask
    }

    /// Takes one action.
    pub fn step(&mut self, action: impl Into<i64>) -> Result<()> {
        by_family!(&mut self.inner, game => game.step(action.into()))
    }

    /// The text of a legal action.
    pub fn action_to_text(&self, action: impl Into<i64>) -> Result<String> {
        by_family!(&self.inner, game => game.action_to_text(action.into()))
    }

    /// The legal action with this text.
    pub fn text_to_action(&self, text: &str) -> Result<Action> {
        by_family!(&self.inner, game => game.text_to_action(text))
    }

    /// The flattened observation from `seat`'s view. By default that is the seat to act, or else
    /// the one that acted last.
    pub fn observation(&self, seat: Option<Seat>) -> Vec<u8> {
        self.stacked_observation(seat, 1).expect("a history of 1 is in range")
    }

    /// [`Game::observation`] and those before it, newest first, as a batch with this `history`
    /// stacks them.
    pub fn stacked_observation(&self, seat: Option<Seat>, history: usize) -> Result<Vec<u8>> {
        check_range("history", history, 1..=MAX_HISTORY)?;
        let frame = self.spec.observation_len();
        let mut out = vec![0; frame * history];
        by_family!(&self.inner, game => {
            game.observe(seat.unwrap_or_else(|| game.viewer()), frame, &mut out);
        });
        Ok(out)
    }

    /// A number for the position that is the same by any order of moves, and in every release. It
    /// covers the seat to act, the dice, the cube, a match's score and a half-made move, but no
    /// draw counter or repetition.
    pub fn key(&self) -> u64 {
        by_family!(&self.inner, game => game.key(self.spec.observation_len()))
    }

    /// The mover's observation after each of [`Game::legal_moves`], before any roll, end to end.
    pub fn move_observations(&self) -> Vec<u8> {
        let (mut out, length) = (Vec::new(), self.spec.observation_len());
        by_family!(&self.inner, game => game.state().observe_moves(game.rules(), length, &mut out));
        out
    }
}

/// Ends that lie outside the action space.
impl Game {
    /// `seat` gives up, whoever is to act. With a `value` (1 single, 2 gammon, 3 backgammon) it
    /// concedes only the current game of a backgammon match.
    pub fn resign(&mut self, seat: Seat, value: Option<u8>) -> Result<()> {
        by_family!(&mut self.inner, game => game.resign(seat, value))
    }

    /// The highest value that play could still cost `seat` in the current game.
    pub fn value_at_risk(&self, seat: Seat) -> u8 {
        by_family!(&self.inner, game => game.rules().value_at_risk(game.state().position(), seat))
    }

    /// The ground on which the seat to act may claim a draw now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        by_family!(&self.inner, game => game.claimable_draw())
    }

    /// Ends the game in a draw, if one may be claimed.
    pub fn claim_draw(&mut self) -> Result<()> {
        by_family!(&mut self.inner, game => game.claim_draw())
    }

    /// Ends the game in a draw that both players want.
    pub fn agree_draw(&mut self) -> Result<()> {
        by_family!(&mut self.inner, game => game.agree_draw())
    }

    /// Ends the game because `seat`'s clock has run out. In chess that is a draw if the other side
    /// cannot mate.
    pub fn time_out(&mut self, seat: Seat) -> Result<()> {
        by_family!(&mut self.inner, game => game.time_out(seat))
    }

    /// Ends the game with this outcome, as an arbiter would.
    pub fn adjudicate(&mut self, outcome: Outcome) -> Result<()> {
        by_family!(&mut self.inner, game => game.end(outcome))
    }
}

/// For the other crates of the workspace.
#[doc(hidden)]
impl Game {
    pub fn inner(&self) -> &ByFamily<Games> {
        &self.inner
    }

    pub fn inner_mut(&mut self) -> &mut ByFamily<Games> {
        &mut self.inner
    }

    /// Makes a board of the same rules equal to [`Game::board`], without making its cells anew.
    pub fn fill_board(&self, board: &mut Board) {
        by_family!(&self.inner, game => game.rules().fill_board(game.state().position(), board));
    }

    /// Visits [`Game::moves`], without collecting them.
    pub fn each_move(&self, visit: impl FnMut(&str)) {
        by_family!(&self.inner, game => game.each_move(visit));
    }

    pub fn roll_from(&mut self, seed: u64) {
        by_family!(&mut self.inner, game => game.roll_from(seed));
    }

    /// A game with the same rules and start and with manual dice, in which nothing has happened.
    pub fn restart(&self) -> Game {
        let inner = by_family!(&self.inner, game, wrap => wrap!(game.restart()));
        Game { spec: self.spec.clone(), inner }
    }

    /// The notation that players use: SAN where there is one, and otherwise the default.
    pub fn players_notation(&self) -> Option<&'static str> {
        self.each_legal_move(Some("san"), |_| {}).is_ok().then_some("san")
    }

    /// As many of these moves as can be played from here, as players write them.
    pub fn players_line(&self, moves: &[String]) -> Vec<String> {
        let mut game = self.clone();
        let play = |text: &String| {
            let actions = game.describe_move(text).ok()?.actions;
            let listed = game.describe_moves(game.players_notation()).ok()?;
            game.play(text).ok()?;
            Some(
                listed
                    .into_iter()
                    .find(|it| it.actions == actions)
                    .map_or(text.clone(), |it| it.text),
            )
        };
        moves.iter().map_while(play).collect()
    }

    pub fn play_null_move(&mut self) -> Result<()> {
        by_family!(&mut self.inner, game => game.play_null_move())
    }

    /// Goes on if a draw rule has just ended the game, as players over the board may.
    pub fn play_on(&mut self) {
        by_family!(&mut self.inner, game => _ = game.play_on());
    }

    /// The text of a legal path of actions that completes the move.
    pub fn write_move(&self, actions: &[Action]) -> String {
        by_family!(&self.inner, game => game.write_move(actions))
    }

    pub fn without_future_dice(self) -> Game {
        let inner = by_family!(self.inner, game, wrap => wrap!(game.without_future_dice()));
        Game { inner, ..self }
    }

    /// Visits each legal move's text as the bytes of a number, or says that there is no such form.
    pub fn each_packed_move(&self, visit: impl FnMut(u64)) -> bool {
        by_family!(&self.inner, game => game.each_packed_move(visit))
    }
}
