"""Gymnasium environments: one seat of any variant, against an opponent.

Importing this module registers `boardhouse/<variant>-v1` for `gymnasium.make` and `make_vec`, and
`boardhouse/<variant>-forfeit-v1`, in which an illegal action loses, for code that ignores masks.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardhouse import _extras
from boardhouse._errors import ArgumentError, GameOverError, StateError
from boardhouse._native import Game, read_row, variants
from boardhouse._policies import Mask
from boardhouse._versus import (
    AgainstOpponent,
    Ending,
    Games,
    Opponent,
    SeatChoice,
    Versus,
    make_versus,
)

with _extras.needs_extra("gymnasium"):
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space

__all__ = ["Env", "VectorEnv"]

_Info = dict[str, Any]


def _spaces(versus: Versus) -> tuple[gymnasium.spaces.Box, gymnasium.spaces.Discrete[np.int64]]:
    high = versus.observation_high()
    observations = gymnasium.spaces.Box(0, high, dtype=high.dtype.type)
    return observations, gymnasium.spaces.Discrete(versus.batch.spec.num_actions)


class Env(AgainstOpponent, gymnasium.Env[NDArray[Any], Any]):
    """One game at a time, in which the learner holds `seat`: 0, 1 or "random".

    `opponent` is an agent, an agent's name, a `Search`, or a function from a batch of observations
    and action masks to actions, which is also told their `rows` if it has that parameter. Other
    keywords are `max_episode_steps` and those of `Batch`, such as `illegal` and the variant's
    options. `info` holds "action_mask", "seat" and, at the end, "reason".
    """

    metadata = {"render_modes": _extras.RENDER_MODES, "render_fps": _extras.RENDER_FPS}  # noqa: RUF012
    _cut_game: Game | None = None

    def __init__(
        self,
        variant: str,
        opponent: Opponent = "random",
        *,
        seat: SeatChoice = 0,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.render_mode = _extras.check_render_mode(render_mode)
        self._versus = make_versus(variant, 1, opponent, seat, **settings)
        self._is_over = False
        self.observation_space, self.action_space = _spaces(self._versus)

    @property
    def game(self) -> Game:
        """A copy of the episode's game."""
        return self._versus.game(0, self._is_over, self._cut_game)

    def action_masks(self) -> Mask:
        """Which actions are legal, as MaskablePPO asks for it."""
        mask: Mask = self._versus.current.action_mask[0] & (not self._is_over)
        return mask

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[NDArray[Any], _Info]:
        seed = None if seed is None else _extras.check_seed(seed)
        super().reset(seed=seed)
        # After an episode's end, the next game is already waiting.
        if seed is not None or not self._is_over:
            self._versus.reset(seed)
        self._is_over = False
        return self._show(None)

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, _Info]:
        if self._is_over:
            raise GameOverError("the episode is over; call reset()")
        transition = self._versus.step(np.reshape(np.asarray(action), -1))
        self._is_over = bool(transition.endings)
        observation, info = self._show(transition.endings[0] if self._is_over else None)
        terminated, truncated = bool(transition.terminated[0]), bool(transition.truncated[0])
        return observation, float(transition.rewards[0]), terminated, truncated, info

    def render(self) -> Any:
        return _extras.render(self.game, self.render_mode)

    def _show(self, ending: Ending | None) -> tuple[NDArray[Any], _Info]:
        self._cut_game = ending.cut_game if ending else None
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().view(np.int8)}
        if ending:
            return ending.observation, {**info, "seat": ending.seat, "reason": ending.reason}
        return self._versus.current.observation[0], {
            **info,
            "seat": int(self._versus.current.seat[0]),
        }


class VectorEnv(AgainstOpponent, gymnasium.vector.VectorEnv[NDArray[Any], Any, NDArray[Any]]):
    """Many episodes of `Env` in one `Batch`, with any of Gymnasium's autoreset modes.

    In place of a variant's name it takes a `Batch` or a `RemoteBatch`, and then no settings.
    """

    def __init__(
        self,
        variant: Games,
        num_envs: int = 1,
        opponent: Opponent = "random",
        *,
        seat: SeatChoice = 0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**Env.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = _extras.check_render_mode(render_mode)
        self._versus = make_versus(variant, num_envs, opponent, seat, **settings)
        self.num_envs = len(self._versus.batch)
        # The rows that still show an ended episode, although their next game is waiting.
        self._shown_endings: list[Ending] = []
        self.single_observation_space, self.single_action_space = _spaces(self._versus)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def game(self, row: int) -> Game:
        """A copy of one episode's game."""
        row = read_row(row, self.num_envs)
        ending = next((ending for ending in self._shown_endings if ending.row == row), None)
        return self._versus.game(row, bool(ending), ending.cut_game if ending else None)

    def action_masks(self) -> Mask:
        """Which actions are legal in each row. An ended episode has none."""
        return self._versus.current.action_mask

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[NDArray[Any], _Info]:
        """Resets every row, or those of the boolean array `options["reset_mask"]`.

        A list of seeds, one for each row, fixes the batch as a whole.
        """
        seed = _one_seed(seed, self.num_envs)
        rows = (options or {}).get("reset_mask")
        if rows is not None:
            rows = np.asarray(rows)
            if rows.dtype != bool or rows.shape != (self.num_envs,):
                raise ArgumentError(f"reset_mask must be {self.num_envs} booleans")
        if rows is None or (seed is not None and rows.all()):
            self._versus.reset(seed)
            self._shown_endings = []
        else:
            self._versus.reset(seed, rows & ~self._ended())
            self._shown_endings = [end for end in self._shown_endings if not rows[end.row]]
        super().reset(seed=seed)
        return self._show()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float32], Mask, Mask, _Info]:
        if self._shown_endings and self.autoreset_mode == AutoresetMode.DISABLED:
            row = self._shown_endings[0].row
            raise StateError(f"the episode in row {row} is over; reset it with a reset_mask")
        transition = self._versus.step(actions, ~self._ended() if self._shown_endings else None)
        same_step = self.autoreset_mode == AutoresetMode.SAME_STEP
        self._shown_endings = [] if same_step else transition.endings
        observations, infos = self._show()
        if same_step and transition.endings:
            endings = transition.endings
            no_actions = np.broadcast_to(np.int8(0), self.action_masks().shape)
            final_info = {
                **self._column("seat", endings, [end.seat for end in endings], int),
                **self._column("reason", endings, [end.reason for end in endings]),
            }
            ended = final_info["_seat"]
            final_info |= {"action_mask": no_actions, "_action_mask": ended}
            infos |= {"final_info": final_info, "_final_info": ended}
            infos |= self._column("final_obs", endings, [end.observation for end in endings])
        return observations, transition.rewards, transition.terminated, transition.truncated, infos

    def render(self) -> Any:
        games = map(self.game, range(self.num_envs))
        return tuple(_extras.render(game, self.render_mode) for game in games)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose arguments were refused.
        if hasattr(self, "_versus"):
            self._versus.close()

    def _ended(self) -> Mask:
        ended = np.zeros(self.num_envs, bool)
        ended[[ending.row for ending in self._shown_endings]] = True
        return ended

    def _column(
        self, key: str, endings: list[Ending], values: list[Any], dtype: type = object
    ) -> _Info:
        """Entries of `infos` for a value that only some rows have, in Gymnasium's form."""
        column: NDArray[Any] = np.full(self.num_envs, None if dtype is object else 0, dtype)
        is_set = np.zeros(self.num_envs, bool)
        for ending, value in zip(endings, values, strict=True):
            column[ending.row], is_set[ending.row] = value, True
        return {key: column, f"_{key}": is_set}

    def _show(self) -> tuple[NDArray[Any], _Info]:
        step = self._versus.current
        seats = step.seat.astype(int)
        infos: _Info = {
            "action_mask": step.action_mask.view(np.int8),
            "_action_mask": np.ones(self.num_envs, bool),
            "seat": seats,
            "_seat": np.ones(self.num_envs, bool),
        }
        for ending in self._shown_endings:
            step.observation[ending.row] = ending.observation
            step.action_mask[ending.row] = False
            seats[ending.row] = ending.seat
        if endings := self._shown_endings:
            infos |= self._column("reason", endings, [ending.reason for ending in endings])
        if self.render_mode == "human":
            self.render()
        return step.observation, infos


def _one_seed(seed: Any, num_envs: int) -> int | None:
    if np.ndim(seed) == 0:
        return None if seed is None else _extras.check_seed(seed)
    if len(seed) != num_envs:
        raise ArgumentError(f"{num_envs} environments need {num_envs} seeds, not {len(seed)}")
    seeds = [-1 if each is None else _extras.check_seed(each) for each in seed]
    if max(seeds) < 0:
        return None
    # To Gymnasium, one seed stands for the list that counts up from it.
    if seeds[0] >= 0 and seeds == list(range(seeds[0], seeds[0] + num_envs)):
        return seeds[0]
    return int(np.random.SeedSequence([each + 1 for each in seeds]).generate_state(1, np.uint64)[0])


def _let_conversions_take_text() -> None:
    """`NumpyToTorch` and its kin garble a string in `info`, and fail on an array of objects, such
    as a vector's "reason" or "final_obs". Gymnasium's own vectors make those of any environment."""
    from gymnasium.wrappers.array_conversion import array_conversion

    convert_numbers = array_conversion.dispatch(np.ndarray)

    def convert(value: NDArray[Any], xp: Any, device: Any = None) -> Any:
        if value.dtype != object:
            return convert_numbers(value, xp, device)
        converted = np.empty_like(value)
        for index, entry in np.ndenumerate(value):
            converted[index] = array_conversion(entry, xp, device)
        return converted

    array_conversion.register(np.ndarray, convert)
    array_conversion.register(str, lambda value, xp, device=None: value)


# Without their own optional library, those wrappers cannot be used anyway.
with suppress(ImportError, gymnasium.error.DependencyNotInstalled):
    _let_conversions_take_text()

for _variant in variants():
    for _suffix, _settings in [("", {}), ("-forfeit", {"illegal": "forfeit"})]:
        gymnasium.register(
            f"boardhouse/{_variant}{_suffix}-v1",
            entry_point="boardhouse.gymnasium:Env",
            vector_entry_point="boardhouse.gymnasium:VectorEnv",
            kwargs={"variant": _variant, "encoding": 1, **_settings},
        )
