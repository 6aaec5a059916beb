"""From segmented exchanges to what the pair networks read."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..doc.units import SegmentedExchange
from ..nn.crf import TagSpan
from ..nn.edges import LEXICAL_WIDTH
from ..nn.pair_types import PairBatch
from .layout import layout_features
from .lexical import SideWords
from .passage import Passage, sentence_passages


@dataclass(frozen=True, kw_only=True)
class Features:
    """Which ones a network reads. Without `layout`, its encoder reads the line breaks."""

    layout: bool = False
    edges: bool = False
    shared_words: bool = False

    def passages(self, exchanges: list[SegmentedExchange]) -> list[Passage]:
        return [
            passage
            for e in exchanges
            for passage in sentence_passages(e.doc, e.units, None if self.layout else e.convention)
        ]

    def batch(self, exchanges: list[SegmentedExchange], idf: Any) -> PairBatch:
        lengths = np.array([list(map(len, exchange.sides)) for exchange in exchanges])
        shape = (len(lengths), *lengths.max(0).clip(min=1))
        lexical = np.zeros((*shape, LEXICAL_WIDTH * self.edges), np.float32)
        shared_words = np.zeros(shape, np.float32)
        layout: list[list[float]] = []
        layout_ids: list[list[int]] = []
        for index, exchange in enumerate(exchanges):
            for side, units in enumerate(exchange.sides if self.layout else ()):
                values, ids = layout_features(units, side=side, v1=exchange.convention == "v1")
                layout += values
                layout_ids += ids
            if all(exchange.sides) and (self.edges or self.shared_words):
                cells = np.s_[index, : lengths[index, 0], : lengths[index, 1]]
                words = SideWords(*exchange.sides)
                if self.edges:
                    lexical[cells] = words.edge_features(idf)
                if self.shared_words:
                    shared_words[cells] = words.shared_content_words()
        return PairBatch(
            torch.from_numpy(lengths),
            torch.from_numpy(np.array(layout, np.float32).reshape(lengths.sum(), -1)),
            torch.from_numpy(np.array(layout_ids, np.int64).reshape(lengths.sum(), -1)),
            torch.from_numpy(lexical),
            torch.from_numpy(shared_words),
            given=[[[TagSpan(*run) for run in side] for side in e.given] for e in exchanges],
        )
