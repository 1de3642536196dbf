"""Train the cell model and write its weights: `python -m models.train crops.npz`."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.dataset import UNKNOWN
from scanner.vision.cells.network import HAND, OUTPUTS, SHAPE, SIGN, TURN, TURNED_SHARE, WEIGHTS, model_input
from scanner.vision.crops import CROP

BATCH = 128
HELD_OUT = 18_000  # the last crops, which come from pages of their own


def build() -> nn.Sequential:
    """About four million multiplications a cell."""

    def convolution(before: int, after: int, stride: int, size: int = 3) -> list[nn.Module]:
        return [nn.Conv2d(before, after, size, stride, size // 2, bias=False), nn.BatchNorm2d(after), nn.ReLU()]

    return nn.Sequential(
        *convolution(2, 16, 2, size=5),
        *convolution(16, 48, 2),
        *convolution(48, 48, 1),
        *convolution(48, 64, 2),
        *convolution(64, 64, 1),
        nn.Flatten(),
        nn.Linear(64 * (CROP // 8) ** 2, 128),
        nn.ReLU(),
        nn.Linear(128, OUTPUTS),
    )


def forward(net: nn.Module, crops: np.ndarray) -> torch.Tensor:
    return net(torch.from_numpy(model_input(crops)).contiguous(memory_format=torch.channels_last))


def loss_of(logits: torch.Tensor, labels: torch.Tensor, turns: torch.Tensor) -> torch.Tensor:
    shape, has_upright, by_hand, signed = labels.T
    binary = functional.binary_cross_entropy_with_logits
    return (
        functional.cross_entropy(logits[:, SHAPE], shape)
        + 0.3 * (functional.cross_entropy(logits[:, TURN], turns, reduction="none") * has_upright).mean()
        + 0.7 * binary(logits[:, HAND], (by_hand == 1).float(), weight=(by_hand != UNKNOWN).float())
        + 0.5 * binary(logits[:, SIGN], signed.float())
    )


def fit(net: nn.Module, crops: np.ndarray, labels: np.ndarray, epochs: float, rate: float) -> None:
    rng = np.random.default_rng(0)
    steps = int(epochs * len(crops) / BATCH)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    order = np.concatenate([rng.permutation(len(crops)) for _ in range(int(epochs) + 1)])
    started, recent = time.monotonic(), []
    net.train()
    for step in range(steps):
        chosen = order[step * BATCH : (step + 1) * BATCH]
        batch, turns = crops[chosen], rng.integers(1, 4, BATCH) * (rng.random(BATCH) < TURNED_SHARE)
        for turn in (1, 2, 3):
            batch[turns == turn] = np.rot90(batch[turns == turn], turn, axes=(1, 2))
        loss = loss_of(forward(net, batch), torch.from_numpy(labels[chosen]).long(), torch.from_numpy(turns))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent.append(loss.item())
        if len(recent) == 500:
            print(
                f"step {step + 1}/{steps}  loss {np.mean(recent):.4f}  {time.monotonic() - started:.0f} s", flush=True
            )
            recent.clear()


@torch.no_grad()
def calibrate(net: nn.Sequential, crops: np.ndarray, labels: np.ndarray) -> None:
    """Fold into the last layer the temperature that best fits held-out crops, and print how the model does on them."""
    net.eval()
    logits = torch.cat([forward(net, crops[start : start + BATCH]) for start in range(0, len(crops), BATCH)])
    shape, _, by_hand, _ = torch.from_numpy(labels).long().T
    temperature = min(np.arange(0.7, 2, 0.02), key=lambda t: functional.cross_entropy(logits[:, SHAPE] / t, shape))
    net[-1].weight[SHAPE] /= temperature
    net[-1].bias[SHAPE] /= temperature
    confidence, read = (logits[:, SHAPE] / temperature).softmax(1).max(1)
    right = (read == shape).float()
    hand_right = ((logits[:, HAND] > 0) == by_hand)[by_hand != UNKNOWN].float()
    print(f"temperature {temperature:.2f}  shape {right.mean():.2%}  print or hand {hand_right.mean():.2%}")
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1)):
        band = (low < confidence) & (confidence <= high)
        print(f"{band.sum():6} crops: claimed {confidence[band].mean():.2%}, right {right[band].mean():.2%}")


def export(net: nn.Module, path: Path) -> None:
    example = (torch.zeros(1, 2, CROP, CROP),)
    axes = {"crops": {0: "cells"}}
    torch.onnx.export(net, example, path, input_names=["crops"], dynamic_axes=axes, opset_version=13, dynamo=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crops", type=Path, nargs="+", help="files from models.dataset")
    parser.add_argument("--epochs", type=float, default=6)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--checkpoint", type=Path, help="carry on from this file if it exists, and save to it")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    crops, labels = (np.concatenate([np.load(path)[key] for path in args.crops]) for key in ("crops", "labels"))
    net = build().to(memory_format=torch.channels_last)
    if args.checkpoint and args.checkpoint.exists():
        net.load_state_dict(torch.load(args.checkpoint, weights_only=True))
    fit(net, crops[:-HELD_OUT], labels[:-HELD_OUT], args.epochs, args.rate)
    if args.checkpoint:
        torch.save(net.state_dict(), args.checkpoint)
    calibrate(net, crops[-HELD_OUT:], labels[-HELD_OUT:])
    export(net, args.output)


if __name__ == "__main__":
    main()
