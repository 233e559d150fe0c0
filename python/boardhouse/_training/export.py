"""PyTorch modules as model files."""

import copy
import json
import logging
import warnings
from pathlib import Path
from typing import Any

import onnxscript  # noqa: F401 (PyTorch would miss it only in mid-export)
import torch
from torch import nn

from boardhouse._errors import ArgumentError
from boardhouse._native import Game, Spec, agent
from boardhouse._records import replacing


class _FirstTwo(nn.Module):
    """Leaves out what a network returns after its logits and values."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, observation: torch.Tensor) -> Any:
        outputs = self.network(observation)
        return tuple(outputs[:2]) if isinstance(outputs, tuple | list) else outputs


class ModelWriter:
    """Tracing a module takes seconds, so it is done once for all of a run's checkpoints."""

    def __init__(self, network: nn.Module, spec: Spec, history: int = 1) -> None:
        if not isinstance(network, nn.Module):
            raise TypeError(f"network must be a torch.nn.Module, not {type(network).__name__}")
        network = _FirstTwo(copy.deepcopy(network)).eval()
        network.to("cpu", torch.float32, memory_format=torch.contiguous_format)  # type: ignore[call-overload]
        self.game = Game(spec.variant, seed=0, **spec.options)
        # With one row, the export would take the batch's size to be fixed.
        example = (
            torch.from_numpy(self.game.observation(history=history))
            .float()
            .expand(2, *[-1] * len(spec.observation_shape))
            .clone()
        )
        _check_outputs(network, example, spec)
        # The exporter warns about optional libraries and its own deprecated calls.
        log = logging.getLogger("torch.onnx")
        level = log.level
        log.setLevel(logging.ERROR)
        try:
            with warnings.catch_warnings(action="ignore"):
                program = torch.onnx.export(
                    network,
                    (example,),
                    input_names=["observation"],
                    output_names=["logits", "value"],
                    dynamic_shapes=({0: torch.export.Dim("n")},),
                    dynamo=True,
                    optimize=False,
                    verbose=False,
                )
        finally:
            log.setLevel(level)
        assert program is not None
        self.program = program
        program.model.metadata_props.update(
            {
                "boardhouse.variant": spec.variant,
                "boardhouse.options": json.dumps(spec.options),
                "boardhouse.history": str(history),
            }
        )
        # These quote the source of the module, with its paths.
        for node in program.model.graph.all_nodes():
            node.metadata_props.clear()

    def take_weights(self, weights: dict[str, torch.Tensor]) -> None:
        """Takes those of the network's `state_dict` that its logits and values need."""
        named = {f"network.{name}": it.contiguous() for name, it in weights.items()}
        needed = self.program.model.graph.initializers
        self.program.apply_weights({name: it for name, it in named.items() if name in needed})

    def write(self, path: Path) -> None:
        """Replaces the file only with a whole model that the agent can play."""
        with replacing(path) as out:
            out.write(self.program.model_proto.SerializeToString())
            out.flush()
            agent("model", path=out.name, simulations=0).analyse(self.game)


def _check_outputs(network: nn.Module, example: torch.Tensor, spec: Spec) -> None:
    with torch.no_grad():
        outputs = network(example)
    shapes = [tuple(it.shape) for it in outputs] if isinstance(outputs, tuple | list) else None
    if shapes not in ([(2, spec.num_actions), (2,)], [(2, spec.num_actions), (2, 1)]):
        raise ArgumentError(
            f"for 2 observations, the network must give logits of the shape (2, {spec.num_actions})"
            f" and values of (2,) or (2, 1), not {shapes or type(outputs).__name__}"
        )
