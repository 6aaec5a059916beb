"""What the pair network is built from, takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from torch import Tensor

from .crf import TagSpan

SpanPair = tuple[TagSpan, TagSpan]


@dataclass(frozen=True, kw_only=True)
class PairSettings:
    """The switches of the architecture; docs/pair-extractor.md explains each."""

    members: int
    hidden: int
    guided_hidden: int
    layout: bool
    edges: bool
    gcn_layers: int
    in_passage_edges: bool
    cross_passage_edges: bool
    rho: int
    phi: int
    c_max: int
    tag_after_graph: bool
    review_guides: bool
    rebuttal_guides: bool


class Analysis(NamedTuple):
    """An exchange's points, by side, and its pairs, in sentences, each with its probability."""

    points: tuple[dict[TagSpan, float], dict[TagSpan, float]]
    pairs: dict[SpanPair, float]
    # In gold, by side: the sentences whose tags nobody knows.
    unlabelled: tuple[Sequence[int], Sequence[int]] = ((), ())


@dataclass
class PairBatch:
    """Sentence rows run through the exchanges in order: review first, then rebuttal."""

    lengths: Tensor  # [batch, 2]
    layout: Tensor  # [sentences, width]
    layout_ids: Tensor  # [sentences, slots]
    lexical: Tensor  # [batch, review, rebuttal, LEXICAL_WIDTH]
    shared_words: Tensor  # [batch, review, rebuttal]
    viterbi: bool = False
    gold: list[Analysis] = field(default_factory=list)
    # Each exchange's points by side, where the caller supplies them.
    given: list[list[list[TagSpan]]] = field(default_factory=list)

    def given_points(self, exchange: int, side: int) -> list[TagSpan]:
        return self.given[exchange][side] if self.given else []
