"""Steps and self-play on a GPU, beside Pgx and mctx. It needs PyTorch and JAX, both for CUDA."""

import os
from collections.abc import Callable
from typing import Any

# JAX would take three quarters of the memory at once.
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

import jax
import jax.numpy as jnp
import mctx
import pgx
import torch
from pgx.experimental import auto_reset
from racing import Work, check_alike, race, rate
from torch import Tensor, nn

import boardhouse as bh

GAMES, STEPS = 16_384, 50
TREES, SIMULATIONS, BLOCKS, WIDTH = 4096, 16, 6, 64


def graphed(work: Callable[[], Any], units: int) -> Work:
    """Replays `work` as a CUDA graph, as the peer's is compiled into one program."""
    work()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()

    def replay() -> int:
        graph.replay()
        torch.cuda.synchronize()
        return units

    return replay


def jitted(work: Callable[[Any], Any], carried: list[Any], units: int) -> Work:
    compiled = jax.jit(work)

    def call() -> int:
        carried[0] = jax.block_until_ready(compiled(carried[0]))
        return units

    return call


def make_batch(variant: str, size: int) -> bh.DeviceBatch:
    options: dict[str, Any] = {"cube": False} if "cube" in bh.spec(variant).options else {}
    return bh.Batch(variant, size, seed=0, device="cuda", copy=False, **options)


@torch.compile(dynamic=False)
def draw(action_mask: Tensor) -> Tensor:
    """One legal action for each row, by a random number for every action, as JAX draws it."""
    return torch.rand_like(action_mask, dtype=torch.float32).where(action_mask, -1).argmax(1)


def steps(variant: str) -> None:
    batch, environment = make_batch(variant, GAMES), pgx.make(variant)
    mask, step = batch.observe().action_mask, auto_reset(environment.step, environment.init)

    def their_step(carried: Any, _: None) -> tuple[Any, None]:
        states, (key, for_actions, for_dice) = carried[0], jax.random.split(carried[1], 3)
        logits = jnp.where(states.legal_action_mask, 0.0, -jnp.inf)
        actions = jax.random.categorical(for_actions, logits)
        return (jax.vmap(step)(states, actions, jax.random.split(for_dice, GAMES)), key), None

    key = jax.random.key(0)
    carried = [(jax.vmap(environment.init)(jax.random.split(key, GAMES)), key)]
    theirs = jitted(lambda it: jax.lax.scan(their_step, it, None, STEPS)[0], carried, STEPS * GAMES)
    ours = graphed(lambda: [batch.step(draw(mask)) for _ in range(STEPS)], STEPS * GAMES)
    # Games that begin together would all be in their openings.
    for _ in range(20):
        ours(), theirs()
    their_legal = float(carried[0][0].legal_action_mask.sum()) / GAMES
    check_alike("legal actions a step", float(mask.sum()) / GAMES, their_legal, 0.15)
    race(f"steps, {variant} / Pgx", ours, theirs)
    batch.check()


class Tower(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        sizes = [18] + [WIDTH] * 2 * BLOCKS
        self.layers = nn.ModuleList(nn.Conv2d(it, WIDTH, 3, padding=1, bias=False) for it in sizes)
        self.heads = nn.Conv2d(WIDTH, 80, 1, bias=False)

    def forward(self, observation: Tensor, _mask: Tensor) -> tuple[Tensor, Tensor]:
        features = self.layers[0](observation.to(torch.bfloat16, memory_format=torch.channels_last))
        for first, second in zip(self.layers[1::2], self.layers[2::2], strict=True):
            features = features + second(first(features.relu()).relu())
        heads = self.heads(features.relu()).permute(0, 2, 3, 1)
        return heads[..., :73].flatten(1), heads[..., 73].mean((1, 2)).tanh()


def our_self_play() -> Work:
    tower = Tower().to("cuda", torch.bfloat16).requires_grad_(False)
    batch, search = make_batch("chess", TREES), bh.Search(torch.compile(tower), SIMULATIONS, seed=0)
    return graphed(lambda: batch.step(search.run(batch).actions), TREES)


def their_self_play() -> Work:
    environment, key = pgx.make("chess"), jax.random.key(0)
    shapes = [(3, 3, 119, WIDTH), *[(3, 3, WIDTH, WIDTH)] * 2 * BLOCKS, (1, 1, WIDTH, 80)]
    weights = [jax.random.normal(key, shape, jnp.bfloat16) / 32 for shape in shapes]

    def convolve(features: Any, weight: Any) -> Any:
        layout = ("NHWC", "HWIO", "NHWC")
        return jax.lax.conv_general_dilated(features, weight, (1, 1), "SAME", None, None, layout)

    def tower(states: Any) -> tuple[Any, Any]:
        features = convolve(states.observation.astype(jnp.bfloat16), weights[0])
        for first, second in zip(weights[1:-1:2], weights[2:-1:2], strict=True):
            features += convolve(jax.nn.relu(convolve(jax.nn.relu(features), first)), second)
        heads = convolve(jax.nn.relu(features), weights[-1]).astype(jnp.float32)
        logits = jnp.where(states.legal_action_mask, heads[..., :73].reshape(TREES, -1), -1e30)
        return logits, jnp.tanh(heads[..., 73].mean((1, 2)))

    def expand(_parameters: None, _key: Any, actions: Any, before: Any) -> tuple[Any, Any]:
        after = jax.vmap(environment.step)(before, actions)
        logits, values = tower(after)
        output = mctx.RecurrentFnOutput(
            reward=after.rewards[jnp.arange(TREES), before.current_player],
            discount=jnp.where(after.terminated, 0.0, -1.0),
            prior_logits=logits,
            value=jnp.where(after.terminated, 0.0, values),
        )
        return output, after

    def move(carried: Any) -> Any:
        states, (key, for_search, for_starts) = carried[0], jax.random.split(carried[1], 3)
        logits, values = tower(states)
        root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=states)
        illegal = ~states.legal_action_mask
        found = mctx.gumbel_muzero_policy(None, for_search, root, expand, SIMULATIONS, illegal)
        step = jax.vmap(auto_reset(environment.step, environment.init))
        return step(states, found.action, jax.random.split(for_starts, TREES)), key

    return jitted(move, [(jax.vmap(environment.init)(jax.random.split(key, TREES)), key)], TREES)


def own_rate(variant: str) -> float:
    batch = make_batch(variant, GAMES)
    work = graphed(
        lambda: [batch.step(batch.random_actions()) for _ in range(STEPS)], STEPS * GAMES
    )
    for _ in range(20):
        work()
    return rate(work)


def main() -> None:
    print(torch.cuda.get_device_name())
    for variant in bh.variants():
        print(f"steps by random_actions, {variant:<24} {own_rate(variant):>12,.0f}/s", flush=True)
    steps("chess")
    steps("backgammon")
    race("self-play moves, chess / Pgx with mctx", our_self_play(), their_self_play())


if __name__ == "__main__":
    main()
