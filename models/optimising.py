"""How each of the networks descends its loss."""

import torch
from torch import nn

_MOMENTUM, _DECAY = 0.95, 0.06


def in_half_precision() -> torch.autocast:
    """Where the processor has it, which halves the time of the convolutions."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. PyTorch's own always works in bfloat16, 20 times slower on a processor without it."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            ahead = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - _MOMENTUM), _MOMENTUM).flatten(1)
            as_adam = 0.2 * max(ahead.shape) ** 0.5
            weights.mul_(1 - group["lr"] * _DECAY)
            weights.sub_(_orthogonal(ahead).reshape(weights.shape), alpha=group["lr"] * as_adam)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Roughly, by Newton-Schulz steps with Keller Jordan's coefficients."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    with in_half_precision():
        for _ in range(4):
            gram = matrix @ matrix.T
            matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Descent:
    """Muon for the inner layers, and AdamW for the rest and for those whose names start as `outer` says."""

    def __init__(self, net: nn.Module, outer: tuple[str, ...]) -> None:
        self._net = net
        named = dict(net.named_parameters())
        inner = [name for name, p in named.items() if p.ndim > 1 and p.shape[1] > 3 and not name.startswith(outer)]
        self.optimisers = (
            Muon([named.pop(name) for name in inner]),
            torch.optim.AdamW(named.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        )

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self._net.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._net.parameters(), 1.5, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def rate_at(progress: float) -> float:
    """Against the highest: a short rise, a plateau, and a straight fall."""
    return min(progress / 0.01 + 0.02, 1, (1 - progress) / 0.85 + 0.005)
