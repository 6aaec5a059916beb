"""The argument tagger: a BiLSTM-CRF over items, which also sees its paragraph's sentences."""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn

from .crf import SpanCRF, TagSpan
from .dropout import Dropout
from .sequences import BiLSTM, length_mask, pad, pool_ranges, run_ragged
from .standardize import Standardize
from .text_batch import AFFINITIES, Stretches

_LEAST_PROBABILITY = 0.05


@dataclass
class TaggerBatch:
    lengths: Tensor  # [sequences], none zero
    features: Tensor  # [items, width]
    sentences: Stretches | None  # None where the items are sentences themselves
    gold: list[list[TagSpan]] = field(default_factory=list)


class _Member(nn.Module):
    def __init__(
        self, vector_width: int, item_width: int, sentence_width: int, hidden: int
    ) -> None:
        super().__init__()
        self.read = nn.Linear(vector_width, hidden)
        self.lstm = BiLSTM(hidden + item_width, hidden)
        if sentence_width:
            self.sentence_lstm = BiLSTM(3 * hidden + sentence_width + 2 * AFFINITIES, hidden // 2)
            self.from_sentence = nn.Linear(hidden // 2 * 2, hidden)
        self.mix = nn.Linear(2 * hidden, hidden)
        self.emit = nn.Linear(hidden, 1)
        self.dropout = Dropout()

    def forward(self, vectors: Tensor, batch: TaggerBatch, described: Tensor | None) -> Tensor:
        # One mask for all rows: as good as one for each, and far cheaper to draw.
        words = self.read(vectors * self.dropout(vectors.new_ones(vectors.shape[1]))).relu()
        inputs = torch.cat([self.dropout(words), batch.features], -1)
        states = run_ragged(self.lstm, inputs, batch.lengths)
        mixed = self.mix(states)
        if batch.sentences and described is not None:
            starts, stops = batch.sentences.ranges.T
            pooled = torch.cat([pool_ranges(states, starts, stops), words[starts]], -1)
            sentences = torch.cat([self.dropout(pooled), described], -1)
            context = run_ragged(self.sentence_lstm, sentences, batch.sentences.counts)
            context = self.from_sentence(self.dropout(context))
            mixed = mixed + context.repeat_interleave(stops - starts, 0)
        return self.emit(self.dropout(mixed.relu()))


class TaggerNetwork(nn.Module):
    """An ensemble whose members share the CRF, so that their emissions can be averaged."""

    def __init__(
        self, vector_width: int, *, members: int, hidden: int, item_width: int, sentence_width: int
    ) -> None:
        super().__init__()
        self.standardize = Standardize(vector_width)
        self.members = nn.ModuleList(
            _Member(vector_width, item_width, sentence_width, hidden) for _ in range(members)
        )
        self.hidden = hidden
        self.set_label_count(1)

    def set_label_count(self, labels: int) -> None:
        device = self.standardize.mean.device
        self.crf = SpanCRF(labels).to(device)
        for member in self.members:
            member.emit = nn.Linear(self.hidden, self.crf.num_tags, device=device)

    def forward(self, vectors: Tensor, batch: TaggerBatch) -> Tensor | list[dict[TagSpan, float]]:
        """The loss, shape `(1,)`, for a batch with gold; else each sequence's likely spans."""
        vectors = self.standardize(vectors)
        described = batch.sentences.describe(vectors)[1] if batch.sentences else None
        vectors = vectors[: len(batch.features)]  # further rows are landmarks only
        if batch.sentences:
            # A paragraph's mean is mostly its topic and its language.
            stops = batch.lengths.cumsum(0)
            topic = pool_ranges(vectors, stops - batch.lengths, stops)
            vectors = vectors - topic.repeat_interleave(batch.lengths, 0)
        mask = length_mask(batch.lengths)
        emissions = [pad(member(vectors, batch, described), mask) for member in self.members]
        if not batch.gold:
            mean = torch.stack(emissions).mean(0)
            return self.crf.span_marginals(mean, mask, floor=_LEAST_PROBABILITY)
        count = len(emissions)
        loss = self.crf.loss(torch.cat(emissions), batch.gold * count, mask.repeat(count, 1))
        return (loss / (count * len(mask))).reshape(1)

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *args: Any) -> None:
        # The labels come with the weights, not from the config.
        self.set_label_count(len(state_dict[f"{prefix}crf.transitions"]) // 4)
        super()._load_from_state_dict(state_dict, prefix, *args)
