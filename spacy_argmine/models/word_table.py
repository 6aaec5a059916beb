"""The default sentence encoder: a static table of word pieces."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from thinc.api import Model
from thinc.types import Floats2d
from tokenizers import Tokenizer
from torch import Tensor

from ..data import WORD_TABLE_SOURCE
from ..nn.word_table import WordTable
from .hub import model_file, word_embeddings
from .lexical import inverse_frequency
from .passage import Encoder, Passage
from .torch_layer import unwrap, wrap

_file = partial(model_file, usual=WORD_TABLE_SOURCE)


def build_word_table(source: str, width: int) -> Encoder:
    """`source` names the model whose embeddings a fresh table starts from."""
    return Model(
        "word_table",
        _forward,
        init=partial(_init, source),
        layers=[wrap(WordTable(width))],
        dims={"nO": 2 * width},
        attrs={"settings": {"width": width}, "tokenizer": ""},
    )


@lru_cache(maxsize=4)
def _splitter(definition: str) -> Callable[[str], list[int]]:
    """From a word to its pieces. Most words have been seen before, and a look-up is far faster."""
    tokenizer = Tokenizer.from_str(definition)
    tokenizer.no_truncation()
    tokenizer.no_padding()

    @lru_cache(maxsize=1 << 16)
    def split(word: str) -> list[int]:
        return tokenizer.encode(f" {word}", add_special_tokens=False).ids

    return split


def word_pieces(model: Model, passages: list[Passage]) -> list[list[int]]:
    split = _splitter(model.attrs["tokenizer"])
    texts = (text[start:end] for text, items, _ in passages for start, end in items)
    return [list(chain.from_iterable(map(split, text.split()))) for text in texts]


def as_bags(pieces: list[list[int]]) -> tuple[Tensor, Tensor]:
    """All pieces in a row, and where each text's begin."""
    flat = torch.from_numpy(np.fromiter(chain.from_iterable(pieces), np.int64))
    return flat, torch.tensor([0, *accumulate(map(len, pieces[:-1]))])


def _forward(
    model: Model, passages: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], Any]]:
    return model.layers[0](as_bags(word_pieces(model, passages)), is_train)


def _init(source: str, model: Model, X: list[Passage] | None = None, Y: None = None) -> None:
    model.attrs["tokenizer"] = Tokenizer.from_file(str(_file(source, "tokenizer.json"))).to_str()
    embeddings = word_embeddings(source, usual=WORD_TABLE_SOURCE).float()
    idf = inverse_frequency(word_pieces(model, X or []), len(embeddings))
    unwrap(model.layers[0]).start_from(embeddings, torch.from_numpy(idf))
