"""Dropout that draws eight decisions from each random number. On a CPU, drawing is its cost."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """The rate is rounded to a multiple of 1/256."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        cut, size = min(255, round(256 * self.p)), input.numel()
        draws = input.new_empty(size // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = draws.view(torch.uint8)[:size].view(input.shape) >= cut
        return input * kept.to(input.dtype).mul_(256 / (256 - cut))
