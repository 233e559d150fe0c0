"""A run: play, learn, and now and then save and rate."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from boardhouse._errors import ArgumentError
from boardhouse._extras import needs_extra
from boardhouse._matches import arena
from boardhouse._native import Game, Spec, agent
from boardhouse._training.export import ModelWriter
from boardhouse._training.folder import Checkpoint, Folder
from boardhouse._training.learning import Learner
from boardhouse._training.network import Network
from boardhouse._training.samples import STEPS, Samples, SelfPlay, imitation, packing_of
from boardhouse._training.settings import Run, Session, Settings

CHECKPOINTS = 10  # in a run, unless `save_every` is set
MAX_SECONDS_UNSAVED = 600  # seconds
# These cannot change once a run has begun: they shape the network, or anchor the curve.
SHAPE = ("convolutional", "width", "blocks", "unary_counts", "dense_heads", "value_by_stake")
FIXED = (*SHAPE, "opponent")
BAR = "{percentage:3.0f}% [{bar:30}] {remaining} left{postfix}"


def run(spec: Spec, out: Path, given: dict[str, Any], session: Session) -> Run:
    given = {name: value for name, value in given.items() if value is not None}
    folder, device = Folder(out), _device(session.device)
    checkpoint = folder.read() or Checkpoint(spec.variant, spec.options, {})
    _check_same_run(checkpoint, spec, given, out)
    settings = Settings.with_defaults(spec, device.type != "cpu", {**checkpoint.settings, **given})
    checkpoint.settings = asdict(settings)
    with ExitStack() as stack:
        stack.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(session.threads or torch.get_num_threads())
        return Trainer(spec, settings, session, folder, checkpoint, device).run(stack)


def _device(name: str | None) -> torch.device:
    try:
        return torch.zeros(
            1, device=name or ("cuda" if torch.cuda.is_available() else "cpu")
        ).device
    except (AssertionError, RuntimeError) as cause:
        raise ArgumentError(f"PyTorch cannot use the device {name!r}: {cause}") from None


def _check_same_run(checkpoint: Checkpoint, spec: Spec, given: dict[str, Any], out: Path) -> None:
    fixed = {name: value for name, value in checkpoint.settings.items() if name in FIXED}
    held = {"variant": checkpoint.variant, **checkpoint.options, **fixed}
    wanted = {"variant": spec.variant, **spec.options, **given}
    for name, value in held.items():
        if wanted.get(name, value) != value:
            raise ArgumentError(
                f"{out} holds a run of {name}={value}, not of {name}={wanted[name]}"
            )


class Trainer:
    def __init__(
        self,
        spec: Spec,
        settings: Settings,
        session: Session,
        folder: Folder,
        checkpoint: Checkpoint,
        device: torch.device,
    ) -> None:
        self.spec, self.settings, self.session = spec, settings, session
        self.folder, self.state = folder, checkpoint
        self.began = time.monotonic() - checkpoint.seconds
        # A resumed run plays new games.
        random = np.random.default_rng([settings.seed, checkpoint.iteration])
        self.seed = int(random.integers(1 << 62))
        with torch.random.fork_rng([]):
            torch.manual_seed(settings.seed)
            self.network = Network(spec, settings).to(device)
        self.learner = Learner(self.network, packing_of(spec), self.seed)
        if checkpoint.network:
            self.network.load_state_dict(checkpoint.network)
            self.learner.optimizer.load_state_dict(checkpoint.optimizer)

    def share_done(self) -> float:
        return self.session.share_done(self.state.iteration, self.state.seconds)

    def run(self, stack: ExitStack) -> Run:
        state, settings = self.state, self.settings
        # Whatever can be refused is, before anything is written.
        agent(settings.opponent).choose(Game(self.spec.variant, **self.spec.options))
        samples = self.samples(stack)
        stack.enter_context(self.folder.claimed())
        writer = ModelWriter(self.network, self.spec)
        if not state.curve:
            # It comes first, since it marks the folder's other files as this run's.
            self.folder.write(state)
        run = self.save(writer)
        hidden = None if self.session.progress is None else not self.session.progress
        done = min(1.0, self.share_done())
        bar = stack.enter_context(
            tqdm(total=1, initial=done, disable=hidden, bar_format=BAR, ascii=" #")
        )
        saved_share, saved_seconds = done, state.seconds
        while self.share_done() < 1:
            new = next(samples)
            losses = self.learner.learn(new, self.share_done())
            state.iteration, state.seconds = state.iteration + 1, time.monotonic() - self.began
            state.losses.append((state.iteration, state.seconds / 60, len(new.value), *losses))
            if settings.save_every:
                is_due = state.iteration % settings.save_every == 0
            else:
                is_due = int(self.share_done() * CHECKPOINTS) > int(saved_share * CHECKPOINTS)
            if (
                is_due
                or self.share_done() >= 1
                or state.seconds > saved_seconds + MAX_SECONDS_UNSAVED
            ):
                run = self.save(writer)
                saved_share, saved_seconds = self.share_done(), state.seconds
            elo = run.curve[-1]["elo"]
            bar.set_postfix_str(f"loss {sum(losses):.3f}, Elo {elo:+.0f}", refresh=False)
            bar.update(min(1, self.share_done()) - bar.n)
        return run

    def samples(self, stack: ExitStack) -> Iterator[Samples]:
        """Those of the records, for at most half of the run, and then those of self-play."""
        spec, settings, session = self.spec, self.settings, self.session
        imitated: Iterator[Samples] = iter(())
        if session.records is not None and not self.state.has_imitated:
            imitated = imitation(spec, session.records, STEPS * settings.games)
        play: Callable[[], Samples]
        if session.workers:
            with needs_extra("ray"):
                from boardhouse._training.workers import start_workers
            play = stack.enter_context(
                start_workers(session.workers, spec, settings, self.network, self.seed)
            )
        else:
            play = SelfPlay(spec, settings, self.network, self.seed, session.threads).play

        def in_turn() -> Iterator[Samples]:
            while self.share_done() < 0.5 and (samples := next(imitated, None)):
                yield samples
            self.state.has_imitated |= session.records is not None
            while True:
                yield play()

        return in_turn()

    def save(self, writer: ModelWriter) -> Run:
        state, model = self.state, self.folder.numbered(self.state.iteration)
        writer.take_weights(self.network)
        writer.write(model)
        if not state.curve or state.curve[-1][0] < state.iteration:
            state.curve.append((state.iteration, *self.rate(model)))
            state.network = self.network.state_dict()
            state.optimizer = self.learner.optimizer.state_dict()
            self.folder.write(state)
        return self.folder.publish(state, self.spec, self.settings)

    def rate(self, model: Path) -> tuple[float, ...]:
        """The score against the opponent, the minutes so far, and the Elo with its interval."""
        settings, spec = self.settings, self.spec
        player = agent("model", path=model, simulations=settings.simulations)
        limits: dict[str, Any] = {"seed": 0, "threads": self.session.threads, "progress": False}
        tally = arena(
            spec.variant, player, settings.opponent, settings.test_games, **limits, **spec.options
        )
        return tally.score, self.state.seconds / 60, tally.elo, *tally.elo_interval
