"""The argument tagger's Thinc model: an encoder and the wrapped network."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from thinc.api import Model

from ..errors import ArgmineError
from ..nn.crf import TagSpan
from ..nn.tagger_network import TaggerNetwork
from .passage import Encoder
from .tagger_items import SentenceSequence, TokenSequence
from .torch_layer import encode_and_run, start_standardized, unwrap, wrap_for

SEQUENCE_KINDS: dict[str, Any] = {"token": TokenSequence, "sentence": SentenceSequence}


@dataclass
class TaggerInput:
    """Sequences of one kind. With `gold`, the model gives its loss."""

    sequences: list[Any]
    gold: list[list[TagSpan]] = field(default_factory=list)


def build_tagger_model(
    encoder: Encoder, unit: str = "token", members: int = 3, hidden: int = 96, layout: bool = True
) -> Model[TaggerInput, Any]:
    """`unit` is what gets a tag: "token" or "sentence"."""
    if unit not in SEQUENCE_KINDS:
        raise ArgmineError(f"unit must be 'token' or 'sentence', not {unit!r}.")
    if not layout and unit == "token":
        raise ArgmineError("layout = false is for unit = 'sentence'.")
    kind = SEQUENCE_KINDS[unit]
    network = partial(
        TaggerNetwork,
        members=members,
        hidden=hidden,
        item_width=kind.item_width if layout else 0,
        sentence_width=kind.sentence_width,
    )
    settings = {"unit": unit, "members": members, "hidden": hidden}
    return Model(
        "tagger",
        partial(_forward, layout),
        init=partial(_init, layout),
        layers=[encoder, wrap_for(encoder, network)],
        attrs={"settings": settings if layout else settings | {"layout": False}},
    )


def sequence_kind(model: Model) -> Any:
    return SEQUENCE_KINDS[model.attrs["settings"]["unit"]]


def _init(
    layout: bool, model: Model, X: TaggerInput | None = None, Y: list[str] | None = None
) -> None:
    assert X and Y, "the component checks that there are labelled examples"
    start_standardized(model, sequence_kind(model).batch(X.sequences, layout)[0])
    unwrap(model.layers[1]).set_label_count(len(Y))


def _forward(
    layout: bool, model: Model, inputs: TaggerInput, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    passages, batch = sequence_kind(model).batch(inputs.sequences, layout)
    batch.gold = inputs.gold
    encoder, network = model.layers
    return encode_and_run(encoder, passages, network, batch, is_train)
