//! `Game`.

use boardhouse::Dice;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple, PyType};

use crate::arguments::{self, Integer};
use crate::errors::{OrRaise, in_use};
use crate::records::Record;
use crate::signals::interruptible;
use crate::spec::Spec;
use crate::{arrays, boards, move_texts, values};

/// One game: a variant, a position and its history. The variant's options are keywords.
///
/// A move is what a player writes down; an action is one integer step of it. `seed` fixes the
/// dice and any random start. With `dice="manual"` the caller rolls. A refused call changes nothing.
#[pyclass(module = "boardhouse")]
pub struct Game(pub boardhouse::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant, position=None, seed=None, *, dice="auto", **options))]
    fn new(
        variant: &str,
        position: Option<&str>,
        seed: Option<Integer>,
        dice: &str,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Game> {
        let dice =
            arguments::choice("dice", dice, &[("auto", Dice::Auto), ("manual", Dice::Manual)])?;
        let mut builder = boardhouse::Game::builder(variant).dice(dice);
        for (name, value) in arguments::options(options)? {
            builder = builder.option(&name, value);
        }
        if let Some(position) = position {
            builder = builder.position(position);
        }
        if let Some(seed) = seed {
            builder = builder.seed(seed.get("seed")?);
        }
        builder.build().map(Game).or_raise()
    }

    /// The variant and its options.
    #[getter]
    fn spec(&self) -> Spec {
        Spec(self.0.spec().clone())
    }

    /// The position as text. In mid-move it is that of the move's start.
    #[getter]
    fn position(&self) -> String {
        self.0.position()
    }

    /// The position in another notation, such as "gnu" in backgammon.
    fn position_in(&self, notation: &str) -> PyResult<String> {
        self.0.position_in(notation).or_raise()
    }

    /// The position from which the game began.
    #[getter]
    fn start_position(&self) -> String {
        self.0.start_position()
    }

    /// The position as cells and pieces, with any dice, cube, score and pip counts.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        boards::board(py, &self.0)
    }

    /// The seat to act, or None when a manual roll is due or the game is over.
    #[getter]
    fn seat(&self) -> Option<usize> {
        values::seat(self.0.seat())
    }

    /// Whether the seat to act has begun a move and must finish it.
    #[getter]
    fn is_mid_move(&self) -> bool {
        self.0.is_mid_move()
    }

    /// Whether the game waits for `roll`.
    #[getter]
    fn needs_roll(&self) -> bool {
        self.0.needs_roll()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// How the game ended, or None.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    /// The moves so far.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyString>> {
        let mut moves = Vec::new();
        self.0.each_move(|text| moves.push(PyString::new(py, text)));
        moves
    }

    /// Every finished move, roll and resignation, in order.
    #[pyo3(signature = (notation=None))]
    fn history<'py>(
        &self,
        py: Python<'py>,
        notation: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let entries = self.0.history(notation).or_raise()?;
        entries.into_iter().map(|entry| values::history_entry(py, entry)).collect()
    }

    /// The legal moves, one for each distinct result; in mid-move, the ways to finish.
    /// Chess lists them in UCI, or with `notation="san"` in SAN.
    #[pyo3(signature = (notation=None))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        notation: Option<&str>,
    ) -> PyResult<Bound<'py, PyList>> {
        move_texts::legal_moves(py, &self.0, notation)
    }

    /// Plays a move, written in any of the variant's notations.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(r#move).or_raise()
    }

    /// The legal actions, ascending.
    fn legal_actions(&self) -> Vec<u16> {
        self.0.legal_actions()
    }

    /// Takes one action.
    fn step(&mut self, action: Integer) -> PyResult<()> {
        self.0.step(action.action()).or_raise()
    }

    /// The text of a legal action.
    fn action_to_text(&self, action: Integer) -> PyResult<String> {
        self.0.action_to_text(action.action()).or_raise()
    }

    /// The legal action with this text.
    fn text_to_action(&self, text: &str) -> PyResult<u16> {
        self.0.text_to_action(text).or_raise()
    }

    /// The actions that make a legal move.
    fn move_to_actions(&self, r#move: &str) -> PyResult<Vec<u16>> {
        Ok(self.0.describe_move(r#move).or_raise()?.actions)
    }

    /// For each action, whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, numpy::PyArray1<bool>>> {
        arrays::load_numpy(py)?;
        Ok(numpy::PyArray1::from_vec(py, self.0.action_mask()))
    }

    /// What a seat sees: by default the seat to act, or else the one that acted last.
    /// `history` stacks so many positions along the first axis, newest first, as a batch does.
    #[pyo3(signature = (seat=None, *, history=Integer(1)), text_signature = "($self, seat=None, *, history=1)")]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<Integer>,
        history: Integer,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (seat, history) = (seat.map(Integer::seat).transpose()?, history.get("history")?);
        let entries = self.0.stacked_observation(seat, history).or_raise()?;
        arrays::array(py, entries, &arrays::with_history(self.0.spec(), history))
    }

    /// A 64-bit number for the position, the same by any order of moves and in every release.
    ///
    /// It covers the seat to act, the dice, the cube, a match's score and a half-made move, but no
    /// draw counter or repetition.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// What the mover sees after each of `legal_moves()`, before any roll, as one array.
    fn move_observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (entries, shape) = (self.0.move_observations(), self.0.spec().observation_shape());
        let moves = entries.len() / shape.iter().product::<usize>();
        arrays::array(py, entries, &arrays::stacked(moves, shape))
    }

    /// The probability of each roll that is possible now. It is empty unless a roll is due.
    fn possible_rolls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rolls = PyDict::new(py);
        for roll in self.0.possible_rolls() {
            rolls.set_item(PyTuple::new(py, roll.dice)?, roll.probability)?;
        }
        Ok(rolls)
    }

    /// Sets the dice, with `dice="manual"`. In an opening roll the first die is seat 0's.
    #[pyo3(signature = (*dice))]
    fn roll(&mut self, dice: Vec<Integer>) -> PyResult<()> {
        let dice: Vec<u8> = dice.iter().map(|die| die.get("a die")).collect::<PyResult<_>>()?;
        self.0.roll(&dice).or_raise()
    }

    /// A seat gives up. With a `value` (1 single, 2 gammon, 3 backgammon) it concedes only the
    /// current game of a backgammon match.
    #[pyo3(signature = (seat, value=None))]
    fn resign(&mut self, seat: Integer, value: Option<Integer>) -> PyResult<()> {
        let value = value.map(|value| value.get("value")).transpose()?;
        self.0.resign(seat.seat()?, value).or_raise()
    }

    /// The reason for which the seat to act may claim a draw now, or None.
    #[getter]
    fn claimable_draw(&self) -> Option<&'static str> {
        self.0.claimable_draw().map(boardhouse::Reason::name)
    }

    /// Ends the game in a draw, if one may be claimed.
    fn claim_draw(&mut self) -> PyResult<()> {
        self.0.claim_draw().or_raise()
    }

    /// Ends the game in a draw that both players want.
    fn agree_draw(&mut self) -> PyResult<()> {
        self.0.agree_draw().or_raise()
    }

    /// Ends the game because a seat's clock has run out. In chess that is a draw if the other side
    /// cannot mate.
    fn time_out(&mut self, seat: Integer) -> PyResult<()> {
        self.0.time_out(seat.seat()?).or_raise()
    }

    /// Takes back the last call that changed the game. Automatic dice will fall as they did.
    fn undo(&mut self) -> PyResult<()> {
        self.0.undo().or_raise()
    }

    /// Counts the sequences of `depth` whole moves, ignoring draw rules.
    fn perft(this: &Bound<'_, Game>, depth: Integer) -> PyResult<u64> {
        let (game, depth) = (snapshot(this)?, depth.get("depth")?);
        interruptible(this.py(), || game.perft(depth))
    }

    /// An independent game with the same history and the same future dice.
    fn copy(&self) -> Game {
        Game(self.0.clone())
    }

    fn __copy__(&self) -> Game {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.copy()
    }

    /// The game so far as a record, with tags given as they are to `dict`.
    ///
    /// The tags that state the variant, its options, the start and the end come from the game.
    #[pyo3(signature = (tags=None, /, **keywords))]
    fn record<'py>(
        this: &Bound<'py, Game>,
        tags: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Record> {
        Record::of_game(this.py(), &snapshot(this)?, tags, keywords)
    }

    /// What a language model needs for the next move: the rules with their options, the notation,
    /// the last moves, the board, how to answer and, if asked, the legal moves.
    #[pyo3(signature = (*, legal_moves=false))]
    fn prompt(this: &Bound<'_, Game>, legal_moves: bool) -> PyResult<String> {
        let game = snapshot(this)?;
        interruptible(this.py(), || boardhouse::text::prompt(&game, legal_moves))
    }

    /// The legal move of a reply's last marked answer, such as "Answer: e4". It raises
    /// `IllegalMoveError` if there is no answer, or if that is not exactly one legal move.
    fn read_reply(this: &Bound<'_, Game>, reply: &Bound<'_, PyString>) -> PyResult<String> {
        // A tokenizer can leave half of a character.
        let (game, reply) = (snapshot(this)?, reply.to_string_lossy());
        interruptible(this.py(), || boardhouse::text::read_reply(&game, &reply))
    }

    /// Ends the game as a loss for `seat`, of the most that is at stake.
    fn _forfeit(&mut self, seat: usize) -> PyResult<()> {
        boardhouse::search::forfeit(&mut self.0, boardhouse::Seat::BOTH[seat % 2]).or_raise()
    }

    /// The board as a self-contained SVG document, with the last move, the dice and whose turn it is.
    fn svg(&self) -> String {
        self.0.svg()
    }

    /// Jupyter shows a game as its picture.
    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Game {} at '{}'>", self.0.spec().variant().id(), self.0.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        Ok((py.get_type::<Game>().getattr("_restore")?, (PyBytes::new(py, &self.0.to_bytes()),)))
    }

    /// Pickles name this function, so it keeps its name and arguments.
    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, saved: &[u8]) -> PyResult<Game> {
        interruptible(class.py(), || boardhouse::Game::from_bytes(saved)).map(Game)
    }
}

/// A copy for long work, which leaves other threads free to play on.
pub fn snapshot(game: &Bound<'_, Game>) -> PyResult<boardhouse::Game> {
    Ok(game.try_borrow().map_err(in_use("game"))?.0.clone())
}
