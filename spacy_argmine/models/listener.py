"""An encoder that listens to a shared `transformer` component."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import Model, to_numpy, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..doc.spans import Offsets
from ..errors import ArgmineError
from ..nn.sequences import pool_ranges
from .passage import Encoder, Passage

_NO_TRANSFORMER = (
    "The encoder is a listener, but no `transformer` component ran before it. Add one earlier in "
    "the pipeline and keep it enabled; a frozen one also belongs in annotating_components."
)


def build_listener(upstream: str = "*") -> Encoder:
    """An item's vector is the mean of the word pieces that are aligned with its tokens."""
    from spacy_transformers.layers import TransformerListener

    return Model(
        "listener",
        _forward,
        init=_init,
        layers=[TransformerListener(upstream)],
        dims={"nO": None},
        attrs={"listens": True, "around_update": _around_update, "heard": None},
    )


def _init(model: Model, X: Any = None, Y: None = None) -> None:
    if not model.layers[0].has_dim("nO"):
        raise ArgmineError(_NO_TRANSFORMER)
    model.set_dim("nO", model.layers[0].get_dim("nO"))


@contextmanager
def _around_update(model: Model, docs: list[Doc]) -> Iterator[None]:
    """The transformer expects one gradient for its whole batch, even where nothing was learned."""
    from transformers.utils.generic import ModelOutput

    try:
        outputs, backprop = model.layers[0](docs, True)
    except (ValueError, AttributeError) as error:
        raise ArgmineError(_NO_TRANSFORMER) from error
    states = [_states(data, True) for data in outputs]
    model.attrs["heard"] = dict(zip(map(id, docs), zip(outputs, states, strict=True), strict=True))
    try:
        yield
    finally:
        model.attrs["heard"] = None
    grads = (torch.zeros_like(s) if s.grad is None else s.grad for s in states)
    backprop(
        [
            replace(data, model_output=ModelOutput(last_hidden_state=torch2xp(grad)))
            if data.tensors
            else data
            for data, grad in zip(outputs, grads, strict=True)
        ]
    )


def _states(data: Any, is_train: bool) -> Tensor:
    return xp2torch(cast(Floats2d, data.tensors[0]), is_train) if data.tensors else torch.empty(0)


def _forward(
    model: Model, passages: list[Passage], is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], None]]:
    origins = [passage.origin for passage in passages if passage.origin]
    if len(origins) < len(passages):
        raise ArgmineError("A listener reads only Docs. Bare pairs need an encoder of their own.")
    parts = []
    for doc, same in groupby(origins, lambda origin: origin[0]):
        if is_train:
            data, states = model.attrs["heard"][id(doc)]
        else:
            data = getattr(doc._, "trf_data", None)
            if data is None:  # the listener itself would go on with zeros
                raise ArgmineError(_NO_TRANSFORMER)
            states = _states(data, False)
        parts.append(_pool(doc, data, states, [item for _, items in same for item in items]))
    vectors = torch.cat(parts)
    return cast(Floats2d, torch2xp(vectors.detach())), lambda grad: vectors.backward(xp2torch(grad))


def _pool(doc: Doc, data: Any, states: Tensor, items: list[Offsets]) -> Tensor:
    counts = to_numpy(data.align.lengths)
    if len(counts) != len(doc):
        raise ArgmineError("The Doc was retokenized after the transformer read it.")
    starts, lengths = doc.to_array(["IDX", "LENGTH"]).astype(np.int64).T
    left, right = np.array(items).T
    tokens = np.stack([(starts + lengths).searchsorted(left, "right"), starts.searchsorted(right)])
    ranges = torch.from_numpy(np.append(0, counts.cumsum())[tokens]).to(states.device)
    pieces = torch.from_numpy(to_numpy(data.align.dataXd).ravel()).to(states.device)
    return pool_ranges(states.flatten(0, 1).index_select(0, pieces), *ranges)
