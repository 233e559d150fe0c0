"""A run: play, learn, and now and then save and rate."""

import copy
import math
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from boardhouse._errors import ArgumentError
from boardhouse._extras import needs_extra
from boardhouse._native import Game, Spec, agent
from boardhouse._training.acceleration import find_device, has_bfloat16, is_nvidia
from boardhouse._training.checkpoints import Checkpoints
from boardhouse._training.export import ModelWriter
from boardhouse._training.folder import Checkpoint, Folder
from boardhouse._training.imitation import imitation
from boardhouse._training.learning import Learner
from boardhouse._training.network import Network
from boardhouse._training.players import Start, local_players
from boardhouse._training.reports import reporter
from boardhouse._training.samples import Samples
from boardhouse._training.settings import STEPS, Machine, Run, Session, Settings

CHECKPOINTS = 10  # in a run, unless `save_every` is set
MAX_SECONDS_UNSAVED = 600
MIN_SECONDS_TO_COMPILE = 150  # of the run that is left; compiling takes about 40
# These cannot change once a run has begun: they shape the network, or anchor the curve.
FIXED = ("convolutional", "width", "blocks", "history", "own_network", "opponent")


def run(spec: Spec, out: Path, given: dict[str, Any], session: Session) -> Run:
    folder, device = Folder(out), find_device(session.device)
    checkpoint = folder.read() or Checkpoint(spec.variant, spec.options, {})
    _check_same_run(checkpoint, spec, given, out)
    machine = Machine(has_gpu=device.type != "cpu", has_bfloat16=has_bfloat16(device))
    settings = Settings.with_defaults(spec, machine, session.minutes, checkpoint.settings | given)
    checkpoint.settings = asdict(settings)
    with ExitStack() as stack:
        stack.callback(torch.set_num_threads, torch.get_num_threads())
        return Trainer(spec, settings, session, checkpoint, device).run(folder, stack)


def _check_same_run(checkpoint: Checkpoint, spec: Spec, given: dict[str, Any], out: Path) -> None:
    fixed = {name: value for name, value in checkpoint.settings.items() if name in FIXED}
    # An option that was added since has had its default.
    options = Game(checkpoint.variant, **checkpoint.options).spec.options
    held = {"variant": checkpoint.variant, **options, **fixed}
    wanted = {"variant": spec.variant, **spec.options, **given}
    for name, value in held.items():
        if wanted.get(name, value) != value:
            raise ArgumentError(
                f"{out} holds a run of {name}={value}, not of {name}={wanted[name]}"
            )


class Trainer:
    """Nothing is written before all that can be refused has been."""

    def __init__(
        self,
        spec: Spec,
        settings: Settings,
        session: Session,
        state: Checkpoint,
        device: torch.device,
    ) -> None:
        self.spec, self.settings, self.session, self.state = spec, settings, session, state
        self.began = session.began - state.seconds
        self.threads = session.threads or torch.get_num_threads()
        # A resumed run plays new games.
        self.seed = int(np.random.default_rng([settings.seed, state.iteration]).integers(1 << 62))
        pays = is_nvidia(device) and session.seconds - state.seconds > MIN_SECONDS_TO_COMPILE
        self.compiles = pays if session.compile is None else session.compile
        agent(settings.opponent or "random").choose(Game(spec.variant, **spec.options))
        network = self.make_network().to(device)
        self.learner = Learner(spec, settings, network, session.loss, self.seed, self.compiles)
        self.checkpoints: Checkpoints

    def make_network(self) -> nn.Module:
        own = self.session.network
        network: nn.Module
        with torch.random.fork_rng([]):
            torch.manual_seed(self.settings.seed)
            if own is None:
                network = Network(self.spec, self.settings)
                network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
            else:
                network = copy.deepcopy(own) if isinstance(own, nn.Module) else own(self.spec)
        if not isinstance(network, nn.Module) or next(network.parameters(), None) is None:
            raise ArgumentError(f"network must give a module with parameters, not {network!r}")
        if self.state.network:
            try:
                network.load_state_dict(self.state.network)
            except RuntimeError as cause:
                raise ArgumentError(f"the network is not the run's: {cause}") from None
        return network

    def seconds_left(self) -> float:
        """For learning: the last model must be rated in time too."""
        closing = min(self.checkpoints.seconds_to_finish(), self.session.seconds / 4)
        return self.session.seconds - closing - (time.monotonic() - self.began)

    def share_done(self) -> float:
        """By the nearer limit."""
        spent = time.monotonic() - self.began
        by_time = spent / (spent + max(0, self.seconds_left()))
        return min(1, max(by_time, self.state.iteration / (self.session.iterations or math.inf)))

    def run(self, folder: Folder, stack: ExitStack) -> Run:
        state, learner = self.state, self.learner
        writer = ModelWriter(learner.averaged, self.spec, self.settings.history)
        samples = self.samples(stack)
        stack.enter_context(folder.claimed())
        # On a CPU, the threads are busy with playing and learning.
        raters = 1 if learner.device.type == "cpu" else self.threads
        self.checkpoints = checkpoints = Checkpoints(
            self.spec, self.settings, folder, writer, raters
        )
        stack.callback(checkpoints.close)
        checkpoints.begin(self.with_weights())
        report = stack.enter_context(reporter(self.session, folder, state, learner.averaged))
        share = saved_share = self.share_done()
        saved_seconds, every = state.seconds, self.settings.save_every
        while share < 1:
            new = next(samples)
            losses = learner.learn(new, self.share_done(), self.seconds_left())
            state.iteration, state.seconds = state.iteration + 1, time.monotonic() - self.began
            state.losses.append((state.iteration, state.seconds / 60, len(new), *losses))
            checkpoints.collect()
            share = self.share_done()
            is_asked_for = share >= 1 or (every is not None and state.iteration % every == 0)
            is_due = every is None and int(share * CHECKPOINTS) > int(saved_share * CHECKPOINTS)
            if is_asked_for or is_due or state.seconds > saved_seconds + MAX_SECONDS_UNSAVED:
                # Ratings that nobody has asked for are left out, rather than piled up.
                checkpoints.save(self.with_weights(), is_asked_for or not checkpoints.is_rating())
                saved_share, saved_seconds = share, state.seconds
            report(share)
        checkpoints.collect(waits=True)
        return folder.run(state)

    def with_weights(self) -> Checkpoint:
        self.state.network = self.learner.averaged.state_dict()
        self.state.optimizer = self.learner.optimizer.state_dict()
        return self.state

    def samples(self, stack: ExitStack) -> Iterator[Samples]:
        """Those of the records, for at most half of the run, and then those of self-play."""
        state, session, learner = self.state, self.session, self.learner
        start = self.start_players(stack)
        weights = learner.averaged.state_dict()
        example = start(weights, 0)()
        learner.prepare(example, state.optimizer, sum(int(row[2]) for row in state.losses))
        imitated: Iterator[Samples] = iter(())
        if session.records is not None and not state.has_imitated:
            if self.settings.history > 1:
                raise ArgumentError("records have no history to imitate; leave out one of the two")
            size, width = STEPS * len(example), example.legal.shape[1]
            imitated = imitation(self.spec, session.records, size, width)

        def in_turn() -> Iterator[Samples]:
            while self.share_done() < 0.5 and (samples := next(imitated, None)):
                yield samples
            state.has_imitated |= session.records is not None
            playing = start(weights, self.seconds_left())
            while True:
                samples = playing()
                # The next games are played while these are learned from.
                if state.iteration + 1 != session.iterations:
                    playing = start(weights, self.seconds_left())
                yield samples

        return in_turn()

    def start_players(self, stack: ExitStack) -> Start:
        spec, settings, network = self.spec, self.settings, self.learner.averaged
        if self.session.workers:
            torch.set_num_threads(self.threads)
            with needs_extra("ray"):
                from boardhouse._training.workers import ray_players
            players = ray_players(spec, settings, network, self.seed, self.session, self.compiles)
        else:
            # Learning is about a third of the work.
            torch.set_num_threads(max(1, self.threads // 3))
            players = local_players(spec, settings, network, self.seed, self.threads, self.compiles)
        return stack.enter_context(players)
