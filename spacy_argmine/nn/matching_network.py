"""The baselines of Bao et al. 2021: a classifier over pairs of arguments or of sentences."""

from itertools import product

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from .crf import SpanCRF, TagSpan, never_empty
from .dropout import Dropout
from .pair_types import Analysis, PairBatch
from .sequences import BiLSTM, length_mask, pad

# Cheng et al. 2020 draw this many unpaired sentences for each review sentence.
_NEGATIVES = 5


class MatchingNetwork(nn.Module):
    """With `tagger` it also finds the arguments, from the same states: the multi-task model."""

    def __init__(self, width: int, *, hidden: int, by_sentence: bool, tagger: bool) -> None:
        super().__init__()
        self.by_sentence = by_sentence
        self.lstm = BiLSTM(width, hidden)
        self.crf = SpanCRF() if tagger else None
        self.emit = nn.Linear(2 * hidden, 5) if tagger else nn.Identity()
        self.match = nn.Sequential(
            nn.Linear((2 if by_sentence else 8) * hidden, hidden), nn.ReLU(), nn.Linear(hidden, 1)
        )
        self.dropout = Dropout()

    def forward(self, vectors: Tensor, batch: PairBatch) -> Tensor | list[Analysis]:
        """The loss, shape `(1,)`, for a batch with gold; else each exchange's candidates."""
        mask = length_mask(batch.lengths.flatten())
        states = self.dropout(self.lstm(pad(self.dropout(vectors), mask), mask))
        exchanges = states.unflatten(0, (-1, 2))
        if batch.gold:
            loss = 0 * states.sum() + sum(map(self._loss, exchanges, batch.gold))
            if self.crf:
                points = [list(side) for gold in batch.gold for side in gold.points]
                loss = loss + self.crf.loss(self.emit(states), points, never_empty(mask))
            return (loss / len(batch.gold)).reshape(1)
        tagged: list[list[TagSpan]] = [[] for _ in mask]
        if self.crf:
            best = self.crf.best_spans(self.emit(states), never_empty(mask))
            tagged = [spans * real for spans, real in zip(best, mask[:, 0].tolist(), strict=True)]
        return [
            self._pair(sides, [batch.given_points(i, s) or tagged[2 * i + s] for s in range(2)])
            for i, sides in enumerate(exchanges)
        ]

    def _logits(self, reviews: Tensor, answers: Tensor) -> Tensor:
        if self.by_sentence:
            return self.match(reviews + answers)[..., 0]
        reviews, answers = torch.broadcast_tensors(reviews, answers)
        joined = torch.cat([reviews, answers, reviews * answers, (reviews - answers).abs()], -1)
        return self.match(joined)[..., 0]

    def _argument_logits(self, states: Tensor, points: list[list[TagSpan]]) -> Tensor:
        reviews, answers = (
            torch.stack([side[first : last + 1].mean(0) for first, last, _ in spans])
            for side, spans in zip(states, points, strict=True)
        )
        return self._logits(reviews[:, None], answers)

    def _loss(self, states: Tensor, gold: Analysis) -> Tensor | int:
        points = [list(side) for side in gold.points]
        if not all(points):
            return 0
        if not self.by_sentence:
            logits = self._argument_logits(states, points).flatten()
            paired = logits.new_tensor([pair in gold.pairs for pair in product(*points)])
            return binary_cross_entropy_with_logits(logits, paired, reduction="sum")
        paired = states.new_zeros(states.shape[1], states.shape[1])
        arguing = torch.zeros_like(paired, dtype=torch.bool)
        for review, answer in product(*points):
            cells = slice(review.first, review.last + 1), slice(answer.first, answer.last + 1)
            arguing[cells] = True
            paired[cells] = float((review, answer) in gold.pairs)
        draws = torch.rand_like(paired) + paired + ~arguing
        drawn = draws.argsort(1).argsort(1) < _NEGATIVES
        rows, columns = (arguing & (drawn | paired.bool())).nonzero().T
        logits = self._logits(states[0].index_select(0, rows), states[1].index_select(0, columns))
        return binary_cross_entropy_with_logits(logits, paired[rows, columns], reduction="sum")

    def _pair(self, states: Tensor, points: list[list[TagSpan]]) -> Analysis:
        """By sentence, a pair's score is the share of its sentence pairs that are matched."""
        found = Analysis((dict.fromkeys(points[0], 1.0), dict.fromkeys(points[1], 1.0)), {})
        if not all(points):
            return found
        if self.by_sentence:
            scores = []
            for first, last, _ in points[0]:
                votes = (self._logits(states[0, first : last + 1, None], states[1]) > 0).float()
                scores += [float(votes[:, s.first : s.last + 1].mean()) for s in points[1]]
        else:
            scores = self._argument_logits(states, points).sigmoid().flatten().tolist()
        pairs = zip(product(points[0], points[1]), scores, strict=True)
        found.pairs.update((pair, p) for pair, p in pairs if p > 0.5)
        return found
