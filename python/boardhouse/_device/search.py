"""`Search.run` on a batch with a device."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn

import torch
from torch import Tensor

from boardhouse._device.tensors import addresses, allocating
from boardhouse._errors import ArgumentError
from boardhouse._native import Guided

if TYPE_CHECKING:
    from boardhouse._device.batch import DeviceBatch

# What the kernel reads as it is.
_FLOATS = {torch.float32: "float32", torch.float16: "float16", torch.bfloat16: "bfloat16"}


@dataclass(frozen=True, eq=False)
class DeviceDecisions:
    """`Decisions` whose arrays are tensors. `k` is the most legal actions that the variant has.

    The dense arrays are made each time, so that they follow a CUDA graph's replays.
    """

    actions: Tensor
    value: Tensor
    legal: Tensor
    legal_policy: Tensor
    _visits: Tensor = field(repr=False)
    _q_values: Tensor = field(repr=False)
    _num_actions: int = field(repr=False)

    @property
    def policy(self) -> Tensor:
        return self._by_action(self.legal_policy)

    @property
    def visits(self) -> Tensor:
        return self._by_action(self._visits.long())

    @property
    def q_values(self) -> Tensor:
        return self._by_action(self._q_values.nan_to_num()).where(self.visits > 0, torch.nan)

    @property
    def lines(self) -> NoReturn:
        raise ArgumentError("a search on a device has no lines; one without a device has")

    def _by_action(self, of_legal: Tensor) -> Tensor:
        dense = of_legal.new_zeros(len(of_legal), self._num_actions)
        return dense.scatter_add_(1, self.legal.clamp(min=0), of_legal)


def run_search(
    batch: "DeviceBatch",
    search: Guided,
    evaluate: Callable[[Tensor, Tensor], tuple[Any, Any]],
    chosen: Tensor | None,
) -> DeviceDecisions:
    kernels, size, num_actions = batch._kernels, len(batch), batch.spec.num_actions
    tree_bytes, simulations = kernels.tree_size(search)

    def empty(dtype: torch.dtype, *shape: int) -> Tensor:
        return torch.empty(size, *shape, dtype=dtype, device=batch.device)

    with allocating(f"{size} trees of {simulations} simulations", batch.device):
        trees = empty(torch.uint8, tree_bytes)
        leaves = (
            empty(torch.uint8, *batch.observation_shape),
            empty(torch.bool, num_actions).zero_(),
        )
        found = (
            empty(torch.int64).zero_(),
            empty(torch.float32).zero_(),
            empty(torch.int64, batch._most_actions).fill_(-1),
            empty(torch.float32, batch._most_actions).zero_(),
            empty(torch.int32, batch._most_actions).zero_(),
            empty(torch.float32, batch._most_actions).zero_(),
        )

    def launch(task: str, logits: Tensor | None = None, values: Tensor | None = None) -> None:
        float_type = _FLOATS[torch.float32 if logits is None else logits.dtype]
        arrays = addresses(trees, chosen, *leaves, logits, values, *found)
        kernels.search(batch._call(), search, task, float_type, arrays)

    launch("plant")
    try:
        for _ in range(simulations + 1):
            logits, values = evaluate(*leaves)
            logits = _checked("logits", logits, batch.device, (size, num_actions))
            values = _checked("values", values, batch.device, (size,), (size, 1))
            launch("answer", logits if logits.dtype in _FLOATS else logits.float(), values.float())
    except BaseException:
        # An earlier answer's fault belongs to this search, and not to the batch's next call.
        with suppress(ArgumentError):
            batch.check()
        raise
    launch("decide")
    batch.check()
    search.move_on()
    return DeviceDecisions(*found, num_actions)


def _checked(name: str, array: Any, device: torch.device, *shapes: tuple[int, ...]) -> Tensor:
    try:
        tensor = torch.as_tensor(array, device=device)
    except (RuntimeError, TypeError, ValueError) as error:
        raise ArgumentError(f"evaluate gave {name} that are no tensor: {error}") from error
    if tensor.shape not in shapes:
        raise ArgumentError(
            f"evaluate gave {name} of the shape {tuple(tensor.shape)}, not {shapes[0]}"
        )
    return tensor.detach().contiguous()
