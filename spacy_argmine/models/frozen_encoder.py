"""A pretrained transformer that is never trained: loaded once, and run once on each passage."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any, cast

import torch
from thinc.api import Model, get_torch_default_device, torch2xp
from thinc.types import Floats2d
from tokenizers import Tokenizer
from torch import Tensor

from ..data import MULTILINGUAL_ENCODER
from ..errors import ArgmineError
from ..nn.linear import with_fast_linears
from .hub import model_file, quiet_transformers
from .passage import Encoder, Passage
from .vector_cache import VectorCache
from .windows import WindowReader

_file = partial(model_file, usual=MULTILINGUAL_ENCODER)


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
        tokenizer = Tokenizer.from_file(str(_file(name, "tokenizer.json")))
        self.model = _pretrained(name, max(layers), width).to(device)
        window = min(window, self.model.config.max_position_embeddings - 4)
        self.reader = WindowReader(tokenizer, window, width * len(layers))
        self.fingerprint = self.model.get_input_embeddings().weight[:200].double().norm().item()
        self.cache = VectorCache()

    def vectors(self, passages: list[Passage], is_train: bool) -> Tensor:
        encode = partial(self.reader.vectors, run=self._run, device=self.device)
        return self.cache.vectors(passages, encode, is_train).to(self.device)

    def _run(self, ids: Tensor, mask: Tensor) -> Tensor:
        output = self.model(ids, attention_mask=mask, output_hidden_states=True)
        return torch.cat([output.hidden_states[layer] for layer in self.layers], -1)


def _pretrained(name: str, depth: int, width: int) -> Any:
    from transformers import AutoConfig, AutoModel

    _file(name, "config.json")
    folder = _file(name, "model.safetensors").parent
    config = AutoConfig.from_pretrained(folder)
    if config.hidden_size != width or config.num_hidden_layers < depth:
        raise ArgmineError(
            f"The encoder '{name}' has {config.num_hidden_layers} layers of width "
            f"{config.hidden_size}, but the config asks for layer {depth} and width {width}."
        )
    config.num_hidden_layers = depth
    with quiet_transformers():
        model = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32)
    return with_fast_linears(model.eval())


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
    return cast(Floats2d, torch2xp(transformer.vectors(passages, is_train))), lambda grad: None
