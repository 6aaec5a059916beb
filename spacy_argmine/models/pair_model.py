"""The pair extractor's Thinc model: a sentence encoder, features, and the wrapped network."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import torch
from thinc.api import Model

from ..doc.segmenter import Unit
from ..doc.units import SegmentedExchange
from ..errors import ArgmineError
from ..nn.edges import LEXICAL_WIDTH
from ..nn.pair_network import PairNetwork
from ..nn.pair_types import Analysis, PairBatch, PairSettings
from .layout import LAYOUT_SLOTS, LAYOUT_WIDTH, layout_features
from .lexical import lexical_features, stem_idf
from .passage import Encoder, Passage
from .torch_layer import encode_and_run, reset, unwrap, wrap


@dataclass
class PairInput:
    """At least one exchange has a unit. With `gold`, the model gives its loss."""

    exchanges: list[SegmentedExchange]
    viterbi: bool = False
    gold: list[Analysis] = field(default_factory=list)

    @property
    def units(self) -> list[Unit]:
        return [unit for exchange in self.exchanges for unit in exchange.units]


def build_pair_model(
    encoder: Encoder,
    members: int = 3,
    hidden: int = 96,
    guided_hidden: int = 48,
    layout: bool = True,
    edges: bool = True,
    gcn_layers: int = 1,
    in_passage_edges: bool = True,
    cross_passage_edges: bool = True,
    rho: int = 1,
    phi: int = 2,
    c_max: int = 46,
    tag_after_graph: bool = True,
    review_guides: bool = True,
    rebuttal_guides: bool = True,
) -> Model[PairInput, Any]:
    """docs/pair-extractor.md explains each setting."""
    if not (review_guides or rebuttal_guides):
        raise ArgmineError("At least one of review_guides and rebuttal_guides must be true.")
    settings = PairSettings(
        members=members,
        hidden=hidden,
        guided_hidden=guided_hidden,
        layout=layout,
        edges=edges,
        gcn_layers=gcn_layers,
        in_passage_edges=in_passage_edges,
        cross_passage_edges=cross_passage_edges,
        rho=rho,
        phi=phi,
        c_max=c_max,
        tag_after_graph=tag_after_graph,
        review_guides=review_guides,
        rebuttal_guides=rebuttal_guides,
    )
    network = PairNetwork(
        settings,
        vector_width=encoder.get_dim("nO"),
        layout_width=LAYOUT_WIDTH,
        layout_slots=LAYOUT_SLOTS,
    )
    return Model(
        "mutual_guidance",
        _forward,
        init=_init,
        layers=[encoder, wrap(network)],
        attrs={"settings": asdict(settings), "idf": np.zeros(0, np.float16)},
    )


def _init(model: Model, X: PairInput | None = None, Y: None = None) -> None:
    units = X.units if X else []
    encoder, network = model.layers
    encoder.initialize(X=[Passage.whole(unit.text) for unit in units])
    reset(unwrap(network))
    model.attrs["idf"] = stem_idf(units).astype(np.float16)


def _forward(model: Model, inputs: PairInput, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    encoder, network = model.layers
    passages = [Passage.whole(unit.text) for unit in inputs.units]
    return encode_and_run(encoder, passages, network, _batch(inputs, model.attrs["idf"]), is_train)


def _batch(inputs: PairInput, idf: Any) -> PairBatch:
    lengths = np.array([list(map(len, exchange.sides)) for exchange in inputs.exchanges])
    shape = (len(lengths), *lengths.max(0).clip(min=1))
    lexical = np.zeros((*shape, LEXICAL_WIDTH), np.float32)
    shared_words = np.zeros(shape, np.float32)
    layout: list[list[float]] = []
    layout_ids: list[list[int]] = []
    for index, exchange in enumerate(inputs.exchanges):
        for side, units in enumerate(exchange.sides):
            values, ids = layout_features(units, side=side, v1=exchange.convention == "v1")
            layout += values
            layout_ids += ids
        if all(exchange.sides):
            cells = np.s_[index, : lengths[index, 0], : lengths[index, 1]]
            lexical[cells], shared_words[cells] = lexical_features(*exchange.sides, idf)
    return PairBatch(
        torch.from_numpy(lengths),
        torch.from_numpy(np.array(layout, np.float32)),
        torch.from_numpy(np.array(layout_ids)),
        torch.from_numpy(lexical),
        torch.from_numpy(shared_words),
        inputs.viterbi,
        inputs.gold,
    )
