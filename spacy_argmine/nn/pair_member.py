"""The layers that turn sentence vectors into emissions. The pair network averages several."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .edges import EDGE_WIDTH, POOLED_WIDTH, SUMMARY_WIDTH
from .graph import GCN, adjacency
from .pair_types import PairSettings
from .sequences import BiLSTM, take_columns

LAYOUT_BUCKETS = 4096
ORDER_WIDTH = 6
_LAYOUT_EMBEDDING = 12
_TAGS = 5


class Sentences(NamedTuple):
    """What all members read. Sides are stacked: `[2 * batch, length, ...]`, reviews first."""

    vectors: Tensor
    layout: Tensor
    layout_ids: Tensor
    summary: Tensor
    mask: Tensor
    edges: Tensor  # [batch, review, rebuttal, EDGE_WIDTH]
    graph: tuple[Tensor, Tensor, Tensor]  # review, rebuttal and cross weights


class Guidance(NamedTuple):
    """A batch of guiding arguments from one side, each with the other side of its exchange."""

    side: int
    source: Tensor  # [guides] rows of the stacked sides
    target: Tensor  # [guides]
    inside: Tensor  # [guides, length], the guide's sentences
    columns: Tensor  # [guides, other], the sentences of the target that are read
    mask: Tensor  # [guides, other]
    edges: Tensor  # [guides, other, POOLED_WIDTH + ORDER_WIDTH]


class GuidedTagger(nn.Module):
    """Equations 13-16. With edge features, the inputs are first mixed in one narrow layer."""

    def __init__(self, width: int, settings: PairSettings) -> None:
        super().__init__()
        self.uses_edges = settings.edges
        hidden = settings.guided_hidden
        if self.uses_edges:
            mixed = 2 * hidden
            self.from_sentence = nn.Linear(width, mixed + hidden)
            self.from_guide = nn.Linear(width, mixed + hidden)
            self.from_edges = nn.Linear(POOLED_WIDTH + ORDER_WIDTH + hidden, mixed)
        self.lstm = BiLSTM(2 * hidden if self.uses_edges else 2 * width, hidden)
        self.emit = nn.Linear(2 * hidden, _TAGS)
        self.dropout = Dropout()

    def forward(self, states: Tensor, guidance: Guidance) -> Tensor:
        states = self.dropout(states)
        weights = guidance.inside / guidance.inside.sum(1, keepdim=True)
        guide = weights[:, None] @ states.index_select(0, guidance.source)
        if self.uses_edges:
            mixed = self.from_edges.out_features
            sentence = take_columns(self.from_sentence(states), guidance.target, guidance.columns)
            guide = self.from_guide(guide)
            match = sentence[..., mixed:] * guide[..., mixed:]
            edges = self.from_edges(torch.cat([guidance.edges, match], -1))
            inputs = (sentence[..., :mixed] + guide[..., :mixed] + edges).relu()
        else:
            sentence = take_columns(states, guidance.target, guidance.columns)
            inputs = torch.cat([sentence, guide.expand_as(sentence)], -1)
        return self.emit(self.dropout(self.lstm(inputs, guidance.mask)))


class PairMember(nn.Module):
    def __init__(
        self, settings: PairSettings, *, vector_width: int, layout_width: int, layout_slots: int
    ) -> None:
        super().__init__()
        self.settings = settings
        width = 2 * settings.hidden
        input_width = vector_width
        if settings.layout:
            self.layout_table = nn.Embedding(LAYOUT_BUCKETS, _LAYOUT_EMBEDDING)
            self.read_words = nn.Linear(vector_width + layout_slots * _LAYOUT_EMBEDDING, width // 2)
            input_width = width // 2 + layout_width
        if settings.edges:
            input_width += SUMMARY_WIDTH
            self.edge_weight = nn.Sequential(
                nn.Linear(EDGE_WIDTH, 8), nn.ReLU(), nn.Linear(8, 1), nn.Softplus()
            )
        self.lstm = BiLSTM(input_width, settings.hidden)
        self.gcn = GCN(width, layers=settings.gcn_layers)
        if settings.tag_after_graph:
            self.second_lstm = BiLSTM(width, settings.hidden)
        self.emit = nn.Linear(width, _TAGS)
        self.guided = nn.ModuleList(GuidedTagger(width, settings) for _ in range(2))
        self.dropout = Dropout()

    def reset_parameters(self) -> None:
        if self.settings.layout:
            nn.init.normal_(self.layout_table.weight, std=0.1)

    def forward(self, sentences: Sentences) -> tuple[Tensor, Tensor]:
        """The non-guided emissions, and the states that the guided taggers read."""
        if self.settings.layout:
            words = torch.cat(
                [sentences.vectors, self.layout_table(sentences.layout_ids).flatten(2)], -1
            )
            words = self.read_words(self.dropout(words)).relu()
            inputs = [self.dropout(words), sentences.layout]
        else:
            inputs = [self.dropout(sentences.vectors)]
        if self.settings.edges:
            inputs.append(sentences.summary)
        states = self.lstm(torch.cat(inputs, -1), sentences.mask)
        related = self._relate(states, sentences) if self.settings.gcn_layers else states
        if self.settings.tag_after_graph:
            mixed = self.dropout(states + related)
            states = related = states + self.second_lstm(mixed, sentences.mask)
        return self.emit(self.dropout(states)), related

    def _relate(self, states: Tensor, sentences: Sentences) -> Tensor:
        review, rebuttal, cross = sentences.graph
        batch, *sizes = cross.shape
        if self.settings.edges and self.settings.cross_passage_edges:
            real = (
                sentences.mask[:batch, : sizes[0], None] & sentences.mask[batch:, None, : sizes[1]]
            )
            # Squared and scaled down, so that only a few edges of each sentence come to matter.
            cross = cross + real * self.edge_weight(sentences.edges)[..., 0].square() / 8
        nodes = torch.cat([states[:batch, : sizes[0]], states[batch:, : sizes[1]]], 1)
        sides = self.gcn(nodes, adjacency(review, rebuttal, cross)).split(sizes, 1)
        return torch.cat(
            [nn.functional.pad(side, (0, 0, 0, states.shape[1] - side.shape[1])) for side in sides]
        )
