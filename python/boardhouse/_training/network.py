"""The policy and value network."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from boardhouse._native import Spec
from boardhouse._training.settings import Settings


class UnaryCounts(nn.Module):
    """Spells each count out as "more than 0", "more than 1" and so on, which is easier to learn."""

    def __init__(self, high: NDArray[np.uint8]) -> None:
        super().__init__()
        self.entries = nn.Buffer(torch.tensor(np.repeat(np.arange(len(high)), high)))
        self.steps = nn.Buffer(torch.cat([torch.arange(top) for top in high.tolist()]).float())

    def forward(self, observation: Tensor) -> Tensor:
        return (observation.index_select(1, self.entries) - self.steps).clamp(0, 1)


class Scaled(nn.Module):
    def __init__(self, high: NDArray[np.uint8]) -> None:
        super().__init__()
        self.high = nn.Buffer(torch.tensor(high).float().clamp(min=1))

    def forward(self, observation: Tensor) -> Tensor:
        return observation / self.high


class DistinctInputs(nn.Module):
    """The played squares of each plane, and one entry of each plane that is uniform, scaled."""

    def __init__(self, spec: Spec, high: NDArray[np.uint8], uniform_planes: list[int]) -> None:
        super().__init__()
        places, kept = np.array(spec._action_places), np.zeros(spec.observation_shape, bool)
        kept[:, places[:, 1], places[:, 0]] = True
        kept[uniform_planes] = False
        kept[uniform_planes, 0, 0] = True
        entries = np.flatnonzero(np.resize(kept, high.shape))
        self.entries, self.scaled = nn.Buffer(torch.tensor(entries)), Scaled(high.ravel()[entries])

    def forward(self, observation: Tensor) -> Tensor:
        inputs: Tensor = self.scaled(_columns(observation.flatten(1), self.entries))
        return inputs


def _columns(rows: Tensor, entries: Tensor) -> Tensor:
    if torch.compiler.is_compiling():
        return rows.index_select(1, entries)
    # On a CPU this is several times as quick, unless it is exported.
    return rows.gather(1, entries.expand(len(rows), -1))


class Residual(nn.Module):
    def __init__(self, layer: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.ReLU(), layer(), nn.ReLU(), layer())

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layers(features)
        return features + change


class PolicyByPlanes(nn.Module):
    """A plane for each way to move. An action's logit stands on the square where it starts."""

    def __init__(self, spec: Spec, width: int) -> None:
        super().__init__()
        places, (_, rows, columns) = np.array(spec._action_places), spec.observation_shape
        ways, planes = np.unique(places[:, 2:], axis=0, return_inverse=True)
        self.planes = nn.Conv2d(width, len(ways), 1)
        entries = (planes.ravel() * rows + places[:, 1]) * columns + places[:, 0]
        self.entries = nn.Buffer(torch.tensor(entries))

    def forward(self, features: Tensor) -> Tensor:
        return _columns(self.planes(features).flatten(1), self.entries)


class Stakes:
    """The size of the values in some positions. With a cube, most are tiny beside the largest."""

    def __init__(self, spec: Spec) -> None:
        self.entry, self.max_return = spec._stakes_entry, spec.max_return

    def __call__(self, observation: Tensor) -> Tensor | float:
        if self.entry is None:
            return 1.0
        index, undoubled = self.entry
        return (undoubled / self.max_return * 2 ** observation[:, index]).clamp(max=1)


class Network(nn.Module):
    """A residual tower: dense for any variant, or convolutional for boards of squares."""

    def __init__(self, spec: Spec, settings: Settings) -> None:
        super().__init__()
        high = np.concatenate([spec.observation_high] * settings.history)
        width, blocks = settings.width, range(settings.blocks)
        if settings.convolutional:
            stem = [Scaled(high), nn.Conv2d(len(high), width, 3, padding=1)]
            tower = [Residual(lambda: nn.Conv2d(width, width, 3, padding=1)) for _ in blocks]
            features = width * high[0].size
        else:
            inputs: nn.Module = UnaryCounts(high) if settings.unary_counts else Scaled(high)
            if settings.uniform_planes is not None:
                inputs = DistinctInputs(spec, high, settings.uniform_planes)
            size = inputs(torch.tensor(high[None]).float()).numel()
            stem = [inputs, nn.Flatten(), nn.Linear(size, width)]
            tower = [Residual(lambda: nn.Linear(width, width)) for _ in blocks]
            features = width
        self.body = nn.Sequential(*stem, *tower, nn.ReLU())
        self.policy: nn.Module
        self.value: nn.Module
        if settings.convolutional and not settings.dense_heads:
            self.policy = PolicyByPlanes(spec, width)
            pooled = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(width, 64), nn.ReLU()]
            self.value = nn.Sequential(*pooled, nn.Linear(64, 1))
        else:
            self.body.append(nn.Flatten())
            self.policy, self.value = nn.Linear(features, spec.num_actions), nn.Linear(features, 1)
        self.stakes = Stakes(spec) if settings.value_by_stake else None

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(observation)
        value = self.value(features).float().tanh().squeeze(1)
        return self.policy(features), value * self.stakes(observation) if self.stakes else value
