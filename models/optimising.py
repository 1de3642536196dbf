"""How each of the networks descends its loss."""

import torch
from torch import nn


def in_half_precision() -> torch.autocast:
    """Where the processor has it, which halves the time of the convolutions."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


class Descent:
    """Muon for the inner layers, and AdamW for the rest and for those whose names start as `outer` says."""

    def __init__(self, net: nn.Module, outer: tuple[str, ...]) -> None:
        self._net = net
        weights = [p for name, p in net.named_parameters() if p.ndim > 1 and not name.startswith(outer)]
        # Muon takes only matrices, so it is given views of the kernels, which must be laid out channels last.
        self._views = {p: _as_matrix(p.detach()) for p in weights if p.shape[1] > 3}
        rest = [p for p in net.parameters() if p not in self._views]
        self.optimisers = (
            torch.optim.Muon(self._views.values(), weight_decay=0.06, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        )

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self._net.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._net.parameters(), 1.5, foreach=True)
        for parameter, view in self._views.items():
            view.grad = _as_matrix(parameter.grad)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()


def rate_at(progress: float) -> float:
    """Against the highest: a short rise, a plateau, and a straight fall."""
    return min(progress / 0.01 + 0.02, 1, (1 - progress) / 0.85 + 0.005)


def _as_matrix(weights: torch.Tensor) -> torch.Tensor:
    return weights.movedim(1, -1).flatten(1)
