"""Fitting the network to recent samples."""

import copy
import math
import time
from typing import Any

import torch
from torch import Tensor, nn

from boardhouse._errors import ArgumentError
from boardhouse._native import Spec
from boardhouse._training.acceleration import Repeated, compiled, half_precision, is_nvidia
from boardhouse._training.network import Stakes
from boardhouse._training.replay import Replay
from boardhouse._training.samples import Samples
from boardhouse._training.settings import Loss, Settings

VALUE_WEIGHT = 0.5
WARM_UP = 4  # iterations over which the learning rate rises
MAX_GRADIENT_NORM = 2.0
AVERAGED_ITERATIONS = 2.0  # the time constant of the weights' moving average


class Learner:
    """Trains a network, and keeps the moving average of its weights, which is what plays."""

    def __init__(
        self,
        spec: Spec,
        settings: Settings,
        network: nn.Module,
        loss: "Loss | None",
        seed: int,
        compiles: bool,
    ) -> None:
        self.settings, self.network, self.loss = settings, network.train(), loss
        self._stakes = Stakes(spec)
        self.averaged = copy.deepcopy(network).eval()
        self.device = next(network.parameters()).device
        # As a tensor, the rate can change inside a CUDA graph.
        self.optimizer = torch.optim.AdamW(
            network.parameters(),
            torch.zeros((), device=self.device),
            fused=True,
            capturable=is_nvidia(self.device),
        )
        self._replay: Replay
        self._random = torch.Generator(self.device).manual_seed(seed)
        self._rows = torch.zeros(settings.batch_size, dtype=torch.int64, device=self.device)
        self._measure = compiled(self._losses) if compiles else self._losses
        self._updates, self._iterations = Repeated(self._update, self.device), 0

    def prepare(self, example: Samples, optimizer: dict[str, Any], earlier: int) -> None:
        """Makes room for samples like those of one step, and tries the loss on them.

        It goes on from a saved `optimizer` and from so many `earlier` samples, if there are any. No
        other thread may use a GPU meanwhile.
        """
        self._replay = Replay(example.to(self.device), self.settings.window, earlier)
        with self._updates.stream():
            self._updates()
            self._updates.capture(self._update)
            # The trial is undone in place, since a CUDA graph holds these tensors.
            self.network.load_state_dict(self.averaged.state_dict())
            for index, moments in self.optimizer.state_dict()["state"].items():
                saved = optimizer.get("state", {}).get(index)
                for name, tensor in moments.items():
                    tensor.copy_(saved[name] if saved else 0)

    def learn(self, new: Samples, share_done: float, seconds: float) -> list[float]:
        """Gives the mean losses of the policy, of the value, and in all."""
        settings, deadline = self.settings, time.monotonic() + seconds
        self._iterations += 1
        # The rate holds for half of the run, and then falls to nearly nothing.
        factor = min(1, 2.05 - 2 * share_done, self._iterations / WARM_UP)
        count = math.ceil(settings.reuse * len(new) / settings.batch_size)
        own: list[Tensor] = [*self.network.parameters()]
        averaged: list[Tensor] = [*self.averaged.parameters()]
        # The average forgets the first weights as quickly as they change.
        weight = 1 / max(1, count * min(AVERAGED_ITERATIONS, self._iterations / 8))
        with self._updates.stream():
            self._replay.add(new.to(self.device))
            self.optimizer.param_groups[0]["lr"].fill_(settings.learning_rate * factor)
            losses = []
            for rows in self._replay.draw((count, settings.batch_size), self._random):
                self._rows.copy_(rows)
                losses.append(self._updates().clone())
                with torch.no_grad():
                    torch._foreach_lerp_(averaged, own, weight)
                if time.monotonic() > deadline:
                    break
            for kept, buffer in zip(self.averaged.buffers(), self.network.buffers(), strict=True):
                kept.copy_(buffer)
            means: list[float] = torch.stack(losses).mean(0).tolist()
            if not torch.stack([it.isfinite().all() for it in own]).all():
                raise ArgumentError(
                    f"the loss is {means[-1]}, and the weights are no longer finite; "
                    "check the loss, or lower learning_rate. The last checkpoint is as it was"
                )
        return means

    def _update(self) -> Tensor:
        self.optimizer.zero_grad()
        losses = self._measure(self._replay.samples[self._rows])
        losses[-1].backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT_NORM)
        self.optimizer.step()
        return losses.detach()

    def _losses(self, compact: Samples) -> Tensor:
        samples = compact._expanded()
        with half_precision(self.device):
            if self.loss is not None:
                loss = self.loss(self.network, samples)
                if not isinstance(loss, Tensor) or loss.ndim != 0:
                    raise ArgumentError(
                        "loss must return a tensor of one number, with no dimensions"
                    )
                return torch.stack([torch.full_like(loss, math.nan)] * 2 + [loss]).float()
            logits, value, *_ = self.network(samples.observation)
        # A record without a result gives no value.
        has_value = samples.finished | (samples.game >= 0)
        error = (value.flatten() - samples.value) * has_value / self._stakes(samples.observation)
        policy, value = samples.policy_loss(logits), error.square().mean()
        # The value's error differs a hundredfold between games; its logarithm needs no scale.
        return torch.stack([policy, value, policy + VALUE_WEIGHT * (value + 1e-4).log()])
