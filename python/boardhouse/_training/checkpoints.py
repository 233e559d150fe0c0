"""Saving and rating a run on other threads, so that neither holds up learning."""

import time
from collections import deque
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from threading import Event
from typing import Any

import torch
from torch.utils._pytree import tree_map_only

from boardhouse._matches import _tally, _whole
from boardhouse._native import Matches, Spec, agent
from boardhouse._ratings import strength
from boardhouse._training.export import ModelWriter
from boardhouse._training.folder import Checkpoint, Folder
from boardhouse._training.settings import Settings

MOST_WRITES = 4


class Checkpoints:
    """One thread writes the files, and another rates the numbered models in turn."""

    def __init__(
        self, spec: Spec, settings: Settings, folder: Folder, writer: ModelWriter, threads: int
    ) -> None:
        self._spec, self._settings, self._threads = spec, settings, threads
        self._folder, self._writer = folder, writer
        self._writing, self._rating = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._writes: deque[Future[None]] = deque()
        self._ratings: deque[Future[tuple[float, ...]]] = deque()
        self._seconds_to_rate, self._closed = 0.0, Event()
        self._saved: Checkpoint

    def begin(self, state: Checkpoint) -> None:
        """Saves the run as it begins, and rates any models that a stopped run left unrated."""
        rated = {int(row[0]) for row in state.curve}
        minutes = {0: 0.0} | {int(row[0]): row[1] for row in state.losses}
        for iteration in sorted(minutes.keys() - rated - {state.iteration}):
            if self._folder.numbered(iteration).exists():
                self._ratings.append(self._rating.submit(self._rate, iteration, minutes[iteration]))
        self.save(state, is_numbered=True)

    def save(self, state: Checkpoint, is_numbered: bool) -> None:
        """Takes a copy of `state`, whose list `curve` it keeps up to date."""
        parts = state.network, state.optimizer
        network, optimizer = tree_map_only(torch.Tensor, lambda it: it.to("cpu", copy=True), parts)
        self._saved = replace(state, network=network, optimizer=optimizer, losses=[*state.losses])
        written = self._write(is_numbered)
        if is_numbered and state.iteration not in (row[0] for row in state.curve):
            point = state.iteration, state.seconds / 60
            self._ratings.append(self._rating.submit(self._rate, *point, written))

    def is_rating(self) -> bool:
        return bool(self._ratings)

    def seconds_to_finish(self) -> float:
        """How long the ratings that are due, and one more, may take."""
        return self._seconds_to_rate * (1 + len(self._ratings))

    def collect(self, waits: bool = False) -> None:
        """Adds finished ratings to the curve, and raises what has gone wrong."""
        rows = []
        while self._ratings and (waits or self._ratings[0].done()):
            rows.append(self._ratings.popleft().result())
        if rows:
            self._saved.curve.extend(rows)
            self._write(is_numbered=False)
        # Each write holds a copy of the weights, so they must not pile up.
        while self._writes and (waits or self._writes[0].done() or len(self._writes) > MOST_WRITES):
            self._writes.popleft().result()

    def close(self) -> None:
        """Lets what has been saved reach the disk, and stops rating."""
        self._closed.set()
        self._rating.shutdown(cancel_futures=True)
        self._writing.shutdown()

    def _write(self, is_numbered: bool) -> Future[None]:
        saved, folder = replace(self._saved, curve=[*self._saved.curve]), self._folder

        def write() -> None:
            # It comes first, since it marks the folder's other files as this run's.
            folder.write(saved)
            self._writer.take_weights(saved.network)
            if is_numbered:
                self._writer.write(folder.numbered(saved.iteration))
            self._writer.write(folder.model)
            folder.publish(saved, self._spec, self._settings)

        self._writes.append(self._writing.submit(write))
        return self._writes[-1]

    def _rate(
        self, iteration: int, minutes: float, written: Future[None] | None = None
    ) -> tuple[float, ...]:
        """A row of the curve."""
        if written is not None:
            written.result()
        settings, spec, began = self._settings, self._spec, time.monotonic()
        model = agent(
            "model", path=self._folder.numbered(iteration), simulations=settings.simulations
        )
        if settings.opponent is None:
            limits: dict[str, Any] = {"seed": 0, "threads": self._threads, "progress": False}
            found = strength(
                spec.variant,
                model,
                settings.test_games,
                stop=self._closed,
                **limits,
                **spec.options,
            )
            score = sum(it.score * it.games for it in found.tallies.values()) / found.games
            elo, interval = found.elo, found.interval
        else:
            matches = Matches(
                spec.variant, spec.options, None, settings.test_games, None, 0, self._threads
            )
            tally = _whole(_tally, matches.arena([model, agent(settings.opponent)], self._go_on))
            score, elo, interval = tally.score, tally.elo, tally.elo_interval
        self._seconds_to_rate = time.monotonic() - began
        return iteration, score, minutes, elo, *interval

    def _go_on(self, _games: int) -> None:
        if self._closed.is_set():
            raise CancelledError
