"""Link probabilities under the constraint that the links form no cycle."""

import torch
from torch import Tensor


def forest_marginals(logits: Tensor, mask: Tensor) -> Tensor:
    """By the matrix-tree theorem. Cell `[b, i, j]` is unit `i` choosing target `j`, and the
    diagonal its choosing none; `mask` is `[batch, units]`."""
    itself = torch.eye(mask.shape[1], dtype=torch.bool, device=mask.device)
    real = (mask[:, :, None] & mask[:, None]) | itself
    # The floor keeps the Laplacian invertible when every unit is sure to have a target.
    weights = logits.double().masked_fill(~real, -torch.inf).softmax(-1) + 1e-9 * itself
    laplacian = torch.where(itself, weights.sum(-1, keepdim=True), -weights)
    inverse = torch.linalg.inv(laplacian)
    own = inverse.diagonal(dim1=1, dim2=2)[..., None]
    return (weights * torch.where(itself, own, own - inverse.mT)).clamp(0, 1).to(logits.dtype)
