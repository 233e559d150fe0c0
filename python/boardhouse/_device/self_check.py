"""A short comparison of a GPU with the CPU, since a driver compiles the kernels on each machine."""

from typing import Any

import torch
from torch import Tensor

from boardhouse._errors import StateError
from boardhouse._native import Batch, Spec
from boardhouse._search import Search

GAMES, STEPS, SIMULATIONS = 64, 48, 8
# Random openings reach positions with kings, captures and ends within the few steps.
SETTINGS: dict[str, Any] = {"seed": 0, "threads": 1, "history": 2, "opening_moves": 40}

_passed: set[tuple[Spec, torch.device]] = set()


def check_once(spec: Spec, device: torch.device) -> None:
    """Raises unless the device steps and searches this variant as the CPU does."""
    if (spec, device) in _passed:
        return
    # The batch that is compared comes here too.
    _passed.add((spec, device))
    try:
        pairs = zip(_trace(spec, device), _trace(spec, torch.device("cpu")), strict=True)
        if not all(torch.equal(ours.cpu(), expected) for ours, expected in pairs):
            raise StateError(
                f"{device} plays {spec.variant} differently from the CPU, and so is not used; "
                "this is a fault in its driver or in boardhouse"
            )
    except BaseException:
        _passed.discard((spec, device))
        raise


def _trace(spec: Spec, device: torch.device) -> list[Tensor]:
    batch = Batch(spec.variant, GAMES, device=device, **SETTINGS, **spec.options)
    steps = [batch.step(batch.random_actions()) for _ in range(STEPS)]
    found = Search(_evaluate, SIMULATIONS, seed=0).run(batch)
    names = ("observation", "action_mask", "rewards", "terminated")
    arrays = [torch.stack([getattr(step, name) for step in steps]) for name in names]
    return [*arrays, found.actions, found.legal_policy]


def _evaluate(observation: Tensor, action_mask: Tensor) -> tuple[Tensor, Tensor]:
    """It has only exact arithmetic, so that any difference is the kernels'."""
    total = observation.flatten(1).sum(1) + action_mask.sum(1)
    actions = torch.arange(action_mask.shape[1], device=observation.device)
    return (total[:, None] + actions) % 8 / 4, total % 17 / 8 - 1
