"""The pair encoders of Rocha et al. 2018. Each turns two statements' word vectors into one vector.

All are called with `vectors` `[words, width]` and the `BarePairs` that index them.
"""

import torch
from torch import Tensor, nn

from .bare_pairs import BarePairs
from .dropout import Dropout
from .sequences import BiLSTM, gather_ranges, last_states, masked_max


class JoinedLSTM(nn.Module):
    """One pass over the source, a learned delimiter and the target."""

    def __init__(self, width: int, *, hidden: int, bidirectional: bool) -> None:
        super().__init__()
        self.reduce = _reduction(width, hidden)
        self.delimiter = nn.Parameter(torch.randn(1, hidden) / 4)
        self.lstm = (
            BiLSTM(hidden, hidden) if bidirectional else nn.LSTM(hidden, hidden, batch_first=True)
        )

    def reset_parameters(self) -> None:
        _remember(self)

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        source, target = batch.starts[batch.pairs].T[..., None]
        first, second = batch.lengths[batch.pairs].T[..., None]
        steps = torch.arange(int((first + second).max()) + 1, device=vectors.device)
        mask = steps <= first + second
        index = torch.where(steps < first, source + steps, target + steps - first - 1)
        words = nn.functional.embedding(index.clamp(0, len(vectors) - 1), self.reduce(vectors))
        words = torch.where((steps == first)[..., None], self.delimiter, words)
        if isinstance(self.lstm, BiLSTM):
            return self.lstm.final_states(words, mask)
        return last_states(self.lstm(words)[0], mask)


class Conv1D(nn.Module):
    """Each statement on its own: a convolution over two words at a time, and max pooling."""

    def __init__(self, width: int, *, filters: int) -> None:
        super().__init__()
        self.reduce = _reduction(width, filters)
        self.sides = nn.ModuleList(nn.Linear(2 * filters, filters) for _ in range(2))

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        pooled = []
        for convolve, (words, mask) in zip(
            self.sides, sides(self.reduce(vectors), batch), strict=True
        ):
            following = nn.functional.pad(words[:, 1:], (0, 0, 0, 1))
            pooled.append(masked_max(convolve(torch.cat([words, following], -1)).relu(), mask))
        return torch.cat(pooled, -1)


class InnerAttention(nn.Module):
    """The source's LSTM state weighs the target's words before a second LSTM reads them."""

    def __init__(self, width: int, *, hidden: int) -> None:
        super().__init__()
        self.reduce = _reduction(width, hidden)
        self.source = nn.LSTM(hidden, hidden, batch_first=True)
        self.attend = nn.Linear(hidden, hidden, bias=False)
        self.target = nn.LSTM(hidden, hidden, batch_first=True)

    def reset_parameters(self) -> None:
        _remember(self)

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        (source, source_mask), (target, target_mask) = sides(self.reduce(vectors), batch)
        query = self.attend(last_states(self.source(source)[0], source_mask))
        weights = (target @ query[..., None]).sigmoid()
        return last_states(self.target(target * weights)[0], target_mask)


class ESIM(nn.Module):
    """Chen et al. 2017: encode, align, compose, pool."""

    def __init__(self, width: int, *, hidden: int) -> None:
        super().__init__()
        self.encode = BiLSTM(width, hidden)
        self.project = nn.Sequential(nn.Linear(8 * hidden, hidden), nn.ReLU(), Dropout())
        self.compose = BiLSTM(hidden, hidden)

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        words, masks = zip(*sides(vectors, batch), strict=True)
        states = list(map(self.encode, words, masks))
        pooled = []
        for own, other, mask in zip(states, _align(states, states, masks), masks, strict=True):
            enhanced = self.project(torch.cat([own, other, own - other, own * other], -1))
            composed = self.compose(enhanced, mask) * mask[..., None]
            pooled += [composed.sum(1) / mask.sum(1, keepdim=True), masked_max(composed, mask)]
        return torch.cat(pooled, -1)


class DecomposableAttention(nn.Module):
    """Parikh et al. 2016: attend, compare, aggregate."""

    def __init__(self, width: int, *, hidden: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, hidden, bias=False)
        self.attend, self.compare = (
            nn.Sequential(
                Dropout(),
                nn.Linear(size, hidden),
                nn.ReLU(),
                Dropout(),
                nn.Linear(hidden, hidden),
                nn.ReLU(),
            )
            for size in (hidden, 2 * hidden)
        )

    def forward(self, vectors: Tensor, batch: BarePairs) -> Tensor:
        words, masks = zip(*sides(self.project(vectors), batch), strict=True)
        aligned = _align(list(map(self.attend, words)), list(words), masks)
        compared = (
            (self.compare(torch.cat([own, other], -1)) * mask[..., None]).sum(1)
            for own, other, mask in zip(words, aligned, masks, strict=True)
        )
        return torch.cat(list(compared), -1)


def _remember(module: nn.Module) -> None:
    """Start the forget gates open, as Keras does: a marker stands dozens of words from the end."""
    for name, bias in module.named_parameters():
        if "bias_ih" in name:
            nn.init.ones_(bias.view(4, -1)[1])


def _reduction(width: int, reduced: int) -> nn.Module:
    """The paper does not mention this layer, but its published code has it."""
    return nn.Sequential(nn.Linear(width, reduced), nn.ReLU())


def sides(vectors: Tensor, batch: BarePairs) -> list[tuple[Tensor, Tensor]]:
    """The sources' words `[pairs, length, width]` with their mask, and the targets'."""
    return [gather_ranges(vectors, batch.starts[i], batch.lengths[i]) for i in batch.pairs.T]


def _align(keys: list[Tensor], values: list[Tensor], masks: tuple[Tensor, ...]) -> list[Tensor]:
    """For each word of either side, the other side's values under soft attention."""
    scores = keys[0] @ keys[1].mT
    return [
        view.masked_fill(~masks[other][:, None], -torch.inf).softmax(-1) @ values[other]
        for view, other in ((scores, 1), (scores.mT, 0))
    ]
