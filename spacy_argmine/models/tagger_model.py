"""The argument tagger's Thinc model: an encoder and the wrapped network."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from thinc.api import Model, xp2torch

from ..errors import ArgmineError
from ..nn.crf import TagSpan
from ..nn.tagger_network import TaggerNetwork
from .passage import Encoder, Passage
from .tagger_items import SentenceSequence, TokenSequence
from .torch_layer import encode_and_run, reset, unwrap, wrap

SEQUENCE_KINDS: dict[str, Any] = {"token": TokenSequence, "sentence": SentenceSequence}


@dataclass
class TaggerInput:
    """Sequences of one kind. With `gold`, the model gives its loss."""

    sequences: list[Any]
    gold: list[list[TagSpan]] = field(default_factory=list)


def build_tagger_model(
    encoder: Encoder, unit: str = "token", members: int = 3, hidden: int = 96
) -> Model[TaggerInput, Any]:
    """`unit` is what gets a tag: "token" or "sentence"."""
    if unit not in SEQUENCE_KINDS:
        raise ArgmineError(f"unit must be 'token' or 'sentence', not {unit!r}.")
    network = TaggerNetwork(
        members=members,
        hidden=hidden,
        vector_width=encoder.get_dim("nO"),
        item_width=SEQUENCE_KINDS[unit].item_width,
        sentence_width=SEQUENCE_KINDS[unit].sentence_width,
    )
    return Model(
        "tagger",
        _forward,
        init=_init,
        layers=[encoder, wrap(network)],
        attrs={"settings": {"unit": unit, "members": members, "hidden": hidden}},
    )


def sequence_kind(model: Model) -> Any:
    return SEQUENCE_KINDS[model.attrs["settings"]["unit"]]


def start_fresh(encoder: Encoder, network: Model, passages: list[Passage]) -> None:
    """Initialize an encoder and a wrapped network that standardizes the encoder's vectors."""
    encoder.initialize(X=passages)
    reset(unwrap(network))
    sample = passages[:: 1 + len(passages) // 400]
    unwrap(network).standardize.fit(xp2torch(encoder.predict(sample)))


def _init(model: Model, X: TaggerInput | None = None, Y: list[str] | None = None) -> None:
    assert X and Y, "the component checks that there are labelled examples"
    encoder, network = model.layers
    unwrap(network).set_label_count(len(Y))
    start_fresh(encoder, network, sequence_kind(model).batch(X.sequences)[0])


def _forward(model: Model, inputs: TaggerInput, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    passages, batch = sequence_kind(model).batch(inputs.sequences)
    batch.gold = inputs.gold
    encoder, network = model.layers
    return encode_and_run(encoder, passages, network, batch, is_train)
