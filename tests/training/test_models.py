"""The `model` agent, with files that PyTorch and ONNX's own library wrote."""

import pickle
import subprocess

import numpy as np
import pytest

import boardhouse as bh

torch = pytest.importorskip("torch")
onnx = pytest.importorskip("onnx")


class Small(torch.nn.Module):
    """Its dropout and normalisation differ between training and evaluation."""

    def __init__(self, planes):
        super().__init__()
        nn = torch.nn
        layers = [nn.Conv2d(planes, 4, 3), nn.BatchNorm2d(4), nn.ReLU(), nn.Dropout(), nn.Flatten()]
        self.body = nn.Sequential(*layers)
        self.policy, self.value = nn.Linear(144, CHECKERS.num_actions), nn.Linear(144, 1)

    def forward(self, observation):
        features = self.body(observation)
        return 10 * self.policy(features), self.value(features).tanh()


CHECKERS, HISTORY = bh.spec("checkers"), 2


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    torch.manual_seed(0)
    network = Small(HISTORY * CHECKERS.observation_shape[0])
    path = tmp_path_factory.mktemp("models") / "small.onnx"
    bh.export_model(network, path, "checkers", history=HISTORY)
    assert network.training
    return network.eval(), path


def by_hand(path, operator="Identity", rows="n", logits=(0, 0, 5, 0, 0, 0), value=0.0):
    """A model for Kalah without metadata, whose outputs are constant."""
    size = bh.spec("kalah").observation_shape[0]
    model = onnx.parser.parse_model(f"""
        <ir_version: 9, opset_import: ["" : 18]>
        constant (float[{rows}, {size}] observation) => (float[{rows}, 6] logits, float[{rows}, 1] value) {{
            seen = {operator}(observation)
            logits = Gemm(seen, zeros, bias)
            value = Gemm(seen, column, level)
        }}""")  # noqa: E501
    parts = {"zeros": np.zeros((size, 6)), "column": np.zeros((size, 1))}
    for name, array in {**parts, "bias": logits, "level": [value]}.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.float32(array), name))
    onnx.save(model, path)
    return path


@pytest.mark.parametrize("size", [1, 7, 64])
def test_rust_and_pytorch_agree_at_any_batch_size(exported, size):
    network, path = exported
    batch = bh.Batch("checkers", size, seed=size, history=HISTORY)
    for _ in range(9):
        step = batch.step(batch.random_actions())
    with torch.no_grad():
        logits, values = (it.numpy() for it in network(torch.tensor(step.observation).float()))
    policy = bh.agent("model", path=path, simulations=0)
    best = np.where(step.action_mask, logits, -np.inf).argmax(1)
    np.testing.assert_array_equal(policy.actions(batch), best)
    games = [batch.game(row) for row in range(size)]
    found = [bh.agent("model", path=path, simulations=0).analyse(it).lines[0].value for it in games]
    np.testing.assert_allclose(found, values[:, 0], atol=1e-4)


def test_the_agent_searches_as_search_does_with_pytorch(exported):
    network, path = exported
    settings = {"explore": False, "skip_forced": True, "history": HISTORY}
    search = bh.Search(lambda seen, _: network(torch.tensor(seen).float()), 16, **settings)
    game = bh.Game("checkers")
    for _ in range(20):
        move = bh.agent("model", path=path, simulations=16).choose(game)
        assert move == search.choose(game)
        game.play(move)


def test_a_file_of_another_framework_is_played_by_its_policy_or_with_search(tmp_path):
    path = by_hand(tmp_path / "third.onnx")
    assert bh.agent("model", path=path, simulations=0).choose(bh.Game("kalah")) == "3"
    assert bh.arena("kalah", f"model:path={path}", "random", games=20, seed=0).score > 0.6


def test_an_analysis_has_only_searched_moves_and_nothing_of_the_kept_tree(tmp_path):
    path = by_hand(tmp_path / "third.onnx")
    agent, game = bh.agent("model", path=path, simulations=100), bh.Game("kalah")
    game.play(agent.choose(game))
    kept, fresh = (
        sum(line.visits for line in it.analyse(game, 6).lines)
        for it in (agent, bh.agent("model", path=path, simulations=100))
    )
    assert kept == fresh == 100
    assert all(line.visits for line in agent.analyse(game, 6, nodes=2).lines)


def test_a_forced_move_does_not_run_the_network(tmp_path):
    agent = bh.agent("model", path=by_hand(tmp_path / "nan.onnx", value=np.nan))
    assert agent.choose(bh.Game("kalah", "0,0,0,0,2,0/20/1,1,1,1,1,1/20 0")) == "5"
    with pytest.raises(bh.ArgumentError, match="not finite"):
        agent.choose(bh.Game("kalah"))


def test_a_pickle_outlives_the_file(tmp_path):
    stored = pickle.dumps(bh.agent("model", path=by_hand(tmp_path / "m.onnx"), simulations=0))
    (tmp_path / "m.onnx").unlink()
    assert pickle.loads(stored).choose(bh.Game("kalah")) == "3"


def test_a_bad_file_is_refused_with_the_cause(exported, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(exported[1].read_bytes()[:5000])
    with (tmp_path / "huge.onnx").open("wb") as file:
        file.truncate(1 << 30)
    for path, options, cause in [
        (tmp_path / "cut.onnx", {}, "no ONNX file"),
        (tmp_path / "huge.onnx", {}, "over 512 MiB"),
        (tmp_path / "none.onnx", {}, "No such file"),
        (exported[1], {}, "it is for draughts-english"),
        (by_hand(tmp_path / "det.onnx", operator="Det"), {}, "Det"),
        (by_hand(tmp_path / "one.onnx", rows=1), {}, "any batch size"),
        (by_hand(tmp_path / "six.onnx"), {"pits": 4}, "observations have the shape"),
    ]:
        with pytest.raises(bh.ArgumentError, match=cause):
            bh.agent("model", path=path).choose(bh.Game("kalah", **options))


def test_a_file_with_any_byte_changed_plays_or_is_refused(tmp_path):
    whole, refused = by_hand(tmp_path / "m.onnx").read_bytes(), 0
    for index, byte in enumerate(whole):
        (tmp_path / "m.onnx").write_bytes(whole[:index] + bytes([byte ^ 5]) + whole[index + 1 :])
        try:
            agent = bh.agent("model", path=tmp_path / "m.onnx", simulations=0)
            assert agent.choose(bh.Game("kalah")) in "123456"
        except bh.ArgumentError:
            refused += 1
    assert 0 < refused < len(whole)


def test_a_network_of_the_wrong_shape_leaves_the_old_file(tmp_path):
    (tmp_path / "m.onnx").write_text("old")
    with pytest.raises(bh.ArgumentError, match=r"logits of the shape \(2, 6\)"):
        bh.export_model(torch.nn.Identity(), tmp_path / "m.onnx", "kalah")
    assert (tmp_path / "m.onnx").read_text() == "old"


def test_the_binary_plays_and_rates_a_model(binary, tmp_path):
    path = by_hand(tmp_path / "third.onnx")
    play = [binary, "play", "kalah", "--seat=1", f"--agent=model:path={path},simulations=0"]
    assert "plays 3" in subprocess.check_output(play, input="", text=True)
    rate = [binary, "tournament", "kalah", path, "random", "--games=2"]
    assert "third.onnx" in subprocess.check_output(rate, text=True)
