"""`Search`: the part that meets other people's arrays."""

from collections.abc import Callable, Sized
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse import _publish
from boardhouse._errors import ArgumentError
from boardhouse._native import Batch, Game, Guided

if TYPE_CHECKING:
    from boardhouse._device import DeviceBatch, DeviceDecisions

_Floats: TypeAlias = NDArray[np.float32]
_Evaluate: TypeAlias = Callable[[Any, Any], tuple[Any, Any]]

_SETTINGS = frozenset(
    [
        "algorithm",
        "seed",
        "simulations",
        "seconds",
        "explore",
        "reuse",
        "skip_forced",
        "share_dice",
        "history",
        "considered_actions",
        "value_scale",
        "value_span",
        "exploration",
        "dirichlet_alpha",
        "dirichlet_fraction",
        "temperature",
    ]
)


class _Usual(int):
    """The default number of simulations, which a limit in seconds sets aside."""


_USUAL_SIMULATIONS = _Usual(32)


@dataclass(frozen=True, eq=False)
class Decisions:
    """What a search concluded, with the row as the first index."""

    actions: NDArray[np.int64]
    """[n]: the action to play."""
    value: _Floats
    """[n]: the value of following `policy` for the seat to act, in the network's units."""
    legal: NDArray[np.int64]
    """[n, k]: the legal actions, in no particular order, and then -1."""
    legal_policy: _Floats
    """[n, k]: `policy` at those actions, and then 0."""
    _visits: NDArray[np.uint32] = field(repr=False)
    _q_values: _Floats = field(repr=False)
    _num_actions: int = field(repr=False)
    _lines: tuple[NDArray[Any], NDArray[Any]] = field(repr=False)

    @cached_property
    def policy(self) -> _Floats:
        """[n, num_actions]: the improved policy, which is the target for the network's."""
        return self._by_action(self.legal_policy, 0)

    @cached_property
    def visits(self) -> NDArray[np.int64]:
        """[n, num_actions]: the simulations that went through each action."""
        return self._by_action(self._visits.astype(np.int64), 0)

    @cached_property
    def q_values(self) -> _Floats:
        """[n, num_actions]: their mean value for the seat to act; NaN where there were none."""
        return self._by_action(self._q_values, np.nan)

    @cached_property
    def lines(self) -> list[list[int]]:
        """For each row, the action to play and those that are expected after it, up to any roll."""
        lengths, actions = self._lines
        return [line.tolist() for line in np.split(actions, lengths.cumsum()[:-1])]

    def _by_action(self, of_legal: NDArray[Any], elsewhere: float) -> NDArray[Any]:
        dense = np.zeros((len(of_legal), self._num_actions), of_legal.dtype)
        if elsewhere:
            dense.fill(elsewhere)
        is_legal = self.legal >= 0
        dense[is_legal.nonzero()[0], self.legal[is_legal]] = of_legal[is_legal]
        return dense


class Search:
    """AlphaZero's tree search over a whole `Batch`, in Rust, on the batch's threads.

    `evaluate(observation, action_mask)` is called once for each round of leaves, with at most one
    leaf for each row. It returns `(logits, values)` of the shapes [k, num_actions] and [k] or
    [k, 1], in any framework's arrays. A value is the expected return of the seat to act, divided
    by `spec.max_return`.

    On a batch with a `device`, `evaluate` gets and returns tensors there, a leaf for each row.

    `explore=False` leaves out the noise that self-play needs, for the strongest play. The other
    keywords are:

    - `seconds`: a limit in time, beside any `simulations` that you give
    - `reuse=False`: whether each row's tree is kept for the next call
    - `skip_forced=False`: whether a position with one legal action is passed through unjudged
    - `share_dice=False`: whether the root's actions are all tried on the same rolls
    - `fixed_leaves=False`: whether every call of `evaluate` is padded to one size, as JAX likes
    - `history=1`: the positions that `choose` stacks in an observation
    - with "gumbel": `considered_actions` (16, or one for every 16 simulations), `value_scale=0.1`,
      `value_span=0`
    - with "puct": `exploration=1.25`, `dirichlet_alpha=0.3`, `dirichlet_fraction=0.25`,
      `temperature=1`

    A setting can be changed later, as in `search.simulations = 500`.
    """

    def __init__(
        self,
        evaluate: _Evaluate,
        simulations: int = _USUAL_SIMULATIONS,
        algorithm: Literal["gumbel", "puct"] = "gumbel",
        seed: int | None = None,
        *,
        explore: bool = True,
        fixed_leaves: bool = False,
        **options: float | None,
    ) -> None:
        if not callable(evaluate):
            raise TypeError(f"evaluate must be a function, not {type(evaluate).__name__}")
        self.evaluate, self.fixed_leaves = evaluate, fixed_leaves
        given = None if simulations is _USUAL_SIMULATIONS else simulations
        self._configure(algorithm, simulations=given, seed=seed, explore=explore, **options)

    def _configure(self, algorithm: str, **options: Any) -> None:
        self._guided = Guided(algorithm, options)
        self._options = {"algorithm": algorithm, **options}

    def _settings(self) -> dict[str, Any]:
        return {**self._options, "seed": self._guided.seed}

    def __setattr__(self, name: str, value: Any) -> None:
        # A subclass may set attributes of its own before there is a search.
        if name in _SETTINGS and "_guided" in vars(self):
            self._configure(**{**self._settings(), name: value})
        super().__setattr__(name, value)

    @property
    def simulations(self) -> int | None:
        """How many times each tree is descended; None if only `seconds` limits that."""
        given: int | None = self._options["simulations"]
        return 32 if given is None and self._options.get("seconds") is None else given

    @simulations.setter
    def simulations(self, _: int | None) -> None:
        """`__setattr__` has done it."""

    @overload
    def run(self, batch: Batch, rows: ArrayLike | None = None) -> Decisions: ...

    @overload
    def run(self, batch: "DeviceBatch", rows: Any = None) -> "DeviceDecisions": ...

    def run(self, batch: "Batch | DeviceBatch", rows: Any = None) -> "Decisions | DeviceDecisions":
        """Searches every row, without changing the batch. After an exception, all is as it was,
        but for any kept trees.

        With `rows` (indices or a boolean mask), only those are searched, and the others get zeros.
        """
        if hasattr(batch, "_search"):
            return batch._search(self._guided, self._answer, rows)
        return Decisions(*self._guided.run(batch, rows, partial(self._flat_answer, batch)))

    def choose(self, game: Game) -> str:
        """A move for the seat to act in one game. Observations are uint8."""
        if game is None:
            raise TypeError("game must be a Game, not None")
        return self._choose_each([game])[0]

    def _choose_each(self, games: list[Game | None]) -> list[str]:
        history = int(self._options.get("history") or 1)
        return self._guided.choose_each(games, history, partial(self._flat_answer, games))

    def _answer(self, observation: Any, action_mask: Any) -> tuple[Any, Any]:
        answer = self.evaluate(observation, action_mask)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise ArgumentError(
                f"evaluate must return a pair (logits, values), not this {type(answer).__name__}"
            )
        return answer

    def _flat_answer(
        self, rows: Sized, observation: NDArray[Any], action_mask: NDArray[np.bool_]
    ) -> tuple[_Floats, _Floats]:
        wanted, num_actions = action_mask.shape
        count = len(rows) if self.fixed_leaves else wanted
        if count > wanted:
            repeated = np.arange(count) % wanted
            observation, action_mask = observation[repeated], action_mask[repeated]
        answer = self._answer(observation, action_mask)
        logits = _flat("logits", answer[0], (count, num_actions))
        values = _flat("values", answer[1], (count,), (count, 1))
        return logits[: wanted * num_actions], values[:wanted]

    def __repr__(self) -> str:
        limit = f"{self.simulations} simulations"
        if self.simulations is None:
            limit = f"{self._options['seconds']} seconds"
        return f"<Search {self._options['algorithm']} with {limit}>"

    def __reduce__(self) -> tuple[Callable[..., "Search"], tuple[_Evaluate]]:
        return partial(Search, fixed_leaves=self.fixed_leaves, **self._settings()), (self.evaluate,)


def _flat(name: str, array: Any, *shapes: tuple[int, ...]) -> _Floats:
    # NumPy cannot read a PyTorch tensor that has a gradient, lies on a GPU or is bfloat16.
    if hasattr(array, "detach"):
        array = array.detach().float().cpu().numpy()
    try:
        floats = np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
    except (TypeError, ValueError) as error:
        raise ArgumentError(
            f"evaluate gave {name} that are no array of numbers: {error}"
        ) from error
    if floats.shape not in shapes:
        raise ArgumentError(f"evaluate gave {name} of the shape {floats.shape}, not {shapes[0]}")
    return floats.reshape(-1)


_publish(globals())
