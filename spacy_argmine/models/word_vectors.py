"""Fixed word vectors: the pipeline's own where it has any, else a pretrained model's word table."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, cast

import numpy as np
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import layer_norm

from ..data import MULTILINGUAL_ENCODER
from ..errors import ArgmineError
from .hub import model_file, word_embeddings
from .passage import Encoder, Passage

# About the spread of GloVe's values, which the paper's settings were chosen for.
_SCALE = 0.4


def build_word_vectors(source: str) -> Encoder:
    """`source` is the hub model or folder for a pipeline without vectors. It is never saved."""
    return Model(
        "word_vectors",
        partial(_forward, source),
        init=partial(_init, source),
        dims={"nO": None},
        attrs={"frozen": True, "vocab": None, "uses_vocab": False},
    )


@cache
def _table(source: str) -> tuple[Tokenizer, Tensor]:
    path = model_file(source, "tokenizer.json", usual=MULTILINGUAL_ENCODER)
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer, word_embeddings(source, usual=MULTILINGUAL_ENCODER)


@lru_cache(maxsize=1 << 16)
def _table_vector(source: str, word: str) -> np.ndarray:
    tokenizer, table = _table(source)
    total = table[tokenizer.encode(word, add_special_tokens=False).ids].float().sum(0)
    return (_SCALE * layer_norm(total, total.shape)).numpy()


def _vocab_vector(vocab: Vocab, word: str) -> np.ndarray:
    return to_numpy(vocab.get_vector(word if vocab.has_vector(word) else word.lower()))


def _init(source: str, model: Model, X: Any = None, Y: None = None) -> None:
    width = model.attrs["vocab"].vectors_length
    model.attrs["uses_vocab"] = bool(width)
    model.set_dim("nO", width or _table(source)[1].shape[1])


def _forward(
    source: str, model: Model, passages: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], None]]:
    look_up: Callable[[str], np.ndarray] = partial(_table_vector, source)
    if model.attrs["uses_vocab"]:
        if model.attrs["vocab"].vectors_length != model.get_dim("nO"):
            raise ArgmineError("These weights need the word vectors that they were trained with.")
        look_up = partial(_vocab_vector, model.attrs["vocab"])
    rows = [look_up(text[start:end]) for text, items, _ in passages for start, end in items]
    return model.ops.asarray2f(cast(Floats2d, np.array(rows))), lambda grad: None
