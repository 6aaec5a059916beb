"""A pretrained transformer that is never trained: loaded once, and run once on each passage."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import cache, partial
from threading import Lock
from typing import Any, cast

import torch
from thinc.api import Model, get_torch_default_device, torch2xp
from thinc.types import Floats2d
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..data import MULTILINGUAL_ENCODER
from ..errors import ArgmineError
from ..nn.sequences import pool_ranges
from .batching import similar_lengths
from .hub import model_file
from .passage import Encoder, Passage

_file = partial(model_file, usual=MULTILINGUAL_ENCODER)
_BATCH_PIECES = 2048
# The cache lets the classifier reuse the tagger's pass, and an epoch the one before.
_PREDICTION_CACHE_BYTES = 200 << 20
_TRAINING_CACHE_BYTES = 6 << 30


def build_frozen_encoder(name: str, layers: list[int], width: int, window: int) -> Encoder:
    """An item's vector is the mean of its word pieces, with the states of `layers` joined.

    `name` is a hub model or a folder, and `width` its hidden size. The transformer's weights are
    no part of a saved pipeline; a fingerprint tells whether the heads were trained on them.
    """
    load = partial(_load, name, tuple(layers), width, window)
    return Model(
        "frozen_encoder",
        partial(_forward, load),
        init=partial(_init, load),
        dims={"nO": width * len(layers)},
        attrs={
            "settings": {"layers": list(layers), "width": width, "window": window},
            "frozen": True,
            "fingerprint": 0.0,
        },
    )


class _Transformer:
    def __init__(
        self, name: str, layers: tuple[int, ...], width: int, window: int, device: torch.device
    ) -> None:
        self.name, self.layers, self.device = name, layers, device
        self.tokenizer = Tokenizer.from_file(str(_file(name, "tokenizer.json")))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True  # "</s>" in a user's text is text
        self.opening, self.closing = self.tokenizer.encode("").ids
        self.model = _pretrained(name, max(layers), width).to(device)
        self.window = min(window, self.model.config.max_position_embeddings - 4)
        self.fingerprint = self.model.get_input_embeddings().weight[:200].double().norm().item()
        self.cache: OrderedDict[Passage, Tensor] = OrderedDict()
        self.cached_bytes, self.budget = 0, _PREDICTION_CACHE_BYTES
        self.lock = Lock()

    def vectors(self, passages: list[Passage]) -> Tensor:
        with self.lock:
            missing = [passage for passage in dict.fromkeys(passages) if passage not in self.cache]
            for passage, rows in zip(missing, self._encode(missing), strict=True):
                self.cache[passage] = rows
                self.cached_bytes += rows.nbytes
            for passage in passages:
                self.cache.move_to_end(passage)
            found = torch.cat([self.cache[passage] for passage in passages])
            while self.cached_bytes > self.budget:
                self.cached_bytes -= self.cache.popitem(last=False)[1].nbytes
            return found.to(self.device)

    @torch.no_grad()
    def _encode(self, passages: list[Passage]) -> list[Tensor]:
        encoded = self.tokenizer.encode_batch([p.text for p in passages], add_special_tokens=False)
        pieces = [encoding.ids for encoding in encoded]
        windows = [
            (i, *w) for i, ids in enumerate(pieces) for w in windows_over(len(ids), self.window)
        ]
        width = self.model.config.hidden_size * len(self.layers)
        states = [torch.empty(len(ids), width) for ids in pieces]
        for batch in similar_lengths([len(read) for _, read, _ in windows], _BATCH_PIECES):
            chosen = [windows[index] for index in batch]
            output = self._run([pieces[i][read.start : read.stop] for i, read, _ in chosen])
            for rows, (i, read, kept) in zip(output, chosen, strict=True):
                states[i][kept.start : kept.stop] = rows[1 + kept.start - read.start :][: len(kept)]
        return [
            _pool(rows, encoding.offsets, passage)
            for rows, encoding, passage in zip(states, encoded, passages, strict=True)
        ]

    def _run(self, windows: list[list[int]]) -> Tensor:
        rows = [torch.tensor([self.opening, *ids, self.closing]) for ids in windows]
        ids = pad_sequence(rows, batch_first=True, padding_value=-1).to(self.device)
        output = self.model(ids.clamp(min=0), attention_mask=ids >= 0, output_hidden_states=True)
        return torch.cat([output.hidden_states[layer] for layer in self.layers], -1).cpu()


def windows_over(length: int, size: int) -> Iterator[tuple[range, range]]:
    """What each window reads, and the part of it that is kept: every piece once, with context."""
    margin = size // 6
    done = 0
    while done < length:
        start = max(0, min(done - margin, length - size))
        stop = min(length, start + size)
        kept = range(done, stop if stop == length else stop - margin)
        yield range(start, stop), kept
        done = kept.stop


def _pool(states: Tensor, offsets: list[tuple[int, int]], passage: Passage) -> Tensor:
    """The mean of the pieces that overlap each item; zero where the tokenizer dropped an item."""
    starts, ends = torch.tensor(offsets, dtype=torch.long).view(-1, 2).T.contiguous()
    left, right = torch.tensor(passage.items, dtype=torch.long).view(-1, 2).T.contiguous()
    first = torch.searchsorted(ends, left, right=True)
    return pool_ranges(states, first, torch.searchsorted(starts, right).maximum(first))


def _pretrained(name: str, depth: int, width: int) -> Any:
    from transformers import AutoConfig, AutoModel
    from transformers.utils import logging

    _file(name, "config.json")
    folder = _file(name, "model.safetensors").parent
    config = AutoConfig.from_pretrained(folder)
    if config.hidden_size != width or config.num_hidden_layers < depth:
        raise ArgmineError(
            f"The encoder '{name}' has {config.num_hidden_layers} layers of width "
            f"{config.hidden_size}, but the config asks for layer {depth} and width {width}."
        )
    config.num_hidden_layers = depth
    # It would report the layers that are left out on purpose.
    verbosity, had_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return AutoModel.from_pretrained(folder, config=config, dtype=torch.float32).eval()
    finally:
        logging.set_verbosity(verbosity)
        if had_bar:
            logging.enable_progress_bar()


_shared_transformer = cache(_Transformer)


def _load(name: str, layers: tuple[int, ...], width: int, window: int) -> _Transformer:
    return _shared_transformer(name, layers, width, window, get_torch_default_device())


def _init(load: Callable[[], _Transformer], model: Model, X: Any = None, Y: Any = None) -> None:
    model.attrs["fingerprint"] = load().fingerprint


def _forward(
    load: Callable[[], _Transformer], model: Model, passages: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], None]]:
    transformer = load()
    if not math.isclose(transformer.fingerprint, model.attrs["fingerprint"], rel_tol=1e-4):
        raise ArgmineError(
            f"'{transformer.name}' is not the encoder that these weights were trained on. "
            "Name a copy of that one, or train from fresh weights."
        )
    if is_train:
        transformer.budget = _TRAINING_CACHE_BYTES
    return cast(Floats2d, torch2xp(transformer.vectors(passages))), lambda grad: None
