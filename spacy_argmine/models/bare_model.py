"""Relation models that see two statements and no document, as all of Rocha et al. 2018 do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import torch
from thinc.api import Model

from ..nn.bare_pairs import BareGold, BarePairHead, BarePairs
from .pair_encoders import PairEncoder
from .passage import WORD, Encoder, Passage
from .reading import as_passage
from .torch_layer import encode_and_run, start_fresh, wrap


@dataclass
class BareInput:
    """With `labels`, indices of `RELATIONS`, the model gives its loss.

    Otherwise it gives P(link) and P(attack | link) for each (source, target).
    """

    pairs: list[tuple[str, str]]
    labels: list[int] | None = None
    balancing: str = "none"


def build_bare_model(
    encoder: Encoder, pair_encoder: Callable[[Encoder], PairEncoder], hidden: int | None = None
) -> Model[BareInput, Any]:
    """The hidden layer is as wide as the pair's vector, unless `hidden` says otherwise."""
    pairs = pair_encoder(encoder)
    width = pairs.get_dim("nO")
    return Model(
        "bare_relations",
        _forward,
        init=_init,
        layers=[encoder, pairs, wrap(BarePairHead(width, hidden or width, regularized=True))],
        attrs={"settings": {"hidden": hidden}},
    )


def run_bare(
    encoder: Encoder, pair_encoder: PairEncoder, head: Model, inputs: BareInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    passages, batch = _batch(inputs.pairs)
    gold = BareGold(torch.tensor(inputs.labels), inputs.balancing) if inputs.labels else None
    vectors, backprop_pairs = encode_and_run(encoder, passages, pair_encoder, batch, is_train)
    output, backprop_head = head((vectors, gold), is_train)
    return output, lambda grad: backprop_pairs(backprop_head(grad)[0])


def _init(model: Model, X: BareInput | None = None, Y: None = None) -> None:
    start_fresh(model, _batch(X.pairs)[0] if X else [])


def _forward(model: Model, inputs: BareInput, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    encoder, pair_encoder, head = model.layers
    return run_bare(encoder, pair_encoder, head, inputs, is_train)


def _batch(pairs: list[tuple[str, str]]) -> tuple[list[Passage], BarePairs]:
    statements: dict[str, int] = {}
    indices = [[statements.setdefault(text, len(statements)) for text in pair] for pair in pairs]
    passages = list(map(_statement, statements))
    lengths = torch.tensor([len(passage.items) for passage in passages])
    return passages, BarePairs(lengths, torch.tensor(indices))


@lru_cache(maxsize=1 << 15)
def _statement(text: str) -> Passage:
    """Without the capital and the full stop, which show only how a unit was cut from its text."""
    text = text.strip().removesuffix(".") or text
    words = list(WORD.finditer(text[:1].lower() + text[1:]))
    return as_passage([word[0] for word in words], [word.span() for word in words])
