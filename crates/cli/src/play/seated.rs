//! The game with its players and its dice. Nothing here reads or prints.

use boardhouse::records::Record;
use boardhouse::search::{Agent, Limits};
use boardhouse::{Colour, Error, Game, HistoryEntry, Layout, Result, Seat};
use boardhouse_core::Random;

/// How many moves of its line a hint shows.
const HINTED_MOVES: usize = 8;

/// The agent in the other seat.
pub struct Opponent {
    pub agent: Agent,
    /// What it is called on the screen, and in a saved game.
    pub title: String,
    pub name: String,
}

pub struct SeatedGame {
    /// Its dice are manual, as a resumed game's are, and are rolled from `seed`.
    pub game: Game,
    /// The seat at the bottom. Against the bot it is the person's.
    pub near: Seat,
    pub opponent: Option<Opponent>,
    seed: u64,
}

impl SeatedGame {
    pub fn new(game: Game, near: Seat, opponent: Option<Opponent>, seed: u64) -> SeatedGame {
        SeatedGame { game, near, opponent, seed }
    }

    fn is_bots(&self, seat: Seat) -> bool {
        self.opponent.is_some() && seat != self.near
    }

    /// `White`, `Black` or, where pieces have no colour, `Seat 0`.
    pub fn side(&self, seat: Seat) -> String {
        let board = self.game.board();
        match board.colours[seat] {
            _ if board.layout == Layout::Pits => format!("Seat {seat}"),
            Colour::Light => "White".into(),
            Colour::Dark => "Black".into(),
        }
    }

    pub fn legal_moves(&self) -> Result<Vec<String>> {
        self.seat_to_act()?;
        let moves = self.game.describe_moves(self.game.players_notation())?;
        Ok(moves.into_iter().map(|legal| legal.text).collect())
    }

    /// The moves so far, each after its roll as in `65: 24/13`.
    pub fn history(&self) -> Result<Vec<String>> {
        let (mut moves, mut roll) = (Vec::new(), String::new());
        for entry in self.game.history(self.game.players_notation())? {
            match entry {
                HistoryEntry::Roll { dice } => roll = format!("{}: ", written_roll(&dice)),
                HistoryEntry::Move { text, .. } if text == "roll" => {}
                HistoryEntry::Move { text, .. } => moves.push(std::mem::take(&mut roll) + &text),
                _ => moves.push("resign".into()),
            }
        }
        Ok(moves)
    }

    pub fn seat_to_act(&self) -> Result<Seat> {
        match self.game.outcome() {
            Some(outcome) => Err(Error::GameOver(outcome.reason)),
            None => Ok(self.game.seat().unwrap_or(self.near)),
        }
    }

    pub fn roll_if_due(&mut self) {
        self.game.roll_from(Random::branch(self.seed, 0).next_u64());
    }

    /// A seed for this point of the game, so that a hint or an undo changes no choice.
    fn seed_of_choice(&self) -> Result<u64> {
        let entries = self.game.history(None)?.len() as u64;
        Ok(Random::after(Random::branch(self.seed, 1).next_u64(), entries).next_u64())
    }

    /// The engine's move, and on a second line its worth and the play that it expects.
    pub fn hint(&self) -> Result<String> {
        let mut engine = Agent::new("engine", &[])?.with_seed(self.seed_of_choice()?);
        let best = engine.analyse(&self.game, &Limits::new())?.lines.remove(0);
        let mut moves = self.game.players_line(&best.moves);
        moves.truncate(HINTED_MOVES);
        Ok(format!("{}\nLine: {} ({})", moves[0], moves.join(" "), best.verdict()))
    }

    /// The seat to act and its move, unless a person has to choose it.
    pub fn automatic_move(&mut self) -> Result<Option<(Seat, String)>> {
        let Some(seat) = self.game.seat() else { return Ok(None) };
        let seed = self.seed_of_choice()?;
        let Some(opponent) = self.opponent.as_mut().filter(|_| seat != self.near) else {
            return Ok(forced_pass(&self.game).map(|text| (seat, text)));
        };
        opponent.agent.set_seed(seed);
        let chosen = [opponent.agent.choose(&self.game)?];
        Ok(self.game.players_line(&chosen).pop().map(|text| (seat, text)))
    }

    /// Goes back to the last choice that a person made.
    pub fn undo(&mut self) -> Result<()> {
        let mut earlier = self.game.clone();
        loop {
            earlier.undo()?;
            let is_persons = earlier.seat().is_some_and(|seat| !self.is_bots(seat));
            if is_persons && forced_pass(&earlier).is_none() {
                self.game = earlier;
                return Ok(());
            }
        }
    }

    /// Claims a draw. Two people need no ground for one.
    pub fn draw(&mut self) -> Result<()> {
        let needs_ground = self.opponent.is_some() && self.game.spec().has_draws();
        if needs_ground || self.game.claimable_draw().is_some() {
            self.game.claim_draw()
        } else {
            self.game.agree_draw()
        }
    }

    pub fn record(&self) -> Result<Record> {
        let tag = self.game.player_tag(self.near.other());
        self.game.record(self.opponent.as_ref().map(|it| (tag, &*it.name)).as_slice())
    }
}

/// The one legal move, if it moves nothing, as when the dice cannot be played.
fn forced_pass(game: &Game) -> Option<String> {
    let [only] = game.describe_moves(None).ok()?.try_into().ok()?;
    only.path.hops.is_empty().then_some(only.text)
}

/// The two dice, the higher first.
pub fn written_roll(dice: &[u8]) -> String {
    [dice.iter().max(), dice.iter().min()].into_iter().flatten().map(u8::to_string).collect()
}
