"""A researcher's own network, loss and loop, by public names alone."""

import json
import math
import os

import pytest

import boardhouse as bh

torch = pytest.importorskip("torch")

DEVICE = os.environ.get("BOARDHOUSE_DEVICE", "cpu")
TINY = {"games": 8, "simulations": 2, "test_games": 2, "opponent": "random", "batch_size": 64}


class Network(torch.nn.Module):
    def __init__(self, spec, history=1):
        super().__init__()
        inputs = history * math.prod(spec.observation_shape)
        self.body = torch.nn.Sequential(
            torch.nn.Flatten(), torch.nn.Linear(inputs, 16), torch.nn.BatchNorm1d(16)
        )
        self.heads = torch.nn.Linear(16, spec.num_actions + 1)
        self.length = torch.nn.Linear(16, 1)

    def forward(self, observation):
        features = self.body(observation)
        heads = self.heads(features)
        return heads[:, 1:], heads[:, 0].tanh(), self.length(features)[:, 0]


def loss(network, samples):
    logits, value, length = network(samples.observation)
    errors = (value - samples.result).square() + (length - samples.moves_left.log()).square()
    return samples.policy_loss(logits) + errors.mean()


def train(out, iterations, **more):
    return bh.train("kalah", out, iterations=iterations, device=DEVICE, **TINY, **more)


def self_play(variant, games=16, **settings):
    torch.manual_seed(0)
    network = Network(bh.spec(variant)).to(DEVICE)
    return bh.SelfPlay(variant, network, games, 8, seed=0, **settings)


def test_a_run_with_its_own_network_and_loss_resumes_exports_and_reports(tmp_path):
    accumulator = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    seen = []
    own = {"network": lambda spec: Network(spec, 2), "loss": loss, "on_iteration": seen.append}
    train(tmp_path, 2, history=2, tensorboard=True, learning_rate=0.01, **own)
    run = train(tmp_path, 6, tensorboard=True, **own)
    assert [(it.number, it.samples) for it in seen] == [(it, 8 * 32) for it in range(1, 7)]
    assert seen[-1].loss < 0.7 * seen[0].loss
    assert json.loads((tmp_path / "settings.json").read_text())["learning_rate"] == 0.01

    game = bh.Game("kalah")
    game.play("1")
    observation = torch.tensor(game.observation(history=2)[None], device=DEVICE).float()
    played = bh.agent("model", path=run.model, simulations=0).analyse(game).lines[0].value
    assert played == pytest.approx(seen[-1].network(observation)[1].item(), abs=1e-3)

    events = accumulator.EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    logged = [(it.step, it.value) for it in events.Scalars("losses/loss")]
    assert logged == [(it.number, pytest.approx(it.loss)) for it in seen]
    assert events.Scalars("curve/score")[-1].step == 6

    for other, cause in [(None, "own_network"), (Network, "not the run's")]:
        with pytest.raises(bh.ArgumentError, match=cause):
            train(tmp_path, 7, network=other)


def test_a_loss_gets_games_from_the_positions_with_their_results_filled_in(tmp_path):
    seen = []

    def watch(network, samples):
        # This waits for a GPU, so that it is not captured in a graph.
        seen.append((samples.observation.sum(1).tolist(), samples.finished.float().mean().item()))
        return loss(network, samples)

    train(tmp_path, 3, network=Network, loss=watch, positions="1,2,3/0/3,2,1/0 0", window=300)
    assert {total for totals, _ in seen for total in totals} == {12 + 1}
    assert min(share for _, share in seen[-16:]) > 0.6


def test_a_loss_that_is_not_finite_stops_the_run_and_spoils_no_checkpoint(tmp_path):
    with pytest.raises(bh.ArgumentError, match="no longer finite"):
        train(tmp_path, 3, network=Network, loss=lambda *given: loss(*given) * math.nan)
    saved = torch.load(tmp_path / "checkpoint.pt")["network"]
    assert all(part.isfinite().all() for part in saved.values())


def test_a_machine_without_a_compiler_trains(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("torch._inductor.config.cpp.cxx", ("/no/compiler",))
    monkeypatch.setenv("TORCHINDUCTOR_CACHE_DIR", str(tmp_path / "cache"))
    caplog.set_level("INFO", "boardhouse.train")
    settings = {**TINY, "width": 8, "blocks": 0}
    run = bh.train("kalah", tmp_path / "run", iterations=1, device="cpu", compile=True, **settings)
    assert "not compiled" in caplog.text
    assert [row["iteration"] for row in run.curve] == [0, 1]


def test_values_and_results_belong_to_the_seat_to_act_through_extra_turns():
    # Seat 0 has an extra turn, and wins whatever it plays.
    position = "0,0,0,3,0,1/30/1,1,2,0,0,0/0 0"
    samples = self_play("kalah", positions=position, random_share=0.3).play(24)
    signs = 1 - 2 * samples.seat
    assert set(samples.seat.tolist()) == {0, 1}
    assert (samples.result == signs)[samples.finished].all()
    assert (samples.value * signs)[samples.finished].mean() > 0.4


@pytest.mark.parametrize("variant", ["checkers", "kalah", "backgammon"])
def test_samples_agree_with_the_ends_of_their_games(variant):
    games = self_play(variant, random_share=0.3)
    parts = [games.play(steps=20) for _ in range(6)]
    for index, part in enumerate(parts):
        assert (part.result == part.value)[~part.finished].all()
        for later in parts[index + 1 :]:
            part.complete(later)
    samples = bh.Samples.cat(parts)
    assert samples.observation.dtype == samples.policy.dtype == torch.float32
    assert torch.allclose(samples.policy.sum(1), torch.ones_like(samples.value), atol=2e-3)
    assert not samples.policy[samples.legal < 0].any()
    finished = samples.game[samples.finished].unique()
    assert len(finished) >= 8
    assert not torch.isin(samples.game[~samples.finished], finished).any()
    for number in finished:
        game = samples[samples.game == number]
        assert len((game.result * (1 - 2 * game.seat)).unique()) == 1
        assert len((game.ply + game.moves_left).unique()) == 1
        assert (game.ply[0], game.moves_left[-1].item() <= 3) == (0, True)


def test_self_play_follows_the_weights_and_leaves_the_networks_mode_alone():
    games = self_play("kalah")
    before = games.play(1).policy
    with torch.no_grad():
        games.network.heads.bias[1] += 1000
    assert games.network.training
    assert before[:, 0].max() < 0.9
    after = games.play(1)
    assert (after.policy[after.legal == 0] > 0.99).all()
    assert (after.legal == 0).any()
