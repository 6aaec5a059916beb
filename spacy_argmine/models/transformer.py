"""A spacy-transformers model as a component's own encoder, or as the model of a shared one."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, cast

import torch
from spacy.tokens import Doc, Span
from spacy.util import minibatch
from thinc.api import ArgsKwargs, Model, torch2xp, xp2torch
from thinc.types import Floats2d
from tokenizers import Tokenizer
from torch import Tensor

from ..errors import ArgmineError
from .hub import quiet_transformers
from .passage import Encoder, Passage
from .vector_cache import VectorCache
from .windows import WindowReader

_LONGEST_WINDOW = 8192


def build_transformer_model(
    name: str, get_spans: Callable, learn_rate_scale: float = 0.01, mixed_precision: bool = False
) -> Model:
    """For the `transformer` component. It learns at `learn_rate_scale` times the config's rate."""
    # Imported late, as in every module that an entry point names: it takes a second.
    from spacy_transformers import TransformerModel

    from .transformer_shim import TransformerShim

    model = TransformerModel(name, get_spans, {}, {}, False, {})
    shims: list[Any] = model.layers[0].shims
    shims[0] = shim = TransformerShim(shims[0]._hfmodel, grad_scaler_config={})
    shim.learn_rate_scale, shim.bfloat16 = learn_rate_scale, mixed_precision
    model.init = partial(_load_pretrained, model.init)
    model.attrs["get_spans"] = partial(_spans_that_fit, model, get_spans)
    return model


def _spans_that_fit(model: Any, get_spans: Callable, docs: list[Doc]) -> list[list[Span]]:
    """spacy-transformers cuts a span that has too many word pieces: halve it instead."""
    reader = _reader(model, _LONGEST_WINDOW)

    def fitting(span: Span) -> list[Span]:
        if len(reader.tokenizer.encode(span.text, add_special_tokens=False)) <= reader.window:
            return [span]
        if len(span) == 1:
            raise ArgmineError(f"The token at character {span.start_char} is too long to encode.")
        return fitting(span[: len(span) // 2]) + fitting(span[len(span) // 2 :])

    return [[part for span in spans for part in fitting(span)] for spans in get_spans(docs)]


def _load_pretrained(init: Callable, model: Any, X: Any = None, Y: Any = None) -> None:
    name = model.attrs["name"]
    try:
        with quiet_transformers():
            init(model, X, Y)
    except (OSError, ValueError) as error:
        raise ArgmineError(
            f"The encoder '{name}' is neither a folder with a Hugging Face encoder nor one that "
            f"could be downloaded: {str(error).splitlines()[0]}"
        ) from error


def build_transformer_encoder(
    name: str,
    frozen: bool = False,
    learn_rate_scale: float = 0.01,
    mixed_precision: bool = False,
    window: int = 254,
) -> Encoder:
    """An item's vector is the mean of its word pieces in the last layer."""
    from spacy_transformers.span_getters import get_doc_spans

    transformer = build_transformer_model(name, get_doc_spans, learn_rate_scale, mixed_precision)
    return Model(
        "transformer_encoder",
        partial(_forward, frozen),
        init=partial(_init, frozen),
        layers=[transformer],
        dims={"nO": None},
        attrs={"settings": {"window": window}, "frozen": frozen},
    )


def _reader(model: Any, window: int) -> WindowReader:
    config = model.transformer.config
    limit = min(getattr(config, "max_position_embeddings", 512), model.tokenizer.model_max_length)
    return _reader_for(model.tokenizer, min(window, limit - 4), config.hidden_size)


@lru_cache(maxsize=4)
def _reader_for(tokenizer: Any, window: int, width: int) -> WindowReader:
    # A copy: the reader switches truncation off, and the original is saved with the pipeline.
    return WindowReader(Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()), window, width)


@cache
def _cache_of(*identity: object) -> VectorCache:
    """Frozen copies of one transformer share their vectors, between components and runs."""
    return VectorCache()


def _encode(model: Model, passages: list[Passage], *, is_train: bool) -> Tensor:
    holder: Any = model.layers[0]
    shim = holder.layers[0].shims[0]

    def run(ids: Tensor, mask: Tensor) -> Tensor:
        inputs = ArgsKwargs((), {"input_ids": ids, "attention_mask": mask})
        return shim(inputs, is_train)[0].last_hidden_state

    reader = _reader(holder, model.attrs["settings"]["window"])
    return reader.vectors(passages, run, holder.transformer.device)


def _cached(model: Model, passages: list[Passage], is_train: bool) -> Tensor:
    holder: Any = model.layers[0]
    # Training changes every parameter, so a few of each tell two sets of weights apart.
    probe = torch.cat([p.detach().flatten()[:4] for p in holder.transformer.parameters()])
    bfloat16 = holder.layers[0].shims[0].bfloat16
    shared = _cache_of(*probe.tolist(), model.attrs["settings"]["window"], bfloat16)
    encode = partial(_encode, model, is_train=False)
    return shared.vectors(passages, encode, is_train).to(holder.transformer.device)


def _init(frozen: bool, model: Model, X: list[Passage] | None = None, Y: None = None) -> None:
    model.layers[0].initialize()
    model.set_dim("nO", model.layers[0].get_dim("nO"))
    if frozen:  # many passages sort into batches with less padding than those of one step
        for passages in minibatch(X or [], 1000):
            _cached(model, passages, True)


def _forward(
    frozen: bool, model: Model, passages: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], None]]:
    if frozen:
        vectors = _cached(model, passages, is_train)
    else:
        vectors = _encode(model, passages, is_train=is_train)

    def backprop(grad: Floats2d) -> None:
        if vectors.requires_grad:
            vectors.backward(xp2torch(grad, device=vectors.device))

    return cast(Floats2d, torch2xp(vectors.detach())), backprop
