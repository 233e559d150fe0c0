//! The game with its players and its dice. Nothing here reads or prints.

use boardhouse::records::Record;
use boardhouse::search::Agent;
use boardhouse::{Colour, Error, Game, HistoryEntry, Layout, Result, Seat};
use boardhouse_core::Random;

const HINT_LEVEL: u32 = 7;

pub struct SeatedGame {
    /// Its dice are manual, as a resumed game's are, and are rolled from `seed`.
    pub game: Game,
    /// The seat at the bottom. Against the bot it is the person's.
    pub near: Seat,
    /// The level of the bot in the other seat, if there is one.
    pub level: Option<u32>,
    seed: u64,
}

impl SeatedGame {
    pub fn new(game: Game, near: Seat, level: Option<u32>, seed: u64) -> SeatedGame {
        SeatedGame { game, near, level, seed }
    }

    /// The bot's level, if it has this seat.
    fn bot_in(&self, seat: Seat) -> Option<u32> {
        self.level.filter(|_| seat != self.near)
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

    /// The notation that players use: SAN where there is one, and otherwise the default.
    fn notation(&self) -> Option<&'static str> {
        self.game.each_legal_move(Some("san"), |_| {}).is_ok().then_some("san")
    }

    pub fn legal_moves(&self) -> Result<Vec<String>> {
        self.seat_to_act()?;
        let moves = self.game.describe_moves(self.notation())?;
        Ok(moves.into_iter().map(|legal| legal.text).collect())
    }

    /// The moves so far, each after its roll as in `65: 24/13`.
    pub fn history(&self) -> Result<Vec<String>> {
        let (mut moves, mut roll) = (Vec::new(), String::new());
        for entry in self.game.history(self.notation())? {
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

    fn choice_at(&self, level: u32) -> Result<String> {
        // A seed for this point of the game, so that a hint or an undo changes nothing.
        let entries = self.game.history(None)?.len() as u64;
        let seed = Random::after(Random::branch(self.seed, 1).next_u64(), entries).next_u64();
        let chosen = Agent::bot(level)?.with_seed(seed).choose(&self.game)?;
        let actions = self.game.describe_move(&chosen)?.actions;
        let mut moves = self.game.describe_moves(self.notation())?.into_iter();
        Ok(moves.find(|legal| legal.actions == actions).map_or(chosen, |legal| legal.text))
    }

    pub fn hint(&self) -> Result<String> {
        self.choice_at(HINT_LEVEL.max(self.level.unwrap_or(0)))
    }

    /// The seat to act and its move, unless a person has to choose it.
    pub fn automatic_move(&self) -> Result<Option<(Seat, String)>> {
        let Some(seat) = self.game.seat() else { return Ok(None) };
        let chosen = self.bot_in(seat).map(|level| self.choice_at(level)).transpose()?;
        Ok(chosen.or_else(|| forced_pass(&self.game)).map(|text| (seat, text)))
    }

    /// Goes back to the last choice that a person made.
    pub fn undo(&mut self) -> Result<()> {
        let mut earlier = self.game.clone();
        loop {
            earlier.undo()?;
            let is_persons = earlier.seat().is_some_and(|seat| self.bot_in(seat).is_none());
            if is_persons && forced_pass(&earlier).is_none() {
                self.game = earlier;
                return Ok(());
            }
        }
    }

    /// Claims a draw. Two people need no ground for one.
    pub fn draw(&mut self) -> Result<()> {
        let needs_ground = self.level.is_some() && self.game.spec().has_draws();
        if needs_ground || self.game.claimable_draw().is_some() {
            self.game.claim_draw()
        } else {
            self.game.agree_draw()
        }
    }

    pub fn record(&self) -> Result<Record> {
        let Some(level) = self.level else { return self.game.record(&[]) };
        let tag = self.game.player_tag(self.near.other());
        self.game.record(&[(tag, &format!("boardhouse level {level}"))])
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
