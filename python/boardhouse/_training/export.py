"""PyTorch modules as model files."""

import copy
import json
import logging
import warnings
from pathlib import Path

import onnxscript  # noqa: F401 (PyTorch would miss it only in mid-export)
import torch
from torch import nn

from boardhouse._errors import ArgumentError
from boardhouse._native import Game, Spec, agent
from boardhouse._records import replacing


class ModelWriter:
    """Tracing a module takes seconds, so it is done once for all of a run's checkpoints."""

    def __init__(self, network: nn.Module, spec: Spec, history: int = 1) -> None:
        if not isinstance(network, nn.Module):
            raise TypeError(f"network must be a torch.nn.Module, not {type(network).__name__}")
        network = copy.deepcopy(network).cpu().float().eval()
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

    def take_weights(self, network: nn.Module) -> None:
        self.program.apply_weights({name: it.cpu() for name, it in network.state_dict().items()})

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
