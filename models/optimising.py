"""How each of the networks descends its loss."""

from collections import defaultdict

import torch
from torch import nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_MOMENTUM, _DECAY = 0.95, 0.06


def in_half_precision() -> torch.autocast:
    """Where the processor has it, which halves the time of the convolutions."""
    return torch.autocast(DEVICE.type, torch.bfloat16, DEVICE.type == "cuda" or torch.cpu._is_avx512_bf16_supported())


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. PyTorch's own always works in bfloat16, 20 times slower on a processor without it."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        shapes = defaultdict(list)  # layers of one shape take their step together
        for layer in weights:
            shapes[layer.shape].append(layer)
        super().__init__([{"params": alike} for alike in shapes.values()], {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            layers, rate = group["params"], group["lr"]
            slopes = torch.stack([layer.grad for layer in layers]).flatten(2)
            momentum = self.state[layers[0]].setdefault("momentum", torch.zeros_like(slopes))
            ahead = slopes.lerp(momentum.lerp_(slopes, 1 - _MOMENTUM), _MOMENTUM)
            as_adam = 0.2 * max(ahead.shape[1:]) ** 0.5
            torch._foreach_mul_(layers, 1 - rate * _DECAY)
            torch._foreach_sub_(layers, _orthogonal(ahead).reshape(-1, *layers[0].shape).unbind(), alpha=rate * as_adam)


def _orthogonal(matrices: torch.Tensor) -> torch.Tensor:
    """Roughly, by Newton-Schulz steps with Keller Jordan's coefficients."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)
    with in_half_precision():
        for _ in range(4):
            gram = matrices @ matrices.mT
            matrices = matrices.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), matrices, beta=3.4445)
    return matrices.float()


class Descent:
    """Muon for the inner layers, and AdamW for the rest and for those whose names start as `outer` says.

    The network is moved to the GPU, if there is one.
    """

    def __init__(self, net: nn.Module, outer: tuple[str, ...]) -> None:
        named = dict(net.to(DEVICE, memory_format=torch.channels_last).named_parameters())
        self._weights = list(named.values())
        inner = [name for name, p in named.items() if p.ndim > 1 and p.shape[1] > 3 and not name.startswith(outer)]
        self.optimisers = (
            Muon([named.pop(name) for name in inner]),
            torch.optim.AdamW(named.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        )

    def step(self, loss: torch.Tensor, rate: float) -> None:
        loss.backward()
        nn.utils.clip_grad_norm_(self._weights, 1.5, foreach=True)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()


def rate_at(progress: float) -> float:
    """Against the highest: a short rise, a plateau, and a straight fall."""
    return min(progress / 0.01 + 0.02, 1, (1 - progress) / 0.85 + 0.005)
