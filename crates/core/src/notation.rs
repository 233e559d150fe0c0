use crate::{Action, Board, Error, MovePath, NextHop, Result, Rules, Seat};

/// The longest position text that is read.
pub const MAX_POSITION_BYTES: usize = 1024;
/// The longest move text that is read.
pub const MAX_MOVE_BYTES: usize = 256;

/// A variant's positions and moves as text, and as a board to draw.
pub trait Notation: Rules {
    /// The names of the ways to write a move. The first is the default.
    const MOVE_NOTATIONS: &'static [&'static str];
    /// The names of the ways to write a position. The first is the default, and keeps everything.
    const POSITION_NOTATIONS: &'static [&'static str];

    /// The rules with their options, how to read the diagram, and how to write a move, in
    /// paragraphs for a player who has never met this variant.
    fn explain(&self) -> String;

    /// Reads and validates trimmed text in any of the position notations.
    fn read_position(&self, text: &str) -> Result<Self::Position>;

    /// Writes a position between moves, in one of [`Notation::POSITION_NOTATIONS`].
    fn write_position(&self, at: &Self::Position, notation: &str) -> String;

    /// [`Notation::write_position`] in the default notation.
    fn text_of_position(&self, at: &Self::Position) -> String {
        self.write_position(at, Self::POSITION_NOTATIONS[0])
    }

    /// Reads trimmed text, in any of the move notations, as the actions of a legal whole move.
    /// A seat is to act. In mid-move the text is the rest of the move.
    fn read_move(&self, at: &Self::Position, text: &str) -> Result<Vec<Action>>;

    /// Appends the text of any legal path of `actions` that completes the move, in one of
    /// [`Notation::MOVE_NOTATIONS`].
    fn write_move(&self, at: &Self::Position, actions: &[Action], notation: &str, out: &mut String);

    /// [`Notation::write_move`] in the default notation, as a string of its own.
    fn text_of_move(&self, at: &Self::Position, actions: &[Action]) -> String {
        let mut text = String::new();
        self.write_move(at, actions, Self::MOVE_NOTATIONS[0], &mut text);
        text
    }

    /// [`Notation::read_move`] for a move in a file, which may have slips that only programs make.
    fn read_recorded_move(&self, at: &Self::Position, text: &str) -> Result<Vec<Action>> {
        self.read_move(at, text)
    }

    /// The seat to act and its action, if `text` is a legal move of one action. Rules offer this
    /// where it is much quicker than [`Stepping::expand`](crate::Stepping::expand), so it must also
    /// be `None` wherever that would end the game.
    fn find_action(&self, _at: &Self::Position, _text: &str) -> Option<(Seat, Action)> {
        None
    }

    /// A whole move as the standard for its files has it, if that is none of the notations.
    fn recorded_move(&self, _at: &Self::Position, _actions: &[Action]) -> Option<String> {
        None
    }

    /// If each of the legal `actions` is a whole move with a short text: visits those texts, in the
    /// default notation and the order of the moves, as ASCII bytes from the lowest up.
    fn each_packed_move(
        &self,
        _at: &Self::Position,
        _actions: &[Action],
        _visit: impl FnMut(u64),
    ) -> bool {
        false
    }

    /// The text of one legal action, unlike that of any other here.
    fn write_action(&self, at: &Self::Position, action: Action) -> String {
        self.text_of_move(at, &[action])
    }

    /// The dice of a listed chance outcome.
    fn dice_of(&self, _at: &Self::Position, _outcome: Action) -> Vec<u8> {
        Vec::new()
    }

    /// The chance outcome that these dice make, on a chance turn.
    fn read_dice(&self, _at: &Self::Position, _dice: &[u8]) -> Result<Action> {
        Err(Error::Argument("this variant has no dice".into()))
    }

    /// What is the same on every board of these rules: the cells, with no pieces.
    fn empty_board(&self) -> Board;

    /// Makes any board of these rules show the position, also in mid-move.
    fn fill_board(&self, at: &Self::Position, board: &mut Board);

    /// The position as cells and pieces.
    fn board(&self, at: &Self::Position) -> Board {
        let mut board = self.empty_board();
        self.fill_board(at, &mut board);
        board
    }

    /// Where a legal move goes on the [`Notation::board`], and what it takes.
    fn path(&self, at: &Self::Position, actions: &[Action]) -> MovePath;

    /// A legal action as a person points to it on the board.
    fn next_hop(&self, at: &Self::Position, action: Action) -> NextHop {
        NextHop::new(action, self.write_action(at, action), self.path(at, &[action]))
    }
}

/// Reads a position as a user typed it.
pub fn parse_position<R: Notation>(rules: &R, text: &str) -> Result<R::Position> {
    rules.read_position(position_text(text)?)
}

pub(crate) fn position_text(text: &str) -> Result<&str> {
    if text.len() > MAX_POSITION_BYTES {
        return Err(Error::Position(format!("the text is longer than {MAX_POSITION_BYTES} bytes")));
    }
    Ok(trim(text))
}

pub(crate) fn move_text(text: &str) -> Result<&str> {
    if text.len() > MAX_MOVE_BYTES {
        return Err(Error::unreadable_move(
            text,
            format!("it is over {MAX_MOVE_BYTES} bytes long"),
        ));
    }
    // Marks such as "!?" judge a move and are no part of it.
    Ok(trim(text).trim_end_matches(['!', '?']).trim_end())
}

/// The refusal of a move that is written as in a record: "1. e4", "12...Nf6" or "3) 8/5 6/5".
pub(crate) fn numbered_move(text: &str) -> Option<Error> {
    let numbered = trim(text);
    let marked = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = marked.trim_start_matches(['.', '…', ')']);
    (marked.len() < numbered.len() && rest.len() < marked.len()).then(|| {
        let number = crate::excerpt(&numbered[..numbered.len() - rest.len()]);
        Error::unreadable_move(text, format!("{number} is a move number; give one move without it"))
    })
}

fn trim(text: &str) -> &str {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    text.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK)
}

/// The notation called `name` among `known`, or the default.
pub(crate) fn choose(known: &[&'static str], name: Option<&str>) -> Result<&'static str> {
    let Some(name) = name else { return Ok(known[0]) };
    known.iter().copied().find(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let (name, known) = (crate::excerpt(name), known.join(", "));
        Error::Argument(format!("unknown notation {name}; this variant has {known}"))
    })
}
