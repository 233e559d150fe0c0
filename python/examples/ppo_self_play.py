"""PPO by self-play, without search: one network plays both seats, and all stays on the device.

python python/examples/ppo_self_play.py kalah --iterations 200
"""

import argparse
import math

import torch
from torch import Tensor, nn
from torch.distributions import Categorical

import boardhouse as bh

STEPS, EPOCHS, MINIBATCHES = 32, 2, 8
LAMBDA, CLIP, ENTROPY, VALUE_WEIGHT, LEARNING_RATE = 0.9, 0.2, 0.02, 0.5, 1e-3


class Network(nn.Module):
    def __init__(self, spec: bh.Spec, width: int = 256) -> None:
        super().__init__()
        self.scale = nn.Buffer(torch.tensor(spec.observation_high).clamp(min=1).rsqrt())
        inputs = nn.Linear(math.prod(spec.observation_shape), width)
        self.body = nn.Sequential(
            nn.Flatten(), inputs, nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.policy, self.value = nn.Linear(width, spec.num_actions), nn.Linear(width, 1)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(observation * self.scale)
        return self.policy(features), self.value(features)[:, 0].tanh()


def judge(network: Network, observation: Tensor, action_mask: Tensor) -> tuple[Categorical, Tensor]:
    logits, value = network(observation.float())
    return Categorical(logits=logits.where(action_mask, -1e9), validate_args=False), value


@torch.no_grad()
def rollout(network: Network, batch: bh.DeviceBatch) -> list[Tensor]:
    """Observations, masks, actions, their log-probabilities, advantages and returns."""
    steps, step = [], batch.observe()
    for _ in range(STEPS):
        policy, value = judge(network, step.observation, step.action_mask)
        action = policy.sample()
        seen = step.observation, step.action_mask, action, policy.log_prob(action)
        # Turns need not alternate, so values are carried back as seat 0's.
        sign, step = 1 - 2 * step.seat, batch.step(action)
        steps.append((seen, sign, sign * value, step.terminated, step.rewards[:, 0]))
    target = (1 - 2 * step.seat) * judge(network, step.observation, step.action_mask)[1]
    samples = []
    for seen, sign, value, terminated, reward in reversed(steps):
        target = torch.where(terminated, reward / batch.spec.max_return, target)
        samples.append((*seen, sign * (target - value), sign * target))
        target = value.lerp(target, LAMBDA)
    return [torch.cat(column) for column in zip(*samples, strict=True)]


def learn(network: Network, optimizer: torch.optim.Optimizer, samples: list[Tensor]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(samples[0]), device=samples[0].device).chunk(MINIBATCHES):
            observation, mask, action, old_log_prob, advantage, target = (
                it[rows] for it in samples
            )
            policy, value = judge(network, observation, mask)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (policy.log_prob(action) - old_log_prob).exp()
            gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            loss = VALUE_WEIGHT * (value - target).square() - gain - ENTROPY * policy.entropy()
            optimizer.zero_grad()
            loss.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--iterations", type=int, default=200)
    parser.add_argument("--games", type=int, default=1024)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--out", default="ppo.onnx")
    given = parser.parse_args()

    torch.manual_seed(given.seed)
    batch = bh.Batch(given.variant, given.games, seed=given.seed, device=str(given.device))
    network = Network(batch.spec).to(given.device)
    optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE)
    for iteration in range(given.iterations):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - iteration / given.iterations)
        learn(network, optimizer, rollout(network, batch))

    bh.export_model(network, given.out, given.variant)
    policy = bh.agent("model", path=given.out, simulations=0)
    print("against random:", bh.arena(given.variant, policy, "random", seed=0))


if __name__ == "__main__":
    main()
