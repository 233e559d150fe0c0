"""Learn any variant from self-play with Gumbel AlphaZero, in PyTorch, on a GPU if there is one.

    python alphazero.py kalah -o pits=4 -o seeds_per_pit=3 --out kalah-run

The same command resumes a run that was stopped, and a higher --iterations extends one. It leaves
a checkpoint and a learning curve. Needs torch, matplotlib and tqdm.
"""

import argparse
import csv
import math
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

import boardhouse as bh

Array = NDArray[Any]
Player = Callable[[bh.Batch, Array], Array]  # from a batch and the rows to play, to actions

STEPS = 32  # actions in each game for one iteration
LAMBDA = 0.85  # a value target's trust in what happened later, against the search's estimate
WINDOW = 8  # the iterations whose samples are learned from
REUSE = 4  # how often a sample is learned from, on average
MINIBATCH, LEARNING_RATE = 256, 1e-3
MAX_STEPS = 10_000  # ends any game that the rules do not


class Thresholds(nn.Module):
    """Spells each count out as "more than 0", "more than 1" and so on, which is easier to learn."""

    def __init__(self, high: Array) -> None:
        super().__init__()
        self.entries = nn.Buffer(torch.tensor(np.repeat(np.arange(len(high)), high)))
        self.steps = nn.Buffer(torch.cat([torch.arange(top) for top in high.tolist()]).byte())

    def forward(self, observation: Tensor) -> Tensor:
        return (observation.index_select(1, self.entries) > self.steps).float()


class Scaled(nn.Module):
    def __init__(self, high: Array) -> None:
        super().__init__()
        self.high = nn.Buffer(torch.tensor(high).float().clamp(min=1))

    def forward(self, observation: Tensor) -> Tensor:
        return observation / self.high


class Residual(nn.Module):
    def __init__(self, layer: Callable[[], nn.Module]) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.ReLU(), layer(), nn.ReLU(), layer())

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layers(features)
        return features + change


class Network(nn.Module):
    """A residual tower: dense for any variant, or convolutional for boards of squares."""

    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__()
        spec, width = bh.spec(args.variant, **dict(args.option)), args.width
        high = spec.observation_high
        if args.convolutional:
            stem = [Scaled(high), nn.Conv2d(len(high), width, 3, padding=1)]
            tower = [
                Residual(lambda: nn.Conv2d(width, width, 3, padding=1)) for _ in range(args.blocks)
            ]
            features = width * high[0].size
        else:
            inputs = Thresholds(high) if high.ndim == 1 else Scaled(high)
            size = inputs(torch.tensor(high[None])).numel()
            stem = [inputs, nn.Flatten(), nn.Linear(size, width)]
            tower = [Residual(lambda: nn.Linear(width, width)) for _ in range(args.blocks)]
            features = width
        self.body = nn.Sequential(*stem, *tower, nn.ReLU(), nn.Flatten())
        self.policy, self.value = nn.Linear(features, spec.num_actions), nn.Linear(features, 1)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(observation)
        return self.policy(features), self.value(features).tanh().squeeze(1)

    @torch.inference_mode()
    def evaluate(self, observation: Array, action_mask: Array) -> tuple[Tensor, Tensor]:
        """What `bh.Search` calls. It ignores the logits of illegal actions by itself."""
        return self.forward(torch.from_numpy(observation).to(self.value.weight.device))


class Samples(NamedTuple):
    observation: Array
    action_mask: Array
    policy: Array
    value: Array


def new_batch(args: argparse.Namespace, size: int, seed: int, opening_moves: int = 0) -> bh.Batch:
    settings = {"seed": seed, "threads": args.threads, "opening_moves": opening_moves}
    return bh.Batch(args.variant, size, max_steps=MAX_STEPS, **settings, **dict(args.option))


class SelfPlay:
    """Games that go on from one iteration to the next."""

    def __init__(self, args: argparse.Namespace, network: Network, seed: int) -> None:
        self.batch = new_batch(args, args.games, seed)
        self.search = bh.Search(network.evaluate, args.simulations, seed=seed)
        self.random, self.random_share = np.random.default_rng(seed), args.random_share

    def play(self) -> Samples:
        steps, decisions, strayed = [self.batch.observe()], [], []
        for _ in range(STEPS):
            decisions.append(self.search.run(self.batch))
            strayed.append(self.random.random(len(self.batch)) < self.random_share)
            actions = np.where(strayed[-1], self.batch.random_actions(), decisions[-1].actions)
            steps.append(self.batch.step(actions))

        # Turns need not alternate, so returns are carried back as seat 0's and turned by `seat`.
        values, later = [], None
        for index in reversed(range(STEPS)):
            sign, after = 1 - 2 * steps[index].seat, steps[index + 1]
            estimate = sign * decisions[index].value
            result = after.rewards[:, 0] / self.batch.spec.max_return
            later = np.where(after.terminated, result, estimate if later is None else later)
            later = np.where(strayed[index] | after.truncated, estimate, later)
            later = estimate + LAMBDA * (later - estimate)
            values.append(sign * later)
        return Samples(
            np.concatenate([step.observation for step in steps[:-1]]),
            np.concatenate([step.action_mask for step in steps[:-1]]),
            np.concatenate([decided.policy for decided in decisions], dtype=np.float16),
            np.concatenate(values[::-1]),
        )


def learn(network: Network, optimizer: torch.optim.Optimizer, samples: Samples) -> float:
    """Takes one step on a random minibatch, and gives its loss."""
    rows = torch.randint(len(samples.value), (MINIBATCH,)).numpy()
    device = network.value.weight.device
    observation, mask, policy, value = (torch.from_numpy(a[rows]).to(device) for a in samples)
    logits, predicted = network(observation)
    loss = nn.functional.cross_entropy(logits.masked_fill(~mask, -1e9), policy.float())
    loss += nn.functional.mse_loss(predicted, value)
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    optimizer.step()
    return loss.item()


def searching(network: Network, simulations: int) -> Player:
    search = bh.Search(network.evaluate, simulations, seed=0, explore=False)
    return lambda batch, rows: search.run(batch, rows).actions


def match(args: argparse.Namespace, first: Player, second: Player, games: int) -> Array:
    """The sign of `first`'s return in each game. Unlike `bh.arena`, it plays them all at once."""
    batch = new_batch(args, games, seed=0, opening_moves=4)
    step, rows = batch.observe(), np.arange(games)
    seats, results, playing = rows % 2, np.zeros(games), np.ones(games, bool)
    while playing.any():
        is_first = step.seat == seats
        actions = first(batch, playing & is_first) + second(batch, playing & ~is_first)
        step = batch.step(actions, playing)
        results += playing * np.sign(step.rewards[rows, seats])
        playing &= ~(step.terminated | step.truncated)
    return results


def save(args: argparse.Namespace, checkpoint: dict[str, Any]) -> None:
    # Renamed into place, so that a kill in mid-write leaves the last checkpoint whole.
    torch.save(checkpoint, args.out / "checkpoint.part")
    (args.out / "checkpoint.part").replace(args.out / "checkpoint.pt")
    with (args.out / "curve.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("iteration", "score"), *checkpoint["curve"]])
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*checkpoint["curve"], strict=True), marker="o")
    axes.set(xlabel="iteration", ylabel=f"score against {args.opponent}", ylim=(0, 1))
    figure.savefig(args.out / "curve.png")


def train(
    args: argparse.Namespace, start_playing: Callable[[Network, int], Callable[[], list[Samples]]]
) -> Network:
    """`start_playing` is given the network and a seed, and gives a source of new samples."""
    torch.set_num_threads(args.threads or torch.get_num_threads())
    torch.manual_seed(args.seed)
    network = Network(args).to(args.device)
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    spec = bh.spec(args.variant, **dict(args.option))
    setup = [spec.variant, spec.options, args.width, args.blocks, args.convolutional, args.opponent]

    def score() -> float:
        opponent = bh.agent(args.opponent, seed=0).actions
        results = match(args, searching(network, args.simulations), opponent, args.test_games)
        return round(float(results.mean() + 1) / 2, 4)

    args.out.mkdir(parents=True, exist_ok=True)
    if (args.out / "checkpoint.pt").exists():
        saved = torch.load(args.out / "checkpoint.pt", map_location=args.device)
        if saved["setup"] != setup:
            raise SystemExit(f"{args.out} holds a run of {saved['setup']}, not of {setup}")
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        curve = saved["curve"]
    else:
        curve = [(0, score())]

    done = curve[-1][0]
    play = start_playing(network, args.seed * 1_000_003 + done)
    window: deque[list[Samples]] = deque(maxlen=WINDOW)
    progress = tqdm(range(done + 1, args.iterations + 1), initial=done, total=args.iterations)
    for iteration in progress:
        window.append(play())
        pool = [samples for of_iteration in window for samples in of_iteration]
        updates = math.ceil(REUSE * sum(len(new.value) for new in window[-1]) / MINIBATCH)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(
            1, 2 * (args.iterations + 1 - iteration) / args.iterations
        )
        losses = [learn(network, optimizer, pool[i]) for i in torch.randint(len(pool), (updates,))]
        if iteration % args.save_every == 0 or iteration == args.iterations:
            curve.append((iteration, score()))
            states = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            save(args, {"setup": setup, "curve": curve, **states})
        progress.set_postfix(loss=np.mean(losses), score=curve[-1][1])
    print(f"score against {args.opponent}: {curve[0][1]:.1%} untrained, {curve[-1][1]:.1%} now")
    return network


def train_here(args: argparse.Namespace) -> Network:
    def start_playing(network: Network, seed: int) -> Callable[[], list[Samples]]:
        games = SelfPlay(args, network, seed)
        return lambda: [games.play()]

    return train(args, start_playing)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parser(description: str | None = __doc__) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("variant")
    add("-o", "--option", action="append", default=[], type=lambda text: text.partition("=")[::2])
    add("--out", type=Path, default=Path("alphazero-run"), help="the run's folder")
    add("--seed", type=int, default=0)
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    add("--opponent", default="bot:level=4", help="the agent that the curve measures against")
    add("--convolutional", action="store_true", help="for chess and draughts, with a GPU")
    add("--random-share", type=float, default=0.1, help="of self-play, to learn odd positions too")
    add("--threads", type=positive, help="default: one for each core")
    for name, default, meaning in [
        ("--iterations", 100, f"rounds of {STEPS} actions in every game, and of learning"),
        ("--games", 256, "games that are played at once"),
        ("--simulations", 16, "of the search, for each action"),
        ("--width", 128, "units or channels in a layer"),
        ("--blocks", 2, "residual blocks"),
        ("--save-every", 10, "iterations between checkpoints and points of the curve"),
        ("--test-games", 100, "games for each point of the curve"),
    ]:
        add(name, type=positive, default=default, help=f"{meaning} (default: {default})")
    return parser


if __name__ == "__main__":
    try:
        train_here(parser().parse_args())
    except bh.Error as error:
        raise SystemExit(f"error: {error}") from None
