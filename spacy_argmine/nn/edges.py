"""Edge features between the sentences of two sides, and their pooling over a guiding argument."""

import torch
from torch import Tensor
from torch.nn.functional import conv1d, normalize, pad

from .sequences import take_columns

# The lexical features that come in: tf-idf cosine of the sentences and of their paragraphs, word
# and trigram containment both ways, shared bigrams, and three kinds of equal item numbers.
LEXICAL_WIDTH = 10
_RANKED = 3  # the two embedding cosines and the tf-idf cosine also come as margins to the best
SIMILARITY_WIDTH = 2 + LEXICAL_WIDTH
EDGE_WIDTH = SIMILARITY_WIDTH + 2 * _RANKED + 2
SUMMARY_WIDTH = SIMILARITY_WIDTH + 3 * _RANKED + 4
POOLED_WIDTH = 5 * EDGE_WIDTH + 2 * SIMILARITY_WIDTH


@torch.no_grad()
def edge_features(vectors: list[Tensor], masks: list[Tensor], lexical: Tensor) -> Tensor:
    """`[batch, review, rebuttal, EDGE_WIDTH]`, zero in the padding."""
    real = (masks[0][:, :, None] & masks[1][:, None])[..., None]
    count = (masks[0].sum(1) + masks[1].sum(1)).clamp(min=1)
    topic = ((vectors[0].sum(1) + vectors[1].sum(1)) / count[:, None])[:, None]
    cosines = [
        normalize(vectors[0] - centre, dim=-1) @ normalize(vectors[1] - centre, dim=-1).mT
        for centre in (0, topic)
    ]
    similarity = torch.cat([torch.stack(cosines, -1).clamp(min=0), lexical], -1) * real
    ranked = similarity[..., :_RANKED]
    margins = [ranked - ranked.amax(axis, keepdim=True) for axis in (1, 2)]
    shift = (_relative_position(masks[0])[:, :, None] - _relative_position(masks[1])[:, None])[
        ..., None
    ]
    return torch.cat([2 * similarity, *(2 * m for m in margins), shift, shift.abs()], -1) * real


@torch.no_grad()
def summarize(edges: Tensor, mask: Tensor) -> Tensor:
    """How each sentence on axis 1 relates to the other side: `[batch, length, SUMMARY_WIDTH]`."""
    best = edges[..., :SIMILARITY_WIDTH].amax(2)
    ranked = best[..., :_RANKED]
    whole = ranked.sum(1, keepdim=True) / mask.sum(1).clamp(min=1)[:, None, None]
    peak = ranked.amax(1, keepdim=True)
    # A sentence that speaks to other sentences than its neighbour does is likely a boundary.
    profile = normalize(edges[..., :_RANKED].square(), dim=2)
    like_previous = pad((profile[:, 1:] * profile[:, :-1]).sum(2), (0, 0, 1, 0))
    match = edges[..., 1:_RANKED].sum(-1).argmax(2)
    jump = pad(match.diff(dim=1), (1, 0))
    jumps = torch.stack([jump < 0, jump == 0, jump == 1, jump > 1], -1)
    return torch.cat(
        [best, whole.expand_as(ranked), peak.expand_as(ranked), like_previous, jumps], -1
    )


class EdgePool:
    """Pools edges `[batch, guiding side, other side, EDGE_WIDTH]` over guides.

    The two sentences before a guide count too: a quote of the review usually stands there. The
    best match before and after the guide shows the order of the answers.
    """

    def __init__(self, edges: Tensor) -> None:
        self.edges = edges = edges.contiguous()
        similarity = edges[..., :SIMILARITY_WIDTH]
        self.best_until = similarity.cummax(1).values
        self.best_from = similarity.flip(1).cummax(1).values.flip(1)

    def likeliest_place(self, guides: Tensor, reach: int) -> Tensor:
        """For each guide, the sentence on the other side within whose `reach` it matches most."""
        exchange, first, last = guides.T
        positions = torch.arange(self.edges.shape[1], device=guides.device)
        near = (positions >= first[:, None] - 2) & (positions <= last[:, None])
        owner, row = near.nonzero().T
        match = self.edges[..., 1:_RANKED].sum(-1) + self.edges[..., SIMILARITY_WIDTH - 2]
        weights = match.new_zeros(len(guides), match.shape[2])
        weights.index_add_(0, owner, match[exchange[owner], row].pow(4))
        kernel = torch.bartlett_window(2 * reach + 1, periodic=False, device=guides.device)
        return conv1d(weights[:, None], kernel[None, None], padding=reach)[:, 0].argmax(1)

    def pool(self, guides: Tensor, columns: Tensor) -> Tensor:
        """`[guides, columns, POOLED_WIDTH]` for rows of `(exchange, first, last)`."""
        exchange, first, last = guides.T
        positions = torch.arange(self.edges.shape[1], device=guides.device)
        owner, row = ((positions >= first[:, None]) & (positions <= last[:, None])).nonzero().T
        start = exchange * len(positions)
        inside = take_columns(self.edges.flatten(0, 1), start[owner] + row, columns[owner])
        empty = inside.new_zeros(len(guides), *inside.shape[1:])
        best = empty.scatter_reduce(
            0, owner[:, None, None].expand_as(inside), inside, "amax", include_self=False
        )
        mean = empty.index_add(0, owner, inside) / (last - first + 1)[:, None, None]

        def at(values: Tensor, index: Tensor) -> Tensor:
            exists = ((index >= 0) & (index < len(positions)))[:, None, None]
            rows = start + index.clamp(0, len(positions) - 1)
            return take_columns(values.flatten(0, 1), rows, columns) * exists

        around = [at(self.edges, first - back) for back in range(3)]
        order = [at(self.best_until, first - 1), at(self.best_from, last + 1)]
        return torch.cat([best, mean, *around, *order], -1)


def _relative_position(mask: Tensor) -> Tensor:
    return (mask.cumsum(1) - 0.5) / mask.sum(1, keepdim=True).clamp(min=1)
