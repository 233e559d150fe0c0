"""`TextEnv`: games as prompts and replies, with rewards, for training language models."""

import operator
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from boardhouse import _publish
from boardhouse._data.labels import seeded
from boardhouse._data.puzzles import Puzzle
from boardhouse._errors import ArgumentError, ForfeitError, IllegalMoveError, StateError
from boardhouse._extras import check_seed
from boardhouse._native import Agent, Game, move_index, text_feedback, text_prompt
from boardhouse._players import Player, Prepared, prepare
from boardhouse._versus import SeatChoice, check_seat

_Step = tuple[str, float, bool, bool, dict[str, Any]]
_USUAL_MOVES_WITH_ENGINE = 100


class TextEnv:
    """Whole games against `opponent`, or one move in one of `positions`, as text.

    With `reward="outcome"`, the last step gives the game's return, or 1 for a puzzle's solution
    and -1 for any other move. A game that is not over after `max_moves` of the learner's gets the
    lowest return. With `reward="engine"`, each step gives minus the move's loss by `engine`, and
    `max_moves` is 100 unless it is given.

    An illegal answer costs as much as the worst move can, and is followed by another try, up to
    `retries` times for one move. Then the game is forfeited, which with the engine's reward costs
    that much for each move that was left. The variant's options are keywords.
    """

    game: Game
    """The game of the current episode."""
    seat: int
    """The learner's seat in it."""

    def __init__(
        self,
        variant: str,
        opponent: Player = "random",
        seat: SeatChoice = 0,
        reward: Literal["outcome", "engine"] = "outcome",
        *,
        position: str | None = None,
        positions: Iterable[str | Puzzle] | None = None,
        engine: Agent | str = "engine:nodes=20000,megabytes=4",
        retries: int = 2,
        max_moves: int | None = None,
        legal_moves: bool = False,
        **options: Any,
    ) -> None:
        check_seat(seat)
        if reward not in ("outcome", "engine"):
            raise ArgumentError(f'reward must be "outcome" or "engine", not {reward!r}')
        if operator.index(retries) < 0 or (max_moves is not None and operator.index(max_moves) < 1):
            raise ArgumentError("retries must be at least 0, and max_moves at least 1")
        if "dice" in options or "seed" in options:
            raise ArgumentError("the environment rolls the dice, from the seed given to reset")
        self._variant, self._options, self._position = variant, options, position
        self._opponent, self._seat_choice = prepare(opponent), seat
        self._engine = seeded("engine", engine, 0) if reward == "engine" else None
        self._retries, self._legal_moves = retries, legal_moves
        self._max_moves = max_moves or (_USUAL_MOVES_WITH_ENGINE if self._engine else None)
        self._positions = None if positions is None else self._checked(positions)
        if self._positions:
            self._max_moves = 1
        self.game, self.seat = self._new_game(position, 0), 0
        self._random = np.random.default_rng()
        self._is_running = False

    def reset(self, *, seed: int | None = None) -> tuple[str, dict[str, Any]]:
        """Begins an episode, and gives its prompt and an `info`. `seed` fixes the position, the
        seat, the dice and the opponent's choices, in this episode and in those that follow."""
        if seed is not None:
            self._random = np.random.default_rng(check_seed(seed))
        dice, choices, pick = self._random.integers(2**63, size=3).tolist()
        start = self._positions[pick % len(self._positions)] if self._positions else self._position
        game = self._new_game(start, dice)
        if self._positions:
            seat = int(game.seat or 0)
        else:
            seat = pick % 2 if self._seat_choice == "random" else int(self._seat_choice)
        opponent = self._opponent
        if isinstance(opponent, Agent):
            opponent = opponent._with_seed(choices)
        _reply(opponent, game, seat)
        if game.is_over:
            raise StateError("the opponent has ended the game before the learner's first move")
        self.game, self.seat, self._start, self._playing = game, seat, start, opponent
        self._moves, self._refusals, self._is_running = 0, 0, True
        prompt, _, _, _, info = self._result(0.0)
        return prompt, info

    def step(self, reply: str) -> _Step:
        """Plays the reply's last marked answer, and then the opponent's moves.

        It gives the next prompt or the end, the reward, `terminated`, `truncated` and an `info`.
        That has the learner's `seat`, the `move` or else the `refusal`, and the `situation`, which
        is the text without the rules, for a conversation that has them already.
        """
        self._check_running()
        try:
            move = self.game.read_reply(reply)
        except IllegalMoveError as refusal:
            return self._refuse(str(refusal))
        # On a copy, so that a failure of the opponent or the engine changes nothing.
        game, reward = self.game.copy(), 0.0
        if self._engine:
            reward -= self._engine.analyse(game, moves=[move]).lines[0].loss
        elif isinstance(self._start, Puzzle):
            is_solved = move_index(game, move) == move_index(game, self._start.solution[0])
            reward = 1.0 if is_solved else -1.0
        game.play(move)
        if not self._positions:
            _reply(self._playing, game, self.seat)
        self.game, self._moves, self._refusals = game, self._moves + 1, 0
        self._is_running = not game.is_over and self._moves != self._max_moves
        if not (self._is_running or self._engine or self._positions):
            reward = game.outcome.returns[self.seat] if game.outcome else self._worst_reward()
        return self._result(reward, move=move)

    def forfeit(self) -> float:
        """Ends an episode that the model has left unfinished, and gives the reward for that. No
        way of playing on scores less."""
        self._check_running()
        moves_left = self._max_moves - self._moves if self._engine and self._max_moves else 1
        reward = self._worst_reward() * moves_left
        self.game._forfeit(self.seat)
        self._is_running = False
        return reward

    def _refuse(self, refusal: str) -> _Step:
        self._refusals += 1
        reward = self.forfeit() if self._refusals > self._retries else self._worst_reward()
        return self._result(reward, refusal=refusal)

    def _worst_reward(self) -> float:
        """Not the stake as it stands, which a model could pay to escape a later double."""
        return (-2.0 if self._engine else -1.0) * self.game.spec.max_return

    def _result(self, reward: float, move: str | None = None, refusal: str | None = None) -> _Step:
        if self._is_running:
            before = "" if refusal is None else f"{text_feedback(refusal)}\n\n"
            text, situation = (before + it for it in text_prompt(self.game, self._legal_moves))
        else:
            before = "" if refusal is None else f"Your answer was refused: {refusal}.\n\n"
            text = situation = f"{before}{str(self.game).rstrip()}\n\nThe episode is over."
        terminated = self.game.is_over or (bool(self._positions) and not self._is_running)
        info = {"seat": self.seat, "move": move, "refusal": refusal, "situation": situation}
        return text, float(reward), terminated, not (terminated or self._is_running), info

    def _check_running(self) -> None:
        if not self._is_running:
            raise StateError("no episode is running; call reset")

    def _new_game(self, start: str | Puzzle | None, seed: int) -> Game:
        position = start.position if isinstance(start, Puzzle) else start
        game = Game(self._variant, position, seed, **self._options)
        if game.is_over:
            raise ArgumentError(f"the game is over in the position {position!r}")
        return game

    def _checked(self, positions: Iterable[str | Puzzle]) -> list[str | Puzzle]:
        listed = [] if isinstance(positions, str) else list(positions)
        if not listed or self._position is not None:
            raise ArgumentError("positions must list positions or puzzles, in place of position")
        if not self._engine and not all(isinstance(it, Puzzle) for it in listed):
            raise ArgumentError('one move has an outcome only in a puzzle; use reward="engine"')
        for start in listed:
            variant = self._new_game(start, 0).spec.variant
            if isinstance(start, Puzzle) and start.variant != variant:
                raise ArgumentError(f"a puzzle is for {start.variant}, not {variant}")
        return listed


def _reply(opponent: Prepared, game: Game, learner: int) -> None:
    while game.seat == 1 - learner:
        try:
            game.play(opponent.choose(game))
        except ForfeitError:
            game._forfeit(1 - learner)


_publish(globals())
