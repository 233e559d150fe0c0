"""Fitting the network to recent samples."""

import math
from collections import deque

import numpy as np
import torch
from torch import Tensor

from boardhouse._training.network import Network
from boardhouse._training.samples import Samples
from boardhouse._values import Packing

WINDOW = 16  # the iterations whose samples are learned from
REUSE = 4  # how often a sample is learned from, on average
MINIBATCH, LEARNING_RATE = 256, 2e-3
VALUE_WEIGHT = 0.25


class Learner:
    def __init__(self, network: Network, packing: Packing, seed: int) -> None:
        self.network, self.device = network, next(network.parameters()).device
        self.optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
        self.packing = [torch.tensor(part, device=self.device) for part in packing]
        self.window: deque[Samples] = deque(maxlen=WINDOW)
        self.random = np.random.default_rng(seed)

    def learn(self, new: Samples, share_done: float) -> tuple[float, float]:
        """Gives the mean losses of the policy and of the value."""
        if len(new.value) == 0:
            return math.nan, math.nan
        self.window.append(new)
        # The rate holds for half of the run, and then falls to nearly nothing.
        self.optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(1, 2.05 - 2 * share_done)
        updates = math.ceil(REUSE * len(new.value) / MINIBATCH)
        sources = self.random.integers(len(self.window), size=updates)
        policy, value = (
            torch.stack([self._update(self.window[i]) for i in sources]).mean(0).tolist()
        )
        return policy, value

    def _update(self, samples: Samples) -> Tensor:
        rows = self.random.integers(len(samples.value), size=MINIBATCH)
        packed, actions, policy, value = (
            torch.from_numpy(a[rows]).to(self.device) for a in samples
        )
        observation = self._unpacked(packed).float()
        logits, predicted = self.network(observation)
        logits = logits.gather(1, actions.long().clamp(min=0)).masked_fill(actions < 0, -1e9)
        error = (
            (predicted - value.nan_to_num()) * value.isfinite() / self.network.stake(observation)
        )
        losses = torch.stack(
            [torch.nn.functional.cross_entropy(logits, policy), error.square().mean()]
        )
        self.optimizer.zero_grad()
        # The value's error differs a hundredfold between games; its logarithm needs no scale.
        torch.autograd.backward(losses[0] + VALUE_WEIGHT * (losses[1] + 1e-4).log())
        self.optimizer.step()
        return losses.detach()

    def _unpacked(self, packed: Tensor) -> Tensor:
        byte, shift, keep = self.packing
        # On a CPU this is twice as quick as `packed[:, byte]`.
        holders = packed.gather(1, byte.flatten().expand(len(packed), -1))
        return holders.view(-1, *byte.shape) >> shift & keep
