"""The layers that the `model` agent runs itself or rewrites, against ONNX's reference."""

import numpy as np
import pytest

import boardhouse as bh

onnx = pytest.importorskip("onnx")
reference = pytest.importorskip("onnx.reference")

SPEC = bh.spec("draughts-international")
PLANES = SPEC.observation_shape[0]
SAME = "<pads=[1,1,1,1]>"
SHAPES = {
    "stem": (20, PLANES, 3, 3),
    "wide": (20, 20, 3, 3),
    "large": (20, 20, 5, 5),
    "flat": (20, 20, 1, 3),
    "half": (20, 10, 3, 3),
    "point": (1, 20, 1, 1),
    "bias": (20,),
    "scale": (20,),
    "policy": (SPEC.num_actions, 20),
    "prior": (SPEC.num_actions,),
    "column": (20, 1),
    "level": (1,),
}
# Each leads from `x` to `y`, which have 20 channels.
LAYERS = {
    "residual": f"a = Relu(x)  b = Conv{SAME}(a, wide, bias)  y = Add(x, b)",
    "normalised": f"""variance = Abs(scale)
        a = BatchNormalization<epsilon=0.1>(x, scale, bias, scale, variance)
        y = Conv{SAME}(a, wide)""",
    "bias as PyTorch casts it": f"a = CastLike(bias, x)  y = Conv{SAME}(x, wide, a)",
    "large kernel": 'y = Conv<auto_pad="SAME_UPPER">(x, large)',
    "broadcast sum": "a = Conv(x, point, level)  y = Add(x, a)",
    "other operator": f"a = Tanh(x)  b = Conv{SAME}(a, wide)  y = Add(b, x)",
    "no padding": "y = Conv(x, wide)",
    "uneven padding": "y = Conv<pads=[2,0,0,2]>(x, wide)",
    "flat kernel": "y = Conv<pads=[0,1,0,1]>(x, flat)",
    "stride": "y = Conv<pads=[1,1,1,1], strides=[2,2]>(x, wide)",
    "dilation": "y = Conv<pads=[1,1,1,1], dilations=[2,2]>(x, wide)",
    "groups": "y = Conv<pads=[1,1,1,1], group=2>(x, half)",
}


@pytest.mark.parametrize("layers", LAYERS.values(), ids=LAYERS)
def test_the_agent_agrees_with_the_reference(layers, tmp_path):
    model = onnx.parser.parse_model(f"""
        <ir_version: 9, opset_import: ["" : 18]>
        tower (float[n, {PLANES}, 10, 10] observation)
            => (float[n, {SPEC.num_actions}] logits, float[n, 1] value, float[n, 20, 10, 10] x) {{
            seen = Sqrt(observation)
            x = Conv{SAME}(seen, stem, bias)
            {layers}
            bent = Sin(y)
            pooled = GlobalAveragePool(bent)
            features = Flatten(pooled)
            logits = Gemm<transB=1>(features, policy, prior)
            sum = Gemm<alpha=0.5>(features, column, level)
            value = Tanh(sum)
        }}""")
    for node in model.graph.node:
        if node.op_type == "Conv":
            size = SHAPES[node.input[1]][2:]
            node.attribute.append(onnx.helper.make_attribute("kernel_shape", size))
    chance = np.random.default_rng(0)
    for name, shape in SHAPES.items():
        weights = np.float32(chance.normal(0, 0.001 if name == "prior" else 0.2, shape))
        model.graph.initializer.append(onnx.numpy_helper.from_array(weights, name))
    onnx.save(model, path := tmp_path / "tower.onnx")

    batch = bh.Batch(SPEC.variant, 70, seed=0, opening_moves=20)
    step = batch.reset()
    inputs = {"observation": np.float32(step.observation)}
    logits, values = reference.ReferenceEvaluator(model).run(["logits", "value"], inputs)
    agent = bh.agent("model", path=path, simulations=0)
    best = np.where(step.action_mask, logits, -np.inf).argmax(1)
    np.testing.assert_array_equal(agent.actions(batch), best)
    found = [agent.analyse(batch.game(row)).lines[0].value for row in range(5)]
    np.testing.assert_allclose(found, values[:5, 0], atol=1e-5)
