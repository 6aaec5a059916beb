"""An encoder's vectors at zero mean and unit scale, by the training data's statistics."""

import torch
from torch import Tensor, nn


class Standardize(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def fit(self, rows: Tensor) -> None:
        self.mean.copy_(rows.mean(0))
        self.scale.copy_(1 / (rows.std(0, correction=0) + 0.01))

    def forward(self, rows: Tensor) -> Tensor:
        return (rows - self.mean) * self.scale
