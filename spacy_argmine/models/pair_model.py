"""The pair extractor's Thinc model: a sentence encoder, features, and the wrapped network."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model

from ..doc.units import SegmentedExchange
from ..errors import ArgmineError
from ..nn.matching_network import MatchingNetwork
from ..nn.pair_network import PairNetwork
from ..nn.pair_types import Analysis, PairSettings
from .layout import LAYOUT_SLOTS, LAYOUT_WIDTH
from .lexical import stem_idf
from .pair_features import Features
from .passage import Encoder
from .torch_layer import encode_and_run, start_fresh, wrap_for


@dataclass
class PairInput:
    """At least one exchange has a unit. With `gold`, the model gives its loss."""

    exchanges: list[SegmentedExchange]
    viterbi: bool = False
    gold: list[Analysis] = field(default_factory=list)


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
    network = partial(
        PairNetwork, settings=settings, layout_width=LAYOUT_WIDTH, layout_slots=LAYOUT_SLOTS
    )
    features = Features(layout=layout, edges=edges, shared_words=bool(gcn_layers))
    return _model("mutual_guidance", encoder, network, features, asdict(settings))


def build_matching_model(
    encoder: Encoder, match: str, tagger: bool, hidden: int = 512
) -> Model[PairInput, Any]:
    """A classifier over pairs of "arguments" or "sentences". Without `tagger` it needs points."""
    if match not in ("arguments", "sentences"):
        raise ArgmineError(f"match must be 'arguments' or 'sentences', not {match!r}.")
    network = partial(
        MatchingNetwork, hidden=hidden, by_sentence=match == "sentences", tagger=tagger
    )
    settings = {"match": match, "tagger": tagger, "hidden": hidden}
    return _model("matching", encoder, network, Features(), settings)


def _model(
    name: str, encoder: Encoder, network: Callable, features: Features, settings: dict[str, Any]
) -> Model[PairInput, Any]:
    return Model(
        name,
        partial(_forward, features),
        init=partial(_init, features),
        layers=[encoder, wrap_for(encoder, network)],
        attrs={"settings": settings, "idf": np.zeros(0, np.float16)},
    )


def _init(features: Features, model: Model, X: PairInput | None = None, Y: None = None) -> None:
    exchanges = X.exchanges if X else []
    start_fresh(model, features.passages(exchanges))
    units = [unit for exchange in exchanges for unit in exchange.units if features.edges]
    model.attrs["idf"] = stem_idf(units).astype(np.float16)


def _forward(
    features: Features, model: Model, inputs: PairInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    encoder, network = model.layers
    batch = features.batch(inputs.exchanges, model.attrs["idf"])
    batch.viterbi, batch.gold = inputs.viterbi, inputs.gold
    return encode_and_run(encoder, features.passages(inputs.exchanges), network, batch, is_train)
