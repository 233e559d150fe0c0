"""Games that a network plays against itself."""

import math
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from boardhouse._errors import ArgumentError
from boardhouse._native import Batch
from boardhouse._search import Search
from boardhouse._training.acceleration import (
    Repeated,
    compiled,
    find_device,
    half_precision,
    is_nvidia,
)
from boardhouse._training.samples import Samples
from boardhouse._training.settings import check_count, check_share

LAMBDA = 0.9  # of TD(lambda): the weight of later values against the search's estimate
LOGIT_SCALE = 0.8  # without it, the search sharpens the policy until exploration stops
MAX_STEPS = 10_000  # ends any game that the rules do not
FORCED_ACTIONS = 2  # that are played without a search, after each that has one
# Values are not stretched, since small differences are noise and large ones are blunders. With dice
# they are, since a move changes the value by little.
UNSTRETCHED: dict[str, Any] = {"value_span": 1.0, "value_scale": 2.0}


class Move(NamedTuple):
    """One searched action in each game. Values are seat 0's, since turns need not alternate."""

    observation: Tensor
    legal: Tensor
    policy: Tensor
    seat: Tensor
    game: Tensor
    ply: Tensor
    estimate: Tensor
    is_random: Tensor
    actions: Tensor
    """How many were played, the forced ones included."""
    terminated: Tensor
    truncated: Tensor
    result: Tensor


class SelfPlay:
    """Games of a network against itself by Gumbel search, which go on from call to call.

    `network` is a PyTorch module on the `device`, as `train` takes one. Each call plays with the
    weights that it has then, in evaluation mode. `random_share` of the actions are random.
    `compile` lets PyTorch compile the network. The other keywords are those of `Batch`.
    """

    def __init__(
        self,
        variant: str,
        network: nn.Module,
        games: int = 1024,
        simulations: int = 16,
        *,
        device: str | torch.device | None = None,
        seed: int | None = None,
        threads: int | None = None,
        history: int = 1,
        positions: str | Iterable[str] | None = None,
        random_share: float = 0.0,
        compile: bool = False,
        **options: Any,
    ) -> None:
        if not isinstance(network, nn.Module):
            raise TypeError(f"network must be a torch.nn.Module, not {type(network).__name__}")
        check_share("random_share", random_share)
        places = {it.device for it in network.parameters()}
        self.network, self.device = network, find_device(device or next(iter(places), None))
        if places - {self.device}:
            raise ArgumentError(f"the network is not on {self.device}; call its .to() first")
        seed = secrets.randbits(63) if seed is None else seed
        self.batch = Batch(
            variant,
            games,
            device=self.device if is_nvidia(self.device) else "cpu",
            copy=False,
            seed=seed,
            threads=threads,
            history=history,
            positions=positions,
            max_steps=MAX_STEPS,
            **options,
        )
        self._evaluate = compiled(self._forward) if compile else self._forward
        self._search = Search(
            self._evaluate,
            simulations,
            seed=seed,
            skip_forced=True,
            share_dice=True,
            # With one visit for each, the search would see only one action ahead.
            considered_actions=min(16, max(2, simulations // 2)),
            **({} if self.batch.spec.has_dice else UNSTRETCHED),
        )
        self._random = torch.Generator(self.batch.device).manual_seed(seed)
        self._random_share, self._step = random_share, self.batch.observe()
        first_game = torch.randint(1 << 62, (), generator=self._random, device=self.batch.device)
        self._game = first_game + torch.arange(games, device=self.batch.device)
        self._ply = torch.zeros_like(self._game, dtype=torch.int32)
        self._is_random = torch.zeros_like(self._game, dtype=torch.bool)
        self._deadline = math.inf
        self._moves = Repeated(self._move, self.batch.device)
        leaves = self._step.observation, self._step.action_mask
        with self._playing():
            self._evaluate(*leaves)
            self._moves.capture(lambda: self._evaluate(*leaves))

    def play(self, steps: int = 32) -> Samples:
        """Searches so many actions in each game, and gives a sample for each."""
        check_count("steps", steps)
        return self._play(steps)._expanded()

    def _play(self, steps: int, seconds: float = math.inf) -> Samples:
        """Compact samples, of fewer steps if those take the `seconds`."""
        moves: list[Move] = []
        self._deadline = time.monotonic() + seconds
        with self._playing():
            while not moves or (len(moves) < steps and time.monotonic() < self._deadline):
                chances = torch.rand(
                    len(self.batch), generator=self._random, device=self._game.device
                )
                self._is_random.copy_(chances < self._random_share)
                moves.append(Move(*(array.clone() for array in self._moves())))
                self.batch.check()
        return _with_targets(moves).to(self.device)

    @contextmanager
    def _playing(self) -> Iterator[None]:
        training = [module for module in self.network.modules() if module.training]
        self.network.eval()
        try:
            with self._moves.stream(), torch.no_grad(), half_precision(self.device):
                yield
        finally:
            for module in training:
                module.training = True

    def _forward(self, observation: Tensor, _action_mask: Tensor) -> tuple[Tensor, Tensor]:
        logits, value, *_ = self.network(observation.to(self.device).float())
        return LOGIT_SCALE * logits, value

    def _move(self) -> Move:
        # Each of the batch's steps overwrites these tensors.
        batch, step = self.batch, self._step
        observation, seat = step.observation.clone(), step.seat.clone()
        found = self._search.run(batch)
        batch.step(batch.random_actions().where(self._is_random, found.actions))
        terminated, truncated = step.terminated.clone(), step.truncated.clone()
        points, actions = step.rewards[:, 0].clone(), torch.ones_like(self._ply)
        for _ in range(FORCED_ACTIONS):
            is_forced = (step.action_mask.count_nonzero(1) == 1) & ~(terminated | truncated)
            batch.step(batch.random_actions(), is_forced)
            terminated |= step.terminated
            truncated |= step.truncated
            points += step.rewards[:, 0]
            actions += is_forced
        move = Move(
            observation,
            found.legal.short(),
            found.legal_policy.half(),
            seat,
            self._game.clone(),
            self._ply.clone(),
            found.value * (1 - 2 * seat),
            self._is_random & (found.legal[:, 1:2] >= 0).any(1),
            actions,
            terminated,
            truncated,
            points / batch.spec.max_return,
        )
        has_ended = terminated | truncated
        self._game += has_ended * len(batch)
        self._ply.add_(actions).mul_(~has_ended)
        return move


def _with_targets(moves: list[Move]) -> Samples:
    """Carries values and the ends of games back from the last move to the first."""
    later, result = moves[-1].estimate, torch.zeros_like(moves[-1].result)
    finished, moves_left = torch.zeros_like(moves[-1].terminated), torch.zeros_like(result)
    parts = []
    for move in reversed(moves):
        has_ended = move.terminated | move.truncated
        later = move.result.where(move.terminated, later)
        # What follows a random action says nothing of the policy.
        later = move.estimate.lerp(
            move.estimate.where(move.is_random | move.truncated, later), LAMBDA
        )
        finished = move.terminated.where(has_ended, finished)
        result = move.result.where(has_ended, result)
        moves_left = moves_left * ~has_ended + move.actions
        value, known = (it * (1 - 2 * move.seat) for it in (later, result.where(finished, later)))
        targets = move.policy, value, finished, known, moves_left
        parts.append(
            Samples(move.observation, move.legal, *targets, move.seat, move.game, move.ply)
        )
    return Samples.cat(parts[::-1])
