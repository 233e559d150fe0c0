"""A batch whose games are on a server."""

import operator
import re
import secrets
from collections.abc import Iterable
from typing import Any, Literal, NoReturn, Self, SupportsIndex, cast

import grpc
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from boardhouse import _native
from boardhouse._arrays import Step
from boardhouse._errors import ArgumentError, LimitError
from boardhouse._extras import check_seed
from boardhouse._native import Batch, Game, Spec
from boardhouse._versus import SeatChoice, check_seat
from boardhouse.grpc import _generated as pb
from boardhouse.grpc._stream import Stream

_DTYPES: dict[int, np.dtype[Any]] = {
    pb.ELEMENT_TYPE_BOOL: np.dtype(bool),
    pb.ELEMENT_TYPE_UINT8: np.dtype("u1"),
    pb.ELEMENT_TYPE_INT8: np.dtype("i1"),
    pb.ELEMENT_TYPE_INT32: np.dtype("<i4"),
    pb.ELEMENT_TYPE_FLOAT32: np.dtype("<f4"),
}


class RemoteBatch:
    """A `Batch` on a server, which gives the same arrays for the same seed.

    `server` is an address, or a channel of your own, as TLS needs. With an `opponent`, which is
    "random", "bot:level=N" or the name of one of the server's bots, you hold `seat` (0, 1 or
    "random") and a step runs until your next turn. The rest is as for `Batch`, except that
    `threads` has no effect and nothing is `packed`. The games end with `close()`, a `with` block,
    Ctrl-C in a call, or the connection.
    """

    def __init__(
        self,
        server: str | grpc.Channel,
        variant: str,
        size: SupportsIndex,
        *,
        api_key: str | None = None,
        opponent: str | None = None,
        seat: SeatChoice = 0,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
        copy: bool = True,
        dtype: DTypeLike = "uint8",
        history: SupportsIndex = 1,
        max_steps: SupportsIndex | None = None,
        illegal: Literal["raise", "forfeit"] = "raise",
        positions: str | Iterable[str] | None = None,
        opening_moves: SupportsIndex = 0,
        opening_cube: bool = True,
        **options: bool | int | str | None,
    ) -> None:
        if positions is not None:
            positions = [positions] if isinstance(positions, str) else list(positions)
        self._size, self._copies, self._has_opponent = operator.index(size), copy, bool(opponent)
        if not 0 < self._size < 2**32:
            kind = ArgumentError if self._size < 1 else LimitError
            raise kind(f"a batch cannot have {self._size} rows")
        if options.pop("packed", False):
            raise ArgumentError("a RemoteBatch cannot be packed")
        if options.pop("device", None) is not None:
            raise ArgumentError("a RemoteBatch has no device")
        # One local row checks the settings, with the errors that `Batch` gives.
        self._sample = Batch(
            variant,
            1,
            threads=threads,
            dtype=dtype,
            history=history,
            max_steps=max_steps,
            illegal=illegal,
            positions=positions,
            opening_moves=opening_moves,
            opening_cube=opening_cube,
            copy=copy,
            seed=seed,
            packed=False,
            device=None,
            **cast(dict[str, Any], options),
        )
        self._seed, self._drawn = secrets.randbits(64) if seed is None else check_seed(seed), 0
        is_float = np.dtype(dtype or "uint8") == np.float32
        start = pb.StartBatch(
            variant=self.spec.variant,
            options={name: str(value) for name, value in self.spec.options.items()},
            size=self._size,
            seed=self._seed,
            observation_type=pb.ELEMENT_TYPE_FLOAT32 if is_float else pb.ELEMENT_TYPE_UINT8,
            mask_format=pb.MASK_FORMAT_LISTS,
            history=operator.index(history),
            max_steps=None if max_steps is None else operator.index(max_steps),
            illegal_forfeits=illegal.strip().lower() == "forfeit",
            positions=positions,
            opening_moves=operator.index(opening_moves),
            opening_cube=opening_cube,
            opponent=_opponent(opponent, seat),
        )
        self._stream = Stream(server, api_key)
        self._step(start=start)

    @property
    def spec(self) -> Spec:
        """The variant and its options."""
        return self._sample.spec

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of one row's observation, history included."""
        return self._sample.observation_shape

    def __len__(self) -> int:
        return self._size

    def reset(self, rows: ArrayLike | None = None, *, seed: SupportsIndex | None = None) -> Step:
        """Starts new games in all rows or in `rows`. With a `seed`, everything starts over."""
        if seed is None:
            return self._step(reset=pb.ResetBatch(rows=self._rows(rows)))
        if rows is not None:
            raise ArgumentError("a seed resets all rows, so give no rows with it")
        self._seed, self._drawn = check_seed(seed), 0
        return self._step(reset=pb.ResetBatch(seed=self._seed))

    def step(self, actions: ArrayLike, rows: ArrayLike | None = None) -> Step:
        """Takes one action in each row, or in `rows`. All are checked before any game changes."""
        chosen = self._integers("actions", actions)
        return self._step(step=pb.StepBatch(actions=chosen, rows=self._rows(rows)))

    def observe(self) -> Step:
        """The arrays for the games as they stand."""
        return self._step(observe=pb.ObserveBatch())

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each row. It takes no call to the server."""
        actions = self._legal.random(self._seed, self._drawn)
        self._drawn += self._size
        return actions

    def legal_actions(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Every row's legal actions, end to end, and where each row's begin."""
        return self._legal.arrays()

    def move_observations(self) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """What the mover sees after each legal move of each row, and where each row's begin."""
        moves = self._stream.ask(pb.RunRequest(observe_moves=pb.ObserveMoves())).moves
        return _view(moves.observations).copy(), _view(moves.offsets).astype(np.int64)

    def play_listed(self, places: ArrayLike) -> Step:
        """Plays a whole move in each row, given by its place in the row's `legal_moves()`."""
        return self._step(play_listed=pb.PlayListed(places=self._integers("places", places)))

    def game(self, row: SupportsIndex) -> Game:
        """A copy of one row's game, with its history and its future dice."""
        return _restore_game(self._saved_game(row, ended=False))

    def final_game(self, row: SupportsIndex) -> Game | None:
        """The last game that ended in a row, or was cut short there; None before the first."""
        saved = self._saved_game(row, ended=True)
        return _restore_game(saved) if saved else None

    def close(self) -> None:
        """Frees the games on the server."""
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<RemoteBatch of {self._size} games of {self.spec.variant}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a RemoteBatch cannot be copied or pickled: its games are on the server")

    def _set_opponent(self, name: str | None, seat: SeatChoice) -> Step:
        step = self._step(set_opponent=pb.SetOpponent(opponent=_opponent(name, seat)))
        self._has_opponent = name is not None
        return step

    def _saved_game(self, row: SupportsIndex, ended: bool) -> bytes:
        wanted = pb.GetRowGame(row=_native.read_row(row, self._size), ended=ended)
        return self._stream.ask(pb.RunRequest(get_game=wanted)).game.saved

    def _integers(self, name: str, value: ArrayLike) -> pb.Array:
        entries = self._for_each_row(name, _native.read_integers(name, value))
        return pb.Array(type=pb.ELEMENT_TYPE_INT64, data=entries.tobytes())

    def _rows(self, rows: ArrayLike | None) -> pb.Array | None:
        if rows is None:
            return None
        entries = self._for_each_row("entries in rows", _native.read_rows(rows, self._size))
        return pb.Array(type=pb.ELEMENT_TYPE_BOOL, data=entries.tobytes())

    def _for_each_row(self, name: str, entries: NDArray[Any]) -> NDArray[Any]:
        # The server checks this too, but a request above its limit would end the stream.
        if len(entries) != self._size:
            size = self._size
            raise ArgumentError(f"a batch of {size} needs {size} {name}, not {len(entries)}")
        return entries

    def _step(self, **command: Any) -> Step:
        step = self._stream.ask(pb.RunRequest(**command)).step
        legal, ended = step.legal_actions, step.endings
        num_actions = self.spec.num_actions
        self._legal = _native.ActionLists(legal.actions.data, legal.offsets.data, num_actions)
        mask = self._legal.mask()
        fields = (step.observation, step.seat, step.rewards, step.terminated, step.truncated)
        observation, seat, rewards, terminated, truncated = (
            _view(field).copy() if self._copies else _view(field) for field in fields
        )
        reasons = " ".join(ended.reasons)
        endings = (ended.rows.data, ended.seats.data, reasons, ended.observations.data)
        mask.flags.writeable = self._copies
        return Step(observation, mask, seat, rewards, terminated, truncated, endings)


def _view(array: pb.Array) -> NDArray[Any]:
    return np.ndarray(array.shape[:], _DTYPES[array.type], array.data)


def _restore_game(saved: bytes) -> Game:
    game: Game = Game._restore(saved)  # type: ignore[attr-defined]
    return game


def _opponent(name: str | None, seat: SeatChoice) -> pb.Opponent | None:
    check_seat(seat)
    if name is None:
        return None
    if not isinstance(name, str):
        raise ArgumentError(
            f"a server's opponent is given by name, and cannot be this {type(name).__name__}"
        )
    client_seat = None if seat == "random" else seat
    if level := re.fullmatch(r"bot:level=(\d{1,9})", name):
        return pb.Opponent(bot_level=int(level[1]), client_seat=client_seat)
    return pb.Opponent(bot=name, client_seat=client_seat)
