"""`Batch(..., device=...)`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

import torch
from torch import Tensor

from boardhouse._device.search import DeviceDecisions, run_search
from boardhouse._device.self_check import check_once
from boardhouse._device.tensors import addresses, allocating, find_device, stream_of
from boardhouse._errors import ArgumentError
from boardhouse._native import Guided, Kernels, read_integers, read_rows


@dataclass(eq=False)
class DeviceStep:
    """A `Step` whose arrays are tensors."""

    observation: Tensor
    action_mask: Tensor
    seat: Tensor
    rewards: Tensor
    terminated: Tensor
    truncated: Tensor
    final_observation: Tensor
    final_seat: Tensor
    _reasons: Tensor = field(repr=False)

    @property
    def reason(self) -> list[str | None]:
        """[n]: why the game has just ended, "max_steps" if it was cut short, or else None."""
        names = Kernels.reasons()
        columns = (self.terminated.tolist(), self.truncated.tolist(), self._reasons.tolist())
        return [
            names[reason] if terminated else "max_steps" if truncated else None
            for terminated, truncated, reason in zip(*columns, strict=True)
        ]


def _lacks(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise ArgumentError(f"a batch on a device has no {name}; one without a device has")

    return refuse


class DeviceBatch:
    """Many games of one variant in PyTorch's memory. `Batch(..., device=...)` makes one.

    Its kernels run on the device's current stream. A step waits for them, to raise what they
    report, unless it is being captured in a CUDA graph.
    """

    packing = None

    def __init__(self, kernels: Kernels, device: Any, copy: bool) -> None:
        self.spec, self.device = kernels.spec, find_device(device)
        self._kernels, self._copies = kernels, copy
        size, history, self._most_actions, row_bytes, constant_bytes = kernels.sizes
        planes, *plane = self.spec.observation_shape
        self.observation_shape = (history * planes, *plane)
        if self.device.type == "cuda":
            kernels.load(self.device.index)
            check_once(self.spec, self.device)

        def zeros(dtype: torch.dtype, *shape: int) -> Tensor:
            return torch.zeros(size, *shape, dtype=dtype, device=self.device)

        with allocating(f"a batch of {size} games", self.device):
            constants = torch.empty(constant_bytes, dtype=torch.uint8, device="cpu")
            kernels.write_constants(constants.data_ptr())
            self._constants = constants.to(self.device)
            self._rows = torch.empty(size, row_bytes, dtype=torch.uint8, device=self.device)
            self._faults = torch.zeros(2, dtype=torch.int64, device=self.device)
            # In the order of a step's fields.
            self._outputs = (
                zeros(torch.uint8, *self.observation_shape),
                zeros(torch.bool, self.spec.num_actions),
                zeros(torch.int8),
                zeros(torch.float32, 2),
                zeros(torch.bool),
                zeros(torch.bool),
                zeros(torch.uint8, 2, *self.observation_shape),
                zeros(torch.int8),
                zeros(torch.uint8),
            )
        self._launch("create")
        self.check()

    def __len__(self) -> int:
        return self._rows.shape[0]

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} games of {self.spec.variant} on {self.device}>"

    def reset(self, rows: Any = None, *, seed: int | None = None) -> DeviceStep:
        """Starts new games in all rows, or in `rows`: indices or a boolean mask.
        With a `seed`, everything starts over as a new batch with that seed would."""
        if seed is not None and rows is not None:
            raise ArgumentError("a seed resets all rows, so give no rows with it")
        self._launch("reset" if seed is None else "reseed", chosen=self._chosen(rows), seed=seed)
        return self._result()

    def step(self, actions: Any, rows: Any = None) -> DeviceStep:
        """Takes one action in each row. All are checked before any game changes.
        With `rows` (indices or a boolean mask), the others wait and their actions are ignored."""
        if not isinstance(actions, Tensor):
            actions = torch.from_numpy(read_integers("actions", actions))
        if actions.is_floating_point() or actions.is_complex() or actions.dtype == torch.bool:
            raise ArgumentError(f"actions must be integers, not {actions.dtype}")
        if actions.shape != (len(self),):
            raise ArgumentError(
                f"a batch of {len(self)} needs {len(self)} actions, "
                f"not a tensor of the shape {tuple(actions.shape)}"
            )
        actions = actions.to(self.device, torch.int64).contiguous()
        self._launch("step", actions, self._chosen(rows))
        return self._result(actions)

    def observe(self) -> DeviceStep:
        """The arrays for the games as they stand."""
        self._launch("observe")
        return self._result()

    def random_actions(self) -> Tensor:
        """A uniformly random legal action for each row."""
        actions = torch.empty(len(self), dtype=torch.int64, device=self.device)
        self._launch("draw", actions)
        return actions

    def check(self) -> None:
        """Waits for the device, and raises what has gone wrong in a CUDA graph."""
        self._raise_fault()

    game = _lacks("game")
    final_game = _lacks("final_game")
    legal_actions = _lacks("legal_actions")
    move_observations = _lacks("move_observations")
    play_listed = _lacks("play_listed")
    # The rows hold addresses, so a copy would share them.
    __reduce__ = _lacks("pickle or copy")

    def _search(
        self, search: Guided, evaluate: Callable[[Tensor, Tensor], tuple[Any, Any]], rows: Any
    ) -> DeviceDecisions:
        return run_search(self, search, evaluate, self._chosen(rows))

    def _chosen(self, rows: Any) -> Tensor | None:
        if rows is None:
            return None
        if not (
            isinstance(rows, Tensor) and rows.dtype == torch.bool and rows.shape == (len(self),)
        ):
            on_host = rows.cpu() if isinstance(rows, Tensor) else rows
            rows = torch.from_numpy(read_rows(on_host, len(self)))
        chosen: Tensor = rows.to(self.device).contiguous()
        return chosen

    def _call(self) -> tuple[list[int], int, bool]:
        return addresses(self._constants, self._rows, self._faults), *stream_of(self.device)

    def _launch(
        self,
        task: str,
        actions: Tensor | None = None,
        chosen: Tensor | None = None,
        seed: int | None = None,
    ) -> None:
        self._kernels.step(self._call(), task, seed, addresses(actions, chosen, *self._outputs))

    def _result(self, actions: Tensor | None = None) -> DeviceStep:
        outputs = [output.clone() for output in self._outputs] if self._copies else self._outputs
        self._raise_fault(actions)
        return DeviceStep(*outputs)

    def _raise_fault(self, actions: Tensor | None = None) -> None:
        _, is_captured = stream_of(self.device)
        if not is_captured and any(words := self._faults.tolist()):
            self._faults.zero_()
            # A search that fails gives illegal actions, so its fault is the cause.
            self._kernels.raise_fault(words[1] or words[0], actions)
