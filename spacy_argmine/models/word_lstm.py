"""The sentence encoder of Cheng et al. 2020: a BiLSTM over another encoder's word vectors."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from thinc.api import Model
from thinc.types import Floats2d

from ..nn.sequences import FinalStates
from .passage import WORD, Encoder, Passage
from .torch_layer import encode_and_run, start_fresh, wrap_for


def build_word_lstm(words: Encoder, hidden: int) -> Encoder:
    """With `hidden` 0 it is `words` itself, which averages over each sentence."""
    if not hidden:
        return words
    return Model(
        "word_lstm",
        _forward,
        init=_init,
        layers=[words, wrap_for(words, partial(FinalStates, hidden=hidden))],
        dims={"nO": 2 * hidden},
        attrs={"settings": {"hidden": hidden}},
    )


def _by_word(sentences: list[Passage]) -> list[Passage]:
    return [
        Passage(text, tuple(word.span() for word in WORD.finditer(text)) or ((0, len(text)),))
        for sentence, items, _ in sentences
        for text in (sentence[start:end] for start, end in items)
    ]


def _init(model: Model, X: list[Passage] | None = None, Y: None = None) -> None:
    start_fresh(model, _by_word(X or []))


def _forward(
    model: Model, sentences: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], Any]]:
    passages = _by_word(sentences)
    lengths = torch.tensor([len(passage.items) for passage in passages])
    return encode_and_run(model.layers[0], passages, model.layers[1], lengths, is_train)
