"""The relation classifier's Thinc model: one head for units in context and one for bare pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from thinc.api import Model
from thinc.types import Floats2d

from ..nn.bare_pairs import BareGold, BarePairHead, BarePairs, PooledPairEncoder
from ..nn.relation_network import RelationNetwork
from .passage import Encoder
from .relation_features import UNIT_WIDTH, ParagraphUnits, bare_batch, context_batch, gold_pairs
from .tagger_model import start_fresh
from .torch_layer import encode_and_run, reset, unwrap, wrap

# The encoder's rows for some statements, and the pairs among them, to a vector for each pair.
PairEncoder = Model[tuple[Any, BarePairs], Floats2d]


@dataclass
class RelationInput:
    """With `balancing`, the paragraphs have gold and the model gives the loss of both heads."""

    paragraphs: list[ParagraphUnits]
    balancing: str | None = None


def build_pooled_pair_encoder(hidden: int = 64) -> Callable[[int], PairEncoder]:
    """Like every pair encoder, a function from the encoder's width to the layer."""

    def build(vector_width: int) -> PairEncoder:
        layer = wrap(PooledPairEncoder(vector_width, hidden))
        layer.set_dim("nO", 3 * hidden + 3)
        layer.attrs["settings"] = {"pooled_pair_hidden": hidden}
        return layer

    return build


def build_relation_model(
    encoder: Encoder,
    pair_encoder: Callable[[int], PairEncoder],
    members: int = 3,
    hidden: int = 128,
) -> Model[RelationInput, Any]:
    width = encoder.get_dim("nO")
    network = RelationNetwork(
        members=members, hidden=hidden, vector_width=width, unit_width=UNIT_WIDTH
    )
    pairs = pair_encoder(width)
    return Model(
        "relations",
        _forward,
        init=_init,
        layers=[encoder, wrap(network), pairs, wrap(BarePairHead(pairs.get_dim("nO"), hidden))],
        attrs={"settings": {"members": members, "hidden": hidden}},
    )


def run_bare(
    model: Model, pairs: list[tuple[str, str]], gold: BareGold | None = None
) -> tuple[Any, Callable[[Any], Any]]:
    """P(link) and P(attack | link) for each pair; with `gold`, the loss."""
    encoder, _, pair_encoder, head = model.layers
    passages, batch = bare_batch(pairs)
    vectors, backprop_pairs = encode_and_run(encoder, passages, pair_encoder, batch, bool(gold))
    output, backprop_head = head((vectors, gold), bool(gold))
    return output, lambda grad: backprop_pairs(backprop_head(grad)[0])


def _init(model: Model, X: RelationInput | None = None, Y: None = None) -> None:
    assert X, "the component checks that there are examples"
    encoder, network, *bare = model.layers
    start_fresh(encoder, network, context_batch(X.paragraphs, None)[0])
    for layer in bare:
        reset(unwrap(layer))


def _forward(
    model: Model, inputs: RelationInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    passages, batch = context_batch(inputs.paragraphs, inputs.balancing)
    output, backprop = encode_and_run(model.layers[0], passages, model.layers[1], batch, is_train)
    if inputs.balancing is None or not (labelled := gold_pairs(inputs.paragraphs)):
        return output, backprop
    gold = BareGold(torch.tensor([label for _, label in labelled]), inputs.balancing)
    bare_loss, backprop_bare = run_bare(model, [pair for pair, _ in labelled], gold)
    return output + bare_loss, lambda grad: (backprop(grad.copy()), backprop_bare(grad))
