"""The inter-sentence relation graph and its GCN (Bao et al. 2021, equations 1-3 and 9)."""

import torch
from torch import Tensor, nn


def in_passage_weights(mask: Tensor, *, rho: int) -> Tensor:
    """Equation 1, `[batch, length, length]`."""
    positions = torch.arange(mask.shape[1], device=mask.device)
    distance = (positions[:, None] - positions).abs()
    weights = torch.where(distance <= rho, 2 - distance / max(rho, 1), 0)
    return weights * (mask[:, :, None] & mask[:, None])


def cross_passage_weights(shared_words: Tensor, *, phi: int, c_max: int) -> Tensor:
    """Equation 2, from counts of shared words `[batch, review, rebuttal]`."""
    return torch.where(shared_words > phi, 1 + shared_words / c_max, 0)


def adjacency(review: Tensor, rebuttal: Tensor, cross: Tensor) -> Tensor:
    """Equation 3: the review's nodes, then the rebuttal's."""
    return torch.cat([torch.cat([review, cross], 2), torch.cat([cross.mT, rebuttal], 2)], 1)


class GCN(nn.Module):
    def __init__(self, width: int, *, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(layers))

    def forward(self, nodes: Tensor, weights: Tensor) -> Tensor:
        """Nodes `[batch, nodes, width]`, weights `[batch, nodes, nodes]`."""
        scale = weights.sum(-1).clamp(min=1e-6).rsqrt()
        normalized = scale[:, :, None] * weights * scale[:, None]
        for layer in self.layers:
            nodes = layer(normalized @ nodes).relu()
        return nodes
