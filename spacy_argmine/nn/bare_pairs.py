"""Two statements without their document: the default pair encoder, and the head over any."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, layer_norm

from .dropout import Dropout
from .link_loss import link_loss
from .sequences import pool_ranges


@dataclass
class BarePairs:
    lengths: Tensor  # [statements], in the encoder's rows
    pairs: Tensor  # [pairs, 2], indices of the source and the target

    @property
    def starts(self) -> Tensor:
        return self.lengths.cumsum(0) - self.lengths


@dataclass
class BareGold:
    links: Tensor  # [pairs], indices of ("none", "support", "attack")
    balancing: str


class PooledPairEncoder(nn.Module):
    """Each statement is its words' mean; a pair is both, their product and their cosine."""

    def __init__(self, vector_width: int, *, hidden: int) -> None:
        super().__init__()
        self.read = nn.Linear(vector_width, hidden)
        self.dropout = Dropout()

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        stops = batch.lengths.cumsum(0)
        means = layer_norm(pool_ranges(vectors, stops - batch.lengths, stops), vectors.shape[1:])
        source, target = self.dropout(self.read(self.dropout(means)).tanh())[batch.pairs.T]
        cosine = cosine_similarity(*means[batch.pairs.T])
        lengths = (batch.lengths[batch.pairs].float().log1p() - 2.7).clamp(-1, 1)
        return torch.cat([source, target, source * target, 5 * cosine[:, None] - 3, lengths], -1)


class _BatchNorm(nn.BatchNorm1d):
    def forward(self, input: Tensor) -> Tensor:
        # An epoch may end in a batch of one pair, which has no variance.
        self.training = self.training and len(input) > 1
        return super().forward(input)


class BarePairHead(nn.Module):
    """With `regularized`, as in the code of Rocha et al.: dropout and batch normalization."""

    def __init__(self, pair_width: int, hidden: int, *, regularized: bool = False) -> None:
        super().__init__()
        self.regularized = regularized
        between = [Dropout(), _BatchNorm(hidden)] if regularized else []
        self.layers = nn.Sequential(
            nn.Linear(pair_width, hidden), nn.ReLU(), *between, nn.Linear(hidden, 2)
        )

    @torch.no_grad()
    def reset_parameters(self) -> None:
        # The paper's data has no attacks, and a short run would not unlearn random ones.
        if self.regularized:
            weight, bias = self.layers[-1].parameters()
            weight[1], bias[1] = 0, -3

    def forward(self, pairs: Tensor, gold: BareGold | None) -> Tensor | list[list[float]]:
        """The loss, shape `(1,)`, with gold; else P(link) and P(attack | link) for each pair."""
        logits = self.layers(pairs)
        if gold is None:
            return logits.sigmoid().tolist()
        loss = link_loss(logits[:, 0].sigmoid(), logits[:, 1], gold.links, gold.balancing)
        return (loss / len(pairs)).reshape(1)
