"""Any variant as an OpenSpiel game, so that OpenSpiel's algorithms run on it."""

from typing import Any

import numpy as np

from boardhouse import _extras
from boardhouse._errors import ArgumentError, IllegalMoveError, StateError
from boardhouse._native import Game, Spec, spec

with _extras.needs_extra("openspiel"):
    import pyspiel

__all__ = ["load"]

_FACES = 6
# OpenSpiel asks for a bound, and backgammon has none. Random play stays far below this one.
_MAX_GAME_LENGTH = 100_000
# OpenSpiel holds parameters as C ints.
_SEED_BITS = 31
_DEFAULT_PARAMETERS: dict[str, Any] = {"variant": "chess", "options": "", "seed": 0}


def load(variant: str, *, seed: int = 0, **options: Any) -> pyspiel.Game:
    """The variant as a `pyspiel.Game`. `seed` picks the start where a variant has several.

    Dice are chance nodes: the outcome for dice a and b is 6 * (a - 1) + (b - 1).
    `new_initial_state(position)` starts from a position, and `state.game` is a copy of its game.
    Search with `open_spiel.python.algorithms.mcts`: `pyspiel.MCTSBot` can crash on a Python game.
    """
    settled = spec(variant, **options)
    # OpenSpiel's game strings reserve "," and "=".
    packed = ";".join(f"{name}:{value}" for name, value in settled.options.items())
    return _Game(
        {
            "variant": settled.variant,
            "options": packed,
            "seed": _extras.check_seed(seed, _SEED_BITS),
        }
    )


def _game_type(has_dice: bool) -> pyspiel.GameType:
    chance = pyspiel.GameType.ChanceMode
    return pyspiel.GameType(
        short_name="boardhouse",
        long_name="boardhouse",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if has_dice else chance.DETERMINISTIC,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULT_PARAMETERS,
    )


def _spec_of(parameters: dict[str, Any]) -> Spec:
    pairs = (pair.partition(":") for pair in parameters["options"].split(";") if pair)
    return spec(parameters["variant"], **{name: value for name, _, value in pairs})


class _Game(pyspiel.Game):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        parameters = _DEFAULT_PARAMETERS | (parameters or {})
        self._spec = _spec_of(parameters)
        self._seed = _extras.check_seed(parameters["seed"], _SEED_BITS)
        # OpenSpiel asks for an initial state at each clone and each observation.
        self._start = self._game_at(None)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._spec.num_actions,
            max_chance_outcomes=_FACES**2 if self._spec.has_dice else 0,
            num_players=2,
            min_utility=-self._spec.max_return,
            max_utility=self._spec.max_return,
            utility_sum=0,
            max_game_length=_MAX_GAME_LENGTH,
        )
        super().__init__(_game_type(self._spec.has_dice), info, parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        return pyspiel.load_game, (str(self),)

    def new_initial_state(self, position: str | None = None) -> "_State":
        return _State(self, self._start.copy() if position is None else self._game_at(position))

    def _game_at(self, position: str | None) -> Game:
        return Game(self._spec.variant, position, self._seed, dice="manual", **self._spec.options)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise ArgumentError(f"observers take no parameters, not {params!r}")
        return _Observer(self._spec, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class _State(pyspiel.State):
    def __init__(self, parent: _Game, game: Game) -> None:
        super().__init__(parent)
        self._game = game

    @property
    def game(self) -> Game:
        return self._game.copy()

    def current_player(self) -> int:
        if (seat := self._game.seat) is not None:
            return seat
        return int(pyspiel.PlayerId.TERMINAL if self._game.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._game.is_over

    def returns(self) -> list[float]:
        outcome = self._game.outcome
        return [float(points) for points in (outcome.returns if outcome else (0, 0))]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        rolls = self._game.possible_rolls().items()
        return sorted((_FACES * (a - 1) + b - 1, probability) for (a, b), probability in rolls)

    def _legal_actions(self, player: int) -> list[int]:
        return self._game.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self._game.needs_roll:
            self._game.roll(action // _FACES + 1, action % _FACES + 1)
        else:
            self._game.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"{action // _FACES + 1}-{action % _FACES + 1}"
        try:
            return self._game.action_to_text(action)
        except (IllegalMoveError, StateError):
            # OpenSpiel's tools also ask about the actions of other states.
            return f"action {action}"

    def __str__(self) -> str:
        return str(self._game)


class _Observer:
    def __init__(self, settled: Spec, recalls: bool) -> None:
        self._recalls = recalls
        planes = np.zeros(settled.observation_shape, np.float32)
        self.tensor = None if recalls else planes.reshape(-1)
        self.dict = {} if recalls else {"observation": planes}

    def set_from(self, state: _State, player: int) -> None:
        if not self._recalls:
            self.dict["observation"][...] = state._game.observation(player)

    def string_from(self, state: _State, player: int) -> str:
        return str(state.history_str() if self._recalls else state)


pyspiel.register_game(_game_type(has_dice=True), _Game)
