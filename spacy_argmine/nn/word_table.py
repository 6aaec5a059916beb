"""A sentence encoder that averages rows of a trainable word-piece table."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding_bag, layer_norm

# Sentence vectors are normalized, so the table's scale only sets how fast Adam changes it.
_SCALE = 5.0
_PIECE_DROPOUT = 0.15


class WordTable(nn.Module):
    idf: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(0, width))
        self.register_buffer("idf", torch.zeros(0))

    def start_from(self, embeddings: Tensor, idf: Tensor) -> None:
        """Keep the principal components of a pretrained model's embeddings."""
        centred = embeddings - embeddings.mean(0)
        axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -self.table.shape[1] :]
        reduced = centred @ axes
        self._replace(_SCALE * reduced / reduced.std(), idf)

    def forward(self, pieces: Tensor, offsets: Tensor) -> Tensor:
        """Each sentence's plain and idf-weighted mean, normalized: `[sentences, 2 * width]`."""
        used, local = pieces.unique(return_inverse=True)
        rows = self.table.index_select(0, used)
        kept = dropout(rows.new_ones(len(pieces)), _PIECE_DROPOUT, self.training)
        sums = (
            embedding_bag(local, rows, offsets, mode="sum", per_sample_weights=weights)
            for weights in (kept, kept * self.idf[pieces])
        )
        return torch.cat([layer_norm(total, total.shape[1:]) for total in sums], 1)

    def _replace(self, table: Tensor, idf: Tensor) -> None:
        self.table = nn.Parameter(table.to(self.table, copy=True).contiguous())
        self.idf = idf.to(self.idf, copy=True)

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *args: Any) -> None:
        # The number of rows comes with the weights, not from the config.
        self._replace(state_dict[f"{prefix}table"], state_dict[f"{prefix}idf"])
        super()._load_from_state_dict(state_dict, prefix, *args)
