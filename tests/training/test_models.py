"""The `model` agent, with files that PyTorch and ONNX's own library wrote."""

import pickle
import signal
import subprocess
import sys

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


def by_hand(
    path,
    steps="seen = Identity(observation)",
    rows="n",
    logits=(0, 0, 5, 0, 0, 0),
    value=0.0,
    **stated,
):
    """A model for Kalah whose outputs are constant, with the `stated` metadata."""
    size = bh.spec("kalah").observation_shape[0]
    model = onnx.parser.parse_model(f"""
        <ir_version: 9, opset_import: ["" : 18]>
        constant (float[{rows}, {size}] observation) => (float[{rows}, 6] logits, float[{rows}, 1] value) {{
            {steps}
            logits = Gemm(seen, zeros, bias)
            value = Gemm(seen, column, level)
        }}""")  # noqa: E501
    onnx.helper.set_model_props(model, {f"boardhouse.{name}": it for name, it in stated.items()})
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
        (by_hand(tmp_path / "det.onnx", "seen = Det(observation)"), {}, "Det"),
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


def first_line(path, game=None):
    return bh.agent("model", path=path, simulations=0).analyse(game or bh.Game("kalah")).lines[0]


def test_a_plain_export_with_its_side_file_plays_and_pickles(tmp_path):
    network, game = Small(CHECKERS.observation_shape[0]).eval(), bh.Game("checkers")
    seen = torch.tensor(np.stack([game.observation()] * 2)).float()
    names = {"input_names": ["observation"], "output_names": ["logits", "value"]}
    torch.onnx.export(network, (seen,), tmp_path / "net.onnx", dynamic_shapes=({0: "n"},), **names)
    stored = pickle.dumps(bh.agent("model", path=tmp_path / "net.onnx", simulations=0))
    (tmp_path / "net.onnx.data").unlink()
    found = pickle.loads(stored).analyse(game).lines[0].value
    assert found == pytest.approx(network(seen)[1][0].item(), abs=1e-4)
    with pytest.raises(bh.ArgumentError, match=r"net\.onnx\.data.*No such file"):
        first_line(tmp_path / "net.onnx", game)


def test_side_files_are_read_from_the_models_own_folder_and_no_other(tmp_path):
    path = tmp_path / "own" / "m.onnx"
    path.parent.mkdir()
    model = onnx.load(by_hand(path, value=0.5))
    onnx.save(model, path, save_as_external_data=True, location="weights.bin", size_threshold=0)
    assert first_line(path).value == 0.5
    outside = (path.parent / "weights.bin").rename(tmp_path / "weights.data")
    (path.parent / "link.data").symlink_to(outside)
    for location in ["../weights.data", str(outside), "link.data"]:
        for tensor in model.graph.initializer:
            tensor.external_data[0].value = location
        path.write_bytes(model.SerializeToString())
        with pytest.raises(bh.ArgumentError, match="own folder"):
            first_line(path)


def test_dropout_is_played_as_the_identity(tmp_path):
    assert first_line(by_hand(tmp_path / "m.onnx", "seen = Dropout(observation)")).moves[0] == "3"


def costly(operator, count, only_in_play=False):
    """Steps that expand a number, or add in a loop, so many times. Zeros may be spared that."""
    body = "body = step (int64 i, bool go, float x) => (bool on, float y) { on = Identity(go) y = Add(x, one) }"  # noqa: E501
    return f"""
        one = Constant<value = float {{1}}>()
        count = Constant<value = float {{{count}}}>()
        most = ReduceMax<keepdims = 0>(observation)
        is_play = Min(most, one)
        scaled = Mul(count, {"is_play" if only_in_play else "one"})
        times = Cast<to = 7>(scaled)
        pair = Constant<value = int64[1] {{2}}>()
        shape = Expand(times, pair)
        large = {"Expand(one, shape)" if operator == "Expand" else f'Loop<{body}>(times, "", one)'}
        total = ReduceSum<keepdims = 0>(large)
        seen = Add(observation, total)"""


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (costly("Expand", 320_000), "1 GiB of memory"),
        (costly("Expand", 320_000, only_in_play=True), "1 GiB of memory"),
        (costly("Loop", 2_000_000_000), "no answer within"),
    ],
    ids=["400 GB", "400 GB in play", "long loop"],
)
def test_a_model_that_takes_too_much_gets_an_error(steps, cause, tmp_path):
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.agent("model", path=by_hand(tmp_path / "m.onnx", steps), seconds=0.1).choose(
            bh.Game("kalah")
        )
    for operator in ("Expand", "Loop"):
        assert first_line(by_hand(tmp_path / "m.onnx", costly(operator, 3))).moves[0] == "3"


def test_the_command_outlives_a_model_that_takes_too_much(binary, tmp_path):
    path = by_hand(tmp_path / "m.onnx", costly("Expand", 320_000, only_in_play=True))
    command = [binary, "arena", "kalah", f"model:path={path}", "random"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "GiB of memory" in done.stderr) == (1, True)


def test_ctrl_c_stops_a_long_loop(tmp_path):
    path = by_hand(tmp_path / "m.onnx", costly("Loop", 2_000_000_000, only_in_play=True))
    script = f"""
import os, signal, threading, boardhouse as bh
agent = bh.agent("model", path={str(path)!r})
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
agent.choose(bh.Game("kalah"))"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, "ArgumentError" in done.stderr) == (-signal.SIGINT, False)


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"variant": "kalah", "options": '{"extra_turn": false}'}, "for extra_turn=false"),
        ({"options": '{"seeds_per_pit": 3}'}, "for seeds_per_pit=3"),
        ({"options": '{"cube": false}'}, "do not fit.*cube"),
        ({"options": "pits=6"}, "no JSON object"),
        ({"value": 21000}, "the value 21000"),
    ],
)
def test_a_model_for_other_rules_or_of_another_scale_is_refused(stated, cause, tmp_path):
    with pytest.raises(bh.ArgumentError, match=cause):
        first_line(by_hand(tmp_path / "m.onnx", **stated))


def test_a_model_plays_whoever_starts_and_with_options_that_it_omits(tmp_path):
    path = by_hand(tmp_path / "m.onnx", value=1.25, options='{"first": 0, "pits": 6}')
    assert first_line(path, bh.Game("kalah", first=1, seeds_per_pit=3)).value == 1


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_a_temperature_draws_moves_from_the_policy(tmp_path, temperature):
    logits = np.array([0, 1, 2, 0, -1, 0.5])
    path = by_hand(tmp_path / "model.onnx", logits=logits)
    agent = bh.agent("model", path=path, simulations=0, temperature=temperature, seed=0)
    expected = np.exp(logits / temperature) / np.exp(logits / temperature).sum()
    in_batch = agent.actions(bh.Batch("kalah", 2000))
    one_by_one = [int(agent.choose(bh.Game("kalah"))) - 1 for _ in range(2000)]
    for actions in (in_batch, one_by_one):
        np.testing.assert_allclose(np.bincount(actions, minlength=6) / 2000, expected, atol=0.035)
    assert set(bh.agent("model", path=path, simulations=0).actions(bh.Batch("kalah", 50))) == {2}
