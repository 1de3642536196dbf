"""Start the reader from exported weights, so that a run on two cores can add to what earlier runs learnt."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array

from models.network import Reader

_USUAL_WEIGHT = 0.07  # root mean square: an estimate of where a convolution's weights settle under our descent


@torch.no_grad()
def inherit(net: Reader, weights: Path, planes: torch.Tensor) -> None:
    """The export folded each batch norm into its convolution; some `planes` give the statistics to part them again."""
    graph = onnx.load(weights).graph
    arrays = {array.name: torch.tensor(to_array(array)) for array in graph.initializer if array.name != "sharpness"}
    net.load_state_dict(arrays, strict=False)
    for node in graph.node:
        if node.op_type in ("MatMul", "Conv") and node.input[1] in arrays and node.input[1].startswith("onnx::"):
            path = ".".join(outer for outer, inner in pairwise(node.name.split("/")[1:]) if not inner.startswith(outer))
            matrix, *bias = (arrays[name] for name in node.input[1:])
            if bias:
                _unfold(net, net.get_submodule(path.removesuffix(".0")), matrix, bias[0], planes)
            else:
                net.get_parameter(f"{path}.weight").copy_(matrix.T)


def _unfold(
    net: Reader, layer: torch.nn.Module, kernel: torch.Tensor, bias: torch.Tensor, planes: torch.Tensor
) -> None:
    convolution, norm, _ = layer.children()
    scale, seen = _USUAL_WEIGHT / kernel.square().mean(dim=(1, 2, 3)).sqrt(), []
    convolution.get_parameter("weight").copy_(kernel * scale[:, None, None, None])
    with convolution.register_forward_hook(lambda _, __, output: seen.append(output.clone())):
        net.eye.eval()(planes)
    variance, mean = torch.var_mean(seen[0], dim=(0, 2, 3))
    state = {
        "running_mean": mean,
        "running_var": variance,
        "weight": variance.sqrt() / scale,
        "bias": mean / scale + bias,
    }
    norm.load_state_dict(state, strict=False)
    net.train()
