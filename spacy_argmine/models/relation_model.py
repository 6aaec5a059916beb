"""The relation classifier's Thinc model: one head for units in context and one for bare pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from thinc.api import Model

from ..nn.bare_pairs import BarePairHead
from ..nn.relation_network import RelationNetwork
from .bare_model import BareInput, run_bare
from .pair_encoders import PairEncoder
from .passage import Encoder
from .relation_features import UNIT_WIDTH, ParagraphUnits, context_batch, gold_pairs
from .torch_layer import encode_and_run, start_standardized, wrap, wrap_for


@dataclass
class RelationInput:
    """With `balancing`, the paragraphs have gold and the model gives the loss of both heads."""

    paragraphs: list[ParagraphUnits]
    balancing: str | None = None


def build_relation_model(
    encoder: Encoder,
    pair_encoder: Callable[[Encoder], PairEncoder],
    members: int = 3,
    hidden: int = 128,
) -> Model[RelationInput | BareInput, Any]:
    network = partial(RelationNetwork, members=members, hidden=hidden, unit_width=UNIT_WIDTH)
    pairs = pair_encoder(encoder)
    head = wrap(BarePairHead(pairs.get_dim("nO"), hidden))
    return Model(
        "relations",
        _forward,
        init=_init,
        layers=[encoder, wrap_for(encoder, network), pairs, head],
        attrs={"settings": {"members": members, "hidden": hidden}},
    )


def _init(model: Model, X: RelationInput | None = None, Y: None = None) -> None:
    assert X, "the component checks that there are examples"
    start_standardized(model, context_batch(X.paragraphs, None)[0])


def _forward(
    model: Model, inputs: RelationInput | BareInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    encoder, network, pair_encoder, head = model.layers
    if isinstance(inputs, BareInput):
        return run_bare(encoder, pair_encoder, head, inputs, is_train)
    passages, batch = context_batch(inputs.paragraphs, inputs.balancing)
    output, backprop = encode_and_run(encoder, passages, network, batch, is_train)
    if inputs.balancing is None or encoder.attrs.get("listens"):
        return output, backprop
    if not (labelled := gold_pairs(inputs.paragraphs)):
        return output, backprop
    bare = BareInput([p for p, _ in labelled], [label for _, label in labelled], inputs.balancing)
    bare_loss, backprop_bare = run_bare(encoder, pair_encoder, head, bare, is_train)
    return output + bare_loss, lambda grad: (backprop(grad.copy()), backprop_bare(grad))
